//! The choices of a local chooser, remembered.
//!
//! Its choice follows from a *situation*: the order of the targets' numbers, and which squares
//! within two moves are visited. The chooser itself is asked whenever a situation is new, and
//! nothing here restates it. This pays on endless walks, which meet a few situations over and over.

use trapped_knight_numbering::{Number, Offset, Point, Square};
use trapped_knight_rules::{Chooser, Turn};

use super::view::{Blocks, CENTRE, Phases, diagonal, view_bit};
use crate::Game;
use crate::any_leaper::list_round;
use crate::single::packed::Packed;
use crate::single::sector::Sectors;

/// The centres of four views that cover every square within two moves.
const QUARTERS: [(i64, i64); 4] =
    [(-CENTRE, -CENTRE), (CENTRE, -CENTRE), (-CENTRE, CENTRE), (CENTRE, CENTRE)];
const SLOT_BITS: u32 = 7;

/// The label from [`Sectors::order_at`], and the four views.
type Situation = (u32, [u64; 4]);

#[derive(Clone, Debug)]
pub(in crate::single) struct Answers {
    game: Game,
    quarters: [Box<Phases>; 4],
    /// A situation and its move, in the slot that the situation hashes to.
    slots: Vec<Option<(Situation, Offset)>>,
    /// Kept only to spare allocations.
    targets: Vec<Square>,
}

impl Answers {
    /// `None` unless the game has a local chooser. Its moves must fit in a view.
    pub(in crate::single) fn new(game: &Game) -> Option<Box<Self>> {
        game.rule.chooser().map(AsRef::as_ref).filter(|&chooser| Chooser::is_local(chooser))?;
        let moves = game.rule.piece().moves();
        let quarters = QUARTERS.map(|(x, y)| {
            let onward = moves.iter().chain([&Offset::ZERO]);
            let near = onward.flat_map(|a| moves.iter().map(move |b| (a.dx + b.dx, a.dy + b.dy)));
            let seen = near.map(|(dx, dy)| Offset::new(dx - x, dy - y));
            Phases::new(&seen.filter(|&at| is_in_view(at)).collect::<Vec<_>>())
        });
        let slots = vec![None; 1 << SLOT_BITS];
        Some(Box::new(Self { game: game.clone(), quarters, slots, targets: Vec::new() }))
    }

    /// The chosen move and its number. `place` is where `from` is in the bitmap, and `targets` gives
    /// views of the piece's moves. `None` if there is no move, or anything fails.
    #[inline(never)]
    pub(super) fn best(
        &mut self,
        (sectors, targets): (&Sectors, &Phases),
        blocks: &Blocks,
        place: Packed,
        from: Point,
    ) -> Option<(Offset, Number)> {
        let corner = |offset| place + diagonal(-CENTRE) + Packed::place(offset);
        let ask = |answers: &mut Self| answers.ask(from, &|at| targets.view(blocks, corner(at)));
        let offset = match sectors.order_at(from) {
            None => ask(self)?,
            Some(order) => {
                let mut situation = (order, [0; 4]);
                for (at, phases) in self.quarters.iter().enumerate() {
                    situation.1[at] = phases.view(blocks, corner(QUARTERS[at].into()));
                }
                let slot = slot_of(situation);
                match self.slots[slot] {
                    Some((known, offset)) if known == situation => offset,
                    _ => {
                        ask(self).inspect(|&offset| self.slots[slot] = Some((situation, offset)))?
                    }
                }
            }
        };
        Some((offset, sectors.numbering.square_at(from + offset).ok()??.number))
    }

    /// `view` gives the visited targets of the square at an offset from `from`.
    #[inline(never)]
    fn ask(&mut self, from: Point, view: &impl Fn(Offset) -> u64) -> Option<Offset> {
        let Game { rule, numbering, .. } = &self.game;
        let blocked = view(Offset::ZERO);
        let is_free = |at| blocked & view_bit(at - from) == 0;
        let free = list_round(numbering, rule.piece(), from, &mut self.targets, is_free)?;
        let targets = &self.targets[..free];
        // A chooser that asks about more than its targets is not local, and must not leave the bitmap.
        let count = |point: Point| {
            Some(point - from).filter(|&at| is_in_view(at)).map_or(0, |at| view(at).count_ones())
        };
        let turn = Turn::new(numbering.square_at(from).ok()??, Offset::ZERO, 1, &count);
        let winner = if free > 0 { rule.choose(&turn, targets).ok()? } else { return None };
        Some(targets.get(winner)?.point - from)
    }
}

#[inline]
fn is_in_view(offset: Offset) -> bool {
    offset.dx.abs().max(offset.dy.abs()) <= CENTRE
}

#[inline]
fn slot_of((order, views): Situation) -> usize {
    let mixed = views.iter().fold(u64::from(order), |mixed, view| mixed.rotate_left(17) ^ view);
    ((mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}
