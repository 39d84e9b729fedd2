use std::num::NonZeroUsize;

use crate::Template;
use trapped_knight_language::Range;
use trapped_knight_measure::RESULTS;
use trapped_knight_rules::{Expr, UserFunction, Variable};
use trapped_knight_walker::{Control, Pace, Setup};

use crate::points::Points;
use crate::questions::Questions;
use crate::{Parameters, Report, SweepError};

pub(crate) type Walks = Box<dyn Iterator<Item = Result<Parameters, SweepError>> + Send>;

/// A family of walks, and what to report about each.
///
/// The expressions given to [`reporting`](Self::reporting), [`keeping`](Self::keeping) and
/// [`at_limit`](Self::at_limit) see the parameters in their slots, followed by the
/// [`RESULTS`](crate::RESULTS). They may hold measures.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub(crate) template: Template,
    pub(crate) ranges: Vec<Range>,
    pub(crate) questions: Questions,
    pub(crate) is_distinct: bool,
    pub(crate) proves: bool,
    pub(crate) offset: Option<i64>,
    /// The index of each walk's start.
    pub(crate) walk_offset: i64,
    /// No walk takes more steps, whatever its own limit.
    pub(crate) step_bound: Option<u64>,
    pub(crate) manner: Manner,
}

/// How the walks are run, which changes no record.
#[derive(Clone, Debug)]
pub(crate) struct Manner {
    pub(crate) pace: Pace,
    pub(crate) shares: bool,
    pub(crate) control: Control,
}

/// Resuming and merging compare sweeps, and must not mind how each was run.
impl PartialEq for Manner {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Sweep {
    /// The most threads that a sweep may use.
    pub const MAX_THREADS: usize = 4096;
    /// The most different values that a [`distinct`](Self::distinct) sweep may have.
    pub const MAX_DISTINCT: usize = 20_000_000;

    /// A sweep over nested ranges, outermost first, that reports each walk's steps.
    pub fn new(template: Template, ranges: Vec<Range>) -> Result<Self, SweepError> {
        Points::new(&ranges).next().transpose()?;
        for (slot, Range { name, .. }) in ranges.iter().enumerate() {
            if RESULTS.contains(&name.as_str()) || Variable::from_word(name).is_some() {
                return Err(SweepError::ReservedName(name.clone()));
            }
            let mut uses = template.expressions().chain(ranges.iter().flat_map(Range::expressions));
            if !uses.any(|expr| expr.uses_parameter(slot)) {
                return Err(SweepError::UnusedParameter(name.clone()));
            }
        }
        Ok(Self {
            template,
            questions: Questions::new(ranges.len()),
            ranges,
            is_distinct: false,
            proves: false,
            offset: None,
            walk_offset: 1,
            step_bound: None,
            manner: Manner { pace: Pace::default(), shares: true, control: Control::default() },
        })
    }

    /// Reports this value for each walk.
    #[must_use]
    pub fn reporting(self, report: Expr) -> Self {
        self.reporting_all([(report.to_string(), report)])
    }

    /// Reports these values for each walk, each with the heading of its column. With none, it is as
    /// it was.
    #[must_use]
    pub fn reporting_all(mut self, reports: impl IntoIterator<Item = (String, Expr)>) -> Self {
        let reports: Vec<Report> =
            reports.into_iter().map(|(name, expr)| Report { name, expr }).collect();
        if !reports.is_empty() {
            self.questions.reports = reports;
        }
        self
    }

    /// Keeps only the walks for which `filter` is not 0. If it uses no result, the others are not
    /// even run. A walk that a limit has stopped gives a row with an open value, unless the filter asks
    /// about `trapped` and the step limit was asked for.
    #[must_use]
    pub fn keeping(mut self, filter: Expr) -> Self {
        self.questions.filter = Some(filter);
        self
    }

    /// Reports this value instead for a walk that stopped at a limit, or was proved endless.
    #[must_use]
    pub fn at_limit(mut self, stand_in: Expr) -> Self {
        self.questions.stand_in = Some(stand_in);
        self
    }

    /// Gives a walk that stopped at a limit the stand-in only where this is not 0.
    #[must_use]
    pub fn at_limit_where(mut self, condition: Expr) -> Self {
        self.questions.stand_in_where = Some(condition);
        self
    }

    /// Gives each reported value once, in increasing order.
    #[must_use]
    pub fn distinct(self) -> Self {
        Self { is_distinct: true, ..self }
    }

    /// Tries to prove that each walk which lasts is endless, and if so stops it where its pattern
    /// begins. It is reported like a walk at its step limit, with another outcome.
    #[must_use]
    pub fn proving(self) -> Self {
        Self { proves: true, ..self }
    }

    /// Numbers the rows from `offset`. Without it, rows carry the parameter if there is only one
    /// and they are not distinct, and otherwise run from 1.
    #[must_use]
    pub fn with_offset(self, offset: i64) -> Self {
        Self { offset: Some(offset), ..self }
    }

    /// Makes the measures `first` and `peak` that it has so far count each walk's start as `offset`,
    /// and not as 1.
    #[must_use]
    pub fn with_walk_offset(self, offset: i64) -> Self {
        // Where it makes no difference, it must not make two sweeps unequal.
        if self.questions.ask_for_an_index() { Self { walk_offset: offset, ..self } } else { self }
    }

    /// Makes the rows' indices consecutive, as a b-file needs, even if a filter drops walks or the
    /// parameter skips values.
    #[must_use]
    pub fn without_gaps(self) -> Self {
        let is_consecutive = self.questions.filter.is_none() && self.ranges[0].is_consecutive();
        if is_consecutive || self.offset.is_some() { self } else { self.with_offset(1) }
    }

    /// Stops each walk after this many steps, unless its step limit stops it sooner.
    #[must_use]
    pub fn within(self, steps: u64) -> Self {
        Self { step_bound: Some(steps), ..self }
    }

    /// Sets how its steps are taken. By the definition, walks share no work either.
    #[must_use]
    pub fn at_pace(mut self, pace: Pace) -> Self {
        self.manner.pace = pace;
        self
    }

    /// Walks from every start, even where the result follows from an earlier walk. Benchmarks use it.
    #[must_use]
    pub fn without_sharing(mut self) -> Self {
        self.manner.shares = false;
        self
    }

    /// Lets `control` stop it, watch its walks finish, and bound the memory of all its threads.
    #[must_use]
    pub fn under(mut self, control: &Control) -> Self {
        self.manner.control = control.clone();
        self
    }

    /// The walk that the parameters vary.
    pub fn template(&self) -> &Template {
        &self.template
    }

    /// Its first walk.
    pub fn first_walk(&self) -> Result<Setup, SweepError> {
        let first = self.walks().next().or_else(|| Points::new(&self.ranges).next());
        let parameters = first.expect("a sweep has a walk")?;
        let setup =
            self.template.setup(&parameters).map_err(|error| self.error_at(&parameters, error))?;
        Ok(setup.under(&self.manner.control).at_pace(self.manner.pace))
    }

    /// Its first walk, if its walks differ in nothing but their start.
    pub fn walk_of_every_start(&self) -> Option<Setup> {
        self.first_walk().ok().filter(|_| self.template.varies_only_the_start())
    }

    /// The ranges, outermost first.
    pub fn ranges(&self) -> &[Range] {
        &self.ranges
    }

    /// What is reported for each walk. There is at least one.
    pub fn reports(&self) -> &[Report] {
        &self.questions.reports
    }

    /// Whether it gives each value once, and so gives none before every walk has run.
    pub fn is_distinct(&self) -> bool {
        self.is_distinct
    }

    /// Whether it tries to prove walks endless.
    pub fn proves(&self) -> bool {
        self.proves
    }

    /// Whether its records would serve `other` too, because that only asks other things of the same
    /// walks.
    pub fn has_the_records_of(&self, other: &Self) -> bool {
        self.template == other.template
            && self.ranges == other.ranges
            && self.step_bound == other.step_bound
            && self.early_filter() == other.early_filter()
            && self.proves == other.proves
            && self.walk_offset == other.walk_offset
            && self.questions.measures() == other.questions.measures()
            && self.questions.need_the_largest() == other.questions.need_the_largest()
    }

    /// How many walks it runs, if that is quick to tell.
    pub fn walk_count(&self) -> Option<u64> {
        const COUNTED: usize = 10_000_000;
        if let ([range], None) = (&self.ranges[..], self.early_filter()) {
            let runs = range.runs(&[]).ok()?;
            return runs.iter().try_fold(0u64, |count, run| count.checked_add(run.remaining()));
        }
        let is_short = Points::new(&self.ranges).nth(COUNTED).is_none();
        is_short.then(|| self.walks().count() as u64)
    }

    /// Such as `m=5, j=2`.
    pub fn describe(&self, parameters: &[i64]) -> String {
        let pairs = self.ranges.iter().zip(parameters);
        let pairs: Vec<String> =
            pairs.map(|(range, value)| format!("{}={value}", range.name)).collect();
        pairs.join(", ")
    }

    /// The user's functions that it calls.
    pub fn functions(&self) -> Vec<UserFunction> {
        let of_ranges = self.ranges.iter().flat_map(Range::expressions);
        // Journals list them in this order.
        let reports = self.reports().iter().map(|report| &report.expr);
        let of_questions = reports.chain(self.questions.all());
        UserFunction::used_by(self.template.expressions().chain(of_ranges).chain(of_questions))
    }

    /// The parameters of the walks that run. A walk's position is its place in this order.
    pub fn walks(&self) -> Walks {
        let filter = self.early_filter().cloned();
        // A filter that fails keeps its walk, so that the error comes with the walk's row.
        let is_kept = move |point: &Result<Parameters, SweepError>| match (&filter, point) {
            (Some(filter), Ok(parameters)) => filter.holds_for(parameters) != Ok(false),
            _ => true,
        };
        Box::new(Points::new(&self.ranges).filter(is_kept))
    }

    /// The filter, if the parameters alone decide it.
    fn early_filter(&self) -> Option<&Expr> {
        self.questions.filter.as_ref().filter(|filter| !self.questions.needs_the_walk(filter))
    }

    pub(crate) fn error_at(&self, parameters: &[i64], error: impl Into<SweepError>) -> SweepError {
        SweepError::At(self.describe(parameters), Box::new(error.into()))
    }
}

/// The number of threads that is meant by `None`: one for each core.
pub fn thread_count(threads: Option<NonZeroUsize>) -> usize {
    threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
}
