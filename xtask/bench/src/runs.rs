//! Single runs. Each has a process of its own, so that its peak memory is its own.

use std::num::NonZeroUsize;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use trapped_knight_catalog::Definition;
use trapped_knight_walker::Walk;

use super::baseline::{Baseline, Probing};
use super::keyed::{Keyed, Keys};
use super::measured::{Measured, Tally};

/// What a child process does: a method, and a rule file or the name of a baseline workload.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    method: &'a str,
    workload: &'a str,
}

impl<'a> Run<'a> {
    pub(super) const fn new(method: &'a str, workload: &'a str) -> Self {
        Self { method, workload }
    }
}

pub(super) fn command(mut xtask: Command, Run { method, workload }: Run) -> Command {
    xtask.args(["--child", method, workload]);
    xtask
}

/// Runs a child, and gives what it measured and what it wrote to stderr.
pub(super) fn measure(mut command: Command) -> Result<(Measured, String)> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "a run failed: {stderr}");
    let [steps, hash, nanos, peak] =
        stdout.split_whitespace().map(str::parse).collect::<Result<Vec<u64>, _>>()?[..]
    else {
        bail!("a run printed {stdout:?}");
    };
    let measured = Measured {
        tally: Tally { steps, hash },
        nanos_per_step: nanos as f64 / steps as f64,
        peak_bytes: (peak > 0).then_some(peak),
    };
    Ok((measured, stderr.into_owned()))
}

/// The child's side of [`measure`]. The time includes all parsing and set-up.
pub(super) fn child(Run { method, workload }: Run) -> Result<()> {
    let began = Instant::now();
    let Tally { steps, hash } = match method {
        "branching" => baseline(workload, Probing::Branching)?,
        "branchless" => baseline(workload, Probing::Branchless)?,
        "key" => crate::closure::walks(workload)?,
        _ => product(workload, method)?,
    };
    println!("{steps} {hash} {} {}", began.elapsed().as_nanos(), peak_bytes().unwrap_or(0));
    Ok(())
}

fn peak_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    kibibytes.parse::<u64>().ok().map(|kibibytes| kibibytes * 1024)
}

/// Each table is only just large enough, which is the baseline's best case.
fn baseline(workload: &str, probing: Probing) -> Result<Tally> {
    let keyed = |keys, starts| {
        let mut keyed = Keyed::new(keys);
        Ok((1..=starts).map(|start| keyed.walk(start, probing)).fold(Tally::default(), Tally::and))
    };
    let (mut baseline, leaps, starts) = match workload {
        "divisors" => return keyed(Keys::Divisors, 200_000),
        "digits" => return keyed(Keys::DigitThenDistance, 200_000),
        "neighbors" => return keyed(Keys::VisitedNeighbors, 20_000),
        "starts" => (Baseline::new(162), 2..=2, 1..=100_000),
        "few-starts" => (Baseline::new(162), 2..=2, 1..=3000),
        "leapers" => (Baseline::new(864), 2..=100, 1..=1),
        _ => bail!("no baseline is called `{workload}`"),
    };
    let walks = leaps.flat_map(|k| starts.clone().map(move |start| (k, start)));
    Ok(walks.map(|(k, start)| baseline.walk(k, start, probing)).fold(Tally::default(), Tally::and))
}

/// On one thread. `method` is `shared` for the defaults, `unshared`, `plain` for no kernel at all, or
/// `without-` and the name of one kernel.
fn product(rule: &str, method: &str) -> Result<Tally> {
    let mut sequence = Definition::from_toml(rule)?.compile()?;
    if let Some(kernel) = method.strip_prefix("without-") {
        return crate::one_kernel_less::walk(&sequence, kernel);
    }
    if method == "plain" {
        sequence = sequence.at_pace(trapped_knight_catalog::Pace::Definition);
    }
    let Some(sweep) = sequence.sweep() else {
        let ending = Walk::new(sequence.setup().context("it is a walk or a sweep")?)?.finish()?;
        return Ok(Tally::default().and((ending.steps, ending.last.number.0)));
    };
    let sweep = if method == "unshared" { sweep.clone().without_sharing() } else { sweep.clone() };
    let mut tally = Tally::default();
    for record in sweep.records(Some(NonZeroUsize::MIN))? {
        let record = record?;
        tally = tally.and((record.steps, record.last.0));
    }
    Ok(tally)
}
