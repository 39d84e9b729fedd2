//! The first layer: an entry's regenerated terms against what the OEIS publishes.

use anyhow::{Result, bail, ensure};
use trapped_knight_catalog::{Entry, Sequence};
use trapped_knight_oeis::ANumber;

use super::output::{Extent, Output};
use super::report::Report;
use super::walks::Walks;
use super::{diff, facts, geometry, pictures, proofs};
use crate::Workspace;
use crate::fixture::{Fixture, Kind, sha256};

/// The steps that the default run gives each sweep.
pub(super) const SWEEP_BUDGET: u64 = 90_000_000;
/// A changed rule may never end, so its b-file is cut this far past the published terms.
const EXTRA_TERMS: usize = 50_000;

struct Case<'a> {
    workspace: &'a Workspace,
    id: ANumber,
    fixture: Fixture,
    /// The terms of the stored b-file, if there is one.
    stored: Option<Vec<i64>>,
    /// `None` for geometry.
    sequence: Option<Sequence>,
    output: Output,
    bfile: Vec<u8>,
}

/// An error means that the entry could not be checked. What is found to be wrong goes in the report.
pub(super) fn check(
    workspace: &Workspace,
    id: ANumber,
    is_full: bool,
    walks: &mut Walks,
    report: &mut Report,
) -> Result<()> {
    let fixture = Fixture::load(workspace, id)?;
    let stored = fixture.stored_terms(workspace, id)?;
    let entry = (fixture.kind != Kind::Geometry).then(|| workspace.entry(id)).transpose()?;
    let sequence = entry.as_ref().map(|entry| entry.definition.compile()).transpose()?;
    let output = match &entry {
        Some(entry) => {
            let extent = Extent {
                max_terms: published_len(&fixture) + EXTRA_TERMS,
                budget: (!is_full).then_some(SWEEP_BUDGET),
                proves: entry.definition.has("at-limit"),
                published: stored.as_ref().unwrap_or(&fixture.data),
            };
            Output::of(&entry.definition, extent, walks)?
        }
        None => Output {
            offset: fixture.offset,
            values: geometry::terms(id, published_len(&fixture))?,
            ..Output::default()
        },
    };
    let bfile = output.bfile()?;
    workspace.write(&format!("target/verify/{}", id.bfile_name()), &bfile)?;
    report.figures = format!("{} terms", output.values.len());
    let case = Case { workspace, id, fixture, stored, sequence, output, bfile };
    let terms = case.check_terms(report);
    report.take(terms);
    let (Some(entry), Some(sequence)) = (entry, &case.sequence) else { return Ok(()) };
    if sequence.sweep().is_some() {
        report.figures += &format!(", {} steps in all", case.output.steps);
    }
    report.notes.extend(
        entry.erratum.iter().map(|erratum| format!("Erratum: {}", erratum.replace(". ", ".\n  "))),
    );
    report.take(case.check_identity(&entry, sequence));
    if case.fixture.every_start {
        let published = case.stored.as_ref().unwrap_or(&case.fixture.data);
        let proved = proofs::check_ends(sequence, published, report);
        report.take(proved);
    }
    facts::check(workspace, &entry, &case.fixture, is_full, walks, report)
}

fn published_len(fixture: &Fixture) -> usize {
    let listed = fixture.reachable_terms.unwrap_or(fixture.data.len());
    fixture.bfile.as_ref().map_or(listed, |bfile| bfile.len())
}

impl Case<'_> {
    fn check_identity(&self, entry: &Entry, sequence: &Sequence) -> Result<()> {
        let fixture = &self.fixture;
        let board = entry.definition.get("board").unwrap_or("square-spiral");
        ensure!(
            board == fixture.board,
            "the board is {board}, and the fixture's is {}",
            fixture.board
        );
        ensure!(
            entry.author == fixture.author,
            "the catalog credits {}, and the OEIS {}",
            entry.author,
            fixture.author
        );
        ensure!(
            sequence.sweep().is_some() == (fixture.kind == Kind::Sweep),
            "the fixture is of another kind"
        );
        Ok(())
    }

    fn check_terms(&self, report: &mut Report) -> Result<()> {
        let fixture = &self.fixture;
        let ours = &self.output.values;
        let wanted = published_len(fixture);
        let stored = &self.stored;
        for published in stored.iter().chain([&fixture.data]) {
            if let Some(position) =
                ours.iter().zip(published).position(|(ours, published)| ours != published)
            {
                bail!(self.describe_difference(position, published, report)?);
            }
        }
        let is_partial = self.output.is_over_budget && (1..wanted).contains(&ours.len());
        if ours.len() < wanted && !is_partial {
            let published = stored.as_ref().unwrap_or(&fixture.data);
            let detail = (ours.len() < published.len())
                .then(|| self.describe_difference(ours.len(), published, report))
                .transpose()?;
            bail!(
                "the output is short: {} terms, and {wanted} are published\n{}",
                ours.len(),
                detail.unwrap_or_default()
            );
        }
        let offset = fixture.bfile.as_ref().map_or(fixture.offset, |bfile| bfile.first);
        ensure!(
            self.output.offset == offset && offset == fixture.offset,
            "the offset is {}, and {} is published",
            self.output.offset,
            fixture.offset
        );
        let listed = format!("only the {} listed terms", fixture.data.len().min(ours.len()));
        report.basis = match (is_partial, stored) {
            (true, Some(_)) => {
                format!("{} of the official b-file's {wanted} terms; the rest skipped", ours.len())
            }
            (true, None) => {
                format!("{listed}; computed {} of {wanted}, the rest skipped", ours.len())
            }
            (false, _) => self.check_digest(report)?.unwrap_or(listed),
        };
        report.is_partial |= is_partial;
        let compared = stored.as_ref().unwrap_or(&fixture.data).len().min(ours.len());
        report.terms_checked = if report.has_official_digest { ours.len() } else { compared };
        proofs::describe(&self.output, fixture.kind == Kind::Sweep, report);
        Ok(())
    }

    /// What the digest shows, if it shows anything.
    fn check_digest(&self, report: &mut Report) -> Result<Option<String>> {
        let Some(official) = self
            .fixture
            .bfile
            .as_ref()
            .filter(|bfile| bfile.sha256.is_some() || bfile.layout.is_some())
        else {
            return Ok(None);
        };
        let mut file = self.bfile.clone();
        let line_feeds = official.final_line_feeds()?;
        file.resize((file.len() + line_feeds.unwrap_or(1)).saturating_sub(1), b'\n');
        let digest = sha256(&file);
        report.has_official_digest = official.is_official(file.len(), &digest);
        ensure!(
            report.has_official_digest || line_feeds.is_none(),
            "the b-file is not the official one, although the stored terms agree:\n\
             - {} terms, {} bytes, SHA-256 {}\n+ {} terms, {} bytes, SHA-256 {}",
            official.len(),
            official.bytes.unwrap_or(0),
            official.sha256.as_deref().unwrap_or("not given"),
            self.output.values.len(),
            file.len(),
            digest,
        );
        if !report.has_official_digest {
            report.notes.push(
                "The official digest is not matched; the note in the fixture says what is known."
                    .to_owned(),
            );
        }
        Ok(report.has_official_digest.then(|| format!("official digest {digest:.8}…")))
    }

    fn describe_difference(
        &self,
        position: usize,
        published: &[i64],
        report: &mut Report,
    ) -> Result<String> {
        let offset = self.fixture.offset;
        let ours = &self.output.values;
        let mut lines = vec![
            format!("term {} is the first that differs:", offset + position as i64),
            diff::around(position, offset, published, ours),
        ];
        if let Some(sequence) = &self.sequence {
            lines.extend(
                sequence.explain_term(position as u64)?.map(|explanation| explanation.to_string()),
            );
            lines.extend(pictures::against_terms(
                self.workspace,
                &self.id.to_string(),
                sequence,
                ("published", published),
                report,
            )?);
        }
        report.is_explained = true;
        report.first_change =
            Some(super::review::place(self.sequence.as_ref(), offset, position as u64));
        Ok(lines.join("\n"))
    }
}
