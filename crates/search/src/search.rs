use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use trapped_knight_numbering::{Index, Layout, Numbering, Point, Square};
use trapped_knight_rules::{EvalError, Rule, Slide, Turn};
use trapped_knight_visited::Visited;

use crate::SearchError;
use crate::area::Area;
use crate::budget::Budget;
use crate::common_factor::{Factors, wants_a_common_factor};
use crate::effort::Effort;
use crate::front::{Front, Order};
use crate::lines::Lines;
use crate::lowest::Lowest;
use crate::sieve::Sieve;
use crate::valleys::Valleys;

/// A rider by number most often goes to one of the lowest open squares of all. It looks among this
/// many of them before it follows its lines.
const LOWEST_FOR_RIDERS: u64 = 64;
/// After it has missed there so many times in a row, it looks only once in `PAUSE` searches.
const MISSES_BEFORE_A_PAUSE: u64 = 8;
const PAUSE: u64 = 64;
/// The work that goes into showing the first square of every line.
const WORK_FOR_LINES: u64 = 80_000;
/// A custom board with up to this many squares is measured, so that searches stop at its edge.
const MAX_MEASURED: u64 = 1 << 20;

/// Says whether the piece may land on a square that a search proposes. It must evaluate the filter in
/// the turn that it is given, through which the search counts the filter's work.
pub type IsLegal<'a> = &'a dyn Fn(&Turn, &Square) -> Result<bool, EvalError>;

/// Which of the legal targets a search must find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// At least all those with the least first key.
    Winners,
    /// A few of the next best, as far as they are quick to find. They are only for show.
    Rivals,
    /// Every one.
    All,
}

/// Whether a search has seen enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// No square that it has not seen can be wanted.
    Certain,
    /// It has done all the work that it may, and a square further on could still be wanted.
    GaveUp,
}

/// What one walk remembers from one search to the next.
#[derive(Clone, Debug)]
pub struct Search {
    numbering: Numbering,
    order: Option<Order>,
    /// No square of the board has a coordinate beyond this.
    extent: i64,
    max_work: u64,
    /// The least effort of asking the filter about a square.
    effort_of_asking: u64,
    stop: Option<Arc<AtomicBool>>,
    /// The most targets that one search lists.
    most_found: u64,
    sieve: Sieve,
    wants_a_common_factor: bool,
    lowest: Lowest,
    /// How many searches in a row a rider has not found its square among the lowest.
    misses: u64,
    area: Area,
    lines: Lines,
    valleys: Valleys,
}

impl Search {
    /// How many squares one search may look at, if the rule has no reach.
    pub const DEFAULT_MAX_WORK: u64 = 20_000_000;
    /// The greatest reach of `anywhere`.
    pub const MAX_AREA_REACH: u64 = 30_000;
    /// The most targets that a step may have, if every one must be tried.
    pub const MAX_TARGETS: u64 = 5_000_000;
    /// How many squares [`Wanted::Rivals`] looks for, the winner included.
    pub const RIVALS: usize = 8;

    /// Checks that a search under this rule can end.
    pub fn check(rule: &Rule, numbering: Numbering) -> Result<(), SearchError> {
        if !rule.piece().is_endless() {
            Ok(())
        } else if rule.piece().goes_anywhere() && rule.reach() > Some(Self::MAX_AREA_REACH) {
            Err(SearchError::AreaTooLarge)
        } else if Order::of(rule).is_some() {
            Ok(())
        } else {
            Self::check_all(rule, numbering).map_err(|error| match error {
                SearchError::Uncountable => SearchError::Unordered,
                error => error,
            })
        }
    }

    /// Checks that a search can find [`Wanted::All`].
    pub fn check_all(rule: &Rule, numbering: Numbering) -> Result<(), SearchError> {
        match most_targets(rule, numbering) {
            None => Err(SearchError::Uncountable),
            Some(count) if count > Self::MAX_TARGETS => Err(SearchError::TooManyTargets(count)),
            Some(_) => Ok(()),
        }
    }

    /// `None` if the piece has few enough moves to try them all.
    pub fn new(rule: &Rule, numbering: Numbering) -> Result<Option<Self>, SearchError> {
        if !rule.piece().is_endless() && rule.piece().block_radius().is_none() {
            return Ok(None);
        }
        Self::check(rule, numbering)?;
        let order = Order::of(rule);
        let is_bounded = rule.reach().is_some() || !rule.piece().is_endless();
        Ok(Some(Self {
            numbering,
            order,
            extent: extent(numbering).unwrap_or(i64::MAX),
            max_work: if is_bounded { u64::MAX } else { Self::DEFAULT_MAX_WORK },
            most_found: if order.is_some() {
                0
            } else {
                most_targets(rule, numbering).unwrap_or(0)
            },
            effort_of_asking: rule.filter().map_or(0, Effort::least_of),
            stop: None,
            sieve: Sieve::new(rule),
            wants_a_common_factor: wants_a_common_factor(rule),
            lowest: Lowest::new(numbering),
            misses: 0,
            area: Area::default(),
            lines: Lines::default(),
            valleys: Valleys::default(),
        }))
    }

    /// The same search, which may look at this many squares for one move, and whose filter may do work
    /// in proportion. A rule with a reach has said how far to look, and is not limited.
    #[must_use]
    pub fn with_max_work(self, max_work: u64) -> Self {
        if self.max_work == u64::MAX { self } else { Self { max_work, ..self } }
    }

    /// The same search, which gives up soon after `stop` is set.
    #[must_use]
    pub fn stopped_by(self, stop: Option<Arc<AtomicBool>>) -> Self {
        Self { stop, ..self }
    }

    /// Whether it leaves out legal targets that cannot win.
    pub fn is_selective(&self) -> bool {
        self.order.is_some()
    }

    /// Replaces `found` with legal targets, in order of number. [`Rule::choose`] picks among them.
    ///
    /// The rule must be the one that it was made for, and `visited` must only ever gain squares.
    pub fn list(
        &mut self,
        rule: &Rule,
        turn: &Turn,
        visited: &Visited,
        wanted: Wanted,
        found: &mut Vec<Square>,
    ) -> Result<Certainty, SearchError> {
        self.propose(rule, turn, visited, &|turn, square| rule.allows(turn, square), wanted, found)
    }

    /// The same, where `is_legal` takes the place of the rule's filter. It is not asked about a
    /// square that has had all its visits, or that the filter refuses at every step.
    pub fn propose(
        &mut self,
        rule: &Rule,
        turn: &Turn,
        visited: &Visited,
        is_legal: IsLegal,
        wanted: Wanted,
        found: &mut Vec<Square>,
    ) -> Result<Certainty, SearchError> {
        found.clear();
        self.lines.closers.clear();
        let stop = self.stop.clone();
        let effort = Effort::new();
        let mut audited = *turn;
        audited.auditor = Some(&effort);
        let mut front = Front {
            rule,
            turn: &audited,
            visited,
            is_legal,
            numbering: self.numbering,
            order: self.order,
            wanted: 1,
            bound: i64::MAX,
            found,
            spent_on_rivals: 0,
            budget: Budget::new(self.max_work, &effort, self.effort_of_asking, stop.as_deref()),
            gave_up: false,
        };
        match wanted {
            Wanted::Winners => {}
            Wanted::All => {
                Self::check_all(rule, self.numbering)?;
                front.order = None;
            }
            // A rider that stops at the first square has one target to a line, and can show them all.
            Wanted::Rivals if rule.slide() == Slide::ToFirst && !rule.piece().goes_anywhere() => {
                front.order = None;
                front.budget =
                    Budget::new(WORK_FOR_LINES, &effort, self.effort_of_asking, stop.as_deref());
            }
            Wanted::Rivals if self.order.is_some() => front.wanted = Self::RIVALS,
            Wanted::Rivals => {}
        }
        if let Some(radius) = rule.piece().block_radius() {
            self.area.search(&mut front, &self.sieve, radius)?;
        } else {
            for &leap in rule.piece().moves() {
                front.try_point(front.from() + leap)?;
            }
            self.ride(&mut front)?;
            self.go_anywhere(&mut front)?;
        }
        let certainty = if front.gave_up { Certainty::GaveUp } else { Certainty::Certain };
        found.sort_unstable();
        found.dedup();
        Ok(certainty)
    }

    /// The blocked squares that closed a rider's lines in the latest search.
    pub fn closers(&self) -> &[Point] {
        &self.lines.closers
    }

    /// An estimate of the bytes that it holds, and that its list of targets takes.
    pub fn memory(&self) -> usize {
        let found = 2 * self.most_found as usize * size_of::<Square>();
        self.lowest.memory() + self.area.memory() + self.valleys.memory() + found
    }

    fn ride(&mut self, front: &mut Front) -> Result<(), SearchError> {
        let rule = front.rule;
        if rule.piece().lines().is_empty() {
            return Ok(());
        }
        let from = front.from();
        let takes_the_lowest = front.order == Some(Order::Number) && rule.slide() == Slide::Over;
        // Nothing says how the numbers of a custom board run along a line.
        let is_custom = matches!(self.numbering.layout(), Layout::Custom(_));
        let is_unbounded = self.extent == i64::MAX && rule.reach().is_none();
        let patience = if is_custom && is_unbounded { u64::MAX } else { LOWEST_FOR_RIDERS };
        let is_on_a_line = |square: &Square| rule.can_move(square.point - from);
        // A rider that cannot reach most squares would look among the lowest in vain at every step.
        let is_hopeful = self.misses < MISSES_BEFORE_A_PAUSE || self.misses.is_multiple_of(PAUSE);
        if takes_the_lowest
            && (is_hopeful || is_custom)
            && self.lowest.search(front, &self.sieve, patience, is_on_a_line)?
        {
            self.misses = 0;
            return Ok(());
        }
        self.misses += 1;
        // What is remembered of a line must hold wherever and whenever the walker comes onto it.
        let lines_stay = !is_custom && rule.reach().is_none() && self.sieve.is_the_whole_filter();
        let wants_the_lowest = takes_the_lowest && front.wanted == 1;
        if wants_the_lowest && lines_stay && self.valleys.search(front, &self.sieve, self.extent)? {
            return Ok(());
        }
        self.lines.search(front, self.extent)
    }

    fn go_anywhere(&mut self, front: &mut Front) -> Result<(), SearchError> {
        if !front.rule.piece().goes_anywhere() {
            return Ok(());
        }
        let from = front.from();
        let reach = front.rule.reach().map(|reach| reach as i64);
        match (front.order, reach) {
            (None | Some(Order::Number), None) => {
                let factors =
                    if self.wants_a_common_factor { Factors::of(front.turn) } else { None };
                let may_pass = |square: &Square| match &factors {
                    Some(factors) => factors.any_divides(square),
                    None => true,
                };
                front.gave_up |= !self.lowest.search(front, &self.sieve, u64::MAX, may_pass)?;
                return Ok(());
            }
            (Some(Order::Number), Some(reach)) => {
                // Going by number is worth only a part of what searching the area would cost.
                let patience = (2 * reach as u64 + 1).pow(2) / 16;
                let is_near = |square: &Square| length(square.point, from) <= reach;
                if self.lowest.search(front, &self.sieve, patience, is_near)? {
                    return Ok(());
                }
            }
            _ => {}
        }
        let to_the_edge = self.extent.saturating_add(length(from, Point::ORIGIN));
        self.area.search(front, &self.sieve, reach.unwrap_or(i64::MAX).min(to_the_edge))
    }
}

/// About the most legal targets that a step can have. `None` if there is no end to them.
fn most_targets(rule: &Rule, numbering: Numbering) -> Option<u64> {
    let piece = rule.piece();
    let lines = piece.lines().len() as u64;
    let squares = numbering.last().map(|last| last.0.abs_diff(numbering.first().0) + 1);
    let bounds = if piece.goes_anywhere() {
        [rule.reach().map(|reach| (2 * reach + 1).saturating_pow(2)), squares]
    } else if lines == 0 || rule.slide() == Slide::ToFirst {
        return Some(lines + piece.moves().len() as u64);
    } else {
        let side = squares.map(|squares| squares.isqrt() + 1);
        [rule.reach(), side].map(|leaps| Some(leaps? * lines))
    };
    bounds.into_iter().flatten().min()
}

fn length(a: Point, b: Point) -> i64 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

fn extent(numbering: Numbering) -> Option<i64> {
    let last = Index(numbering.last()?.0.abs_diff(numbering.first().0));
    match numbering.layout() {
        Layout::Custom(_) if last.0 > MAX_MEASURED => None,
        Layout::Custom(_) => {
            numbering.squares().map(|square| length(square.point, Point::ORIGIN)).max()
        }
        named => Some(named.shell(last) as i64),
    }
}
