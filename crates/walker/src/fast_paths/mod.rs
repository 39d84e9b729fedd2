//! All that the walker asks of the kernels. Without the feature `kernels`, the answer is always no.

#[cfg_attr(feature = "kernels", path = "with_kernels.rs")]
#[cfg_attr(not(feature = "kernels"), path = "without_kernels.rs")]
mod chosen;
mod pace;

pub(crate) use chosen::{FastBatch, FastPath};
pub use pace::{Pace, USE_FAST_PATHS};

use crate::{Number, Offset, Point};

/// Where a lone walker stands.
pub(crate) struct Position {
    pub(crate) at: Point,
    pub(crate) previous: Offset,
    pub(crate) steps: u64,
}

/// Some steps that a fast path took.
pub(crate) struct Sprint {
    pub(crate) steps: u64,
    pub(crate) end: Point,
    pub(crate) last_move: Offset,
    pub(crate) largest: Number,
}
