//! `cargo xtask`: the workspace's own chores.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use xtask::{Workspace, bench, docs, gallery, playground, verify};

/// Verify, benchmark and document the workspace
#[derive(Parser)]
#[command(bin_name = "cargo xtask", max_term_width = 100)]
struct Cli {
    /// The workspace to work on (default: the one that xtask was built in)
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    Verify(verify::Args),
    Bench(bench::Args),
    /// Rewrite the pages of docs/ that are made from the catalog
    Docs {
        /// Only check that they are up to date
        #[arg(long)]
        check: bool,
    },
    /// Redraw the pictures in docs/gallery/, and their page
    Gallery,
    /// Build the playground into target/playground/. It needs Rust's WebAssembly target
    Playground,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let workspace = cli.root.map_or_else(Workspace::own, Workspace::at);
    let passed = match cli.task {
        Task::Verify(args) => args.run(&workspace),
        Task::Bench(args) => args.run(&workspace),
        Task::Docs { check } => docs::run(&workspace, check),
        Task::Playground => playground::run(&workspace).map(|()| true),
        Task::Gallery => gallery::run(&workspace).map(|()| true),
    };
    match passed {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
