//! `cargo xtask verify`. It flows one way, and each stage knows only those before it.
//!
//! | Stage | What it does |
//! |---|---|
//! | `subjects` | Lists the entries and the variants, and the snapshots of each |
//! | `walks` | Walks each snapshot by the definition, and checks the fast paths against that |
//! | `findings` | Compares the walks with the accepted snapshots and with the published evidence |
//! | `report` | Says what was found, on the terminal and in a web page |
//!
//! The middle two run their tasks under the `supervisor`.

mod findings;
mod report;
mod subjects;
mod supervisor;
mod walks;

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
pub use findings::assert_all;
use findings::{Finding, Mode};
use report::Detail;
use subjects::Subject;
use walks::Stale;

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
        supervisor::silence_panics();
        let is_whole_run = self.names.is_empty();
        let seed_rank =
            |subject: &Subject| SEEDS.iter().position(|seed| *seed == subject.to_string());
        let is_seed = |subject: &Subject| is_whole_run && seed_rank(subject).is_some();
        let (mut seeds, others): (Vec<_>, Vec<_>) = subjects.iter().cloned().partition(is_seed);
        seeds.sort_by_key(seed_rank);

        let mut stale = Vec::new();
        let mut findings = self.verify(workspace, seeds, &mut stale);
        report::print_passes(&findings, if self.verbose { Detail::All } else { Detail::Headline });
        let rest = self.verify(workspace, others, &mut stale);
        let is_brief = is_whole_run && !self.verbose;
        report::print_passes(&rest, if is_brief { Detail::Actions } else { Detail::All });
        findings.extend(rest);
        if is_whole_run {
            let orphans = findings::orphaned_snapshots(workspace, &subjects, self.accept)?;
            report::print_passes(std::slice::from_ref(&orphans), Detail::Actions);
            findings.extend((!orphans.has_passed()).then_some(orphans));
        }
        report::print_verdict(workspace, &findings, &stale, began.elapsed())?;
        Ok(stale.is_empty() && findings.iter().all(Finding::has_passed))
    }

    /// A finding for each subject, in their order. Any fast path that disagrees is added to `stale`.
    fn verify(
        &self,
        workspace: &Workspace,
        subjects: Vec<Subject>,
        stale: &mut Vec<Stale>,
    ) -> Vec<Finding> {
        let walks = walks::of_subjects(workspace, subjects, self.full, stale);
        let mode = Mode {
            trusts_fast_paths: walks.trusts_fast_paths,
            is_full: self.full,
            accepts: self.accept,
        };
        findings::of_subjects(workspace, walks.subjects, mode)
    }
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
