//! Parsers for the values of flags.

use std::num::NonZeroUsize;

use crate::rules::Scope;
use anyhow::{Context, Result, bail};

/// An integer such as `-3`, `1e9` or `1_000`.
pub(crate) fn integer(text: &str) -> Result<i64> {
    Ok(Scope::default().expr(text)?.value(&[])?)
}

pub(crate) fn count(text: &str) -> Result<u64> {
    u64::try_from(integer(text)?).ok().context("it must be 0 or more")
}

pub(crate) fn positive(text: &str) -> Result<NonZeroUsize> {
    usize::try_from(integer(text)?).ok().and_then(NonZeroUsize::new).context("it must be 1 or more")
}

/// A size such as `512M`, `2.5GB` or `1GiB`.
pub(crate) fn bytes(text: &str) -> Result<u64> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].to_ascii_lowercase();
    let unit = unit.strip_suffix('b').unwrap_or(&unit);
    let (prefix, base) = unit.strip_suffix('i').map_or((unit, 1000f64), |prefix| (prefix, 1024.0));
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix);
    match (number.trim().replace('_', "").parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => Ok((number * base.powi(power as i32)) as u64),
        _ => bail!("expected a size such as 512M or 2.5G"),
    }
}
