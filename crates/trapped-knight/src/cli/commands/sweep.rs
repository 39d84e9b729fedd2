use anyhow::{Context, Result, ensure};

use crate::cli::options::{Asks, Options};
use crate::cli::output::Files;
use crate::cli::status::Status;
use crate::cli::sweeping::{Destination, Journaled, Run, describe};
use crate::job::{Question, check_format};
use crate::sweep::journal::Header;
use crate::sweep::{Format as RowFormat, Shard};

fn shard(text: &str) -> Result<Shard> {
    Shard::parse(text).context("expected I/N with I from 1 to N, such as 3/8")
}

/// Ask one question of many walks, in parallel
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight sweep --start k --over k=1..1000 --report last
  trapped-knight sweep --start k --over k=2,3,10 --report 'steps, count(is_prime(n))' --format csv
  trapped-knight sweep --piece '(m,j)' --over m=2..50 --over j=1..m-1 -o leapers.csv --resume
  trapped-knight sweep A309918 --over k=1..1e7 --shard 3/8 -o part3")]
pub(crate) struct Args {
    #[command(flatten)]
    destination: Destination,
    /// Go on with the sweep that was writing the output file, or begin it
    #[arg(long, requires = "output")]
    resume: bool,
    /// Run only part I of N, and write a shard for `merge`
    #[arg(long, value_name = "I/N", value_parser = shard, conflicts_with = "summary")]
    shard: Option<Shard>,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Args {
    const QUESTION: Question = Question::Sweep;
}

impl Args {
    pub(crate) fn run(self) -> Result<Status> {
        let job = self.options.job()?;
        let sweep = job.sweep()?;
        let format = self.destination.format(RowFormat::default());
        if self.shard.is_none() {
            check_format(sweep, format)?;
        }
        let mut files = Files::reading(job.inputs());
        let run = Run {
            sweep,
            header: Header::new(
                sweep,
                describe(job.definition())?,
                self.shard.unwrap_or(Shard::WHOLE),
                format,
            ),
            outputs: self.destination.claim(&mut files)?,
            writes_shard: self.shard.is_some(),
            threads: job.threads()?,
        };
        match run.outputs.rows.file() {
            Some(path) => {
                let journal = files.claim(self.destination.journal().as_deref())?;
                Journaled { run: &run, path, journal: &journal, resume: self.resume }.finish()?;
            }
            None => {
                ensure!(!self.resume, "--resume needs the output to be a file");
                run.stream()?;
            }
        }
        Ok(Status::Success)
    }
}
