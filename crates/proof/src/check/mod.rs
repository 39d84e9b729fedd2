//! The checker. It uses the boards and the rules as their definitions, and nothing of the walker,
//! the kernels or the search for proofs. `docs/proofs.md` gives the same arguments in words.

/// Refuses the certificate unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)*) => {
        if !$condition {
            return Err($crate::Refusal(format!($($reason)*)));
        }
    };
}

mod endless;
mod ends;
mod lines;
mod plain;

pub(crate) use endless::{covers_endless, endless};
pub(crate) use ends::{covers_ends, ends};
use trapped_knight_numbering::{Numbering, Point, Square};
use trapped_knight_rules::Rule;

use crate::Refusal;

/// The longest leap that is covered. It keeps every sum here far from overflow.
const MAX_REACH: i64 = 100_000;

/// What both arguments need.
fn covers(rule: &Rule, numbering: Numbering) -> Result<(), Refusal> {
    let piece = rule.piece();
    let board = numbering.layout();
    rule.check().map_err(|error| Refusal(error.to_string()))?;
    require!(board.named().is_some(), "the arguments cover only the named boards");
    require!(piece.grid() == board.grid(), "the piece and the board have different cells");
    require!(numbering.last().is_none(), "the arguments are about boards with no last number");
    require!(!piece.is_endless(), "the arguments do not cover riders or `anywhere`");
    require!(piece.longest_leap() <= MAX_REACH, "the arguments cover leaps up to {MAX_REACH}");
    Ok(())
}

fn square_at(numbering: Numbering, point: Point) -> Result<Option<Square>, Refusal> {
    numbering.square_at(point).map_err(|error| Refusal(error.to_string()))
}

/// The squares of the board that are one move from `from`.
fn targets(rule: &Rule, numbering: Numbering, from: Point) -> Result<Vec<Square>, Refusal> {
    let moves = rule.piece().moves().iter();
    moves.filter_map(|&leap| square_at(numbering, from + leap).transpose()).collect()
}
