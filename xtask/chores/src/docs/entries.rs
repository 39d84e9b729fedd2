//! The pages of `docs/` that are made from the catalog and its fixtures.

use anyhow::Result;
use trapped_knight::catalog::Entry;

use xtask::Workspace;
use xtask::fixture::Fixture;

/// An entry with its evidence.
pub(super) struct Listed {
    entry: Entry,
    fixture: Fixture,
}

pub(super) fn load(workspace: &Workspace) -> Result<Vec<Listed>> {
    let with_fixture = |entry: Entry| {
        let fixture = Fixture::load(workspace, entry.id)?;
        Ok(Listed { entry, fixture })
    };
    Entry::all()?.into_iter().map(with_fixture).collect()
}

fn link(entry: &Entry) -> String {
    format!("[{}]({})", entry.id, entry.id.url())
}

pub(super) fn catalog(entries: &[Listed]) -> String {
    let row = |Listed { entry, fixture }: &Listed| {
        let options: Vec<String> = entry
            .definition
            .to_string()
            .lines()
            .skip(1)
            .map(|option| format!("`{option}`"))
            .collect();
        let has_digest = fixture.bfile.as_ref().is_some_and(|bfile| bfile.layout.is_some());
        let evidence = if has_digest { "digest" } else { "listed terms" };
        format!(
            "| {} | {} | {} | {} | {evidence} |\n",
            link(entry),
            entry.title,
            options.join("<br>"),
            entry.author
        )
    };
    let table = |is_sweep: bool| {
        let rows: Vec<String> = entries
            .iter()
            .filter(|listed| listed.entry.definition.get("over").is_some() == is_sweep)
            .map(row)
            .collect();
        let kind = if is_sweep { "sweeps" } else { "walks" };
        format!(
            "## {} {kind}\n\n| Entry | What it is | Definition | Author | Evidence |\n|---|---|---|---|---|\n{}",
            rows.len(),
            rows.concat()
        )
    };
    format!(
        "# The catalog\n\n<!-- Made by `cargo xtask docs`. -->\n\n\
         Each definition is a [rule file](rules.md). Its evidence is the official b-file's digest, or only the\n\
         terms and facts that the entry lists; see [Verifying](verifying.md). The descriptions are this\n\
         project's own, and model-written.\n\n{}\n{}",
        table(false),
        table(true)
    )
}

pub(super) fn errata(entries: &[Listed]) -> String {
    let row = |Listed { entry, fixture }: &Listed| {
        let values = fixture.errata.iter().filter_map(|(name, wrong)| {
            Some(format!(
                "`{name}` is {}, not {wrong}",
                fixture.facts.get(name).or(fixture.remarks.get(name))?
            ))
        });
        Some(format!(
            "| {} | {} | {} |\n",
            link(entry),
            entry.erratum.as_ref()?,
            values.collect::<Vec<_>>().join("<br>")
        ))
    };
    format!(
        "# Errata\n\n<!-- Made by `cargo xtask docs`. -->\n\n\
         Places where an OEIS entry disagrees with itself or with our computation. `cargo xtask verify` checks\n\
         each corrected value, and reports the entry's. Some stored entries date from 2023, so oeis.org may\n\
         have been corrected since. [A330189](a330189.md) has a page of its own. Where the terms do not follow\n\
         the wording, `--as-worded` gives the walk that the wording describes.\n\n\
         | Entry | What is wrong | Corrected values |\n|---|---|---|\n{}",
        entries.iter().filter_map(row).collect::<String>()
    )
}
