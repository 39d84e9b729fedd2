//! The sequence's own terms, computed as the comparison comes to them.

use std::collections::VecDeque;

use trapped_knight_walker::Setup;

use crate::{End, Sequence, Term, TermError, Terms};

/// The most steps spent on terms that nobody gave, to find a stretch or the end.
const SPARE_STEPS: u128 = 4_000_000;

pub(super) struct Truth {
    terms: Terms,
    ahead: VecDeque<Term>,
    /// Why the terms stop after those ahead. It matters only once the comparison gets there.
    failure: Option<TermError>,
    /// How many terms lie behind.
    pub(super) position: u64,
    /// What is added to each value, for terms that count from another number.
    added: i64,
    step_cost: u128,
    /// The longest gap that is crossed. Without a bound, one mistyped index could take days.
    max_gap: u64,
    has_given_up: bool,
    walk_count: Option<u64>,
}

impl Truth {
    pub(super) fn new(sequence: &Sequence, added: i64) -> Result<Self, TermError> {
        let is_bounded = sequence.setup().is_none_or(|setup| setup.max_steps().is_some());
        Ok(Self {
            terms: sequence.terms()?,
            ahead: VecDeque::new(),
            failure: None,
            position: 0,
            added,
            step_cost: sequence.step_cost(),
            max_gap: if is_bounded {
                u64::MAX
            } else {
                Setup::DEFAULT_MAX_STEPS / sequence.step_cost() as u64
            },
            has_given_up: false,
            walk_count: sequence.sweep().map(|sweep| sweep.walk_count().unwrap_or(u64::MAX)),
        })
    }

    pub(super) fn peek(&mut self, skip: usize) -> Option<Term> {
        while self.ahead.len() <= skip && !self.has_given_up {
            match self.terms.next()? {
                Ok(mut term) => {
                    term.value = term.value.saturating_add(self.added);
                    self.ahead.push_back(term);
                }
                Err(error) => self.failure = Some(error),
            }
        }
        self.ahead.get(skip).copied()
    }

    /// The next term, where a failure to compute it is an error.
    pub(super) fn front(&mut self) -> Result<Option<Term>, TermError> {
        let term = self.peek(0);
        self.failure.take_if(|_| term.is_none()).map_or(Ok(term), Err)
    }

    pub(super) fn pop(&mut self) -> Option<Term> {
        self.peek(0)?;
        self.position += 1;
        self.ahead.pop_front()
    }

    /// Passes over terms, as far as there are any.
    pub(super) fn skip(&mut self, count: u64) {
        let passed = (0..count.min(self.max_gap)).map_while(|_| self.pop()).count() as u64;
        if count > passed && passed == self.max_gap {
            self.has_given_up = true;
            self.ahead.clear();
        }
    }

    /// Why there is nothing after the terms ahead, if that is known.
    pub(super) fn end(&self) -> Option<End> {
        if self.has_given_up { Some(End::StepLimit) } else { self.terms.end() }
    }

    fn spent(&self) -> u128 {
        (self.terms.steps() * self.step_cost).max(self.position.into())
    }

    /// The next `needed` values, and up to `spare` more if they come cheaply.
    pub(super) fn window(&mut self, needed: usize, spare: usize) -> Vec<i64> {
        self.peek(needed.saturating_sub(1));
        let budget = self.spent() + SPARE_STEPS / 4;
        let is_cheap = self.walk_count.is_none() || self.cost_of_walks(spare as u64) < SPARE_STEPS;
        let mut wanted = needed;
        while is_cheap
            && wanted < needed + spare
            && self.spent() < budget
            && self.peek(wanted).is_some()
        {
            wanted += 1;
        }
        self.ahead.iter().take(wanted).map(|term| term.value).collect()
    }

    /// What more walks of a sweep would cost, judging by those so far.
    fn cost_of_walks(&self, walks: u64) -> u128 {
        let done = self.terms.summary().map_or(0, |summary| summary.walks);
        self.terms.steps() * self.step_cost / u128::from(done.max(1)) * u128::from(walks)
    }

    /// Goes on to where these values come next, and says whether they do. Up to `typos` of them may
    /// be wrong.
    pub(super) fn locate(&mut self, stretch: &[i64], typos: usize) -> bool {
        let budget = self.spent() + SPARE_STEPS;
        while self.spent() < budget && self.peek(stretch.len() - 1).is_some() {
            let mut wrong =
                self.ahead.iter().zip(stretch).filter(|(term, given)| term.value != **given);
            if wrong.nth(typos).is_none() {
                return true;
            }
            self.pop();
        }
        false
    }

    /// How many terms there are in all, if the end is near enough to look for.
    pub(super) fn length(mut self) -> Option<u64> {
        let done = self.terms.summary().map_or(0, |summary| summary.walks);
        if self.walk_count.is_some_and(|all| self.cost_of_walks(all - done) > SPARE_STEPS) {
            return None;
        }
        let budget = self.spent() + SPARE_STEPS / 2;
        while self.spent() < budget && self.pop().is_some() {}
        let has_ended = matches!(self.end(), Some(End::Complete | End::RangeEnd));
        has_ended.then_some(self.position + self.ahead.len() as u64)
    }
}
