//! A b-file as a function of the rule language.

use std::fs::File;
use std::path::Path;

use sha2::{Digest, Sha256};
use trapped_knight_oeis::{Hints, Reader};
use trapped_knight_rules::UserFunction;

use crate::DefinitionError;

/// They take 400 MB.
const MAX_TERMS: usize = 50_000_000;
/// Each run of terms costs as much memory as this many terms.
const TERMS_PER_RUN: usize = 8;

/// The function whose value at `i` is the file's term with that index. A file without indices counts
/// from 1. A gap, or a term beyond 64 bits, is an error only when it is asked for. The function's
/// identity is the digest of its indices and terms, however they are written.
pub fn function_from_bfile(name: &str, path: &Path) -> Result<UserFunction, DefinitionError> {
    let shown = path.display().to_string();
    let table = Table::read(path).map_err(|cause| {
        DefinitionError::BadValue("function", format!("cannot read {shown}: {cause}").into())
    })?;
    let called = name.to_owned();
    Ok(UserFunction::new(name, table.identity(), move |arguments| {
        let &[index] = arguments else {
            return Err(format!("`{called}` takes one argument").into());
        };
        let lack = || format!("{shown} {}, and {called}({index}) is needed", table.lack(index));
        table.get(index).ok_or_else(|| lack().into())
    }))
}

/// Terms whose indices go up by one.
struct Run {
    first: i64,
    terms: Vec<i64>,
}

#[derive(Default)]
struct Table {
    /// In order of index.
    runs: Vec<Run>,
    /// The indices of the terms beyond 64 bits.
    oversized: Vec<i64>,
}

impl Run {
    fn last(&self) -> i64 {
        self.first + (self.terms.len() as i64 - 1)
    }
}

impl Table {
    fn read(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let mut hints = Hints::default();
        hints.file_name = path.file_name().and_then(|name| name.to_str()).map(str::to_owned);
        hints.allows_gaps = true;
        hints.allows_oversized = true;
        let mut table = Self::default();
        let mut previous = None;
        let mut descends = false;
        for (before, term) in Reader::with_hints(File::open(path)?, &hints)?.enumerate() {
            let term = term?;
            if before + TERMS_PER_RUN * table.runs.len().saturating_sub(1) >= MAX_TERMS {
                return Err(format!("a function may have at most {MAX_TERMS} terms").into());
            }
            if term.follows_ellipsis && term.index.is_none() {
                return Err(
                    format!("line {}: the terms after `...` have no indices", term.line).into()
                );
            }
            let index = term.index.unwrap_or(before as i64 + 1);
            descends = previous.replace(index) > Some(index);
            if term.is_oversized {
                table.oversized.push(index);
            } else {
                table.add(index, term.value);
            }
        }
        if descends {
            table.runs.reverse();
            table.runs.iter_mut().for_each(|run| run.terms.reverse());
        }
        Ok(table)
    }

    /// Where the indices go down, the terms are kept in the file's order until all are read.
    fn add(&mut self, index: i64, value: i64) {
        match self.runs.last_mut() {
            Some(run) if index.abs_diff(run.last()) == 1 || index.abs_diff(run.first) == 1 => {
                run.first = run.first.min(index);
                run.terms.push(value);
            }
            _ => self.runs.push(Run { first: index, terms: vec![value] }),
        }
    }

    fn get(&self, index: i64) -> Option<i64> {
        let run = self.runs[..self.runs.partition_point(|run| run.first <= index)].last()?;
        run.terms.get(usize::try_from(index.abs_diff(run.first)).ok()?).copied()
    }

    /// Why there is no value at an index.
    fn lack(&self, index: i64) -> String {
        let first = self.runs.first().map_or(0, |run| run.first);
        let last = self.runs.last().map_or(0, Run::last);
        if self.oversized.contains(&index) {
            format!("has a term beyond 64 bits at index {index}")
        } else if (first..=last).contains(&index) {
            format!("has a gap at index {index}")
        } else {
            let ends = [first, last].into_iter().chain(self.oversized.iter().copied());
            let least = ends.clone().min().unwrap_or(first);
            format!("has the indices {least} to {}", ends.max().unwrap_or(last))
        }
    }

    fn identity(&self) -> String {
        let mut digest = Sha256::new();
        for (before, run) in self.runs.iter().enumerate() {
            // An odd byte sets each later run apart from more terms of the one before.
            if before > 0 {
                digest.update([0]);
            }
            for word in [run.first].iter().chain(&run.terms) {
                digest.update(word.to_le_bytes());
            }
        }
        format!("sha256:{:x}", digest.finalize())
    }
}
