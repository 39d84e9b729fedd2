//! Exact quotients.

use std::cmp::Ordering;
use std::fmt;

use num_integer::Integer;

use crate::Fault;

/// A fraction in lowest terms, whose numerator and denominator each fit in 64 bits.
///
/// ```
/// use trapped_knight_language::Fraction;
///
/// let abundance = Fraction::new(28, 12)?;
/// assert_eq!(abundance.to_string(), "7/3");
/// assert!(abundance > Fraction::from(2));
/// # Ok::<(), trapped_knight_language::Fault>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: i64,
    /// Always positive.
    denominator: i64,
}

impl Fraction {
    /// `numerator / denominator`. It fails for a denominator of 0, and if the result does not fit.
    pub fn new(numerator: i64, denominator: i64) -> Result<Self, Fault> {
        Self::reduced(numerator.into(), denominator.into())
    }

    /// Sums and products are worked out in 128 bits, so only a result that does not fit overflows.
    pub(crate) fn reduced(numerator: i128, denominator: i128) -> Result<Self, Fault> {
        if denominator == 0 {
            return Err(Fault::DivisionByZero);
        }
        let common = numerator.gcd(&denominator) * denominator.signum();
        let narrowed = |part: i128| i64::try_from(part / common).map_err(|_| Fault::Overflow);
        Ok(Self { numerator: narrowed(numerator)?, denominator: narrowed(denominator)? })
    }

    /// The numerator, which has the sign.
    pub fn numerator(self) -> i64 {
        self.numerator
    }

    /// The denominator, which is positive.
    pub fn denominator(self) -> i64 {
        self.denominator
    }

    /// Its value as an integer. It is an error if it is not whole.
    #[inline]
    pub fn whole(self) -> Result<i64, Fault> {
        if self.denominator == 1 { Ok(self.numerator) } else { Err(Fault::NotWhole(self)) }
    }

    /// The greatest integer that is not above it.
    pub fn floor(self) -> i64 {
        self.numerator.div_euclid(self.denominator)
    }

    /// The exact sum.
    #[inline]
    pub fn plus(self, other: Self) -> Result<Self, Fault> {
        if self.denominator == 1 && other.denominator == 1 {
            return self
                .numerator
                .checked_add(other.numerator)
                .map(Self::from)
                .ok_or(Fault::Overflow);
        }
        let numerator = self.scaled_by(other) + other.scaled_by(self);
        Self::reduced(numerator, product(self.denominator, other.denominator))
    }

    pub(crate) fn minus(self, other: Self) -> Result<Self, Fault> {
        let numerator = self.scaled_by(other) - other.scaled_by(self);
        Self::reduced(numerator, product(self.denominator, other.denominator))
    }

    pub(crate) fn times(self, other: Self) -> Result<Self, Fault> {
        let numerator = product(self.numerator, other.numerator);
        Self::reduced(numerator, product(self.denominator, other.denominator))
    }

    pub(crate) fn over(self, other: Self) -> Result<Self, Fault> {
        Self::reduced(self.scaled_by(other), other.scaled_by(self))
    }

    /// `self / other`, rounded down.
    pub(crate) fn floor_over(self, other: Self) -> Result<i64, Fault> {
        if other.numerator == 0 {
            return Err(Fault::DivisionByZero);
        }
        let quotient = Integer::div_floor(&self.scaled_by(other), &other.scaled_by(self));
        quotient.try_into().map_err(|_| Fault::Overflow)
    }

    pub(crate) fn abs(self) -> Result<Self, Fault> {
        let numerator = self.numerator.checked_abs().ok_or(Fault::Overflow)?;
        Ok(Self { numerator, ..self })
    }

    pub(crate) fn power(self, exponent: i64) -> Result<Self, Fault> {
        let base = if exponent < 0 { Self::from(1).over(self)? } else { self };
        let numerator = power(base.numerator, exponent.unsigned_abs())?;
        let denominator = power(base.denominator, exponent.unsigned_abs())?;
        Ok(Self { numerator, denominator })
    }

    /// Its numerator over the product of both denominators.
    #[inline]
    fn scaled_by(self, other: Self) -> i128 {
        product(self.numerator, other.denominator)
    }
}

#[inline]
fn product(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

pub(crate) fn power(base: i64, exponent: u64) -> Result<i64, Fault> {
    // Past 64, only the exponent's parity matters: the base is 0 or ±1, or it overflows.
    let exponent = exponent.min(64 + exponent % 2);
    base.checked_pow(exponent as u32).ok_or(Fault::Overflow)
}

impl From<i64> for Fraction {
    #[inline]
    fn from(whole: i64) -> Self {
        Self { numerator: whole, denominator: 1 }
    }
}

impl Default for Fraction {
    fn default() -> Self {
        Self::from(0)
    }
}

impl PartialEq<i64> for Fraction {
    #[inline]
    fn eq(&self, whole: &i64) -> bool {
        *self == Self::from(*whole)
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        self.scaled_by(*other).cmp(&other.scaled_by(*self))
    }
}

impl PartialOrd for Fraction {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Such as `7/3`, or `2` if it is whole.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => self.numerator.fmt(f),
            denominator => f.pad(&format!("{}/{denominator}", self.numerator)),
        }
    }
}

/// A number if it is whole, and otherwise a string such as `"7/3"`, since a float would round it.
#[cfg(feature = "serde")]
impl serde::Serialize for Fraction {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.whole() {
            Ok(whole) => serializer.serialize_i64(whole),
            Err(_) => serializer.collect_str(self),
        }
    }
}
