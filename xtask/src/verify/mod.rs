//! `cargo xtask verify`, in two layers that know nothing of each other: published evidence, which
//! nothing can accept, and snapshots of our own output, which can be reviewed and accepted.

mod diff;
mod evidence;
mod facts;
mod geometry;
mod kernels;
mod output;
mod overview;
mod pictures;
mod proofs;
mod report;
mod review;
mod snapshot;
mod subject;
mod summary;

use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use report::{Report, say};
pub use snapshot::assert_all;
use subject::{Snapshot, Subject};
use summary::Summary;

use crate::Workspace;

/// Set once xtask has restarted itself with insta's settings under its own control.
const RESTARTED: &str = "XTASK_CONTROLS_INSTA";

/// Regenerate each entry, and check it against published evidence and against its snapshot
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  cargo xtask verify
  cargo xtask verify A335844 A330189
  cargo xtask verify --accept")]
pub struct Args {
    /// A-numbers, or names of files in fixtures/variants/ (default: all)
    #[arg(value_name = "A-NUMBER")]
    names: Vec<String>,
    /// Also check the facts and terms that take billions of steps
    #[arg(long)]
    full: bool,
    /// Accept changed snapshots. It never changes, or excuses, published evidence
    #[arg(long)]
    accept: bool,
}

impl Args {
    /// Whether everything passed.
    pub fn run(self, workspace: &Workspace) -> Result<bool> {
        let subjects = Subject::select(workspace, &self.names)?;
        if std::env::var_os(RESTARTED).is_none() {
            return self.restart(workspace);
        }
        let (began, mut reports) = (Instant::now(), Vec::new());
        // What did not pass waits for the end, where it can be seen together.
        let mut finish = |report: Report| {
            if report.has_passed() {
                say(&report.lines().join("\n"));
            }
            reports.push(report);
        };
        // Summaries are made on a second thread, while the evidence is checked on this one.
        std::thread::scope(|scope| {
            let (sender, summaries) = std::sync::mpsc::channel();
            let subjects = &subjects;
            scope.spawn(move || {
                subjects
                    .iter()
                    .try_for_each(|subject| sender.send(summarize(workspace, subject)).ok())
            });
            subjects
                .iter()
                .for_each(|subject| finish(self.check(workspace, subject, || summaries.recv()?)));
        });
        if self.names.is_empty() {
            snapshot::sweep_stale(workspace, &subjects, self.accept)?.into_iter().for_each(finish);
        }
        overview::print(workspace, &reports, began.elapsed())?;
        Ok(reports.iter().all(Report::has_passed))
    }

    fn check(
        &self,
        workspace: &Workspace,
        subject: &Subject,
        summaries: impl FnOnce() -> Result<Vec<Summarized>>,
    ) -> Report {
        let mut report = Report::new(subject.to_string());
        if let Subject::Entry(id) = *subject {
            let checked = evidence::check(workspace, id, self.full, &mut report);
            report.is_unchecked = checked.is_err();
            report.take(checked);
        }
        for (snapshot, summary, kernels) in
            summaries().map_err(|error| report.take(Err(error))).unwrap_or_default()
        {
            report.is_unchecked |= kernels.is_err();
            report.take(kernels);
            if report.traits.is_empty() {
                report.traits = overview::traits(&snapshot.definition);
            }
            if matches!(subject, Subject::Variant(_)) {
                let figures = ["b-file", "walk"].into_iter().filter_map(|name| summary.fact(name));
                (report.figures, report.basis) =
                    (figures.collect::<Vec<_>>().join(", "), "its snapshot only".to_owned());
            }
            let compared =
                snapshot::compare(workspace, &snapshot, &summary, self.accept, &mut report);
            report.take(compared);
        }
        report
    }

    /// insta reads its settings from the environment, where `INSTA_FORCE_PASS` would hide a change
    /// and `CI` would keep it from writing pending snapshots.
    fn restart(&self, workspace: &Workspace) -> Result<bool> {
        let mut command = Command::new(std::env::current_exe()?);
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"INSTA_"))
        {
            command.env_remove(name);
        }
        let settings = [
            (RESTARTED, "1"),
            ("INSTA_UPDATE", "new"),
            ("INSTA_FORCE_PASS", "0"),
            ("INSTA_OUTPUT", "none"),
        ];
        command
            .args(std::env::args_os().skip(1))
            .envs(settings)
            .env("INSTA_WORKSPACE_ROOT", workspace.path(""));
        Ok(command.status()?.success())
    }
}

/// A snapshot, its text as it is now, and whether its walk is the same without kernels.
type Summarized = (Snapshot, Summary, Result<()>);

fn summarize(workspace: &Workspace, subject: &Subject) -> Result<Vec<Summarized>> {
    let summarize = |snapshot: Snapshot| {
        let (summary, kernels) = (Summary::of(&snapshot)?, kernels::check(&snapshot.runnable()));
        Ok((snapshot, summary, kernels))
    };
    subject.snapshots(workspace)?.into_iter().map(summarize).collect()
}
