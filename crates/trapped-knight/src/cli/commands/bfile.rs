use std::path::PathBuf;

use anyhow::Result;

use crate::cli::options::{Asks, Options};
use crate::cli::output::{Files, note, remark_on, signals};
use crate::cli::status::Status;
use crate::job::{Question, TermFormat};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Written {
    /// An index and a term on each line
    #[default]
    Bfile,
    /// One line, as the OEIS takes it: the terms that fit in 260 characters, or those of --terms
    Data,
    /// A row for each square, with a column for each expression of --print
    Csv,
    /// The same rows as JSON objects
    Jsonl,
}

/// Print a sequence as an OEIS b-file, a line of data or a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight bfile A330189 | sha256sum
  trapped-knight bfile --piece zebra --print 'x^2+y^2' --offset 0 -o zebra.txt
  trapped-knight bfile --list unvisited --terms 60 --format data
  trapped-knight bfile A335844 --print 'n, x, y, choices' --format csv -o path.csv")]
pub(crate) struct Args {
    /// Write to this file, replacing it only when all is written
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to write the terms
    #[arg(long, value_enum, default_value_t)]
    format: Written,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Args {
    const QUESTION: Question = Question::Terms;
}

impl Args {
    pub(crate) fn run(self) -> Result<Status> {
        let job = self.options.job()?;
        let output = Files::reading(job.inputs()).claim(self.output.as_deref())?;
        let format = match self.format {
            Written::Bfile => TermFormat::BFile,
            Written::Data => TermFormat::Data,
            Written::Csv => TermFormat::Csv,
            Written::Jsonl => TermFormat::JsonLines,
        };
        signals::allow_a_moment();
        let written = output.write(|out| Ok(job.write_terms(format, out)?));
        if written.is_err() && signals::is_interrupted() && output.file().is_some() {
            note(format_args!(
                "interrupted, so no terms are saved, and {} is as it was",
                output.name
            ));
        }
        remark_on(&written?);
        Ok(Status::Success)
    }
}
