//! The verdict on some terms.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;
use trapped_knight_catalog::{Explanation, Limit, Sequence, Standing};
use trapped_knight_oeis::Format;

use crate::sentences::Sentences;
use crate::{Cause, Comparison, Slip, SlipKind, Unread, Verdict};

/// The sequence that some terms were compared with.
#[derive(Clone, Copy, Debug)]
pub struct Against<'a> {
    /// The sequence.
    pub sequence: &'a Sequence,
    /// What it is called.
    pub name: &'a str,
    /// The command that writes its b-file.
    pub command: &'a str,
}

/// How the terms were read.
#[derive(Clone, Debug)]
pub struct Source {
    /// What the file was read as.
    pub format: Format,
    /// The column or list that was read, in words, if the file has others.
    pub part: Option<String>,
    /// The lines that were not read as terms.
    pub left_out: Vec<RangeInclusive<u64>>,
    /// The columns that were passed over, because the terms are named.
    pub other_columns: Vec<String>,
    /// What keeps the verdict from covering the file.
    pub unread: Option<Unread>,
    /// What keeps the text of a b-file from the strict form.
    pub blemishes: Vec<String>,
}

/// How some terms compare with a sequence. [`comparison`](Self::comparison) has the whole of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// Whether every value and every index is right. It is open if some could not be checked, or if
    /// the file has numbers that nothing accounts for.
    pub agrees: Standing<bool>,
    against: String,
    read_as: &'static str,
    left_out: Vec<[u64; 2]>,
    unread: Option<Unread>,
    agreed: u64,
    right: u64,
    coverage: Option<&'static str>,
    checked: Vec<[i64; 2]>,
    unchecked: Vec<[i64; 2]>,
    length: Option<u64>,
    resting_on_limit: u64,
    causes: Vec<&'static str>,
    difference: Option<Difference>,
    slips: Vec<NamedSlip>,
    path: Option<Path>,
    frame: Option<String>,
    blemishes: Vec<String>,
    /// What was found, as typed values.
    #[serde(skip)]
    pub comparison: Comparison,
    #[serde(skip)]
    text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Difference {
    index: i64,
    line: u64,
    given: Option<i64>,
    expected: Option<i64>,
    explanation: Option<Explanation>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct NamedSlip {
    kind: &'static str,
    index: i64,
    line: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Path {
    legal: bool,
    steps: u64,
    against_rule: Option<u64>,
    illegal_index: Option<i64>,
    steps_against_rule: Vec<u64>,
}

impl Checked {
    /// Puts a comparison into words.
    pub fn new(against: Against, comparison: Comparison, source: Source) -> Self {
        let difference = match &comparison.verdict {
            Verdict::Differs(difference) => Some(Difference {
                index: difference.index,
                line: difference.line,
                given: difference.given,
                expected: difference.expected,
                explanation: difference.explanation.clone(),
            }),
            _ => None,
        };
        let path = comparison.audit.as_ref().map(|audit| Path {
            legal: audit.illegal.is_none(),
            steps: audit.steps,
            against_rule: audit.against_rule,
            illegal_index: audit.illegal.map(|illegal| illegal.index),
            steps_against_rule: audit.steps_against_rule.clone(),
        });
        let is_covered = source.unread.is_none();
        Self {
            agrees: if is_covered { comparison.agrees() } else { Standing::Open(Limit::Steps) },
            against: against.name.to_owned(),
            read_as: source.format.name(),
            left_out: source.left_out.iter().map(|lines| [*lines.start(), *lines.end()]).collect(),
            agreed: comparison.agreed,
            right: comparison.right,
            coverage: if is_covered {
                coverage(&comparison.verdict)
            } else {
                Some("partly-unchecked")
            },
            checked: comparison.checked.iter().map(|run| [*run.start(), *run.end()]).collect(),
            unchecked: comparison.unchecked.iter().map(|run| [*run.start(), *run.end()]).collect(),
            length: comparison.length,
            resting_on_limit: comparison.resting_on_limit,
            causes: causes(&comparison),
            difference,
            slips: comparison.slips.iter().map(named).collect(),
            path,
            frame: comparison.frame.map(|frame| frame.to_string()),
            text: Sentences { against, comparison: &comparison, source: &source }.text(),
            blemishes: source.blemishes,
            unread: source.unread,
            comparison,
        }
    }
}

fn coverage(verdict: &Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Whole => Some("whole"),
        Verdict::Prefix => Some("prefix"),
        Verdict::Part => Some("part"),
        Verdict::Unchecked(_) => Some("partly-unchecked"),
        _ => None,
    }
}

/// The causes, if together they account for every difference.
fn causes(comparison: &Comparison) -> Vec<&'static str> {
    let name = |cause: &Cause| match cause {
        Cause::CountsFromZero => "counts-from-0",
        Cause::CountsFromOne => "counts-from-1",
        Cause::LeftOut(1) => "start-left-out",
        Cause::LeftOut(_) => "terms-left-out",
        Cause::ShiftedOffset { .. } => "shifted-offset",
    };
    let mut names: Vec<&str> = comparison.causes.iter().map(name).collect();
    match comparison.slips[..] {
        [] => {}
        [Slip { kind: SlipKind::PastTheEnd, .. }] => names.push("past-the-trap"),
        _ => names.clear(),
    }
    names
}

fn named(slip: &Slip) -> NamedSlip {
    let kind = match slip.kind {
        SlipKind::Wrong { .. } => "wrong",
        SlipKind::SwappedWith(_) => "swapped",
        SlipKind::Missing(_) => "missing",
        SlipKind::Repeated(_) => "repeated",
        SlipKind::Extra(_) => "extra",
        SlipKind::Replaced { .. } => "replaced",
        SlipKind::NotFound(_) => "not-found",
        SlipKind::PastTheEnd => "past-the-trap",
        _ => "departs",
    };
    NamedSlip { kind, index: slip.index, line: slip.line }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
