//! Reads a piece from text.

use std::str::FromStr;

use trapped_knight_language::Parser;

use super::pattern::{Form, Part};
use crate::{Grid, ParseError, Piece, PieceError, PiecePattern, Scope};

impl PiecePattern {
    /// Reads names, leapers `(a,b)`, `rider(a,b)`, `block(r)` and `move(dx,dy)`, joined with `+`. The
    /// integers may use the scope's parameters.
    pub fn parse(text: &str, scope: &Scope) -> Result<Self, ParseError> {
        Parser::read(scope, text, |parser| parser.separated("+", part).map(Self))
    }
}

/// Reads a piece on squares, such as `knight+(0,3)`. For hexagons, use [`PiecePattern::parse`].
impl FromStr for Piece {
    type Err = PieceError;

    fn from_str(text: &str) -> Result<Self, PieceError> {
        let malformed = |error: ParseError| PieceError::Malformed(error.to_string());
        PiecePattern::parse(text, &Scope::default()).map_err(malformed)?.build(Grid::Square, &[])
    }
}

fn part(parser: &mut Parser) -> Result<Part, ParseError> {
    if !parser.sees_a_value() {
        return Err(parser.expected("a piece such as `knight` or `(1,4)`"));
    }
    let Some(typed) = parser.keyword() else { return pair(parser, Form::Leaper) };
    let span = parser.span();
    parser.eat(typed);
    let word = typed.to_lowercase();
    if let Some(name) = Piece::names().find(|&name| name == word) {
        return Ok(Part::Named(name));
    }
    match word.as_str() {
        "rider" | "move" | "block" if !parser.sees("(") => Err(parser.expected("`(`")),
        "rider" => pair(parser, Form::Rider),
        "move" => pair(parser, Form::Move),
        "block" => {
            parser.require("(")?;
            let radius = parser.expr()?;
            parser.require(")")?;
            Ok(Part::Block(radius))
        }
        _ => Err(parser.unknown(span, "piece", Piece::names().chain(["rider", "block", "move"]))),
    }
}

fn pair(parser: &mut Parser, form: Form) -> Result<Part, ParseError> {
    parser.pair().map(|[a, b]| Part::Pair(form, a, b))
}
