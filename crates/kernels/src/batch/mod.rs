//! The kernels for many walks on one core.
//!
//! One step waits on the step before it, so a single walk leaves most of a core idle. These kernels
//! take one step of each of several walks in turn. They all need AVX2 and BMI2.

#[cfg(target_arch = "x86_64")]
mod dispatch;
#[cfg(target_arch = "x86_64")]
mod lanes;
#[cfg(target_arch = "x86_64")]
mod leaper;
#[cfg(target_arch = "x86_64")]
mod orders;
#[cfg(target_arch = "x86_64")]
mod ranking;
#[cfg(target_arch = "x86_64")]
mod table;

use std::sync::atomic::AtomicBool;

#[cfg(target_arch = "x86_64")]
pub(crate) use leaper::Solo;
use trapped_knight_numbering::{Point, Square};

use crate::{Bounds, Game, Kernel};

/// A walk to run to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entrant<T> {
    /// The piece and the board.
    pub game: Game,
    /// Where it starts.
    pub start: Square,
    /// Its step limit.
    pub max_steps: u64,
    /// Whether to find its [`Finish::bounds`].
    pub wants_bounds: bool,
    /// Whatever the caller knows it by.
    pub tag: T,
}

impl<T> Entrant<T> {
    /// An entrant with these fields, which wants no bounds.
    pub fn new(game: Game, start: Square, max_steps: u64, tag: T) -> Self {
        Self { game, start, max_steps, wants_bounds: false, tag }
    }
}

/// How a kernel ended a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// Which kernel it was.
    pub kernel: Kernel,
    /// Whether the walk has no move. Otherwise it is at its step limit.
    pub is_trapped: bool,
    /// The moves made.
    pub steps: u64,
    /// Where it ended.
    pub end: Point,
    /// The rectangle that it stayed in, if that was wanted and the kernel can tell.
    pub bounds: Option<Bounds>,
}

/// Runs walks to their ends, several at a time. It keeps its tables from one walk to the next.
///
/// Each entrant's tag comes back through `deliver`, in no particular order. It comes with `None` if no
/// kernel takes that walk, or takes it to its end; the caller must then walk it from its start.
/// Soon after `stop` is set the calls return, and unfinished walks are forgotten.
#[derive(Debug)]
pub struct Interleaver<T> {
    #[cfg(target_arch = "x86_64")]
    dispatch: dispatch::Dispatch<T>,
    tags: std::marker::PhantomData<T>,
}

impl<T> Default for Interleaver<T> {
    fn default() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            dispatch: dispatch::Dispatch::new(),
            tags: std::marker::PhantomData,
        }
    }
}

impl<T> Interleaver<T> {
    /// Takes a walk, and returns once there is room for another.
    pub fn submit(
        &mut self,
        entrant: Entrant<T>,
        stop: &AtomicBool,
        deliver: &mut impl FnMut(T, Option<Finish>),
    ) {
        #[cfg(target_arch = "x86_64")]
        self.dispatch.submit(entrant, stop, deliver);
        #[cfg(not(target_arch = "x86_64"))]
        deliver(entrant.tag, None);
    }

    /// Finishes every walk taken so far.
    pub fn drain(&mut self, stop: &AtomicBool, deliver: &mut impl FnMut(T, Option<Finish>)) {
        #[cfg(target_arch = "x86_64")]
        self.dispatch.drain(stop, deliver);
    }
}
