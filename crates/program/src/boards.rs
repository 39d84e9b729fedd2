//! Each named board as a formula for the index of the square at (x, y).

use trapped_knight_walker::Board;

use crate::text::{Both, both};

#[derive(Clone, Copy)]
pub(crate) struct Formula {
    /// Statements that come first.
    pub(crate) preparation: Both,
    /// The index, as a sum.
    pub(crate) index: Both,
    /// What holds of the points that are on the board.
    pub(crate) region: &'static [&'static str],
}

const QUADRANT: &[&str] = &["x >= 0", "y >= 0"];
const HALF_PLANE: &[&str] = &["y >= 0"];

#[rustfmt::skip]
pub(crate) fn formula(board: Board) -> Option<Formula> {
    let formula = |region, preparation, index| Some(Formula { preparation, index, region });
    match board {
        Board::SquareSpiral => formula(&[],
            both("r = max(x, y) if x + y > 0 else min(x, y)",
                 "my(r = if(x + y > 0, max(x, y), min(x, y)));"),
            both("4*r*r + (x + y - 4*r if x > y else -x - y)",
                 "4*r^2 + if(x > y, x + y - 4*r, -x - y)")),
        Board::DiamondSpiral => formula(&[],
            both("r = abs(x) + abs(y)",
                 "my(r = abs(x) + abs(y));"),
            both("2*r*(r - 1) + (r + y if x > 0 else 3*r - y)",
                 "2*r*(r - 1) + if(x > 0, r + y, 3*r - y)")),
        Board::HexSpiral => formula(&[],
            both("r = max(abs(x), abs(y), abs(x + y))\n\
                  place = 5*r + x if y == -r else r + y if r in (x, x + y) else 2*r - x if y == r else 4*r - y",
                 "my(r = vecmax(abs([x, y, x + y])));\n\
                  my(place = if(y == -r, 5*r + x, x == r || x + y == r, r + y, y == r, 2*r - x, 4*r - y));"),
            both("3*r*(r - 1) + place",
                 "3*r*(r - 1) + place")),
        Board::TwoArmSpiral => formula(&[], both("", ""), both("arm_index(x, y, 2)", "arm_index(x, y, 2)")),
        Board::FourArmSpiral => formula(&[], both("", ""), both("arm_index(x, y, 4)", "arm_index(x, y, 4)")),
        Board::QuadrantAntidiagonal => formula(QUADRANT,
            both("r = x + y", "my(r = x + y);"),
            both("r*(r + 1)//2 + y",
                 "r*(r + 1)/2 + y")),
        Board::QuadrantZigzag => formula(QUADRANT,
            both("r = x + y", "my(r = x + y);"),
            both("r*(r + 1)//2 + (x if r % 2 else y)",
                 "r*(r + 1)/2 + if(r % 2, x, y)")),
        Board::QuadrantShells => formula(QUADRANT,
            both("r = max(x, y)", "my(r = max(x, y));"),
            both("r*r + r + y - x",
                 "r^2 + r + y - x")),
        Board::QuadrantSpiral => formula(QUADRANT,
            both("r = max(x, y)", "my(r = max(x, y));"),
            both("r*r + r + (y - x if r % 2 else x - y)",
                 "r^2 + r + if(r % 2, y - x, x - y)")),
        Board::HalfplaneArches => formula(HALF_PLANE,
            both("r = max(abs(x), y)", "my(r = max(abs(x), y));"),
            both("2*r*r - r + (y if x == r else 4*r - y if x == -r else 2*r - x)",
                 "2*r^2 - r + if(x == r, y, x == -r, 4*r - y, 2*r - x)")),
        Board::HalfplaneZigzag => formula(HALF_PLANE,
            both("r = abs(x) + y", "my(r = abs(x) + y);"),
            both("r*r + r + (-x if r % 2 else x)",
                 "r^2 + r + if(r % 2, -x, x)")),
        _ => None,
    }
}
