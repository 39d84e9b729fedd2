//! What a table's columns are called, and which of those names mean something.

use std::cmp::Reverse;

use super::Hints;
use super::lines::Line;
use super::table;
use super::text::{content, cuts, is_padding, number};

/// Names that mean "the terms" in any table.
const OF_TERMS: [&str; 4] = ["a(n)", "value", "term", "sequence"];
/// Names that mean them if they are expected to be the squares, which the rule language calls `n`.
const OF_SQUARES: [&str; 4] = ["square", "cell", "path", "tour"];
/// Names of the b-file's index. Any other column that goes up only counts the rows.
pub(super) const OF_INDICES: [&str; 4] = ["index", "n", "i", "k"];
/// Names of the two coordinates.
pub(super) const OF_POINTS: [[&str; 2]; 4] =
    [["x", "y"], ["col", "row"], ["column", "row"], ["q", "r"]];
/// Names of a first column that is no index, even if it counts.
pub(super) const OF_OTHERS: [&str; 4] = ["step", "x", "row", "col"];

/// So many lines above the rows are looked at, since a row of units may stand between.
const NEARBY: usize = 3;

/// A line that names the columns of a table.
pub(super) struct Heading {
    /// Its position in the opening.
    pub(super) position: usize,
    pub(super) names: Vec<String>,
    /// How many of them mean something to the reader.
    pub(super) known: usize,
}

impl Heading {
    /// Of the last lines `above` a row, the one with the best names for so many columns.
    pub(super) fn among(above: &[Line], row: &str, width: usize, hints: &Hints) -> Option<Self> {
        let written = above.iter().enumerate().rev().filter(|(_, line)| !is_padding(&line.text));
        let nearby = written.take(NEARBY);
        let headings = nearby.map_while(|(at, line)| Self::of(at, line, row, width, hints));
        headings.min_by_key(|heading| Reverse(heading.known))
    }

    fn of(position: usize, line: &Line, row: &str, width: usize, hints: &Hints) -> Option<Self> {
        let names = table::names_over(&line.text, row, width)?;
        let known = names.iter().filter(|name| is_known(name, hints)).count();
        // A name may be an expression, such as `digit(2)`. Other numbers show a greeting or a damaged row.
        let are_names = match known {
            0 => cuts(content(&line.text)).next().is_none(),
            _ => names.iter().all(|name| number(name) != Some(name)),
        };
        let is_a_heading = are_names || is_numbered(&line.text);
        is_a_heading.then_some(Self { position, names, known })
    }
}

/// A name without what only says that there are several: `x` for `xs`, `x_list` and `The X values:`.
pub(super) fn stem(name: &str) -> String {
    const FILLERS: [&str; 7] = ["the", "visited", "list", "number", "numbers", "values", "coords"];
    let name = name.to_lowercase();
    let mut words: Vec<&str> =
        name.split([' ', '_', ':']).filter(|word| !word.is_empty()).collect();
    if words.len() > 1 {
        words.retain(|word| !FILLERS.contains(word));
    }
    let joined = words.concat();
    joined.strip_suffix('s').filter(|one| !one.is_empty()).unwrap_or(&joined).to_owned()
}

/// Whether a heading or a label says that it stands over the terms. An `n` may be an index, so it does not.
pub(super) fn names_the_terms(name: &str, hints: &Hints) -> bool {
    let name = stem(name);
    let is_expected = match &hints.expected[..] {
        [only] if only == "n" => OF_SQUARES.contains(&&*name),
        [only] => stem(only) == name,
        _ => false,
    };
    is_expected || OF_TERMS.contains(&&*name)
}

/// Whether a name has a meaning for the reader.
pub(super) fn is_known(name: &str, hints: &Hints) -> bool {
    let ours = [&OF_INDICES, OF_POINTS.as_flattened(), &OF_OTHERS].concat();
    let is_wanted = hints.expected.iter().chain(&hints.column).any(|wanted| wanted == name);
    is_wanted || names_the_terms(name, hints) || ours.contains(&&*name.to_lowercase())
}

/// Whether a line is two or more known names, so that a table must follow it.
pub(super) fn names_several_columns(line: &str, hints: &Hints) -> bool {
    let names = table::names_in(line);
    names.len() > 1 && names.iter().all(|name| is_known(name, hints))
}

/// pandas and R number the columns that have no names. pandas leaves the first cell empty.
pub(super) fn is_numbered(line: &str) -> bool {
    let is_indented = line.starts_with(',') || line.starts_with("\"\",");
    let counts = || cuts(line).enumerate().all(|(at, cut)| cut.cell == at.to_string());
    is_indented && counts() || line.trim_start().starts_with("[,1]")
}

/// pandas describes a lone column beneath it, and begins each row with a count.
pub(super) fn in_a_footer(line: &str, width: usize) -> Option<Vec<String>> {
    (width == 2 && line.contains("dtype: ")).then(|| vec![String::new(), "value".to_owned()])
}
