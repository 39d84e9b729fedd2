//! Which of the ways to read a file is taken.

use super::blocks::{Block, Reading, blocks};
use super::columns::SAMPLED_ROWS;
use super::error::excerpt;
use super::layout::Use;
use super::lines::Line;
use super::terms::Terms;
use super::text::{content, is_padding};
use super::{Candidate, Format, Hints, Likeness, Problem, ReadError};
use crate::ANumber;

/// So many rows must show that a reading is right, if it has a fault or the file has other blocks. Any
/// two numbers of a dump could pass for a part of a path.
const MIN_TELLING_ROWS: usize = 4;

pub(super) type Judge<'a> = &'a mut dyn FnMut(&Candidate) -> Likeness;

/// A reading, and how the first lines went.
struct Trial {
    reading: Reading,
    is_of_the_largest_block: bool,
    is_sound: bool,
    likeness: Likeness,
}

/// The reading that the judge likes best, or else the likeliest that is no guess. If that has a fault,
/// reading it names the line.
pub(super) fn choose(
    lines: &[Line],
    hints: &Hints,
    a_number: Option<ANumber>,
    mut judge: Option<Judge>,
) -> Result<Reading, ReadError> {
    let mut blocks = blocks(lines, hints)?;
    let labels: Vec<String> = blocks.iter().flat_map(|block| block.labels.clone()).collect();
    if let Some(wanted) = &hints.column {
        keep_the_named(&mut blocks, wanted)
            .ok_or_else(|| Problem::NoSuchColumn(wanted.clone(), labels.clone()).at(1))?;
    }
    let Some(first_line) = blocks.first().map(|block| block.first_line) else {
        let first =
            lines.iter().find(|line| !content(&line.text).is_empty()).expect("the opening has one");
        return Err(Problem::NoTerms(excerpt(content(&first.text))).at(first.number));
    };
    let is_the_only_block = blocks.len() == 1;
    if let [only] = &blocks[0].readings[..]
        && is_the_only_block
        && !only.is_guess
        && (judge.is_some() || only.format != Format::Points)
    {
        return Ok(only.clone());
    }
    let takes_points = judge.is_some() || hints.format == Some(Format::Points);
    let mut trials = Vec::new();
    for (position, block) in blocks.into_iter().enumerate() {
        for reading in block
            .readings
            .into_iter()
            .filter(|reading| takes_points || reading.format != Format::Points)
        {
            let mut terms = reading.terms(&lines[..reading.start], hints);
            terms.faults_passed = Some(0);
            let is_sound =
                try_on(&reading, lines, &mut terms).is_ok() && terms.faults_passed == Some(0);
            terms.release();
            let rows = terms.found.len() / reading.selection.terms.len();
            let is_worth_judging = is_sound && is_the_only_block || rows >= MIN_TELLING_ROWS;
            let candidate =
                Candidate { format: reading.format, a_number, terms: terms.found.into() };
            let likeness = judge
                .as_mut()
                .filter(|_| is_worth_judging)
                .map_or(Likeness::None, |judge| judge(&candidate));
            // A fault in the terms must be told, even if another column or list is whole.
            if likeness == Likeness::Strong {
                return Ok(reading);
            }
            trials.push(Trial {
                reading,
                is_of_the_largest_block: position == 0,
                is_sound,
                likeness,
            });
        }
    }
    let will_do = |trial: &&Trial| {
        // With nothing to judge by, numbers that can be a list are one.
        let is_no_guess = !trial.reading.is_guess
            || judge.is_none()
                && trial.reading.layout.is_a_list()
                && trial.reading.heading.is_none();
        trial.is_of_the_largest_block && is_no_guess && (is_the_only_block || !trial.is_sound)
    };
    let liked = trials.iter().find(|trial| trial.likeness == Likeness::Some);
    let likeliest = trials.iter().filter(will_do).min_by_key(|trial| !trial.is_sound);
    let is_beyond_reading = trials.iter().all(|trial| !trial.is_sound);
    let faulty = trials.first().filter(|_| is_beyond_reading);
    let chosen = liked.or(likeliest).or(faulty).map(|trial| trial.reading.clone());
    chosen.ok_or_else(|| Problem::WhichColumn(labels).at(first_line))
}

/// Keeps the largest table, whose readings have the column already, or else the list with that label.
fn keep_the_named(blocks: &mut Vec<Block>, wanted: &str) -> Option<()> {
    let is_named = |block: &Block| {
        block.labels == [wanted] || blocks.len() == 1 && wanted == "1" && block.labels.len() == 1
    };
    let has_columns =
        |block: &Block| block.readings.iter().any(|reading| !reading.layout.is_a_list());
    let kept = blocks.iter().position(is_named).or_else(|| blocks.iter().position(has_columns))?;
    let mut block = blocks.swap_remove(kept);
    if has_columns(&block) {
        block.readings.retain(|reading| !reading.layout.is_a_list());
    }
    *blocks = vec![block];
    Some(())
}

/// Reads the first lines in this way, up to the first fault.
fn try_on(reading: &Reading, lines: &[Line], terms: &mut Terms) -> Result<(), ReadError> {
    let mut layout = reading.layout.clone();
    let mut read = 0;
    for line in lines[reading.start..].iter() {
        terms.line = line.number;
        read += usize::from(layout.read(line, terms)? == Use::Read && !is_padding(&line.text));
        if read == SAMPLED_ROWS {
            break;
        }
    }
    reading.layout.leave_out_before(&lines[..reading.start])
}
