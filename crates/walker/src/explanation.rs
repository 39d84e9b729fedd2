//! Why a walk takes a step, as data and as a table.

use std::fmt;

use crate::{Fraction, Number, Obstacle, Offset, Point, Square};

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
    pub keys: Vec<Fraction>,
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

/// A line of the table.
struct Row<'a> {
    is_taken: bool,
    cells: Vec<String>,
    remark: &'a str,
}

impl Explanation {
    fn rows(&self) -> Vec<Row<'_>> {
        let mut headings = ["move", "target", "n"].map(String::from).to_vec();
        headings.extend(self.key_names.iter().cloned());
        let columns = headings.len();
        let mut rows = vec![Row { is_taken: false, cells: headings, remark: "" }];
        for target in &self.targets {
            let number = target.number.map(|number| number.to_string()).unwrap_or_default();
            let mut cells = vec![target.offset.to_string(), target.point.to_string(), number];
            cells.extend(target.keys.iter().map(Fraction::to_string));
            cells.resize(columns, String::new());
            let is_taken = self.to.is_some_and(|to| to.point == target.point);
            rows.push(Row { is_taken, cells, remark: &target.remark });
        }
        rows
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let walker = self.walker.map(|walker| format!(", walker {walker}")).unwrap_or_default();
        writeln!(f, "Step {}{walker}, from {}:", self.step, self.from)?;
        let rows = self.rows();
        let width = |column: usize| {
            let widest = rows.iter().map(|row| row.cells[column].chars().count()).max();
            widest.unwrap_or(0).min(1000)
        };
        let widths: Vec<usize> = (0..rows[0].cells.len()).map(width).collect();
        for row in &rows {
            let mut line = String::from(if row.is_taken { "> " } else { "  " });
            for (cell, width) in row.cells.iter().zip(&widths) {
                line += &format!("{cell:>width$}  ");
            }
            line += row.remark;
            writeln!(f, "{}", line.trim_end())?;
        }
        match self.to {
            Some(to) => write!(f, "It goes to {} because {}.", to.number, self.reason),
            None => write!(f, "It is trapped because {}.", self.reason),
        }
    }
}

/// The JSON that the fronts give, in which a square is `n`, `x` and `y`.
#[cfg(feature = "serde")]
mod json {
    use serde::ser::{Serialize, SerializeStruct, Serializer};

    use super::{Explanation, Square, Target};

    #[derive(serde::Serialize)]
    struct Place {
        n: i64,
        x: i64,
        y: i64,
    }

    fn place(Square { point, number, .. }: Square) -> Place {
        Place { n: number.0, x: point.x, y: point.y }
    }

    impl Serialize for Explanation {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut object = serializer.serialize_struct("Explanation", 7)?;
            object.serialize_field("step", &self.step)?;
            object.serialize_field("walker", &self.walker.unwrap_or(1))?;
            object.serialize_field("from", &place(self.from))?;
            object.serialize_field("to", &self.to.map(place))?;
            object.serialize_field("key_names", &self.key_names)?;
            object.serialize_field("targets", &self.targets)?;
            object.serialize_field("reason", &self.reason)?;
            object.end()
        }
    }

    impl Serialize for Target {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut object = serializer.serialize_struct("Target", 8)?;
            object.serialize_field("dx", &self.offset.dx)?;
            object.serialize_field("dy", &self.offset.dy)?;
            object.serialize_field("x", &self.point.x)?;
            object.serialize_field("y", &self.point.y)?;
            object.serialize_field("n", &self.number)?;
            object.serialize_field("legal", &self.obstacle.is_none())?;
            object.serialize_field("keys", &self.keys)?;
            object.serialize_field("remark", &self.remark)?;
            object.end()
        }
    }
}
