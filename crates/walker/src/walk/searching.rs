//! The targets of a rider or of `anywhere`.

use trapped_knight_search::{Certainty, Search, Wanted};

use super::Walk;
use crate::{Setup, Square, Turn, WalkError};

/// `None` for a piece that only leaps.
pub(super) fn search_of(setup: &Setup) -> Result<Option<Box<Search>>, WalkError> {
    if !setup.rule.piece().is_endless() {
        return Ok(None);
    }
    let search = Search::new(&setup.rule, setup.numbering)?;
    let stop = setup.control.stop_flag().cloned();
    Ok(search.map(|search| Box::new(search.with_max_work(setup.max_search).stopped_by(stop))))
}

impl Walk {
    /// Fills `targets` with those that are wanted, for a piece that searches. It is an error if the
    /// search cannot be certain of them, except for rivals, which are only for show.
    pub(super) fn search_for(&mut self, wanted: Wanted) -> Result<(), WalkError> {
        // Both are taken out of the walk, so that the search can look at the rest of it.
        let mut search = self.search.take().expect("the piece searches");
        let mut found = std::mem::take(&mut self.targets);
        let is_legal = |turn: &Turn, square: &Square| Ok(self.obstacle(turn, square)?.is_none());
        let rule = &self.setup.rule;
        let listed =
            search.propose(rule, &self.turn(), &self.visited, &is_legal, wanted, &mut found);
        self.search = Some(search);
        self.targets = found;
        if listed? == Certainty::GaveUp && wanted != Wanted::Rivals {
            // It also gives up when it is told to stop, which is no outcome of the walk.
            self.setup.control.check()?;
            return Err(WalkError::ReachLimit);
        }
        Ok(())
    }
}
