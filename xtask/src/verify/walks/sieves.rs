//! The check of the sieves, which restate the functions of number theory as kernels restate a step.

use std::ops::Range;

use anyhow::Result;
use trapped_knight_arithmetic::sieve::{self, Disagreement};
use trapped_knight_walker::Control;

use crate::verify::supervisor::{Failure, Supervisor};

/// The first segments of a table, one that needs more primes, a number with 256 divisors, which do not
/// fit in a byte, and the end of a table.
const COMPARED: [Range<i64>; 4] =
    [1..20_000, 1_048_000..1_050_000, 43_648_400..43_648_800, (1 << 26) - 400..1 << 26];

/// Keeps every value from now on to the plain functions.
pub(crate) fn withhold() {
    sieve::allow(false);
}

/// Lets the sieves be used if they agree with the plain functions. Otherwise it says how they differ.
pub(super) fn check_and_allow(supervisor: &Supervisor) -> Option<String> {
    let details = match supervisor.afresh().run_one("Checking the sieves", first_disagreement) {
        Ok(None) => None,
        Ok(Some(Disagreement { function, n, sieved, plain, .. })) => {
            let plain = plain.map_or("no value".to_owned(), |value| value.to_string());
            Some(format!(
                "It gives {sieved} for `{function}({n})`, and the definition gives {plain}"
            ))
        }
        Err(Failure::Error(error)) => Some(format!("It fails: {error}")),
        Err(Failure::CutShort(cut)) => Some(format!("It could not be compared, because {cut}")),
    };
    sieve::allow(details.is_none());
    details
}

fn first_disagreement(_: &Control) -> Result<Option<Disagreement>> {
    Ok(COMPARED.into_iter().filter(|_| sieve::USE_SIEVES).find_map(sieve::disagreement))
}
