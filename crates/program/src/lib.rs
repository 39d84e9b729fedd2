#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod boards;
mod expression;
mod helpers;
mod text;
mod writer;

use trapped_knight_rules::{Expr, UserFunction};
use trapped_knight_walker::{Setup, WalkError};

/// A language that programs are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.9 or later.
    Python,
    /// PARI/GP 2.13 or later.
    Pari,
}

/// A walk cannot be written as a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Lack {
    /// The walk has this feature.
    #[error("a program cannot yet have {0}")]
    Feature(String),
    /// The walk cannot start.
    #[error(transparent)]
    Walk(#[from] WalkError),
}

/// The text of a program that walks, and prints up to `terms` terms: the values of `print` on each
/// square of the path in turn. The setup's step limit plays no part.
pub fn program(
    setup: &Setup,
    print: &[Expr],
    terms: u64,
    language: Language,
) -> Result<String, Lack> {
    if let Some(feature) = missing_feature(setup, print) {
        return Err(Lack::Feature(feature));
    }
    let numbering = setup.numbering();
    let board = numbering.layout().named().and_then(boards::formula);
    let board = board.ok_or_else(|| Lack::Feature("a board of your own".to_owned()))?;
    Ok(writer::Writer { setup, print, terms, language, board }.program(setup.start()?.point))
}

fn missing_feature(setup: &Setup, print: &[Expr]) -> Option<String> {
    let rule = setup.rule();
    if let Some(function) = UserFunction::used_by(rule.expressions().chain(print)).first() {
        return Some(format!("a function of your own, such as `{}`", function.name()));
    }
    let features = [
        (rule.piece().goes_anywhere(), "the piece `anywhere`"),
        (rule.piece().is_endless(), "a rider, such as the queen"),
        (setup.walkers() > 1, "several walkers"),
        (setup.visits() > 1, "more than one visit to a square"),
        (setup.backtracks(), "backtracking"),
        (
            rule.chooser().is_some_and(|chooser| chooser.name() != "a330189"),
            "a chooser of your own",
        ),
        (print.is_empty(), "nothing to print"),
    ];
    features.into_iter().find(|(is_used, _)| *is_used).map(|(_, feature)| feature.to_owned())
}
