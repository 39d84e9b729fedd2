//! The text of a walk's snapshot: its facts, its rule, its path and its terms. Only the first squares
//! and terms are shown, and digests stand for the rest.

use super::sweeps::Unfinished;
use super::terms::Listed;
use super::walked::{Fact, Mark, SHOWN, Single, Walked, end_of_stretch};
use crate::fixture::sha256;
use crate::verify::subjects::Snapshot;

const PER_LINE: usize = 10;
// What each kind of line begins with.
pub(crate) const RULE: &str = "rule: ";
pub(crate) const SQUARES: &str = "squares(";
pub(crate) const PATH_DIGEST: &str = "path to step ";
pub(crate) const TERMS: &str = "a(";
pub(crate) const TERMS_DIGEST: &str = "digest of ";

pub(crate) fn of_walk(snapshot: &Snapshot, walked: &Walked) -> String {
    let path = walked.single.as_ref().map(|single| path_lines(single, &walked.terms));
    let mut parts = vec![fact_lines(walked), rule_lines(snapshot)];
    parts.extend(path.filter(|lines| !lines.is_empty()));
    parts.push(term_lines(&walked.terms));
    joined(&parts)
}

/// A snapshot that cannot be walked has its error in place of its facts and terms.
pub(super) fn of_error(snapshot: &Snapshot, error: &str) -> String {
    joined(&[vec![format!("error: {}", error.replace('\n', " "))], rule_lines(snapshot)])
}

/// The parts, with an empty line between each two.
fn joined(parts: &[Vec<String>]) -> String {
    parts.join(&String::new()).join("\n").trim_end().to_owned()
}

fn rule_lines(snapshot: &Snapshot) -> Vec<String> {
    let options = snapshot.definition.to_string();
    options.lines().skip(1).map(|option| format!("{RULE}{option}")).collect()
}

fn fact_lines(walked: &Walked) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(single) = &walked.single {
        lines.push(format!("walk: {}", single.ending));
        lines.push(format!("outcome: {}", single.ending.outcome.name()));
        lines.extend(single.facts.iter().map(|Fact { name, value }| format!("{name}: {value}")));
    }
    if let Some(Unfinished { name, record }) = &walked.swept.unfinished {
        let (steps, last) = (record.steps, record.last);
        lines.push(format!("next walk: {name}, not trapped after {steps} steps, on {last}"));
    }
    let count = walked.terms.values.len();
    lines.push(if walked.is_walk_by_walk {
        format!("b-file: not reached; the values of the first {count} walks")
    } else if walked.is_cut {
        format!("b-file: the first {count} terms")
    } else {
        format!("b-file: {count} terms")
    });
    lines
}

/// The squares are left out where the terms already show them.
fn path_lines(single: &Single, terms: &Listed) -> Vec<String> {
    let mut lines = Vec::new();
    if shown(&terms.values) != single.first_squares {
        lines = rows(SQUARES, 0, &single.first_squares);
    }
    let digest =
        |Mark { step, digest }: &Mark| format!("{PATH_DIGEST}{step}: {:08x}", digest >> 32);
    lines.extend(single.marks.iter().map(digest));
    lines
}

fn term_lines(terms: &Listed) -> Vec<String> {
    let count = terms.values.len();
    let mut lines = rows(TERMS, terms.offset, shown(&terms.values));
    let mut start = SHOWN;
    while start < count {
        let end = end_of_stretch(start).min(count);
        let bytes: Vec<[u8; 8]> =
            terms.values[start..end].iter().map(|v| v.to_le_bytes()).collect();
        lines.push(format!(
            "{TERMS_DIGEST}{}..{end}: {:.8}",
            start + 1,
            sha256(bytes.as_flattened())
        ));
        start = end;
    }
    let digest = terms.bfile().map_or_else(|error| error.to_string(), |bfile| sha256(&bfile));
    lines.push(format!("SHA-256 of the b-file: {digest}"));
    lines
}

fn shown(values: &[i64]) -> &[i64] {
    &values[..values.len().min(SHOWN)]
}

fn rows(label: &str, first_index: i64, values: &[i64]) -> Vec<String> {
    let row = |(row, values): (usize, &[i64])| {
        let index = i128::from(first_index) + (row * PER_LINE) as i128;
        let values: Vec<String> = values.iter().map(i64::to_string).collect();
        format!("{label}{index}..): {}", values.join(" "))
    };
    values.chunks(PER_LINE).enumerate().map(row).collect()
}
