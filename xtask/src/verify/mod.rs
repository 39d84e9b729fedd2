//! `cargo xtask verify`, in two layers that know nothing of each other: published evidence, which
//! nothing can accept, and snapshots of our own output, which can be reviewed and accepted.

mod diff;
mod evidence;
mod facts;
mod geometry;
mod output;
mod report;
mod snapshot;
mod subject;

use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use report::Report;
pub use snapshot::assert_all;
use subject::Subject;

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
        for subject in &subjects {
            let mut report = Report::new(subject.to_string());
            if let Subject::Entry(id) = *subject {
                let checked = evidence::check(workspace, id, self.full, &mut report);
                report.take(checked);
            }
            let compared = snapshot::compare(workspace, subject, &mut report);
            report.take(compared);
            report.print();
            reports.push(report);
        }
        if self.names.is_empty() {
            reports.extend(
                snapshot::sweep_stale(workspace, &subjects, self.accept)?.inspect(Report::print),
            );
        }
        report::print_totals(&reports, began.elapsed());
        Ok(reports.iter().all(Report::has_passed))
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
        let update = if self.accept { "always" } else { "new" };
        let settings = [
            (RESTARTED, "1"),
            ("INSTA_UPDATE", update),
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
