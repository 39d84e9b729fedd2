//! The ways that a file might be read, judging by its opening.

use super::fields::{content, fields, integer};
use super::layout::two_fields;
use super::opening::Opening;
use super::pairs::PairSample;
use super::reading::{Reading, Shape};
use super::sample::{Pick, Sample};
use super::scan::{Scanner, split_counter, split_label};
use super::selection::Selection;
use super::table::{Splitter, is_punctuated};
use super::{Format, Hints, Problem};

/// Even rows with no more numbers than this may as well be a table as a list.
const NARROW: usize = 4;

pub(super) struct Readings {
    /// Likeliest first.
    pub(super) all: Vec<Reading>,
    /// The file's columns, to name when none of the readings will do.
    pub(super) columns: Vec<String>,
}

struct Evidence<'a> {
    hints: &'a Hints,
    has_bfile_name: bool,
    heading: Option<&'a str>,
    lines: Vec<&'a str>,
    /// The same, without comments and padding.
    rows: Vec<&'a str>,
}

impl Readings {
    pub(super) fn of(
        opening: &Opening,
        hints: &Hints,
        has_bfile_name: bool,
    ) -> Result<Self, Problem> {
        let lines: Vec<&str> = opening.rows().map(|line| line.text.as_str()).collect();
        let rows = lines.iter().map(|line| content(line)).collect();
        let heading = opening.heading.as_deref();
        Evidence { hints, has_bfile_name, heading, lines, rows }.readings()
    }

    fn only(reading: Reading) -> Self {
        Self { all: vec![reading], columns: Vec::new() }
    }

    fn picked(shape: &Shape, sample: &Sample, picks: Vec<Pick>) -> Self {
        let all = picks.into_iter().map(|pick| Reading::picked(shape, sample, pick)).collect();
        Self { all, columns: sample.labels() }
    }
}

impl Evidence<'_> {
    fn readings(&self) -> Result<Readings, Problem> {
        let format = self.hints.format;
        if format == Some(Format::List) {
            return Ok(Readings::only(Reading::list(true, false)));
        }
        let mut readings = if let Some(table) = self.as_table()? {
            table
        } else if let Some(pairs) = self.as_pairs() {
            pairs
        } else if format == Some(Format::BFile) || self.has_bfile_name && !self.is_surely_a_list() {
            Readings::only(Reading::certain(Shape::Plain, Selection::bfile()))
        } else {
            self.as_list()?
        };
        if format == Some(Format::Points) {
            readings.all.retain(|reading| reading.selection.holds_points);
            readings.all.iter_mut().take(1).for_each(|reading| reading.is_guess = false);
        }
        Ok(readings)
    }

    /// The rows as cells. Brackets and the like are punctuation, unless headings say otherwise.
    fn cells(&self) -> (Shape, Sample) {
        let mut splitter = Splitter::for_row(self.lines[0]);
        let plain = Sample::new(&mut splitter, self.heading, &self.lines);
        let has_split_brackets = plain.rows[0]
            .iter()
            .any(|cell| cell.starts_with(['(', '[', '{']) && !cell.ends_with([')', ']', '}']));
        let is_punctuated = is_punctuated(self.rows[0])
            && split_counter(self.rows[0]).is_none()
            && (plain.names.is_empty() || has_split_brackets);
        let sample = match is_punctuated {
            true => Sample::new(&mut Splitter::Numbers, self.heading, &self.lines),
            false => plain,
        };
        (Shape::Table { is_punctuated, width: sample.width() }, sample)
    }

    fn as_table(&self) -> Result<Option<Readings>, Problem> {
        let (shape, sample) = self.cells();
        let is_wanted = self.hints.column.is_some() || self.hints.format == Some(Format::Table);
        let may_be = self.hints.format != Some(Format::BFile);
        if !(is_wanted || may_be && self.is_table(&sample)) {
            return Ok(None);
        }
        Ok(Some(Readings::picked(&shape, &sample, sample.picks(self.hints)?)))
    }

    fn is_table(&self, sample: &Sample) -> bool {
        let are_counted_pairs =
            PairSample::of(self.rows.iter().copied()).is_some_and(|pairs| pairs.counts());
        if matches!(Splitter::for_row(self.lines[0]), Splitter::Json(_)) {
            return !are_counted_pairs || self.rows.len() > 1 && self.rows[0].ends_with('}');
        }
        let Some(first_name) = sample.names.first() else {
            let is_plain = |row: &&str| fields(row).all(|field| integer(field).is_ok());
            let is_grid = sample.width() > 2 && sample.is_even() && self.rows.len() > 1;
            let is_odd = sample.width() % 2 == 1;
            return is_grid
                && sample.counts(0)
                && (!are_counted_pairs || is_odd || self.rows.iter().all(is_plain));
        };
        match sample.width() {
            0 | 1 => false,
            // Two named columns are an index and a term, unless the first one is something else.
            2 => {
                let is_index =
                    sample.is_index_heading(0) && (sample.rises(0) || sample.mostly_counts(0));
                let is_known =
                    ["", "step", "x", "row", "col"].contains(&first_name.to_lowercase().as_str());
                !is_index && sample.is_even() && (is_known || !self.begins_as_a_bfile())
            }
            _ => split_counter(self.rows[0]).is_none() && (sample.is_even() || sample.counts(0)),
        }
    }

    fn as_pairs(&self) -> Option<Readings> {
        let is_bfile = self.hints.format == Some(Format::BFile);
        let two =
            |row: &&str| two_fields(row).is_ok_and(|two| two.iter().all(|field| is_number(field)));
        let is_plain = self.begins_as_a_bfile() || self.rows.len() > 1 && self.rows.iter().all(two);
        let names_two_columns = self.heading.map(content).is_some_and(|heading| {
            heading.split([',', ';']).count() == 2 && fields(heading).count() == 2
        });
        let (_, unlabelled) = split_label(self.rows[0]);
        let convincing = |first: &str| {
            let rows = [first].into_iter().chain(self.rows[1..].iter().copied());
            PairSample::of(rows).filter(PairSample::is_convincing)
        };
        let whole = convincing(self.rows[0]);
        if names_two_columns && (is_plain || whole.is_none()) || is_plain && is_bfile {
            return Some(Readings::only(Reading::certain(Shape::Plain, Selection::bfile())));
        }
        if is_plain {
            let cells = |row: &&str| fields(row).map(str::to_owned).collect();
            let sample = Sample { rows: self.rows.iter().map(cells).collect(), names: Vec::new() };
            return Some(self.of_pairs(&Shape::Plain, &sample, self.begins_as_a_bfile()));
        }
        let has_label = whole.is_none();
        let pairs = whole.or_else(|| convincing(unlabelled))?;
        let shape = Shape::Pairs { joint: pairs.joint.clone() };
        let counts = pairs.counts();
        let sample = Sample { rows: pairs.pairs, names: Vec::new() };
        let mut readings = match is_bfile {
            true => Readings::only(Reading::certain(shape, Selection::bfile())),
            false => self.of_pairs(&shape, &sample, counts),
        };
        readings.all.iter_mut().for_each(|reading| reading.has_label |= has_label);
        Some(readings)
    }

    fn of_pairs(&self, shape: &Shape, sample: &Sample, begins_as_a_bfile: bool) -> Readings {
        if self.hints.format == Some(Format::Points) {
            return Readings::only(Reading::certain(shape.clone(), Selection::points(0, 1)));
        }
        let picks = sample.picks_of_pairs(begins_as_a_bfile || self.has_bfile_name);
        let mut readings = Readings::picked(shape, sample, picks);
        if !sample.mostly_counts(0) {
            readings.all.push(Reading::list(false, true));
        }
        readings
    }

    /// A list, or a table that happens to look like one.
    fn as_list(&self) -> Result<Readings, Problem> {
        let (shape, sample) = self.cells();
        let is_grid = sample.width() > 2 && sample.is_even() && self.rows.len() > 1;
        if is_grid {
            let mut readings = Readings::picked(&shape, &sample, sample.picks(self.hints)?);
            readings.all.insert(0, Reading::list(false, sample.width() <= NARROW));
            return Ok(readings);
        }
        let mut readings = Readings::only(Reading::list(false, false));
        readings.all.extend(self.as_one_pair());
        // A file of one line with two numbers and a space is more often a b-file than a list.
        if self.hints.allows_gaps
            && self.hints.file_name.is_some()
            && two_fields(self.rows[0]).is_ok()
        {
            readings.all.reverse();
        }
        Ok(readings)
    }

    /// A lone row such as `5 77` or `a(5) = 77`, as a b-file.
    fn as_one_pair(&self) -> Option<Reading> {
        let [row] = self.rows[..] else { return None };
        let items: Vec<_> = Scanner::default().items(row).take(3).collect();
        let [_, term] = &items[..] else { return None };
        let shape = Shape::Pairs { joint: term.gap.clone() };
        (!row.contains([',', ';'])).then(|| Reading::certain(shape, Selection::bfile()))
    }

    /// Whether the first two rows have two fields each, and indices that are one apart.
    fn begins_as_a_bfile(&self) -> bool {
        let index = |at: usize| integer(two_fields(self.rows.get(at)?).ok()?[0]).ok();
        index(0).zip(index(1)).is_some_and(|(first, second)| first.abs_diff(second) == 1)
    }

    /// Whether it is a list even under a b-file's name. A row or two that are slightly off are more
    /// likely a damaged b-file.
    fn is_surely_a_list(&self) -> bool {
        let is_pair =
            |row: &&str| two_fields(row).is_ok_and(|two| two.iter().all(|field| is_number(field)));
        let numbers = |row: &&str| Scanner::default().items(row).take(4).count();
        let has_many = self.rows.iter().map(numbers).sum::<usize>() >= 4;
        !self.rows.iter().take(2).any(is_pair)
            && (has_many || self.rows[0].contains([',', '[', '{', '>']))
    }
}

fn is_number(field: &str) -> bool {
    matches!(integer(field), Ok(_) | Err(Problem::OutOfRange(_)))
}
