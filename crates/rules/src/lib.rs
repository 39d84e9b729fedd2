#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod a330189;
mod chooser;
mod expr;
mod keys;
#[cfg(feature = "parse")]
mod parse;
mod piece;
mod rule;
mod turn;

pub use a330189::A330189;
pub use chooser::{Choice, Chooser, Reasoning};
pub use expr::{EvalError, Expr, Fault, Fold, Function, Measure, Reads, UserFunction, Variable};
#[cfg(feature = "parse")]
pub use parse::{ParseError, Scope, suggest};
pub use piece::{Piece, PieceError, PiecePattern};
pub use rule::{Rule, RuleError, Slide};
pub use trapped_knight_numbering::{Grid, Index, Number, Numbering, Offset, Point, Square};
pub use turn::{Neighbors, Turn};
