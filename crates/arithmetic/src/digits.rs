//! The digits of a number.

use std::num::NonZeroU64;

/// The digits of `n` from the last to the first, ignoring its sign. 0 has one digit. `None` below
/// base 2.
#[inline]
pub fn digits(n: i64, base: i64) -> Option<impl Iterator<Item = i64> + Clone> {
    let base = NonZeroU64::new(u64::try_from(base).ok()?).filter(|base| base.get() > 1)?;
    let mut rest = Some(n.unsigned_abs());
    Some(std::iter::from_fn(move || {
        let whole = rest?;
        // Division by a constant is a multiplication.
        let quotient = if base.get() == 10 { whole / 10 } else { whole / base };
        rest = (quotient > 0).then_some(quotient);
        Some((whole - quotient * base.get()) as i64)
    }))
}

/// The sum of the decimal digits of `n`, ignoring its sign.
#[inline]
pub fn digit_sum(n: i64) -> i64 {
    static OF_FOUR_DIGITS: [u8; 10_000] = {
        let mut sums = [0; 10_000];
        let mut n = 1;
        while n < sums.len() {
            sums[n] = sums[n / 10] + (n % 10) as u8;
            n += 1;
        }
        sums
    };
    let mut rest = n.unsigned_abs();
    let mut sum = 0;
    while rest > 0 {
        sum += i64::from(OF_FOUR_DIGITS[(rest % 10_000) as usize]);
        rest /= 10_000;
    }
    sum
}
