//! The results of single walks, which arrive out of order.

use std::collections::{BTreeMap, BTreeSet};

use trapped_knight_numbering::{Number, Point};
use trapped_knight_walker::{Ending, Outcome};

use crate::journal::Migration;
use crate::{Parameters, Shard, SweepError};

/// How one walk of a sweep ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The walk's place in the whole sweep, from 0.
    pub position: u64,
    /// Why it stopped.
    pub outcome: Outcome,
    /// The moves made. For an endless walk, those before its pattern begins.
    pub steps: u64,
    /// The number of its last square.
    pub last: Number,
    /// Where that square is.
    pub point: Point,
    /// The highest number stood on, if the sweep uses it.
    pub largest: Option<Number>,
    pub(crate) migration: Migration,
    measure_count: u8,
    measures: [i64; Self::MAX_MEASURES],
}

impl Record {
    /// The most different measures that a sweep may take of each walk.
    pub const MAX_MEASURES: usize = 8;

    pub(crate) const OUTCOMES: [Outcome; 4] =
        [Outcome::Trapped, Outcome::StepLimit, Outcome::ReachLimit, Outcome::Endless];

    #[inline]
    pub(crate) fn new(
        position: u64,
        outcome: Outcome,
        steps: u64,
        last: Number,
        point: Point,
    ) -> Self {
        let measures = [0; Self::MAX_MEASURES];
        Self {
            position,
            outcome,
            steps,
            last,
            point,
            largest: None,
            migration: Migration::default(),
            measure_count: 0,
            measures,
        }
    }

    #[inline]
    pub(crate) fn of(position: u64, ending: Ending, largest: Option<Number>) -> Self {
        let Ending { outcome, steps, last, .. } = ending;
        Self { largest, ..Self::new(position, outcome, steps, last.number, last.point) }
    }

    /// `None` if there are too many.
    pub(crate) fn with_measures(mut self, values: &[i64]) -> Option<Self> {
        self.measures.get_mut(..values.len())?.copy_from_slice(values);
        Some(Self { measure_count: values.len() as u8, ..self })
    }

    /// The values of the sweep's measures, in the order in which its filter, its report and its
    /// stand-in first name them.
    pub fn measures(&self) -> &[i64] {
        &self.measures[..self.measure_count.into()]
    }

    /// The values of the [`RESULTS`](crate::RESULTS).
    pub(crate) fn results(&self) -> [i64; 6] {
        let largest = self.largest.map_or(0, |largest| largest.0);
        let is_trapped = self.outcome == Outcome::Trapped;
        [self.steps as i64, self.last.0, self.point.x, self.point.y, largest, is_trapped.into()]
    }
}

/// A walk's parameters, and how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walked {
    /// Its parameters.
    pub parameters: Parameters,
    /// Its record.
    pub record: Record,
}

/// The walks of a shard that need not run again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Done {
    shard: Shard,
    /// All ranks below this are done.
    prefix: u64,
    beyond: BTreeSet<u64>,
}

impl Done {
    /// None of this shard's walks.
    pub fn nothing_of(shard: Shard) -> Self {
        Self { shard, prefix: 0, beyond: BTreeSet::new() }
    }

    /// Adds a finished walk.
    pub fn insert(&mut self, record: &Record) -> Result<(), SweepError> {
        if !self.is_wanted(record.position) {
            return Err(SweepError::Overlap(record.position));
        }
        self.beyond.insert(self.shard.rank(record.position));
        while self.beyond.remove(&self.prefix) {
            self.prefix += 1;
        }
        Ok(())
    }

    /// How many walks are done.
    pub fn count(&self) -> u64 {
        self.prefix + self.beyond.len() as u64
    }

    pub(crate) fn shard(&self) -> Shard {
        self.shard
    }

    pub(crate) fn is_wanted(&self, position: u64) -> bool {
        let rank = self.shard.rank(position);
        self.shard.has(position) && rank >= self.prefix && !self.beyond.contains(&rank)
    }
}

/// Sorts a shard's records, holding only those that are early. Errors pass straight through.
pub fn in_order<E: Into<SweepError>>(
    records: impl IntoIterator<Item = Result<Record, E>>,
    shard: Shard,
) -> impl Iterator<Item = Result<Record, SweepError>> {
    let mut records = records.into_iter();
    let mut early = BTreeMap::new();
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            if let Some(record) = early.remove(&next) {
                next += 1;
                return Some(Ok(record));
            }
            let record = match records.next() {
                Some(Ok(record)) => record,
                Some(Err(error)) => return Some(Err(error.into())),
                None if std::mem::take(&mut early).is_empty() => return None,
                None => return Some(Err(SweepError::Gap(next * u64::from(shard.count())))),
            };
            let rank = shard.rank(record.position);
            if rank == next {
                next += 1;
                return Some(Ok(record));
            } else if rank < next || early.insert(rank, record).is_some() {
                return Some(Err(SweepError::Overlap(record.position)));
            }
        }
    })
}
