//! The first lines of a file, which tell what it is.

use super::entry::{self, Kind};
use super::error::excerpt;
use super::fields::{content, fields, is_heading};
use super::lines::{Line, MAX_LINE_LEN};
use super::rows::{Indices, List, Pairs, pair};
use super::scan::{Scanner, split_counter, split_label};
use super::table::{Sample, Splitter, Table, is_rule};
use super::{Format, Hints, MAX_PADDING, Problem, ReadError};
use crate::ANumber;

const MAX_HEADINGS: usize = 5;
/// Enough to reach the offset on an entry's page, and the end of whatever pandas prints.
const ROWS: usize = 70;

/// How the rows of a file are read.
#[derive(Debug)]
pub(super) enum Layout {
    BFile(Indices),
    Pairs(Pairs),
    List(List),
    Table(Table),
}

pub(super) struct Opening {
    pub(super) lines: Vec<Line>,
    /// How many rows were dropped as titles or column names.
    pub(super) headings: usize,
    /// What was dropped from the first row of terms.
    pub(super) label: Option<String>,
}

impl Opening {
    pub(super) fn read(
        lines: impl Iterator<Item = Result<Line, ReadError>>,
    ) -> Result<Self, ReadError> {
        let (mut opening, mut len, mut rows) =
            (Self { lines: Vec::new(), headings: 0, label: None }, 0, 0);
        for line in lines {
            let line = line?;
            (len, rows) =
                (len + line.text.len(), rows + usize::from(!content(&line.text).is_empty()));
            match rows {
                0 if line.number > MAX_PADDING => {
                    return Err(Problem::EndlessPadding(MAX_PADDING).at(line.number));
                }
                0 if len > MAX_LINE_LEN => {
                    return Err(Problem::TooLong(MAX_LINE_LEN).at(line.number));
                }
                _ => opening.lines.push(line),
            }
            if rows == ROWS
                || len > MAX_LINE_LEN
                || opening.lines.len() > ROWS + MAX_PADDING as usize
            {
                break;
            }
        }
        // Mathematica writes its pairs between `<|` and `|>`.
        let is_html = |row: &str| row.starts_with('<') && !row.starts_with("<|");
        let first = opening.rows().next().map(|line| (line.number, is_html(content(&line.text))));
        match first {
            None => Err(Problem::Empty.at(1)),
            Some((line, true)) => Err(Problem::Html.at(line)),
            Some(_) => Ok(opening),
        }
    }

    fn rows(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| !content(&line.text).is_empty() && !is_rule(&line.text))
    }

    pub(super) fn is_synthesized(&self) -> bool {
        self.lines.iter().any(|line| line.text.contains("synthesized from sequence entry"))
    }

    /// The first A-number that begins a row.
    pub(super) fn a_number(&self) -> Option<ANumber> {
        self.rows().find_map(|line| {
            line.text.trim_start().split(|c: char| !c.is_alphanumeric()).next()?.parse().ok()
        })
    }

    /// Which kind of whole entry it is, if it is one.
    pub(super) fn entry_kind(&self) -> Option<Kind> {
        let start: String = self
            .rows()
            .flat_map(|line| line.text.chars())
            .filter(|c| !c.is_whitespace())
            .take(4)
            .collect();
        let key = start.trim_start_matches('[').strip_prefix("{\"");
        let has = |test: &dyn Fn(&str) -> bool| self.lines.iter().any(|line| test(&line.text));
        let is_table = self
            .rows()
            .next()
            .is_some_and(|line| matches!(Splitter::for_row(&line.text), Splitter::Json(_)))
            && !has(&|text| {
                ["\"data\"", "\"results\"", "\"number\""].iter().any(|key| text.contains(key))
            });
        if key.is_some_and(|key| !key.starts_with(|c: char| c.is_ascii_digit())) && !is_table {
            Some(Kind::Json)
        } else if has(&|text| entry::tagged(text).is_some()) {
            Some(Kind::Internal)
        } else {
            (has(&|text| entry::after_offset_heading(text).is_some()) && self.a_number().is_some())
                .then_some(Kind::Page)
        }
    }

    /// Decides how the rows are read, and drops all that stands before the first term.
    pub(super) fn layout(
        &mut self,
        hints: &Hints,
        has_bfile_name: bool,
    ) -> Result<Layout, ReadError> {
        let heading = self.drop_headings()?;
        let line = self.lines[0].number;
        // pandas ends a column with its type, and begins each row with a count from 0.
        let is_trailer = |text: &str| text.starts_with("dtype:") || text.starts_with("Name:");
        let trailer = (1..self.lines.len()).find(|&at| is_trailer(&self.lines[at].text));
        let column = trailer.inspect(|&at| drop(self.lines.remove(at))).map(|_| "2".to_owned());
        let hints = &Hints { column: hints.column.clone().or(column), ..hints.clone() };

        let lines: Vec<&str> = self.rows().map(|line| line.text.as_str()).collect();
        let rows: Vec<&str> = lines.iter().map(|line| content(line)).collect();
        let (sample, (label, unlabelled)) =
            (Sample::new(heading.as_deref(), &lines), split_label(rows[0]));
        let pairs_after_label =
            || Pairs::in_rows([unlabelled].into_iter().chain(rows[1..].iter().copied()));
        let names_two_columns = heading.as_deref().map(content).is_some_and(|heading| {
            heading.split([',', ';']).count() == 2 && fields(heading).count() == 2
        });
        let layout = match hints.format {
            Some(Format::List) => Layout::List(List::new(unlabelled, true)),
            Some(Format::Table) => {
                return sample
                    .into_table(hints)
                    .map(Layout::Table)
                    .map_err(|problem| problem.at(line));
            }
            format if hints.column.is_some() || format.is_none() && is_table(&sample, &rows) => {
                return sample
                    .into_table(hints)
                    .map(Layout::Table)
                    .map_err(|problem| problem.at(line));
            }
            _ if is_bfile_order(&rows)
                || names_two_columns
                    && Pairs::in_rows(rows.iter().copied())
                        .is_none_or(|_| fields(rows[0]).count() == 2) =>
            {
                return Ok(Layout::BFile(Indices::default()));
            }
            format => match (Pairs::in_rows(rows.iter().copied()), pairs_after_label()) {
                (Some(pairs), _) => return Ok(Layout::Pairs(pairs)),
                (_, Some(pairs)) => Layout::Pairs(pairs),
                _ if format.is_some() || has_bfile_name && !is_surely_a_list(&rows) => {
                    return Ok(Layout::BFile(Indices::default()));
                }
                _ => Layout::List(List::new(unlabelled, false)),
            },
        };
        (self.label, self.lines[0].text) =
            ((!label.is_empty()).then(|| excerpt(label)), unlabelled.to_owned());
        Ok(layout)
    }

    /// Gives the last of them.
    fn drop_headings(&mut self) -> Result<Option<String>, ReadError> {
        let rows: Vec<&Line> = self.rows().collect();
        let texts = |from: usize| rows[from..].iter().map(|line| content(&line.text));
        let holds_terms = |&at: &usize| {
            let (row, (label, rest)) =
                (content(&rows[at].text), split_label(content(&rows[at].text)));
            let is_json_row = row.starts_with('{') && row.ends_with('}');
            // A name with a bracket wraps a list, unless it is `a(n)` or a call that asked for one.
            let wraps = rest.split_once(['(', '[']).is_some_and(|(name, inside)| {
                !name.contains(' ')
                    && is_list_of_two(inside)
                    && (at + 1 == rows.len() || !inside.ends_with([')', ']']))
            });
            let is_counted_heading =
                rows[at].text.starts_with([',', '"']) && row.trim_matches(['"', ',']) == "0";
            // A line such as `offset = 1` has a label too, so it takes more than one term to make a list.
            let is_labelled = !label.is_empty()
                && !is_heading(rest)
                && (is_list_of_two(rest)
                    || rest.starts_with(['[', '(', '{'])
                    || at + 1 == rows.len());
            let is_titled = row.ends_with(':') && at + 1 < rows.len();
            (!is_heading(row) && label.is_empty() && !is_counted_heading && !is_titled)
                || is_json_row
                || wraps
                || is_labelled
                || Pairs::in_rows(texts(at)).is_some() && Scanner::default().items(row).count() >= 2
        };
        let Some(first) = (0..rows.len().min(MAX_HEADINGS + 1)).find(holds_terms) else {
            let (line, row) =
                rows.first().map_or((1, ""), |line| (line.number, content(&line.text)));
            return Err(Problem::NoTerms(excerpt(row)).at(line));
        };
        let (body, heading) =
            (rows[first].number, first.checked_sub(1).map(|at| rows[at].text.clone()));
        self.headings = first;
        self.lines.retain(|line| line.number >= body);
        Ok(heading)
    }
}

fn is_list_of_two(text: &str) -> bool {
    Scanner::default().items(text).nth(1).is_some()
}

/// Two named columns are an index and a term, unless the first one is something else.
fn is_table(sample: &Sample, rows: &[&str]) -> bool {
    let is_even = sample.rows.iter().all(|row| row.len() == sample.width());
    match (sample.width(), sample.names.first()) {
        _ if matches!(sample.splitter, Splitter::Json(_)) => {
            Pairs::in_rows(rows.iter().copied()).is_none()
                || rows.len() > 1 && rows[0].ends_with('}')
        }
        (0 | 1, _) => false,
        (2, Some(first)) => {
            !sample.is_indexed()
                && is_even
                && (["", "step"].contains(&first.to_lowercase().as_str()) || !is_bfile_order(rows))
        }
        (_, Some(_)) => split_counter(rows[0]).is_none() && (is_even || sample.is_counted()),
        (width, None) => {
            width > 2
                && is_even
                && rows.len() > 1
                && sample.is_counted()
                && Pairs::in_rows(rows.iter().copied()).is_none_or(|_| {
                    rows.iter()
                        .all(|row| fields(row).all(|field| super::fields::integer(field).is_ok()))
                })
        }
    }
}

fn is_bfile_order(rows: &[&str]) -> bool {
    matches!(rows, [first, second, ..] if pair(first).is_ok_and(|first| fields(second).count() == 2
        && fields(second).next().and_then(|index| super::fields::integer(index).ok()).is_some_and(|second| first.0.abs_diff(second) == 1)))
}

/// Whether it is a list even under a b-file's name. A row or two that are slightly off are more
/// likely a damaged b-file.
fn is_surely_a_list(rows: &[&str]) -> bool {
    let terms: usize = rows.iter().map(|row| Scanner::default().items(row).take(4).count()).sum();
    rows.iter().take(2).all(|row| pair(row).is_err())
        && (terms >= 4 || rows[0].contains([',', '[', '{', '>']))
}
