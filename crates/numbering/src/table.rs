//! Values that are far cheaper by the thousand than one by one.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

/// Something costly to make, which is made once it has been wanted often enough to repay it. So a
/// short walk never waits for it, and a long one pays little more than if it had been there.
pub(crate) struct Earned<T> {
    made: OnceLock<T>,
    asked: AtomicU32,
}

impl<T> Earned<T> {
    pub(crate) const fn new() -> Self {
        Self { made: OnceLock::new(), asked: AtomicU32::new(0) }
    }

    /// `None` for the first `price` times.
    #[inline]
    pub(crate) fn get(&self, price: u32, make: impl FnOnce() -> T) -> Option<&T> {
        self.made.get().or_else(|| {
            let is_due = self.asked.fetch_add(1, Ordering::Relaxed) >= price;
            is_due.then(|| self.made.get_or_init(make))
        })
    }
}

pub(crate) const SEGMENT_LEN: usize = 1 << 13;
/// With one or four bytes a value, a table grows to at most 32 or 128 MB.
const SEGMENTS: usize = 1 << 12;
/// Filling a segment takes about as long as computing this many values singly.
const PRICE: u32 = 128;

/// No segment is made for the first so many values, which is all that a short walk asks for.
const TABLE_PRICE: u32 = 4096;

type Segment<T> = Earned<Box<[T; SEGMENT_LEN]>>;

/// A function's values below 2^25, in segments that all threads share.
pub(crate) struct Table<T>(Earned<Box<[Segment<T>]>>);

impl<T: Copy> Table<T> {
    pub(crate) const fn new() -> Self {
        Self(Earned::new())
    }

    /// The value at `at`, if its segment has been made. Asking does not help to earn it.
    #[inline(always)]
    pub(crate) fn peek(&self, at: u64) -> Option<T> {
        let segment = self.0.made.get()?.get(usize::try_from(at / SEGMENT_LEN as u64).ok()?)?;
        Some(segment.made.get()?[at as usize % SEGMENT_LEN])
    }

    /// The value at `at`, if its segment has been earned. `fill` gives the [`SEGMENT_LEN`] values
    /// from its argument on.
    #[inline]
    pub(crate) fn get(&self, at: u64, fill: impl FnOnce(u64) -> Vec<T>) -> Option<T> {
        let segments =
            self.0.get(TABLE_PRICE, || (0..SEGMENTS).map(|_| Earned::new()).collect())?;
        let (segment, within) = (at / SEGMENT_LEN as u64, at % SEGMENT_LEN as u64);
        let values = segments.get(usize::try_from(segment).ok()?)?.get(PRICE, || {
            fill(at - within).try_into().unwrap_or_else(|_| unreachable!("it fills a segment"))
        })?;
        Some(values[within as usize])
    }
}
