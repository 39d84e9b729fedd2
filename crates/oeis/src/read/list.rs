//! Terms with separators between them, and perhaps brackets round them or counters before them.

use super::Problem;
use super::error::excerpt;
use super::fields::{has_ellipsis, integer};
use super::found::Found;
use super::scan::{CLOSERS, Item, OPENERS, Scanner, depth_change, split_counter, unwrapped};

#[derive(Debug, Default)]
pub(super) struct List {
    scanner: Scanner,
    /// Whether terms may come in several groups, as the rows of a triangle do.
    takes_groups: bool,
    /// The count that the next row should begin with, if the rows are counted.
    counter: Option<i64>,
    /// How many brackets are open.
    depth: i64,
    /// How many were open at the first term, and so must be at every term.
    depth_of_terms: Option<i64>,
    terms_in_group: u64,
    has_ended: bool,
}

impl List {
    pub(super) fn new(first_row: &str, takes_groups: bool) -> Self {
        let counter = split_counter(first_row).map(|(count, _)| count);
        Self { takes_groups, counter, ..Self::default() }
    }

    pub(super) fn read(&mut self, mut row: &str, found: &mut Found) -> Result<(), Problem> {
        if let Some(expected) = self.counter
            && let Some((count, rest)) = split_counter(row)
        {
            if count != expected {
                return Err(Problem::RowCounter(count, expected));
            }
            row = rest;
        }
        let mut scanner = std::mem::take(&mut self.scanner);
        for Item { mut gap, number } in scanner.items(row) {
            if found.allows_gaps && has_ellipsis(&gap) {
                found.add_ellipsis();
                gap = without_ellipsis(&gap);
            }
            self.pass(&gap)?;
            if !self.has_ended {
                found.add(None, number)?;
                self.counter = self.counter.map(|count| count.saturating_add(1));
            }
        }
        // What follows a row's last term is judged on that row, so that an error names its line.
        let has_brackets = scanner.gap.contains(OPENERS) || scanner.gap.contains(CLOSERS);
        if !has_brackets && !self.has_ended {
            separator(scanner.gap.trim_end_matches(',').trim_end_matches(['.', '…']))?;
        }
        self.scanner = scanner;
        Ok(())
    }

    /// Follows the gap before a number.
    fn pass(&mut self, gap: &str) -> Result<(), Problem> {
        let was_in_brackets = self.depth > 0;
        self.depth += depth_change(gap);
        let depth_of_terms = *self.depth_of_terms.get_or_insert(self.depth);
        let closes = gap.contains(CLOSERS) && self.terms_in_group > 0;
        // A wrapper's further arguments, such as `shape=(6,)`, are no terms.
        self.has_ended |= closes && gap.contains('=');
        if self.has_ended && was_in_brackets {
            return Ok(());
        }
        if self.has_ended || self.depth != depth_of_terms || has_ellipsis(gap) {
            return Err(Problem::Brackets);
        }
        if closes && self.terms_in_group > 1 && !self.takes_groups {
            let is_another_list = depth_of_terms == 1 && !gap.contains(',');
            return Err(if is_another_list { Problem::Brackets } else { Problem::Groups });
        }
        self.terms_in_group = if closes { 1 } else { self.terms_in_group + 1 };
        separator(&unwrapped(gap))
    }

    pub(super) fn finish(&self) -> Result<(), Problem> {
        let tail = &self.scanner.gap;
        let inside = tail.split(CLOSERS).next().unwrap_or(tail);
        if !self.has_ended {
            separator(unwrapped(inside).trim_matches([',', '.', '…']))?;
        }
        if self.depth + depth_change(tail) == 0 { Ok(()) } else { Err(Problem::Brackets) }
    }
}

/// The dots go, and so does the separator that they bring with them.
fn without_ellipsis(gap: &str) -> String {
    let is_dot = |c: char| matches!(c, '.' | '…' | '⋮');
    let before = gap.split(is_dot).next().unwrap_or("");
    let after = gap.rsplit(is_dot).next().unwrap_or("");
    format!("{before}{}", after.trim_start_matches([',', ';', '-', '>', '→']))
}

fn separator(gap: &str) -> Result<(), Problem> {
    if ["", ",", ";", ",\\,", "\\,"].contains(&gap) {
        return Ok(());
    }
    match gap.trim_matches([',', ';', '\\']) {
        "->" | "=>" | "→" | "-->" | "|" => Ok(()),
        "" => Err(Problem::MissingValue),
        text => integer(text).and(Err(Problem::NotAnInteger(excerpt(text)))),
    }
}
