//! The columns of a block that might hold the terms, and their index.

use super::blocks::{Block, NARROW};
use super::heading::{self, OF_INDICES, OF_OTHERS, OF_POINTS};
use super::layout::Shape;
use super::sample::{Sample, TELLING_ROWS};
use super::table::Table;
use super::terms::Selection;
use super::{Format, Hints, text};
use crate::ANumber;

/// No more columns than this are tried or listed.
pub(super) const MAX_COLUMNS: usize = 40;

/// Columns that might hold the terms.
pub(super) struct Pick {
    pub(super) selection: Selection,
    pub(super) format: Format,
    pub(super) claim: Claim,
}

/// What says that some columns hold the terms, from the weakest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// Nothing in the file.
    Guess,
    /// Its layout, as in a b-file or a lone list.
    Stated,
    /// A heading, a label or the user.
    Named,
}

impl Pick {
    fn new(selection: Selection, format: Format, claim: Claim) -> Self {
        let format = if selection.holds_points { Format::Points } else { format };
        Self { selection, format, claim }
    }
}

/// Every way to read a block, likeliest first. There is none if it only happens to have a table's shape.
pub(super) fn picks(block: &Block, hints: &Hints) -> Vec<Pick> {
    let columns = Columns { block, sample: &block.sample, width: block.layout.width(), hints };
    match hints.format {
        _ if block.layout.is_a_list() => columns.of_a_list(),
        Some(Format::BFile) if columns.width != 2 => Vec::new(),
        Some(Format::BFile) => vec![columns.as_a_bfile()],
        Some(Format::Points) => columns.of_points(),
        _ if hints.column.is_some() => columns.of_a_table(),
        // Pairs that the user calls a table are no b-file, but may still be points.
        Some(_) if columns.counter() == Some(0) => columns.of_a_table(),
        None if block.sample.row_count == 1 && !columns.has_a_known_name() => columns.of_one_row(),
        _ if columns.are_pairs() => columns.of_pairs(),
        _ => columns.of_a_table(),
    }
}

struct Columns<'a> {
    block: &'a Block,
    sample: &'a Sample,
    width: usize,
    hints: &'a Hints,
}

impl Columns<'_> {
    fn of_a_list(&self) -> Vec<Pick> {
        let is_wanted = self.hints.column.is_none() || self.wanted().is_some();
        Vec::from_iter(
            is_wanted.then(|| Pick::new(Selection::of(vec![0]), Format::List, self.claim_of(0))),
        )
    }

    fn as_a_bfile(&self) -> Pick {
        Pick::new(Selection::bfile(), Format::BFile, self.claim_of(1))
    }

    /// The claim of a column that the layout already points to.
    fn claim_of(&self, column: usize) -> Claim {
        let is_named = self.hints.column.is_some() || self.names_the_terms(column);
        if is_named { Claim::Named } else { Claim::Stated }
    }

    /// A row that nothing names is no table, but a line such as `5 77` or `a(5) = 77` may be a b-file.
    fn of_one_row(&self) -> Vec<Pick> {
        let row = self.block.layout.first_row();
        if self.width != 2 || row.contains([',', ';']) || !text::words(row).is_empty() {
            return Vec::new();
        }
        // In a file that may be a part of a sequence, two numbers are more often a b-file than a list.
        let is_in_a_file = self.hints.allows_gaps && self.hints.file_name.is_some();
        let is_stated = is_in_a_file || self.has_a_bfiles_name() || row.contains([':', '=']);
        let claim = if is_stated { Claim::Stated } else { Claim::Guess };
        vec![Pick::new(Selection::bfile(), Format::BFile, claim)]
    }

    /// Two columns are an index and a term, in either order, or a point.
    fn of_pairs(&self) -> Vec<Pick> {
        let sample = self.sample;
        let bfile = self.as_a_bfile();
        if sample.counts(0) || self.is_named_as_the_index(0) {
            return vec![bfile];
        }
        let mut picks = Vec::new();
        let may_be_indices = sample.begins_to_count(0) || sample.could_be_indices(0);
        if may_be_indices || self.has_a_bfiles_name() {
            picks.push(bfile);
        }
        if sample.rises(1) {
            picks.push(Pick::new(
                Selection::of(vec![0]).indexed_by(1, 0),
                Format::BFile,
                Claim::Guess,
            ));
        }
        let begins_at_the_origin = sample.first(0) == Some(0) && sample.first(1) == Some(0);
        if !sample.rises(0) || sample.row_count >= TELLING_ROWS || begins_at_the_origin {
            picks.push(Pick::new(Selection::points(0, 1), Format::Points, Claim::Guess));
        }
        picks
    }

    /// The user has said that there are points, so the likeliest two columns are no guess.
    fn of_points(&self) -> Vec<Pick> {
        let selections = match self.named_points() {
            Some(points) => self.indexings(points),
            None if self.are_pairs() => vec![Selection::points(0, 1)],
            None => self.guesses().into_iter().flat_map(|guess| self.indexings(guess)).collect(),
        };
        let points = selections.into_iter().filter(|selection| selection.holds_points);
        points.map(|points| Pick::new(points, Format::Points, Claim::Named)).collect()
    }

    fn of_a_table(&self) -> Vec<Pick> {
        let named = self.named();
        let (selections, claim) = match (named.len(), self.only_choice()) {
            (1, _) => (named, Claim::Named),
            (2.., _) => (named, Claim::Stated),
            (0, Some(only)) => (vec![only], Claim::Stated),
            (0, None) => (self.guesses(), Claim::Guess),
        };
        let indexed = selections.into_iter().flat_map(|terms| self.indexings(terms));
        indexed.map(|terms| Pick::new(terms, Format::Table, claim)).collect()
    }

    /// The columns that the user or a name points to.
    fn named(&self) -> Vec<Selection> {
        if self.hints.column.is_some() {
            return Vec::from_iter(self.wanted().map(|column| Selection::of(vec![column])));
        }
        let uncounted = self.uncounted();
        let named = |name: &str| self.sample.named(name).filter(|at| uncounted.contains(at));
        // In a sweep's own table, `value` is the term whatever else has a column.
        if let (Some(value), Some(_)) = (named("value"), named("outcome")) {
            return vec![Selection::of(vec![value])];
        }
        let expected: Option<Vec<usize>> =
            self.hints.expected.iter().map(|name| named(name)).collect();
        let expected = expected.unwrap_or_default();
        // A column under the very name that is expected outweighs any other, but `n` may mean anything.
        if !expected.is_empty() && self.hints.expected != ["n"] {
            return vec![Selection::of(expected)];
        }
        let others = uncounted.iter().filter(|&at| self.names_the_terms(*at) && expected != [*at]);
        let mut selections: Vec<Selection> = others.map(|&at| Selection::of(vec![at])).collect();
        if !expected.is_empty() {
            selections.insert(0, Selection::of(expected));
        }
        selections
    }

    /// The columns that must be meant, because there are no others but the counter.
    fn only_choice(&self) -> Option<Selection> {
        let uncounted = self.uncounted();
        let are_all = |points: &Selection| uncounted.iter().all(|at| points.terms.contains(at));
        let points = self.named_points().filter(are_all);
        let only = points.or((uncounted.len() == 1).then(|| Selection::of(uncounted.clone())));
        only.filter(|_| self.hints.column.is_none())
    }

    fn names_the_terms(&self, column: usize) -> bool {
        self.sample.names.get(column).is_some_and(|name| heading::names_the_terms(name, self.hints))
    }

    /// Each column alone, and each two neighbours as a point.
    fn guesses(&self) -> Vec<Selection> {
        // A few long lines of bare numbers are a list that is wrapped, or several lists.
        let is_few_long_lines = self.sample.row_count < TELLING_ROWS && self.width > NARROW;
        let is_bare = self.sample.names.is_empty() && !self.sample.counts(0);
        let is_no_table = is_few_long_lines && is_bare && self.hints.format.is_none();
        if is_no_table || self.hints.column.is_some() {
            return Vec::new();
        }
        let columns = self.uncounted();
        let alone = columns.iter().map(|&column| Selection::of(vec![column]));
        let points = columns.windows(2).map(|two| Selection::points(two[0], two[1]));
        alone.chain(points).collect()
    }

    /// The ways that the counter might give each row's index, likeliest first.
    fn indexings(&self, terms: Selection) -> Vec<Selection> {
        let has_one_term = terms.terms.len() == 1 || terms.holds_points;
        let counter = self.counter().filter(|at| has_one_term && !terms.terms.contains(at));
        let Some(counter) = counter else { return vec![terms] };
        if self.is_named_as_the_index(counter) {
            return vec![terms.indexed_by(counter, 0)];
        }
        if !self.hints.allows_gaps {
            return vec![terms];
        }
        // It may be the index, or count the rows from 0 or from 1.
        let from_zero = self.hints.offset.unwrap_or(1);
        let from_one = from_zero.saturating_sub(1);
        let shifts = match self.sample.first(counter) {
            Some(0) => [from_zero, 0, from_one],
            Some(1) => [from_one, 0, from_zero],
            _ => [0, from_zero, from_one],
        };
        let mut all: Vec<Selection> = Vec::new();
        for indexed in shifts.map(|shift| terms.clone().indexed_by(counter, shift)) {
            if !all.contains(&indexed) {
                all.push(indexed);
            }
        }
        // It may also be something else that happens to rise, such as a sweep's parameter.
        all.push(terms);
        all
    }

    /// The column that counts the rows, or is their index.
    fn counter(&self) -> Option<usize> {
        let sample = self.sample;
        if self.width == 1 {
            return None;
        }
        let mut likely: Vec<usize> =
            OF_INDICES.iter().filter_map(|name| sample.named(name)).collect();
        // A coordinate can rise throughout a short path.
        let is_named_so = self.named_points().is_some_and(|points| points.terms.contains(&0));
        let is_negative = sample.first(0).is_some_and(i64::is_negative);
        if !is_named_so && !is_negative {
            likely.push(0);
        }
        if sample.names.is_empty() {
            likely.push(self.width - 1);
        }
        // `n` may name the squares, which can rise for a long time.
        if !(0..self.width).any(|column| self.names_the_terms(column)) {
            let is_expected =
                |at| self.hints.expected.iter().any(|name| sample.named(name) == Some(at));
            likely.sort_by_key(|&column| is_expected(column));
        }
        likely.retain(|&column| !self.names_the_terms(column));
        let goes_up = |&column: &usize| match self.hints.allows_gaps {
            true => sample.could_be_indices(column),
            false => sample.counts(column),
        };
        likely.into_iter().find(goes_up)
    }

    /// Every column but the counter.
    fn uncounted(&self) -> Vec<usize> {
        let counter = self.counter();
        (0..self.width.min(MAX_COLUMNS)).filter(|&column| Some(column) != counter).collect()
    }

    /// Whether there are two columns, and no name says more of them than a b-file's heading would.
    fn are_pairs(&self) -> bool {
        let sample = self.sample;
        let is_json = matches!(self.block.layout.shape, Shape::Table(Table::Json(_)));
        if self.width != 2 || is_json {
            return false;
        }
        let Some(first) = sample.names.first() else { return true };
        let goes_up = sample.could_be_indices(0);
        if self.is_named_as_the_index(0) && goes_up {
            return true;
        }
        // Beside a named column, one that is not called an index may count from 0 or from 1.
        let is_named =
            self.names_the_terms(0) || self.names_the_terms(1) && self.hints.offset.is_some();
        if first.is_empty() || is_named || self.named_points().is_some() {
            return false;
        }
        match sample.heading {
            Some(_) => sample.begins_to_count(0) && !OF_OTHERS.contains(&&*first.to_lowercase()),
            // In `Step 0: 1`, only a known offset could show that the 0 is no index.
            None => goes_up && self.hints.offset.is_none(),
        }
    }

    /// The column that the user asks for, by its number from 1 or by its name.
    fn wanted(&self) -> Option<usize> {
        let wanted = self.hints.column.as_ref()?;
        match wanted.parse::<usize>() {
            Ok(number) if (1..=self.width).contains(&number) => Some(number - 1),
            _ => self.sample.named(wanted),
        }
    }

    fn named_points(&self) -> Option<Selection> {
        let named = |name| self.sample.named(name);
        OF_POINTS.iter().find_map(|[x, y]| Some(Selection::points(named(x)?, named(y)?)))
    }

    fn is_named_as_the_index(&self, column: usize) -> bool {
        OF_INDICES.iter().any(|name| self.sample.named(name) == Some(column))
    }

    fn has_a_known_name(&self) -> bool {
        let names = &self.sample.names;
        // In `Terms: 1, 10, 3`, the word is a label and names no column.
        let names_all = self.sample.heading.is_some() || names.iter().all(|name| !name.is_empty());
        self.width > 1 && names_all && names.iter().any(|name| heading::is_known(name, self.hints))
    }

    fn has_a_bfiles_name(&self) -> bool {
        self.hints.file_name.as_deref().and_then(ANumber::from_bfile_name).is_some()
    }
}
