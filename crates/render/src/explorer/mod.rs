//! The explorer: one HTML file with the page, its script and all of its data.

mod about;
mod data;
mod guide;
mod tables;

use std::io::Write;

use data::gather;
pub use guide::Guide;

use crate::canvas::escape;
use crate::overview::Overview;
use crate::{RenderError, Style};

const PAGE: &str = include_str!("../../explorer/page.html");
const STYLE_SHEET: &str = include_str!("../../explorer/page.css");
/// Each module comes after those that it imports.
const MODULES: [&str; 11] = [
    include_str!("../../explorer/model.js"),
    include_str!("../../explorer/tables.js"),
    include_str!("../../explorer/camera.js"),
    include_str!("../../explorer/lines.js"),
    include_str!("../../explorer/marks.js"),
    include_str!("../../explorer/paint.js"),
    include_str!("../../explorer/legend.js"),
    include_str!("../../explorer/panel.js"),
    include_str!("../../explorer/gestures.js"),
    include_str!("../../explorer/viewer.js"),
    include_str!("../../explorer/main.js"),
];

/// The modules as one, since a page that is a single file has nothing to import from.
fn script() -> String {
    let lines = MODULES
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

pub(crate) fn write(
    overview: &Overview,
    style: &Style,
    out: &mut impl Write,
) -> Result<(), RenderError> {
    // `<` occurs only inside JSON strings, where this escape keeps it from ending the script.
    let data = gather(overview, style)?.replace('<', "\\u003c");
    // One pass over the page, so that a user's text is never searched for placeholders.
    for part in PAGE.split('§') {
        let filled = match part {
            "title" => &escape(&overview.title),
            "policy" => {
                "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
            }
            "editor" => "",
            "style" => STYLE_SHEET,
            "data" => &data,
            "script" => &script(),
            _ => part,
        };
        out.write_all(filled.as_bytes())?;
    }
    Ok(())
}
