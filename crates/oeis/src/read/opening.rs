//! The first lines of a file, which tell what it is.

use super::error::excerpt;
use super::fields::{content, integer, is_heading, names_two_columns};
use super::lines::{Line, MAX_LINE_LEN};
use super::{Format, MAX_PADDING, Problem, ReadError, entry, rows};

const MAX_HEADINGS: usize = 5;

pub(super) struct Opening(Vec<Line>);

impl Opening {
    /// Reads past any headings and two more rows.
    pub(super) fn read(
        lines: impl Iterator<Item = Result<Line, ReadError>>,
    ) -> Result<Self, ReadError> {
        let (mut opening, mut len, mut rows) = (Self(Vec::new()), 0, 0);
        for line in lines {
            let line = line?;
            (len, rows) =
                (len + line.text.len(), rows + usize::from(!content(&line.text).is_empty()));
            match (rows, line.number) {
                (0, MAX_PADDING..) => {
                    return Err(Problem::EndlessPadding(MAX_PADDING).at(line.number));
                }
                (0, _) if len > MAX_LINE_LEN => {
                    return Err(Problem::TooLong(MAX_LINE_LEN).at(line.number));
                }
                _ => opening.0.push(line),
            }
            if rows == MAX_HEADINGS + 2
                || len > MAX_LINE_LEN
                || opening.0.len() as u64 > MAX_PADDING
            {
                break;
            }
        }
        let first = opening.rows().next().map(|(line, row)| (line, row.starts_with('<')));
        match first {
            None => Err(Problem::Empty.at(1)),
            Some((line, true)) => Err(Problem::Html.at(line)),
            Some(_) => Ok(opening),
        }
    }

    fn rows(&self) -> impl Iterator<Item = (u64, &str)> {
        self.0
            .iter()
            .map(|line| (line.number, content(&line.text)))
            .filter(|(_, row)| !row.is_empty())
    }

    fn headings(&self) -> usize {
        self.rows().take_while(|(_, row)| is_heading(row)).count()
    }

    pub(super) fn is_json(&self) -> bool {
        let mut start = self.rows().flat_map(|(_, row)| row.chars()).filter(|c| !c.is_whitespace());
        matches!(
            [start.next(), start.next(), start.next()],
            [Some('{'), Some('"'), _] | [Some('['), Some('{'), Some('"')]
        )
    }

    pub(super) fn is_synthesized(&self) -> bool {
        self.0.iter().any(|line| line.text.contains("synthesized from sequence entry"))
    }

    pub(super) fn format(&self, has_bfile_name: bool) -> Format {
        let index = |(_, row)| integer(rows::pair(row).ok()?.0).ok();
        let mut indices = self.rows().skip(self.headings()).map(index);
        match (indices.next().flatten(), indices.next().flatten()) {
            _ if self.is_json()
                || self.0.iter().any(|line| entry::tagged(&line.text).is_some()) =>
            {
                Format::Entry
            }
            _ if has_bfile_name
                || self.rows().take(self.headings()).any(|(_, row)| names_two_columns(row)) =>
            {
                Format::BFile
            }
            (Some(first), Some(second)) if first.abs_diff(second) == 1 => Format::BFile,
            _ => Format::List,
        }
    }

    /// How many headings there are, and the lines after them.
    pub(super) fn into_body(mut self, format: Format) -> Result<(usize, Vec<Line>), ReadError> {
        if format == Format::Entry {
            return Ok((0, self.0));
        }
        let headings = self.headings();
        let body =
            self.rows().nth(headings).map(|(line, _)| line).filter(|_| headings <= MAX_HEADINGS);
        let Some(body) = body else {
            let (line, row) = self.rows().next().unwrap_or((1, ""));
            return Err(Problem::NoTerms(excerpt(row)).at(line));
        };
        self.0.retain(|line| line.number >= body);
        Ok((headings, self.0))
    }
}
