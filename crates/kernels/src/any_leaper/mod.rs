//! The kernel that takes any leaper.
//!
//! **It takes** one walker that only leaps, on any board and under any rule that does not ask about
//! `crosses`. It runs on any processor, and takes the steps that the other kernels decline.
//!
//! **Its idea** is to do just what the definition does, with less overhead. It probes the bitmap
//! round the walker directly, numbers all eight targets in one pass, allocates nothing, and skips a
//! later key once an earlier one has decided. A wide block is searched from its middle outwards.
//!
//! **It hands back** when there is no move, and when anything fails.

mod contest;
mod never_fails;
mod round;
mod surroundings;

use contest::Contest;
pub(crate) use round::list_round;
use surroundings::Surroundings;
use trapped_knight_numbering::{Offset, Point, Square};
use trapped_knight_rules::{Reads, Rule, Turn};
use trapped_knight_search::{Search, Wanted};
use trapped_knight_visited::{Stencil, Visited};

use crate::{Game, Sprint};

#[derive(Clone, Debug)]
pub(crate) struct AnyLeaper {
    game: Game,
    stencils: Vec<Stencil>,
    counts_neighbors: bool,
    contest: Contest,
    /// For a wide block, if no square that the search passes over could give an error.
    search: Option<Box<Search>>,
    /// Room for a step's targets.
    targets: Vec<Square>,
}

impl AnyLeaper {
    pub(crate) fn new(game: &Game) -> Option<Self> {
        let rule = &game.rule;
        if rule.piece().is_endless() || rule.uses(trapped_knight_rules::Variable::Crosses) {
            return None;
        }
        let is_safe = |expr| never_fails::never_fails(expr, rule.piece(), game.numbering);
        let search = match rule.piece().block_radius() {
            Some(_) if rule.expressions().all(is_safe) => Search::new(rule, game.numbering).ok()?,
            _ => None,
        };
        Some(Self {
            game: game.clone(),
            stencils: Stencil::covering(rule.piece().moves()),
            counts_neighbors: rule.reads().contains(Reads::NEIGHBORS),
            contest: Contest::new(game),
            search: search.filter(Search::is_selective).map(Box::new),
            targets: Vec::new(),
        })
    }

    pub(crate) fn memory(&self) -> usize {
        self.search.as_deref().map_or(0, Search::memory)
    }

    /// Adds steps to a sprint that began after `before` steps, until it has `max_steps`.
    #[inline(never)]
    pub(crate) fn extend(
        &mut self,
        sprint: &mut Sprint,
        visited: &mut Visited,
        before: u64,
        max_steps: u64,
        visit: &mut impl FnMut(Point),
    ) {
        let Ok(Some(mut from)) = self.game.numbering.square_at(sprint.end) else { return };
        while sprint.steps < max_steps && !self.game.is_stopped() {
            let now = before + sprint.steps;
            visited.focus(from.point, now);
            if self.counts_neighbors {
                visited.look_round(from.point);
            }
            let Some(to) = self.choose(visited, from, sprint.last_move, now + 1) else { return };
            visited.visit(to.point);
            visit(to.point);
            sprint.steps += 1;
            sprint.end = to.point;
            sprint.last_move = to.point - from.point;
            sprint.largest = sprint.largest.max(to.number);
            from = to;
        }
    }

    /// The square that the rule moves to. `None` if there is none, or if anything fails.
    #[inline(always)]
    fn choose(
        &mut self,
        visited: &Visited,
        from: Square,
        previous: Offset,
        step: u64,
    ) -> Option<Square> {
        let Game { rule, numbering, .. } = &self.game;
        let surroundings = Surroundings { game: &self.game, visited, stencils: &self.stencils };
        let turn = Turn::new(from, previous, step, &surroundings);
        let room = &mut self.targets;
        if let Some(search) = &mut self.search
            && never_fails::is_ordinary(&turn)
        {
            search.list(rule, &turn, visited, Wanted::Winners, room).ok()?;
            return self.contest.winner(rule, &turn, room);
        }
        let piece = rule.piece();
        let free = match visited.blocked_in_focus(from.point, piece.longest_leap()) {
            Some(is_blocked) => {
                list_round(numbering, piece, from.point, room, |at| !is_blocked(at))?
            }
            None => list_unfocused(&self.game, visited, from.point, room)?,
        };
        let legal = sift(rule, &turn, &mut room[..free])?;
        self.contest.winner(rule, &turn, &room[..legal])
    }

    /// The first move from a start, under a rule that reads only the target.
    #[inline]
    pub(crate) fn first_move(&mut self, start: Square) -> Option<Square> {
        let Game { rule, numbering, .. } = &self.game;
        let turn = Turn::new(start, Offset::ZERO, 1, &|_| 0);
        let listed = list_round(numbering, rule.piece(), start.point, &mut self.targets, |_| true)?;
        let legal = sift(rule, &turn, &mut self.targets[..listed])?;
        self.contest.winner(rule, &turn, &self.targets[..legal])
    }
}

/// Moves the targets that pass the filter to the front, and says how many they are.
#[inline(always)]
fn sift(rule: &Rule, turn: &Turn, targets: &mut [Square]) -> Option<usize> {
    let Some(filter) = rule.filter() else { return Some(targets.len()) };
    let mut legal = 0;
    for position in 0..targets.len() {
        targets[legal] = targets[position];
        legal += usize::from(filter.holds(turn, &targets[position]).ok()?);
    }
    Some(legal)
}

#[inline(never)]
fn list_unfocused(
    game: &Game,
    visited: &Visited,
    from: Point,
    room: &mut Vec<Square>,
) -> Option<usize> {
    let piece = game.rule.piece();
    let is_blocked = visited.blocked_round(from, piece.longest_leap());
    list_round(&game.numbering, piece, from, room, |at| !is_blocked(at))
}
