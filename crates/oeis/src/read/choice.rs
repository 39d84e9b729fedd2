//! Which of the ways to read a file is taken.
//!
//! If the file or the user names the terms, those are read. Otherwise it is the way that the judge
//! likes, or else the longest block, unless that would be a guess.

use std::cmp::Reverse;
use std::rc::Rc;

use super::blocks::{Block, Extent, blocks};
use super::columns::{Claim, MAX_COLUMNS, Way, ways_to_read};
use super::error::excerpt;
use super::heading::OF_POINTS;
use super::lines::Line;
use super::margin::{Margin, Use};
use super::run::goes_on;
use super::sample::SAMPLED_ROWS;
use super::terms::{Selection, Terms};
use super::text::{content, cuts, is_dots, uncommented};
use super::{Candidate, Format, Hints, Likeness, Problem, ReadError};
use crate::ANumber;

pub(super) type Judge<'a> = &'a mut dyn FnMut(&Candidate) -> Likeness;

/// Lines with no more numbers than this may as well be a table as a list.
const NARROW: usize = 4;

/// How good a way is, with what matters most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    likeness: Likeness,
    is_sound: bool,
    extent: Extent,
}

/// The way to read a file. It may have a fault, and reading the file then names the line.
pub(super) fn choose(
    lines: &[Line],
    hints: &Hints,
    a_number: Option<ANumber>,
    mut judge: Option<Judge>,
) -> Result<Way, ReadError> {
    let blocks = blocks(lines, hints);
    let mut ways = ways(&blocks, lines, hints, judge.is_some());
    // Judging takes a walk, which is wasted if there is no choice.
    if ways.len() == 1 && ways[0].claim != Claim::Guess {
        return Ok(ways.remove(0));
    }
    let mut chosen = None;
    let mut to_beat = None;
    for way in ways {
        let mut terms = Terms::new(&way.selection, hints);
        let is_sound = try_out(&way.block, lines, &mut terms, SAMPLED_ROWS).is_ok();
        terms.release();
        let candidate = Candidate { format: way.format, a_number, terms: terms.found.into() };
        let judge = judge.as_mut().filter(|_| !candidate.terms.is_empty());
        let likeness = judge.map_or(Likeness::None, |judge| judge(&candidate));
        if likeness == Likeness::Strong && is_sound {
            return Ok(way);
        }
        let merit = Some(Merit { likeness, is_sound, extent: way.block.extent() });
        let has_support = likeness != Likeness::None || way.claim != Claim::Guess;
        if has_support && merit > to_beat {
            chosen = Some(way);
            to_beat = merit;
        }
    }
    chosen.ok_or_else(|| refusal(&blocks, lines, hints))
}

/// The ways to read the terms that are named, or else every way. The likeliest come first.
fn ways(blocks: &[Rc<Block>], lines: &[Line], hints: &Hints, has_a_judge: bool) -> Vec<Way> {
    let mut ways = Vec::from_iter(two_lists_as_points(blocks, lines, hints));
    ways.extend(blocks.iter().flat_map(|block| ways_to_read(block, hints)));
    ways.sort_by_key(|way| Reverse(way.block.sample.row_count));
    if !has_a_judge && hints.format != Some(Format::Points) {
        ways.retain(|way| way.format != Format::Points);
    }
    if let Some(named) = named_ways(&ways, hints) {
        return named;
    }
    let Some(longest) = ways.first().map(|way| way.block.clone()) else { return ways };
    for Way { block, claim, .. } in &mut ways {
        let is_doubtful =
            block.layout.is_a_list() && may_be_rows(block, blocks, lines, has_a_judge);
        let is_a_guess = is_doubtful || !block.overlaps(&longest);
        *claim = if is_a_guess { Claim::Guess } else { Claim::Stated.min(*claim) };
    }
    ways
}

/// The ways to read the one block whose terms are named. Names in two places are as good as none,
/// unless the user gave them.
fn named_ways(ways: &[Way], hints: &Hints) -> Option<Vec<Way>> {
    let named = Vec::from_iter(ways.iter().filter(|way| way.claim == Claim::Named));
    // A table of several rows comes first, then a list, and last the list's line taken as one row.
    let rank = |way: &Way| [way.block.sample.row_count == 1, way.block.layout.is_a_list()];
    let first = *named.iter().min_by_key(|way| rank(way))?;
    let is_told = hints.column.is_some() || hints.format == Some(Format::Points);
    let are_in_one_place = named.iter().all(|way| way.block.overlaps(&first.block));
    if !is_told && !are_in_one_place {
        return None;
    }
    let is_of_the_first = |way: &&Way| way.block.overlaps(&first.block) && rank(way) == rank(first);
    Some(named.into_iter().filter(is_of_the_first).cloned().collect())
}

/// Whether the lines of a list could also be read as a table, or as a record for each step.
fn may_be_rows(list: &Block, blocks: &[Rc<Block>], lines: &[Line], has_a_judge: bool) -> bool {
    let is_marked_off = list.layout.is_marked_off();
    let is_a_table = |other: &Rc<Block>| {
        // Some inner lines of a list in brackets, or after a label, may be alike by chance.
        let is_inside = is_marked_off && other.lines.start > list.lines.start;
        if other.layout.width() == 1 || !other.overlaps(list) || is_inside {
            return false;
        }
        let is_headed = other.has_a_heading() && other.lines.start <= list.lines.start;
        // A damaged row cuts a table in two, so a third of the cells is enough.
        let is_large = 3 * other.extent().cells >= list.extent().cells;
        is_headed || (is_large && other.sample.mostly_counts(0))
    };
    if blocks.iter().any(is_a_table) {
        return true;
    }
    // With nothing to judge by, numbers that can be a list are one.
    if !has_a_judge || is_marked_off || list.lines.len() == 1 {
        return false;
    }
    let own = || lines[list.lines.clone()].iter().map(|line| uncommented(&line.text));
    let is_short = |line| cuts(line).nth(NARROW).is_none() && !goes_on(line);
    let is_one_column = list.sample.row_count == own().filter(|line| !is_dots(line)).count();
    let has_blank_lines = own().any(str::is_empty);
    has_blank_lines || (own().all(is_short) && !is_one_column)
}

/// A file's two lists as the x and the y of a path.
fn two_lists_as_points(blocks: &[Rc<Block>], lines: &[Line], hints: &Hints) -> Option<Way> {
    let mut lists = Vec::from_iter(blocks.iter().filter(|block| block.layout.is_a_list()));
    lists.sort_by_key(|list| list.lines.start);
    let [first, second] = lists[..] else { return None };
    let has = |axis| first.sample.named(axis).or(second.sample.named(axis)).is_some();
    let claim = match hints.format {
        Some(Format::Points) => Claim::Named,
        _ if hints.say_how_to_read() => return None,
        _ if OF_POINTS.iter().any(|[x, y]| has(x) && has(y)) => Claim::Stated,
        _ => Claim::Guess,
    };
    let mut selection = Selection { terms: vec![0], ..Selection::default() };
    let mut xs = Terms::new(&selection, hints);
    try_out(first, lines, &mut xs, usize::MAX).ok()?;
    // The margin takes the first list's lines as read, so they must have no other numbers.
    if xs.used == Use::Unread || first.layout.has_a_list_in_its_label {
        return None;
    }
    selection.xs = Some(xs.found.iter().map(|term| term.value).collect());
    let mut block = Block { belongings: first.lines.clone(), ..Block::clone(second) };
    block.sample.names = vec![format!("{} and {}", first.sample.label(0), second.sample.label(0))];
    Some(Way { block: Rc::new(block), selection, format: Format::Points, claim })
}

/// Reads a block's lines until there are enough terms.
fn try_out(block: &Block, lines: &[Line], terms: &mut Terms, enough: usize) -> Result<(), Problem> {
    let mut layout = block.layout.clone();
    for line in &lines[block.lines.clone()] {
        if terms.found.len() >= enough {
            break;
        }
        layout.take(&line.text, terms)?;
    }
    Ok(())
}

/// Why no way is taken.
fn refusal(blocks: &[Rc<Block>], lines: &[Line], hints: &Hints) -> ReadError {
    // Lines that were found both as a list and as a table are offered once.
    let is_offered = |block: &&Rc<Block>| {
        !blocks.iter().any(|other| other.overlaps(block) && other.extent() > block.extent())
    };
    let Some(largest) = blocks.iter().find(is_offered) else {
        return match lines.iter().find(|line| !content(&line.text).is_empty()) {
            Some(first) => Problem::NoTerms(excerpt(content(&first.text))).at(first.number),
            None => Problem::Empty.at(1),
        };
    };
    // A damaged first row is the likelier cause, if there is one.
    if let Err(misfit) = Margin::before(largest, lines) {
        return misfit;
    }
    let mut labels = Vec::new();
    for block in blocks.iter().filter(is_offered) {
        let columns = 0..block.layout.width().min(MAX_COLUMNS);
        labels.extend(columns.map(|column| block.sample.label(column)));
    }
    let problem = match &hints.column {
        Some(wanted) => Problem::NoSuchColumn(wanted.clone(), labels),
        None if hints.format == Some(Format::BFile) => Problem::FieldCount(largest.layout.width()),
        None => Problem::WhichColumn(labels),
    };
    problem.at(lines[largest.lines.start].number)
}
