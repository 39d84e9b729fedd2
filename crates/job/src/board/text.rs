//! A board laid out as text.

use super::{BoardCell, NumberedBoard};

/// Some text, by its row from the top and the column of its last character.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    row: i64,
    column: i64,
    text: String,
}

struct Spacing {
    /// The rows from one square to the next below it.
    rows: i64,
    /// The columns from one square to the next beside it.
    pitch: i64,
    is_hex: bool,
}

impl Spacing {
    /// A row of hexagons lies half a cell to the right of the row below.
    fn label(&self, cell: &BoardCell) -> Label {
        let slant = if self.is_hex { cell.y * self.pitch / 2 } else { 0 };
        Label {
            row: -cell.y * self.rows,
            column: cell.x * self.pitch + slant,
            text: cell.value.to_string(),
        }
    }

    /// The line between two squares, if they touch.
    fn line(&self, one: &BoardCell, other: &BoardCell) -> Option<Label> {
        let mut ends = [self.label(one), self.label(other)];
        ends.sort();
        let [upper, lower] = ends;
        let down = lower.row - upper.row;
        let across = lower.column - upper.column;
        if down == 0 && across == self.pitch {
            let len = lower.text.len() as i64;
            let text = "-".repeat((self.pitch - len) as usize);
            return Some(Label { row: upper.row, column: lower.column - len, text });
        }
        let touches = down == 2 && across.abs() <= self.pitch - i64::from(self.is_hex);
        let text = ["/", "|", "\\"][(across.signum() + 1) as usize].to_owned();
        touches.then_some(Label { row: upper.row + 1, column: upper.column + across / 2, text })
    }
}

pub(super) fn lay_out(board: &NumberedBoard) -> String {
    let width =
        board.cells.iter().map(|cell| cell.value.to_string().len()).max().unwrap_or(0) as i64;
    let gap = if board.has_lines { 2 } else { 1 };
    // Half a cell must be a whole number of columns.
    let pitch = if board.is_hex { (width + gap + 1) / 2 * 2 } else { width + gap };
    let spacing = Spacing { rows: gap, pitch, is_hex: board.is_hex };
    let mut labels: Vec<Label> = board.cells.iter().map(|cell| spacing.label(cell)).collect();
    let margin = labels.iter().map(|label| label.column).min().unwrap_or(0) - width;
    if board.has_lines {
        let mut in_order = board.cells.clone();
        in_order.sort_by_key(|cell| cell.n);
        let successive = in_order.windows(2).filter(|two| two[0].n + 1 == two[1].n);
        labels.extend(successive.filter_map(|two| spacing.line(&two[0], &two[1])));
    }
    labels.sort();
    labels.dedup_by_key(|label| [label.row, label.column]);
    let top = labels.first().map_or(0, |label| label.row);
    let height = labels.last().map_or(0, |label| label.row - top + 1);
    let mut lines = vec![String::new(); height as usize];
    for Label { row, column, text } in labels {
        let line = &mut lines[(row - top) as usize];
        let spaces = (column - margin) as usize - line.len() - text.len();
        line.extend([" ".repeat(spaces), text]);
    }
    lines.join("\n")
}
