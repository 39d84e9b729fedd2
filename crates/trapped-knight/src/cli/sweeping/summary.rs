//! A sweep's summary, in words and as JSON.

use std::cmp::Reverse;

use crate::sweep::{Record, Summary, Sweep, Walked};
use serde_json::{Map, Value, json};

use crate::cli::output::caution;

const COMMONEST_SHOWN: usize = 8;

pub(crate) fn note_limits(summary: &Summary) {
    if summary.at_limit > 0 {
        caution(format_args!(
            "{} of the walks stopped at the step limit. What is printed for them rests on that limit, \
             and does not show that they go on for ever.",
            summary.at_limit
        ));
    }
    if summary.at_reach_limit > 0 {
        caution(format_args!(
            "{} of the walks rest on the reach of a search (see --reach).",
            summary.at_reach_limit
        ));
    }
}

pub(super) fn to_text(sweep: &Sweep, summary: &Summary) -> String {
    let Summary { walks, steps, at_limit, endless, .. } = summary;
    let proved = if *endless > 0 { format!("{endless} proved endless, ") } else { String::new() };
    let mut lines = vec![format!(
        "{walks} walks, {steps} steps: {} trapped, {proved}{at_limit} at the step limit",
        walks - at_limit - endless
    )];
    for (name, walk) in [("shortest", summary.shortest), ("longest", summary.longest)] {
        lines.extend(walk.map(
            |Walked { parameters, record: Record { steps, last, .. }, .. }| {
                format!(
                    "{name} trapped: {}, {steps} steps, last square {last}",
                    sweep.describe(&parameters)
                )
            },
        ));
    }
    let mut squares: Vec<_> = summary.last_squares.iter().collect();
    squares.sort_by_key(|&(_, count)| Reverse(count));
    let commonest =
        squares.iter().take(COMMONEST_SHOWN).map(|(square, count)| format!("{square} ({count}×)"));
    let (commonest, more) = (
        commonest.collect::<Vec<_>>().join(", "),
        if summary.ended_elsewhere > 0 { "more than " } else { "" },
    );
    if !squares.is_empty() {
        lines
            .push(format!("{more}{} distinct last squares; commonest: {commonest}", squares.len()));
    }
    lines.join("\n")
}

pub(super) fn to_json(sweep: &Sweep, summary: &Summary) -> Value {
    let walk = |Walked { parameters, record, .. }| {
        let named = sweep
            .ranges()
            .iter()
            .zip(parameters.iter())
            .map(|(range, &value)| (range.name.clone(), value.into()));
        json!({"parameters": named.collect::<Map<_, _>>(), "steps": record.steps, "last": record.last.0})
    };
    let squares = summary
        .last_squares
        .iter()
        .map(|(square, count)| json!({"last": square.0, "walks": count}));
    let mut object = json!({
        "walks": summary.walks,
        "steps": u64::try_from(summary.steps).ok(),
        "at_limit": summary.at_limit,
        "resting_on_reach": summary.at_reach_limit,
        "shortest": summary.shortest.map(walk),
        "longest": summary.longest.map(walk),
        "last_squares": squares.collect::<Vec<_>>(),
        "ended_elsewhere": summary.ended_elsewhere,
    });
    if summary.endless > 0 {
        object["endless"] = summary.endless.into();
    }
    object
}
