//! What a sweep asks of each walk.

use trapped_knight_language::Fold;
use trapped_knight_measure::RESULTS;
use trapped_knight_rules::{Expr, Reads};

/// One value that a sweep reports for each walk.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The heading of its column, if there are several.
    pub name: String,
    /// What is reported.
    pub expr: Expr,
}

/// How it is headed makes no difference to a sweep.
impl PartialEq for Report {
    fn eq(&self, other: &Self) -> bool {
        self.expr == other.expr
    }
}

/// Each expression sees the sweep's parameters in their slots, and then the [`RESULTS`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Questions {
    pub(crate) parameter_count: usize,
    pub(crate) filter: Option<Expr>,
    /// At least one.
    pub(crate) reports: Vec<Report>,
    pub(crate) stand_in: Option<Expr>,
    /// Where a walk at its limit gets the stand-in, if not everywhere.
    pub(crate) stand_in_where: Option<Expr>,
}

impl Questions {
    /// They ask for each walk's steps.
    pub(crate) fn new(parameter_count: usize) -> Self {
        let steps = Report {
            name: RESULTS[0].to_owned(),
            expr: Expr::parameter(parameter_count, RESULTS[0]),
        };
        Self {
            parameter_count,
            filter: None,
            reports: vec![steps],
            stand_in: None,
            stand_in_where: None,
        }
    }

    /// In the order that decides the order of a record's measures.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Expr> {
        let reports = self.reports.iter().map(|report| &report.expr);
        self.filter.iter().chain(reports).chain(&self.stand_in).chain(&self.stand_in_where)
    }

    /// The different measures in them.
    pub(crate) fn measures(&self) -> Vec<Expr> {
        let mut measures = Vec::new();
        for measure in self.all().flat_map(Expr::measures) {
            let measure = Expr::from(measure.clone());
            if !measures.contains(&measure) {
                measures.push(measure);
            }
        }
        measures
    }

    /// Whether a measure gives an index along the walk.
    pub(crate) fn ask_for_an_index(&self) -> bool {
        let mut measures = self.all().flat_map(Expr::measures);
        measures.any(|measure| matches!(measure.fold, Fold::First | Fold::Peak))
    }

    /// The same questions, in which each measure has become a parameter after the results.
    pub(crate) fn with_measures_in_slots(&self) -> Self {
        let measures = self.measures();
        let first_slot = self.parameter_count + RESULTS.len();
        let replaced = |expr: &Expr| {
            expr.replace_measures(|measure| {
                let position = measures.iter().position(|known| known.measures().eq([measure]));
                Expr::parameter(first_slot + position.expect("it is listed"), &measure.to_string())
            })
        };
        let report =
            |report: &Report| Report { name: report.name.clone(), expr: replaced(&report.expr) };
        Self {
            parameter_count: self.parameter_count,
            filter: self.filter.as_ref().map(replaced),
            reports: self.reports.iter().map(report).collect(),
            stand_in: self.stand_in.as_ref().map(replaced),
            stand_in_where: self.stand_in_where.as_ref().map(replaced),
        }
    }

    /// Whether an expression uses the result with this name.
    pub(crate) fn uses_result(&self, expr: &Expr, name: &str) -> bool {
        let position = RESULTS.iter().position(|result| *result == name);
        position.is_some_and(|position| expr.uses_parameter(self.parameter_count + position))
    }

    /// Whether an expression has no value until the walk has been taken.
    pub(crate) fn needs_the_walk(&self, expr: &Expr) -> bool {
        expr.reads().contains(Reads::MEASURES)
            || RESULTS.iter().any(|name| self.uses_result(expr, name))
    }

    pub(crate) fn need_the_largest(&self) -> bool {
        self.all().any(|expr| self.uses_result(expr, "largest"))
    }
}
