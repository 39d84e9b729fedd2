//! What one search may spend.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::effort::Effort;

/// The filter's work is bounded too, at this much for each square that may be looked at.
const EFFORT_PER_SQUARE: u64 = 500;

pub(crate) struct Budget<'a> {
    pub(crate) squares_left: u64,
    effort: &'a Effort,
    max_effort: u64,
    /// The least effort of asking the filter about a square.
    effort_of_asking: u64,
    stop: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(
        squares: u64,
        effort: &'a Effort,
        effort_of_asking: u64,
        stop: Option<&'a AtomicBool>,
    ) -> Self {
        let max_effort = squares.saturating_mul(EFFORT_PER_SQUARE);
        Self { squares_left: squares, effort, max_effort, effort_of_asking, stop }
    }

    /// Counts one evaluation of the filter, or of a part of it.
    #[inline]
    pub(crate) fn count_asking(&self) {
        self.effort.add(self.effort_of_asking);
    }

    /// Whether the filter has done all the work that it may, or the search was told to stop.
    #[inline]
    pub(crate) fn is_cut_off(&self) -> bool {
        self.effort.spent() > self.max_effort
            || self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
    }
}
