//! The first row for each value, packed into some tens of bytes.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use integer_encoding::VarInt;
use trapped_knight_numbering::{Number, Point};
use trapped_knight_walker::Lease;

use crate::{Parameters, Record, Sweep, SweepError, Walked};

/// More than a value takes in the map.
const BYTES_PER_VALUE: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct Distinct {
    /// For each value, where its walk begins in `packed`.
    starts: BTreeMap<i64, u32>,
    packed: Vec<u8>,
    lease: Lease,
}

impl Distinct {
    pub(crate) fn new(lease: Lease) -> Self {
        Self { lease, ..Self::default() }
    }

    pub(crate) fn insert(&mut self, value: i64, walk: &Walked) -> Result<(), SweepError> {
        let Walked { parameters, record } = walk;
        let is_full = self.starts.len() == Sweep::MAX_DISTINCT;
        let Entry::Vacant(entry) = self.starts.entry(value) else { return Ok(()) };
        let start = u32::try_from(self.packed.len()).ok().filter(|_| !is_full);
        entry.insert(start.ok_or(SweepError::TooManyValues)?);
        let outcome =
            Record::OUTCOMES.iter().position(|&known| known == record.outcome).unwrap_or(0);
        let fixed = [
            record.position as i64,
            outcome as i64,
            record.steps as i64,
            record.last.0,
            record.point.x,
            record.point.y,
            record.largest.map_or(-1, |largest| largest.0),
            record.measures().len() as i64,
        ];
        let mut bytes = [0; 10];
        for word in fixed.iter().chain(record.measures()).chain(parameters.iter()) {
            let len = word.encode_var(&mut bytes);
            self.packed.extend(&bytes[..len]);
        }
        let memory = BYTES_PER_VALUE * self.starts.len() + self.packed.capacity();
        Ok(self.lease.hold(memory as u64)?)
    }

    /// Takes out the walk with the least value.
    pub(crate) fn pop(&mut self, parameter_count: usize) -> Option<Walked> {
        let mut bytes = &self.packed[self.starts.pop_first()?.1 as usize..];
        let mut word = || {
            let (word, len) = i64::decode_var(bytes).expect("`insert` wrote it");
            bytes = &bytes[len..];
            word
        };
        let position = word() as u64;
        let outcome = Record::OUTCOMES[word() as usize];
        let mut record = Record::new(
            position,
            outcome,
            word() as u64,
            Number(word()),
            Point::new(word(), word()),
        );
        record.largest = Some(Number(word())).filter(|largest| largest.0 >= 0);
        let measures: Vec<i64> = (0..word()).map(|_| word()).collect();
        let record = record.with_measures(&measures)?;
        Some(Walked { parameters: Parameters::from_fn(parameter_count, word), record })
    }
}
