//! Every way to read a file: one for each block, and each pick of its columns.

use super::blocks::{Block, blocks};
use super::columns::{MAX_COLUMNS, NARROW, Pick, picks};
use super::error::excerpt;
use super::layout::Layout;
use super::lines::Line;
use super::terms::Selection;
use super::text::{content, cuts, is_prose};
use super::{Format, Hints, Problem, ReadError};

/// No more tables and lists than this are tried.
const MAX_BLOCKS: usize = 20;

/// One way to read one table or list.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    /// The position of its first line in the opening.
    pub(super) start: usize,
    /// The line that names its columns.
    pub(super) heading: Option<u64>,
    pub(super) layout: Layout,
    pub(super) selection: Selection,
    pub(super) format: Format,
    /// The names or numbers of the selected columns, if there was a choice of them.
    pub(super) columns: Vec<String>,
    /// Whether it is of the largest block, and the file says that these are that block's terms.
    pub(super) is_plain: bool,
    /// Whether it is of the largest block, and nothing else in the file could be the terms.
    pub(super) is_alone: bool,
}

pub(super) struct Readings {
    /// Likeliest first.
    pub(super) all: Vec<Reading>,
    /// What to say if nothing decides among them.
    pub(super) doubt: ReadError,
}

/// Without a judge, points are read only if the hints ask for them.
pub(super) fn readings(
    lines: &[Line],
    hints: &Hints,
    has_a_judge: bool,
) -> Result<Readings, ReadError> {
    let found = blocks(lines, hints);
    let mut blocks = worth_reading(&found, hints);
    let Some(&largest) = blocks.first() else { return Err(no_terms(&found, lines, hints)) };
    let labels = labels(&blocks);
    if let Some(wanted) = &hints.column {
        let named = blocks.iter().filter(|block| !picks(block, hints).is_empty());
        // A table of several rows comes first, then a list, and last the list's line taken as one row.
        let likeliest =
            named.min_by_key(|block| [block.sample.row_count == 1, block.layout.is_a_list()]);
        let missing = || Problem::NoSuchColumn(wanted.clone(), labels.clone()).at(1);
        blocks = vec![likeliest.ok_or_else(missing)?];
    }
    let takes_points = has_a_judge || hints.format == Some(Format::Points);
    let mut all = Vec::new();
    for &block in &blocks {
        let is_largest = block.overlaps(blocks[0]);
        let is_alone =
            is_largest && (hints.column.is_some() || has_no_rival(block, &blocks, lines));
        let is_doubtful = blocks.iter().any(|table| casts_doubt(table, block, has_a_judge));
        for pick in picks(block, hints) {
            if takes_points || pick.format != Format::Points {
                let is_plain = is_largest && !pick.is_guess && !is_doubtful;
                all.push(Reading { is_plain, is_alone, ..Reading::of(block, pick) });
            }
        }
    }
    let doubt = Problem::WhichColumn(labels).at(lines[largest.lines.start].number);
    Ok(Readings { all, doubt })
}

impl Reading {
    fn of(block: &Block, Pick { selection, format, .. }: Pick) -> Self {
        let had_a_choice = match format {
            Format::BFile => selection != Selection::bfile(),
            _ => format == Format::Table,
        };
        let columns = selection.terms.iter().filter(|_| had_a_choice);
        Self {
            start: block.lines.start,
            heading: block.sample.heading,
            layout: block.layout.clone(),
            format,
            columns: columns.map(|&column| block.sample.label(column)).collect(),
            selection,
            is_plain: false,
            is_alone: false,
        }
    }
}

/// The blocks that could hold terms, and that no other block rules out.
fn worth_reading<'a>(blocks: &'a [Block], hints: &Hints) -> Vec<&'a Block> {
    let any_column = Hints { column: None, ..hints.clone() };
    let is_readable =
        |block: &&Block| !picks(block, &any_column).is_empty() || !picks(block, hints).is_empty();
    let readable: Vec<&Block> = blocks.iter().filter(is_readable).take(MAX_BLOCKS).collect();
    let is_ruled_out = |block: &Block| readable.iter().any(|other| other.rules_out(block));
    readable.iter().copied().filter(|block| !is_ruled_out(block)).collect()
}

fn no_terms(unreadable: &[Block], lines: &[Line], hints: &Hints) -> ReadError {
    if let Some(block) = unreadable.first().filter(|_| hints.format == Some(Format::BFile)) {
        return Problem::FieldCount(block.layout.width()).at(lines[block.lines.start].number);
    }
    match lines.iter().find(|line| !content(&line.text).is_empty()) {
        Some(first) => Problem::NoTerms(excerpt(content(&first.text))).at(first.number),
        None => Problem::Empty.at(1),
    }
}

/// What a user can call each column and list. Lines that were found in two shapes count once.
fn labels(blocks: &[&Block]) -> Vec<String> {
    let mut labels = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        if !blocks[..at].iter().any(|larger| larger.overlaps(block)) {
            let columns = 0..block.layout.width().min(MAX_COLUMNS);
            labels.extend(columns.map(|column| block.sample.label(column)));
        }
    }
    labels
}

/// Whether no line outside a block could hold the terms instead.
fn has_no_rival(block: &Block, blocks: &[&Block], lines: &[Line]) -> bool {
    let mut others = lines.iter().enumerate().filter(|(at, _)| !block.lines.contains(at));
    others.all(|(at, line)| {
        let is_in_a_block = blocks.iter().any(|other| other.lines.contains(&at));
        let is_far_shorter = cuts(content(&line.text)).nth(block.size() / 2).is_none();
        is_prose(&line.text) || is_far_shorter && !is_in_a_block
    })
}

/// Whether a table has so good a claim to a list's lines that to read the list would be a guess.
fn casts_doubt(table: &Block, list: &Block, has_a_judge: bool) -> bool {
    if table.layout.is_a_list() || !list.layout.is_a_list() {
        return false;
    }
    if table.is_surer_than(list) {
        return true;
    }
    if table.lines.start != list.lines.start {
        return false;
    }
    let is_even = table.sample.row_count > 1 && table.size() >= list.size();
    let is_narrow = table.layout.width() <= NARROW;
    // With nothing to judge by, numbers that can be a list are one.
    let is_as_likely = has_a_judge && is_even && is_narrow;
    is_as_likely || table.sample.heading.is_some()
}
