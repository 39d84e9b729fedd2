//! Runs a command inside another program, which gets its output in place of the terminal.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow};
use clap::Parser;

use super::sweeping::summary::note_limits;
use super::{Cli, run};
use crate::rules::UserFunction;
use crate::sweep::{Format, RowWriter, Sweep};
use crate::walker::Outcome;

/// What a program lends to a command, and what it gets back.
#[derive(Debug, Default)]
pub struct Host {
    /// Functions that every expression may call.
    pub functions: Vec<UserFunction>,
    /// Setting it makes the command fail soon.
    pub stop: Arc<AtomicBool>,
    /// Standard input.
    pub input: Vec<u8>,
    /// Standard output.
    pub output: Vec<u8>,
    /// The notes that bear on how far the result can be trusted.
    pub cautions: Vec<String>,
    /// A sweep's columns of integers, named as in its CSV.
    pub columns: Vec<(String, Vec<Option<i64>>)>,
    /// Its column `outcome`.
    pub outcomes: Vec<Outcome>,
}

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

/// `None` if this thread's command has no host.
pub(super) fn with<T>(action: impl FnOnce(&mut Host) -> T) -> Option<T> {
    HOST.with_borrow_mut(|host| host.as_mut().map(action))
}

pub(super) fn is_present() -> bool {
    with(|_| ()).is_some()
}

impl Host {
    /// Runs the command with these arguments on this thread. It leaves signals alone.
    pub fn run(self, arguments: &[String]) -> Result<Self> {
        let arguments = ["trapped-knight"].into_iter().chain(arguments.iter().map(String::as_str));
        let cli = Cli::try_parse_from(arguments).map_err(|error| {
            let message = error.to_string();
            let cause = message.split("\n\nUsage:").next().unwrap_or_default();
            anyhow!("{}", cause.trim_start_matches("error: ").trim_end())
        })?;
        HOST.set(Some(self));
        let result = run(cli.command);
        let host = HOST.take().unwrap_or_default();
        result.map(|_| host)
    }
}

/// Hands a sweep's rows over as numbers, which spares writing and reading them.
pub(super) fn give_rows(sweep: &Sweep, threads: Option<NonZeroUsize>) -> Result<()> {
    let mut header = Vec::new();
    RowWriter::new(sweep, Format::Csv, &mut header)?;
    let header = String::from_utf8(header)?;
    let names = header.trim_end().split(',').filter(|name| *name != "outcome");
    let mut columns: Vec<_> = names.map(|name| (name.to_owned(), Vec::new())).collect();
    let (mut rows, mut outcomes) = (sweep.rows(threads)?, Vec::new());
    for row in &mut rows {
        let row = row?;
        let record = row.record;
        let end = [record.steps as i64, record.last.0, record.point.x, record.point.y].map(Some);
        let parameters = row.parameters.iter().copied().map(Some);
        let cells = [row.index].into_iter().chain(parameters).chain([row.value.get()]).chain(end);
        columns.iter_mut().zip(cells).for_each(|((_, column), cell)| column.push(cell));
        outcomes.push(record.outcome);
    }
    note_limits(rows.summary());
    with(|host| (host.columns, host.outcomes) = (columns, outcomes));
    Ok(())
}
