//! `cargo xtask verify`. It flows one way, and each stage knows only those before it.
//!
//! | Stage | What it does |
//! |---|---|
//! | `subjects` | Lists the tables of names, the entries and the variants, and the snapshots of each |
//! | `tables` | Writes down the value of each name on fixed cases |
//! | `walks` | Walks each snapshot by the definition, and checks the fast paths against that |
//! | `findings` | Compares the tables and the walks with the accepted snapshots and with the published evidence |
//! | `report` | Says what was found, on the terminal and in a web page |
//!
//! The middle three run their tasks under the `supervisor`.

mod findings;
mod report;
mod subjects;
mod supervisor;
mod tables;
mod walks;

use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use findings::{Finding, Mode};
use report::Detail;
use subjects::{Subject, Table};
use supervisor::{Failure, Supervisor};
use walks::{StalePaths, Walks};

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
    /// A-numbers, names of files in fixtures/variants/, or tables such as `functions` (default: all)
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
        findings::remove_pictures(workspace)?;
        walks::sieves::withhold();
        let mut supervisor = Supervisor::default();
        let is_slow = supervisor.run_one("Timing a step", walks::speed::is_the_code_slow);
        supervisor.is_the_code_slow = matches!(is_slow, Ok(true) | Err(Failure::CutShort(_)));
        let mut run = Run { args: &self, workspace, supervisor, stale: StalePaths::default() };

        let is_whole_run = self.names.is_empty();
        let Parts { seeds, tables, others } = Parts::of(&subjects, is_whole_run);
        let seeds = run.findings(Walks::of(workspace, seeds, &run.supervisor));
        report::print_passes(&seeds, if self.verbose { Detail::All } else { Detail::Headline });

        let mut findings = run.findings_of_tables(&tables)?;
        let others = Walks::of(workspace, others, &run.supervisor);
        // Every snapshot has now been made, and so none has used a sieve.
        run.stale.check_the_sieves(&run.supervisor);
        findings.extend(run.findings(others));
        let is_brief = is_whole_run && !self.verbose;
        report::print_passes(&findings, if is_brief { Detail::Actions } else { Detail::All });
        findings.splice(tables.len()..tables.len(), seeds);
        if is_whole_run {
            let orphans = findings::orphaned_snapshots(workspace, &subjects, self.accept)?;
            report::print_passes(std::slice::from_ref(&orphans), Detail::Actions);
            findings.extend((!orphans.has_passed()).then_some(orphans));
        }
        report::print_verdict(workspace, &findings, &run.stale, began.elapsed())?;
        Ok(run.stale.is_empty() && findings.iter().all(Finding::has_passed))
    }
}

/// The subjects, in the order in which they are verified.
#[derive(Default)]
struct Parts {
    seeds: Vec<Subject>,
    tables: Vec<Table>,
    others: Vec<Subject>,
}

impl Parts {
    fn of(subjects: &[Subject], has_seeds: bool) -> Self {
        let seed_rank =
            |subject: &Subject| SEEDS.iter().position(|seed| *seed == subject.to_string());
        let mut parts = Self::default();
        for subject in subjects.iter().cloned() {
            match subject {
                Subject::Table(table) => parts.tables.push(table),
                _ if has_seeds && seed_rank(&subject).is_some() => parts.seeds.push(subject),
                _ => parts.others.push(subject),
            }
        }
        parts.seeds.sort_by_key(seed_rank);
        parts
    }
}

/// What lasts from one part of a run to the next.
struct Run<'a> {
    args: &'a Args,
    workspace: &'a Workspace,
    supervisor: Supervisor,
    stale: StalePaths,
}

impl Run<'_> {
    /// A finding for each subject, in their order.
    fn findings(&mut self, mut walks: Walks) -> Vec<Finding> {
        let trusts_fast_paths = walks.check_the_kernels(&self.supervisor, &mut self.stale);
        if trusts_fast_paths {
            walks.take_the_sweeps_further(&self.supervisor, self.args.full);
        }
        let mode = Mode { trusts_fast_paths, is_full: self.args.full, accepts: self.args.accept };
        findings::of_subjects(self.workspace, walks.by_subject(), &self.supervisor, mode)
    }

    fn findings_of_tables(&self, tables: &[Table]) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for (&table, text) in tables.iter().zip(tables::texts(tables, &self.supervisor)) {
            if text.as_ref().ok() != self.workspace.accepted(&table.snapshot_name()).as_ref() {
                self.supervisor.alarm.raise();
            }
            findings.push(findings::of_table(self.workspace, table, text, self.args.accept)?);
        }
        Ok(findings)
    }
}

/// Asserts every snapshot. A test calls this, so that `cargo insta test` knows them all as in use.
pub fn assert_all(workspace: &Workspace) -> Result<()> {
    walks::sieves::withhold();
    let supervisor = Supervisor::default();
    let Parts { tables, others, .. } = Parts::of(&Subject::all(workspace)?, false);
    for (table, text) in tables.iter().zip(tables::texts(&tables, &supervisor)) {
        match text {
            Ok(text) => findings::assert(workspace, &table.snapshot_name(), &text),
            Err(failure) => bail!("the table of {} was not made: {failure:?}", table.name()),
        }
    }
    for subject in Walks::of(workspace, others, &supervisor).by_subject() {
        for taken in subject.snapshots? {
            let name = &taken.snapshot.name;
            match &taken.text {
                Some(text) => findings::assert(workspace, name, text),
                None => bail!("{name} was not checked, because its walk was cut short"),
            }
        }
    }
    Ok(())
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
