use anyhow::{Context, Result, ensure};
use serde_json::json;
use trapped_knight::numbering::{Grid, Point, Square};
use trapped_knight::walker::Walk;

use crate::options::Options;
use crate::output::print;
use crate::values;

const MAX_RADIUS: u64 = 1000;

/// Print the numbered board, with x to the right and y up
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight board --board hex-spiral --radius 3
  trapped-knight board --print 'digit(2)'")]
pub(crate) struct Args {
    /// How far to go from the origin
    #[arg(long, value_name = "R", default_value = "5", value_parser = values::count, allow_hyphen_values = true)]
    radius: u64,
    /// Print x, y, n and value for each square as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        ensure!(self.radius <= MAX_RADIUS, "the radius may be at most {MAX_RADIUS}");
        let chosen = self.options.resolve()?;
        let (walk, radius) = (Walk::new(chosen.setup()?)?, self.radius as i64);
        let label = chosen.sequence.print().context("a walk prints something")?;
        ensure!(!label.describes_a_move(), "`{label}` describes a move, and a board has none");
        let numbering = walk.setup().numbering();
        let is_hex = numbering.board().grid() == Grid::Hex;
        let points = (-radius..=radius)
            .rev()
            .flat_map(|y| (-radius..=radius).map(move |x| Point::new(x, y)));
        let mut cells = Vec::new();
        for point in points.filter(|point| !is_hex || (point.x + point.y).abs() <= radius) {
            if let Some(square) = numbering.square_at(point)? {
                cells.push((square, walk.evaluate_at(label, square)?));
            }
        }
        if self.json {
            let cell = |(square, value): (Square, i64)| {
                json!({"x": square.point.x, "y": square.point.y, "n": square.number.0, "value": value}).to_string()
            };
            return print(format_args!(
                "[{}]",
                cells.into_iter().map(cell).collect::<Vec<_>>().join(",")
            ));
        }
        print(lay_out(
            cells.into_iter().map(|(square, value)| (square.point, value.to_string())).collect(),
            is_hex,
        ))
    }
}

/// `cells` come row by row. A row of hexagons lies half a cell to the right of the row below.
fn lay_out(cells: Vec<(Point, String)>, is_hex: bool) -> String {
    let width = cells.iter().map(|(_, text)| text.len()).max().unwrap_or(0);
    let pitch = (width + 1).next_multiple_of(if is_hex { 2 } else { 1 }) as i64;
    let column = |point: Point| point.x * pitch + if is_hex { point.y * pitch / 2 } else { 0 };
    let leftmost = cells.iter().map(|&(point, _)| column(point)).min().unwrap_or(0);
    let line = |row: &[(Point, String)]| {
        row.iter().fold(String::new(), |line, (point, text)| {
            let gap = (column(*point) - leftmost) as usize + width - line.len() - text.len();
            line + &" ".repeat(gap) + text
        })
    };
    cells.chunk_by(|a, b| a.0.y == b.0.y).map(line).collect::<Vec<_>>().join("\n")
}
