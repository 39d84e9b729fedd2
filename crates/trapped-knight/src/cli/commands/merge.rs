use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::catalog::Definition;
use crate::sweep::journal::{JournalReader, merge};
use anyhow::{Context, Result, ensure};

use crate::cli::output::Files;
use crate::cli::sweeping::{Destination, Table, rebuild};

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

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut definition = Definition::default();
        self.function.iter().try_for_each(|function| definition.set("function", function))?;
        let outputs = self
            .destination
            .claim(&mut Files::reading([self.shards.clone(), definition.files()].concat()))?;
        let functions = definition.functions()?;
        let open = |path| {
            JournalReader::new(BufReader::with_capacity(1 << 15, Reopened { path, offset: 0 }))
        };
        let mut checked = Vec::new();
        // A journal sits beside each shard, where `part*` picks it up too.
        let is_spare_journal = |path: &PathBuf| {
            path.extension().is_some_and(|end| end == "journal")
                && self.shards.contains(&path.with_extension(""))
        };
        for path in self.shards.iter().filter(|path| !is_spare_journal(path)) {
            let check = || {
                let mut reader = open(path)?;
                reader.try_for_each(|record| record.map(drop))?;
                anyhow::Ok((path, rebuild(reader.header(), &functions)?, reader.header().format))
            };
            checked.push(check().with_context(|| format!("cannot merge {}", path.display()))?);
        }
        let (first, sweep, format) = &checked[0];
        for (path, other, _) in &checked {
            ensure!(
                other == sweep,
                "{} and {} are shards of different sweeps",
                first.display(),
                path.display()
            );
        }
        let records = || {
            anyhow::Ok(merge(
                checked.iter().map(|(path, ..)| open(path)).collect::<Result<_, _>>()?,
            )?)
        };
        // Nothing is printed before the shards are known to fit together.
        sweep.tabulate(records()?).try_for_each(|row| row.map(drop))?;

        let table = Table { sweep, format: self.destination.format(*format), row_limit: None };
        let summary = outputs.rows.write(|out| table.write(records()?, out))?;
        outputs.summarize(sweep, &summary).map(drop)
    }
}
