//! The web page with every detail of what did not pass.

use super::report::Report;

pub(super) const PAGE: &str = "target/verify/index.html";

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(super) fn page(unhappy: &[&Report], sharing: &str) -> String {
    let row = |(at, report): (usize, &&Report)| {
        let [status, name, rest @ ..] = report.cells().map(escape);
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
            Report::COLUMNS.join("<th>"),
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
