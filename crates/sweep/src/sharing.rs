//! Answers a start from the walks before it.
//!
//! Let the keys and the filter read only the target, and let the walk from `s` go first to `t`. If
//! the walk that starts on `t` never lands on `s`, then the walk from `s` is `s` followed by that
//! walk, because taking away a square that is never chosen changes no choice. The test used here is
//! that `s` lies outside the rectangle round the walk from `t`.

use trapped_knight_numbering::{Number, Offset, Point, Square};
use trapped_knight_rules::{Reads, Turn};
use trapped_knight_walker::{Ending, Finished, Outcome, Setup};

/// Each thread remembers at most this many walks, in 32 MB. A knight on the square spiral steps to a
/// square that is less than this far back until the starts pass 10^9.
const MAX_SLOTS: usize = 1 << 18;
/// The most first moves that are followed in search of a known walk.
const MAX_CHAIN: usize = 48;

/// A trapped walk.
#[derive(Clone, Copy, Debug)]
struct Known {
    start: Number,
    ending: Ending,
    low: Point,
    high: Point,
}

impl Known {
    /// The walk from `start`, whose first move is to the start of this one, if the argument holds.
    fn preceded_by(mut self, start: Square) -> Option<Self> {
        let Point { x, y } = start.point;
        let low = Point::new(self.low.x.min(x), self.low.y.min(y));
        let high = Point::new(self.high.x.max(x), self.high.y.max(y));
        self.ending.steps += 1;
        ((low, high) != (self.low, self.high)).then_some(Self {
            start: start.number,
            low,
            high,
            ..self
        })
    }
}

/// The walks of one rule on one board.
#[derive(Debug, Default)]
pub(crate) struct Sharing {
    /// Holding it keeps its rule's address from being used again.
    game: Option<Setup>,
    /// By start, modulo its length, which is a power of two and grows with the rings.
    known: Vec<Option<Known>>,
    chain: Vec<Square>,
    targets: Vec<Square>,
}

impl Sharing {
    fn is_for(&self, setup: &Setup) -> bool {
        let is_same = |game: &Setup| {
            std::ptr::eq(game.rule(), setup.rule()) && game.numbering() == setup.numbering()
        };
        setup.is_simple() && self.game.as_ref().is_some_and(is_same)
    }

    fn slot(&self, start: Number) -> usize {
        start.0 as usize & self.known.len().wrapping_sub(1)
    }

    fn get(&self, start: Number) -> Option<Known> {
        self.known.get(self.slot(start))?.filter(|known| known.start == start)
    }

    fn keep(&mut self, known: Known) {
        let slot = self.slot(known.start);
        self.known[slot] = Some(known);
    }

    /// Makes room for all the squares between a start and its targets. Less room is quicker.
    fn make_room(&mut self, setup: &Setup, start: Square) {
        let ring = start.point.x.abs().max(start.point.y.abs()) + 1;
        let wanted =
            (16 * ring).saturating_mul(setup.rule().piece().reach()).min(MAX_SLOTS as i64) as usize;
        if wanted > self.known.len() {
            let old = std::mem::replace(&mut self.known, vec![None; wanted.next_power_of_two()]);
            old.into_iter().flatten().for_each(|known| self.keep(known));
        }
    }

    /// Remembers a walk that was really taken, if it was trapped. Until one is, `answer` costs nothing.
    pub(crate) fn learn(&mut self, setup: &Setup, finished: &Finished) {
        let (Some((low, high)), Ok(start)) = (finished.bounds, setup.start()) else { return };
        if finished.ending.outcome != Outcome::Trapped {
            return;
        }
        let rule = setup.rule();
        if !self.is_for(setup) {
            let is_fit = rule.piece().is_leaper()
                && rule.reads().is_within(Reads::TARGET | Reads::FUNCTIONS);
            if !is_fit || !setup.is_simple() {
                return;
            }
            self.game = Some(setup.clone());
            self.known.clear();
        }
        self.make_room(setup, start);
        self.keep(Known { start: start.number, ending: finished.ending, low, high });
    }

    /// How this walk ends, if that follows from a known one.
    pub(crate) fn answer(&mut self, setup: &Setup) -> Option<Ending> {
        if !self.is_for(setup) {
            return None;
        }
        let mut at = setup.start().ok()?;
        self.make_room(setup, at);
        self.chain.clear();
        let mut known = loop {
            self.chain.push(at);
            let next = self.first_move(setup, at)?;
            match self.get(next.number) {
                Some(known) => break known,
                // Only a walk that falls towards the middle is likely to meet a known one.
                None if next < at && self.chain.len() < MAX_CHAIN => at = next,
                None => return None,
            }
        };
        while let Some(start) = self.chain.pop() {
            known = known.preceded_by(start)?;
            self.keep(known);
        }
        Some(known.ending)
            .filter(|ending| setup.max_steps().is_none_or(|limit| ending.steps <= limit))
    }

    /// `None` also after an error, which the walk itself will then report.
    fn first_move(&mut self, setup: &Setup, from: Square) -> Option<Square> {
        let (rule, numbering) = (setup.rule(), setup.numbering());
        let turn = Turn::new(from, Offset::ZERO, 1, &|_: Point| 0);
        let (moves, reach) = (rule.piece().moves(), rule.piece().reach());
        let (squares, listed) =
            numbering.list_round(&mut self.targets, (from.point, reach), moves, |_| true);
        listed.ok()?;
        let legal @ 1.. = rule.sift(&turn, &mut self.targets[..squares]).ok()? else { return None };
        Some(self.targets[rule.choose(&turn, &self.targets[..legal]).ok()?])
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use trapped_knight_walker::{Batch, Walk};

    use super::*;

    #[test]
    fn most_far_starts_are_answered_without_a_walk() {
        let (mut sharing, mut batch) = (Sharing::default(), Batch::new().with_bounds());
        let (knight, mut answered) = (Setup::default(), 0);
        for start in 100_000..104_000 {
            let setup = knight.clone().starting_at(Number(start));
            match sharing.answer(&setup) {
                Some(ending) => {
                    assert_eq!(Walk::new(&setup).unwrap().finish(), Ok(ending));
                    answered += 1;
                }
                None => batch.run([(0, setup.clone())], &AtomicBool::new(false), |_, finished| {
                    sharing.learn(&setup, &finished.unwrap());
                }),
            }
        }
        assert!(answered > 1000, "{answered}");
    }
}
