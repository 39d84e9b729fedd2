//! Listing the legal targets of a turn, and answering what a rule asks meanwhile.

use trapped_knight_rules::{Neighbors, Turn};
use trapped_knight_search::Wanted;

use super::{Obstacle, Walk};
use crate::{Choice, Numbering, Point, Square, WalkError};

impl Walk {
    /// Lists the targets of the walker whose turn it is. A leaper's are all listed, in the order of
    /// its moves.
    pub(super) fn list(&mut self) -> Result<(), WalkError> {
        let from = self.walkers[self.turn].at.point;
        if self.walkers.len() == 1 {
            self.visited.focus(from, self.moves_played);
        }
        if self.search.is_some() {
            let mut targets = std::mem::take(&mut self.targets);
            self.rests_on_reach |= self.seek(Wanted::Winners, &mut targets)?;
            self.targets = targets;
            return Ok(());
        } else if self.reads_neighbors {
            self.visited.look_round(from);
        }
        let (rule, numbering) = (&*self.setup.rule, &self.setup.numbering);
        let (moves, reach) = (rule.piece().moves(), rule.piece().reach());
        let is_blocked = self.visited.blocked_round(from, reach);
        let (free, listed) =
            numbering
                .list_round(&mut self.targets, (from, reach), moves, move |at| !is_blocked(at));
        self.targets.truncate(free);
        if rule.filter().is_some() {
            let mut targets = std::mem::take(&mut self.targets);
            rule.sift(&self.current_turn(), &mut targets).map(|legal| targets.truncate(legal))?;
            self.targets = targets;
        }
        // Errors come in the order of the moves, so an overflow comes after the filter's.
        Ok(listed?)
    }

    /// Lists the wanted targets of a piece that searches, and says if that rests on its reach.
    #[inline(never)]
    pub(super) fn seek(&mut self, which: Wanted, out: &mut Vec<Square>) -> Result<bool, WalkError> {
        let mut search = self.search.take().expect("the piece searches");
        let listed = search.list(&self.setup.rule, &self.current_turn(), &self.visited, which, out);
        self.search = Some(search);
        Ok(listed?)
    }

    /// The square at `point` if the walker whose turn it is may land there, or else why not.
    pub(super) fn examine(&self, point: Point) -> Result<Result<Square, Obstacle>, WalkError> {
        if self.visited.is_blocked(point) {
            return Ok(Err(Obstacle::Visited));
        }
        let Some(square) = self.setup.numbering.square_at(point)? else {
            return Ok(Err(Obstacle::OffBoard));
        };
        let allowed = self.setup.rule.allows(&self.current_turn(), &square)?;
        Ok(if allowed { Ok(square) } else { Err(Obstacle::Filter) })
    }

    /// How open the next step is, without taking it. It is all 0 if the walk has ended.
    ///
    /// A piece that searches stops at the targets with the least first key, and counts only those,
    /// unless `counts_all`. That is an error if it has no end of them.
    pub fn choice(&mut self, counts_all: bool) -> Result<Choice, WalkError> {
        self.settle()?;
        if self.outcome.is_some() {
            return Ok(Choice::default());
        }
        let (mut all, lists_again) = (Vec::new(), counts_all && self.search.is_some());
        if lists_again {
            self.rests_on_reach |= self.seek(Wanted::All, &mut all)?;
        }
        Ok(self
            .setup
            .rule
            .weigh(&self.current_turn(), if lists_again { &all } else { &self.targets })?)
    }
}

impl Neighbors for Walk {
    #[inline]
    fn visited_neighbors(&self, point: Point) -> u32 {
        match &self.stencils[..] {
            [only] => self.visited.count_round(point, only),
            all => self.visited.count_round_all(point, all),
        }
    }

    fn unvisited_neighbors(&self, point: Point) -> Option<u32> {
        let neighbors =
            self.setup.rule.piece().moves().iter().filter_map(|&m| point.checked_add(m));
        let is_open = |&point: &Point| {
            !self.has_visited(point) && self.setup.numbering.square_at(point) != Ok(None)
        };
        Some(neighbors.filter(is_open).count() as u32)
    }

    fn is_visited(&self, point: Point) -> Option<bool> {
        Some(self.has_visited(point))
    }

    fn crosses(&self, turn: &Turn, to: Point) -> Option<bool> {
        let (segments, from) = (self.segments.as_ref()?, turn.from.point);
        // A step that has just been taken does not cross itself.
        let is_taken = turn.step <= self.steps && segments.as_slice().last() == Some(&(from, to));
        Some(segments.crosses_first(segments.as_slice().len() - usize::from(is_taken), from, to))
    }

    fn numbering(&self) -> Option<Numbering> {
        Some(self.setup.numbering)
    }
}
