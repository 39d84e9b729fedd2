//! The exit status of a command that did not fail.

#[derive(Clone, Copy)]
pub(crate) enum Status {
    Success = 0,
    /// A mismatch, walks that part, nothing identified or no proof.
    No = 1,
    /// As shells give a command that Ctrl-C has ended.
    Interrupted = 130,
}

impl Status {
    pub(crate) fn of(is_yes: bool) -> Self {
        if is_yes { Self::Success } else { Self::No }
    }
}
