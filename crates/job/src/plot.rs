//! The terms of a walk or a sweep, as a plot.

use trapped_knight_catalog::List;
use trapped_knight_render::Plot;
use trapped_knight_sweep::{Cell, Sweep, Value};

use crate::totals::limit_cautions;
use crate::{Answer, Job, JobError, Message};

/// The options that are about the board, which a plot does not show.
const BOARD_OPTIONS: [&str; 5] = ["versus", "crop", "steps", "mark", "dot"];
/// What a plot holds for each value.
const BYTES_PER_VALUE: u64 = 24;

impl Job {
    pub(crate) fn plot(&self) -> Result<Answer<Plot>, JobError> {
        if let Some(option) = BOARD_OPTIONS.into_iter().find(|option| self.request.has(option)) {
            let why = Message::from("it is about the board, which a plot does not show; ");
            return Err(JobError::BadValue(option, why.option("terms").then(" cuts a plot")));
        }
        let mut answer = match self.sequence.sweep() {
            Some(sweep) => self.plot_of_sweep(sweep)?,
            None => self.plot_of_walk()?,
        };
        let options = self.definition.to_flags();
        let rule = if options.is_empty() { "the classic knight" } else { &options };
        answer.value.add_caption(format!("Rule: {rule}."));
        for caution in &answer.cautions {
            answer.value.add_caption(format!("Note: {}.", caution.clone().without_pointers()));
        }
        Ok(answer)
    }

    fn plot_of_walk(&self) -> Result<Answer<Plot>, JobError> {
        let mut names: Vec<String> =
            self.sequence.columns().iter().map(ToString::to_string).collect();
        if names == ["n"] {
            let is_path = self.sequence.list() == Some(List::Path);
            names[0] = if is_path { "square visited" } else { "square" }.to_owned();
        }
        let mut plot = Plot::new("index", names);
        let mut lease = self.control.lease();
        let mut held = 0;
        let answer = self.each_row(&self.sequence, |row| {
            let integer = |cell: &Cell| if let Cell::Integer(value) = cell { *value } else { 0 };
            let row: Vec<i64> = row.iter().map(integer).collect();
            held += row.len() as u64 - 1;
            lease.hold(held * BYTES_PER_VALUE)?;
            Ok(plot.push(row[0], &row[1..])?)
        })?;
        Ok(answer.map(|()| plot))
    }

    fn plot_of_sweep(&self, sweep: &Sweep) -> Result<Answer<Plot>, JobError> {
        let is_by_parameter =
            sweep.ranges().len() == 1 && !sweep.is_distinct() && !self.definition.has("offset");
        let index_name = if is_by_parameter { &sweep.ranges()[0].name } else { "index" };
        let mut plot = Plot::new(
            index_name,
            sweep.reports().iter().map(|report| report.name.clone()).collect(),
        );
        let mut lease = self.control.lease();
        let mut rows = sweep.rows(self.threads()?)?;
        let limit = self.sequence.term_limit().map_or(usize::MAX, |limit| limit as usize);
        for (before, row) in rows.by_ref().take(limit).enumerate() {
            let row = row?;
            // A stand-in such as -1 would read as a value.
            let is_final = matches!(row.value, Value::Final(_));
            let values: Vec<i64> = (0..sweep.reports().len())
                .filter_map(|at| row.report(at))
                .filter(|_| is_final)
                .collect();
            lease.hold((before * sweep.reports().len()) as u64 * BYTES_PER_VALUE)?;
            row.index.iter().try_for_each(|&index| plot.push(index, &values))?;
        }
        Ok(Answer::new(plot).with_cautions(limit_cautions(rows.summary())))
    }
}
