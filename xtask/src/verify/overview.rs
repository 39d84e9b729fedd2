//! The end of a run: what did not pass, on the terminal.

use std::collections::BTreeMap;

use anyhow::Result;
use trapped_knight_catalog::Definition;

use super::diff;
use super::page::{PAGE, page};
use super::report::{Report, say};
use crate::Workspace;

/// With more than this many to show, they get a line each, and only the first few get their details.
const FEW: usize = 4;
const DETAILED: usize = 2;
const DETAIL_LINES: usize = 36;

/// What a definition has, defaults included.
pub(super) fn traits(definition: &Definition) -> Vec<String> {
    let option = |key, default| format!("{key} = {}", definition.get(key).unwrap_or(default));
    let picker = if definition.get("chooser").is_some() {
        option("chooser", "")
    } else {
        "keys that end with the number".to_owned()
    };
    let others = definition
        .to_string()
        .lines()
        .skip(1)
        .map(|line| line.replace('"', ""))
        .collect::<Vec<_>>();
    let keyed = definition.get("prefer").map(|_| "keys of their own".to_owned());
    let mut traits = [
        vec![picker, option("board", "square-spiral"), option("piece", "knight")],
        others,
        Vec::from_iter(keyed),
    ]
    .concat();
    traits.sort();
    traits.dedup();
    traits
}

/// The traits that more than half of them have, and how many of those that passed have each too.
fn shared(unhappy: &[&Report], all: &[Report]) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    unhappy
        .iter()
        .flat_map(|report| &report.traits)
        .for_each(|name| *counts.entry(name).or_default() += 1);
    let mut common: Vec<_> =
        counts.into_iter().filter(|&(_, count)| 2 * count > unhappy.len()).collect();
    common.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let line = |(name, count): (&str, usize)| {
        let passed = all
            .iter()
            .filter(|report| report.has_passed() && report.traits.iter().any(|own| own == name))
            .count();
        format!("\n  {count} of the {} have {name}, as do {passed} that passed", unhappy.len())
    };
    let lines: String = common.into_iter().map(line).collect();
    let mut wrong_kernels: BTreeMap<&str, usize> = BTreeMap::new();
    for kernel in unhappy.iter().filter_map(|report| report.wrong_kernel) {
        *wrong_kernels.entry(kernel).or_default() += 1;
    }
    let blame = |(kernel, count)| {
        format!("\nIn {count} of them, the {kernel} kernel and the rules disagree.")
    };
    let kernels: String = wrong_kernels.into_iter().map(blame).collect();
    format!(
        "What their definitions share:{}{kernels}",
        if lines.is_empty() { " nothing." } else { &lines }
    )
}

pub(super) fn print(workspace: &Workspace, reports: &[Report]) -> Result<()> {
    let unhappy: Vec<&Report> = reports.iter().filter(|report| !report.has_passed()).collect();
    let sharing = shared(&unhappy, reports);
    if unhappy.len() <= FEW {
        unhappy.iter().for_each(|report| say(&format!("\n{}", report.lines().join("\n"))));
    } else {
        let rows: Vec<[&str; 5]> = [Report::COLUMNS]
            .into_iter()
            .chain(unhappy.iter().map(|report| report.cells()))
            .collect();
        let [name, change, before] =
            [1, 2, 3].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
        say("");
        rows.iter().for_each(|[status, a, b, c, d]| {
            say(format!("{status:7} {a:name$}  {b:change$}  {c:before$}  {d}").trim_end())
        });
        unhappy.iter().take(DETAILED).for_each(|report| {
            say(&format!("\n{}", diff::cut(report.lines(), DETAIL_LINES).join("\n")))
        });
        say(&format!("\n{sharing}"));
    }
    workspace.write(PAGE, page(&unhappy, &sharing))
}
