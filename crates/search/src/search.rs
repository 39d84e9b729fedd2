use trapped_knight_numbering::{Index, Layout, Numbering, Point, Square};
use trapped_knight_rules::{Rule, Slide, Turn};
use trapped_knight_visited::Visited;

use crate::SearchError;
use crate::area::Area;
use crate::front::{Front, Order};
use crate::lines::Lines;
use crate::lowest::{Lowest, Verdict};
use crate::sieve::Sieve;

/// A rider by number most often goes to one of the lowest open squares of all. It looks among this
/// many of them before it follows its lines.
const LOWEST_FOR_RIDERS: i64 = 64;
/// A custom board with up to this many squares is measured, so that searches stop at its edge.
const MAX_MEASURED: u64 = 1 << 20;

/// Which of the legal targets a search must find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// At least all those with the least first key.
    Winners,
    /// Those and a few of the next best, as far as they are quick to find.
    Rivals,
    /// Every one.
    All,
}

/// What one walk remembers from one search to the next.
#[derive(Clone, Debug)]
pub struct Search {
    numbering: Numbering,
    order: Option<Order>,
    /// No square of the board has a coordinate beyond this.
    extent: i64,
    sieve: Sieve,
    lowest: Lowest,
    area: Area,
    lines: Lines,
}

impl Search {
    /// How far `anywhere` looks in x and y, unless the rule has a reach. By number, it finds the
    /// lowest legal square wherever that is, and gives up after as many squares as that area has.
    pub const DEFAULT_AREA_REACH: u64 = 2000;
    /// How many leaps along a line a rider looks, unless the rule has a reach.
    pub const DEFAULT_LINE_REACH: u64 = 10_000;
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
        let piece = rule.piece();
        let squares = numbering.last().map(|last| last.0.abs_diff(numbering.first().0) + 1);
        let (within_reach, on_board) = match piece.goes_anywhere() {
            true => (rule.reach().map(|reach| (2 * reach + 1).saturating_pow(2)), squares),
            false if !piece.is_endless() || rule.slide() == Slide::ToFirst => return Ok(()),
            false => {
                let on_lines = |leaps: u64| leaps * piece.lines().len() as u64;
                (rule.reach().map(on_lines), squares.map(|squares| on_lines(squares.isqrt() + 1)))
            }
        };
        match within_reach.into_iter().chain(on_board).min().ok_or(SearchError::Uncountable)? {
            count if count > Self::MAX_TARGETS => Err(SearchError::TooManyTargets(count)),
            _ => Ok(()),
        }
    }

    /// `None` if the piece has few enough moves to try them all.
    pub fn new(rule: &Rule, numbering: Numbering) -> Result<Option<Self>, SearchError> {
        if !rule.piece().is_endless() && rule.piece().block_radius().is_none() {
            return Ok(None);
        }
        Self::check(rule, numbering)?;
        Ok(Some(Self {
            numbering,
            order: Order::of(rule),
            extent: extent(numbering).unwrap_or(i64::MAX),
            sieve: Sieve::new(rule),
            lowest: Lowest::new(numbering),
            area: Area::default(),
            lines: Lines::default(),
        }))
    }

    /// Replaces `found` with legal targets, in order of number. It says whether the answer rests on
    /// the reach, which is so if a square beyond it might have been among them.
    ///
    /// The rule must be the one that it was made for, and `visited` must only ever gain squares.
    pub fn list(
        &mut self,
        rule: &Rule,
        turn: &Turn,
        visited: &Visited,
        wanted: Wanted,
        found: &mut Vec<Square>,
    ) -> Result<bool, SearchError> {
        // A rider that stops at the first square has one target to a line, and can show them all.
        let is_few = rule.slide() == Slide::ToFirst && !rule.piece().goes_anywhere();
        let wants_all = wanted == Wanted::All || wanted == Wanted::Rivals && is_few;
        if wants_all {
            Self::check_all(rule, self.numbering)?;
        }
        found.clear();
        self.lines.closers.clear();
        let mut front = Front {
            rule,
            turn,
            visited,
            numbering: self.numbering,
            order: self.order.filter(|_| !wants_all),
            wanted: if wanted == Wanted::Rivals && !wants_all { Self::RIVALS } else { 1 },
            bound: i64::MAX,
            found,
            spent_on_rivals: 0,
            is_cut: false,
        };
        if let Some(radius) = rule.piece().block_radius() {
            self.area.search(&mut front, &self.sieve, radius)?;
        } else {
            rule.piece()
                .moves()
                .iter()
                .try_for_each(|&leap| front.try_point(front.from() + leap))?;
            self.ride(&mut front)?;
            self.go_anywhere(&mut front)?;
        }
        let is_cut = front.is_cut;
        found.sort_unstable();
        found.dedup();
        Ok(is_cut)
    }

    /// The blocked squares that closed a rider's lines in the latest search.
    pub fn closers(&self) -> &[Point] {
        &self.lines.closers
    }

    /// An estimate of the bytes that it holds.
    pub fn memory(&self) -> usize {
        self.lowest.memory() + self.area.memory()
    }

    /// The rule's reach or else the default, which a board with an end needs only to stop a
    /// fruitless search for the best square.
    fn reach(&self, front: &Front, default: u64) -> i64 {
        let is_whole_board = front.order.is_none() && self.extent < i64::MAX;
        let otherwise = if is_whole_board { 2 * self.extent } else { default as i64 };
        front.rule.reach().map_or(otherwise, |reach| reach as i64)
    }

    fn ride(&mut self, front: &mut Front) -> Result<(), SearchError> {
        let (piece, from) = (front.rule.piece(), front.from());
        if piece.lines().is_empty() {
            return Ok(());
        }
        let (reach, mut left) = (self.reach(front, Self::DEFAULT_LINE_REACH), LOWEST_FOR_RIDERS);
        let on_a_line = |square: &Square, is_open: bool| {
            left -= 1;
            match is_open && piece.can_move(square.point - from) {
                _ if left < 0 => Verdict::GiveUp,
                true if length(square.point, from) > reach => Verdict::GiveUp,
                true => Verdict::Try,
                false => Verdict::Skip,
            }
        };
        let takes_the_lowest =
            front.order == Some(Order::Number) && front.rule.slide() == Slide::Over;
        if takes_the_lowest && self.lowest.search(front, &self.sieve, on_a_line)? {
            return Ok(());
        }
        self.lines.search(front, reach, self.extent)
    }

    fn go_anywhere(&mut self, front: &mut Front) -> Result<(), SearchError> {
        if !front.rule.piece().goes_anywhere() {
            return Ok(());
        }
        let (from, reach) = (front.turn.from, self.reach(front, Self::DEFAULT_AREA_REACH));
        let area = (2 * reach + 1).saturating_pow(2);
        match (front.order, front.rule.reach()) {
            (None, None) => {
                return self.lowest.search(front, &self.sieve, |_, _| Verdict::Try).map(drop);
            }
            (Some(Order::Number), None) => {
                // Counting the steps keeps a fruitless search from a far start as short as any.
                let passed = from.index.0.min((area as u64).saturating_mul(front.turn.step));
                let is_far = |square: &Square| square.index.0 > passed.saturating_add(area as u64);
                let judge = |square: &Square, _| {
                    if is_far(square) { Verdict::GiveUp } else { Verdict::Try }
                };
                front.is_cut |= !self.lowest.search(front, &self.sieve, judge)?;
                return Ok(());
            }
            (Some(Order::Number), Some(_)) => {
                // Going by number is worth only a part of what searching the area would cost.
                let (mut left, mut has_skipped) = (area / 16, false);
                let within_reach = |square: &Square, is_open: bool| {
                    left -= 1;
                    let is_beyond = length(square.point, from.point) > reach;
                    has_skipped |= is_open && is_beyond;
                    if left < 0 {
                        Verdict::GiveUp
                    } else if is_beyond {
                        Verdict::Skip
                    } else {
                        Verdict::Try
                    }
                };
                if self.lowest.search(front, &self.sieve, within_reach)? {
                    front.is_cut |= has_skipped;
                    return Ok(());
                }
            }
            _ => {}
        }
        let to_the_edge = self.extent.saturating_add(length(from.point, Point::ORIGIN));
        self.area.search(front, &self.sieve, reach.min(to_the_edge))?;
        let is_nearest = front.order == Some(Order::Distance) && front.bound < (reach + 1).pow(2);
        front.is_cut |= reach < to_the_edge && !is_nearest;
        Ok(())
    }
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
