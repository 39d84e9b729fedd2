//! The table of what to do on each square, which is filled as walks reach new patches.

use foldhash::HashMap;
use trapped_knight_numbering::{Offset, Point};

use super::strips::Places;
use crate::Game;
use crate::batch::orders::{Order, Patches};
use crate::five_by_five::{REACH, extracted};

/// A choice takes half a kilobyte, and pays only if many squares share it. There may be this many,
/// and one more for every so many squares, up to a limit of 4 MB.
const FREE_CHOICES: usize = 1024;
const SQUARES_PER_CHOICE: usize = 64;
const MAX_CHOICES: usize = 8192;

/// What to do on squares with one order and one column modulo 8.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    /// The targets' bits in 8 rows of the strips, from two below the square. There are at most 8.
    pub(super) targets: u64,
    /// The square's bit in its byte.
    pub(super) own: u8,
    /// For each set of visited targets, the change of place; 0 if there is no move.
    pub(super) jumps: [i16; 256],
}

impl Choice {
    /// Stands for squares whose order is not known.
    const STAY: Self = Self { targets: 0, own: 0, jumps: [0; 256] };

    fn new(layout: Places, moves: &[Offset], order: Order, point: Point) -> Self {
        let bit = |offset: Offset| 1u64 << ((offset.dy + REACH) * 8 + ((point.x + offset.dx) & 7));
        let targets: u64 = moves.iter().copied().map(bit).sum();
        let mut jumps = [0; 256];
        for offset in order.moves().rev().map(|position| moves[position]) {
            let target = extracted(targets, bit(offset));
            let jump = layout.place(point + offset) as i64 - layout.place(point) as i64;
            let jump = i16::try_from(jump).expect("see Places::LARGEST");
            for (visited, entry) in (0..=u8::MAX).zip(&mut jumps) {
                *entry = if visited & target == 0 { jump } else { *entry };
            }
        }
        Self { targets, own: 1 << (point.x & 7), jumps }
    }
}

#[derive(Debug)]
pub(super) struct Choices {
    pub(super) layout: Places,
    /// For each place, a byte offset into `all`. It stays 0 in the patches along the edge.
    pub(super) at: Vec<u32>,
    /// The first is [`Choice::STAY`].
    pub(super) all: Vec<Choice>,
    pub(super) patches: Patches,
    /// Whether some square had to go without a choice, because there are too many.
    pub(super) is_overwhelmed: bool,
    known: HashMap<(Order, i64), u32>,
    squares_learned: usize,
}

impl Choices {
    pub(super) fn new(game: &Game, layout: Places) -> Self {
        Self {
            layout,
            at: vec![0; layout.places()],
            all: vec![Choice::STAY],
            patches: Patches::new(game, 0, layout.radius, Places::LARGEST.radius),
            is_overwhelmed: false,
            known: HashMap::default(),
            squares_learned: 0,
        }
    }

    /// The choice at a place, if the kernel can step from there.
    pub(super) fn get(&mut self, place: usize) -> Option<&Choice> {
        if self.at[place] == 0 {
            self.learn_round(self.layout.point(place));
        }
        let offset = self.at[place] as usize;
        (offset > 0).then(|| &self.all[offset / size_of::<Choice>()])
    }

    fn learn_round(&mut self, point: Point) {
        let layout = self.layout;
        let rule = self.patches.game.rule.clone();
        let room = (FREE_CHOICES + self.squares_learned / SQUARES_PER_CHOICE).min(MAX_CHOICES);
        // The square above most often has the same choice.
        let mut latest = None;
        self.patches.learn_round(point, |point, order| {
            self.squares_learned += 1;
            let Some(key) = order.map(|order| (order, point.x & 7)) else { return };
            let offset = match latest
                .filter(|&(known, _)| known == key)
                .map(|(_, offset)| offset)
                .or_else(|| self.known.get(&key).copied())
            {
                Some(offset) => offset,
                None if self.all.len() >= room => return self.is_overwhelmed = true,
                None => {
                    let offset = size_of_val(&self.all[..]) as u32;
                    self.all.push(Choice::new(layout, rule.piece().moves(), key.0, point));
                    *self.known.entry(key).or_insert(offset)
                }
            };
            self.at[layout.place(point)] = offset;
            latest = Some((key, offset));
        });
    }
}
