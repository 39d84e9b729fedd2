//! What a run gives.

/// The totals of some walks, and a hash of each one's steps and last square in order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally {
    pub(super) steps: u64,
    pub(super) hash: u64,
}

impl Tally {
    pub(super) fn and(self, (steps, last): (u64, i64)) -> Self {
        let mix =
            |hash: u64, value: u64| (hash ^ value).wrapping_mul(0x100_0000_01b3).rotate_left(23);
        Self { steps: self.steps + steps, hash: mix(mix(self.hash, steps), last as u64) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Measured {
    pub(super) tally: Tally,
    pub(super) nanos_per_step: f64,
    /// Known on Linux only.
    pub(super) peak_bytes: Option<u64>,
}
