#![doc = include_str!("../README.md")]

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
pub use chooser::{Chooser, Reasoning};
pub use expr::{EvalError, Expr, Fault, Function, Reads, Variable};
#[cfg(feature = "parse")]
pub use parse::{ParseError, Scope, suggest};
pub use piece::{Piece, PieceError, PiecePattern};
pub use rule::{Rule, RuleError};
pub use turn::{Neighbors, Turn};
