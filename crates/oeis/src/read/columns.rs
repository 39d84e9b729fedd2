//! The first rows of a table, and the columns in them that might hold the terms.

use std::borrow::Cow;

use super::error::excerpt;
use super::integer::integer;
use super::layout::Rows;
use super::terms::Selection;
use super::{Format, Hints, Problem};

/// Headings that mean "the terms" in any table.
const TERM_HEADINGS: [&str; 4] = ["a(n)", "value", "term", "terms"];
/// Headings of the b-file's index. Any other column that goes up, such as `step`, only counts.
const INDEX_HEADINGS: [&str; 4] = ["index", "n", "i", "k"];
/// Headings of the two coordinates.
const POINT_HEADINGS: [[&str; 2]; 4] = [["x", "y"], ["col", "row"], ["column", "row"], ["q", "r"]];
/// No more columns than this are tried or listed.
const MAX_COLUMNS: usize = 40;
/// Headings of a first column that is no index, even if it counts.
const OTHER_HEADINGS: [&str; 5] = ["", "step", "x", "row", "col"];
/// So many rows show what the columns are.
pub(super) const SAMPLED_ROWS: usize = 70;
/// With fewer rows, a b-file with gaps could pass for a path by chance.
const MIN_RISING_POINTS: usize = 4;

#[derive(Default)]
pub(super) struct Sample {
    /// Empty if nothing names the columns.
    pub(super) names: Vec<String>,
    /// Whether the names come from a line above the rows, which may be only a title.
    pub(super) has_a_heading: bool,
    /// At least one, and all of one width.
    pub(super) rows: Vec<Vec<String>>,
}

impl Rows for Sample {
    fn take(&mut self, cells: &[Cow<str>]) -> Result<(), Problem> {
        if self.rows.len() < SAMPLED_ROWS {
            self.rows.push(cells.iter().map(|cell| cell.to_string()).collect());
        }
        Ok(())
    }

    fn leave_a_gap(&mut self) -> bool {
        true
    }
}

/// Whether a heading has a meaning for the reader.
pub(super) fn is_known(name: &str, hints: &Hints) -> bool {
    let ours =
        [&TERM_HEADINGS[..], &INDEX_HEADINGS, POINT_HEADINGS.as_flattened(), &OTHER_HEADINGS[1..]]
            .concat();
    ours.contains(&&*name.to_lowercase())
        || hints.expected.iter().chain(&hints.column).any(|wanted| wanted == name)
}

/// Columns that might hold the terms.
pub(super) struct Pick {
    pub(super) selection: Selection,
    /// Whether nothing in the file says that they do.
    pub(super) is_guess: bool,
}

impl Sample {
    fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// Whether two columns are an index and a term, or else two coordinates, as far as any names say.
    pub(super) fn is_of_pairs(&self) -> bool {
        let Some(first) = self.names.first() else { return self.width() == 2 };
        let is_an_index = self.is_index_heading(0) && (self.rises(0) || self.mostly_counts(0));
        let may_be_a_title = self.has_a_heading
            && self.named_points().is_none()
            && !OTHER_HEADINGS.contains(&&*first.to_lowercase());
        self.width() == 2 && (is_an_index || may_be_a_title && self.begins_to_count())
    }

    /// Whether the first two rows begin with numbers that are one apart, as indices do.
    pub(super) fn begins_to_count(&self) -> bool {
        self.changes(0).next().flatten().is_some_and(|change| change.unsigned_abs() == 1)
    }

    /// How much a column changes from each row to the next, where both are numbers.
    fn changes(&self, column: usize) -> impl Iterator<Item = Option<i64>> {
        let cell = move |row: &Vec<String>| integer(row.get(column)?).ok();
        self.rows.windows(2).map(move |two| cell(&two[1])?.checked_sub(cell(&two[0])?))
    }

    /// Whether a column goes up by one.
    fn counts(&self, column: usize) -> bool {
        self.changes(column).all(|change| change == Some(1))
    }

    fn rises(&self, column: usize) -> bool {
        self.changes(column).all(|change| change > Some(0))
    }

    /// Whether a column is an index, though a row may have been lost or doubled.
    pub(super) fn mostly_counts(&self, column: usize) -> bool {
        let count = |step| self.changes(column).filter(|&change| change == Some(step)).count();
        let rises = self.changes(column).filter(|&change| change > Some(0)).count();
        2 * count(1) >= self.rows.len() || 2 * count(-1) >= self.rows.len() && rises <= 1
    }

    /// Whether a column would count the rows, up or down, but for one cell.
    fn is_a_damaged_count(&self, column: usize) -> bool {
        [1, -1].into_iter().any(|step| {
            let origin =
                |(at, row): (i64, &Vec<String>)| integer(&row[column]).ok()?.checked_sub(step * at);
            let origins: Vec<Option<i64>> = (0..).zip(&self.rows).map(origin).collect();
            let is_usual =
                |usual: &Option<i64>| origins.iter().filter(|&origin| origin != usual).count() == 1;
            origins.len() > 2 && origins[..2].iter().any(is_usual)
        })
    }

    fn first(&self, column: usize) -> Option<i64> {
        integer(&self.rows[0][column]).ok()
    }

    fn is_index_heading(&self, column: usize) -> bool {
        INDEX_HEADINGS.iter().any(|name| self.named(name) == Some(column))
    }

    fn named(&self, wanted: &str) -> Option<usize> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '(', ')'], "");
        let exact = self.names.iter().position(|name| name == wanted);
        exact.or_else(|| self.names.iter().position(|name| plain(name) == plain(wanted)))
    }

    pub(super) fn label(&self, column: usize) -> String {
        match self.names.get(column) {
            Some(name) if !name.is_empty() => excerpt(name),
            _ => (column + 1).to_string(),
        }
    }

    pub(super) fn labels(&self) -> Vec<String> {
        (0..self.width().min(MAX_COLUMNS)).map(|column| self.label(column)).collect()
    }

    /// The column that counts the rows, or is their index.
    fn counter(&self, hints: &Hints) -> Option<usize> {
        let goes_up = |column: usize| match hints.allows_gaps {
            true => self.rises(column) || self.mostly_counts(column),
            false => self.counts(column),
        };
        let by_heading = INDEX_HEADINGS.iter().filter_map(|name| self.named(name));
        let last = self.width().saturating_sub(1);
        let unnamed_last = self.names.is_empty().then_some(last);
        // A short path can go east throughout.
        let is_a_coordinate = self.named_points().is_some_and(|points| points.terms.contains(&0));
        let first = (!is_a_coordinate).then_some(0);
        let mut columns = by_heading.chain(first).chain(unnamed_last);
        columns.find(|&column| goes_up(column)).filter(|_| self.width() > 1)
    }

    /// Every way to read pairs, likeliest first.
    pub(super) fn picks_of_pairs(&self, has_a_bfiles_name: bool) -> Vec<Pick> {
        let bfile = Pick { selection: Selection::bfile(), is_guess: false };
        if self.mostly_counts(0) || !self.names.is_empty() {
            return vec![bfile];
        }
        let mut picks = Vec::new();
        if has_a_bfiles_name || self.begins_to_count() || self.rises(0) {
            picks.push(bfile);
        }
        if self.rises(1) {
            let selection = Selection::of(vec![0]).indexed_by(1, 0);
            picks.push(Pick { selection, is_guess: true });
        }
        let begins_at_the_origin = self.first(0) == Some(0) && self.first(1) == Some(0);
        if !self.rises(0) || self.rows.len() >= MIN_RISING_POINTS || begins_at_the_origin {
            picks.push(Pick { selection: Selection::points(0, 1), is_guess: true });
        }
        picks
    }

    /// Every way to read a table, likeliest first.
    pub(super) fn picks(&self, hints: &Hints) -> Result<Vec<Pick>, Problem> {
        let counter = self.counter(hints);
        let mut named = match hints.format {
            Some(Format::Points) => self.named_points().into_iter().collect(),
            _ => self.named_selections(hints, counter)?,
        };
        let others: Vec<usize> =
            (0..self.width().min(MAX_COLUMNS)).filter(|&column| Some(column) != counter).collect();
        if named.is_empty() && others.len() == 1 {
            named.push(Selection::of(others.clone()));
        }
        let is_guess = named.is_empty();
        let selections = if is_guess {
            let alone = others.iter().map(|&column| Selection::of(vec![column]));
            let points = others.windows(2).map(|two| Selection::points(two[0], two[1]));
            alone.chain(points).collect()
        } else {
            named
        };
        let indexed =
            selections.into_iter().flat_map(|terms| self.indexings(terms, counter, hints));
        Ok(indexed.map(|selection| Pick { selection, is_guess }).collect())
    }

    /// The columns that the user or a heading names.
    fn named_selections(
        &self,
        hints: &Hints,
        counter: Option<usize>,
    ) -> Result<Vec<Selection>, Problem> {
        if let Some(wanted) = &hints.column {
            let numbered = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let column = numbered.filter(|&at| at < self.width()).or_else(|| self.named(wanted));
            let column =
                column.ok_or_else(|| Problem::NoSuchColumn(wanted.clone(), self.labels()))?;
            return Ok(vec![Selection::of(vec![column])]);
        }
        let named = |name: &str| self.named(name).filter(|&column| Some(column) != counter);
        let mut selections = Vec::new();
        // In a sweep's own table, `value` is the term whatever else has a column.
        let is_a_sweeps = named("value").is_some() && named("outcome").is_some();
        let expected: Option<Vec<usize>> = hints.expected.iter().map(|name| named(name)).collect();
        selections
            .extend(expected.filter(|all| !all.is_empty() && !is_a_sweeps).map(Selection::of));
        let of_terms: Vec<usize> = TERM_HEADINGS.into_iter().filter_map(named).collect();
        if of_terms.len() == 1 {
            selections.push(Selection::of(of_terms));
        }
        // Beside the coordinates there may be the squares under any name, and those come first.
        if let Some(points) = self.named_points().filter(|_| selections.is_empty()) {
            let is_other = |at: usize| !points.terms.contains(&at) && Some(at) != counter;
            if !(0..self.width()).any(is_other) {
                selections.push(points);
            }
        }
        Ok(selections)
    }

    fn named_points(&self) -> Option<Selection> {
        POINT_HEADINGS
            .iter()
            .find_map(|[x, y]| Some(Selection::points(self.named(x)?, self.named(y)?)))
    }

    /// The ways that a counter might give each row's index, likeliest first.
    fn indexings(&self, terms: Selection, counter: Option<usize>, hints: &Hints) -> Vec<Selection> {
        let has_one_term = terms.terms.len() == 1 || terms.holds_points;
        let Some(counter) = counter.filter(|at| has_one_term && !terms.terms.contains(at)) else {
            return vec![terms];
        };
        if self.is_index_heading(counter) {
            return vec![terms.indexed_by(counter, 0)];
        }
        if !hints.allows_gaps {
            return vec![terms];
        }
        // It may be the index, or count the rows from 0 or from 1.
        let from_zero = hints.offset.unwrap_or(1);
        let from_one = from_zero.saturating_sub(1);
        let shifts = match self.first(counter) {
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
        all.extend((!self.is_a_damaged_count(counter)).then_some(terms));
        all
    }
}
