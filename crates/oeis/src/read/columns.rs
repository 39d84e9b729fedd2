//! The columns of a block that might hold the terms, and their index. A list is one column.

use std::rc::Rc;

use super::blocks::Block;
use super::heading::{self, OF_INDICES, OF_OTHERS, OF_POINTS};
use super::layout::Shape;
use super::sample::Sample;
use super::table::Table;
use super::terms::{IndexColumn, Selection};
use super::{Format, Hints};

/// No more columns than this are tried or listed.
pub(super) const MAX_COLUMNS: usize = 40;

/// One way to read a table or a list.
#[derive(Clone)]
pub(super) struct Way {
    pub(super) block: Rc<Block>,
    pub(super) selection: Selection,
    pub(super) format: Format,
    pub(super) claim: Claim,
}

/// What says that some columns hold the terms, from the weakest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// Nothing in the file.
    Guess,
    /// Its layout, as in a b-file or a lone list.
    Stated,
    /// A heading, a label or the user.
    Named,
}

/// Every way to read a block, likeliest first.
pub(super) fn ways_to_read(block: &Rc<Block>, hints: &Hints) -> Vec<Way> {
    let width = block.layout.width();
    let mut columns = Columns { block, sample: &block.sample, width, hints, counter: None };
    columns.counter = columns.find_counter();
    let unindexed = match hints.format {
        Some(Format::BFile) if width != 2 => Vec::new(),
        Some(Format::BFile) => columns.terms().into_iter().take(1).collect(),
        Some(Format::Points) => columns.points(Claim::Named),
        _ => columns.terms(),
    };
    unindexed.into_iter().flat_map(|way| columns.indexings(way)).collect()
}

struct Columns<'a> {
    block: &'a Rc<Block>,
    sample: &'a Sample,
    width: usize,
    hints: &'a Hints,
    /// The column that counts the rows, or is their index.
    counter: Option<usize>,
}

impl Columns<'_> {
    fn way(&self, terms: &[usize], format: Format, claim: Claim) -> Way {
        let selection = Selection { terms: terms.to_vec(), ..Selection::default() };
        Way { block: Rc::clone(self.block), selection, format, claim }
    }

    /// The columns that are named. Failing that, each column alone, and then the points.
    fn terms(&self) -> Vec<Way> {
        let format = if self.block.layout.is_a_list() { Format::List } else { Format::Table };
        let named = self.named();
        if !named.is_empty() || self.hints.column.is_some() {
            let claim = if named.len() == 1 { Claim::Named } else { Claim::Stated };
            return named.iter().map(|terms| self.way(terms, format, claim)).collect();
        }
        let uncounted = self.uncounted();
        if uncounted.len() == 2 && self.named_points().is_some() {
            return self.points(Claim::Stated);
        }
        // A last column that has no name may rise by chance, and be no counter.
        let is_sure = self.counter != Some(1) || !self.sample.names.is_empty();
        let claim = if uncounted.len() == 1 && is_sure { Claim::Stated } else { Claim::Guess };
        let alone = uncounted.iter().map(|&column| self.way(&[column], format, claim));
        alone.chain(self.points(Claim::Guess)).collect()
    }

    /// The columns that the user or a name points to. Several in one entry give successive terms.
    fn named(&self) -> Vec<Vec<usize>> {
        if let Some(wanted) = &self.hints.column {
            let by_number = (0..self.width).find(|column| (column + 1).to_string() == *wanted);
            return Vec::from_iter(by_number.or(self.sample.named(wanted)).map(|at| vec![at]));
        }
        let uncounted = self.uncounted();
        let named = |name: &str| self.sample.named(name).filter(|at| uncounted.contains(at));
        // In a sweep's own table, `value` is the term whatever else has a column.
        if let (Some(value), Some(_)) = (named("value"), named("outcome")) {
            return vec![vec![value]];
        }
        let expected: Option<Vec<usize>> =
            self.hints.expected.iter().map(|name| named(name)).collect();
        let mut all = Vec::from_iter(expected.filter(|columns| !columns.is_empty()));
        // A column under the very name that is expected outweighs any other, but `n` may mean anything.
        if all.is_empty() || self.hints.expected == ["n"] {
            let others = uncounted.iter().filter(|&&column| self.names_the_terms(column));
            all.extend(others.map(|&column| vec![column]));
        }
        all
    }

    /// The two columns that are named as coordinates, or else each two neighbours.
    fn points(&self, claim: Claim) -> Vec<Way> {
        let points = |xy: &[usize]| self.way(xy, Format::Points, claim);
        if let Some(xy) = self.named_points() {
            return vec![points(&xy)];
        }
        // Up to a shift and a turn, the first rows of a wrong b-file could pass for a path.
        let is_from_the_origin = self.sample.first(0) == Some(0) && self.sample.first(1) == Some(0);
        let is_a_bfile = self.sample.counts(0) || (self.sample.rises(0) && !is_from_the_origin);
        if self.width == 2 && (claim == Claim::Named || !is_a_bfile) {
            return vec![points(&[0, 1])];
        }
        self.uncounted().windows(2).map(points).collect()
    }

    /// The ways that the counter might give each row's index, likeliest first.
    fn indexings(&self, way: Way) -> Vec<Way> {
        let terms = &way.selection.terms;
        let has_one_term = terms.len() == 1 || way.format == Format::Points;
        let counter = self.counter.filter(|at| has_one_term && !terms.contains(at));
        let Some(column) = counter else { return vec![way] };
        let indexed = |shift| {
            let mut indexed = way.clone();
            indexed.selection.index = Some(IndexColumn { column, shift });
            indexed
        };
        if column == 0 && self.is_a_bfile() {
            return vec![Way { format: Format::BFile, ..indexed(0) }];
        }
        if self.is_named_as_the_index(column) {
            return vec![indexed(0)];
        }
        if !self.hints.allows_gaps {
            let has_every_term = self.sample.counts(column) || way.claim == Claim::Named;
            return Vec::from_iter(has_every_term.then_some(way));
        }
        // It may count the rows from 0 or from 1, or be the index itself.
        let from_zero = self.hints.offset.unwrap_or(1);
        let from_one = from_zero.saturating_sub(1);
        let shifts = match self.sample.first(column) {
            Some(0) => [from_zero, 0, from_one],
            Some(1) => [from_one, 0, from_zero],
            _ => [0, from_zero, from_one],
        };
        let mut all = Vec::new();
        for (at, shift) in shifts.into_iter().enumerate() {
            if !shifts[..at].contains(&shift) {
                all.push(indexed(shift));
            }
        }
        // It may also be something else that happens to rise, such as a sweep's parameter.
        all.push(way);
        all
    }

    /// Whether there are two columns, and no name says that the first only counts the rows.
    fn is_a_bfile(&self) -> bool {
        if self.hints.say_how_to_read() {
            return self.hints.format == Some(Format::BFile);
        }
        let is_json = matches!(self.block.layout.shape, Shape::Table(Table::Json(_)));
        if self.width != 2 || is_json {
            return false;
        }
        let Some(name) = self.sample.names.first() else { return true };
        if self.is_named_as_the_index(0) {
            return true;
        }
        let has_a_heading = self.block.has_a_heading();
        let is_no_index = has_a_heading && OF_OTHERS.contains(&&*name.to_lowercase());
        if name.is_empty() || is_no_index {
            return false;
        }
        // Two words above a b-file may be its title.
        let is_a_title = has_a_heading && !self.names_the_terms(1) && self.sample.mostly_counts(0);
        // In `Step 0: 1`, only a known offset could show that the 0 is no index.
        is_a_title || self.hints.offset.is_none()
    }

    fn find_counter(&self) -> Option<usize> {
        if self.width == 1 {
            return None;
        }
        if self.hints.format == Some(Format::BFile) {
            return Some(0);
        }
        let sample = self.sample;
        let is_last_and_unnamed = |column| column == self.width - 1 && sample.names.is_empty();
        let may_count = |&column: &usize| {
            column == 0 || self.is_named_as_the_index(column) || is_last_and_unnamed(column)
        };
        let mut likely = Vec::from_iter((0..self.width).filter(may_count));
        // `n` may name the squares, which can rise for a long time.
        if self.hints.expected == ["n"] && !(0..self.width).any(|at| self.names_the_terms(at)) {
            likely.sort_by_key(|&column| sample.named("n") == Some(column));
        }
        // So can a coordinate, throughout a short path.
        let is_a_coordinate = |column| self.named_points().is_some_and(|xy| xy.contains(&column));
        likely.retain(|&column| !self.names_the_terms(column) && !is_a_coordinate(column));
        // A short b-file with two rows swapped only begins to count.
        let begins_a_bfile = self.width == 2 && sample.changes(0).next() == Some(Some(1));
        let goes_up = |column| sample.rises(column) || sample.mostly_counts(column);
        likely.into_iter().find(|&column| goes_up(column) || (column == 0 && begins_a_bfile))
    }

    /// Every column but the counter.
    fn uncounted(&self) -> Vec<usize> {
        (0..self.width.min(MAX_COLUMNS)).filter(|&column| Some(column) != self.counter).collect()
    }

    fn names_the_terms(&self, column: usize) -> bool {
        self.sample.names.get(column).is_some_and(|name| heading::names_the_terms(name, self.hints))
    }

    fn named_points(&self) -> Option<[usize; 2]> {
        OF_POINTS.iter().find_map(|[x, y]| Some([self.sample.named(x)?, self.sample.named(y)?]))
    }

    fn is_named_as_the_index(&self, column: usize) -> bool {
        self.sample
            .names
            .get(column)
            .is_some_and(|name| OF_INDICES.contains(&&*name.to_lowercase()))
    }
}
