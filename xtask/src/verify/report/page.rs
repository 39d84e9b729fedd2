//! The web page with every detail of what did not pass.

use super::overview::Overview;
use super::{Detail, label, lines};
use crate::verify::findings::{Change, Finding};

pub(super) const PAGE: &str = "target/verify/index.html";

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A row of the table for each of a finding's changed snapshots, or one if it has none.
fn rows(position: usize, finding: &Finding) -> String {
    let status = label(finding.status());
    let row = |name: &str, cells: [&str; 3]| {
        let cells = cells.map(escape).join("<td>");
        format!("<tr><td>{status}<td><a href=\"#{position}\">{}</a><td>{cells}\n", escape(name))
    };
    let of_change = |change: &Change| {
        let what = change.first_difference.as_ref().unwrap_or(&change.symptom);
        row(&change.name, [what, &change.before, &change.after])
    };
    if finding.changes.is_empty() {
        let problem =
            finding.failures.iter().chain(&finding.unchecked).flat_map(|text| text.lines());
        return row(&finding.name, [problem.take(1).collect::<String>().as_str(), "", ""]);
    }
    finding.changes.iter().map(of_change).collect()
}

fn section(position: usize, finding: &Finding) -> String {
    let image = |file: &String| {
        let address: String = file.bytes().map(|byte| format!("%{byte:02x}")).collect();
        let alt = escape(file);
        format!("<a href=\"{address}\"><img src=\"{address}\" alt=\"{alt}\" loading=\"lazy\"></a>")
    };
    format!(
        "<h2 id=\"{position}\">{}</h2>\n<pre>{}</pre>\n<div>{}</div>\n",
        escape(&finding.name),
        escape(&lines(finding, Detail::All).join("\n")),
        finding.pictures.iter().map(image).collect::<String>()
    )
}

pub(super) fn page(overview: &Overview) -> String {
    let mut body = String::new();
    for paragraph in overview.cause().into_iter().chain(overview.fast_paths()) {
        body += &format!("<pre>{}</pre>\n", escape(&paragraph));
    }
    let findings = || overview.causes.iter().chain(&overview.unhappy).enumerate();
    if findings().count() > 0 {
        body += "<table>\n<tr><th><th><th>first change<th>before<th>after\n";
        body.extend(findings().map(|(position, finding)| rows(position, finding)));
        body += "</table>\n";
        body.extend(findings().map(|(position, finding)| section(position, finding)));
    }
    if body.is_empty() {
        body += "<p>Everything passed.";
    }
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>cargo xtask verify</title>\n<style>\n\
         body {{ margin: 2rem; font-family: system-ui, sans-serif }}\nth, td {{ padding: 0 0.6rem; text-align: left }}\n\
         pre {{ overflow-x: auto }}\ndiv {{ display: flex; gap: 1rem }}\ndiv a {{ flex: 1; max-width: 45rem }}\nimg {{ width: 100% }}\n\
         </style>\n<h1>cargo xtask verify</h1>\n{body}\n"
    )
}
