//! One thread's way from parameters to records.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::Binder;
use trapped_knight_rules::Expr;
use trapped_knight_walker::{Batch, Control, Finished, Outcome, Setup, WalkError};

use crate::lone_walk::{LoneWalk, trial};
use crate::{Parameters, Record, Sweep, SweepError};

/// A walk to take.
pub(crate) struct Task {
    pub(crate) position: u64,
    pub(crate) parameters: Parameters,
}

/// What came of a [`Task`].
pub(crate) struct Answer {
    pub(crate) position: u64,
    pub(crate) record: Result<Record, SweepError>,
}

/// A task that is in a batch.
struct Running {
    task: Task,
    /// The whole walk, if the batch has only a trial of it.
    untried: Option<Box<Setup>>,
}

pub(crate) struct Worker<'a> {
    plan: Plan<'a>,
    binder: Binder<'a>,
    batch: Batch,
    stop: Arc<AtomicBool>,
}

/// What is the same for all of a thread's walks.
struct Plan<'a> {
    sweep: &'a Sweep,
    measures: Vec<Expr>,
    needs_largest: bool,
}

impl<'a> Worker<'a> {
    /// One of this many threads.
    pub(crate) fn new(sweep: &'a Sweep, threads: usize, stop: &Arc<AtomicBool>) -> Self {
        let control = sweep.manner.control.clone().unwatched().for_one_of(threads);
        let binder = sweep.binder(control.stopped_by(Arc::clone(stop)));
        let plan = Plan::of(sweep);
        let varies_the_start = sweep.template.start_uses(sweep.ranges.len() - 1);
        let batch = if plan.needs_largest {
            Batch::with_largest()
        } else if sweep.manner.shares && varies_the_start {
            Batch::sharing()
        } else {
            Batch::new()
        };
        Self { plan, binder, batch, stop: Arc::clone(stop) }
    }

    /// Gives `finish` the answer to every task, in no particular order, unless it is stopped.
    pub(crate) fn run(&mut self, tasks: impl Iterator<Item = Task>, finish: impl Fn(Answer)) {
        let sweep = self.plan.sweep;
        let finish = |task: &Task, record: Result<Record, SweepError>| {
            let record = record.map_err(|error| sweep.error_at(&task.parameters, error));
            finish(Answer { position: task.position, record });
        };
        if self.plan.measures.is_empty() {
            self.run_in_a_batch(tasks, finish);
        } else {
            for task in tasks {
                finish(&task, self.plan.walk_alone(&mut self.binder, &task));
            }
        }
    }

    fn run_in_a_batch(
        &mut self,
        tasks: impl Iterator<Item = Task>,
        finish: impl Fn(&Task, Result<Record, SweepError>),
    ) {
        let Self { plan, binder, batch, stop } = self;
        // The batch takes walks and gives results by turns, and holds only a few at a time.
        let running = RefCell::new(Vec::new());
        let begin = |task: Task| {
            let position = task.position;
            let setup = match binder.setup(&task.parameters) {
                Ok(setup) => setup,
                Err(error) => {
                    finish(&task, Err(error));
                    return None;
                }
            };
            if plan.sweep.proves
                && let Some(trial) = trial(&setup)
            {
                running.borrow_mut().push(Running { task, untried: Some(Box::new(setup)) });
                return Some((position, trial));
            }
            running.borrow_mut().push(Running { task, untried: None });
            Some((position, setup))
        };
        batch.run(tasks.filter_map(begin), stop, |position, finished| {
            let mut running = running.borrow_mut();
            let place = running.iter().rposition(|walk| walk.task.position == position);
            let walk = running.swap_remove(place.expect("the walk was begun"));
            finish(&walk.task, plan.record(&walk, finished));
        });
    }
}

impl Sweep {
    /// Takes one walk on this thread, which shares no work with any other.
    pub(crate) fn answer_alone(&self, task: &Task) -> Answer {
        let record = Plan::of(self).walk_alone(&mut self.binder(self.manner.control.clone()), task);
        let record = record.map_err(|error| self.error_at(&task.parameters, error));
        Answer { position: task.position, record }
    }

    /// Makes the setups of its walks, under this control.
    pub fn binder(&self, control: Control) -> Binder<'_> {
        Binder::new(&self.template).under(control).at_pace(self.manner.pace).within(self.step_bound)
    }
}

impl<'a> Plan<'a> {
    fn of(sweep: &'a Sweep) -> Self {
        let measures = sweep.questions.measures();
        Self { sweep, measures, needs_largest: sweep.questions.need_the_largest() }
    }

    fn walk_alone(&self, binder: &mut Binder, task: &Task) -> Result<Record, SweepError> {
        let setup = binder.setup(&task.parameters)?;
        let walk = self.lone_walk(task);
        if self.sweep.proves { walk.proved_record(&setup) } else { walk.record(&setup) }
    }

    fn lone_walk(&self, task: &Task) -> LoneWalk {
        LoneWalk {
            position: task.position,
            measures: self.measures.iter().map(|measure| measure.bind(&task.parameters)).collect(),
            offset: self.sweep.walk_offset,
            needs_largest: self.needs_largest,
        }
    }

    fn record(
        &self,
        walk: &Running,
        finished: Result<Finished, WalkError>,
    ) -> Result<Record, SweepError> {
        let Finished { ending, largest, .. } = finished?;
        match &walk.untried {
            Some(whole) if ending.outcome != Outcome::Trapped => {
                self.lone_walk(&walk.task).proved_record(whole)
            }
            _ => Ok(Record::of(walk.task.position, ending, largest.filter(|_| self.needs_largest))),
        }
    }
}
