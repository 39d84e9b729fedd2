//! A definition in this project's own spelling.

use trapped_knight_rules::Expr;

use super::Definition;
use super::compile::results_scope;
use crate::DefinitionError;

impl Definition {
    /// The same definition with `^` for `**`, `divisors` for `numdiv`, `knight` for `Knight`, and so
    /// on. It is an error if it does not compile.
    pub fn respelled(&self) -> Result<Self, DefinitionError> {
        let base = self.compile()?.scope;
        let (ranges, parameters) = self.parse_ranges(base)?;
        let of_walk = results_scope(&parameters, &[]);
        let joined =
            |exprs: Vec<Expr>| exprs.iter().map(Expr::to_string).collect::<Vec<_>>().join(", ");
        let (mut respelled, mut ranges) = (self.clone(), ranges.iter());
        for (key, text) in &mut respelled.options {
            let own = match *key {
                "piece" => parameters.piece(text).ok().map(|piece| piece.to_string()),
                "prefer" | "only" | "print" => {
                    parameters.clone().with_choices().exprs(text).ok().map(joined)
                }
                "report" | "where" | "at-limit" => of_walk.exprs(text).ok().map(joined),
                "over" => ranges
                    .next()
                    .map(|range| format!("{}={}..{}", range.name, range.first, range.last)),
                "function" => None,
                _ => parameters.expr(text).ok().map(|expr| expr.to_string()),
            };
            *text = own.unwrap_or_else(|| text.trim().to_owned());
        }
        Ok(respelled)
    }
}
