//! The commands that only ask a question and print its answer.

use anyhow::Result;

use crate::cli::options::{Asks, Options};
use crate::cli::output::{note, print, print_answer};
use crate::cli::status::Status;
use crate::job::{self, Question};

/// Show every target of one step, its keys, and why the winner won
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight explain A335844 --step 13
  trapped-knight explain A330189 --step 8 --as-worded
  trapped-knight explain --step 2016        (one past the last step shows the trap)")]
pub(crate) struct Explain {
    /// Print it as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Explain {
    const QUESTION: Question = Question::Explain;
}

impl Explain {
    pub(crate) fn run(self) -> Result<Status> {
        print_answer(&self.options.job()?.explain()?, self.json)?;
        Ok(Status::Success)
    }
}

/// Print what an OEIS entry usually states about a walk
///
/// Beside each fact stands the measure that gives it, which `walk --report` and sweeps take too.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight facts A335844
  trapped-knight facts --prefer 'sigma(n)' --json")]
pub(crate) struct Facts {
    /// Print them as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Facts {
    const QUESTION: Question = Question::Facts;
}

impl Facts {
    pub(crate) fn run(self) -> Result<Status> {
        print_answer(&self.options.job()?.facts()?, self.json)?;
        Ok(Status::Success)
    }
}

/// Show where two walks part, why each goes its way, and their facts side by side
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight diff A335844 --versus A330008
  trapped-knight diff A330189 --versus as-worded
  trapped-knight diff --prefer 'sigma(n)' --versus '--piece camel'
  trapped-knight diff --only 'n != 2084' --versus A316667")]
pub(crate) struct Diff {
    /// Print it as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Diff {
    const QUESTION: Question = Question::Diff;
}

impl Diff {
    pub(crate) fn run(self) -> Result<Status> {
        let diff = self.options.job()?.diff()?;
        print_answer(&diff, self.json)?;
        Ok(Status::of(diff.same))
    }
}

/// Print the numbered board, with x to the right and y up
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight board --board hex-spiral --radius 3 --lines
  trapped-knight board --print 'digit(2)'")]
pub(crate) struct Board {
    /// Print x, y, n and value for each square as JSON
    #[arg(long, conflicts_with = "lines")]
    json: bool,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Board {
    const QUESTION: Question = Question::Board;
}

impl Board {
    pub(crate) fn run(self) -> Result<Status> {
        print_answer(&self.options.job()?.board()?, self.json)?;
        Ok(Status::Success)
    }
}

/// Print an entry with its author and errata, or a typed rule, as a rule file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight show A330189
  trapped-knight show --piece camel --prefer 'numdiv(n)' > mine.toml && trapped-knight walk mine.toml")]
pub(crate) struct Show {
    /// Print id, kind, title, author, url, erratum and definition as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Show {
    const QUESTION: Question = Question::Show;
}

impl Show {
    pub(crate) fn run(self) -> Result<Status> {
        print_answer(&self.options.job()?.show()?, self.json)?;
        Ok(Status::Success)
    }
}

/// Print a short program that gives the terms, and needs nothing of this project
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight program A335844 --language python | python3
  trapped-knight program --piece camel --prefer 'sigma(n)' --language pari --terms 70 | gp -q")]
pub(crate) struct Program {
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Program {
    const QUESTION: Question = Question::Program;
}

impl Program {
    pub(crate) fn run(self) -> Result<Status> {
        print_answer(&self.options.job()?.program()?, false)?;
        Ok(Status::Success)
    }
}

/// List the catalog
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight list
  trapped-knight list queen prime")]
pub(crate) struct List {
    /// Only the entries whose A-number, title, author or definition has all of these words
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Print an array of what `show --json` prints
    #[arg(long)]
    json: bool,
}

impl List {
    pub(crate) fn run(self) -> Result<Status> {
        let cards = job::list(&self.words)?;
        if self.json {
            print(serde_json::to_string(&cards)?)?;
        } else if cards.0.is_empty() {
            note("no entry has those words");
        } else {
            print(cards)?;
        }
        Ok(Status::Success)
    }
}
