//! Counts of instructions, which unlike timings are steady enough for CI.

use std::process::Command;

use anyhow::{Context, Result};

use super::runs::{self, Run};
use crate::Workspace;

const STARTS: &str = "start = 'k'\nover = 'k=1..3000'";
const SLOTS: &str = "chooser = 'a330189'\nstart = 22\nmax-steps = 2e5";

/// A name, a run, and the most instructions that a step may take. The baselines must stay lean, and
/// our own bounds are about a quarter above what was measured when they were set.
const BOUNDS: [(&str, Run, f64); 11] = [
    ("The branching baseline", ("branching", "few-starts"), 150.0),
    ("The branchless baseline", ("branchless", "few-starts"), 150.0),
    ("The general path", ("stepwise", SLOTS), 2200.0),
    (
        "The general path with keys",
        (
            "1",
            "piece = 'king'\nprefer = 'x^2+y^2, divisors(n)'\nwhen-stuck = 'backtrack'\nmax-steps = 2e5",
        ),
        2000.0,
    ),
    (
        "The general path for a lone leaper",
        ("1", "piece = '(1,k)'\nprefer = 'divisors(n)'\nover = 'k=40..50'"),
        1260.0,
    ),
    ("The rows kernel", ("1", "piece = '(0,3)+king'\nmax-steps = 1e6"), 200.0),
    ("The rows kernel with a chooser", ("1", SLOTS), 640.0),
    ("The table kernel", ("unshared", STARTS), 33.0),
    (
        "The ranking kernel",
        (
            "1",
            "prefer = 'visited_neighbors'\nlast-number = 635209\nstart = 'k'\nover = 'k=1..3000'",
        ),
        90.0,
    ),
    ("The leaper kernel", ("1", "piece = '(1,k)'\nover = 'k=2..40'"), 66.0),
    ("Sharing", ("1", "start = 'k'\nover = 'k=1..200000'"), 2.1),
];

/// Counts the whole process, so it errs on the high side.
pub(super) fn count(workspace: &Workspace) -> Result<bool> {
    let mut is_lean = true;
    for (name, run, bound) in BOUNDS {
        if run.1.contains("over") && !has_batch_kernels() {
            println!("{name} was skipped, because this processor lacks the batch kernels.");
            continue;
        }
        let mut valgrind = Command::new("valgrind");
        let log = workspace.path("target/callgrind.out");
        valgrind.arg("--tool=callgrind").arg(format!("--callgrind-out-file={}", log.display()));
        valgrind.arg(std::env::current_exe()?);
        let (measured, log) = runs::measure(runs::command(valgrind, run))?;
        let collected = log.lines().find_map(|line| line.split_once("Collected :"));
        let total: f64 = collected.context("valgrind gave no count")?.1.trim().parse()?;
        let per_step = total / measured.tally.steps as f64;
        println!("{name} takes {per_step:.1} instructions a step; it must stay under {bound}.");
        is_lean &= per_step < bound;
    }
    Ok(is_lean)
}

fn has_batch_kernels() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}
