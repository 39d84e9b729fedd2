//! A sweep as a map: of its start squares, or over its two parameters.

use trapped_knight_render::{MapValue, ParameterMap, StartMap};
use trapped_knight_sweep::{Sweep, Value};

use crate::totals::limit_cautions;
use crate::{Answer, Job, JobError, Message};

/// Whether each walk has a start square of its own.
pub(crate) fn varies_the_start(sweep: &Sweep) -> bool {
    (0..sweep.ranges().len()).all(|slot| sweep.template().start_uses(slot))
}

impl Job {
    pub(crate) fn parameter_map(&self, sweep: &Sweep) -> Result<Answer<ParameterMap>, JobError> {
        if sweep.is_distinct() || sweep.reports().len() > 1 {
            let why = Message::from("a map needs one value for each walk: one ").option("report");
            return Err(JobError::Misused("over", why.then(", and no ").option("distinct")));
        }
        if sweep.walk_count().is_some_and(|walks| walks > ParameterMap::MAX_WALKS) {
            let limit = ParameterMap::MAX_WALKS;
            return Err(JobError::unsuitable(format!(
                "too many walks for a map: the limit is {limit}"
            )));
        }
        let names = [0, 1].map(|slot| sweep.ranges()[slot].name.clone());
        let mut map =
            ParameterMap::new(names, self.definition.to_flags(), &sweep.reports()[0].name);
        let mut rows = sweep.rows(self.threads()?)?;
        for row in &mut rows {
            let row = row?;
            let value = match row.value {
                Value::Final(value) | Value::AtLimit(value) => MapValue::Known(value),
                Value::Endless => MapValue::Endless,
                // A stand-in such as -1 would read as a value.
                Value::StandIn(_) | Value::Open(_) => MapValue::Open,
            };
            map.push([row.parameters[0], row.parameters[1]], value)?;
        }
        Ok(Answer::new(map).with_cautions(limit_cautions(rows.summary())))
    }

    pub(crate) fn start_map(&self, sweep: &Sweep) -> Result<Answer<StartMap>, JobError> {
        let template = sweep.template();
        if !varies_the_start(sweep) || sweep.is_distinct() || sweep.reports().len() > 1 {
            let why = Message::from("a map needs one value for each start square, as in ");
            let why = why.setting("start", "k").then(" with ").setting("over", "k=1..10000");
            let why = why.then(", without ").option("distinct").then("; ").option("plot");
            return Err(JobError::Misused(
                "over",
                why.then(" draws any sweep, and one over two parameters is a map too"),
            ));
        }
        if sweep.walk_count().is_none_or(|walks| walks > StartMap::MAX_SQUARES) {
            let limit = StartMap::MAX_SQUARES;
            return Err(JobError::unsuitable(format!(
                "too many starts for a map: the limit is {limit}"
            )));
        }
        let first = sweep.first_walk()?;
        let numbering = first.numbering();
        let rule = first.starting_at(numbering.first()).to_string();
        let mut map = match sweep.reports()[0].expr.to_string().as_str() {
            "last" => StartMap::new(numbering, rule, "last square").with_categories(),
            report => StartMap::new(numbering, rule, report),
        };
        let mut rows = sweep.rows(self.threads()?)?;
        let mut is_empty = true;
        for row in &mut rows {
            let row = row?;
            let start = template.setup(&row.parameters)?.start()?.number;
            map.push(start, if let Value::Final(value) = row.value { Some(value) } else { None })?;
            is_empty = false;
        }
        if is_empty {
            return Err(JobError::unsuitable("the sweep keeps no walk"));
        }
        Ok(Answer::new(map).with_cautions(limit_cautions(rows.summary())))
    }
}
