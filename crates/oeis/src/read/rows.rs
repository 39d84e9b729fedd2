//! What takes the rows of a table or a run.

use std::borrow::Cow;

use super::Problem;

pub(super) trait Rows {
    fn take(&mut self, cells: &[Cow<str>]) -> Result<(), Problem>;

    /// Notes dots that stand for rows left out.
    fn leave_a_gap(&mut self) {}
}
