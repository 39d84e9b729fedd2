//! A walk as its definition has it: a list of points, and the set of them.

use foldhash::HashSet;
use trapped_knight_numbering::{Numbering, Offset, Point, Square};
use trapped_knight_rules::{EvalError, Neighbors, Rule, Turn};

use super::targets;
use crate::Refusal;

pub(super) struct PlainWalk<'a> {
    pub(super) rule: &'a Rule,
    pub(super) numbering: Numbering,
    /// Where it is after 0, 1, 2, … steps.
    pub(super) path: Vec<Point>,
    pub(super) visited: HashSet<Point>,
    pub(super) at: Square,
}

impl<'a> PlainWalk<'a> {
    pub(super) fn new(rule: &'a Rule, numbering: Numbering, start: Square) -> Self {
        let visited = HashSet::from_iter([start.point]);
        Self { rule, numbering, path: vec![start.point], visited, at: start }
    }

    pub(super) fn steps(&self) -> usize {
        self.path.len() - 1
    }

    /// The move of this step, from 1.
    pub(super) fn leap(&self, step: usize) -> Offset {
        self.path[step] - self.path[step - 1]
    }

    pub(super) fn walk_to(&mut self, steps: usize) -> Result<(), Refusal> {
        let failed = |error: EvalError| Refusal(error.to_string());
        for done in self.steps()..steps {
            let previous = if done == 0 { Offset::ZERO } else { self.leap(done) };
            let turn = Turn::new(self.at, previous, done as u64 + 1, &*self);
            let mut legal = Vec::new();
            for target in targets(self.rule, self.numbering, self.at.point)? {
                if !self.visited.contains(&target.point)
                    && self.rule.allows(&turn, &target).map_err(failed)?
                {
                    legal.push(target);
                }
            }
            require!(!legal.is_empty(), "the walk is trapped after {done} steps");
            self.at = legal[self.rule.choose(&turn, &legal).map_err(failed)?];
            self.path.push(self.at.point);
            self.visited.insert(self.at.point);
        }
        Ok(())
    }
}

impl Neighbors for PlainWalk<'_> {
    fn visited_neighbors(&self, point: Point) -> u32 {
        let moves = self.rule.piece().moves().iter();
        moves.filter(|&&leap| self.visited.contains(&(point + leap))).count() as u32
    }

    fn unvisited_neighbors(&self, point: Point) -> Option<u32> {
        let around = targets(self.rule, self.numbering, point).ok()?;
        Some(around.len() as u32 - self.visited_neighbors(point))
    }

    fn is_visited(&self, point: Point) -> Option<bool> {
        Some(self.visited.contains(&point))
    }

    fn crosses(&self, _: &Turn, _: Point) -> Option<bool> {
        None
    }

    fn numbering(&self) -> Option<Numbering> {
        Some(self.numbering)
    }
}
