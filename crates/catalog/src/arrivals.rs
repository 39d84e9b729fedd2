//! The rows of squares that were reached before their turn in a list by number.

use std::collections::BTreeMap;

use trapped_knight_numbering::Number;

/// So many rows take about 100 MB. Those of higher squares are forgotten, and the walk is taken
/// again if the list gets that far.
const MAX_ROWS: usize = 1 << 20;
const BYTES_PER_ROW: usize = 96;

#[derive(Debug, Default)]
pub(crate) struct Waiting {
    rows: BTreeMap<Number, Vec<i64>>,
    /// The lowest square whose row was forgotten. Nothing is known from there on.
    forgotten: Option<Number>,
}

impl Waiting {
    /// Keeps the row of a square, unless it was reached before.
    pub(crate) fn add(&mut self, square: Number, row: &[i64]) {
        if self.has_forgotten(square) {
            return;
        }
        self.rows.entry(square).or_insert_with(|| row.to_vec());
        if self.rows.len() > MAX_ROWS / row.len().div_ceil(4) {
            self.forgotten = self.rows.pop_last().map(|(square, _)| square);
        }
    }

    pub(crate) fn has(&self, square: Number) -> bool {
        self.rows.contains_key(&square)
    }

    pub(crate) fn has_forgotten(&self, square: Number) -> bool {
        self.forgotten.is_some_and(|forgotten| square >= forgotten)
    }

    pub(crate) fn lowest_forgotten(&self) -> Option<Number> {
        self.forgotten
    }

    pub(crate) fn take_lowest(&mut self) -> Option<(Number, Vec<i64>)> {
        self.rows.pop_first()
    }

    pub(crate) fn bytes(&self) -> u64 {
        (self.rows.len() * BYTES_PER_ROW) as u64
    }
}
