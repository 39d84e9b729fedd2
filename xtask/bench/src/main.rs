//! `cargo xtask bench`: each workload beside a baseline, in the same run.

mod baseline;
mod closure;
mod instructions;
mod keyed;
mod one_kernel_less;
mod runs;
mod workloads;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use runs::{Measured, Run, Tally};
use trapped_knight_catalog::Definition;

use xtask::Workspace;
use xtask::fixture::Fixture;

/// Measure speed and memory beside a baseline, and check that the results agree
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask bench", max_term_width = 100)]
struct Args {
    /// The workspace to work on
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Also walk A323763 to its end, which takes minutes
    #[arg(long)]
    full: bool,
    /// Run only this part
    #[arg(long, value_parser = ["baselines", "definition", "kernels", "searches", "memory"])]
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

fn row(workload: &str, ours: Measured, reference: Option<Measured>, target: Option<Target>) {
    let ratio = reference.map(|reference| reference.nanos_per_step / ours.nanos_per_step);
    let megabytes = ours.peak_bytes.map(|bytes| bytes as f64 / 1e6);
    let verdict = target.map(|target| {
        let (target, is_met) = match target {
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
        verdict.unwrap_or_default(),
    );
}

fn faster(a: Measured, b: Measured) -> Measured {
    if b.nanos_per_step < a.nanos_per_step { b } else { a }
}

fn agree(workload: &str, ours: Measured, others: &[Tally]) -> Result<()> {
    ensure!(
        !others.is_empty() && others.iter().all(|other| *other == ours.tally),
        "{workload}: the results differ: {:?} and {others:?}",
        ours.tally
    );
    Ok(())
}

struct Published {
    definition: Definition,
    end: Tally,
}

fn published(workspace: &Workspace, id: &str) -> Result<Published> {
    let facts = Fixture::load(workspace, id.parse()?)?.facts;
    let fact = |name| {
        let value = facts.get(name).and_then(|value| value.as_integer());
        value.with_context(|| format!("{id} has no `{name}`"))
    };
    let end = Tally::default().and((fact("steps")? as u64, fact("last_square")?));
    Ok(Published { definition: workspace.entry(id.parse()?)?.definition, end })
}

fn main() -> ExitCode {
    xtask::exit_code(Args::parse().run().map(|passed| u8::from(!passed)))
}

impl Args {
    /// A result that differs is an error. A missed target is only reported, since timings vary.
    fn run(self) -> Result<bool> {
        if let [method, workload] = &self.child[..] {
            runs::child(Run::new(method, workload))?;
            return Ok(true);
        }
        let workspace = &Workspace::chosen(self.root)?;
        if self.instructions {
            return instructions::count(workspace);
        }
        let is_wanted = |part| self.only.as_deref().is_none_or(|only| only == part);
        let bench = Bench { workspace, repeats: self.repeats };
        println!("| Workload | Steps | ns/step | Reference ns/step | Ratio | Peak MB | Target |");
        println!("|---|--:|--:|--:|--:|--:|---|");
        if is_wanted("baselines") {
            bench.baselines()?;
        }
        if is_wanted("definition") {
            bench.definition()?;
        }
        if is_wanted("kernels") {
            bench.kernels()?;
        }
        if is_wanted("searches") {
            bench.searches()?;
        }
        if is_wanted("memory") {
            bench.memory(self.full)?;
        }
        Ok(true)
    }
}

struct Bench<'a> {
    workspace: &'a Workspace,
    repeats: u32,
}

impl Bench<'_> {
    fn once(&self, run: Run) -> Result<Measured> {
        let own = Command::new(std::env::current_exe()?);
        Ok(runs::measure(runs::command(own, run))?.0)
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
