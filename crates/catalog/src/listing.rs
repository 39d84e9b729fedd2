//! The rows of one walk: for each listed square, the values that are printed.

use trapped_knight_measure::Tour;
use trapped_knight_numbering::{Number, Square};
use trapped_knight_rules::{Expr, Reads};
use trapped_knight_walker::{Lease, Squares, Walk};

use crate::arrivals::Waiting;
use crate::sequence::WalkTerms;
use crate::{End, List, TermError};

pub(crate) struct Listing {
    definition: WalkTerms,
    tour: Tour,
    /// The whole walk, for the list that needs it first.
    finished: Option<Walk>,
    /// It takes the tour's place on a path whose terms read only the square, and is much faster.
    squares: Option<Squares>,
    has_begun: bool,
    /// For the lists in order of number.
    next_square: Option<Square>,
    waiting: Waiting,
    lease: Lease,
    record: Option<i64>,
    /// The latest row.
    pub(crate) row: Vec<i64>,
    /// Whether an endless list stops at the largest square stood on.
    pub(crate) stops_at_largest: bool,
}

impl Listing {
    pub(crate) fn new(definition: &WalkTerms) -> Result<Self, TermError> {
        let tour = Tour::new(&definition.setup, &definition.print)?;
        let reads_the_square = |expr: &Expr| expr.reads().is_within(Reads::SQUARE);
        let needs_no_tour =
            definition.list == List::Path && definition.print.iter().all(reads_the_square);
        Ok(Self {
            definition: definition.clone(),
            squares: needs_no_tour.then(|| tour.walk().clone().squares()),
            tour,
            finished: None,
            has_begun: false,
            next_square: definition.setup.numbering().squares().next(),
            waiting: Waiting::default(),
            lease: definition.setup.control().lease(),
            record: None,
            row: Vec::new(),
            stops_at_largest: false,
        })
    }

    fn walk(&self) -> &Walk {
        let of_squares = self.squares.as_ref().map(Squares::walk);
        self.finished.as_ref().or(of_squares).unwrap_or(self.tour.walk())
    }

    /// The steps that the rows so far have taken.
    pub(crate) fn steps(&self) -> u64 {
        self.squares.as_ref().map_or(self.walk().steps(), Squares::steps)
    }

    pub(crate) fn columns(&self) -> usize {
        self.definition.print.len()
    }

    /// Whether the rows could change if the walk went on past its step limit.
    pub(crate) fn rests_on_limit(&self) -> bool {
        self.finished.is_some() && self.end() == End::StepLimit
    }

    fn end(&self) -> End {
        let has_every_arrival =
            self.definition.list == List::Arrivals && self.next_square.is_none();
        match self.walk().ending().map(|ending| ending.outcome) {
            Some(outcome) if !has_every_arrival => End::of(outcome),
            _ => End::Complete,
        }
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
        self.row.clear();
        if let Some(squares) = &mut self.squares {
            let Some(square) = squares.next().transpose()? else { return Ok(false) };
            for expr in &self.definition.print {
                self.row.push(squares.walk().evaluate_at(expr, square)?);
            }
            return Ok(true);
        }
        if std::mem::replace(&mut self.has_begun, true) && self.tour.step()?.is_none() {
            return Ok(false);
        }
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
        let Some(mut step) = self.tour.next_retreat()? else { return Ok(false) };
        // The dead end is the square stood on; `dx` and `dy` point to it from the way out.
        std::mem::swap(&mut step.from, &mut step.to);
        let values =
            self.definition.print.iter().map(|expr| self.tour.walk().evaluate(expr, &step));
        self.row = values.collect::<Result<_, _>>()?;
        Ok(true)
    }

    fn square_after(&self, number: Number) -> Option<Square> {
        self.definition.setup.numbering().square(Number(number.0.checked_add(1)?))
    }

    fn next_arrival(&mut self) -> Result<bool, TermError> {
        while let Some(Square { number, .. }) = self.next_square
            && !self.waiting.has(number)
        {
            if self.waiting.has_forgotten(number) {
                self.walk_again()?;
            } else if self.next_on_path()? {
                let reached = self.tour.square().number;
                if reached >= number {
                    self.waiting.add(reached, &self.row);
                    self.lease.hold(self.waiting.bytes())?;
                }
            } else if self.end() == End::Complete {
                // A trapped walk never reaches this square, so the list goes on with those that it did.
                break;
            } else {
                return Ok(false);
            }
        }
        if let Some((number, row)) = self.waiting.take_lowest() {
            self.row = row;
            self.next_square = self.square_after(number);
            return Ok(true);
        }
        let Some(forgotten) = self.waiting.lowest_forgotten() else { return Ok(false) };
        self.next_square = self.definition.setup.numbering().square(forgotten);
        self.next_arrival()
    }

    fn walk_again(&mut self) -> Result<(), TermError> {
        self.tour = Tour::new(&self.definition.setup, &self.definition.print)?;
        self.has_begun = false;
        self.waiting = Waiting::default();
        Ok(())
    }

    fn next_unvisited(&mut self) -> Result<Option<End>, TermError> {
        if self.finished.is_none() {
            let walk = self.tour.clone().finish()?;
            if let Some(ending) = walk.ending().filter(|_| !walk.is_complete()) {
                return Err(TermError::Unfinished(ending));
            }
            self.finished = Some(walk);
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
