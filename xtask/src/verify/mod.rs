//! `cargo xtask verify`, in two layers that know nothing of each other: published evidence, which
//! nothing can accept, and snapshots of our own output, which can be reviewed and accepted.

mod diff;
mod evidence;
mod facts;
mod geometry;
mod kernels;
mod output;
mod overview;
mod page;
mod pictures;
mod proofs;
mod report;
mod review;
mod runaway;
mod schedule;
mod snapshot;
mod subject;
mod summary;
mod totals;
mod walks;

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use report::{Report, say};
use schedule::Checked;
pub use snapshot::assert_all;
use subject::Subject;

use crate::Workspace;

/// Set once xtask has restarted itself with insta's settings under its own control.
const RESTARTED: &str = "XTASK_CONTROLS_INSTA";
/// The entries that this project began with. Their verdicts come first.
const SEEDS: [&str; 3] = ["A335844", "A330189", "A328794"];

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
    /// Print a line for each entry, with its errata and what was skipped
    #[arg(short, long)]
    verbose: bool,
}

impl Args {
    /// Whether everything passed.
    pub fn run(self, workspace: &Workspace) -> Result<bool> {
        let subjects = Subject::select(workspace, &self.names)?;
        if std::env::var_os(RESTARTED).is_none() {
            return restart(workspace);
        }
        let began = Instant::now();
        let is_seed =
            |subject: &Subject| self.names.is_empty() && SEEDS.contains(&&*subject.to_string());
        let (mut seeds, others): (Vec<Subject>, Vec<Subject>) =
            subjects.iter().cloned().partition(is_seed);
        seeds.sort_by_key(|seed| SEEDS.iter().position(|name| *name == seed.to_string()));

        let mut reports = self.verify(workspace, &seeds, &ProgressBar::hidden());
        for seed in &reports {
            let has_all_its_lines = self.verbose && seed.has_passed();
            say(&if has_all_its_lines { seed.lines() } else { seed.headline() }.join("\n"));
        }
        let rest = self.verify(workspace, &others, &progress_bar(others.len()));
        // What did not pass waits for the end, where it can be seen together.
        for report in rest.iter().filter(|report| report.has_passed()) {
            if self.verbose || !self.names.is_empty() {
                say(&report.lines().join("\n"));
            } else if !report.actions.is_empty() {
                say(&report.headline().join("\n"));
            }
        }
        reports.extend(rest);
        if self.names.is_empty() {
            let stale = snapshot::sweep_stale(workspace, &subjects, self.accept)?;
            stale.actions.iter().for_each(|action| say(action));
            if !stale.has_passed() {
                reports.push(stale);
            }
        }
        overview::print(workspace, &reports)?;
        totals::print(&reports, began.elapsed());
        Ok(reports.iter().all(Report::has_passed))
    }

    /// A report for each subject, in their order.
    fn verify(
        &self,
        workspace: &Workspace,
        subjects: &[Subject],
        bar: &ProgressBar,
    ) -> Vec<Report> {
        let mut reports = Vec::new();
        schedule::check_all(workspace, subjects, self.full, |checked| {
            reports.push(self.with_snapshots_compared(workspace, checked));
            bar.inc(1);
        });
        bar.finish_and_clear();
        reports.sort_by_cached_key(|report| {
            subjects.iter().position(|subject| subject.to_string() == report.name)
        });
        reports
    }

    fn with_snapshots_compared(&self, workspace: &Workspace, checked: Checked) -> Report {
        let Checked { mut report, summaries } = checked;
        for (snapshot, summary) in summaries {
            let compared =
                snapshot::compare(workspace, &snapshot, &summary, self.accept, &mut report);
            report.take(compared);
        }
        report
    }
}

/// It shows only on a terminal.
fn progress_bar(subjects: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("[{wide_bar}] {pos} of {len}").expect("the template is valid");
    ProgressBar::new(subjects as u64).with_style(style.progress_chars("=> "))
}

/// insta reads its settings from the environment, where `INSTA_FORCE_PASS` would hide a change and
/// `CI` would keep it from writing pending snapshots.
fn restart(workspace: &Workspace) -> Result<bool> {
    let mut command = Command::new(std::env::current_exe()?);
    for (name, _) in std::env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"INSTA_") {
            command.env_remove(name);
        }
    }
    let settings = [
        (RESTARTED, "1"),
        ("INSTA_UPDATE", "new"),
        ("INSTA_FORCE_PASS", "0"),
        ("INSTA_OUTPUT", "none"),
    ];
    command.args(std::env::args_os().skip(1)).envs(settings);
    command.env("INSTA_WORKSPACE_ROOT", workspace.path(""));
    let status = command.status()?;
    ensure!(status.code().is_some(), "verify was stopped before its verdict: {status}");
    Ok(status.success())
}
