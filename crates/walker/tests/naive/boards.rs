//! Each board's index of a cell, from its description in words.

use super::Cell;

pub(crate) const BOARDS: [&str; 11] = [
    "square-spiral",
    "diamond-spiral",
    "hex-spiral",
    "two-arm-spiral",
    "four-arm-spiral",
    "quadrant-antidiagonal",
    "quadrant-zigzag",
    "quadrant-shells",
    "quadrant-spiral",
    "halfplane-arches",
    "halfplane-zigzag",
];

pub(crate) fn index(board: &str, (x, y): Cell) -> Option<i64> {
    if (board.starts_with("quadrant") && x < 0)
        || (!board.ends_with("-spiral") || board == "quadrant-spiral") && y < 0
    {
        return None;
    }
    let r = x.abs().max(y.abs());
    let d = x.abs() + y.abs();
    Some(match board {
        _ if d == 0 => 0,
        "square-spiral" if y == -r => 4 * r * r + 3 * r + x,
        "square-spiral" if x == -r => 4 * r * r + r - y,
        "square-spiral" if y == r => 4 * r * r - r - x,
        "square-spiral" => 4 * r * r - 3 * r + y,
        "diamond-spiral" if x > 0 => 2 * d * d - d + y,
        "diamond-spiral" => 2 * d * d + d - y,
        "hex-spiral" => hexagonal((x, y)),
        "two-arm-spiral" => on_arms(2, (x, y)),
        "four-arm-spiral" => on_arms(4, (x, y)),
        "quadrant-zigzag" if d % 2 == 1 => d * (d + 1) / 2 + x,
        "quadrant-antidiagonal" | "quadrant-zigzag" => d * (d + 1) / 2 + y,
        "quadrant-spiral" if r % 2 == 0 => r * r + r + x - y,
        "quadrant-shells" | "quadrant-spiral" => r * r + r + y - x,
        "halfplane-arches" if x == r => 2 * r * r - r + y,
        "halfplane-arches" if y == r => 2 * r * r + r - x,
        "halfplane-arches" => 2 * r * r + 3 * r - y,
        "halfplane-zigzag" if d % 2 == 0 => d * d + d + x,
        "halfplane-zigzag" => d * d + d - x,
        _ => panic!("unknown board {board}"),
    })
}

/// How many steps along a straight leg a cell lies, if it is on it.
fn along(from: Cell, heading: Cell, length: i64, cell: Cell) -> Option<i64> {
    let steps = (cell.0 - from.0).abs().max((cell.1 - from.1).abs());
    let is_on_line = (from.0 + heading.0 * steps, from.1 + heading.1 * steps) == cell;
    (is_on_line && (1..=length).contains(&steps)).then_some(steps)
}

fn hexagonal(cell: Cell) -> i64 {
    let r = (cell.0.abs() + cell.1.abs() + (cell.0 + cell.1).abs()) / 2;
    let mut at = (r, -r);
    let mut index = 3 * r * (r - 1);
    for heading in [(0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)] {
        if let Some(steps) = along(at, heading, r, cell) {
            return index + steps;
        }
        at = (at.0 + heading.0 * r, at.1 + heading.1 * r);
        index += r;
    }
    unreachable!()
}

/// Draws the first arm leg by leg until it meets the cell or one of its images.
fn on_arms(arms: i64, cell: Cell) -> i64 {
    let ring = |(x, y): Cell| x.abs().max(y.abs());
    let mut at = (0, 0);
    let mut heading = (1, 0);
    let mut drawn = 0;
    for leg in 0.. {
        let length = if arms == 2 { leg / 2 * 2 + 1 } else { (2 * leg).max(1) };
        let end = (at.0 + heading.0 * length, at.1 + heading.1 * length);
        // A leg that stays inside the cell's ring cannot meet it.
        if ring(at).max(ring(end)) >= ring(cell) {
            let mut image = cell;
            for arm in 0..arms {
                if let Some(steps) = along(at, heading, length, image) {
                    return arms * (drawn + steps - 1) + arm + 1;
                }
                image = if arms == 2 { (-image.0, -image.1) } else { (image.1, -image.0) };
            }
        }
        at = end;
        heading = (-heading.1, heading.0);
        drawn += length;
    }
    unreachable!()
}
