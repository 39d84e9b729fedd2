//! The targets of a rider or of `anywhere`.

use trapped_knight_search::{Certainty, Search, Wanted};

use super::Walk;
use crate::{Setup, Square, WalkError};

/// `None` for a piece that only leaps.
pub(super) fn search_of(setup: &Setup) -> Result<Option<Box<Search>>, WalkError> {
    if !setup.rule.piece().is_endless() {
        return Ok(None);
    }
    let search = Search::new(&setup.rule, setup.numbering)?;
    Ok(search.map(|search| Box::new(search.with_max_work(setup.max_search))))
}

impl Walk {
    /// The wanted targets of a piece that searches. It is an error if the search cannot be certain
    /// of them, except for rivals, which are only for show.
    pub(super) fn search_for(&mut self, wanted: Wanted) -> Result<Vec<Square>, WalkError> {
        let mut search = self.search.take().expect("the piece searches");
        // A search seldom finds more than this.
        let mut found = Vec::with_capacity(Search::RIVALS);
        let listed = search.list(&self.setup.rule, &self.turn(), &self.visited, wanted, &mut found);
        self.search = Some(search);
        if listed? == Certainty::GaveUp && wanted != Wanted::Rivals {
            return Err(WalkError::ReachLimit);
        }
        Ok(found)
    }
}
