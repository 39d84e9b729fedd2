//! What gives some terms, or a rule's walk.

mod identified;
mod inferred;
mod reading;
mod text;

pub use identified::Identified;
use inferred::Inferred;
use trapped_knight_catalog::{Entry, Identification, Match, identify, nearest, relatives};
use trapped_knight_check::{compare, lines_left_out};
use trapped_knight_oeis::{Format, Reader, Term};

use crate::input::reading_notes;
use crate::{Answer, Input, Job, JobError, Standing};

/// More would only cost time; `check` confirms the rest.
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
        let mut reader = Reader::judged_by(input.bytes, &hints, likeness).map_err(unreadable)?;
        let mut terms: Vec<Term> =
            reader.by_ref().take(MAX_TERMS).collect::<Result<_, _>>().map_err(unreadable)?;
        let mut notes = if input.is_list { Vec::new() } else { reading_notes(&reader) };
        if reader.next().is_some() {
            notes.push(format!(
                "only the first {MAX_TERMS} terms are used; `check` can confirm the rest"
            ));
        }
        notes.extend(lines_left_out(reader.left_out()));
        if reader.format() == Format::Points {
            terms = judge.squares_of(&terms)?;
        }
        let identified = of_terms(&terms)?;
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
    let entry = Entry::find(matched.id)?;
    let definition = entry.as_worded.filter(|_| matched.as_worded).unwrap_or(entry.definition);
    let comparison = compare(&definition.compile()?, terms.iter().copied().map(Ok))?;
    Ok(comparison.agrees() == Standing::Established(true))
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
