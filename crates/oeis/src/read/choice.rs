//! Which of the ways to read a file is taken.
//!
//! If the file or the user names the terms, those are read. Otherwise it is the way that the judge
//! likes, or else the largest block, unless that would be a guess.

use std::ops::Range;

use super::blocks::{Block, blocks};
use super::columns::{Claim, MAX_COLUMNS, Pick, picks};
use super::error::excerpt;
use super::heading::{OF_POINTS, stem};
use super::layout::Layout;
use super::lines::Line;
use super::sample::SAMPLED_ROWS;
use super::terms::{Selection, Terms};
use super::text::content;
use super::{Candidate, Format, Hints, Likeness, Problem, ReadError, Term};
use crate::ANumber;

pub(super) type Judge<'a> = &'a mut dyn FnMut(&Candidate) -> Likeness;

/// No more tables and lists than this are tried.
const MAX_BLOCKS: usize = 20;

/// One way to read one table or list.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    /// The position of its first line in the opening.
    pub(super) start: usize,
    /// The line that names its columns.
    pub(super) heading: Option<u64>,
    /// The positions of an earlier list, which holds the x of each point.
    pub(super) lines_of_x: Range<usize>,
    pub(super) layout: Layout,
    pub(super) selection: Selection,
    pub(super) format: Format,
    pub(super) claim: Claim,
    /// The name or the number of each column.
    pub(super) labels: Vec<String>,
}

/// The way to read a file. It may have a fault, and reading the file then names the line.
pub(super) fn choose(
    lines: &[Line],
    hints: &Hints,
    a_number: Option<ANumber>,
    mut judge: Option<Judge>,
) -> Result<Reading, ReadError> {
    let found = blocks(lines, hints);
    let blocks = worth_reading(&found, hints);
    let Some(largest) = blocks.first() else { return Err(no_terms(&found, lines, hints)) };
    let mut all = readings(&blocks, lines, hints, judge.is_some())?;
    if judge.is_none() && hints.format != Some(Format::Points) {
        all.retain(|reading| reading.format != Format::Points);
    }
    // Judging takes a walk, which is wasted if there is no choice.
    if let [only] = &all[..]
        && only.claim != Claim::Guess
    {
        return Ok(only.clone());
    }
    let mut liked = None;
    let mut liked_but_faulty = None;
    let mut sound = Vec::new();
    let mut faulty = Vec::new();
    for reading in &all {
        let Trial { terms, is_sound } = Trial::of(reading, lines, hints);
        let candidate = Candidate { format: reading.format, a_number, terms };
        match judge.as_mut().map_or(Likeness::None, |judge| judge(&candidate)) {
            Likeness::Strong if is_sound => return Ok(reading.clone()),
            Likeness::Strong => liked_but_faulty = liked_but_faulty.or(Some(reading)),
            Likeness::Some => liked = liked.or(Some(reading)),
            Likeness::None if is_sound => sound.push(reading),
            Likeness::None => faulty.push(reading),
        }
    }
    let is_no_guess = |reading: &&Reading| reading.claim != Claim::Guess;
    let stated = sound.iter().chain(&faulty).copied().find(is_no_guess);
    let at_fault = faulty.first().copied().filter(|_| sound.is_empty());
    let doubt = || Problem::WhichColumn(labels(&blocks)).at(lines[largest.lines.start].number);
    liked_but_faulty.or(liked).or(stated).or(at_fault).cloned().ok_or_else(doubt)
}

/// The ways to read the terms that are named, or else every way. The likeliest come first.
fn readings(
    blocks: &[&Block],
    lines: &[Line],
    hints: &Hints,
    has_a_judge: bool,
) -> Result<Vec<Reading>, ReadError> {
    let of_block = |block: &Block| -> Vec<Reading> {
        picks(block, hints).into_iter().map(|pick| Reading::of(block, pick)).collect()
    };
    let is_named = |block: &&Block| of_block(block).iter().any(|way| way.claim == Claim::Named);
    let named: Vec<&Block> = blocks.iter().copied().filter(is_named).collect();
    // A table of several rows comes first, then a list, and last the list's line taken as one row.
    let likeliest =
        named.iter().min_by_key(|block| [block.sample.row_count == 1, block.layout.is_a_list()]);
    match (likeliest, &hints.column) {
        (Some(block), Some(_)) => return Ok(of_block(block)),
        (Some(block), None) if named.iter().all(|other| other.overlaps(block)) => {
            return Ok(of_block(block));
        }
        (None, Some(wanted)) => {
            return Err(Problem::NoSuchColumn(wanted.clone(), labels(blocks)).at(1));
        }
        _ => {}
    }
    let mut all = Vec::new();
    for &block in blocks {
        let has_rivals = blocks.iter().any(|other| !other.overlaps(block));
        let is_doubtful = !block.overlaps(blocks[0]) || block.may_be_rows(blocks, has_a_judge);
        // Among several lists, only a judge can tell which is wanted.
        let is_guess = is_doubtful || has_rivals && block.layout.is_a_list();
        for reading in of_block(block) {
            let claim = if is_guess { Claim::Guess } else { reading.claim.min(Claim::Stated) };
            all.push(Reading { claim, ..reading });
        }
    }
    if let Some(points) = two_lists_as_points(blocks, lines, hints) {
        let place = if points.claim == Claim::Stated { 0 } else { all.len() };
        all.insert(place, points);
    }
    Ok(all)
}

/// Two lists of one length, if they are called x and y or are the only ones.
fn two_lists_as_points(blocks: &[&Block], lines: &[Line], hints: &Hints) -> Option<Reading> {
    let mut lists: Vec<&Block> =
        blocks.iter().copied().filter(|block| block.layout.is_a_list()).collect();
    let is_an_axis =
        |list: &&Block| OF_POINTS.as_flattened().contains(&&*stem(&list.sample.label(0)));
    let are_named = lists.iter().copied().filter(is_an_axis).count() == 2;
    let is_stated = are_named && lists.len() == 2;
    lists.retain(|list| !are_named || is_an_axis(list));
    lists.sort_by_key(|list| list.lines.start);
    let [first, second] = lists[..] else { return None };

    let mut terms = Terms::new(Selection::of(vec![0]), hints, &[]);
    let mut layout = first.layout.clone();
    for line in &lines[first.lines.clone()] {
        layout.take(&line.text, &mut terms).ok()?;
    }
    layout.finish().ok()?;
    let selection = Selection::points_with(terms.found.iter().map(|term| term.value).collect());
    let claim = if is_stated { Claim::Stated } else { Claim::Guess };
    let reading = Reading::of(second, Pick { selection, format: Format::Points, claim });
    let labels = vec![format!("{} and {}", first.sample.label(0), second.sample.label(0))];
    Some(Reading { lines_of_x: first.lines.clone(), labels, ..reading })
}

impl Reading {
    fn of(block: &Block, Pick { selection, format, claim }: Pick) -> Self {
        Self {
            start: block.lines.start,
            heading: block.sample.heading,
            lines_of_x: 0..0,
            layout: block.layout.clone(),
            selection,
            format,
            claim,
            labels: (0..block.layout.width()).map(|column| block.sample.label(column)).collect(),
        }
    }

    /// The lines before its own, without those that it reads too.
    pub(super) fn lines_before(&self, lines: &[Line]) -> Vec<Line> {
        let own = |at: &usize| self.lines_of_x.contains(at);
        let blank = |line: &Line| Line { number: line.number, text: String::new() };
        let before = lines[..self.start].iter().enumerate();
        before.map(|(at, line)| if own(&at) { blank(line) } else { line.clone() }).collect()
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

/// How a file's first rows read in one way.
struct Trial {
    terms: Vec<Term>,
    /// Whether it met no fault.
    is_sound: bool,
}

impl Trial {
    fn of(reading: &Reading, lines: &[Line], hints: &Hints) -> Self {
        let before = reading.lines_before(lines);
        let mut terms = Terms::new(reading.selection.clone(), hints, &before);
        terms.faults_passed = Some(0);
        let mut layout = reading.layout.clone();
        let mut is_sound = layout.read_before(&before, reading.heading).is_ok();
        for line in &lines[reading.start..] {
            terms.line = line.number;
            if layout.read(line, &mut terms).is_err() {
                is_sound = false;
                break;
            }
            if terms.found.len() >= SAMPLED_ROWS {
                break;
            }
        }
        terms.release();
        Self { is_sound: is_sound && terms.faults_passed == Some(0), terms: terms.found.into() }
    }
}
