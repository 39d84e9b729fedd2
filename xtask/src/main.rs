//! `cargo xtask`: the workspace's own chores.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use xtask::{Workspace, verify};

/// As in the alias of `.cargo/config.toml`, which says why.
const OWN_BUILD_FOLDER: &str = "build.build-dir='{workspace-root}/target'";

/// Verify, benchmark and document the workspace
#[derive(Parser)]
#[command(bin_name = "cargo xtask", max_term_width = 100)]
struct Cli {
    /// The workspace to work on (default: the one that cargo runs xtask in)
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    Verify(verify::Args),
    /// Measure speed and memory beside a baseline, and check that the results agree
    Bench(Elsewhere),
    /// Rewrite what is made from the catalog, the options and the language's names
    Docs(Elsewhere),
    /// Redraw the pictures in docs/gallery/, and their page
    Gallery(Elsewhere),
    /// Build the playground into target/playground/. It needs Rust's WebAssembly target
    Playground(Elsewhere),
}

/// A task that is built only when it is asked for, so that verifying need not wait for it.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
struct Elsewhere {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Elsewhere {
    /// `cargo_arguments` name the package, and end with `--` and the task.
    fn run(self, cargo_arguments: &[&str], workspace: &Workspace) -> Result<u8> {
        let status = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
            .current_dir(Workspace::current()?.path(""))
            .args(["run", "--config", OWN_BUILD_FOLDER])
            .args(cargo_arguments)
            .arg("--root")
            .arg(workspace.path(""))
            .args(self.arguments)
            .status()
            .context("cannot run cargo")?;
        Ok(status.code().map_or(2, |code| code as u8))
    }
}

fn main() -> ExitCode {
    xtask::exit_code(run(Cli::parse()))
}

fn run(cli: Cli) -> Result<u8> {
    let workspace = Workspace::chosen(cli.root)?;
    let chore = |name| ["--package", "xtask-chores", "--", name];
    match cli.task {
        Task::Verify(args) => args.run(&workspace).map(|passed| u8::from(!passed)),
        Task::Bench(task) => task.run(&["--release", "--package", "xtask-bench", "--"], &workspace),
        Task::Docs(task) => task.run(&chore("docs"), &workspace),
        Task::Gallery(task) => task.run(&chore("gallery"), &workspace),
        Task::Playground(task) => task.run(&chore("playground"), &workspace),
    }
}
