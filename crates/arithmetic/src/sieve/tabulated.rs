//! Looks a value up in its function's table. Only odd numbers are kept, which halves the sieving.

use super::recurrences::Recurrence;
use super::segment::sieved;
use super::{is_allowed, passes_its_trial};
use crate::table::{SEGMENT_LEN, Table};

/// The function's value, from its table if that has it, and otherwise from its definition.
#[inline(always)]
pub(crate) fn value<F: Recurrence>(n: i64) -> Option<i64> {
    look_up::<F>(F::table(), n).or_else(|| not_in_the_table::<F>(n))
}

#[inline(always)]
pub(super) fn look_up<F: Recurrence>(table: &Table<F::Slot>, n: i64) -> Option<i64> {
    let n = u64::try_from(n).ok().filter(|&n| n > 0)?;
    let twos = n.trailing_zeros();
    let of_odd = table.peek((n >> twos) / 2)?;
    F::doubled(of_odd, twos).try_into().ok()
}

#[cold]
#[inline(never)]
fn not_in_the_table<F: Recurrence>(n: i64) -> Option<i64> {
    if is_allowed() {
        ask_for::<F>(F::table(), n, passes_its_trial);
    }
    F::plain(n)
}

/// Counts towards the filling of the segment that would hold `n`. It stays empty unless `may_fill`.
pub(super) fn ask_for<F: Recurrence>(table: &Table<F::Slot>, n: i64, may_fill: fn() -> bool) {
    let Ok(n @ 1..) = u64::try_from(n) else { return };
    let odd = n >> n.trailing_zeros();
    table.get(odd / 2, |first| {
        let len = if may_fill() { SEGMENT_LEN } else { 0 };
        sieved::<F, 2>(2 * first + 1, len)
    });
}
