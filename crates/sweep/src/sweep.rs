use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use trapped_knight_rules::{Expr, UserFunction};
use trapped_knight_walker::Setup;

use crate::points::Points;
use crate::{
    Done, Parameters, Range, Record, Records, Rows, Shard, SweepError, Template, in_order,
};

pub(crate) type Walks = Box<dyn Iterator<Item = Result<Parameters, SweepError>> + Send>;

/// A family of walks, and what to report about each.
///
/// The expressions given to [`reporting`](Self::reporting), [`keeping`](Self::keeping) and
/// [`at_limit`](Self::at_limit) see the parameters in their slots, followed by [`Self::RESULTS`].
/// They may hold measures, whose `first` and `peak` count the start as 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub(crate) template: Template,
    pub(crate) ranges: Vec<Range>,
    pub(crate) report: Expr,
    pub(crate) filter: Option<Expr>,
    pub(crate) stand_in: Option<Expr>,
    pub(crate) is_distinct: bool,
    pub(crate) proves: bool,
    pub(crate) shares: bool,
    pub(crate) offset: Option<i64>,
}

impl Sweep {
    /// The names of a walk's results, in the order of their slots.
    pub const RESULTS: &[&str] = &["steps", "last", "x", "y", "largest", "trapped"];
    /// The most threads that a sweep may use.
    pub const MAX_THREADS: usize = 4096;

    /// The most different values that a [`distinct`](Self::distinct) sweep may have.
    pub const MAX_DISTINCT: usize = 20_000_000;

    /// A sweep over nested ranges, outermost first, that reports each walk's steps.
    pub fn new(template: Template, ranges: Vec<Range>) -> Result<Self, SweepError> {
        if !(1..=Parameters::MAX).contains(&ranges.len()) {
            return Err(SweepError::RangeCount);
        }
        Points::new(&ranges).next().transpose()?;
        for (slot, Range { name, .. }) in ranges.iter().enumerate() {
            let bounds =
                |inner: &Range| inner.first.uses_parameter(slot) || inner.last.uses_parameter(slot);
            if Self::RESULTS.contains(&name.as_str()) {
                return Err(SweepError::ReservedName(name.clone()));
            } else if !template.uses(slot) && !ranges.iter().any(bounds) {
                return Err(SweepError::UnusedParameter(name.clone()));
            }
        }
        let report = Expr::parameter(ranges.len(), Self::RESULTS[0]);
        Ok(Self {
            template,
            ranges,
            report,
            filter: None,
            stand_in: None,
            is_distinct: false,
            proves: false,
            shares: true,
            offset: None,
        })
    }

    /// Reports this value for each walk.
    #[must_use]
    pub fn reporting(self, report: Expr) -> Self {
        Self { report, ..self }
    }

    /// Keeps only the walks for which `filter` is not 0. If it uses no result, the others are not
    /// even run.
    #[must_use]
    pub fn keeping(self, filter: Expr) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// Reports this value instead for a walk that stopped at its step limit.
    #[must_use]
    pub fn at_limit(self, stand_in: Expr) -> Self {
        Self { stand_in: Some(stand_in), ..self }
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

    /// Makes the rows' indices consecutive, as a b-file needs, even if a filter drops walks.
    #[must_use]
    pub fn without_gaps(self) -> Self {
        Self { offset: self.offset.or(self.filter.as_ref().map(|_| 1)), ..self }
    }

    /// Takes every step by the rules themselves, with no kernel and no shared work.
    #[must_use]
    pub fn without_kernels(mut self) -> Self {
        self.template.uses_kernels = false;
        self
    }

    /// Walks from every start, even where the result follows from an earlier walk. Benchmarks use it.
    #[must_use]
    pub fn without_sharing(self) -> Self {
        Self { shares: false, ..self }
    }

    /// Makes its records end with an error soon after `stop` is set.
    #[must_use]
    pub fn stopped_by(mut self, stop: Arc<AtomicBool>) -> Self {
        self.template.stop = Some(stop);
        self
    }

    /// The walk that the parameters vary.
    pub fn template(&self) -> &Template {
        &self.template
    }

    /// Its first walk, if its walks differ in nothing but their start.
    pub fn walk_of_every_start(&self) -> Option<Setup> {
        let is_fixed = self.template.varies_only_the_start();
        self.template.setup(&self.walks().next()?.ok()?).ok().filter(|_| is_fixed)
    }

    /// The ranges, outermost first.
    pub fn ranges(&self) -> &[Range] {
        &self.ranges
    }

    /// What is reported for each walk.
    pub fn report(&self) -> &Expr {
        &self.report
    }

    /// Whether it gives each value once, and so gives none before every walk has run.
    pub fn is_distinct(&self) -> bool {
        self.is_distinct
    }

    /// How many walks it runs, if that is quick to tell.
    pub fn walk_count(&self) -> Option<u64> {
        const COUNTED: usize = 10_000_000;
        if let ([range], None) = (&self.ranges[..], self.early_filter()) {
            return range
                .last
                .value(&[])
                .ok()?
                .abs_diff(range.first.value(&[]).ok()?)
                .checked_add(1);
        }
        Points::new(&self.ranges).nth(COUNTED).is_none().then(|| self.walks().count() as u64)
    }

    /// Such as `m=5, j=2`.
    pub fn describe(&self, parameters: &[i64]) -> String {
        let pairs = self
            .ranges
            .iter()
            .zip(parameters)
            .map(|(range, value)| format!("{}={value}", range.name));
        pairs.collect::<Vec<_>>().join(", ")
    }

    /// Runs the whole sweep, on one thread for each core by default. Dropping the rows stops it.
    pub fn rows(
        &self,
        threads: Option<NonZeroUsize>,
    ) -> Result<Rows<impl Iterator<Item = Result<Record, SweepError>> + use<>>, SweepError> {
        Ok(self.tabulate(self.records(threads)?))
    }

    /// Runs the whole sweep, and gives its records in order.
    pub fn records(
        &self,
        threads: Option<NonZeroUsize>,
    ) -> Result<impl Iterator<Item = Result<Record, SweepError>> + use<>, SweepError> {
        Ok(in_order(self.run(threads, Done::nothing_of(Shard::WHOLE))?, Shard::WHOLE))
    }

    /// Starts the walks of a shard that are not yet done.
    pub fn run(&self, threads: Option<NonZeroUsize>, done: Done) -> Result<Records, SweepError> {
        Records::start(self, threads, done)
    }

    /// Turns the records of all the walks, in order, into rows.
    pub fn tabulate<I>(&self, records: I) -> Rows<I>
    where
        I: Iterator<Item = Result<Record, SweepError>>,
    {
        Rows::new(self, records)
    }

    pub(crate) fn uses_result(&self, expr: &Expr, name: &str) -> bool {
        let slots = (self.ranges.len()..).zip(Self::RESULTS);
        slots.filter(|(_, result)| **result == name).any(|(slot, _)| expr.uses_parameter(slot))
    }

    fn questions(&self) -> impl Iterator<Item = &Expr> {
        [&self.report].into_iter().chain(&self.filter).chain(&self.stand_in)
    }

    pub(crate) fn needs_largest(&self) -> bool {
        self.questions().any(|expr| self.uses_result(expr, "largest"))
    }

    /// The user's functions that it calls.
    pub fn functions(&self) -> Vec<UserFunction> {
        let ranges = self.ranges.iter().flat_map(|range| [&range.first, &range.last]);
        UserFunction::used_by(self.template.expressions().chain(ranges).chain(self.questions()))
    }

    /// A name and an identity for its board and each function, if they are the user's own.
    pub(crate) fn identities(&self) -> Vec<(String, String)> {
        let on_one_line = |text: &str| text.escape_debug().to_string();
        let board = self.template.layout();
        let board = board
            .named()
            .is_none()
            .then(|| ("(board)".to_owned(), on_one_line(&board.to_string())));
        let functions = self
            .functions()
            .into_iter()
            .map(|f| (on_one_line(f.name()).replace(' ', "_"), on_one_line(f.identity())));
        board.into_iter().chain(functions).collect()
    }

    fn early_filter(&self) -> Option<&Expr> {
        let needs_the_walk = |filter: &Expr| {
            filter.reads().measures
                || Self::RESULTS.iter().any(|name| self.uses_result(filter, name))
        };
        self.filter.as_ref().filter(|filter| !needs_the_walk(filter))
    }

    /// The parameters of the walks that run. A walk's position is its place in this order.
    pub(crate) fn walks(&self) -> Walks {
        let filter = self.early_filter().cloned();
        // A filter that fails keeps its walk, so that the error comes with the walk's row.
        let is_dropped =
            move |at: &Parameters| filter.as_ref().is_some_and(|filter| filter.value(at) == Ok(0));
        Box::new(
            Points::new(&self.ranges).filter(move |point| !point.as_ref().is_ok_and(&is_dropped)),
        )
    }

    pub(crate) fn error_at(&self, parameters: &[i64], error: impl Into<SweepError>) -> SweepError {
        SweepError::At(self.describe(parameters), Box::new(error.into()))
    }
}
