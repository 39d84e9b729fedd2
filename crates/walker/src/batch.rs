//! Many walks on one core.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Ending, Number, Point, Setup, Walk, WalkError};

/// The result of one walk in a [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finished {
    /// How it ended.
    pub ending: Ending,
    /// The highest number stood on, if the batch was asked for it.
    pub largest: Option<Number>,
    /// The least and the greatest x and y stood on, if the batch was asked for them and its kernel
    /// could tell.
    pub bounds: Option<(Point, Point)>,
}

/// Runs walks to their ends, several at a time where a kernel suits them and the CPU.
///
/// It keeps its tables between runs. Walks share one only if their setups share one `Arc<Rule>`,
/// as clones of a [`Setup`] do.
#[derive(Debug, Default)]
pub struct Batch {
    needs_largest: bool,
    needs_bounds: bool,
    #[cfg(feature = "kernels")]
    interleaver: trapped_knight_kernels::Interleaver<(u64, Setup)>,
}

impl Batch {
    /// A batch that finds how each walk ends.
    pub fn new() -> Self {
        Self::default()
    }

    /// A batch that also finds each walk's largest number, and so runs one walk at a time.
    pub fn with_largest() -> Self {
        Self { needs_largest: true, ..Self::default() }
    }

    /// The same batch, which also finds each walk's [`Finished::bounds`].
    #[must_use]
    pub fn with_bounds(self) -> Self {
        Self { needs_bounds: true, ..self }
    }

    /// Runs every walk, and gives `done` its name and its result, in no particular order.
    ///
    /// Soon after `stop` is set it returns, and unfinished walks are forgotten.
    pub fn run(
        &mut self,
        walks: impl IntoIterator<Item = (u64, Setup)>,
        stop: &AtomicBool,
        mut done: impl FnMut(u64, Result<Finished, WalkError>),
    ) {
        let needs = (self.needs_largest, self.needs_bounds);
        let mut deliver = |name, setup: &Setup, finished: Option<Finished>| {
            if let Some(result) =
                finished.map(Ok).or_else(|| walk_alone(setup, stop, needs).transpose())
            {
                done(name, result);
            }
        };
        let walks = walks.into_iter().take_while(|_| !stop.load(Ordering::Relaxed));
        #[cfg(feature = "kernels")]
        if !self.needs_largest {
            return crate::kernels::interleave(
                &mut self.interleaver,
                walks,
                (stop, needs.1),
                deliver,
            );
        }
        walks.for_each(|(name, setup)| deliver(name, &setup, None));
    }
}

/// `None` if it was stopped.
fn walk_alone(
    setup: &Setup,
    stop: &AtomicBool,
    (needs_largest, needs_bounds): (bool, bool),
) -> Result<Option<Finished>, WalkError> {
    let mut walk = Walk::new(setup)?;
    let (mut low, mut high) = (walk.square().point, walk.square().point);
    let mut include = |_, Point { x, y }| {
        (low, high) =
            (Point::new(low.x.min(x), low.y.min(y)), Point::new(high.x.max(x), high.y.max(y)));
    };
    // A search may take long over one step, so it looks at the stop flag more often.
    let steps = if setup.rule.piece().is_endless() { 16 } else { 1 << 14 };
    while !stop.load(Ordering::Relaxed) {
        let ending =
            if needs_bounds { walk.trace(steps, &mut include)? } else { walk.advance(steps)? };
        if let Some(ending) = ending {
            let (largest, bounds) =
                (needs_largest.then(|| walk.largest()), needs_bounds.then_some((low, high)));
            return Ok(Some(Finished { ending, largest, bounds }));
        }
    }
    Ok(None)
}
