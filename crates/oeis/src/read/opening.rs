//! The first lines of a file, which tell what it is.

use super::entry::{self, Kind};
use super::error::excerpt;
use super::fields::{content, is_ellipsis, is_heading};
use super::lines::{Line, MAX_LINE_LEN};
use super::pairs::PairSample;
use super::scan::{Scanner, split_label};
use super::table::{Splitter, is_rule};
use super::{MAX_PADDING, Problem, ReadError};
use crate::ANumber;

const MAX_HEADINGS: usize = 5;
/// Enough to reach the offset on an entry's page, and the end of whatever pandas prints.
const ROWS: usize = 70;

#[derive(Default)]
pub(super) struct Opening {
    pub(super) lines: Vec<Line>,
    /// How many rows were dropped as titles or column names.
    pub(super) headings: usize,
    /// The last of them.
    pub(super) heading: Option<String>,
}

impl Opening {
    pub(super) fn read(
        lines: impl Iterator<Item = Result<Line, ReadError>>,
    ) -> Result<Self, ReadError> {
        let mut opening = Self::default();
        let mut len = 0;
        let mut rows = 0;
        for line in lines {
            let line = line?;
            len += line.text.len();
            rows += usize::from(!content(&line.text).is_empty());
            if rows == 0 && line.number > MAX_PADDING {
                return Err(Problem::EndlessPadding(MAX_PADDING).at(line.number));
            }
            if rows == 0 && len > MAX_LINE_LEN {
                return Err(Problem::TooLong(MAX_LINE_LEN).at(line.number));
            }
            opening.lines.push(line);
            let is_mostly_padding = opening.lines.len() > ROWS + MAX_PADDING as usize;
            if rows == ROWS || len > MAX_LINE_LEN || is_mostly_padding {
                break;
            }
        }
        let first = opening.rows().next().ok_or(Problem::Empty.at(1))?;
        // Mathematica writes its pairs between `<|` and `|>`.
        let row = content(&first.text);
        if row.starts_with('<') && !row.starts_with("<|") {
            return Err(Problem::Html.at(first.number));
        }
        Ok(opening)
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| {
            let row = content(&line.text);
            !row.is_empty() && !is_rule(&line.text) && !is_ellipsis(row)
        })
    }

    fn has_line(&self, test: impl Fn(&str) -> bool) -> bool {
        self.lines.iter().any(|line| test(&line.text))
    }

    pub(super) fn is_synthesized(&self) -> bool {
        self.has_line(|text| text.contains("synthesized from sequence entry"))
    }

    /// The first A-number that begins a row.
    pub(super) fn a_number(&self) -> Option<ANumber> {
        self.rows().find_map(|line| {
            line.text.trim_start().split(|c: char| !c.is_alphanumeric()).next()?.parse().ok()
        })
    }

    /// Which kind of whole entry it is, if it is one.
    pub(super) fn entry_kind(&self) -> Option<Kind> {
        if self.is_json_entry() {
            return Some(Kind::Json);
        }
        if self.has_line(|text| entry::tagged(text).is_some()) {
            return Some(Kind::Internal);
        }
        let has_offset = self.has_line(|text| entry::after_offset_heading(text).is_some());
        (has_offset && self.a_number().is_some()).then_some(Kind::Page)
    }

    fn is_json_entry(&self) -> bool {
        let characters = self.rows().flat_map(|line| line.text.chars());
        let start: String = characters.filter(|c| !c.is_whitespace()).take(4).collect();
        let key = start.trim_start_matches('[').strip_prefix("{\"");
        let has_named_key = key.is_some_and(|key| !key.starts_with(|c: char| c.is_ascii_digit()));
        let is_json_row = |line: &Line| matches!(Splitter::for_row(&line.text), Splitter::Json(_));
        let has_entry_key = ["\"data\"", "\"results\"", "\"number\""]
            .iter()
            .any(|key| self.has_line(|text| text.contains(key)));
        has_named_key && (has_entry_key || !self.rows().next().is_some_and(is_json_row))
    }

    /// Drops the titles and column names that stand before the first term.
    pub(super) fn drop_headings(&mut self) -> Result<(), ReadError> {
        let rows: Vec<&Line> = self.rows().collect();
        let mut candidates = 0..rows.len().min(MAX_HEADINGS + 1);
        let Some(first) = candidates.find(|&at| begins_with_terms(&rows[at..])) else {
            return Err(Problem::NoTerms(excerpt(content(&rows[0].text))).at(rows[0].number));
        };
        let body = rows[first].number;
        self.heading = first.checked_sub(1).map(|at| rows[at].text.clone());
        self.headings = first;
        self.lines.retain(|line| line.number >= body || is_ellipsis(content(&line.text)));
        Ok(())
    }

    /// Drops the line with which pandas ends a table or a column. Says whether it was a column.
    pub(super) fn drop_trailer(&mut self) -> bool {
        let ends_a_column = |text: &str| text.starts_with("Name:") || text.contains("dtype: ");
        let ends_a_table = |text: &str| text.starts_with('[') && text.ends_with(" columns]");
        let is_trailer = |text: &str| ends_a_column(text) || ends_a_table(text);
        let trailer = (1..self.lines.len()).find(|&at| is_trailer(&self.lines[at].text));
        trailer.is_some_and(|at| ends_a_column(&self.lines.remove(at).text))
    }
}

/// Whether the first of these rows has terms, and is no heading.
fn begins_with_terms(rows: &[&Line]) -> bool {
    let row = content(&rows[0].text);
    let is_last = rows.len() == 1;
    let (label, rest) = split_label(row);
    let is_json_row = row.starts_with('{') && row.ends_with('}');
    // A name with a bracket wraps a list, unless it is `a(n)` or a call that asked for one.
    let wraps = rest.split_once(['(', '[']).is_some_and(|(name, inside)| {
        !name.contains(' ') && has_two_numbers(inside) && (is_last || !inside.ends_with([')', ']']))
    });
    // A line such as `offset = 1` has a label too, so it takes more than one term to make a list.
    let is_list = has_two_numbers(rest) || rest.starts_with(['[', '(', '{']) || is_last;
    let is_labelled = !label.is_empty() && !is_heading(rest) && is_list;
    let is_pandas_heading =
        rows[0].text.starts_with([',', '"']) && row.trim_matches(['"', ',']) == "0";
    let is_title = row.ends_with(':') && !is_last;
    let is_bare = !is_heading(row) && label.is_empty() && !is_pandas_heading && !is_title;
    let is_pair = || {
        let pairs = PairSample::of(rows.iter().map(|line| content(&line.text)));
        has_two_numbers(row) && pairs.is_some_and(|pairs| pairs.is_convincing())
    };
    is_bare || is_json_row || wraps || is_labelled || is_pair()
}

fn has_two_numbers(text: &str) -> bool {
    Scanner::default().items(text).nth(1).is_some()
}
