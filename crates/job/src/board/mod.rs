//! The numbered board.

mod text;

use std::fmt;

use serde::Serialize;
use trapped_knight_numbering::{Grid, Point};
use trapped_knight_walker::{Walk, WalkError};

use crate::{Answer, Job, JobError};

const MAX_RADIUS: u64 = 1000;

/// The squares near the origin. It displays with x to the right and y up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct NumberedBoard {
    /// The squares, row by row from the top.
    pub cells: Vec<BoardCell>,
    #[serde(skip)]
    is_hex: bool,
    #[serde(skip)]
    has_lines: bool,
}

/// One square of a [`NumberedBoard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardCell {
    /// Its x.
    pub x: i64,
    /// Its y.
    pub y: i64,
    /// Its number.
    pub n: i64,
    /// The value of `print` on it.
    pub value: i64,
}

impl Job {
    /// The board, out to the option `radius`.
    pub fn board(&self) -> Result<Answer<NumberedBoard>, JobError> {
        let radius = self.settings.count("radius")?.unwrap_or_default();
        if radius > MAX_RADIUS {
            return Err(JobError::unsuitable(format!("the radius may be at most {MAX_RADIUS}")));
        }
        let walk = Walk::new(self.setup()?)?;
        let [label] = self.sequence.columns() else {
            return Err(JobError::unsuitable("a board has room for one value on each square"));
        };
        if label.describes_a_move() || label.describes_a_choice() {
            return Err(JobError::unsuitable(format!(
                "`{label}` describes a move, and a board has none"
            )));
        }
        let numbering = walk.setup().numbering();
        let is_hex = numbering.layout().grid() == Grid::Hex;
        let radius = radius as i64;
        let mut cells = Vec::new();
        for y in (-radius..=radius).rev() {
            for x in (-radius..=radius).filter(|x| !is_hex || (x + y).abs() <= radius) {
                if let Some(square) =
                    numbering.square_at(Point::new(x, y)).map_err(WalkError::from)?
                {
                    cells.push(BoardCell {
                        x,
                        y,
                        n: square.number.0,
                        value: walk.evaluate_at(label, square)?,
                    });
                }
            }
        }
        Ok(Answer::new(NumberedBoard { cells, is_hex, has_lines: self.settings.is_on("lines")? }))
    }
}

impl fmt::Display for NumberedBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::lay_out(self))
    }
}
