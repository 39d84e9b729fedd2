//! The end of a run: what did not pass, on the terminal and as one web page, and the totals.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use trapped_knight::catalog::Definition;

use super::diff;
use super::report::{Report, say};
use crate::Workspace;

const PAGE: &str = "target/verify/index.html";
/// With more than this many to show, they get a line each, and only the first few get their details.
const FEW: usize = 4;
const DETAILED: usize = 2;
const DETAIL_LINES: usize = 36;
const COLUMNS: [&str; 5] = ["", "", "first change", "before", "after"];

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

fn cells(report: &Report) -> [&str; 5] {
    let [before, after] = report.ends.as_ref().map_or(["", ""], |ends| [&ends[0], &ends[1]]);
    let disagrees =
        report.failures.iter().any(|failure| failure.starts_with(super::kernels::DISAGREE));
    let first_change =
        report.first_change.as_deref().unwrap_or(if disagrees { "kernels disagree" } else { "" });
    [report.status(), &report.name, first_change, before, after]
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
    let disagreeing = unhappy
        .iter()
        .filter(|report| {
            report.failures.iter().any(|failure| failure.starts_with(super::kernels::DISAGREE))
        })
        .count();
    let kernels = if disagreeing > 0 {
        format!("\nIn {disagreeing} of them, the kernels and the rules disagree.")
    } else {
        String::new()
    };
    format!(
        "What their definitions share:{}{kernels}",
        if lines.is_empty() { " nothing." } else { &lines }
    )
}

pub(super) fn print(workspace: &Workspace, reports: &[Report], elapsed: Duration) -> Result<()> {
    let unhappy: Vec<&Report> = reports.iter().filter(|report| !report.has_passed()).collect();
    let sharing = shared(&unhappy, reports);
    if unhappy.len() <= FEW {
        unhappy.iter().for_each(|report| say(&format!("\n{}", report.lines().join("\n"))));
    } else {
        let rows: Vec<[&str; 5]> =
            [COLUMNS].into_iter().chain(unhappy.iter().map(|report| cells(report))).collect();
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
    workspace.write(PAGE, page(&unhappy, &sharing))?;
    print_totals(reports, elapsed);
    Ok(())
}

fn print_totals(reports: &[Report], elapsed: Duration) {
    let count = |test: fn(&Report) -> bool| reports.iter().filter(|report| test(report)).count();
    let (digests, partial) =
        (count(|report| report.has_official_digest), count(|report| report.is_partial));
    let (passed, failed) = (count(Report::has_passed), count(|report| !report.failures.is_empty()));
    say(&format!(
        "\n{digests} official digests match. The b-files are in target/verify/. It took {elapsed:.1?}."
    ));
    if partial > 0 {
        say(&format!(
            "Costly facts or terms of {partial} entries were skipped; `cargo xtask verify --full` checks them."
        ));
    }
    if passed < reports.len() {
        say(&format!("Every detail, with the pictures side by side, is in {PAGE}."));
    }
    if failed > 0 {
        say("Accepting snapshots cannot mend what FAILED.");
    }
    if count(|report| !report.changes.is_empty()) > 0 {
        say(
            "Snapshots changed. Review them with `cargo insta review`, or take them all with `cargo xtask verify --accept`.",
        );
    }
    say(&format!(
        "verify: {passed} passed, {} changed, {failed} failed",
        reports.len() - passed - failed
    ));
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn page(unhappy: &[&Report], sharing: &str) -> String {
    let row = |(at, report): (usize, &&Report)| {
        let [status, name, rest @ ..] = cells(report).map(escape);
        format!("<tr><td>{status}<td><a href=\"#{at}\">{name}</a><td>{}\n", rest.join("<td>"))
    };
    let section = |(at, report): (usize, &&Report)| {
        let address =
            |file: &String| file.bytes().map(|byte| format!("%{byte:02x}")).collect::<String>();
        let images = report.pictures.iter().map(|file| {
            format!(
                "<a href=\"{0}\"><img src=\"{0}\" alt=\"{1}\" loading=\"lazy\"></a>",
                address(file),
                escape(file)
            )
        });
        format!(
            "<h2 id=\"{at}\">{}</h2>\n<pre>{}</pre>\n<div>{}</div>\n",
            escape(&report.name),
            escape(&report.lines().join("\n")),
            images.collect::<String>()
        )
    };
    let body = match unhappy {
        [] => "<p>Everything passed.".to_owned(),
        _ => format!(
            "<pre>{}</pre>\n<table>\n<tr><th>{}\n{}</table>\n{}",
            escape(sharing),
            COLUMNS.join("<th>"),
            unhappy.iter().enumerate().map(row).collect::<String>(),
            unhappy.iter().enumerate().map(section).collect::<String>()
        ),
    };
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>cargo xtask verify</title>\n<style>\n\
         body {{ margin: 2rem; font-family: system-ui, sans-serif }}\nth, td {{ padding: 0 0.6rem; text-align: left }}\n\
         pre {{ overflow-x: auto }}\ndiv {{ display: flex; gap: 1rem }}\ndiv a {{ flex: 1; max-width: 45rem }}\nimg {{ width: 100% }}\n\
         </style>\n<h1>cargo xtask verify</h1>\n{body}\n"
    )
}
