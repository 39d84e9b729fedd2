//! The first lines of a file, which tell what it is.

use super::entry::{self, Kind};
use super::lines::{Line, MAX_LINE_LEN};
use super::text::content;
use super::{Problem, ReadError};
use crate::ANumber;

/// Every table or list that may hold the terms must begin within this many lines that are not blank.
const ROWS: usize = 1000;
/// The most lines in a row that may give no term.
pub(super) const MAX_PADDING: u64 = 100_000;
/// No more lines than this are looked at, blank ones included.
pub(super) const MAX_LINES: usize = ROWS + MAX_PADDING as usize;
/// Enough to reach the offset on an entry's page.
const ROWS_OF_AN_ENTRY: usize = 70;

pub(super) struct Opening(pub(super) Vec<Line>);

impl Opening {
    pub(super) fn read(
        lines: impl Iterator<Item = Result<Line, ReadError>>,
    ) -> Result<Self, ReadError> {
        let mut opening = Self(Vec::new());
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
            opening.0.push(line);
            if rows == ROWS || len > MAX_LINE_LEN || opening.0.len() == MAX_LINES {
                break;
            }
        }
        let mut written = opening.0.iter().filter(|line| !content(&line.text).is_empty());
        let first = written.next().ok_or(Problem::Empty.at(1))?;
        let tag = content(&first.text).strip_prefix('<').unwrap_or_default();
        if tag.starts_with(|c: char| c.is_alphabetic() || "!?".contains(c)) {
            return Err(Problem::Html.at(first.number));
        }
        Ok(opening)
    }

    fn first_rows(&self) -> impl Iterator<Item = &str> {
        let rows =
            self.0.iter().map(|line| line.text.trim()).filter(|text| !content(text).is_empty());
        rows.take(ROWS_OF_AN_ENTRY)
    }

    pub(super) fn is_synthesized(&self) -> bool {
        self.0.iter().any(|line| line.text.contains("synthesized from sequence entry"))
    }

    /// The first A-number that begins a row.
    pub(super) fn a_number(&self) -> Option<ANumber> {
        self.first_rows()
            .find_map(|row| row.split(|c: char| !c.is_alphanumeric()).next()?.parse().ok())
    }

    /// Which kind of whole entry it is, if it is one.
    pub(super) fn entry_kind(&self) -> Option<Kind> {
        let has_key = |key: &&str| self.first_rows().any(|row| row.replace(' ', "").contains(key));
        let is_json = self.first_rows().next().is_some_and(|row| row.starts_with(['{', '[']));
        if is_json && ["\"data\":\"", "\"results\""].iter().any(has_key) {
            return Some(Kind::Json);
        }
        if self.first_rows().any(|row| entry::tagged(row).is_some()) {
            return Some(Kind::Internal);
        }
        let has_offset = self.first_rows().any(|row| entry::after_offset_heading(row).is_some());
        (has_offset && self.a_number().is_some()).then_some(Kind::Page)
    }
}
