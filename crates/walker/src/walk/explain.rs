//! Looking at the next step without taking it. The step limit is ignored.

use std::collections::HashMap;

use trapped_knight_rules::Reasoning;
use trapped_knight_search::{Search, Wanted};

use super::{Obstacle, Walk};
use crate::{Choice, Explanation, Point, Square, Target, WalkError};

/// A rider shows a target for each of its lines, up to this many.
const MAX_RIVALS_SHOWN: usize = 24;

impl Walk {
    /// How open the next step is. It is all 0 in a trap.
    ///
    /// A piece that searches stops at the targets with the least first key, and counts only those,
    /// unless `counts_all`. That is an error if it has no end of them.
    pub fn choice(&mut self, counts_all: bool) -> Result<Choice, WalkError> {
        if !self.reach_next_step()? {
            return Ok(Choice::default());
        }
        if counts_all && self.search.as_deref().is_some_and(Search::is_selective) {
            self.search_for(Wanted::All)?;
        }
        Ok(self.setup.rule.weigh(&self.turn(), &self.targets)?)
    }

    /// Explains the next step, or why there is none.
    pub fn explain(&mut self) -> Result<Explanation, WalkError> {
        self.reach_next_step()?;
        self.explain_targets()
    }

    /// The same as if it were the turn of this walker, from 1. It shows why one has dropped out.
    pub fn explain_turn_of(&self, walker: u32) -> Result<Explanation, WalkError> {
        let playing = (walker as usize).checked_sub(1).filter(|&at| at < self.walkers.len());
        let mut walk = self.clone();
        walk.reach_next_step()?;
        walk.playing = playing.ok_or(WalkError::NoSuchWalker(self.setup.walkers))?;
        walk.list_targets()?;
        walk.explain_targets()
    }

    fn explain_targets(&mut self) -> Result<Explanation, WalkError> {
        let legal = self.targets.clone();
        let winner = self.choose(&legal)?;
        let piece = self.setup.rule.piece();
        let shows_every_move = !piece.is_endless() && piece.block_radius().is_none();
        let compared = if shows_every_move { legal } else { self.winner_and_rivals(legal)? };
        let reasoning = match winner {
            Some(_) => self.setup.rule.explain(&self.turn(), &compared)?,
            None if self.way_back().is_some() => {
                Reasoning::new(0, "no target is legal, so it retreats")
            }
            None => Reasoning::new(0, "no target is legal"),
        };

        let from = self.walker().at;
        let mut points: Vec<Point> = Vec::new();
        if shows_every_move {
            points.extend(self.setup.rule.piece().moves().iter().map(|&leap| from.point + leap));
        } else {
            // A chooser ranks nothing, so all its targets were compared. Only a few are shown.
            points.extend(winner.map(|winner| winner.point));
            let rivals = compared.iter().filter(|&&rival| Some(rival) != winner);
            points.extend(rivals.take(MAX_RIVALS_SHOWN).map(|rival| rival.point));
            points.extend(self.search.as_deref().map_or(&[][..], Search::closers));
        }
        let positions: HashMap<Point, usize> =
            compared.iter().map(|square| square.point).zip(0..).collect();
        let mut targets = Vec::new();
        for point in points {
            targets.push(self.target_at(point, positions.get(&point).copied(), &reasoning)?);
        }
        targets.sort_by_key(|target| (target.number.is_none(), target.number));
        Ok(Explanation {
            step: self.steps + 1,
            walker: (self.walkers.len() > 1).then_some(self.playing as u32 + 1),
            from,
            to: winner.or_else(|| self.way_back()),
            key_names: reasoning.key_names,
            targets,
            reason: reasoning.summary,
        })
    }

    /// The best few of the legal targets, for a piece with too many to show. The walk's own targets
    /// are always among those that compete, so the winner is the walk's.
    fn winner_and_rivals(&mut self, mut legal: Vec<Square>) -> Result<Vec<Square>, WalkError> {
        let is_selective = self.search.as_deref().is_some_and(Search::is_selective);
        // Rivals are an extra. If the rule fails on one, the walk itself never meets that error.
        if !legal.is_empty() && is_selective && self.search_for(Wanted::Rivals).is_ok() {
            let mut all = self.targets.clone();
            all.extend(&legal);
            all.sort_unstable();
            all.dedup();
            if self.choose(&all).is_ok() {
                legal = all;
            }
        }
        let count = Search::RIVALS.max(self.setup.rule.piece().lines().len()).min(MAX_RIVALS_SHOWN);
        Ok(self.setup.rule.leaders(&self.turn(), &legal, count)?.unwrap_or(legal))
    }

    /// `position` is where the point is among the targets that `reasoning` is about, if it is one.
    fn target_at(
        &self,
        point: Point,
        position: Option<usize>,
        reasoning: &Reasoning,
    ) -> Result<Target, WalkError> {
        let square = self.setup.numbering.square_at(point)?;
        let mut target = Target {
            offset: point - self.walker().at.point,
            point,
            number: square.map(|square| square.number),
            obstacle: None,
            keys: Vec::new(),
            is_shortlisted: false,
            remark: "legal".to_owned(),
        };
        if let Some(position) = position {
            target.keys = reasoning.keys.get(position).cloned().unwrap_or_default();
            target.is_shortlisted = reasoning.shortlist.contains(&position);
            target.remark = reasoning.remarks.get(position).cloned().unwrap_or(target.remark);
        } else if let Some(obstacle) = self.obstacle_on(square)? {
            target.obstacle = Some(obstacle);
            target.remark = self.describe(obstacle, square)?;
        }
        Ok(target)
    }

    fn obstacle_on(&self, square: Option<Square>) -> Result<Option<Obstacle>, WalkError> {
        match square {
            Some(square) => Ok(self.obstacle(&self.turn(), &square)?),
            None => Ok(Some(Obstacle::OffBoard)),
        }
    }

    /// Each cause is looked at again, so that the words stay true after an edit to `obstacle`.
    fn describe(&self, obstacle: Obstacle, square: Option<Square>) -> Result<String, WalkError> {
        let Some(square) = square else { return Ok("off the board".to_owned()) };
        let is_full = obstacle == Obstacle::Visited && self.visited.is_blocked(square.point);
        Ok(match self.setup.rule.filter() {
            _ if is_full && self.setup.visits > 1 => format!("visited {} times", self.setup.visits),
            _ if is_full => "visited".to_owned(),
            Some(filter) if !filter.holds(&self.turn(), &square)? => format!("fails `{filter}`"),
            _ => "refused by the walker's code".to_owned(),
        })
    }
}
