//! What takes the rows of a table or a run.

use std::borrow::Cow;

use super::Problem;

pub(super) trait Rows {
    fn take(&mut self, cells: &[Cow<str>]) -> Result<(), Problem>;

    /// Notes dots that stand for rows left out, and says whether that is allowed.
    fn leave_a_gap(&mut self) -> bool;

    /// Notes a number that stands after the rows on their own line, as in `shape=(6,)`.
    fn pass_over(&mut self) {}
}
