//! Listing the legal targets of a turn, and answering what a rule asks meanwhile.

use trapped_knight_rules::{Neighbors, Turn};
use trapped_knight_search::Wanted;

use super::{Obstacle, Walk};
use crate::{Choice, Numbering, Point, Square, WalkError};

impl Walk {
    /// Fills `targets` for the walker whose turn it is. A leaper's are all listed, in the order of
    /// its moves. A piece that searches lists those that are wanted, and says if that rests on its
    /// reach.
    #[inline]
    pub(super) fn list(
        &mut self,
        wanted: Wanted,
        targets: &mut Vec<Square>,
    ) -> Result<bool, WalkError> {
        let from = self.walkers[self.turn].at.point;
        if self.walkers.len() == 1 {
            self.visited.focus(from, self.moves_played);
        }
        if let Some(mut search) = self.search.take() {
            let listed =
                search.list(&self.setup.rule, &self.current_turn(), &self.visited, wanted, targets);
            self.search = Some(search);
            return Ok(listed?);
        }
        if self.reads_neighbors {
            self.visited.look_round(from);
        }
        targets.clear();
        let mut listed = Ok(());
        for stencil in &self.stencils {
            let mut open = self.visited.open_round(from, stencil);
            let offsets = std::iter::from_fn(|| {
                let at = (open != 0).then(|| open.trailing_zeros() as usize)?;
                open &= open - 1;
                Some(stencil.offsets()[at])
            });
            if listed.is_ok() {
                listed =
                    self.setup.numbering.extend_round(targets, (from, stencil.reach()), offsets);
            }
        }
        if self.setup.rule.filter().is_some() {
            let (turn, mut kept) = (self.current_turn(), 0);
            for at in 0..targets.len() {
                targets[kept] = targets[at];
                kept += usize::from(self.setup.rule.allows(&turn, &targets[at])?);
            }
            targets.truncate(kept);
        }
        // Errors come in the order of the moves, so an overflow comes after the filter's.
        listed?;
        Ok(false)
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
            self.rests_on_reach |= self.list(Wanted::All, &mut all)?;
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
