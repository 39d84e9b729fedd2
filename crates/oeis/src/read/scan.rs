//! A text as its numbers and the gaps between them. Lists and pairs differ only in their gaps.

use super::fields::integer;

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];

/// A number, and what stands before it.
#[derive(Debug)]
pub(super) struct Item<'a> {
    /// Without spaces and quotes. A line end counts as a comma.
    pub(super) gap: String,
    pub(super) number: &'a str,
}

/// Carries a gap from one row to the next.
#[derive(Debug, Default)]
pub(super) struct Scanner {
    pub(super) gap: String,
}

impl Scanner {
    /// The digits in a word such as `int64` are no number, and the letters in `1O` belong to one.
    pub(super) fn items<'a>(&mut self, row: &'a str) -> impl Iterator<Item = Item<'a>> {
        let mut rest = row;
        let mut follows_word = false;
        std::iter::from_fn(move || {
            while let Some(next) = rest.chars().next() {
                let continues_dots = next == '.' && self.gap.ends_with('.');
                let digits = rest
                    .strip_prefix(['-', '−', '+', '.'])
                    .filter(|_| !follows_word && !continues_dots)
                    .unwrap_or(rest);
                if digits.starts_with(|c: char| c.is_ascii_digit()) && !follows_word {
                    let number;
                    (number, rest) = rest.split_at(rest.len() - digits.len() + number_len(digits));
                    follows_word = true;
                    return Some(Item { gap: std::mem::take(&mut self.gap), number });
                }
                rest = &rest[next.len_utf8()..];
                follows_word = next.is_alphanumeric() || next == '%';
                self.gap
                    .extend((!next.is_whitespace() && !matches!(next, '"' | '\'')).then_some(next));
            }
            self.gap.extend((!self.gap.ends_with(',')).then_some(','));
            None
        })
    }
}

fn number_len(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| match c {
        '+' | '-' => !text[..at].ends_with(['e', 'E']),
        '.' => text[at..].starts_with(".."),
        _ => !c.is_alphanumeric() && c != '_' && c != char::REPLACEMENT_CHARACTER,
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// How many more brackets a text opens than it closes.
pub(super) fn depth_change(text: &str) -> i64 {
    text.matches(OPENERS).count() as i64 - text.matches(CLOSERS).count() as i64
}

/// A gap without its brackets, and without the names before them, as in `array([`.
pub(super) fn unwrapped(gap: &str) -> String {
    let is_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '!');
    let parts = gap
        .split_inclusive(OPENERS)
        .map(|part| part.strip_suffix(OPENERS).map_or(part, |part| part.trim_end_matches(is_name)));
    parts.flat_map(str::chars).filter(|c| !CLOSERS.contains(c)).collect()
}

/// Splits a list's first row into its label and the rest. A label is an A-number, a prompt, or all
/// up to an `=` or a `:` outside brackets, as in `Out[3]=`, `%1 =` and `terms:`.
pub(super) fn split_label(row: &str) -> (&str, &str) {
    let mut depth = 0;
    let mut end = 0;
    if row.get(..7).is_some_and(|word| word.parse::<crate::ANumber>().is_ok()) {
        end = 7;
    }
    for (at, c) in row.char_indices() {
        depth += depth_change(c.encode_utf8(&mut [0; 4]));
        let before = &row[..at];
        let is_named = || before.starts_with(|c: char| c.is_alphabetic() || matches!(c, '%' | '$'));
        let ends_a_label = match c {
            '=' | ':' => is_named(),
            '>' | '?' => !before.contains(|c: char| c.is_ascii_digit()),
            _ => false,
        };
        if depth == 0 && ends_a_label {
            end = at + 1;
        } else if depth == 0 && c == ',' {
            break;
        }
    }
    (row[..end].trim_end(), super::fields::content(&row[end..]))
}

/// The count in a row such as `[5] 17 4 7`, and the rest of the row.
pub(super) fn split_counter(row: &str) -> Option<(i64, &str)> {
    let (count, rest) = row.strip_prefix('[')?.split_once("] ")?;
    Some((integer(count.trim()).ok()?, rest))
}
