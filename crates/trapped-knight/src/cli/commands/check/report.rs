//! A comparison, in words and as JSON.

use crate::catalog::{Audit, Cause, Comparison, Difference, End, Verdict};
use crate::oeis::Format;
use crate::walker::Fit;
use serde_json::{Value, json};

use crate::cli::chosen::Chosen;
use crate::cli::commands::explain;

/// A cause's name for scripts, and its words for people.
fn describe(cause: Cause) -> (&'static str, String) {
    match cause {
        Cause::CountsFromZero => {
            ("counts-from-0", "the file counts from 0, and the rule from 1".to_owned())
        }
        Cause::CountsFromOne => {
            ("counts-from-1", "the file counts from 1, and the rule from 0".to_owned())
        }
        Cause::LeftOut(1) => {
            ("start-left-out", "the start (the first term) is left out".to_owned())
        }
        Cause::LeftOut(terms) => {
            ("terms-left-out", format!("the first {terms} terms are left out"))
        }
        Cause::ShiftedOffset { given, expected, .. } => (
            "shifted-offset",
            format!("the offset is shifted: the first index is {given}, and should be {expected}"),
        ),
        Cause::DescendingIndices => ("descending-indices", "the indices go down".to_owned()),
        Cause::PastTheEnd => ("past-the-trap", "the file has terms past the trap".to_owned()),
        other => ("other", format!("{other:?}")),
    }
}

fn describe_audit(audit: &Audit, chosen: &Chosen) -> String {
    let piece =
        chosen.sequence.setup().map(|setup| setup.rule().piece().to_string()).unwrap_or_default();
    let broken = format!("{} of {} steps", audit.against_rule, audit.steps);
    let Some((index, fit)) = audit.illegal else {
        return format!("It is a legal {piece}'s path, and {broken} break the rule.");
    };
    let fault = match fit {
        Fit::OffBoard => "is not on the board",
        Fit::Visited => "is a square already visited",
        _ => "is not one move from the term before",
    };
    format!(
        "It is not a legal {piece}'s path: term {index} {fault}. Before that, {broken} break the rule."
    )
}

pub(super) fn to_text(comparison: &Comparison, chosen: &Chosen) -> String {
    let (name, agreed) = (&chosen.name, comparison.agreed);
    let verb =
        if comparison.agrees() { "Agrees with" } else { "Has the values, but not the indices, of" };
    let mut lines = vec![match &comparison.verdict {
        Verdict::Differs(difference) => {
            let Difference { index, line, given, expected, .. } = **difference;
            let expected = expected
                .map_or("after the end of the sequence".to_owned(), |value| format!("for {value}"));
            format!(
                "Differs from {name} at term {index} (line {line}): the file has {given} {expected}."
            )
        }
        Verdict::Whole => format!("{verb} {name}: all {agreed} terms, covering the whole walk."),
        Verdict::Unchecked(end) => {
            let (bound, flag) = if *end == End::RangeEnd {
                ("sweep's range", "over")
            } else {
                ("step limit", "max-steps")
            };
            format!(
                "{verb} {name} for {agreed} terms. The rest lie past the {bound} and are NOT checked (see --{flag})."
            )
        }
        _ => format!("{verb} {name}: all {agreed} terms, covering a prefix of the sequence."),
    }];
    if comparison.resting_on_limit > 0 {
        lines.push(format!("{} of them rest on a step limit.", comparison.resting_on_limit));
    }
    if !comparison.causes.is_empty() {
        let causes: Vec<String> =
            comparison.causes.iter().map(|&cause| describe(cause).1).collect();
        lines.push(format!("The cause that fits: {}.", causes.join(", and ")));
    }
    lines.extend(comparison.audit.iter().map(|audit| describe_audit(audit, chosen)));
    if let Verdict::Differs(difference) = &comparison.verdict {
        lines.extend(difference.explanation.iter().map(|explanation| format!("\n{explanation}")));
    }
    lines.join("\n")
}

pub(super) fn to_json(comparison: &Comparison, chosen: &Chosen, format: Format) -> Value {
    let (coverage, difference) = match &comparison.verdict {
        Verdict::Whole => (Some("whole"), None),
        Verdict::Differs(difference) => (None, Some(difference)),
        Verdict::Unchecked(_) => (Some("partly-unchecked"), None),
        _ => (Some("prefix"), None),
    };
    json!({
        "agrees": comparison.agrees(),
        "against": chosen.name,
        "read_as": crate::cli::input::name(format),
        "agreed": comparison.agreed,
        "coverage": coverage,
        "resting_on_limit": comparison.resting_on_limit,
        "causes": comparison.causes.iter().map(|&cause| describe(cause).0).collect::<Vec<_>>(),
        "difference": difference.map(|difference| json!({
            "index": difference.index,
            "line": difference.line,
            "given": difference.given,
            "expected": difference.expected,
            "explanation": difference.explanation.as_ref().map(explain::to_json),
        })),
        "path": comparison.audit.map(|audit| json!({
            "legal": audit.illegal.is_none(),
            "steps": audit.steps,
            "against_rule": audit.against_rule,
            "illegal_index": audit.illegal.map(|(index, _)| index),
        })),
    })
}
