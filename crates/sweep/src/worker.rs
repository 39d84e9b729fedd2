//! One thread's way from parameters to records.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};

use trapped_knight_measure::Meter;
use trapped_knight_rules::{Expr, Reads};
use trapped_knight_walker::{Batch, Outcome, Setup};

use crate::questions::Questions;
use crate::sharing::Sharing;
use crate::template::Binder;
use crate::{Parameters, Record, Sweep, SweepError, proving};

/// A walk's position, and its parameters.
pub(crate) type Job = (u64, Result<Parameters, SweepError>);

pub(crate) struct Worker<'a> {
    sweep: &'a Sweep,
    stop: &'a AtomicBool,
    measures: Vec<Expr>,
    binder: Binder<'a>,
    batch: Batch,
    sharing: Option<RefCell<Sharing>>,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(sweep: &'a Sweep, stop: &'a AtomicBool) -> Self {
        let template = &sweep.template;
        let reads_only_targets = (template.prefer.iter().chain(&template.only))
            .all(|expr| expr.reads().is_within(Reads::TARGET | Reads::FUNCTIONS));
        let shares = sweep.shares
            && template.uses_kernels
            && reads_only_targets
            && !sweep.needs_largest()
            && template.start_uses(sweep.ranges.len() - 1);
        let batch = if sweep.needs_largest() { Batch::with_largest() } else { Batch::new() };
        Self {
            sweep,
            stop,
            measures: Questions::of(sweep).measures,
            binder: Binder::new(template),
            batch: if shares { batch.with_bounds() } else { batch },
            sharing: shares.then(RefCell::default),
        }
    }

    /// Gives `finish` the result of every job, in no particular order, unless it is stopped.
    pub(crate) fn run(
        &mut self,
        jobs: impl Iterator<Item = Job>,
        finish: impl Fn(u64, Result<Record, SweepError>),
    ) {
        let Self { sweep, stop, measures, binder, batch, sharing } = self;
        // A batch holds only a few walks at a time.
        let running = RefCell::new(Vec::new());
        let mut begin = |position, parameters: Parameters| -> Result<Option<Setup>, SweepError> {
            let setup = binder.setup(&parameters)?;
            let record = if !measures.is_empty() {
                let bound: Vec<Expr> =
                    measures.iter().map(|measure| measure.bind(&parameters)).collect();
                let walk = if sweep.proves { proving::settle } else { measured };
                walk(position, &setup, (&bound, true), stop)?
            } else if let Some(ending) =
                sharing.as_ref().and_then(|sharing| sharing.borrow_mut().answer(&setup))
            {
                Some(Record::of(position, ending, None))
            } else {
                let trial = sweep.proves.then(|| proving::trial(&setup)).flatten();
                running.borrow_mut().push((position, parameters, setup.clone(), trial.is_some()));
                return Ok(Some(trial.unwrap_or(setup)));
            };
            record.into_iter().for_each(|record| finish(position, Ok(record)));
            Ok(None)
        };
        let walks = jobs.filter_map(|(position, parameters)| {
            let setup = parameters.and_then(|parameters| {
                begin(position, parameters).map_err(|error| sweep.error_at(&parameters, error))
            });
            Some((position, setup.map_err(|error| finish(position, Err(error))).ok()??))
        });
        batch.run(walks, stop, |position, result| {
            let mut running = running.borrow_mut();
            let at = running.iter().position(|&(started, ..)| started == position);
            let (_, parameters, setup, is_trial) =
                running.swap_remove(at.expect("the walk was started"));
            if let (Some(sharing), Ok(finished)) = (&sharing, &result) {
                sharing.borrow_mut().learn(&setup, finished);
            }
            let record = match result {
                Ok(finished) if is_trial && finished.ending.outcome != Outcome::Trapped => {
                    proving::settle(position, &setup, (&[], sweep.needs_largest()), stop)
                }
                Ok(finished) => Ok(Some(Record::of(position, finished.ending, finished.largest))),
                Err(error) => Err(error.into()),
            };
            if let Some(record) = record.transpose() {
                finish(position, record.map_err(|error| sweep.error_at(&parameters, error)));
            }
        });
    }
}

/// `None` if it was stopped.
pub(crate) fn measured(
    position: u64,
    setup: &Setup,
    (measures, needs_largest): (&[Expr], bool),
    stop: &AtomicBool,
) -> Result<Option<Record>, SweepError> {
    let mut meter = Meter::new(setup, measures, 1)?;
    while !stop.load(Ordering::Relaxed) {
        if let Some(ending) = meter.advance(1 << 10)? {
            let record =
                Record::of(position, ending, needs_largest.then(|| meter.walk().largest()));
            return record
                .with_measures(&meter.values(&[])?)
                .map(Some)
                .ok_or(SweepError::TooManyMeasures);
        }
    }
    Ok(None)
}
