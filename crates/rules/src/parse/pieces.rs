//! Pieces and starting squares.

use super::grammar::{Parsed, Parser};
use super::token::Kind;
use crate::piece::{Form, NAMED, Part};
use crate::{Expr, PiecePattern};

impl Parser<'_> {
    pub(super) fn piece(&mut self) -> Parsed<PiecePattern> {
        self.separated("+", Self::piece_part).map(PiecePattern)
    }

    /// `a,b`, with or without parentheses.
    pub(super) fn pair(&mut self) -> Parsed<(Expr, Expr)> {
        let is_enclosed = self.eat("(");
        let first = self.expr()?;
        self.require(",")?;
        let pair = (first, self.expr()?);
        if is_enclosed { self.require(")").map(|()| pair) } else { Ok(pair) }
    }

    fn piece_part(&mut self) -> Parsed<Part> {
        let is_parameter = |word| self.scope.parameters.iter().any(|name| name == word);
        let word = match self.peek() {
            Kind::Word(word) if !is_parameter(word) || !self.is_followed_by_comma() => {
                word.to_lowercase()
            }
            Kind::Word(_) | Kind::Number(_) | Kind::Symbol("(") => {
                return self.pair_as(Form::Leaper);
            }
            _ => return Err(self.expected("a piece such as `knight` or `(1,4)`")),
        };
        let span = self.span();
        self.next += 1;
        let names = NAMED.map(|(name, ..)| name);
        match (word.as_str(), names.into_iter().find(|&name| name == word)) {
            (_, Some(name)) => Ok(Part::Named(name)),
            ("rider" | "move" | "block", _) if !self.sees("(") => Err(self.expected("`(`")),
            ("rider", _) => self.pair_as(Form::Rider),
            ("move", _) => self.pair_as(Form::Move),
            ("block", _) => {
                self.next += 1;
                let radius = self.expr()?;
                self.require(")").map(|()| Part::Block(radius))
            }
            _ => Err(self.unknown(
                span,
                "piece",
                names.into_iter().chain(["rider", "block", "move"]),
            )),
        }
    }

    fn is_followed_by_comma(&self) -> bool {
        self.text[self.span().end..].trim_start().starts_with(',')
    }

    fn pair_as(&mut self, form: Form) -> Parsed<Part> {
        self.pair().map(|(a, b)| Part::Pair(form, a, b))
    }
}
