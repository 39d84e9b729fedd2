#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod choice;
mod expr;
mod fraction;
mod names;
#[cfg(feature = "parse")]
mod parse;
mod range;
mod turn;
mod work;

pub use choice::Choice;
pub use expr::{
    Binding, Closure, EvalError, Expr, Fault, Infix, Measure, Node, Operator, Origin, Reads,
    UserFunction, Written,
};
pub use fraction::Fraction;
pub use names::{Fold, Function, Name, Variable};
#[cfg(feature = "parse")]
pub use parse::{ParseError, Parser, Scope, suggest, with_rounding_division};
pub use range::{Range, Run};
pub use trapped_knight_numbering::{Index, Number, Numbering, Offset, Point, Square};
pub use turn::{Neighbors, Turn};
pub use work::{Auditor, Work};
