use std::io::BufRead;

use super::{JournalError, JournalReader, Seal};
use crate::{Record, Shard, SweepError};

/// The records of a whole sweep in order, from all its shards, each complete and in order.
///
/// It refuses a shard that is missing, repeated or unfinished. The caller must check that the
/// descriptions are of one sweep, and [`Sweep::tabulate`](crate::Sweep::tabulate) checks that no
/// walk is missing. It ends after an error.
pub fn merge<R: BufRead>(
    mut shards: Vec<JournalReader<R>>,
) -> Result<impl Iterator<Item = Result<Record, SweepError>>, JournalError> {
    shards.sort_by_key(|reader| reader.header().shard.number());
    let given: Vec<Shard> = shards.iter().map(|reader| reader.header().shard).collect();
    for pair in given.windows(2) {
        if pair[0].count() != pair[1].count() {
            return Err(JournalError::MixedCounts(pair[0], pair[1]));
        } else if pair[0] == pair[1] {
            return Err(JournalError::Repeated(pair[0]));
        }
    }
    if let Some(pair) =
        shards.windows(2).find(|pair| pair[0].header().identities != pair[1].header().identities)
    {
        return Err(JournalError::MixedIdentities(pair[0].header().shard, pair[1].header().shard));
    }
    let count = given.first().map_or(1, |shard| shard.count());
    let wanted = (1..=count).filter_map(|number| Shard::new(number, count));
    if let Some((_, shard)) = wanted.enumerate().find(|(at, shard)| given.get(*at) != Some(shard)) {
        return Err(JournalError::Missing(shard));
    }
    let mut position = 0;
    let mut unchecked = 0..shards.len();
    let mut has_ended = false;
    Ok(std::iter::from_fn(move || {
        if has_ended {
            return None;
        }
        let owner = Shard::owning(position, count).number() as usize - 1;
        position += 1;
        let mut read = |at: usize| {
            let record = shards[at].next();
            let is_cut = record.is_none() && shards[at].seal() != Some(Seal::Complete);
            if is_cut { Some(Err(JournalError::Unfinished(given[at]))) } else { record }
        };
        // When one shard runs out, the others must have too.
        let record = read(owner).or_else(|| unchecked.find_map(read));
        has_ended = !matches!(record, Some(Ok(_)));
        record.map(|record| record.map_err(SweepError::from))
    }))
}
