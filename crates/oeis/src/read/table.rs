//! A table: lines that have the same text between their numbers.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::text::{self, CLOSERS, OPENERS, bare, content, cuts, number, uncommented, words};

pub(super) type Cells<'a> = Vec<Cow<'a, str>>;

#[derive(Clone, Debug)]
pub(super) enum Table {
    /// The text before each number of a row, and after the last.
    Gaps { gaps: Vec<String>, tail: String },
    /// Cells with a delimiter between them, for a table in which some are words or may be empty.
    /// A row has a number in the cell `numeric`.
    Delimited { delimiter: char, width: usize, numeric: usize },
    /// JSON Lines, with these keys.
    Json(Vec<String>),
}

impl Table {
    /// The table that begins with this line. A heading shows that its cells have a delimiter.
    pub(super) fn beginning_with(line: &str, has_a_heading: bool) -> Option<Self> {
        Self::of_json(line)
            .or_else(|| Self::delimited(line, has_a_heading))
            .or_else(|| Self::of_gaps(line))
    }

    fn of_json(line: &str) -> Option<Self> {
        let keys: Vec<String> = json_object(content(line))?.keys().cloned().collect();
        keys.iter().all(|key| is_a_name(key)).then_some(Self::Json(keys))
    }

    fn delimited(line: &str, has_a_heading: bool) -> Option<Self> {
        let delimiter = delimiter_of(line);
        let cells = split(line, delimiter);
        let width = width_of(&cells);
        let numeric = cells.iter().position(|cell| number(cell).is_some())?;
        // The comma in `(2, -1)` is no delimiter.
        let splits_brackets =
            cells.iter().any(|cell| cell.starts_with(OPENERS) != cell.ends_with(CLOSERS));
        if width <= 2 || splits_brackets {
            return None;
        }
        let may_be_a_sentence = is_punctuated(content(line)) || delimiter == ' ' && numeric > 0;
        let has_words_as_cells = !may_be_a_sentence && !words(content(line)).is_empty();
        (has_a_heading || has_words_as_cells).then_some(Self::Delimited {
            delimiter,
            width,
            numeric,
        })
    }

    pub(super) fn of_gaps(line: &str) -> Option<Self> {
        let mut numbers = cuts(content(line));
        let gaps: Vec<String> = numbers.by_ref().map(|cut| cut.gap.to_owned()).collect();
        let tail = numbers.rest.trim_end_matches('.').to_owned();
        (!gaps.is_empty()).then_some(Self::Gaps { gaps, tail })
    }

    pub(super) fn width(&self) -> usize {
        match self {
            Self::Gaps { gaps, .. } => gaps.len(),
            Self::Delimited { width, .. } => *width,
            Self::Json(keys) => keys.len(),
        }
    }

    /// Whether it has only numbers and plain separators, as a list that is wrapped has too.
    pub(super) fn is_plain(&self) -> bool {
        let Self::Gaps { gaps, tail } = self else { return false };
        gaps.iter().chain([tail]).all(|gap| bare(gap).is_empty())
    }

    /// What each row calls its cells.
    pub(super) fn names_in_a_row(&self) -> Vec<String> {
        match self {
            Self::Gaps { gaps, .. } => {
                // In `path: 1, 10, 3`, the word is the label of a list and names no cell.
                let labels_a_list = |at: usize| {
                    gaps[at].trim_end().ends_with([':', '='])
                        && gaps.get(at + 1).is_some_and(|next| next.trim() == ",")
                };
                let name =
                    |at| if labels_a_list(at) { String::new() } else { text::name_in(&gaps[at]) };
                (0..gaps.len()).map(name).collect()
            }
            Self::Delimited { .. } => Vec::new(),
            Self::Json(keys) => keys.clone(),
        }
    }

    /// The cells of a line, if it is one of the rows.
    pub(super) fn cells<'a>(&self, line: &'a str) -> Option<Cells<'a>> {
        match self {
            Self::Gaps { gaps, tail } => {
                let mut numbers = cuts(content(line));
                let mut cells = Vec::with_capacity(gaps.len());
                for gap in gaps {
                    cells.push(numbers.next().filter(|cut| is_alike(cut.gap, gap))?.cell.into());
                }
                let has_more = numbers.next().is_some();
                let end = numbers.rest.trim_end_matches('.');
                // Punctuation shows where a row's numbers are, so any words may follow them.
                let has_a_note = |end| gaps.len() > 1 && !self.is_plain() && !words(end).is_empty();
                let ends_alike = || is_alike(end, tail) || has_a_note(end) || has_a_note(tail);
                (!has_more && ends_alike()).then_some(cells)
            }
            &Self::Delimited { delimiter, width, numeric } => {
                let mut cells = split(line, delimiter);
                let fits = cells.len() >= width && width_of(&cells) <= width;
                cells.truncate(width);
                (fits && number(&cells[numeric]).is_some()).then_some(cells)
            }
            Self::Json(keys) => {
                let row = json_object(content(line)).filter(|row| row.len() == keys.len())?;
                let cell = |key| match row.get(key)? {
                    Value::Null => Some("".into()),
                    value => Some(value.to_string().replace('"', "").into()),
                };
                keys.iter().map(cell).collect()
            }
        }
    }
}

/// The names that a line gives to so many columns, if it is their heading.
pub(super) fn names_over(heading: &str, row: &str, width: usize) -> Option<Vec<String>> {
    let delimiter = delimiter_of(heading);
    let mut names = names_in(heading);
    // pandas and R print no name over their row counters.
    if delimiter == ' ' && names.len() + 1 == width && heading.starts_with(' ') {
        names.insert(0, String::new());
    }
    if is_punctuated(row) && names.len() != width {
        let heading = heading.replace("a(n)", "term");
        let words = heading.split(|c: char| !c.is_alphanumeric() && c != '_');
        names = words.filter(|name| !name.is_empty()).map(str::to_owned).collect();
    }
    let is_split_alike =
        width <= 2 || is_punctuated(row) || (delimiter == ' ') == (delimiter_of(row) == ' ');
    (names.len() == width && is_split_alike).then_some(names)
}

/// The cells of a line, as its own delimiter splits it.
pub(super) fn names_in(line: &str) -> Vec<String> {
    let cells = split(line, delimiter_of(line));
    cells[..width_of(&cells)].iter().map(Cow::to_string).collect()
}

/// Whether two gaps are the same but for their spacing, their plain separators and any word that is a
/// value, as `white` is in `colour=white`.
fn is_alike(one: &str, other: &str) -> bool {
    // Most gaps are empty or one byte, for which `==` and its call of `memcmp` are far slower.
    one.bytes().eq(other.bytes()) || without_values(one) == without_values(other)
}

fn without_values(gap: &str) -> String {
    let mut is_a_value = false;
    let mut fixed = bare(gap);
    fixed.retain(|c| {
        is_a_value = c == '=' || is_a_value && c.is_alphabetic();
        c == '=' || !is_a_value
    });
    fixed
}

/// Whether a key of a JSON object is no index. An object of indices is a run of pairs, and no row.
pub(super) fn is_a_name(key: &str) -> bool {
    key.parse::<i64>().is_err()
}

fn json_object(row: &str) -> Option<Map<String, Value>> {
    row.starts_with('{').then(|| serde_json::from_str(row).ok())?
}

fn is_punctuated(row: &str) -> bool {
    row.contains(OPENERS) || row.contains(CLOSERS) || row.contains([':', '=', '>', '→'])
}

fn delimiter_of(line: &str) -> char {
    ['\t', ';', '|', '&', ','].into_iter().find(|&c| uncommented(line).contains(c)).unwrap_or(' ')
}

/// A delimiter inside quotes is a part of its cell.
fn split(line: &str, delimiter: char) -> Cells<'_> {
    let has_a_comment = uncommented(line).len() < line.trim().len();
    let before_it = line.split(" #").next().filter(|_| has_a_comment);
    let line = before_it.unwrap_or(line).trim_matches([' ', '|', '\\']);
    let mut is_quoted = false;
    let cells = line.split(|c| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    });
    let cells = cells.filter(|cell| delimiter != ' ' || !cell.is_empty());
    cells.map(|cell| cell.trim().trim_matches('"').into()).collect()
}

/// Spreadsheets add empty cells at the end of a row, which do not count.
fn width_of(cells: &[impl AsRef<str>]) -> usize {
    cells.iter().rposition(|cell| !cell.as_ref().is_empty()).map_or(0, |last| last + 1)
}
