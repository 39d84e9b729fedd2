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
        let Some(mut targets) = self.reach_next_step()? else { return Ok(Choice::default()) };
        if counts_all && self.search.as_deref().is_some_and(Search::is_selective) {
            targets = self.search_for(Wanted::All)?;
        }
        Ok(self.setup.rule.weigh(&self.turn(), &targets)?)
    }

    /// Explains the next step, or why there is none.
    pub fn explain(&mut self) -> Result<Explanation, WalkError> {
        let legal = self.reach_next_step()?.unwrap_or_default();
        self.explain_among(legal)
    }

    /// The same as if it were the turn of this walker, from 1. It shows why one has dropped out.
    pub fn explain_turn_of(&self, walker: u32) -> Result<Explanation, WalkError> {
        let playing = (walker as usize).checked_sub(1).filter(|&at| at < self.walkers.len());
        let mut walk = self.clone();
        walk.reach_next_step()?;
        walk.playing = playing.ok_or(WalkError::NoSuchWalker(self.setup.walkers))?;
        let legal = walk.legal_targets()?;
        walk.explain_among(legal)
    }

    fn explain_among(&mut self, legal: Vec<Square>) -> Result<Explanation, WalkError> {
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
        if !legal.is_empty() && self.search.as_deref().is_some_and(Search::is_selective) {
            // Rivals are an extra. If the rule fails on one, the walk itself never meets that error.
            let mut all = self.search_for(Wanted::Rivals).unwrap_or_default();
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
            target.remark = self.describe(obstacle);
        }
        Ok(target)
    }

    fn obstacle_on(&self, square: Option<Square>) -> Result<Option<Obstacle>, WalkError> {
        match square {
            Some(square) => Ok(self.obstacle(&square)?),
            None => Ok(Some(Obstacle::OffBoard)),
        }
    }

    fn describe(&self, obstacle: Obstacle) -> String {
        match (obstacle, self.setup.rule.filter()) {
            (Obstacle::OffBoard, _) => "off the board".to_owned(),
            (Obstacle::Filter, Some(filter)) => format!("fails `{filter}`"),
            _ if self.setup.visits > 1 => format!("visited {} times", self.setup.visits),
            _ => "visited".to_owned(),
        }
    }
}
