//! The table of what to do on each square, which is filled as walks reach new patches.

use foldhash::HashMap;
use trapped_knight_numbering::{Offset, Point};

use super::orders::{Order, Orders};
use super::strips::Layout;
use crate::Setup;
use crate::small::{REACH, extracted};

/// About 140 MB. Only keys as irregular as `divisors(n)` come near it.
const MAX_CHOICES: usize = 1 << 18;
/// Orders are found for a whole patch of this side at once, where they share their targets' keys.
const PATCH: i64 = 16;
/// That would waste choices on squares that no walk reaches, so it is done only while there are no
/// more than these, and one for every so many squares.
const FREE_CHOICES: usize = 512;
const SQUARES_PER_CHOICE: usize = 16;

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

    fn new(layout: Layout, moves: &[Offset], order: Order, point: Point) -> Self {
        let bit = |offset: Offset| 1u64 << ((offset.dy + REACH) * 8 + ((point.x + offset.dx) & 7));
        let targets: u64 = moves.iter().copied().map(bit).sum();
        let mut jumps = [0; 256];
        for offset in order.moves().rev().map(|position| moves[position]) {
            let target = extracted(targets, bit(offset));
            let jump = layout.place(point + offset) as i64 - layout.place(point) as i64;
            let jump = i16::try_from(jump).expect("see Layout::LARGEST");
            for (visited, entry) in (0..=u8::MAX).zip(&mut jumps) {
                *entry = if visited & target == 0 { jump } else { *entry };
            }
        }
        Self { targets, own: 1 << (point.x & 7), jumps }
    }
}

#[derive(Debug)]
pub(super) struct Choices {
    pub(super) layout: Layout,
    /// For each place, a byte offset into `all`. It stays 0 in the patches along the edge.
    pub(super) at: Vec<u32>,
    /// The first is [`Choice::STAY`].
    pub(super) all: Vec<Choice>,
    /// Whether a walk has come to the edge.
    pub(super) were_outgrown: bool,
    known: HashMap<(Order, i64), u32>,
    /// For each patch, whether its orders have been sought.
    is_learned: Vec<bool>,
    squares_learned: usize,
}

impl Choices {
    pub(super) fn new(layout: Layout) -> Self {
        Self {
            layout,
            at: vec![0; layout.places()],
            all: vec![Choice::STAY],
            were_outgrown: false,
            known: HashMap::default(),
            is_learned: vec![false; layout.places() / PATCH.pow(2) as usize],
            squares_learned: 0,
        }
    }

    /// The choice at a place, if the kernel can step from there.
    pub(super) fn get(&mut self, setup: &Setup, place: usize) -> Option<&Choice> {
        if self.at[place] == 0 {
            self.learn_round(setup, self.layout.point(place));
        }
        let offset = self.at[place] as usize;
        (offset > 0).then(|| &self.all[offset / size_of::<Choice>()])
    }

    fn learn_round(&mut self, setup: &Setup, point: Point) {
        let radius = self.layout.radius;
        let (column, row) = ((point.x + radius) / PATCH, (point.y + radius) / PATCH);
        let across = 2 * radius / PATCH;
        let is_irregular =
            self.all.len() > FREE_CHOICES + self.squares_learned / SQUARES_PER_CHOICE;
        if column.min(row) == 0 || column.max(row) == across - 1 {
            self.were_outgrown = true;
        } else if is_irregular || setup.rule().reads().origin {
            self.learn(setup, point, 1);
        } else if !std::mem::replace(&mut self.is_learned[(column * across + row) as usize], true) {
            self.learn(setup, Point::new(column * PATCH - radius, row * PATCH - radius), PATCH);
        }
    }

    fn learn(&mut self, setup: &Setup, corner: Point, side: i64) {
        let Some(mut orders) = Orders::new(setup, corner, side) else { return };
        self.squares_learned += side.pow(2) as usize;
        for dx in 0..side {
            let (mut order_below, mut offset) = (None, 0);
            for point in (0..side).map(|dy| corner + Offset::new(dx, dy)) {
                let order = orders.at(point);
                if order != std::mem::replace(&mut order_below, order) {
                    offset = order.and_then(|order| self.offset(setup, order, point)).unwrap_or(0);
                }
                self.at[self.layout.place(point)] = offset;
            }
        }
    }

    /// `None` if the choice is new and there is no room for it.
    fn offset(&mut self, setup: &Setup, order: Order, point: Point) -> Option<u32> {
        let key = (order, point.x & 7);
        if let known @ Some(_) = self.known.get(&key).copied() {
            return known;
        }
        let offset = (self.all.len() < MAX_CHOICES).then(|| size_of_val(&self.all[..]) as u32)?;
        self.known.insert(key, offset);
        self.all.push(Choice::new(self.layout, setup.rule.piece().moves(), order, point));
        Some(offset)
    }
}
