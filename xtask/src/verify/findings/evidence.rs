//! An entry's regenerated terms against what the OEIS publishes.

use anyhow::{Result, bail, ensure};
use trapped_knight_catalog::{Entry, Sequence};
use trapped_knight_oeis::ANumber;
use trapped_knight_walker::Pace;

use super::finding::Finding;
use super::{Inquiry, diff, facts, locate, pictures, proofs};
use crate::Workspace;
use crate::fixture::{Fixture, Kind, sha256};
use crate::verify::walks::{BUDGET, Extent, Listed, Taken, Walked, geometry};

/// A changed rule may never end, so its b-file is cut this far past the published terms.
const EXTRA_TERMS: usize = 50_000;

struct Case<'a> {
    inquiry: Inquiry<'a>,
    id: ANumber,
    fixture: Fixture,
    /// The terms of the stored b-file, if there is one.
    stored: Option<Vec<i64>>,
    /// `None` for geometry.
    sequence: Option<Sequence>,
    output: Listed,
    bfile: Vec<u8>,
}

/// `taken` is the entry's own snapshot. An error means that the entry could not be checked, and what
/// is found to be wrong goes in the finding.
pub(super) fn check(
    inquiry: Inquiry,
    id: ANumber,
    taken: Option<&Taken>,
    finding: &mut Finding,
) -> Result<()> {
    let workspace = inquiry.workspace;
    // A b-file from an earlier run must not pass for this one's.
    let _ = std::fs::remove_file(workspace.path(bfile_path(id)));
    let fixture = Fixture::load(workspace, id)?;
    let stored = fixture.stored_terms(workspace, id)?;
    if fixture.kind == Kind::Geometry {
        let values = geometry::terms(id, published_len(&fixture))?;
        finding.set_figures(Some(values.len()), None);
        let output = Listed { offset: fixture.offset, values, ..Listed::default() };
        let bfile = write_bfile(workspace, id, &output)?;
        let case = Case { inquiry, id, fixture, stored, sequence: None, output, bfile };
        return case.check_terms(finding);
    }
    let entry = workspace.entry(id)?;
    // If it cannot be walked, the finding already says why.
    let Some(taken @ Taken { walked: Ok(walked), .. }) = taken else { return Ok(()) };
    let output = match &taken.further {
        Some(Ok(further)) => further.clone(),
        Some(Err(failure)) => {
            finding.take_failure("its later terms", failure);
            return Ok(());
        }
        None => regenerated(inquiry, taken, walked, published_len(&fixture) + EXTRA_TERMS)?,
    };
    let bfile = write_bfile(workspace, id, &output)?;
    let sequence = entry.definition.compile()?.at_pace(inquiry.pace()).under(inquiry.control);
    let case =
        Case { inquiry, id, fixture, stored, sequence: Some(sequence.clone()), output, bfile };

    let terms = case.check_terms(finding);
    let has_its_terms = terms.is_ok();
    finding.take(terms);
    finding.take(case.check_identity(&entry, &sequence));
    // With other terms it has other facts too, and the review of its snapshot gives those.
    if !has_its_terms {
        return Ok(());
    }
    let term_count = Some(case.output.values.len());
    finding.set_figures(term_count, walked.single.as_ref().map(|single| single.ending));
    if sequence.sweep().is_some() {
        finding.figures += &format!(", {} steps in all", case.output.steps);
    }
    if case.fixture.every_start && finding.unchecked.is_empty() {
        let proved = proofs::check_ends(&sequence, case.published(), finding);
        finding.take(proved);
    }
    if let Some(ending) = facts::check(inquiry, &entry, &case.fixture, finding)? {
        finding.set_figures(term_count, Some(ending));
    }
    Ok(())
}

/// The entry's b-file, as far as this run can afford. `walked` is what its snapshot covers.
fn regenerated(
    inquiry: Inquiry,
    taken: &Taken,
    walked: &Walked,
    max_terms: usize,
) -> Result<Listed> {
    if walked.is_walk_by_walk {
        return Ok(Listed { is_over_budget: true, ..Listed::default() });
    }
    let mode = inquiry.mode;
    let is_all_it_can_afford = walked.terms.is_over_budget && !mode.trusts_fast_paths;
    if walked.terms.is_whole || is_all_it_can_afford {
        return Ok(walked.terms.clone());
    }
    let budget = match mode.trusts_fast_paths {
        true => (!mode.is_full).then_some(BUDGET),
        false => Some(taken.snapshot.budget()),
    };
    let extent = Extent { max_terms, budget };
    Listed::of_walk(&taken.snapshot.runnable(), extent, inquiry.pace(), inquiry.control)
}

fn bfile_path(id: ANumber) -> String {
    format!("target/verify/{}", id.bfile_name())
}

fn write_bfile(workspace: &Workspace, id: ANumber, output: &Listed) -> Result<Vec<u8>> {
    let bfile = output.bfile()?;
    workspace.write(&bfile_path(id), &bfile)?;
    Ok(bfile)
}

fn published_len(fixture: &Fixture) -> usize {
    let listed = fixture.reachable_terms.unwrap_or(fixture.data.len());
    fixture.bfile.as_ref().map_or(listed, |bfile| bfile.len())
}

impl Case<'_> {
    /// The stored b-file's terms, or else those that the entry lists.
    fn published(&self) -> &[i64] {
        self.stored.as_ref().unwrap_or(&self.fixture.data)
    }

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

    fn check_terms(&self, finding: &mut Finding) -> Result<()> {
        let fixture = &self.fixture;
        let ours = &self.output.values;
        let wanted = published_len(fixture);
        let stored = &self.stored;
        for published in stored.iter().chain([&fixture.data]) {
            if let Some(position) =
                ours.iter().zip(published).position(|(ours, published)| ours != published)
            {
                bail!(self.describe_difference(position, published, finding)?);
            }
        }
        if self.output.is_over_budget
            && ours.len() < wanted
            && self.inquiry.pace() == Pace::Definition
        {
            finding.terms_checked = self.published().len().min(ours.len());
            finding.unchecked.push(format!("the terms after the first {}", ours.len()));
            return Ok(());
        }
        let is_partial = self.output.is_over_budget && (1..wanted).contains(&ours.len());
        if ours.len() < wanted && !is_partial {
            let published = self.published();
            let detail = (ours.len() < published.len())
                .then(|| self.describe_difference(ours.len(), published, finding))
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
        finding.basis = match (is_partial, stored) {
            (true, Some(_)) => {
                format!("{} of the official b-file's {wanted} terms; the rest skipped", ours.len())
            }
            (true, None) => {
                format!("{listed}; computed {} of {wanted}, the rest skipped", ours.len())
            }
            (false, _) => self.check_digest(finding)?.unwrap_or(listed),
        };
        finding.is_partial |= is_partial;
        let compared = self.published().len().min(ours.len());
        finding.terms_checked = if finding.has_official_digest { ours.len() } else { compared };
        proofs::describe(&self.output, fixture.kind == Kind::Sweep, finding);
        Ok(())
    }

    /// What the digest shows, if it shows anything.
    fn check_digest(&self, finding: &mut Finding) -> Result<Option<String>> {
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
        finding.has_official_digest = official.is_official(file.len(), &digest);
        ensure!(
            finding.has_official_digest || line_feeds.is_none(),
            "the b-file is not the official one, although the stored terms agree:\n\
             - {} terms, {} bytes, SHA-256 {}\n+ {} terms, {} bytes, SHA-256 {}",
            official.len(),
            official.bytes.unwrap_or(0),
            official.sha256.as_deref().unwrap_or("not given"),
            self.output.values.len(),
            file.len(),
            digest,
        );
        if !finding.has_official_digest {
            finding.notes.push(
                "The official digest is not matched; the note in the fixture says what is known."
                    .to_owned(),
            );
        }
        Ok(finding.has_official_digest.then(|| format!("official digest {digest:.8}…")))
    }

    fn describe_difference(
        &self,
        position: usize,
        published: &[i64],
        finding: &mut Finding,
    ) -> Result<String> {
        let offset = self.fixture.offset;
        let ours = &self.output.values;
        let mut lines = vec![
            format!("term {} is the first that differs:", offset + position as i64),
            diff::around(position, offset, published, ours),
        ];
        // Terms that are not the squares may differ long after the path did, which the review explains.
        let lists_squares = self.sequence.as_ref().is_some_and(Sequence::lists_squares);
        if finding.has_another_path && !lists_squares {
            return Ok(lines.join("\n"));
        }
        if let Some(sequence) = &self.sequence {
            lines.extend(
                sequence.explain_term(position as u64)?.map(|explanation| explanation.to_string()),
            );
            let earlier =
                pictures::Earlier { label: "published", terms: published, shared: position };
            let (workspace, name) = (self.inquiry.workspace, self.id.to_string());
            lines.extend(pictures::against_terms(workspace, &name, sequence, earlier, finding)?);
        }
        finding.departure = Some(locate::place(self.sequence.as_ref(), offset, position as u64));
        Ok(lines.join("\n"))
    }
}
