//! A key that is a closure over a table, beside the same key typed.

use anyhow::Result;
use trapped_knight_walker::{Number, Piece, Rule, Setup, Walk};

use crate::measured::Tally;

const STARTS: i64 = 5000;
/// No walk from those starts looks at a higher square.
const TABLE_LEN: usize = 100_000;

/// Walks from each start in turn, to the fewest divisors. `key` is `closure` or `typed`.
pub(crate) fn walks(key: &str) -> Result<Tally> {
    let knight = Rule::new(Piece::knight());
    let rule = if key == "closure" {
        let mut table = vec![0; TABLE_LEN];
        for divisor in 1..TABLE_LEN {
            table.iter_mut().step_by(divisor).for_each(|count| *count += 1);
        }
        knight.prefer_by_key(move |_, to| table[to.number.0 as usize])
    } else {
        knight.prefer(["divisors(n)".parse()?])
    };
    let setup = Setup::new(rule);
    let mut tally = Tally::default();
    for start in 1..=STARTS {
        let ending = Walk::new(&setup.clone().starting_at(Number(start)))?.finish()?;
        tally = tally.and((ending.steps, ending.last.number.0));
    }
    Ok(tally)
}
