//! The values of a parameter, as in `k=2,3,10..20`.

use super::grammar::{Parsed, Parser};
use super::token::Kind;
use crate::range::{Part, Span};
use crate::{Range, Variable};

impl Parser<'_> {
    pub(super) fn range(&mut self) -> Parsed<Range> {
        let Kind::Word(name) = self.peek() else {
            return Err(self.expected("a range such as `k=1..1000`"));
        };
        if self.is_taken(name) {
            let message =
                format!("`{name}` already has a meaning; give the parameter another name");
            return Err(self.error(self.span(), message));
        }
        self.next += 1;
        self.require("=")?;
        let parts = self.separated(",", Self::range_part)?;
        Ok(Range { name: name.to_owned(), parts: parts.into() })
    }

    /// A parameter may have the name of a function, since a call has parentheses. It may not have
    /// that of a value.
    fn is_taken(&self, name: &str) -> bool {
        ["and", "or", "not"].contains(&name)
            || Variable::from_word(name).is_some()
            || self.scope.parameters.iter().any(|parameter| parameter == name)
    }

    fn range_part(&mut self) -> Parsed<Part> {
        let place = self.span();
        let first = self.expr()?;
        // `k=1..1,000` would otherwise be read as 1 and then 0.
        let written = &self.text[place.clone()];
        let follows_a_comma = self.text[..place.start].ends_with(',');
        if follows_a_comma && written.len() == 3 && written.starts_with('0') {
            let message = "a comma separates values here; write 1000 or 1_000 for a thousand";
            return Err(self.error(place, message));
        }
        if !self.eat("..") {
            return Ok(match super::names::constant(&first) {
                Some(value) => Part::Value(value),
                None => Part::Span(Box::new(Span { last: first.clone(), first, step: 1.into() })),
            });
        }
        let last = self.expr()?;
        let step = if self.eat("by") { self.expr()? } else { 1.into() };
        Ok(Part::Span(Box::new(Span { first, last, step })))
    }
}
