//! What each operator and function computes on integers.

use num_integer::Integer;
use trapped_knight_arithmetic as arithmetic;

use super::{Fault, Infix};
use crate::{Function, fraction};

impl Infix {
    /// Its value for two integers. It is an error if that is not an integer too.
    #[inline]
    pub fn compute(self, a: i64, b: i64) -> Result<i64, Fault> {
        let checked = |value: Option<i64>| value.ok_or(Fault::Overflow);
        match self {
            Self::Or => Ok((a != 0 || b != 0).into()),
            Self::And => Ok((a != 0 && b != 0).into()),
            Self::Equal => Ok((a == b).into()),
            Self::NotEqual => Ok((a != b).into()),
            Self::Less => Ok((a < b).into()),
            Self::AtMost => Ok((a <= b).into()),
            Self::Greater => Ok((a > b).into()),
            Self::AtLeast => Ok((a >= b).into()),
            Self::Add => checked(a.checked_add(b)),
            Self::Subtract => checked(a.checked_sub(b)),
            Self::Multiply => checked(a.checked_mul(b)),
            Self::Divide => fraction::Fraction::new(a, b)?.whole(),
            Self::FloorDivide | Self::Remainder if b == 0 => Err(Fault::DivisionByZero),
            Self::FloorDivide if b == -1 => checked(a.checked_neg()),
            Self::FloorDivide => Ok(Integer::div_floor(&a, &b)),
            Self::Remainder if b == -1 => Ok(0),
            Self::Remainder => Ok(a.mod_floor(&b)),
            Self::Power if b < 0 => Err(Fault::NegativeExponent),
            Self::Power => fraction::power(a, b.unsigned_abs()),
        }
    }
}

impl Function {
    /// Its value for `a` and a second argument, which for a function of digits is the base. Those
    /// with one argument ignore `b`. `digit`, `if`, `shares_digit` and `visited_at` need more, and
    /// give an error.
    #[inline]
    pub fn compute(self, a: i64, b: i64) -> Result<i64, Fault> {
        let factored = |value: Option<i64>| value.ok_or(Fault::NotPositive);
        match self {
            Self::Divisors => factored(arithmetic::divisors(a)),
            Self::IsPrime => Ok(arithmetic::is_prime(a).into()),
            Self::Sigma if a < 1 => Err(Fault::NotPositive),
            Self::Sigma => arithmetic::sigma(a).ok_or(Fault::Overflow),
            Self::Phi => factored(arithmetic::phi(a)),
            Self::DistinctPrimes => factored(arithmetic::distinct_primes(a)),
            Self::PrimeFactors => factored(arithmetic::prime_factors(a)),
            Self::LeastPrimeFactor => factored(arithmetic::least_prime_factor(a)),
            Self::LargestPrimeFactor => factored(arithmetic::largest_prime_factor(a)),
            Self::IsSquare => Ok(a.checked_isqrt().is_some_and(|root| root * root == a).into()),
            Self::Isqrt => a.checked_isqrt().ok_or(Fault::NegativeRoot),
            Self::DigitSum if b == 10 => Ok(arithmetic::digit_sum(a)),
            Self::DigitSum => Ok(digits(a, b)?.sum()),
            Self::DigitProduct => {
                digits(a, b)?.try_fold(1, i64::checked_mul).ok_or(Fault::Overflow)
            }
            Self::DigitCount => Ok(digits(a, b)?.count() as i64),
            Self::DigitReverse => digit_reverse(a, b),
            Self::Abs => signed(a.unsigned_abs()),
            Self::Sign => Ok(a.signum()),
            Self::Floor => Ok(a),
            Self::Min => Ok(a.min(b)),
            Self::Max => Ok(a.max(b)),
            Self::Gcd => signed(gcd(a, b)),
            Self::Xor => Ok(a ^ b),
            Self::BitAnd => Ok(a & b),
            Self::BitOr => Ok(a | b),
            Self::Digit | Self::If | Self::SharesDigit | Self::VisitedAt => Err(Fault::Unbound),
        }
    }
}

/// From the last digit to the first.
#[inline]
fn digits(n: i64, base: i64) -> Result<impl Iterator<Item = i64> + Clone, Fault> {
    arithmetic::digits(n, base).ok_or(Fault::BaseTooSmall)
}

fn digit_reverse(n: i64, base: i64) -> Result<i64, Fault> {
    let mut reversed = 0i64;
    for digit in digits(n, base)? {
        let longer = reversed.checked_mul(base).and_then(|shifted| shifted.checked_add(digit));
        reversed = longer.ok_or(Fault::Overflow)?;
    }
    Ok(reversed * n.signum())
}

pub(super) fn shares_digit(a: i64, b: i64, base: i64) -> Result<bool, Fault> {
    let mut of_a = digits(a, base)?;
    let of_b = digits(b, base)?;
    // Sets of the digits modulo 64 settle it for a small base, and for most pairs in a large one.
    let with_digit = |set: u64, digit: i64| set | 1 << (digit % 64);
    let may_share = of_a.clone().fold(0, with_digit) & of_b.clone().fold(0, with_digit) != 0;
    if !may_share || base <= 64 {
        return Ok(may_share);
    }
    Ok(of_a.any(|digit| of_b.clone().any(|other| digit == other)))
}

#[inline]
pub(super) fn gcd(a: i64, b: i64) -> u64 {
    a.unsigned_abs().gcd(&b.unsigned_abs())
}

#[inline]
pub(super) fn signed(value: u64) -> Result<i64, Fault> {
    i64::try_from(value).map_err(|_| Fault::Overflow)
}
