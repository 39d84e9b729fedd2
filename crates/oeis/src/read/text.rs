//! A line as its numbers and the text between them.

use crate::ANumber;

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];
/// The words that a sweep writes for a walk that gives no term.
pub(super) const MARKS: [&str; 3] = ["step-limit", "reach-limit", "endless"];
/// What programs print in place of a number. Taking one for a word or a comment would drop a term.
const NON_NUMBERS: [&str; 14] = [
    "NaN", "nan", "None", "null", "NULL", "NA", "inf", "Inf", "#N/A", "#VALUE!", "#DIV/0!",
    "#NUM!", "#REF!", "#NAME?",
];

/// The line without its comment.
pub(super) fn uncommented(line: &str) -> &str {
    // In `Move #1`, the sign numbers what the word names.
    let numbers_a_word = |at: usize| {
        line[..at].trim_end().ends_with(char::is_alphabetic) && number(&line[at + 1..]).is_some()
    };
    let mut signs = line.match_indices('#').map(|(at, _)| at);
    let comment = signs.find(|&at| stand_in(&line[at..]).is_none() && !numbers_a_word(at));
    let rest = line[..comment.unwrap_or(line.len())].trim();
    // A spreadsheet quotes a comment that holds a comma.
    if rest == "\"" { "" } else { rest }
}

/// The same, without the empty cells that spreadsheets add at the ends.
pub(super) fn content(line: &str) -> &str {
    uncommented(line).trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';')
}

/// Whether a line says nothing: it is blank, a comment, dots, a lone bracket or a heading's underline.
pub(super) fn is_padding(line: &str) -> bool {
    content(line).chars().all(|c| c.is_whitespace() || ",;-|+:=_*$\\\"[](){}.…⋮".contains(c))
}

/// Whether a line has a number that could be a term, as `25.0%` and `0.25 s` could not.
pub(super) fn has_a_number(line: &str) -> bool {
    let mut numbers = cuts(content(line));
    let Some(first) = numbers.next() else { return false };
    let unit = numbers.rest.trim_start();
    let is_a_fraction = first.cell.contains('.') && first.cell.parse::<f64>().is_ok();
    let is_a_word = !unit.is_empty() && unit.chars().all(char::is_alphabetic);
    let is_a_measurement = unit == "%" || (is_a_fraction && is_a_word);
    !(is_a_measurement && first.gap.is_empty())
}

/// Whether some text has dots that stand for terms left out.
pub(super) fn has_ellipsis(text: &str) -> bool {
    text.contains("..") || text.contains(['…', '⋮'])
}

/// Whether a line has such dots, and says nothing else.
pub(super) fn is_dots(line: &str) -> bool {
    is_padding(line) && has_ellipsis(content(line))
}

/// A number, or what stands in for one, and the text before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut<'a> {
    pub(super) gap: &'a str,
    pub(super) cell: &'a str,
}

/// The numbers of a text. The digits in a word such as `int64` are none, and the letter in `1O`
/// belongs to one.
pub(super) struct Cuts<'a> {
    /// What follows the latest number.
    pub(super) rest: &'a str,
    follows_a_word: bool,
}

pub(super) fn cuts(text: &str) -> Cuts<'_> {
    Cuts { rest: text, follows_a_word: false }
}

impl<'a> Iterator for Cuts<'a> {
    type Item = Cut<'a>;

    fn next(&mut self) -> Option<Cut<'a>> {
        for (at, c) in self.rest.char_indices() {
            let (gap, text) = self.rest.split_at(at);
            let continues_dots = c == '.' && gap.ends_with('.');
            if !self.follows_a_word
                && !continues_dots
                && let Some(cell) = number(text).or_else(|| stand_in(text))
            {
                self.rest = &text[cell.len()..];
                self.follows_a_word = true;
                return Some(Cut { gap, cell });
            }
            self.follows_a_word = c.is_alphanumeric() || c == '%';
        }
        None
    }
}

/// The number that a text begins with.
pub(super) fn number(text: &str) -> Option<&str> {
    let digits = text.strip_prefix(['-', '−', '+', '.']).unwrap_or(text);
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let ends = |&(at, c): &(usize, char)| match c {
        '+' | '-' => !digits[..at].ends_with(['e', 'E']),
        '.' => digits[at..].starts_with(".."),
        _ => !c.is_alphanumeric() && c != '_' && c != char::REPLACEMENT_CHARACTER,
    };
    let len = digits.char_indices().find(ends).map_or(digits.len(), |(at, _)| at);
    Some(&text[..text.len() - digits.len() + len])
}

fn stand_in(text: &str) -> Option<&str> {
    if !text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '#') {
        return None;
    }
    let is_next = |word: &&str| {
        text.strip_prefix(*word).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    MARKS.into_iter().chain(NON_NUMBERS).find(is_next)
}

/// A gap without spaces, quotes and TeX's markup. One space follows each word.
pub(super) fn tidy(gap: &str) -> String {
    let mut tidied = String::new();
    let mut rest = gap;
    while let Some(c) = rest.chars().next() {
        let word_len = |text: &str| {
            text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
        };
        let (token, after) = match c {
            '\\' if rest[1..].starts_with([',', ';', '(', ')', '[', ']']) => rest.split_at(2),
            '\\' => rest.split_at(1 + word_len(&rest[1..])),
            _ if c.is_alphanumeric() => rest.split_at(word_len(rest)),
            _ => rest.split_at(c.len_utf8()),
        };
        rest = after;
        match token {
            "\\to" | "\\rightarrow" | "\\mapsto" => tidied.push('→'),
            _ if c == '\\' => tidied.extend(token.contains("dots").then_some('…')),
            _ if c.is_alphanumeric() => tidied.extend([token, " "]),
            _ if c.is_whitespace() || "\"'$".contains(c) => {}
            _ => tidied.push(c),
        }
    }
    tidied
}

/// The same in small letters and without plain separators, any of which may stand for another.
pub(super) fn bare(gap: &str) -> String {
    let mut tidied = tidy(gap).to_lowercase();
    if !tidied.contains(",,") && !tidied.contains(";;") {
        tidied.retain(|c| !",;|&".contains(c));
    }
    tidied
}

/// The [`bare`] text before the first number, if there is a number.
pub(super) fn opening(text: &str) -> Option<String> {
    cuts(text).next().map(|cut| bare(cut.gap))
}

/// The words between a text's numbers. A single letter may be a mistyped digit, so it is none.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut cuts = cuts(text);
    let mut gaps: Vec<String> =
        cuts.by_ref().filter(|cut| cut.gap.len() > 1).map(|cut| tidy(cut.gap)).collect();
    gaps.push(tidy(cuts.rest));
    let tokens = gaps.iter().flat_map(|gap| gap.split(|c: char| !c.is_alphanumeric()));
    let is_word =
        |token: &&str| token.chars().count() > 1 && token.chars().all(char::is_alphabetic);
    tokens.filter(is_word).map(str::to_owned).collect()
}

/// The name that a gap gives to the number after it, as in `x=`, `"n": ` and `step `.
pub(super) fn name_in(gap: &str) -> String {
    let tidied = tidy(&gap.replace("a(n)", "term"));
    let named = tidied.trim_end_matches(['=', ':', ' ', '#']);
    named.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default().to_owned()
}

/// How many more brackets a text opens than it closes.
pub(super) fn depth_change(text: &str) -> i64 {
    text.matches(OPENERS).count() as i64 - text.matches(CLOSERS).count() as i64
}

/// A line's label, and what it labels.
pub(super) struct Labelled<'a> {
    pub(super) label: &'a str,
    pub(super) rest: &'a str,
}

/// A label is an A-number, a prompt, or all up to an `=` or a `:` outside brackets, as in `Out[3]=`,
/// `%1 =` and `terms:`. It may be empty.
pub(super) fn labelled(text: &str) -> Labelled<'_> {
    let is_named = text.starts_with(|c: char| c.is_alphabetic() || "%$\"".contains(c));
    let begins_with_an_a_number = text.get(..7).is_some_and(|word| word.parse::<ANumber>().is_ok());
    let mut end = if begins_with_an_a_number { 7 } else { 0 };
    let mut depth = 0;
    let mut may_be_a_prompt = stand_in(text).is_none() && !text.starts_with("->");
    for (at, c) in text.char_indices() {
        depth += i64::from(OPENERS.contains(&c)) - i64::from(CLOSERS.contains(&c));
        may_be_a_prompt &= !c.is_ascii_digit();
        match c {
            '=' | ':' if depth == 0 && is_named => end = at + 1,
            '>' | '?' if depth == 0 && may_be_a_prompt => end = at + 1,
            ',' if depth == 0 => break,
            _ => {}
        }
    }
    let rest = text[end..].trim_start_matches([' ', '\t', ',']);
    Labelled { label: text[..end].trim_end(), rest }
}
