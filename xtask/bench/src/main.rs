//! `cargo xtask bench`: each workload beside a baseline, in the same run.

mod baseline;
mod bench;
mod closure;
mod instructions;
mod keyed;
mod measured;
mod one_kernel_less;
mod runs;
mod table;
mod workloads;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use bench::Bench;
use clap::Parser;
use runs::Run;
use xtask::Workspace;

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
