//! The `trapped-knight` command.

mod chosen;
mod commands;
mod host;
mod input;
mod options;
mod output;
mod progress;
mod sweeping;
mod values;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};
use commands::{
    bfile, board, check, diff, draw, explain, facts, identify, list, merge, prove, show, sweep,
    walk,
};

pub use host::Host;

const EXAMPLES: &str = "\
Examples:
  trapped-knight walk A335844
  trapped-knight explain A330189 --step 8
  trapped-knight draw --piece camel --prefer 'x^2+y^2' -o camel.png

Exit status: 0 success, a step limit included; 1 a mismatch, nothing identified or no proof; 2 bad input or a failure.";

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
    Explain(explain::Args),
    Facts(facts::Args),
    Diff(diff::Args),
    Board(board::Args),
    List(list::Args),
    Show(show::Args),
    Sweep(sweep::Args),
    Merge(merge::Args),
    Draw(draw::Args),
    Check(check::Args),
    Identify(identify::Args),
    Prove(prove::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Examples:\n  source <(trapped-knight completions bash)\n  \
        trapped-knight completions fish > ~/.config/fish/completions/trapped-knight.fish")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> anyhow::Result<u8> {
    match command {
        Command::Walk(args) => return args.run(),
        Command::Check(args) => return args.run(),
        Command::Identify(args) => return args.run(),
        Command::Prove(args) => return args.run(),
        Command::Diff(args) => return args.run(),
        Command::Facts(args) => args.run()?,
        Command::Bfile(args) => args.run()?,
        Command::Explain(args) => args.run()?,
        Command::Board(args) => args.run()?,
        Command::List(args) => args.run()?,
        Command::Show(args) => args.run()?,
        Command::Sweep(args) => args.run()?,
        Command::Merge(args) => args.run()?,
        Command::Draw(args) => args.run()?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "trapped-knight", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(0)
}

/// Runs the command as a process does, and gives its exit status. The first argument is its name.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    run(Cli::parse_from(arguments).command).unwrap_or_else(|error| {
        // A reader such as `head` has all that it wants.
        if output::is_broken_pipe(&error) {
            return 0;
        }
        output::tell(format_args!("error: {error:#}"));
        2
    })
}
