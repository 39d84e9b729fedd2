use std::num::NonZeroUsize;

use crate::sweep::journal::Header;
use crate::sweep::{Format, Shard};
use anyhow::{Context, Result, ensure};

use crate::cli::options::Options;
use crate::cli::sweeping::{Destination, Job, describe};
use crate::cli::{host, values};

/// Ask one question of many walks, in parallel
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight sweep --start k --over k=1..1000 --report last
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
    /// How many threads to use (default: one for each core)
    #[arg(long, value_name = "N", value_parser = values::positive)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    options: Options,
}

fn shard(text: &str) -> Result<Shard> {
    Shard::parse(text).context("expected I/N with I from 1 to N, such as 3/8")
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        ensure!(
            !self.options.flags.has("terms"),
            "--terms is for `bfile`; a sweep runs its whole range"
        );
        let chosen = self.options.resolve()?;
        let sweep = chosen
            .sequence
            .sweep()
            .context("a sweep needs a range, as in `--start k --over k=1..1000`")?;
        if host::is_present() {
            return host::give_rows(sweep, self.threads);
        }
        let format = self.destination.format(Format::default());
        let header = Header::new(
            sweep,
            describe(&chosen.definition)?,
            self.shard.unwrap_or(Shard::WHOLE),
            format,
        );
        let mut files = chosen.files();
        let outputs = self.destination.claim(&mut files)?;
        let job = Job {
            sweep,
            header,
            outputs,
            writes_shard: self.shard.is_some(),
            threads: self.threads,
        };
        let Some(path) = job.outputs.rows.file() else {
            ensure!(!self.resume, "--resume needs the output to be a file");
            return job.run_to_stream();
        };
        job.run_to_file(path, &files.claim(self.destination.journal().as_deref())?, self.resume)
    }
}
