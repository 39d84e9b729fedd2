use crate::numbering::{Grid, Point, Square};
use crate::walker::Walk;
use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::cli::options::Options;
use crate::cli::output::print;
use crate::cli::values;

const MAX_RADIUS: u64 = 1000;

/// Print the numbered board, with x to the right and y up
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight board --board hex-spiral --radius 3 --lines
  trapped-knight board --print 'digit(2)'")]
pub(crate) struct Args {
    /// How far to go from the origin
    #[arg(long, value_name = "R", default_value = "5", value_parser = values::count, allow_hyphen_values = true)]
    radius: u64,
    /// Join the squares in order of number
    #[arg(long, conflicts_with = "json")]
    lines: bool,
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
        let label = chosen.sequence.columns().first().context("a walk prints something")?;
        ensure!(
            chosen.sequence.columns().len() == 1,
            "a board has room for one value on each square"
        );
        ensure!(
            !label.describes_a_move() && !label.describes_a_choice(),
            "`{label}` describes a move, and a board has none"
        );
        let numbering = walk.setup().numbering();
        let is_hex = numbering.layout().grid() == Grid::Hex;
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
        print(lay_out(&cells, is_hex, self.lines))
    }
}

/// A row of hexagons lies half a cell to the right of the row below. With `has_lines`, squares that
/// touch and are next in number are joined.
fn lay_out(cells: &[(Square, i64)], is_hex: bool, has_lines: bool) -> String {
    let width = cells.iter().map(|(_, value)| value.to_string().len()).max().unwrap_or(0) as i64;
    let gap = if has_lines { 2 } else { 1 };
    let pitch = width + gap + i64::from(is_hex) * ((width + gap) % 2);
    // The row of a square, from the top, and the column of its last digit.
    let place = |Point { x, y }| (-y * gap, x * pitch + if is_hex { y * pitch / 2 } else { 0 });
    let mut texts: Vec<((i64, i64), String)> =
        cells.iter().map(|(square, value)| (place(square.point), value.to_string())).collect();
    let mut in_order: Vec<&(Square, i64)> = cells.iter().filter(|_| has_lines).collect();
    in_order.sort();
    for pair in in_order.windows(2).filter(|pair| pair[0].0.number.0 + 1 == pair[1].0.number.0) {
        let mut ends = [pair[0], pair[1]]
            .map(|(square, value)| (place(square.point), value.to_string().len() as i64));
        ends.sort();
        let [((top, upper), _), ((bottom, lower), len)] = ends;
        match (bottom - top, lower - upper) {
            (0, across) if across == pitch => {
                texts.push(((top, lower - len), "-".repeat((pitch - len) as usize)))
            }
            (2, across) if across.abs() <= pitch - i64::from(is_hex) => {
                texts.push((
                    (top + 1, upper + across / 2),
                    ["/", "|", "\\"][(across.signum() + 1) as usize].to_owned(),
                ));
            }
            _ => {}
        }
    }
    texts.sort();
    texts.dedup_by_key(|(place, _)| *place);
    let leftmost = cells.iter().map(|(square, _)| place(square.point).1).min().unwrap_or(0) - width;
    let top = texts.first().map_or(0, |((row, _), _)| *row);
    let mut lines =
        vec![String::new(); texts.last().map_or(0, |((row, _), _)| (row - top + 1) as usize)];
    for ((row, column), text) in texts {
        let line = &mut lines[(row - top) as usize];
        *line += &(" ".repeat((column - leftmost) as usize - line.len() - text.len()) + &text);
    }
    lines.join("\n")
}
