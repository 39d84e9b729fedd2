//! The rows of one walk: for each listed square, the values that are printed.

use std::collections::BTreeMap;

use trapped_knight_measure::Tour;
use trapped_knight_numbering::{Number, Square};
use trapped_knight_walker::{Outcome, Walk};

use crate::sequence::WalkTerms;
use crate::{End, List, TermError};

pub(crate) struct Listing {
    definition: WalkTerms,
    tour: Tour,
    /// The whole walk, for the list that needs it first.
    finished: Option<Walk>,
    has_begun: bool,
    /// For the lists in order of number.
    next_square: Option<Square>,
    /// The rows of the squares that were reached before their turn.
    early: BTreeMap<Number, Vec<i64>>,
    record: Option<i64>,
    /// The latest row.
    pub(crate) row: Vec<i64>,
    /// Whether an endless list stops at the largest square stood on.
    pub(crate) stops_at_largest: bool,
}

impl Listing {
    pub(crate) fn new(definition: &WalkTerms) -> Result<Self, TermError> {
        Ok(Self {
            definition: definition.clone(),
            tour: Tour::new(&definition.setup, &definition.print)?,
            finished: None,
            has_begun: false,
            next_square: definition.setup.numbering().squares().next(),
            early: BTreeMap::new(),
            record: None,
            row: Vec::new(),
            stops_at_largest: false,
        })
    }

    pub(crate) fn walk(&self) -> &Walk {
        self.finished.as_ref().unwrap_or(self.tour.walk())
    }

    /// Whether the rows could change if the walk went on past its step limit.
    pub(crate) fn rests_on_limit(&self) -> bool {
        self.finished.is_some() && self.end() == End::StepLimit
    }

    fn end(&self) -> End {
        let is_trapped =
            self.walk().ending().is_some_and(|ending| ending.outcome == Outcome::Trapped);
        let has_every_arrival =
            self.definition.list == List::Arrivals && self.next_square.is_none();
        if is_trapped || has_every_arrival { End::Complete } else { End::StepLimit }
    }

    /// Fills the next row, or says why there is none.
    pub(crate) fn advance(&mut self) -> Result<Option<End>, TermError> {
        let has_row = match self.definition.list {
            List::Unvisited => return self.next_unvisited(),
            List::Path => self.next_on_path()?,
            List::DeadEnds => self.next_dead_end()?,
            List::Records => self.next_record()?,
            List::Arrivals => self.next_arrival()?,
        };
        Ok((!has_row).then(|| self.end()))
    }

    fn next_on_path(&mut self) -> Result<bool, TermError> {
        if std::mem::replace(&mut self.has_begun, true) && self.tour.step()?.is_none() {
            return Ok(false);
        }
        self.row.clear();
        for expr in &self.definition.print {
            self.row.push(self.tour.value(expr)?);
        }
        Ok(true)
    }

    fn next_record(&mut self) -> Result<bool, TermError> {
        self.has_begun = true;
        while self.next_on_path()? {
            if Some(self.row[0]) > self.record {
                self.record = Some(self.row[0]);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn next_dead_end(&mut self) -> Result<bool, TermError> {
        while let Some(mut step) = self.tour.step()? {
            if step.is_retreat {
                // The dead end is the square stood on; `dx` and `dy` point to it from the way out.
                (step.from, step.to) = (step.to, step.from);
                let values =
                    self.definition.print.iter().map(|expr| self.tour.walk().evaluate(expr, &step));
                self.row = values.collect::<Result<_, _>>()?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn square_after(&self, number: Number) -> Option<Square> {
        self.definition.setup.numbering().square(Number(number.0.checked_add(1)?))
    }

    fn next_arrival(&mut self) -> Result<bool, TermError> {
        while let Some(Square { number, .. }) = self.next_square
            && !self.early.contains_key(&number)
        {
            if self.next_on_path()? {
                let reached = self.tour.square().number;
                if reached >= number {
                    self.early.entry(reached).or_insert_with(|| self.row.clone());
                }
            } else if self.end() == End::Complete {
                break;
            } else {
                return Ok(false);
            }
        }
        let Some((number, row)) = self.early.pop_first() else { return Ok(false) };
        (self.row, self.next_square) = (row, self.square_after(number));
        Ok(true)
    }

    fn next_unvisited(&mut self) -> Result<Option<End>, TermError> {
        if self.finished.is_none() {
            self.finished = Some(self.tour.clone().finish()?);
        }
        while let Some(square) = self.next_square {
            let is_endless = self.definition.setup.numbering().last().is_none();
            if self.stops_at_largest && is_endless && square.number > self.walk().largest() {
                return Ok(Some(End::Cut));
            }
            self.next_square = self.square_after(square.number);
            if !self.walk().has_visited(square.point) {
                let values =
                    self.definition.print.iter().map(|expr| self.walk().evaluate_at(expr, square));
                self.row = values.collect::<Result<_, _>>()?;
                return Ok(None);
            }
        }
        Ok(Some(End::Complete))
    }
}
