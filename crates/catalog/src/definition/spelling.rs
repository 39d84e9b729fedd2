//! A definition in this project's own spelling.

use trapped_knight_rules::{Expr, PiecePattern};

use super::Definition;
use super::compile::results_scope;
use crate::{DefinitionError, Kind};

impl Definition {
    /// The same definition with `^` for `**`, `divisors` for `numdiv`, `knight` for `Knight`, and so
    /// on. It is an error if it does not compile.
    pub fn respelled(&self) -> Result<Self, DefinitionError> {
        let (ranges, parameters) = self.parse_ranges(self.compile()?.scope)?;
        let of_move = parameters.clone().with_choices();
        let of_walk = results_scope(&parameters, &[]);
        let joined =
            |exprs: Vec<Expr>| exprs.iter().map(Expr::to_string).collect::<Vec<_>>().join(", ");
        let mut ranges = ranges.iter();
        let mut respelled = self.clone();
        for setting in &mut respelled.settings {
            let text = setting.text.trim();
            let own = match setting.row.kind {
                Kind::Piece => {
                    PiecePattern::parse(text, &parameters).ok().map(|piece| piece.to_string())
                }
                Kind::Expr | Kind::Exprs => {
                    of_move.exprs(text).or(of_walk.exprs(text)).ok().map(joined)
                }
                Kind::Integer | Kind::Square => {
                    parameters.expr(text).ok().map(|expr| expr.to_string())
                }
                Kind::Range => ranges.next().map(ToString::to_string),
                Kind::Word(_) => setting.row.word(text).ok().map(str::to_owned),
                _ => None,
            };
            setting.text = own.unwrap_or_else(|| text.to_owned());
        }
        Ok(respelled)
    }

    /// The same without the options that only state their defaults, such as `piece = knight`.
    #[must_use]
    pub fn without_defaults(mut self) -> Self {
        let first = self.get("first-number").unwrap_or("1").to_owned();
        self.settings.retain(|setting| match setting.row.name {
            // Once it is typed, even the default's value is the user's own limit.
            "max-steps" => true,
            "start" => setting.text != first,
            _ => setting.text != setting.row.default,
        });
        self
    }

    /// Its options as flags for a shell, such as `--piece camel --prefer 'divisors(n)'`.
    pub fn to_flags(&self) -> String {
        let flag = |setting: &super::Setting| match setting.row.kind {
            Kind::Switch if setting.text == "true" => Some(format!("--{}", setting.row.name)),
            Kind::Switch => None,
            _ => Some(format!("--{} {}", setting.row.name, quoted(&setting.text))),
        };
        self.settings.iter().filter_map(flag).collect::<Vec<_>>().join(" ")
    }
}

/// A word that a shell reads back as this text.
fn quoted(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_+./=,".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
