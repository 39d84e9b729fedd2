//! What gives some terms, or a rule's walk.

mod identified;
mod inferred;
mod reading;
mod text;

pub use identified::Identified;
use inferred::Inferred;
use trapped_knight_catalog::{
    Entry, Identification, Match, Sequence, TermError, identify, nearest, relatives,
};
use trapped_knight_check::{Gate, compare, compare_points, lines_left_out};
use trapped_knight_oeis::{ANumber, Format, ReadError, Reader, Term};
use trapped_knight_walker::{Board, Numbering};

use crate::input::reading_notes;
use crate::{Answer, Input, Job, JobError, Standing};

/// So many terms are looked for in the catalog. The rest are compared with the entry that has them.
const MAX_TERMS: usize = 100_000;
/// How many terms of a typed rule are computed, for a sweep to be known by and for the search.
const RULE_TERMS: usize = 30;

impl Job {
    /// The catalog entries that give some terms. If none does, the nearest ones, and the simplest
    /// rules that fit.
    pub fn identify_terms(&self, input: Input) -> Result<Answer<Identified>, JobError> {
        if self.names_a_walk() {
            return Err(JobError::unsuitable(
                "give terms or a rule, not both; `check` compares the two",
            ));
        }
        let hints = self.hints(&input)?;
        let unreadable = |error| JobError::Input(input.name.clone(), error);
        let mut judge = reading::Judge::default();
        let likeness = |candidate: &_| judge.likeness(candidate);
        let reader = Reader::judged_by(input.bytes, &hints, likeness).map_err(unreadable)?;
        let holds_points = reader.format() == Format::Points;
        let mut gate = Gate::new(reader, every_board());
        let mut terms: Vec<Term> =
            gate.by_ref().take(MAX_TERMS).collect::<Result<_, _>>().map_err(unreadable)?;
        let next = gate.next().transpose().map_err(unreadable)?;
        let opening = terms.clone();
        if holds_points {
            terms = judge.squares_of(&terms)?;
        }
        let mut identified = of_terms(&terms)?;
        let mut notes = Vec::new();
        if let Some(next) = next {
            let all = opening.into_iter().chain([next]).map(Ok).chain(&mut gate);
            notes.extend(confirm(&mut identified, all, holds_points, unreadable)?);
        }
        identified.unread = gate.unread().map_err(unreadable)?;
        if !input.is_list {
            notes.splice(0..0, reading_notes(gate.reader()));
        }
        notes.extend(lines_left_out(gate.reader().left_out()));
        notes.extend(identified.afterword());
        Ok(Answer::new(identified).with_notes(notes))
    }

    /// The catalog entries that have this job's walk, however they print it, and its relatives.
    pub fn identify_rule(&self) -> Result<Answer<Identified>, JobError> {
        if !self.names_a_walk() {
            return Err(JobError::unsuitable("give some terms, a file of them, or a rule"));
        }
        let terms = self.sequence.terms()?.take(RULE_TERMS).map(|term| Ok(term?.value));
        let terms: Vec<i64> = terms.collect::<Result<_, JobError>>()?;
        let identified = match self.sequence.sweep() {
            Some(_) => of_values(&terms, identify(&terms)?)?,
            None => Identified::of_rule(&terms, relatives(&self.sequence)?)?,
        };
        let afterword = identified.afterword();
        Ok(Answer::new(identified).with_notes(afterword))
    }
}

/// Each named board, numbered from 1 and from 0.
fn every_board() -> Vec<Numbering> {
    let from_one = Board::ALL.iter().copied().map(Numbering::new);
    from_one.flat_map(|board| [board, board.counting_from_zero()]).collect()
}

/// Compares all of a long file with the first entry that has its opening. The file can be read only once,
/// so any other entry stays a match for the opening alone. It says so if the entry turns out not to match.
fn confirm(
    identified: &mut Identified,
    all: impl Iterator<Item = Result<Term, ReadError>>,
    holds_points: bool,
    unreadable: impl Fn(ReadError) -> JobError,
) -> Result<Option<String>, JobError> {
    // Until it is confirmed, no match reaches as far as the terms go.
    identified.given = identified.given.map(|opening| opening + 1);
    let Some(first) = identified.matches.first_mut() else { return Ok(None) };
    let sequence =
        sequence_of(first.named.id.parse().expect("it is an A-number"), first.named.as_worded)?;
    let comparison =
        if holds_points { compare_points(&sequence, all) } else { compare(&sequence, all) };
    let comparison = comparison.map_err(|error| match error {
        TermError::Read(error) => unreadable(error),
        error => error.into(),
    })?;
    if let Some(slip) = comparison.slips.first() {
        let (name, index, line) = (identified.matches.remove(0).named, slip.index, slip.line);
        identified.partings.clear();
        return Ok(Some(format!(
            "{name} begins so, and differs at its term {index} (line {line})"
        )));
    }
    first.checked = comparison.right;
    identified.given =
        Some(comparison.right as usize + usize::from(!comparison.unchecked.is_empty()));
    Ok(None)
}

/// Terms with gaps are known by their first long run, and then checked whole.
fn of_terms(terms: &[Term]) -> Result<Identified, JobError> {
    let is_next = |one: &Term, next: &Term| match one.index.zip(next.index) {
        Some((one, next)) => one.abs_diff(next) <= 1,
        None => !next.follows_ellipsis,
    };
    let longest = terms.chunk_by(is_next).rev().max_by_key(|run| run.len()).unwrap_or_default();
    let values: Vec<i64> = longest.iter().map(|term| term.value).collect();
    let mut found = identify(&values)?;
    if longest.len() == terms.len() {
        return of_values(&values, found);
    }
    found.partings.clear();
    found.matches.retain(|matched| has_all(matched, terms).unwrap_or(false));
    Identified::of_terms(&values, found, Vec::new(), None)
}

fn has_all(matched: &Match, terms: &[Term]) -> Result<bool, JobError> {
    let comparison =
        compare(&sequence_of(matched.id, matched.as_worded)?, terms.iter().copied().map(Ok))?;
    Ok(comparison.agrees() == Standing::Established(true))
}

fn sequence_of(id: ANumber, as_worded: bool) -> Result<Sequence, JobError> {
    let entry = Entry::find(id)?;
    Ok(entry.as_worded.filter(|_| as_worded).unwrap_or(entry.definition).compile()?)
}

fn of_values(values: &[i64], found: Identification) -> Result<Identified, JobError> {
    if !found.matches.is_empty() {
        return Identified::of_terms(values, found, Vec::new(), None);
    }
    let nearest = nearest(values, &found)?;
    let is_a_reprint = nearest.first().is_some_and(|relative| relative.parting.is_none());
    let inferred = if is_a_reprint { None } else { Inferred::from(values)? };
    Identified::of_terms(values, found, nearest, inferred)
}
