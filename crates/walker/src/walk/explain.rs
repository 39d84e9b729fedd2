//! Why a walk takes its next step.

use std::collections::HashMap;
use std::fmt;

use trapped_knight_search::Wanted;

use super::Walk;
use crate::{Number, Offset, Point, Square, WalkError};

/// Why a target is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The board has no such square.
    OffBoard,
    /// It has had all its visits.
    Visited,
    /// The rule's filter is 0 there.
    Filter,
}

/// One of the piece's moves, in an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The move.
    pub offset: Offset,
    /// Where it leads.
    pub point: Point,
    /// The number there, if it is on the board.
    pub number: Option<Number>,
    /// Why it is not legal, if it is not.
    pub obstacle: Option<Obstacle>,
    /// Its values for [`Explanation::key_names`]. Empty if it is not legal.
    pub keys: Vec<i64>,
    /// Whether it was still in the running when only the number was left to decide.
    pub is_shortlisted: bool,
    /// How it fared, in a few words.
    pub remark: String,
}

/// Every target of a step, and why one won. It displays as a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The step's number.
    pub step: u64,
    /// Whose turn it is, from 1, if there are several walkers.
    pub walker: Option<u32>,
    /// The square being left.
    pub from: Square,
    /// The square reached; `None` if the walk is trapped.
    pub to: Option<Square>,
    /// The names of the keys, apart from the number.
    pub key_names: Vec<String>,
    /// In order of number: one for each move of a leaper. For a piece that searches, the winner and
    /// its nearest rivals, and the visited squares that close its lines.
    pub targets: Vec<Target>,
    /// A clause that completes "It goes there because …" or "It is trapped because …".
    pub reason: String,
}

impl Walk {
    /// Explains the next step without taking it, or why there is none. The step limit is ignored.
    pub fn explain(&mut self) -> Result<Explanation, WalkError> {
        self.settle()?;
        let mut listed = Vec::new();
        // Rivals are an extra. If the rule fails on one, the walk itself never meets that error.
        let has_rivals = self.search.is_some()
            && !self.targets.is_empty()
            && self.seek(Wanted::Rivals, &mut listed).is_ok()
            && self.setup.rule.choose(&self.current_turn(), &listed).is_ok();
        let listed = if has_rivals { &listed } else { &self.targets };
        let (rule, turn) = (self.setup.rule(), self.current_turn());
        let reasoning = (!listed.is_empty()).then(|| rule.explain(&turn, listed)).transpose()?;
        let legal = listed.iter().map(|square| square.point);
        let positions: HashMap<Point, usize> = legal.clone().zip(0..).collect();
        let points: Vec<Point> = match &self.search {
            Some(search) => legal.chain(search.closers().iter().copied()).collect(),
            None => rule.piece().moves().iter().map(|&offset| turn.from.point + offset).collect(),
        };
        let mut targets = Vec::new();
        for point in points {
            let position = positions.get(&point).copied();
            let obstacle = if position.is_some() { None } else { self.examine(point)?.err() };
            let legal = reasoning.as_ref().zip(position);
            targets.push(Target {
                offset: point - turn.from.point,
                point,
                number: self.setup.numbering.square_at(point)?.map(|square| square.number),
                obstacle,
                keys: legal.and_then(|(why, at)| why.keys.get(at).cloned()).unwrap_or_default(),
                is_shortlisted: legal.is_some_and(|(why, at)| why.shortlist.contains(&at)),
                remark: match legal.and_then(|(why, at)| why.remarks.get(at)) {
                    Some(remark) => remark.clone(),
                    None => self.describe(obstacle),
                },
            });
        }
        targets.sort_by_key(|target| (target.number.is_none(), target.number));
        let (to, key_names, reason) = match (reasoning, self.retreat()) {
            (Some(why), _) => {
                let winner = listed.get(why.winner).ok_or(WalkError::BadChoice)?;
                (Some(*winner), why.key_names, why.summary)
            }
            (None, None) if self.rests_on_reach => {
                (None, Vec::new(), "no target within its reach is legal".to_owned())
            }
            (None, None) => (None, Vec::new(), "no target is legal".to_owned()),
            (None, back) => (back, Vec::new(), "no target is legal, so it retreats".to_owned()),
        };
        let walker = (self.walkers.len() > 1).then_some(self.turn as u32 + 1);
        let (step, from) = (self.steps + 1, turn.from);
        Ok(Explanation { step, walker, from, to, key_names, targets, reason })
    }

    fn describe(&self, obstacle: Option<Obstacle>) -> String {
        match (obstacle, self.setup.rule.filter(), self.setup.visits) {
            (Some(Obstacle::OffBoard), ..) => "off the board".to_owned(),
            (Some(Obstacle::Visited), _, 1) => "visited".to_owned(),
            (Some(Obstacle::Visited), _, visits) => format!("visited {visits} times"),
            (Some(Obstacle::Filter), Some(filter), _) => format!("fails `{filter}`"),
            _ => "legal".to_owned(),
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let walker = self.walker.map(|walker| format!(", walker {walker}")).unwrap_or_default();
        writeln!(f, "Step {}{walker}, from {}:", self.step, self.from)?;
        let header =
            ["move", "target", "n"].map(String::from).into_iter().chain(self.key_names.clone());
        let mut rows: Vec<(&str, Vec<String>, &str)> = vec![(" ", header.collect(), "")];
        for target in &self.targets {
            let number = target.number.map(|number| number.to_string()).unwrap_or_default();
            let mut cells = vec![target.offset.to_string(), target.point.to_string(), number];
            cells.extend(target.keys.iter().map(i64::to_string));
            cells.resize(rows[0].1.len(), String::new());
            let is_taken = self.to.is_some_and(|to| to.point == target.point);
            rows.push((if is_taken { ">" } else { " " }, cells, &target.remark));
        }
        let width =
            |column: usize| rows.iter().map(|row| row.1[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> =
            (0..rows[0].1.len()).map(|column| width(column).min(1000)).collect();
        for (mark, cells, remark) in &rows {
            let cells = cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}  "));
            writeln!(f, "{}", format!("{mark} {}{remark}", cells.collect::<String>()).trim_end())?;
        }
        match self.to {
            Some(to) => write!(f, "It goes to {} because {}.", to.number, self.reason),
            None => write!(f, "It is trapped because {}.", self.reason),
        }
    }
}
