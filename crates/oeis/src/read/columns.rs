//! The columns of a block that might hold the terms, and their index. A list is one column.

use super::blocks::Block;
use super::heading::{self, OF_INDICES, OF_OTHERS, OF_POINTS};
use super::layout::Shape;
use super::sample::Sample;
use super::table::Table;
use super::terms::{Claim, IndexColumn, Selection};
use super::{Format, Hints};

/// No more columns than this are tried or listed.
pub(super) const MAX_COLUMNS: usize = 40;

/// Every way to read a block, likeliest first.
pub(super) fn selections(block: &Block, hints: &Hints) -> Vec<Selection> {
    let columns = Columns { block, sample: &block.sample, width: block.layout.width(), hints };
    let of_terms = match hints.format {
        Some(Format::BFile) if columns.width != 2 => Vec::new(),
        Some(Format::BFile) => {
            let index = Some(IndexColumn { column: 0, shift: 0 });
            let claim = if columns.names_the_terms(1) { Claim::Named } else { Claim::Stated };
            return vec![Selection { index, ..Selection::new(vec![1], Format::BFile, claim) }];
        }
        Some(Format::Points) => columns.points(Claim::Named),
        _ => columns.of_terms(),
    };
    of_terms.into_iter().flat_map(|terms| columns.indexings(terms)).collect()
}

struct Columns<'a> {
    block: &'a Block,
    sample: &'a Sample,
    width: usize,
    hints: &'a Hints,
}

impl Columns<'_> {
    /// The columns that are named. Failing that, each column alone, and then the points.
    fn of_terms(&self) -> Vec<Selection> {
        let format = if self.block.layout.is_a_list() { Format::List } else { Format::Table };
        let named = self.named();
        if !named.is_empty() || self.hints.column.is_some() {
            let claim = if named.len() == 1 { Claim::Named } else { Claim::Stated };
            return named.into_iter().map(|terms| Selection::new(terms, format, claim)).collect();
        }
        let uncounted = self.uncounted();
        if uncounted.len() == 2 && self.named_points().is_some() {
            return self.points(Claim::Stated);
        }
        // A last column that has no name may rise by chance, and be no counter.
        let is_the_only_one =
            uncounted == [self.width - 1] || uncounted.len() == 1 && !self.sample.names.is_empty();
        let claim = if is_the_only_one { Claim::Stated } else { Claim::Guess };
        let alone = uncounted.iter().map(|&column| Selection::new(vec![column], format, claim));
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
            all.extend(
                uncounted.iter().filter(|&&at| self.names_the_terms(at)).map(|&at| vec![at]),
            );
        }
        all
    }

    /// The two columns that are named as coordinates, or else each two neighbours.
    fn points(&self, claim: Claim) -> Vec<Selection> {
        let points = |xy: &[usize]| Selection::new(xy.to_vec(), Format::Points, claim);
        if let Some(xy) = self.named_points() {
            return vec![points(&xy)];
        }
        // Up to a shift and a turn, the first rows of a wrong b-file could pass for a path.
        let sample = self.sample;
        let is_from_the_origin =
            sample.first(0) == Some(0) && sample.first(self.width - 1) == Some(0);
        let is_a_bfile = sample.counts(0) || sample.rises(0) && !is_from_the_origin;
        if self.width == 2 && (claim == Claim::Named || !is_a_bfile) {
            return vec![points(&[0, 1])];
        }
        self.uncounted().windows(2).map(points).collect()
    }

    /// The ways that the counter might give each row's index, likeliest first.
    fn indexings(&self, terms: Selection) -> Vec<Selection> {
        let has_one_term = terms.terms.len() == 1 || terms.format == Format::Points;
        let counter = self.counter().filter(|at| has_one_term && !terms.terms.contains(at));
        let Some(column) = counter else { return vec![terms] };
        let indexed =
            |shift| Selection { index: Some(IndexColumn { column, shift }), ..terms.clone() };
        if self.is_a_bfile(column) {
            return vec![Selection { format: Format::BFile, ..indexed(0) }];
        }
        if self.is_named_as_the_index(column) {
            return vec![indexed(0)];
        }
        if !self.hints.allows_gaps {
            let has_every_term = self.sample.counts(column) || terms.claim == Claim::Named;
            return Vec::from_iter(has_every_term.then_some(terms));
        }
        // It may count the rows from 0 or from 1, or be the index itself.
        let from_zero = self.hints.offset.unwrap_or(1);
        let from_one = from_zero.saturating_sub(1);
        let shifts = match self.sample.first(column) {
            Some(0) => [from_zero, 0, from_one],
            Some(1) => [from_one, 0, from_zero],
            _ => [0, from_zero, from_one],
        };
        let mut all = Vec::from(shifts.map(indexed));
        all.dedup();
        // It may also be something else that happens to rise, such as a sweep's parameter.
        all.push(terms);
        all
    }

    /// Whether there are two columns, and no name says that this one only counts the rows.
    fn is_a_bfile(&self, counter: usize) -> bool {
        let is_json = matches!(self.block.layout.shape, Shape::Table(Table::Json(_)));
        let is_told = self.hints.format.is_some() || self.hints.column.is_some();
        if self.width != 2 || is_json || is_told {
            return false;
        }
        let Some(name) = self.sample.names.get(counter) else { return true };
        let has_a_heading = self.block.has_a_heading();
        let counts_rows =
            name.is_empty() || has_a_heading && OF_OTHERS.contains(&&*name.to_lowercase());
        // In `Step 0: 1`, only a known offset could show that the 0 is no index.
        let is_a_title = has_a_heading && !self.names_the_terms(1) && self.sample.mostly_counts(0);
        let may_be_shifted = self.hints.offset.is_some() && !is_a_title;
        counter == 0 && (self.is_named_as_the_index(0) || !counts_rows && !may_be_shifted)
    }

    /// The column that counts the rows, or is their index.
    fn counter(&self) -> Option<usize> {
        let sample = self.sample;
        if self.width == 1 {
            return None;
        }
        let is_last_and_unnamed = |column| column == self.width - 1 && sample.names.is_empty();
        let may_count = |&column: &usize| {
            column == 0 || self.is_named_as_the_index(column) || is_last_and_unnamed(column)
        };
        let mut likely = Vec::from_iter((0..self.width).filter(may_count));
        // `n` may name the squares, which can rise for a long time.
        if !(0..self.width).any(|column| self.names_the_terms(column)) {
            let is_expected =
                |at| self.hints.expected.iter().any(|name| sample.named(name) == Some(at));
            likely.sort_by_key(|&column| is_expected(column));
        }
        // So can a coordinate, throughout a short path.
        let is_a_coordinate = |column| self.named_points().is_some_and(|xy| xy.contains(&column));
        likely.retain(|&column| !self.names_the_terms(column) && !is_a_coordinate(column));
        likely.into_iter().find(|&column| sample.rises(column) || sample.mostly_counts(column))
    }

    /// Every column but the counter.
    fn uncounted(&self) -> Vec<usize> {
        let counter = self.counter();
        (0..self.width.min(MAX_COLUMNS)).filter(|&column| Some(column) != counter).collect()
    }

    fn names_the_terms(&self, column: usize) -> bool {
        self.sample.names.get(column).is_some_and(|name| heading::names_the_terms(name, self.hints))
    }

    fn named_points(&self) -> Option<[usize; 2]> {
        OF_POINTS.iter().find_map(|[x, y]| Some([self.sample.named(x)?, self.sample.named(y)?]))
    }

    fn is_named_as_the_index(&self, column: usize) -> bool {
        OF_INDICES.iter().any(|name| self.sample.named(name) == Some(column))
    }
}
