//! Shared work, which answers a start from the walks before it.
//!
//! **It takes** many starts of one rule for leapers with one visit to a square, whose keys and
//! filter read only the target. It runs on any processor.
//!
//! **Its idea:** let the walk from `s` go first to `t`. If the walk that starts on `t` never lands on
//! `s`, then the walk from `s` is `s` followed by that walk, because taking away a square that is
//! never chosen changes no choice. The test used here is that `s` lies outside the rectangle round
//! the walk from `t`.
//!
//! **It hands back** a start that joins no known walk.

use std::sync::Arc;

use trapped_knight_numbering::{Number, Numbering, Point, Square};
use trapped_knight_rules::{Reads, Rule};

use crate::any_leaper::AnyLeaper;
use crate::{Bounds, Finish, Game, Kernel};

/// It remembers at most this many walks, in 20 MB. A knight on the square spiral steps to a square
/// that is less than this far back until the starts pass 10^9.
const MAX_SLOTS: usize = 1 << 18;
/// The most first moves that are followed in search of a known walk.
const MAX_CHAIN: usize = 48;

/// A trapped walk.
#[derive(Clone, Copy, Debug)]
struct Known {
    start: Number,
    steps: u64,
    end: Point,
    bounds: Bounds,
}

impl Known {
    /// The walk from `start`, whose first move is to the start of this one, if the argument holds.
    fn preceded_by(self, start: Square) -> Option<Self> {
        let mut bounds = self.bounds;
        bounds.include(start.point);
        let longer = Self { start: start.number, steps: self.steps + 1, end: self.end, bounds };
        (bounds != self.bounds).then_some(longer)
    }
}

/// The walks of one rule on one board.
#[derive(Debug, Default)]
pub struct Sharing {
    memory: Option<Memory>,
}

#[derive(Debug)]
struct Memory {
    game: Game,
    /// It makes the first moves.
    leaper: AnyLeaper,
    /// By start, modulo its length, which is a power of two and grows with the rings.
    known: Vec<Option<Known>>,
    chain: Vec<Square>,
}

impl Sharing {
    /// Whether walks of this game can share work.
    pub fn takes(game: &Game) -> bool {
        game.rule.piece().is_leaper()
            && game.rule.reads().is_within(Reads::SQUARE)
            && game.visits == 1
    }

    /// Remembers a walk that was really taken, if it was trapped and its bounds are known.
    pub fn learn(&mut self, game: &Game, start: Square, finish: &Finish) {
        let Some(bounds) = finish.bounds.filter(|_| finish.is_trapped && Self::takes(game)) else {
            return;
        };
        if !self.memory.as_ref().is_some_and(|memory| memory.game.is(game)) {
            self.memory = Memory::new(game);
        }
        if let Some(memory) = &mut self.memory {
            memory.make_room(start);
            memory.keep(Known {
                start: start.number,
                steps: finish.steps,
                end: finish.end,
                bounds,
            });
        }
    }

    /// Whether the walks that it remembers are of this very rule, on this board.
    #[inline]
    pub fn knows(&self, rule: &Arc<Rule>, numbering: Numbering) -> bool {
        let game = self.memory.as_ref().map(|memory| &memory.game);
        game.is_some_and(|game| Arc::ptr_eq(&game.rule, rule) && game.numbering == numbering)
    }

    /// How the walk from `start` ends under the rule that it [`knows`](Self::knows), if that follows
    /// from a known walk.
    pub fn answer(&mut self, start: Square, max_steps: u64) -> Option<Finish> {
        let Known { steps, end, .. } = self.memory.as_mut()?.follow(start)?;
        let finish = Finish { kernel: Kernel::Sharing, is_trapped: true, steps, end, bounds: None };
        (steps <= max_steps).then_some(finish)
    }
}

impl Memory {
    fn new(game: &Game) -> Option<Self> {
        Some(Self {
            game: game.clone(),
            leaper: AnyLeaper::new(game)?,
            known: vec![None],
            chain: Vec::new(),
        })
    }

    fn slot(&self, start: Number) -> usize {
        start.0 as usize & (self.known.len() - 1)
    }

    fn keep(&mut self, known: Known) {
        let slot = self.slot(known.start);
        self.known[slot] = Some(known);
    }

    /// Makes room for all the squares between a start and its targets. Less room is quicker.
    fn make_room(&mut self, start: Square) {
        let ring = start.point.x.abs().max(start.point.y.abs()) + 1;
        let affordable = self.game.max_bytes / 8 / size_of::<Known>();
        let between = (16 * ring).saturating_mul(self.game.rule.piece().longest_leap());
        let wanted = between.min(MAX_SLOTS.min(affordable) as i64) as usize;
        if wanted > self.known.len() {
            let old = std::mem::replace(&mut self.known, vec![None; wanted.next_power_of_two()]);
            for known in old.into_iter().flatten() {
                self.keep(known);
            }
        }
    }

    /// Follows first moves to a known walk, and then learns each start on the way back.
    fn follow(&mut self, start: Square) -> Option<Known> {
        self.make_room(start);
        self.chain.clear();
        let mut at = start;
        let mut known = loop {
            self.chain.push(at);
            let next = self.leaper.first_move(at)?;
            match self.known[self.slot(next.number)] {
                Some(known) if known.start == next.number => break known,
                // Only a walk that falls towards the middle is likely to meet a known one.
                _ if next < at && self.chain.len() < MAX_CHAIN => at = next,
                _ => return None,
            }
        };
        while let Some(earlier) = self.chain.pop() {
            known = known.preceded_by(earlier)?;
            self.keep(known);
        }
        Some(known)
    }
}
