//! What a sweep asks of each walk, in terms of a record's values.

use trapped_knight_rules::Expr;

use crate::{Record, Sweep, SweepError};

/// In the three expressions, each measure has become a parameter. Their slots follow the results.
#[derive(Clone, Debug)]
pub(crate) struct Questions {
    pub(crate) measures: Vec<Expr>,
    pub(crate) filter: Option<Expr>,
    pub(crate) report: Expr,
    pub(crate) stand_in: Option<Expr>,
}

impl Questions {
    pub(crate) fn of(sweep: &Sweep) -> Self {
        let (mut measures, first_slot) = (Vec::new(), sweep.ranges.len() + Sweep::RESULTS.len());
        let mut with_slots = |expr: &Expr| {
            expr.replace_measures(|measure| {
                let whole = Expr::from(measure.clone());
                let at = measures.iter().position(|known| *known == whole).unwrap_or_else(|| {
                    measures.push(whole);
                    measures.len() - 1
                });
                Expr::parameter(first_slot + at, &measure.to_string())
            })
        };
        let filter = sweep.filter.as_ref().map(&mut with_slots);
        let report = with_slots(&sweep.report);
        let stand_in = sweep.stand_in.as_ref().map(with_slots);
        Self { measures, filter, report, stand_in }
    }

    pub(crate) fn check(&self) -> Result<(), SweepError> {
        if self.measures.len() > Record::MAX_MEASURES {
            Err(SweepError::TooManyMeasures)
        } else {
            Ok(())
        }
    }
}
