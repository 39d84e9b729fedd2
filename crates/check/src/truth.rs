//! The sequence's own terms, computed as the comparison comes to them.

use std::collections::VecDeque;

use trapped_knight_walker::Setup;

use trapped_knight_catalog::{End, Sequence, Slot, TermError, Terms};

/// The most steps spent on terms that nobody gave, to find a stretch or the end.
const SPARE_STEPS: u128 = 4_000_000;

/// What the sequence has at one index.
#[derive(Clone, Copy)]
pub(crate) struct Known {
    /// Its term, or why a walk of a sweep gives none.
    pub(crate) value: Result<i64, End>,
    pub(crate) rests_on_limit: bool,
}

pub(crate) struct Truth {
    terms: Terms,
    ahead: VecDeque<Known>,
    /// Why the terms stop after those ahead. It matters only once the comparison gets there.
    failure: Option<TermError>,
    /// How many terms lie behind.
    pub(crate) position: u64,
    /// What is added to each value, for terms that count from another number.
    added: i64,
    step_cost: u128,
    /// The most terms that the sequence's own step limit allows. A gap that ends within them is crossed.
    terms_allowed: u64,
    /// The longest other gap that is crossed. Without a bound, one mistyped index could take days.
    max_gap: u64,
    has_given_up: bool,
    walk_count: Option<u64>,
}

impl Truth {
    pub(crate) fn new(sequence: &Sequence, added: i64) -> Result<Self, TermError> {
        let terms_allowed = match sequence.setup().map(Setup::max_steps) {
            Some(Some(steps)) => {
                steps.saturating_add(1).saturating_mul(sequence.columns().len() as u64)
            }
            Some(None) => 0,
            None => u64::MAX,
        };
        Ok(Self {
            terms: sequence.terms()?,
            ahead: VecDeque::new(),
            failure: None,
            position: 0,
            added,
            step_cost: sequence.step_cost(),
            terms_allowed,
            max_gap: Setup::DEFAULT_MAX_STEPS / sequence.step_cost() as u64,
            has_given_up: false,
            walk_count: sequence.sweep().map(|sweep| sweep.walk_count().unwrap_or(u64::MAX)),
        })
    }

    pub(crate) fn peek(&mut self, skip: usize) -> Option<Known> {
        while self.ahead.len() <= skip && !self.has_given_up {
            match self.terms.next_slot()? {
                Ok(Slot::Term(term)) => self.ahead.push_back(Known {
                    value: Ok(term.value.saturating_add(self.added)),
                    rests_on_limit: term.rests_on_limit,
                }),
                Ok(Slot::Marked { end, .. }) => {
                    self.ahead.push_back(Known { value: Err(end), rests_on_limit: false });
                }
                Err(error) => self.failure = Some(error),
            }
        }
        self.ahead.get(skip).copied()
    }

    /// The next term, where a failure to compute it is an error.
    pub(crate) fn front(&mut self) -> Result<Option<Known>, TermError> {
        let term = self.peek(0);
        self.failure.take_if(|_| term.is_none()).map_or(Ok(term), Err)
    }

    pub(crate) fn pop(&mut self) -> Option<Known> {
        self.peek(0)?;
        self.position += 1;
        self.ahead.pop_front()
    }

    /// Passes over terms, as far as there are any.
    pub(crate) fn skip(&mut self, count: u64) {
        let is_allowed = self.position.saturating_add(count) <= self.terms_allowed;
        let most = if is_allowed { count } else { count.min(self.max_gap) };
        let passed = (0..most).map_while(|_| self.pop()).count() as u64;
        if count > passed && passed == most {
            self.has_given_up = true;
            self.ahead.clear();
        }
    }

    /// Why there is nothing after the terms ahead, if that is known.
    pub(crate) fn end(&self) -> Option<End> {
        if self.has_given_up { Some(End::StepLimit) } else { self.terms.end() }
    }

    fn spent(&self) -> u128 {
        (self.terms.steps() * self.step_cost).max(self.position.into())
    }

    /// The next values, as many as are `given`, and up to `spare` more if they come cheaply. Where the
    /// sequence has no value, the given one stands in, since nothing shows it to be wrong.
    pub(crate) fn window(&mut self, given: &[i64], spare: usize) -> Vec<i64> {
        let needed = given.len();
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
        let value = |(at, known): (usize, &Known)| known.value.ok().or(given.get(at).copied());
        self.ahead.iter().take(wanted).enumerate().map_while(value).collect()
    }

    /// What more walks of a sweep would cost, judging by those so far.
    fn cost_of_walks(&self, walks: u64) -> u128 {
        let done = self.terms.summary().map_or(0, |summary| summary.walks);
        self.terms.steps() * self.step_cost / u128::from(done.max(1)) * u128::from(walks)
    }

    /// Goes on to where these values come next, and says whether they do. Up to `typos` of them may
    /// be wrong.
    pub(crate) fn locate(&mut self, stretch: &[i64], typos: usize) -> bool {
        let budget = self.spent() + SPARE_STEPS;
        while self.spent() < budget && self.peek(stretch.len() - 1).is_some() {
            let mut wrong =
                self.ahead.iter().zip(stretch).filter(|(term, given)| term.value != Ok(**given));
            if wrong.nth(typos).is_none() {
                return true;
            }
            self.pop();
        }
        false
    }

    /// How many terms there are in all, if the end is near enough to look for.
    pub(crate) fn length(mut self) -> Option<u64> {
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
