//! What it takes to read the journals of earlier releases, so that they mean what they meant then.
//!
//! A search once had a reach unless another was given. A record says so if a square beyond that reach
//! might have changed its walk.

use trapped_knight_rules::Expr;

use crate::{Sweep, SweepError};

/// What a record keeps from the old journal that it came from, so that it is stored again as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Migration {
    pub(super) has_former_reach: bool,
}

/// The same sweep, under the reach that its stored walks rested on.
pub(super) fn with_the_former_reach(sweep: &Sweep) -> Result<Sweep, SweepError> {
    let reach = if sweep.first_walk()?.rule().piece().goes_anywhere() { 2000 } else { 10_000 };
    let mut sweep = sweep.clone();
    sweep.template.reach.get_or_insert(Expr::from(reach));
    Ok(sweep)
}
