//! Turns and squares, packed as JSON. `explorer/tables.js` unpacks them.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use serde_json::{Value, json};
use trapped_knight_numbering::{Offset, Point};
use trapped_knight_walker::{Explanation, Obstacle, Setup, Walk};

use crate::overview::{Labels, Stuck};
use crate::{RenderError, Style};

/// Of more walkers than this, only the last to be stuck are explained.
const MAX_TRAPS: usize = 256;

/// Things that come again and again, each listed once and known by its position.
#[derive(Default)]
struct Listed<T> {
    positions: HashMap<T, usize>,
    list: Vec<T>,
}

impl<T: Clone + Eq + Hash> Listed<T> {
    fn position(&mut self, item: T) -> usize {
        *self.positions.entry(item).or_insert_with_key(|item| {
            self.list.push(item.clone());
            self.list.len() - 1
        })
    }
}

#[derive(Clone, Copy)]
enum State {
    Blocked,
    Legal,
    Refused,
}

/// What the turns that have been packed refer to.
#[derive(Default)]
pub(super) struct Tables {
    /// Integers go here too, because JavaScript would round the large ones.
    texts: Listed<String>,
    key_names: Listed<Vec<String>>,
    moves: Listed<[i64; 2]>,
    pub(super) points: BTreeSet<Point>,
}

impl Tables {
    fn target(
        &mut self,
        from: Point,
        offset: Offset,
        state: State,
        cells: Vec<String>,
    ) -> Vec<usize> {
        self.points.extend([from, from + offset]);
        let mut packed = vec![self.moves.position([offset.dx, offset.dy]), state as usize];
        packed.extend(cells.into_iter().map(|cell| self.texts.position(cell)));
        packed
    }

    /// A step of a path that no rule explains.
    pub(super) fn given_turn(&mut self, from: Point, to: Point) -> Value {
        let target = self.target(from, to - from, State::Legal, vec![String::new()]);
        let reason = self.texts.position("the given path does".to_owned());
        json!([from.x, from.y, 0, 0, reason, self.key_names.position(Vec::new()), [target]])
    }

    pub(super) fn turn(&mut self, explanation: &Explanation) -> Value {
        let from = explanation.from.point;
        let to = explanation.to.map(|to| to.point);
        let mut targets = Vec::new();
        for target in &explanation.targets {
            let state = match target.obstacle {
                None => State::Legal,
                Some(Obstacle::Filter) => State::Refused,
                Some(_) => State::Blocked,
            };
            let mut cells = vec![target.remark.clone()];
            cells.extend(target.keys.iter().map(ToString::to_string));
            targets.push(self.target(from, target.offset, state, cells));
        }
        let mut winner = explanation.targets.iter().position(|target| Some(target.point) == to);
        if let (None, Some(back)) = (winner, to) {
            // A piece that searches does not list the square that it retreats to.
            winner = Some(targets.len());
            targets.push(self.target(
                from,
                back - from,
                State::Blocked,
                vec!["visited".to_owned()],
            ));
        }
        self.points.insert(from);
        let winner = winner.map_or(-1, |at| at as i64);
        let reason = self.texts.position(explanation.reason.clone());
        let key_names = self.key_names.position(explanation.key_names.clone());
        json!([from.x, from.y, explanation.walker.unwrap_or(0), winner, reason, key_names, targets])
    }

    /// For each walker that is stuck, the steps before its turn, and that turn.
    pub(super) fn traps(&mut self, setup: &Setup, stuck: &[Stuck]) -> Result<Value, RenderError> {
        let mut walk = Walk::new(setup)?;
        let mut traps = Vec::new();
        for stuck in &stuck[stuck.len().saturating_sub(MAX_TRAPS)..] {
            walk.advance(stuck.after - walk.steps())?;
            traps.push(json!([stuck.after, self.turn(&walk.explain_turn_of(stuck.walker)?)]));
        }
        Ok(traps.into())
    }

    /// The JSON array of the squares at all its points.
    pub(super) fn squares(&self, labels: &Labels, style: &Style) -> Result<String, RenderError> {
        let mut squares = Vec::new();
        for square in self.points.iter().filter_map(|&point| labels.square_at(point)) {
            let Point { x, y } = square.point;
            let is_marked = u8::from(labels.is_marked(style, square)?);
            let label = style.label.as_ref().map(|_| labels.label(style, square)).transpose()?;
            let label = label.map(|label| format!(",\"{label}\"")).unwrap_or_default();
            squares.push(format!("[{x},{y},\"{}\",{is_marked}{label}]", square.number));
        }
        Ok(format!("[{}]", squares.join(",")))
    }

    /// The JSON object of the tables, and of their squares.
    pub(super) fn finish(self, labels: &Labels, style: &Style) -> Result<String, RenderError> {
        Ok(format!(
            r#"{{"texts":{},"keyNames":{},"moves":{},"squares":{}}}"#,
            json!(self.texts.list),
            json!(self.key_names.list),
            json!(self.moves.list),
            self.squares(labels, style)?
        ))
    }
}
