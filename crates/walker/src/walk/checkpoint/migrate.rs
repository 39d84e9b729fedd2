//! What it takes to read the checkpoints of earlier releases, so that they mean what they meant then.

use std::sync::Arc;

#[cfg(feature = "parse")]
use trapped_knight_language::with_rounding_division;
#[cfg(feature = "parse")]
use trapped_knight_rules::{PiecePattern, Scope, UserFunction};

use super::CheckpointError;
#[cfg(feature = "parse")]
use super::identity::{Field, Value, fields, of_piece};
#[cfg(feature = "parse")]
use crate::Piece;
use crate::walk::searching;
use crate::{Rule, Setup, Walk, WalkError};

/// What a walk keeps from the old checkpoint that it came from, so that its next one means the same.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::walk) struct Migration {
    /// Whether its rule has a reach only because the checkpoint rested on it.
    pub(super) has_inherited_reach: bool,
}

impl Walk {
    /// A search once had a reach unless another was given. A walk that rested on it goes on under it.
    pub(super) fn inherit_the_former_reach(&mut self) -> Result<(), WalkError> {
        let rule = &self.setup.rule;
        if rule.reach().is_none() {
            let reach = if rule.piece().goes_anywhere() { 2000 } else { 10_000 };
            self.setup.rule = Arc::new(Rule::clone(rule).with_reach(reach));
            self.search = searching::search_of(&self.setup)?;
            self.migration.has_inherited_reach = true;
        }
        Ok(())
    }
}

/// Versions 1 and 2 know their walk only by its words, which must be parsed.
#[cfg(not(feature = "parse"))]
pub(super) fn check_words(_setup: &Setup, _words: &str) -> Result<(), CheckpointError> {
    Err(CheckpointError::NeedsTheParser)
}

/// Versions 1 and 2 know their walk only by its words, which must be parsed.
#[cfg(feature = "parse")]
pub(super) fn check_words(setup: &Setup, words: &str) -> Result<(), CheckpointError> {
    if is_in_old_words(setup, words) {
        return Ok(());
    }
    // The message must show the rule as it would be typed today.
    Err(CheckpointError::OtherWalk(with_rounding_division(words)))
}

/// Whether the words of a checkpoint of version 1 or 2 describe this setup. They are its fields,
/// joined by `; `, with the piece and the expressions as they were typed when `/` rounded down.
#[cfg(feature = "parse")]
fn is_in_old_words(setup: &Setup, words: &str) -> bool {
    let functions = UserFunction::used_by(setup.rule().expressions());
    let scope = functions.into_iter().fold(Scope::default().with_square(), Scope::with_function);
    let words = format!("{words}; ");
    let mut rest = words.as_str();
    for Field { name, value } in fields(setup) {
        let Some(after_name) = rest.strip_prefix(&format!("{name} ")) else { return false };
        let typed = after_name.split("; ").next().unwrap_or_default();
        let expected = match value {
            Value::Text(text) => text,
            Value::Board(board) => board.identity(),
            Value::Piece(piece) if is_piece(typed, piece) => typed.to_owned(),
            Value::Exprs(exprs)
                if scope.exprs(&with_rounding_division(typed)).as_deref() == Ok(exprs) =>
            {
                typed.to_owned()
            }
            _ => return false,
        };
        let Some(after_value) = after_name.strip_prefix(&format!("{expected}; ")) else {
            return false;
        };
        rest = after_value;
    }
    rest.is_empty()
}

#[cfg(feature = "parse")]
fn is_piece(typed: &str, piece: &Piece) -> bool {
    let Ok(pattern) = PiecePattern::parse(typed, &Scope::default()) else { return false };
    pattern.build(piece.grid(), &[]).is_ok_and(|built| of_piece(&built) == of_piece(piece))
}
