//! The chores of `cargo xtask` that need the whole product.

#![forbid(unsafe_code)]

mod docs;
mod gallery;
mod playground;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use xtask::Workspace;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", max_term_width = 100)]
struct Cli {
    /// The workspace to work on
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    chore: Chore,
}

#[derive(Subcommand)]
enum Chore {
    /// Rewrite what is made from the catalog, the options and the language's names
    Docs {
        /// Only check that it is up to date
        #[arg(long)]
        check: bool,
    },
    /// Redraw the pictures in docs/gallery/, and their page
    Gallery,
    /// Build the playground into target/playground/. It needs Rust's WebAssembly target
    Playground,
}

fn main() -> ExitCode {
    xtask::exit_code(run(Cli::parse()))
}

fn run(cli: Cli) -> anyhow::Result<u8> {
    let workspace = Workspace::chosen(cli.root)?;
    match cli.chore {
        Chore::Docs { check } => {
            docs::run(&workspace, check).map(|is_current| u8::from(!is_current))
        }
        Chore::Gallery => gallery::run(&workspace).map(|()| 0),
        Chore::Playground => playground::run(&workspace).map(|()| 0),
    }
}
