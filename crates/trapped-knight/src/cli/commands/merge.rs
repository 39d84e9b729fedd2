use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::catalog::{Definition, UserFunction};
use crate::sweep::journal::{JournalReader, merge};
use anyhow::{Context, Result, ensure};

use crate::cli::options::control;
use crate::cli::output::Files;
use crate::cli::status::Status;
use crate::cli::sweeping::{Destination, rebuild, with_stored_reach};
use crate::job::write_rows;
use crate::sweep::{Format as RowFormat, Sweep};

/// Join the shards of a sweep into what a plain run prints
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight merge part1 part2 part3
  trapped-knight merge shards/*.shard -o starts.csv")]
pub(crate) struct Args {
    /// Every file that `sweep --shard` wrote, in any order
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// A function of the sweep, if its ranges, --where or --report call it
    #[arg(long, value_name = "NAME=FILE")]
    function: Vec<String>,
    #[command(flatten)]
    destination: Destination,
}

/// A file that is open only during each read, so that there can be more shards than handles.
struct Reopened<'a> {
    path: &'a Path,
    offset: u64,
}

impl Read for Reopened<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&len| self.offset += len as u64)
    }
}

/// A shard that has been read through.
struct Checked<'a> {
    path: &'a Path,
    sweep: Sweep,
    format: RowFormat,
    on_former_reach: u64,
}

fn open(path: &Path) -> Result<JournalReader<BufReader<Reopened<'_>>>> {
    Ok(JournalReader::new(BufReader::with_capacity(1 << 15, Reopened { path, offset: 0 }))?)
}

fn check<'a>(path: &'a Path, functions: &[UserFunction]) -> Result<Checked<'a>> {
    let mut reader = open(path)?;
    reader.try_for_each(|record| record.map(drop))?;
    Ok(Checked {
        path,
        sweep: rebuild(reader.header(), functions)?,
        format: reader.header().format,
        on_former_reach: reader.on_former_reach(),
    })
}

impl Args {
    pub(crate) fn run(self) -> Result<Status> {
        let mut definition = Definition::default();
        self.function.iter().try_for_each(|function| definition.set("function", function))?;
        let mut files = Files::reading([self.shards.clone(), definition.files()].concat());
        let outputs = self.destination.claim(&mut files)?;
        let functions = definition.functions()?;
        let mut shards = Vec::new();
        for path in self.shards.iter().filter(|path| !self.is_spare_journal(path)) {
            shards.push(
                check(path, &functions)
                    .with_context(|| format!("cannot merge {}", path.display()))?,
            );
        }
        let first = &shards[0];
        for other in &shards {
            ensure!(
                other.sweep == first.sweep,
                "{} and {} are shards of different sweeps",
                first.path.display(),
                other.path.display()
            );
        }
        let sweep = first.sweep.clone().under(&control());
        let records = || {
            anyhow::Ok(merge(shards.iter().map(|shard| open(shard.path)).collect::<Result<_>>()?)?)
        };
        // Nothing is printed before the shards are known to fit together.
        sweep.tabulate(records()?).try_for_each(|row| row.map(drop))?;
        let format = self.destination.format(first.format);
        let totals = outputs.rows.write(|out| Ok(write_rows(&sweep, format, records()?, out)?))?;
        let on_former_reach = shards.iter().map(|shard| shard.on_former_reach).sum();
        outputs.summarize(&with_stored_reach(totals, on_former_reach))?;
        Ok(Status::Success)
    }

    /// A journal sits beside each shard, where `part*` picks it up too.
    fn is_spare_journal(&self, path: &Path) -> bool {
        path.extension().is_some_and(|end| end == "journal")
            && self.shards.contains(&path.with_extension(""))
    }
}
