//! The rows of b-files and of lists.

use super::Problem;
use super::fields::{fields, integer};

/// Checks that a b-file's indices go up by one, or down by one as they do for a constant's digits.
#[derive(Debug, Default)]
pub(super) struct BFileRows {
    previous: Option<i64>,
    descends: Option<bool>,
}

/// The index and the term in a row.
pub(super) fn pair(content: &str) -> Result<(&str, &str), Problem> {
    let mut row = fields(content);
    match (row.next(), row.next(), row.next()) {
        (Some(index), Some(term), None) => Ok((index, term)),
        _ => Err(Problem::FieldCount(fields(content).count())),
    }
}

impl BFileRows {
    pub(super) fn read(&mut self, content: &str) -> Result<(i64, i64), Problem> {
        let (index, value) = pair(content)?;
        let (index, value) = (integer(index)?, integer(value)?);
        match self.previous.replace(index) {
            Some(previous) if previous == index => Err(Problem::RepeatedIndex(index)),
            Some(previous)
                if previous.abs_diff(index) > 1
                    || *self.descends.get_or_insert(index < previous) != (index < previous) =>
            {
                Err(Problem::IndexGap(previous, index))
            }
            _ => Ok((index, value)),
        }
    }
}

/// Follows the brackets round a list.
#[derive(Debug, Default)]
pub(super) struct ListRows {
    has_begun: bool,
    closer: Option<char>,
    has_ended: bool,
}

impl ListRows {
    pub(super) fn read(&mut self, mut content: &str) -> Result<Vec<i64>, Problem> {
        if !std::mem::replace(&mut self.has_begun, true) {
            let brackets = [('[', ']'), ('(', ')'), ('{', '}')];
            self.closer = brackets
                .into_iter()
                .find(|&(open, _)| content.starts_with(open))
                .map(|(_, close)| close);
            content = &content[usize::from(self.closer.is_some())..];
        }
        let had_ended = self.has_ended;
        if let Some(inside) = self.closer.and_then(|closer| content.strip_suffix(closer)) {
            (content, self.closer, self.has_ended) = (inside.trim_end(), None, true);
        }
        if let Some(listed) = content.strip_suffix("...").or_else(|| content.strip_suffix('…')) {
            (content, self.has_ended) = (listed, true);
        }
        match super::fields::content(content) {
            "" => Ok(Vec::new()),
            _ if had_ended => Err(Problem::Brackets),
            terms => fields(terms).map(integer).collect(),
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.closer.is_some()
    }
}
