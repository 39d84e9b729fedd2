//! The files that are made from the catalog, the table of options and the table of names.

mod entries;
mod keywords;
mod reference;

use anyhow::Result;
use xtask::Workspace;

/// Writes the files or, with `check`, only says whether they are up to date.
pub(crate) fn run(workspace: &Workspace, check: bool) -> Result<bool> {
    let entries = entries::load(workspace)?;
    let files = [
        ("docs/catalog.md", entries::catalog(&entries)),
        ("docs/errata.md", entries::errata(&entries)),
        ("docs/reference.md", reference::page()),
        ("crates/python/python/trapped_knight/_keywords.py", keywords::module()),
    ];
    let mut is_current = true;
    for (name, text) in files {
        if !check {
            workspace.write(name, text)?;
        } else if workspace.read(name)? != text {
            println!("{name} is out of date; run `cargo xtask docs`");
            is_current = false;
        }
    }
    Ok(is_current)
}
