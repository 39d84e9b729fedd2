//! `cargo xtask bench`: each workload beside a baseline, in the same run.

mod baseline;
mod runs;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use runs::{Measured, Run, Tally};
use trapped_knight::catalog::Definition;

use crate::Workspace;
use crate::fixture::Fixture;

const STARTS: &str = "start = 'k'\nover = 'k=1..100000'";
const LEAPERS: &str = "piece = '(1,k)'\nover = 'k=2..100'";
const NEAREST: &str = "prefer = 'x^2+y^2'\nstart = 'k'\nover = 'k=1..2000'";
const EDGE: &str = "board = 'quadrant-antidiagonal'\npiece = 'camel'\nmax-steps = 1e7";
const FAR: &str = "start = 1e15\nmax-steps = 1000";
const MAX_BASELINE_INSTRUCTIONS: f64 = 150.0;

/// Measure speed and memory beside a baseline, and check that the results agree
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also walk A323763 to its end, which takes minutes
    #[arg(long)]
    full: bool,
    /// How many times to repeat each timed run; the fastest counts
    #[arg(long, default_value = "5", value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,
    /// Only count the baseline's instructions per step, with valgrind
    #[arg(long)]
    instructions: bool,
    #[arg(long, hide = true, num_args = 2)]
    child: Vec<String>,
}

enum Target {
    /// At least this many times as fast per step as the reference.
    Speed(f64),
    /// Under this many megabytes.
    Memory(u64),
}

fn row(workload: &str, ours: Measured, reference: Option<Measured>, targets: &[Target]) {
    let ratio = reference.map(|reference| reference.nanos_per_step / ours.nanos_per_step);
    let megabytes = ours.peak_bytes.map(|bytes| bytes as f64 / 1e6);
    let verdicts = targets.iter().map(|target| {
        let (target, is_met) = match *target {
            Target::Speed(least) => (format!("{least:.2}×"), ratio.map(|ratio| ratio >= least)),
            Target::Memory(most) => {
                (format!("under {most} MB"), megabytes.map(|used| used < most as f64))
            }
        };
        format!(
            "{target}: {}",
            is_met.map_or("not measured", |is_met| if is_met { "met" } else { "MISSED" })
        )
    });
    let shown = |value: Option<f64>, places: usize| {
        value.map(|value| format!("{value:.places$}")).unwrap_or_default()
    };
    println!(
        "| {workload} | {} | {:.2} | {} | {} | {} | {} |",
        ours.tally.steps,
        ours.nanos_per_step,
        shown(reference.map(|reference| reference.nanos_per_step), 2),
        shown(ratio, 2),
        shown(megabytes, 0),
        verdicts.collect::<Vec<_>>().join("; "),
    );
}

fn once(run: Run) -> Result<Measured> {
    Ok(runs::measure(runs::command(None, run)?)?.0)
}

fn faster(a: Measured, b: Measured) -> Measured {
    if b.nanos_per_step < a.nanos_per_step { b } else { a }
}

fn agree(workload: &str, ours: Measured, others: &[Tally]) -> Result<()> {
    ensure!(
        others.iter().all(|other| *other == ours.tally),
        "{workload}: the results differ: {:?} and {others:?}",
        ours.tally
    );
    Ok(())
}

/// An entry's definition, and its published end.
fn published(workspace: &Workspace, id: &str) -> Result<(Definition, Tally)> {
    let facts = Fixture::load(workspace, id.parse()?)?.facts;
    let fact = |name| {
        facts
            .get(name)
            .and_then(toml::Value::as_integer)
            .with_context(|| format!("{id} has no `{name}`"))
    };
    Ok((
        workspace.entry(id.parse()?)?.definition,
        Tally::default().and((fact("steps")? as u64, fact("last_square")?)),
    ))
}

impl Args {
    /// A result that differs is an error. A missed target is only reported, since timings vary.
    pub fn run(self, workspace: &Workspace) -> Result<bool> {
        if let [method, workload] = &self.child[..] {
            return runs::child((method, workload)).map(|()| true);
        }
        if self.instructions {
            return count_instructions(workspace);
        }
        println!(
            "| Workload | Steps | ns/step | Reference ns/step | Ratio | Peak MB | Target |\n|---|--:|--:|--:|--:|--:|---|"
        );
        self.speed(workspace)?;
        self.memory(workspace)?;
        Ok(true)
    }

    /// Takes the runs in turn, so that a slow spell of the machine falls on all of them alike.
    fn fastest<const N: usize>(&self, runs: [Run; N]) -> Result<[Measured; N]> {
        let mut best: Vec<Measured> = runs.into_iter().map(once).collect::<Result<_>>()?;
        for _ in 1..self.repeats {
            for (best, run) in best.iter_mut().zip(runs) {
                *best = faster(*best, once(run)?);
            }
        }
        Ok(std::array::from_fn(|at| best[at]))
    }

    fn speed(&self, workspace: &Workspace) -> Result<()> {
        let (crowded_rule, crowded_end) = published(workspace, "A329519")?;
        let [branching, branchless, starts, two_threads, nearest, crowded] = self.fastest([
            ("branching", "starts"),
            ("branchless", "starts"),
            ("1", STARTS),
            ("2", STARTS),
            ("1", NEAREST),
            ("1", &crowded_rule.to_string()),
        ])?;
        let plain = Some(faster(branching, branchless));
        agree("starts", starts, &[branching.tally, branchless.tally, two_threads.tally])?;
        agree("x^2+y^2", nearest, &[once(("branchless", "nearest"))?.tally])?;
        agree("A329519", crowded, &[crowded_end])?;
        row("Knight from each of 1..100000", starts, plain, &[Target::Speed(4.0)]);
        row(
            "The same on two threads, against one",
            two_threads,
            Some(starts),
            &[Target::Speed(1.8)],
        );
        row(
            "`x^2+y^2` from 1..2000, against the plain rule",
            nearest,
            plain,
            &[Target::Speed(3.0)],
        );
        row("A329519, against the plain rule", crowded, plain, &[Target::Speed(1.0)]);
        let [branching, branchless, leapers] =
            self.fastest([("branching", "leapers"), ("branchless", "leapers"), ("1", LEAPERS)])?;
        agree("leapers", leapers, &[branching.tally, branchless.tally])?;
        row(
            "(1,k)-leapers for k = 2..100",
            leapers,
            Some(faster(branching, branchless)),
            &[Target::Speed(3.0)],
        );
        Ok(())
    }

    fn memory(&self, workspace: &Workspace) -> Result<()> {
        for (workload, rule, megabytes) in
            [("Camel along the quadrant's edge", EDGE, 256), ("Knight from 1e15", FAR, 32)]
        {
            let ours = once(("1", rule))?;
            agree(workload, ours, &[once(("stepwise", rule))?.tally])?;
            row(workload, ours, None, &[Target::Memory(megabytes)]);
        }
        let (rule, end) = published(workspace, "A398965")?;
        let ours = once(("1", &rule.to_string()))?;
        agree("A398965", ours, &[end])?;
        row("A398965", ours, None, &[Target::Memory(128)]);
        if !self.full {
            println!("\nA323763 was skipped; --full walks it.");
            return Ok(());
        }
        let (rule, end) = published(workspace, "A323763")?;
        let [early] = self.fastest([(
            "1",
            &rule.overlaid(&Definition::from_toml("max-steps = 1e7")?).to_string(),
        )])?;
        let ours = once(("1", &rule.to_string()))?;
        agree("A323763", ours, &[end])?;
        row(
            "A323763, against its first 10^7 steps",
            ours,
            Some(early),
            &[Target::Speed(1.0 / 1.5), Target::Memory(2500)],
        );
        Ok(())
    }
}

/// Counts the whole process, so it errs on the high side.
fn count_instructions(workspace: &Workspace) -> Result<bool> {
    let mut is_lean = true;
    for method in ["branching", "branchless"] {
        let mut valgrind = Command::new("valgrind");
        valgrind.arg("--tool=callgrind").arg(format!(
            "--callgrind-out-file={}",
            workspace.path("target/callgrind.out").display()
        ));
        let (measured, log) =
            runs::measure(runs::command(Some(valgrind), (method, "few-starts"))?)?;
        let collected = log
            .lines()
            .find_map(|line| line.split_once("Collected :"))
            .context("valgrind gave no count")?;
        let per_step = collected.1.trim().parse::<f64>()? / measured.tally.steps as f64;
        println!(
            "The {method} baseline takes {per_step:.1} instructions a step; it must stay under {MAX_BASELINE_INSTRUCTIONS}."
        );
        is_lean &= per_step < MAX_BASELINE_INSTRUCTIONS;
    }
    Ok(is_lean)
}
