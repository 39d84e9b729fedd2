#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod a330189;
mod check;
mod chooser;
mod keys;
mod piece;
mod rule;
mod slide;

pub use a330189::A330189;
pub use check::RuleError;
pub use chooser::{Chooser, Reasoning};
pub use keys::Rank;
pub use piece::{Piece, PieceError, PiecePattern};
pub use rule::Rule;
pub use slide::Slide;
pub use trapped_knight_language::{
    Choice, EvalError, Expr, Fault, Fraction, Function, Neighbors, Reads, Turn, UserFunction,
    Variable,
};
#[cfg(feature = "parse")]
pub use trapped_knight_language::{ParseError, Scope};
pub use trapped_knight_numbering::{Grid, Index, Number, Numbering, Offset, Point, Square};
