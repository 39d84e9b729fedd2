//! Many walks on one core.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::fast_paths::FastBatch;
use crate::{Ending, Number, Point, Setup, Walk, WalkError};

/// A lone walk looks at the stop flag after this many steps.
const STEPS_PER_LOOK: u64 = 1 << 14;

/// The result of one walk in a [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finished {
    /// How it ended.
    pub ending: Ending,
    /// The highest number stood on. It may be missing, unless the batch was asked for it.
    pub largest: Option<Number>,
    /// The name of the kernel that took it, if one did.
    pub kernel: Option<&'static str>,
}

/// Is given each walk's name and result.
pub(crate) type Done<'a> = &'a mut dyn FnMut(u64, Result<Finished, WalkError>);

/// Runs walks to their ends, several at a time where a kernel suits them and the CPU.
///
/// It keeps its tables between runs. Walks share one only if their setups share one `Arc<Rule>`,
/// as clones of a [`Setup`] do.
#[derive(Debug)]
pub struct Batch {
    /// `None` if each walk must run by itself.
    fast: Option<FastBatch>,
}

impl Batch {
    /// A batch that finds how each walk ends.
    pub fn new() -> Self {
        Self { fast: Some(FastBatch::new(false)) }
    }

    /// The same for many starts of one rule, which answers a start from an earlier walk where it can.
    pub fn sharing() -> Self {
        Self { fast: Some(FastBatch::new(true)) }
    }

    /// A batch that also finds each walk's largest number, and so runs one walk at a time.
    pub fn with_largest() -> Self {
        Self { fast: None }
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
        let mut all = walks.into_iter();
        // `take_while` would copy each setup three times, which a sweep of short walks notices.
        let mut walks =
            std::iter::from_fn(|| if stop.load(Ordering::Relaxed) { None } else { all.next() });
        if let Some(fast) = &mut self.fast {
            return fast.run(&mut walks, stop, &mut done);
        }
        for (name, setup) in walks {
            if let Some(result) = walk_alone(&setup, stop, None).transpose() {
                done(name, result);
            }
        }
    }
}

impl Default for Batch {
    fn default() -> Self {
        Self::new()
    }
}

/// Tells `visit` of each point reached. `None` if it was stopped.
pub(crate) fn walk_alone(
    setup: &Setup,
    stop: &AtomicBool,
    mut visit: Option<&mut dyn FnMut(Point)>,
) -> Result<Option<Finished>, WalkError> {
    let mut walk = Walk::new(setup)?;
    while !stop.load(Ordering::Relaxed) {
        let ending = match &mut visit {
            Some(visit) => walk.trace(STEPS_PER_LOOK, |_, point| visit(point))?,
            None => walk.advance(STEPS_PER_LOOK)?,
        };
        if let Some(ending) = ending {
            return Ok(Some(Finished {
                ending,
                largest: Some(walk.largest()),
                kernel: walk.kernel(),
            }));
        }
    }
    Ok(None)
}
