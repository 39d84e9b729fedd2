//! Tells a remark from a row that is damaged, and from another list or table.

use super::text::{self, Labelled, bare, content, cuts, labelled, tidy};

/// The most numbers in a remark.
const MAX_NUMBERS: usize = 8;

/// Whether a line is something other than a row like `model`, of so many cells, with a slip of the finger.
pub(super) fn is_unlike(line: &str, model: &str, width: usize) -> bool {
    // Most lines of a long list end here, since they can have no word and no label.
    if !line.contains(|c: char| c.is_alphabetic() || "%>?".contains(c)) {
        return false;
    }
    let text = content(line);
    let own = text::words(model);
    let foreign = text::words(text).iter().filter(|word| !own.contains(word)).count();
    let is_named = foreign > 0 || !labelled(text).label.is_empty();
    let is_a_sentence = foreign >= 2 && cuts(text).nth(foreign).is_none();
    let is_a_measurement = cuts(text).next().is_some() && !text::has_a_number(text);
    is_a_sentence || is_a_measurement || is_named && !resembles(text, model, width)
}

/// Whether a line has the model's text before its first number, or between its first few.
fn resembles(text: &str, model: &str, width: usize) -> bool {
    let joints = |text| -> Vec<String> {
        cuts(text).take(width.max(2)).skip(1).map(|cut| tidy(cut.gap)).collect()
    };
    let own = joints(model);
    // Commas and spaces are too common to outweigh a label, as in `Last: 10, 23`.
    let are_plain = own.iter().all(|joint| bare(joint).is_empty());
    let has_a_label = !labelled(text).label.is_empty();
    let is_joined_alike = !own.is_empty() && joints(text) == own && !(are_plain && has_a_label);
    is_joined_alike || text::opening(text) == text::opening(model)
}

/// Whether a line is a few words with at most a few numbers among them, which are no list.
pub(super) fn is_a_remark(line: &str) -> bool {
    let text = content(line);
    let Labelled { label, rest } = labelled(text);
    let labels_a_list = !label.is_empty() && rest.starts_with('[');
    !labels_a_list
        && cuts(text).nth(MAX_NUMBERS).is_none()
        && wording(text).contains(char::is_alphabetic)
        && text::depth_change(text) == 0
        && !holds_a_list(text)
}

/// Whether two numbers follow each other with only a separator between. A point in parentheses, a date,
/// and a count such as `2,015 steps` are no list.
pub(super) fn holds_a_list(text: &str) -> bool {
    let mut numbers = cuts(text);
    let Some(mut previous) = numbers.next() else { return false };
    while let Some(cut) = numbers.next() {
        let (gap, after) = (cut.gap, numbers.rest.trim_start());
        let is_a_separator =
            gap.chars().all(|c| c.is_whitespace() || ",;|&[](){}>→-\"'".contains(c));
        let ends_a_point = previous.gap.trim_end().ends_with('(') && after.starts_with(')');
        let is_in_a_point = gap.trim() == "(" || ends_a_point;
        let is_a_count =
            gap == "," && cut.cell.len() == 3 && after.starts_with(char::is_alphabetic);
        // Each term may have a wrapper of its own, as in `int64(1), int64(10)`.
        let is_wrapped = gap.starts_with("),") && gap.ends_with('(');
        if is_wrapped || (is_a_separator && gap != "-" && !is_in_a_point && !is_a_count) {
            return true;
        }
        previous = cut;
    }
    false
}

/// A line without its numbers.
pub(super) fn wording(line: &str) -> String {
    let mut numbers = cuts(content(line));
    let gaps: Vec<String> = numbers.by_ref().map(|cut| bare(cut.gap)).collect();
    gaps.join("#") + &bare(numbers.rest)
}
