//! Tables of several columns: CSV and its kin, aligned text, and JSON Lines.

use std::collections::VecDeque;

use super::fields::{content, integer};
use super::rows::{Found, Indices};
use super::{Hints, Problem};

/// Headings that mean "the terms" in any table.
const TERM_HEADINGS: [&str; 4] = ["a(n)", "value", "term", "terms"];
/// Headings of a first column that is the b-file's index. Any other, such as `step`, only counts.
const INDEX_HEADINGS: [&str; 4] = ["index", "n", "i", "k"];

#[derive(Debug)]
pub(super) enum Splitter {
    Delimited(Box<csv::Reader<VecDeque<u8>>>),
    Aligned,
    /// With the keys of the first row.
    Json(Vec<String>),
}

impl Splitter {
    pub(super) fn for_row(row: &str) -> Self {
        if let Ok(serde_json::Value::Object(first)) = serde_json::from_str(row) {
            return Self::Json(first.keys().cloned().collect());
        }
        let Some(delimiter) = [b'\t', b';', b'|', b',']
            .into_iter()
            .find(|&byte| row.trim().contains(char::from(byte)))
        else {
            return Self::Aligned;
        };
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        Self::Delimited(Box::new(builder.from_reader(VecDeque::new())))
    }

    /// The cells of a line, without the empty ones that spreadsheets add at its end.
    pub(super) fn cells(&mut self, line: &str) -> Vec<String> {
        let line = line.split(" #").next().unwrap_or(line).trim_matches([' ', '|']);
        let mut cells: Vec<String> = match self {
            // An unclosed quote would run on into the next row.
            Self::Delimited(reader)
                if line.matches('"').count().is_multiple_of(2) && !line.is_empty() =>
            {
                reader.get_mut().extend(line.bytes().chain([b'\n']));
                let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
                record.iter().map(|cell| cell.trim_matches('"').to_owned()).collect()
            }
            Self::Json(keys) => {
                let row: serde_json::Value = serde_json::from_str(line).unwrap_or_default();
                let text = |key: &String| {
                    row.get(key).map(|cell| {
                        if cell.is_null() {
                            String::new()
                        } else {
                            cell.to_string().replace('"', "")
                        }
                    })
                };
                keys.iter().map_while(text).collect()
            }
            _ => line.split_whitespace().map(|cell| cell.trim_matches('"').to_owned()).collect(),
        };
        while cells.last().is_some_and(String::is_empty) {
            cells.pop();
        }
        cells
    }
}

/// The first rows of a table, before a column has been chosen.
pub(super) struct Sample {
    pub(super) splitter: Splitter,
    /// Empty if there is no heading.
    pub(super) names: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Sample {
    /// `heading` is the line above the rows, which may be only a title.
    pub(super) fn new(heading: Option<&str>, lines: &[&str]) -> Self {
        let mut splitter = Splitter::for_row(lines[0]);
        let rows: Vec<Vec<String>> = lines.iter().map(|line| splitter.cells(line)).collect();
        let mut names = match &splitter {
            Splitter::Json(keys) => keys.clone(),
            _ => heading.map(|heading| splitter.cells(heading)).unwrap_or_default(),
        };
        // pandas and R print no name over their row counters.
        if matches!(splitter, Splitter::Aligned)
            && names.len() + 1 == rows[0].len()
            && heading.is_some_and(|heading| heading.starts_with(' '))
        {
            names.insert(0, String::new());
        }
        if names.len() != rows[0].len() {
            names.clear();
        }
        Self { splitter, names, rows }
    }

    pub(super) fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// Whether the first column goes up by one.
    pub(super) fn is_counted(&self) -> bool {
        let first = |row: &Vec<String>| integer(row.first()?).ok();
        let follows = |pair: &[Vec<String>]| {
            first(&pair[0]).zip(first(&pair[1])).is_some_and(|(a, b)| a.checked_add(1) == Some(b))
        };
        self.rows.windows(2).all(follows)
    }

    pub(super) fn is_indexed(&self) -> bool {
        INDEX_HEADINGS.iter().any(|name| self.named(name) == Some(0))
    }

    fn named(&self, wanted: &str) -> Option<usize> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '(', ')'], "");
        let exact = self.names.iter().position(|name| name == wanted);
        exact.or_else(|| self.names.iter().position(|name| plain(name) == plain(wanted)))
    }

    fn label(&self, column: usize) -> String {
        self.names
            .get(column)
            .filter(|name| !name.is_empty())
            .map_or_else(|| (column + 1).to_string(), |name| super::error::excerpt(name))
    }

    fn pick(&self, hints: &Hints) -> Result<Vec<usize>, Problem> {
        let labels = || (0..self.width().min(40)).map(|column| self.label(column)).collect();
        if let Some(wanted) = &hints.column {
            let numbered =
                || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < self.width());
            let column = numbered().or_else(|| self.named(wanted));
            return column
                .map(|column| vec![column])
                .ok_or_else(|| Problem::NoSuchColumn(wanted.clone(), labels()));
        }
        let counters = usize::from(self.is_counted() && self.width() > 1);
        let named = |name: &str| self.named(name).filter(|&column| column >= counters);
        let of_terms: Vec<usize> = TERM_HEADINGS.into_iter().filter_map(named).collect();
        let expected: Option<Vec<usize>> = hints.expected.iter().map(|name| named(name)).collect();
        match (of_terms.len(), expected) {
            (1, _) => Ok(of_terms),
            (0, Some(expected)) if !expected.is_empty() => Ok(expected),
            _ if self.width() == counters + 1 => Ok(vec![counters]),
            _ => Err(Problem::WhichColumn(labels())),
        }
    }

    pub(super) fn into_table(self, hints: &Hints) -> Result<Table, Problem> {
        let columns = self.pick(hints)?;
        let has_index =
            self.is_indexed() && self.is_counted() && columns.len() == 1 && columns[0] > 0;
        Ok(Table {
            labels: columns.iter().map(|&column| self.label(column)).collect(),
            width: self.width(),
            indices: has_index.then(Indices::default),
            splitter: self.splitter,
            columns,
            has_stopped: false,
        })
    }
}

#[derive(Debug)]
pub(super) struct Table {
    splitter: Splitter,
    width: usize,
    /// Those that hold terms, in turn.
    columns: Vec<usize>,
    pub(super) labels: Vec<String>,
    indices: Option<Indices>,
    /// Whether it has come to a sweep's row that has no value, because the walk was not trapped.
    pub(super) has_stopped: bool,
}

impl Table {
    pub(super) fn read(&mut self, line: &str, found: &mut Found) -> Result<(), Problem> {
        let cells = self.splitter.cells(line);
        if is_rule(line) {
            return Ok(());
        } else if cells.len() != self.width {
            return Err(Problem::CellCount(cells.len(), self.width));
        }
        for &column in &self.columns {
            self.has_stopped = cells[column].is_empty()
                && cells.iter().any(|cell| cell == "step-limit" || cell == "endless");
            if !self.has_stopped {
                let index = self.indices.as_mut().map(|indices| indices.next(integer(&cells[0])?));
                found.push_back((index.transpose()?, integer(&cells[column])?));
            }
        }
        Ok(())
    }
}

/// Whether a line only underlines a heading, as `|---|---|` does.
pub(super) fn is_rule(line: &str) -> bool {
    line.contains("--") && content(line).chars().all(|c| "-|+: ".contains(c))
}
