//! Counts of instructions, which unlike timings are steady enough for CI.

use std::process::Command;

use anyhow::{Context, Result};
use trapped_knight_kernels::Kernel;

use super::runs::{self, Run};
use xtask::Workspace;

const STARTS: &str = "start = 'k'\nover = 'k=1..3000'";
const SLOTS: &str = "chooser = 'a330189'\nstart = 22\nmax-steps = 2e5";

/// The most instructions that a step of some run may take.
struct Bound {
    name: &'static str,
    run: Run<'static>,
    /// It is skipped on a processor that cannot run this.
    kernel: Option<Kernel>,
    instructions: f64,
}

const fn bound(
    name: &'static str,
    run: Run<'static>,
    kernel: Option<Kernel>,
    instructions: f64,
) -> Bound {
    Bound { name, run, kernel, instructions }
}

const KEYS: &str =
    "piece = 'king'\nprefer = 'x^2+y^2, divisors(n)'\nwhen-stuck = 'backtrack'\nmax-steps = 2e5";
/// The same walks as [`DIVISORS`], spelled so that the kernel must evaluate the key as it would any.
const ONE_KEY: &str = "piece = '(1,k)'\nprefer = 'divisors(n + 0)'\nover = 'k=40..50'";
const DIVISORS: &str = "piece = '(1,k)'\nprefer = 'divisors(n)'\nover = 'k=40..50'";
const CROWDING: &str =
    "prefer = 'visited_neighbors'\nlast-number = 635209\nstart = 'k'\nover = 'k=1..3000'";

/// The baselines must stay lean. Our own bounds are about a quarter above what they measure.
const BOUNDS: [Bound; 13] = [
    bound("The branching baseline", Run::new("branching", "few-starts"), None, 150.0),
    bound("The branchless baseline", Run::new("branchless", "few-starts"), None, 150.0),
    bound("The definition", Run::new("plain", SLOTS), None, 5300.0),
    bound("The any-leaper kernel with a chooser", Run::new("without-rows", SLOTS), None, 2200.0),
    bound("The any-leaper kernel with keys", Run::new("shared", KEYS), None, 1400.0),
    bound("The any-leaper kernel with one key", Run::new("shared", ONE_KEY), None, 1750.0),
    bound("The any-leaper kernel with divisors", Run::new("shared", DIVISORS), None, 1260.0),
    bound(
        "The rows kernel",
        Run::new("shared", "piece = '(0,3)+king'\nmax-steps = 1e6"),
        None,
        200.0,
    ),
    bound("The rows kernel with a chooser", Run::new("shared", SLOTS), None, 640.0),
    bound("The table kernel", Run::new("unshared", STARTS), Some(Kernel::Table), 33.0),
    bound("The ranking kernel", Run::new("shared", CROWDING), Some(Kernel::Ranking), 90.0),
    bound(
        "The leaper kernel",
        Run::new("shared", "piece = '(1,k)'\nover = 'k=2..40'"),
        Some(Kernel::Leaper),
        66.0,
    ),
    bound(
        "Sharing",
        Run::new("shared", "start = 'k'\nover = 'k=1..200000'"),
        Some(Kernel::Table),
        2.1,
    ),
];

/// Counts the whole process, so it errs on the high side.
pub(super) fn count(workspace: &Workspace) -> Result<bool> {
    let mut is_lean = true;
    for Bound { name, run, kernel, instructions: bound } in BOUNDS {
        if kernel.is_some_and(|kernel| !kernel.is_available()) {
            println!("SKIPPED: {name}, because this processor lacks the batch kernels.");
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
