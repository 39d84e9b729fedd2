//! Pieces and starting squares.

use super::grammar::{Parsed, Parser};
use super::token::Kind;
use crate::piece::{Form, Part};
use crate::{Expr, Piece, PiecePattern};

impl Parser<'_> {
    pub(super) fn piece(&mut self) -> Parsed<PiecePattern> {
        self.separated("+", Self::piece_part).map(PiecePattern)
    }

    /// `a,b`, with or without parentheses.
    pub(super) fn pair(&mut self) -> Parsed<[Expr; 2]> {
        let is_enclosed = self.eat("(");
        let first = self.expr()?;
        self.require(",")?;
        let second = self.expr()?;
        if is_enclosed {
            self.require(")")?;
        }
        Ok([first, second])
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
        if let Some(name) = Piece::names().find(|&name| name == word) {
            return Ok(Part::Named(name));
        }
        match word.as_str() {
            "rider" | "move" | "block" if !self.sees("(") => Err(self.expected("`(`")),
            "rider" => self.pair_as(Form::Rider),
            "move" => self.pair_as(Form::Move),
            "block" => {
                self.next += 1;
                let radius = self.expr()?;
                self.require(")")?;
                Ok(Part::Block(radius))
            }
            _ => Err(self.unknown(span, "piece", Piece::names().chain(["rider", "block", "move"]))),
        }
    }

    fn is_followed_by_comma(&self) -> bool {
        self.text[self.span().end..].trim_start().starts_with(',')
    }

    fn pair_as(&mut self, form: Form) -> Parsed<Part> {
        self.pair().map(|[a, b]| Part::Pair(form, a, b))
    }
}
