//! Tells a remark from a row that is damaged, and from another list or table.

use super::integer::integer;
use super::text::{self, bare, content, cuts, labelled, tidy};

/// The most numbers in a remark.
const MAX_NUMBERS: usize = 8;

/// The start of a block's first line, which shows what its rows are like.
#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) text: String,
    /// So many numbers of a line are compared with it.
    compared: usize,
}

impl Model {
    pub(super) fn new(first_line: &str, width: usize) -> Self {
        Self { text: format!("{:.400}", content(first_line)), compared: width.max(2) }
    }

    /// Whether a line is something other than one of the rows with a slip of the finger.
    pub(super) fn is_unlike(&self, line: &str) -> bool {
        // Most lines of a long list end here, since they can have no word and no label.
        if !line.contains(|c: char| c.is_alphabetic() || "%>?".contains(c)) {
            return false;
        }
        let text = content(line);
        let own = text::words(&self.text);
        let foreign = text::words(text).iter().filter(|word| !own.contains(word)).count();
        let is_named = foreign > 0 || !labelled(text).label.is_empty();
        let is_a_sentence = foreign >= 2 && cuts(text).nth(foreign).is_none();
        is_a_sentence || is_a_measurement(text) || is_named && !self.resembles(text)
    }

    /// Whether a line has a row's text before its first number, or between its numbers.
    fn resembles(&self, text: &str) -> bool {
        text::opening(text) == text::opening(&self.text) || self.is_joined_alike(text)
    }

    fn is_joined_alike(&self, text: &str) -> bool {
        let joints = |text| -> Vec<String> {
            cuts(text).take(self.compared).skip(1).map(|cut| tidy(cut.gap)).collect()
        };
        let own = joints(&self.text);
        // Commas and spaces are too common to outweigh a label, as in `Last: 10, 23`.
        let are_plain = own.iter().all(|joint| bare(joint).is_empty());
        let has_a_label = !labelled(text).label.is_empty();
        !own.is_empty() && joints(text) == own && !(are_plain && has_a_label)
    }
}

/// Whether a line is one number with a unit that no term could have, such as `25.0%` or `0.25 s`.
pub(super) fn is_a_measurement(line: &str) -> bool {
    let mut numbers = cuts(content(line));
    let Some(only) = numbers.next().filter(|cut| cut.gap.is_empty()) else { return false };
    let unit = numbers.rest.trim_start();
    let is_a_fraction = only.cell.contains('.') && only.cell.parse::<f64>().is_ok();
    let has_a_unit = !unit.is_empty() && unit.chars().all(char::is_alphabetic);
    unit == "%" || is_a_fraction && has_a_unit
}

/// Whether a line is a few words with at most a few numbers among them, which are no list.
pub(super) fn is_a_remark(line: &str) -> bool {
    let text = content(line);
    if !text::has_a_number(text) || is_a_measurement(text) {
        return true;
    }
    text.contains(char::is_alphabetic)
        && cuts(text).nth(MAX_NUMBERS).is_none()
        && !holds_a_list(text)
}

/// Whether two integers follow each other with only a separator between. A point in parentheses, and a
/// count such as `2,015 steps`, are no list.
pub(super) fn holds_a_list(text: &str) -> bool {
    let mut numbers = cuts(text);
    let mut is_after_an_integer = false;
    let mut opens_a_point = false;
    while let Some(cut) = numbers.next() {
        let is_an_integer = integer(cut.cell).is_ok();
        let is_a_separator =
            cut.gap.chars().all(|c| c.is_whitespace() || ",;|&[](){}>→-\"'".contains(c));
        // A dash alone is a part of a date or a range.
        if is_after_an_integer && is_an_integer && is_a_separator && cut.gap != "-" {
            let ends_a_point = opens_a_point && numbers.rest.trim_start().starts_with(')');
            let is_a_count = cut.gap == "," && cut.cell.len() == 3;
            let is_counted = numbers.rest.trim_start().starts_with(char::is_alphabetic);
            let begins_a_point = cut.gap.trim() == "(";
            if !(ends_a_point || begins_a_point || is_a_count && is_counted) {
                return true;
            }
        }
        is_after_an_integer = is_an_integer;
        opens_a_point = cut.gap.trim_end().ends_with('(');
    }
    false
}

/// A line without its numbers. Two remarks that have the same are rows of a table.
pub(super) fn wording(line: &str) -> String {
    let mut numbers = cuts(content(line));
    let gaps: Vec<String> = numbers.by_ref().map(|cut| bare(cut.gap)).collect();
    gaps.join("#") + &bare(numbers.rest)
}
