//! The rows of b-files, of pairs in other punctuation, and of lists.

use std::collections::VecDeque;

use super::Problem;
use super::error::excerpt;
use super::fields::{fields, integer};
use super::scan::{Item, Scanner, depth_change, split_counter, unwrapped};

/// Terms that have been read, each with its index if it has one.
pub(super) type Found = VecDeque<(Option<i64>, i64)>;

/// Checks that indices go up by one, or down by one as they do for a constant's digits.
#[derive(Debug, Default)]
pub(super) struct Indices {
    previous: Option<i64>,
    descends: Option<bool>,
}

impl Indices {
    pub(super) fn next(&mut self, index: i64) -> Result<i64, Problem> {
        match self.previous.replace(index) {
            Some(previous) if previous == index => Err(Problem::RepeatedIndex(index)),
            Some(previous)
                if previous.abs_diff(index) > 1
                    || *self.descends.get_or_insert(index < previous) != (index < previous) =>
            {
                Err(Problem::IndexGap(previous, index))
            }
            _ => Ok(index),
        }
    }
}

/// The index and the term in a row of a b-file.
pub(super) fn pair(content: &str) -> Result<(i64, i64), Problem> {
    let mut row = fields(content);
    match (row.next(), row.next(), row.next()) {
        (Some(index), Some(term), None) => Ok((integer(index)?, integer(term)?)),
        _ => Err(Problem::FieldCount(fields(content).count())),
    }
}

/// Indices and terms in turn, each pair joined as the first is: `a(1) = 1`, `(1, 1)` or `1 -> 1`.
#[derive(Debug, Default)]
pub(super) struct Pairs {
    scanner: Scanner,
    joint: String,
    indices: Indices,
    index: Option<i64>,
    depth: i64,
}

impl Pairs {
    /// `None` unless the rows begin with two pairs whose indices are one apart.
    pub(super) fn in_rows<'a>(rows: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (mut scanner, mut items) = (Scanner::default(), Vec::new());
        rows.take(4).for_each(|row| items.extend(scanner.items(row).take(5)));
        let [first, term, second, next_term, ..] = &items[..] else { return None };
        let alternates = term.gap == next_term.gap && term.gap != second.gap;
        let counts = integer(first.number).ok()?.abs_diff(integer(second.number).ok()?) == 1;
        (alternates && counts).then(|| Self { joint: term.gap.clone(), ..Self::default() })
    }

    pub(super) fn read(&mut self, row: &str, found: &mut Found) -> Result<(), Problem> {
        self.depth += depth_change(row);
        for Item { gap, number } in self.scanner.items(row) {
            match self.index.take() {
                None => self.index = Some(self.indices.next(integer(number)?)?),
                Some(index) if gap == self.joint => {
                    found.push_back((Some(index), integer(number)?))
                }
                Some(index) => return Err(Problem::BrokenPair(index)),
            }
        }
        Ok(())
    }

    pub(super) fn finish(&self) -> Result<(), Problem> {
        match self.index {
            Some(index) => Err(Problem::BrokenPair(index)),
            None if self.depth > 0 => Err(Problem::Brackets),
            None => Ok(()),
        }
    }
}

/// Terms with separators between them, and perhaps brackets round them or counters before them.
#[derive(Debug, Default)]
pub(super) struct List {
    scanner: Scanner,
    /// Whether terms may come in several groups, as the rows of a triangle do.
    takes_groups: bool,
    /// The count that the next row should begin with, if the rows are counted.
    counter: Option<i64>,
    depth: i64,
    /// The depth of the first term, and how many terms the latest group has.
    group: Option<(i64, u64)>,
    has_ended: bool,
}

impl List {
    pub(super) fn new(first_row: &str, takes_groups: bool) -> Self {
        Self {
            takes_groups,
            counter: split_counter(first_row).map(|(count, _)| count),
            ..Self::default()
        }
    }

    pub(super) fn read(&mut self, mut row: &str, found: &mut Found) -> Result<(), Problem> {
        if let Some((expected, (count, rest))) = self.counter.zip(split_counter(row)) {
            row = if count == expected {
                rest
            } else {
                return Err(Problem::RowCounter(count, expected));
            };
        }
        let mut scanner = std::mem::take(&mut self.scanner);
        for Item { gap, number } in scanner.items(row) {
            self.pass(&gap)?;
            if !self.has_ended {
                found.push_back((None, integer(number)?));
                self.counter = self.counter.map(|count| count.saturating_add(1));
            }
        }
        // What follows a row's last term is judged on that row, so that an error names its line.
        if !scanner.gap.contains([']', ')', '}', '[', '(', '{']) && !self.has_ended {
            separator(scanner.gap.trim_end_matches(',').trim_end_matches(['.', '…']))?;
        }
        self.scanner = scanner;
        Ok(())
    }

    /// Follows the gap before a number.
    fn pass(&mut self, gap: &str) -> Result<(), Problem> {
        let (before, (depth, len)) = (self.depth, self.group.unwrap_or((depth_change(gap), 0)));
        self.depth += depth_change(gap);
        let closes = gap.contains([']', ')', '}']) && len > 0;
        // A wrapper's further arguments, such as `shape=(6,)`, are no terms.
        self.has_ended |= closes && gap.contains('=');
        if self.has_ended && before > 0 {
            return Ok(());
        } else if self.has_ended || self.depth != depth || gap.contains("...") || gap.contains('…')
        {
            return Err(Problem::Brackets);
        } else if closes && len > 1 && !self.takes_groups {
            return Err(if depth == 1 && !gap.contains(',') {
                Problem::Brackets
            } else {
                Problem::Groups
            });
        }
        self.group = Some((depth, if closes { 1 } else { len + 1 }));
        separator(&unwrapped(gap))
    }

    pub(super) fn finish(&self) -> Result<(), Problem> {
        let tail = &self.scanner.gap;
        let inside = tail.split([']', ')', '}']).next().unwrap_or(tail);
        if !self.has_ended {
            separator(unwrapped(inside).trim_matches([',', '.', '…']))?;
        }
        if self.depth + depth_change(tail) == 0 { Ok(()) } else { Err(Problem::Brackets) }
    }
}

fn separator(gap: &str) -> Result<(), Problem> {
    match (gap, gap.trim_matches([',', ';', '\\'])) {
        (_, "->" | "=>" | "→" | "-->" | "|") | ("" | "," | ";" | ",\\," | "\\,", _) => Ok(()),
        (_, "") => Err(Problem::MissingValue),
        (_, text) => integer(text).and(Err(Problem::NotAnInteger(excerpt(text)))),
    }
}
