//! Values that are far cheaper by the thousand than one by one.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering};

use bytemuck::Zeroable;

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
/// With one or four bytes a value, a table grows to at most 32 or 128 MB. A web page must
/// claim all that at once, so it gets an eighth.
const SEGMENTS: usize = if cfg!(target_family = "wasm") { 1 << 9 } else { 1 << 12 };
/// Filling a segment takes about as long as computing this many values singly.
const PRICE: u32 = 128;

/// No segment is made for the first so many values, which is all that a short walk asks for.
const TABLE_PRICE: u32 = 4096;

/// Where a table keeps one value. It holds 0 until then, and also for a value that does not fit.
pub(crate) trait Slot: Zeroable {
    fn read(&self) -> u64;
    fn write(&self, value: u64);
}

macro_rules! slots {
    ($($atomic:ty),*) => {$(
        impl Slot for $atomic {
            #[inline(always)]
            fn read(&self) -> u64 {
                self.load(Ordering::Relaxed).into()
            }

            #[inline]
            fn write(&self, value: u64) {
                self.store(value.try_into().unwrap_or(0), Ordering::Relaxed);
            }
        }
    )*};
}

slots!(AtomicU8, AtomicU32);

struct Storage<S> {
    /// All in one piece, so that a look-up is one load. A page takes no memory until it is written.
    /// There are none if the system has no room for them.
    slots: Box<[S]>,
    /// One for each segment of the slots.
    filled: Box<[Earned<()>]>,
}

impl<S: Slot> Storage<S> {
    fn new() -> Self {
        let slots = bytemuck::try_zeroed_slice_box(SEGMENTS * SEGMENT_LEN).unwrap_or_default();
        Self { filled: (0..slots.len() / SEGMENT_LEN).map(|_| Earned::new()).collect(), slots }
    }
}

/// The first values of a function, which are filled in by segments and which all threads share.
pub(crate) struct Table<S>(Earned<Storage<S>>);

impl<S: Slot> Table<S> {
    pub(crate) const fn new() -> Self {
        Self(Earned::new())
    }

    /// A table that is ready to have segments filled.
    pub(crate) fn earned() -> Self {
        Self(Earned { made: OnceLock::from(Storage::new()), asked: AtomicU32::new(0) })
    }

    /// The value at `at`, if it is there and is not 0. It fills nothing, and does not count as asking.
    #[inline(always)]
    pub(crate) fn peek(&self, at: u64) -> Option<u64> {
        let slot = self.0.made.get()?.slots.get(usize::try_from(at).ok()?)?;
        Some(slot.read()).filter(|&value| value > 0)
    }

    /// The same, but it fills a segment that has been earned. `fill` gives the values from its
    /// argument on, of which [`SEGMENT_LEN`] are kept.
    pub(crate) fn get<I: Iterator<Item = u64>>(
        &self,
        at: u64,
        fill: impl FnOnce(u64) -> I,
    ) -> Option<u64> {
        let Storage { slots, filled } = self.0.get(TABLE_PRICE, Storage::new)?;
        let segment = usize::try_from(at / SEGMENT_LEN as u64).ok()?;
        filled.get(segment)?.get(PRICE, || {
            let first = segment * SEGMENT_LEN;
            let slots = slots[first..][..SEGMENT_LEN].iter();
            slots.zip(fill(first as u64)).for_each(|(slot, value)| slot.write(value));
        })?;
        self.peek(at)
    }
}
