//! `cargo xtask bench`: each workload beside a baseline, in the same run.

mod baseline;
mod instructions;
mod keyed;
mod released;
mod runs;
mod workloads;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use runs::{Measured, Run, Tally};
use trapped_knight::catalog::Definition;

use crate::Workspace;
use crate::fixture::Fixture;

/// Measure speed and memory beside a baseline, and check that the results agree
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also walk A323763 to its end, which takes minutes
    #[arg(long)]
    full: bool,
    /// Leave out the rows that need the released commit, which is built from git on the first run
    #[arg(long)]
    skip_released: bool,
    /// Run only this part
    #[arg(long, value_parser = ["kernels", "release", "searches", "memory"])]
    only: Option<String>,
    /// How many times to repeat each timed run; the fastest counts
    #[arg(long, default_value = "5", value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,
    /// Only count instructions per step, with valgrind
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
            return instructions::count(workspace);
        }
        let is_wanted = |part| self.only.as_deref().is_none_or(|only| only == part);
        let released = (is_wanted("release") && !self.skip_released)
            .then(|| released::xtask(workspace))
            .transpose()?;
        let bench = Bench { workspace, repeats: self.repeats, released };
        println!(
            "| Workload | Steps | ns/step | Reference ns/step | Ratio | Peak MB | Target |\n|---|--:|--:|--:|--:|--:|---|"
        );
        is_wanted("kernels").then(|| bench.kernels()).transpose()?;
        bench.released.is_some().then(|| bench.against_the_release()).transpose()?;
        is_wanted("searches").then(|| bench.searches()).transpose()?;
        is_wanted("memory").then(|| bench.memory(self.full)).transpose()?;
        Ok(true)
    }
}

struct Bench<'a> {
    workspace: &'a Workspace,
    repeats: u32,
    /// The released commit's xtask.
    released: Option<PathBuf>,
}

impl Bench<'_> {
    /// Beside a child's own methods there are `released`, and `processes` for two children at once.
    fn once(&self, run: Run) -> Result<Measured> {
        let measure =
            |xtask: &PathBuf, run| Ok(runs::measure(runs::command(Command::new(xtask), run))?.0);
        let own = std::env::current_exe()?;
        match run {
            ("released", rule) => {
                measure(self.released.as_ref().context("it is not built")?, ("1", rule))
            }
            ("processes", rule) => std::thread::scope(|scope| {
                let other = scope.spawn(|| measure(&own, ("unshared", rule)));
                let (one, other): (Measured, Measured) =
                    (measure(&own, ("unshared", rule))?, other.join().expect("it does not panic")?);
                // Their speeds add up.
                let nanos_per_step =
                    (one.nanos_per_step.recip() + other.nanos_per_step.recip()).recip();
                Ok(Measured { nanos_per_step, ..one })
            }),
            _ => measure(&own, run),
        }
    }

    /// Takes the runs in turn, so that a slow spell of the machine falls on all of them alike.
    fn fastest<const N: usize>(&self, runs: [Run; N]) -> Result<[Measured; N]> {
        let mut best: Vec<Measured> =
            runs.into_iter().map(|run| self.once(run)).collect::<Result<_>>()?;
        for _ in 1..self.repeats {
            for (best, run) in best.iter_mut().zip(runs) {
                *best = faster(*best, self.once(run)?);
            }
        }
        Ok(std::array::from_fn(|at| best[at]))
    }
}
