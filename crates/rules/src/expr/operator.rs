//! The operators of the language: how they are spelled, and what they compute.

use num_integer::Integer;
use trapped_knight_numbering::arithmetic;

use super::{Fault, Function, UserFunction};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "parse"), allow(dead_code))]
pub(crate) enum Operator {
    Negate,
    Not,
    /// Of one argument, and perhaps a base.
    Call(Function),
    Binary(Binary),
    If,
    /// Whether the first operand is among the others.
    In,
    /// Of two numbers, and perhaps a base.
    SharesDigit,
    User(UserFunction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "parse"), allow(dead_code))]
pub(crate) enum Binary {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Xor,
    BitAnd,
    BitOr,
    Ratio,
}

impl Binary {
    // How tightly the constructs bind, beside the levels in `spelling`.
    pub(crate) const NOT: u8 = 3;
    pub(crate) const COMPARISON: u8 = 4;
    pub(crate) const SIGN: u8 = 7;
    pub(crate) const ATOM: u8 = 9;

    /// Its symbol and how tightly it binds. Those at [`Self::ATOM`] are written as calls.
    pub(crate) const fn spelling(self) -> (&'static str, u8) {
        match self {
            Self::Or => ("or", 1),
            Self::And => ("and", 2),
            Self::Equal => ("==", Self::COMPARISON),
            Self::NotEqual => ("!=", Self::COMPARISON),
            Self::Less => ("<", Self::COMPARISON),
            Self::AtMost => ("<=", Self::COMPARISON),
            Self::Greater => (">", Self::COMPARISON),
            Self::AtLeast => (">=", Self::COMPARISON),
            Self::Add => ("+", 5),
            Self::Subtract => ("-", 5),
            Self::Multiply => ("*", 6),
            Self::Divide => ("/", 6),
            Self::Remainder => ("%", 6),
            Self::Power => ("^", 8),
            Self::Min => ("min", Self::ATOM),
            Self::Max => ("max", Self::ATOM),
            Self::Gcd => ("gcd", Self::ATOM),
            Self::Xor => ("xor", Self::ATOM),
            Self::BitAnd => ("bit_and", Self::ATOM),
            Self::BitOr => ("bit_or", Self::ATOM),
            Self::Ratio => ("ratio", Self::ATOM),
        }
    }

    /// How tightly its left and right operands must bind to stand without parentheses.
    pub(crate) const fn operand_levels(self) -> (u8, u8) {
        match (self, self.spelling().1) {
            (Self::Power, _) => (Self::ATOM, Self::SIGN),
            (_, level @ Self::COMPARISON) => (level + 1, level + 1),
            (_, level) => (level, level + 1),
        }
    }

    /// For `and` and `or`, the left operand must not have decided the matter.
    #[inline(always)]
    pub(super) fn compute(self, a: i64, b: i64) -> Result<i64, Fault> {
        let checked = |value: Option<i64>| value.ok_or(Fault::Overflow);
        match self {
            Self::Or | Self::And => Ok((b != 0).into()),
            Self::Equal => Ok((a == b).into()),
            Self::NotEqual => Ok((a != b).into()),
            Self::Less => Ok((a < b).into()),
            Self::AtMost => Ok((a <= b).into()),
            Self::Greater => Ok((a > b).into()),
            Self::AtLeast => Ok((a >= b).into()),
            Self::Add => checked(a.checked_add(b)),
            Self::Subtract => checked(a.checked_sub(b)),
            Self::Multiply => checked(a.checked_mul(b)),
            Self::Divide if b > 0 => Ok(a.div_euclid(b)),
            Self::Remainder if b > 0 => Ok(a.rem_euclid(b)),
            Self::Divide | Self::Remainder if b == 0 => Err(Fault::DivisionByZero),
            Self::Divide if b == -1 => checked(a.checked_neg()),
            Self::Remainder if b == -1 => Ok(0),
            Self::Divide => Ok(Integer::div_floor(&a, &b)),
            Self::Remainder => Ok(a.mod_floor(&b)),
            Self::Power if b == 2 => checked(a.checked_mul(a)),
            Self::Power if b < 0 => Err(Fault::NegativeExponent),
            // Past 64, only the exponent's parity matters: the base is 0 or ±1, or it overflows.
            Self::Power => checked(a.checked_pow(b.min(64 + b % 2) as u32)),
            Self::Min => Ok(a.min(b)),
            Self::Max => Ok(a.max(b)),
            Self::Gcd => signed(gcd(a, b)),
            Self::Xor => Ok(a ^ b),
            Self::BitAnd => Ok(a & b),
            Self::BitOr => Ok(a | b),
            Self::Ratio => Err(Fault::RatioOutsideKey),
        }
    }
}

impl Function {
    /// `digit` is not among them, since it needs the target.
    #[inline(always)]
    pub(super) fn compute(self, n: i64, base: i64) -> Result<i64, Fault> {
        let factored = |value: Option<i64>| value.ok_or(Fault::NotPositive);
        let digits = || arithmetic::digits(n, base).ok_or(Fault::BaseTooSmall);
        match self {
            Self::Abs => signed(n.unsigned_abs()),
            Self::Digit => Err(Fault::Unbound),
            Self::IsPrime => Ok(arithmetic::is_prime(n).into()),
            Self::Divisors => factored(arithmetic::divisors(n)),
            Self::DistinctPrimes => factored(arithmetic::distinct_primes(n)),
            Self::PrimeFactors => factored(arithmetic::prime_factors(n)),
            Self::LeastPrimeFactor => factored(arithmetic::least_prime_factor(n)),
            Self::LargestPrimeFactor => factored(arithmetic::largest_prime_factor(n)),
            Self::Phi => factored(arithmetic::phi(n)),
            Self::Sigma if n < 1 => Err(Fault::NotPositive),
            Self::Sigma => arithmetic::sigma(n).ok_or(Fault::Overflow),
            Self::IsSquare => Ok(n.checked_isqrt().is_some_and(|root| root * root == n).into()),
            Self::Isqrt => n.checked_isqrt().ok_or(Fault::NegativeRoot),
            Self::DigitCount => Ok(digits()?.count() as i64),
            Self::DigitSum => Ok(digits()?.sum()),
            Self::DigitProduct => digits()?.try_fold(1, i64::checked_mul).ok_or(Fault::Overflow),
            Self::DigitReverse => digits()?
                .try_fold(0i64, |value, digit| value.checked_mul(base)?.checked_add(digit))
                .map(|value| value * n.signum())
                .ok_or(Fault::Overflow),
        }
    }
}

pub(super) fn shares_digit(a: i64, b: i64, base: i64) -> Result<i64, Fault> {
    let digits = |n| arithmetic::digits(n, base).ok_or(Fault::BaseTooSmall);
    let (mut a, b) = (digits(a)?, digits(b)?);
    // The digits' low six bits settle it for a small base, and for most pairs in a large one.
    let low_bits = |set: u64, digit: i64| set | 1 << (digit % 64);
    let may_share = a.clone().fold(0, low_bits) & b.clone().fold(0, low_bits) != 0;
    Ok((may_share && (base <= 64 || a.any(|digit| b.clone().any(|other| digit == other)))).into())
}

pub(super) fn gcd(a: i64, b: i64) -> u64 {
    a.unsigned_abs().gcd(&b.unsigned_abs())
}

pub(super) fn signed(value: u64) -> Result<i64, Fault> {
    i64::try_from(value).map_err(|_| Fault::Overflow)
}
