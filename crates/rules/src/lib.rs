#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod a330189;
mod choice;
mod chooser;
mod expr;
mod fraction;
mod keys;
mod names;
#[cfg(feature = "parse")]
mod parse;
mod piece;
mod range;
mod rule;
mod turn;

pub use a330189::A330189;
pub use choice::Choice;
pub use chooser::{Chooser, Reasoning};
pub use expr::{
    Binding, Closure, Effort, EvalError, Expr, Fault, Infix, Measure, Node, Operator, Origin,
    Reads, UserFunction, Written,
};
pub use fraction::Fraction;
pub use keys::Rank;
pub use names::{Fold, Function, Name, Variable};
#[cfg(feature = "parse")]
pub use parse::{ParseError, Scope, suggest, with_rounding_division};
pub use piece::{Piece, PieceError, PiecePattern};
pub use range::{Range, Run};
pub use rule::{Rule, RuleError, Slide};
pub use trapped_knight_numbering::{Grid, Index, Number, Numbering, Offset, Point, Square};
pub use turn::{Neighbors, Turn};
