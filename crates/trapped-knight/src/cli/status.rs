//! The exit status of a command that did not fail.

use crate::job::Standing;

#[derive(Clone, Copy)]
pub(crate) enum Status {
    Success = 0,
    /// A mismatch, walks that part, nothing identified or no proof.
    No = 1,
    /// A limit has left the verdict open.
    Open = 3,
    /// As shells give a command that Ctrl-C has ended.
    Interrupted = 130,
}

impl Status {
    pub(crate) fn of(verdict: Standing<bool>) -> Self {
        match verdict {
            Standing::Established(true) => Self::Success,
            Standing::Established(false) => Self::No,
            Standing::Open(_) => Self::Open,
        }
    }
}
