//! Many walks on one core.
//!
//! One step waits on the step before it, so a single walk leaves most of a core idle. The kernels
//! here take one step of each of several walks in turn.

#[cfg(target_arch = "x86_64")]
mod interleave;

use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(target_arch = "x86_64")]
use interleave::Interleaver;
use trapped_knight_numbering::Number;

use crate::{Ending, Setup, Walk, WalkError};

/// How many steps pass between looks at the stop flag.
const STEPS_PER_POLL: u64 = 1 << 16;

/// The result of one walk in a [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finished {
    /// How it ended.
    pub ending: Ending,
    /// The highest number stood on, if the batch was asked for it.
    pub largest: Option<Number>,
}

impl Finished {
    const fn new(ending: Ending, largest: Option<Number>) -> Self {
        Self { ending, largest }
    }
}

/// A walk with the caller's name for it.
type Job = (u64, Setup);

/// Runs walks to their ends, several at a time where a kernel suits them and the CPU.
///
/// It keeps its tables between runs. Walks share one only if their setups share one `Arc<Rule>`,
/// as clones of a [`Setup`] do.
#[derive(Debug, Default)]
pub struct Batch {
    needs_largest: bool,
    interleaver: Interleaver,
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

    /// Runs every walk, and gives `done` its name and its result, in no particular order.
    ///
    /// Soon after `stop` is set it returns, and unfinished walks are forgotten.
    pub fn run(
        &mut self,
        walks: impl IntoIterator<Item = (u64, Setup)>,
        stop: &AtomicBool,
        mut done: impl FnMut(u64, Result<Finished, WalkError>),
    ) {
        let needs_largest = self.needs_largest;
        // A kernel gives no ending for a walk that it cannot take, or cannot take to the end.
        let mut deliver = |(name, setup): Job, ending: Option<Ending>| {
            let result = match ending {
                Some(ending) => Ok(Some(Finished::new(ending, None))),
                None => walk_alone(&setup, stop, needs_largest),
            };
            if let Some(result) = result.transpose() {
                done(name, result);
            }
        };
        for job in walks.into_iter().take_while(|_| !stop.load(Ordering::Relaxed)) {
            match needs_largest {
                true => deliver(job, None),
                false => self.interleaver.submit(job, stop, &mut deliver),
            }
        }
        self.interleaver.drain(stop, &mut deliver);
    }
}

fn walk_alone(
    setup: &Setup,
    stop: &AtomicBool,
    needs_largest: bool,
) -> Result<Option<Finished>, WalkError> {
    let mut walk = Walk::new(setup)?;
    while !stop.load(Ordering::Relaxed) {
        if let Some(ending) = walk.advance(STEPS_PER_POLL)? {
            return Ok(Some(Finished::new(ending, needs_largest.then(|| walk.largest()))));
        }
    }
    Ok(None)
}

/// Other processors have no interleaved kernel yet.
#[cfg(not(target_arch = "x86_64"))]
#[derive(Debug, Default)]
struct Interleaver {}

#[cfg(not(target_arch = "x86_64"))]
impl Interleaver {
    fn submit(&mut self, job: Job, _: &AtomicBool, deliver: &mut impl FnMut(Job, Option<Ending>)) {
        deliver(job, None);
    }

    fn drain(&mut self, _: &AtomicBool, _: &mut impl FnMut(Job, Option<Ending>)) {}
}
