//! The `trapped-knight` command. It parses flags, claims its outputs, asks a job and prints.

mod commands;
mod memory;
mod options;
mod output;
mod spelling;
mod status;
mod sweeping;

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use commands::{bfile, draw, merge, plain, prove, reading, survey, sweep, walk};
pub use memory::default_max_memory;
use status::Status;

/// For bad input or a failure.
const ERROR_STATUS: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  trapped-knight walk A335844
  trapped-knight explain A330189 --step 8
  trapped-knight draw --piece camel --prefer 'x^2+y^2' -o camel.png

Exit status: 0 success, a step limit included; 1 a mismatch, nothing identified or no proof;
2 bad input or a failure; 3 a verdict that is left open, by a limit or by numbers in a file that
nothing accounts for.";

/// Walk, explain, draw, sweep and check trapped-knight sequences
#[derive(Parser)]
#[command(name = "trapped-knight", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Walk(walk::Args),
    Bfile(bfile::Args),
    Explain(plain::Explain),
    Facts(plain::Facts),
    Diff(plain::Diff),
    Board(plain::Board),
    List(plain::List),
    Show(plain::Show),
    Survey(survey::Args),
    Sweep(sweep::Args),
    Merge(merge::Args),
    Draw(draw::Args),
    Check(reading::Check),
    Identify(reading::Identify),
    Program(plain::Program),
    Prove(prove::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Examples:\n  source <(trapped-knight completions bash)\n  \
        trapped-knight completions fish > ~/.config/fish/completions/trapped-knight.fish")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Walk(args) => args.run(),
        Command::Bfile(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Facts(args) => args.run(),
        Command::Diff(args) => args.run(),
        Command::Board(args) => args.run(),
        Command::List(args) => args.run(),
        Command::Show(args) => args.run(),
        Command::Survey(args) => args.run(),
        Command::Sweep(args) => args.run(),
        Command::Merge(args) => args.run(),
        Command::Draw(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Identify(args) => args.run(),
        Command::Program(args) => args.run(),
        Command::Prove(args) => args.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "trapped-knight", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Success)
        }
    }
}

/// Runs the command as a process does, and gives its exit status. The first argument is its name.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let result = run(Cli::parse_from(arguments).command);
    output::progress::clear();
    // Work that a signal has stopped has not failed.
    output::signals::yield_to_any();
    match result {
        Ok(status) => status as u8,
        // A reader such as `head` has all that it wants.
        Err(error) if output::is_broken_pipe(&error) => Status::Success as u8,
        Err(error) => {
            output::tell(format_args!("error: {}", spelling::describe(&error)));
            ERROR_STATUS
        }
    }
}
