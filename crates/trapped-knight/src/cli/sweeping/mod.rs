//! What `sweep`, `merge` and `bfile` share.

mod destination;
mod job;
mod live;
pub(crate) mod summary;

use std::io::Write;
use std::num::NonZeroUsize;

use crate::catalog::{Definition, UserFunction};
use crate::sweep::journal::Header;
use crate::sweep::{Format, Record, RowWriter, Shard, Summary, Sweep, SweepError};
use crate::walker::Setup;
use anyhow::{Context, Result};
pub(crate) use destination::{Destination, Outputs};
pub(crate) use job::Job;
pub(crate) use live::watched;

/// A sweep's definition for its journal, with the step limit spelled out in case the default changes.
/// The header knows its functions by their terms, so their paths are left out.
pub(crate) fn describe(definition: &Definition) -> Result<String> {
    let mut defaults = Definition::default();
    defaults.set("max-steps", Setup::DEFAULT_MAX_STEPS.to_string())?;
    Ok(defaults.overlaid(definition).without("function").to_string())
}

/// The sweep that a journal is of. A function that is not among those `given` fails when called.
pub(crate) fn rebuild(header: &Header, given: &[UserFunction]) -> Result<Sweep> {
    let function = |crate::sweep::journal::Identity { name, text: identity, .. }: &_| {
        let lack =
            format!("the shards need the file that they had as `{name}`; give it with --function");
        let absent = || UserFunction::new(name, identity, move |_| Err(lack.clone().into()));
        given
            .iter()
            .find(|given| (given.name(), given.identity()) == (name, identity))
            .cloned()
            .unwrap_or_else(absent)
    };
    let definition = Definition::from_toml(&header.description)?;
    let sequence = header
        .identities
        .iter()
        .map(function)
        .fold(definition, Definition::with_function)
        .compile()?;
    sequence.sweep().cloned().context("it does not describe a sweep")
}

/// A sweep's rows as text.
pub(crate) struct Table<'a> {
    pub(crate) sweep: &'a Sweep,
    pub(crate) format: Format,
    pub(crate) row_limit: Option<u64>,
}

impl Table<'_> {
    /// Runs the sweep, and writes each row as soon as those before it are there.
    pub(crate) fn run(
        &self,
        threads: Option<NonZeroUsize>,
        out: &mut dyn Write,
    ) -> Result<Summary> {
        live::stream(self.sweep, Shard::WHOLE, threads, out, |records, out| {
            self.write(records, out)
        })
    }

    pub(crate) fn write(
        &self,
        records: impl Iterator<Item = Result<Record, SweepError>>,
        out: &mut dyn Write,
    ) -> Result<Summary> {
        let (mut rows, mut writer) =
            (self.sweep.tabulate(records), RowWriter::new(self.sweep, self.format, out)?);
        for (_, row) in (0..self.row_limit.unwrap_or(u64::MAX)).zip(&mut rows) {
            writer.write(&row?)?;
        }
        Ok(rows.summary().clone())
    }
}
