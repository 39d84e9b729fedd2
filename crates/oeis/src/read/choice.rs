//! Which of the ways to read a file is taken.
//!
//! It is the one that the judge likes, if there is one. Otherwise the file must speak for itself: its
//! largest block is read, unless that would be a guess.

use super::lines::Line;
use super::readings::{Reading, Readings, readings};
use super::sample::{SAMPLED_ROWS, TELLING_ROWS};
use super::terms::Terms;
use super::{Candidate, Format, Hints, Likeness, ReadError, Term};
use crate::ANumber;

pub(super) type Judge<'a> = &'a mut dyn FnMut(&Candidate) -> Likeness;

/// The way to read a file. It may have a fault, and reading the file then names the line.
pub(super) fn choose(
    lines: &[Line],
    hints: &Hints,
    a_number: Option<ANumber>,
    mut judge: Option<Judge>,
) -> Result<Reading, ReadError> {
    let Readings { all, doubt } = readings(lines, hints, judge.is_some())?;
    // Judging takes a walk, which is wasted if there is no choice.
    if let [only @ Reading { is_plain: true, is_alone: true, .. }] = &all[..] {
        return Ok(only.clone());
    }
    let mut liked = None;
    let mut sound = Vec::new();
    let mut faulty = Vec::new();
    for reading in &all {
        let Trial { terms, is_sound } = Trial::of(reading, lines, hints);
        let likeness = match &mut judge {
            Some(judge) if is_worth_judging(reading, &terms, is_sound) => {
                judge(&Candidate { format: reading.format, a_number, terms })
            }
            _ => Likeness::None,
        };
        match likeness {
            // A fault in the terms must be told, even if another column or list is whole.
            Likeness::Strong => return Ok(reading.clone()),
            Likeness::Some => liked = liked.or(Some(reading)),
            Likeness::None if is_sound => sound.push(reading),
            Likeness::None => faulty.push(reading),
        }
    }
    let plain = sound.iter().copied().find(|reading| reading.is_plain && reading.is_alone);
    let at_fault = faulty.iter().copied().find(|reading| reading.is_plain || sound.is_empty());
    liked.or(plain).or(at_fault).cloned().ok_or(doubt)
}

/// A few numbers can be right by chance, so the fewer they are, the more must speak for them.
fn is_worth_judging(reading: &Reading, terms: &[Term], is_sound: bool) -> bool {
    let rows = if reading.format == Format::Points { terms.len() / 2 } else { terms.len() };
    let is_nearly_enough = reading.is_plain && rows + 1 == TELLING_ROWS;
    rows >= TELLING_ROWS || is_sound && (reading.is_alone || is_nearly_enough)
}

/// How a file's first rows read in one way.
struct Trial {
    terms: Vec<Term>,
    /// Whether it met no fault.
    is_sound: bool,
}

impl Trial {
    fn of(reading: &Reading, lines: &[Line], hints: &Hints) -> Self {
        let (before, own) = lines.split_at(reading.start);
        let mut terms = Terms::new(reading.selection.clone(), hints, before);
        terms.faults_passed = Some(0);
        let mut layout = reading.layout.clone();
        let mut is_sound = layout.leave_out_before(before, reading.heading).is_ok();
        for line in own {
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
