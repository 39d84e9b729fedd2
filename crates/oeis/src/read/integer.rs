//! From a cell to an integer.

use std::num::IntErrorKind;

use super::Problem;
use super::error::excerpt;

/// The integer that a cell is, even if it is written as `10.0` or `1.000e+01`.
pub(super) fn integer(cell: &str) -> Result<i64, Problem> {
    let parsed = cell.parse::<i64>().or_else(|_| cell.replacen('−', "-", 1).parse());
    parsed.or_else(|error| match error.kind() {
        IntErrorKind::Empty => Err(Problem::MissingValue),
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
            Err(Problem::OutOfRange(excerpt(cell)))
        }
        _ if cell.contains(char::REPLACEMENT_CHARACTER) => Err(Problem::NotUtf8(excerpt(cell))),
        _ => whole_float(cell).unwrap_or_else(|| Err(Problem::NotAnInteger(excerpt(cell)))),
    })
}

/// `None` unless it is a float with nothing but zeros after the units.
fn whole_float(cell: &str) -> Option<Result<i64, Problem>> {
    let (mantissa, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let whole = whole.replacen('−', "-", 1);
    let exponent = exponent.parse::<usize>().ok()?;
    whole.parse::<i128>().ok().filter(|_| fraction.bytes().all(|byte| byte.is_ascii_digit()))?;
    let rounded = || Problem::Rounded(excerpt(cell));
    // In `2.7e+11`, most of the digits were never written down.
    let Some((moved, rest)) = fraction.split_at_checked(exponent) else {
        return Some(Err(rounded()));
    };
    let value = format!("{whole}{moved}")
        .parse::<i64>()
        .ok()
        .filter(|value| value.unsigned_abs() <= 1 << 53);
    rest.bytes().all(|byte| byte == b'0').then(|| value.ok_or_else(rounded))
}
