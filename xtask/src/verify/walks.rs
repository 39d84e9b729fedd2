//! What has been walked for one group of subjects, so that nothing is walked twice for it. Nothing
//! is kept from one run to the next, since that could pass what should fail.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::rc::Rc;

use anyhow::Result;
use trapped_knight_catalog::{Definition, Expr};
use trapped_knight_sweep::{Record, Sweep, SweepError};
use trapped_knight_walker::{Ending, Outcome};

use super::output::Output;
use super::proofs::{QUICK_PROOF_STEPS, with_proof};

type Records = Box<dyn Iterator<Item = Result<Record, SweepError>>>;

/// A running sweep, and the records that it has given.
struct Replay {
    sweep: Sweep,
    given: Vec<Record>,
    rest: Records,
    /// A failure is given only once, so the next reader needs a run of its own.
    has_failed: bool,
}

impl Replay {
    fn serves(&self, sweep: &Sweep) -> bool {
        !self.has_failed && self.sweep.has_the_records_of(sweep)
    }

    /// The record at this position, which is at most one past those given.
    fn record(&mut self, position: usize) -> Option<Result<Record, SweepError>> {
        if position == self.given.len() {
            match self.rest.next()? {
                Ok(record) => self.given.push(record),
                failure => {
                    self.has_failed = true;
                    return Some(failure);
                }
            }
        }
        self.given.get(position).copied().map(Ok)
    }
}

/// The latest sweep, which several readers may each read from its start.
#[derive(Default)]
struct Latest(Option<Rc<RefCell<Replay>>>);

impl Latest {
    /// A sweep's records. It calls `run` only if the latest sweep has other walks.
    fn records(&mut self, sweep: &Sweep, run: impl FnOnce() -> Result<Records>) -> Result<Records> {
        self.0.take_if(|replay| !replay.borrow().serves(sweep));
        let replay = match &self.0 {
            Some(replay) => Rc::clone(replay),
            None => {
                let replay = Replay {
                    sweep: sweep.clone(),
                    given: Vec::new(),
                    rest: run()?,
                    has_failed: false,
                };
                Rc::clone(self.0.insert(Rc::new(replay.into())))
            }
        };
        Ok(Box::new((0..).map_while(move |position| replay.borrow_mut().record(position))))
    }
}

/// The terms of a single walk.
struct Listed {
    definition: Definition,
    output: Output,
}

/// Some measures of a single walk, up to a step limit.
pub(super) struct Measured {
    pub(super) definition: Definition,
    pub(super) limit: u64,
    pub(super) ending: Ending,
    pub(super) exprs: Vec<Expr>,
    pub(super) values: Vec<i64>,
}

#[derive(Default)]
pub(super) struct Walks {
    /// Whether a walk of a sweep is stopped if it [runs away](super::runaway), and is given only a
    /// quick look for a proof.
    pub(super) is_reined: bool,
    threads: Option<NonZeroUsize>,
    swept: Latest,
    proved: Latest,
    listed: Option<Listed>,
    measured: Option<Measured>,
}

impl Walks {
    pub(super) fn new(sweeps_use_all_cores: bool) -> Self {
        Self { threads: (!sweeps_use_all_cores).then_some(NonZeroUsize::MIN), ..Self::default() }
    }

    /// A sweep's records in order, from the start.
    pub(super) fn records(&mut self, sweep: &Sweep) -> Result<Records> {
        self.swept.records(sweep, || Ok(Box::new(sweep.records(self.threads)?)))
    }

    /// The same, in which each walk at its step limit that can be proved endless is marked so.
    pub(super) fn proved_records(&mut self, sweep: &Sweep) -> Result<Records> {
        let records = self.records(sweep)?;
        let max_steps = if self.is_reined { QUICK_PROOF_STEPS } else { u64::MAX };
        self.proved.records(sweep, || Ok(Box::new(with_proof(sweep, records, max_steps))))
    }

    /// The most steps in any record that the latest sweep has given.
    pub(super) fn longest_of_sweep(&self) -> u64 {
        let Latest(Some(replay)) = &self.swept else { return 0 };
        replay.borrow().given.iter().map(|record| record.steps).max().unwrap_or(0)
    }

    /// The first `max_terms` of a walk's b-file, if as many have been listed.
    pub(super) fn listed(&self, definition: &Definition, max_terms: usize) -> Option<Output> {
        let listed = self.listed.as_ref().filter(|listed| listed.definition == *definition)?;
        listed.output.first(max_terms)
    }

    pub(super) fn keep_listed(&mut self, definition: &Definition, output: &Output) {
        self.listed = Some(Listed { definition: definition.clone(), output: output.clone() });
    }

    /// These measures of a walk that stops at `limit`, if they have been taken.
    pub(super) fn measured(
        &self,
        definition: &Definition,
        limit: u64,
        exprs: &[Expr],
    ) -> Option<&Measured> {
        self.measured.as_ref().filter(|measured| {
            let ends_sooner =
                measured.ending.outcome == Outcome::Trapped && measured.ending.steps <= limit;
            measured.definition == *definition
                && measured.exprs == exprs
                && (measured.limit == limit || ends_sooner)
        })
    }

    pub(super) fn keep_measured(&mut self, measured: Measured) {
        self.measured = Some(measured);
    }
}
