//! The columns of a block that might hold the terms, and their index.

use super::blocks::Block;
use super::heading::{self, OF_INDICES, OF_OTHERS, OF_POINTS, OF_TERMS};
use super::layout::Shape;
use super::sample::{Sample, TELLING_ROWS};
use super::table::Table;
use super::terms::Selection;
use super::{Format, Hints, text};
use crate::ANumber;

/// No more columns than this are tried or listed.
pub(super) const MAX_COLUMNS: usize = 40;
/// Lines with no more numbers than this may as well be a table as a list.
pub(super) const NARROW: usize = 4;

/// Columns that might hold the terms.
pub(super) struct Pick {
    pub(super) selection: Selection,
    pub(super) format: Format,
    /// Whether nothing in the file says that they do.
    pub(super) is_guess: bool,
}

impl Pick {
    fn stated(selection: Selection, format: Format) -> Self {
        let format = if selection.holds_points { Format::Points } else { format };
        Self { selection, format, is_guess: false }
    }

    fn guessed(selection: Selection, format: Format) -> Self {
        Self { is_guess: true, ..Self::stated(selection, format) }
    }
}

/// Every way to read a block, likeliest first. There is none if it only happens to have a table's shape.
pub(super) fn picks(block: &Block, hints: &Hints) -> Vec<Pick> {
    let columns = Columns { block, sample: &block.sample, width: block.layout.width(), hints };
    match hints.format {
        _ if block.layout.is_a_list() => columns.of_a_list(),
        Some(Format::BFile) if columns.width != 2 => Vec::new(),
        Some(Format::BFile) => vec![Pick::stated(Selection::bfile(), Format::BFile)],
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
        Vec::from_iter(is_wanted.then(|| Pick::stated(Selection::of(vec![0]), Format::List)))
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
        vec![Pick { is_guess: !is_stated, ..Pick::stated(Selection::bfile(), Format::BFile) }]
    }

    /// Two columns are an index and a term, in either order, or a point.
    fn of_pairs(&self) -> Vec<Pick> {
        let sample = self.sample;
        let bfile = Pick::stated(Selection::bfile(), Format::BFile);
        if sample.counts(0) || self.is_named_as_the_index(0) {
            return vec![bfile];
        }
        let mut picks = Vec::new();
        let may_be_indices = sample.begins_to_count(0) || sample.could_be_indices(0);
        if may_be_indices || self.has_a_bfiles_name() {
            picks.push(bfile);
        }
        if sample.rises(1) {
            picks.push(Pick::guessed(Selection::of(vec![0]).indexed_by(1, 0), Format::BFile));
        }
        let begins_at_the_origin = sample.first(0) == Some(0) && sample.first(1) == Some(0);
        if !sample.rises(0) || sample.row_count >= TELLING_ROWS || begins_at_the_origin {
            picks.push(Pick::guessed(Selection::points(0, 1), Format::Points));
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
        points.map(|points| Pick::stated(points, Format::Points)).collect()
    }

    fn of_a_table(&self) -> Vec<Pick> {
        let stated = self.stated();
        let is_guess = stated.is_empty();
        let selections = if is_guess { self.guesses() } else { stated };
        let indexed = selections.into_iter().flat_map(|terms| self.indexings(terms));
        indexed.map(|terms| Pick { is_guess, ..Pick::stated(terms, Format::Table) }).collect()
    }

    /// The columns that the user or a name points to, or the only ones that there are.
    fn stated(&self) -> Vec<Selection> {
        if self.hints.column.is_some() {
            return Vec::from_iter(self.wanted().map(|column| Selection::of(vec![column])));
        }
        let uncounted = self.uncounted();
        let named = |name: &str| self.sample.named(name).filter(|at| uncounted.contains(at));
        let mut selections = Vec::new();
        // In a sweep's own table, `value` is the term whatever else has a column.
        let is_a_sweeps = named("value").is_some() && named("outcome").is_some();
        let expected: Option<Vec<usize>> =
            self.hints.expected.iter().map(|name| named(name)).collect();
        if let Some(expected) = expected.filter(|columns| !columns.is_empty() && !is_a_sweeps) {
            selections.push(Selection::of(expected));
        }
        let of_terms: Vec<usize> = OF_TERMS.into_iter().filter_map(named).collect();
        if of_terms.len() == 1 {
            selections.push(Selection::of(of_terms));
        }
        if !selections.is_empty() {
            return selections;
        }
        // Beside the coordinates there may be the squares, under any name.
        let are_all = |points: &Selection| uncounted.iter().all(|at| points.terms.contains(at));
        match self.named_points().filter(are_all) {
            Some(points) => vec![points],
            None if uncounted.len() == 1 => vec![Selection::of(uncounted)],
            None => Vec::new(),
        }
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
        if !self.sample.is_a_damaged_count(counter) {
            all.push(terms);
        }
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
        if OF_TERMS.iter().all(|name| sample.named(name).is_none()) {
            let is_expected =
                |at| self.hints.expected.iter().any(|name| sample.named(name) == Some(at));
            likely.sort_by_key(|&column| is_expected(column));
        }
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
        if first.is_empty() || self.named_points().is_some() {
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
