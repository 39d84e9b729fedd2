//! The grammar, by precedence climbing over tokens.

use std::ops::Range;

use super::token::{Kind, Token, tokenize};
use super::{ParseError, Scope, suggest};
use crate::{Binding, Expr, Infix, Node, Operator};

pub(super) type Parsed<T> = Result<T, ParseError>;

/// A text that is being read. It is public so that a grammar which holds expressions, such as that
/// of pieces, can be built on it.
#[derive(Debug)]
pub struct Parser<'a> {
    pub(super) scope: &'a Scope,
    pub(super) text: &'a str,
    tokens: Vec<Token<'a>>,
    pub(super) next: usize,
    nesting: usize,
    /// Whether the argument of a measure is being read.
    pub(super) is_in_measure: bool,
}

impl<'a> Parser<'a> {
    /// Applies one rule of the grammar to a whole text.
    pub fn read<T>(scope: &'a Scope, text: &'a str, rule: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        Self::read_up_to(Scope::MAX_LEN, scope, text, rule)
    }

    pub(super) fn read_up_to<T>(
        max_len: usize,
        scope: &'a Scope,
        text: &'a str,
        rule: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        if text.len() > max_len {
            let message = format!("too long: the limit is {max_len} bytes");
            return Err(ParseError::new(text, 0..0, message));
        }
        let tokens = tokenize(text)?;
        let mut parser = Self { scope, text, tokens, next: 0, nesting: 0, is_in_measure: false };
        let value = rule(&mut parser)?;
        match parser.peek() {
            Kind::End => Ok(value),
            _ => Err(parser.expected("an operator or the end")),
        }
    }

    /// Reads one expression.
    pub fn expr(&mut self) -> Parsed<Expr> {
        self.binding_at(Binding::Or)
    }

    pub(super) fn exprs(&mut self) -> Parsed<Vec<Expr>> {
        self.separated(",", Self::expr)
    }

    /// Reads `a,b`, with or without parentheses.
    pub fn pair(&mut self) -> Parsed<[Expr; 2]> {
        let is_enclosed = self.eat("(");
        let first = self.expr()?;
        self.require(",")?;
        let second = self.expr()?;
        if is_enclosed {
            self.require(")")?;
        }
        Ok([first, second])
    }

    pub(super) fn labelled_expr(&mut self) -> Parsed<(String, Expr)> {
        let start = self.span().start;
        let expr = self.expr()?;
        Ok((self.text[start..self.span().start].trim_end().to_owned(), expr))
    }

    /// An expression whose operators bind at least as tightly as `level`.
    fn binding_at(&mut self, level: Binding) -> Parsed<Expr> {
        let mut left = if level <= Binding::Not && self.eat("not") {
            !self.nested(|parser| parser.binding_at(Binding::Not))?
        } else if self.eat("-") {
            -self.nested(|parser| parser.binding_at(Binding::Sign))?
        } else if self.eat("+") {
            self.nested(|parser| parser.binding_at(Binding::Sign))?
        } else {
            self.atom()?
        };
        while let Some(binds) = self.infix_level().filter(|&binds| binds >= level) {
            let joined = self.continuation(left)?;
            left = self.not_too_deep(joined)?;
            if binds == Binding::Comparison && self.infix_level() == Some(binds) {
                return Err(
                    self.error(self.span(), "comparisons do not chain; join them with `and`")
                );
            }
        }
        self.not_too_deep(left)
    }

    /// Reads the next operator, and what it joins to `left`.
    fn continuation(&mut self, left: Expr) -> Parsed<Expr> {
        let kind = self.peek();
        let operator = self.infix();
        self.next += 1;
        let Some(operator) = operator else {
            if let Kind::Superscript(exponent) = kind {
                return Ok(left.pow(exponent));
            }
            let is_negated = kind == Kind::Word("not") && self.eat("in");
            self.require("(")?;
            let is_member = Expr::apply(Operator::In, [left].into_iter().chain(self.arguments()?));
            return Ok(if is_negated { !is_member } else { is_member });
        };
        let operand = |parser: &mut Self| parser.binding_at(operator.right_binding());
        let right = if operator == Infix::Power { self.nested(operand)? } else { operand(self)? };
        Ok(left.infix(operator, right))
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let span = self.span();
        match self.peek() {
            Kind::Number(value) => {
                self.next += 1;
                Ok(value.whole().map_or(Expr::leaf(Node::Decimal(value)), Expr::from))
            }
            Kind::Word("not") => Err(self.error(span, "put parentheses round this `not …`")),
            Kind::Word(word) if word != "and" && word != "or" => {
                self.next += 1;
                if self.eat("(") { self.call(word, span) } else { self.name(word, span) }
            }
            _ if self.eat("(") => {
                let inner = self.nested(Self::expr)?;
                self.require(")")?;
                Ok(inner)
            }
            _ => Err(self.expected("a value")),
        }
    }

    /// Expressions separated by commas, and the closing parenthesis.
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        let arguments = self.nested(Self::exprs)?;
        self.require(")")?;
        Ok(arguments)
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == Scope::MAX_NESTING {
            let message = format!("nested too deep: the limit is {} levels", Scope::MAX_NESTING);
            return Err(self.error(self.span(), message));
        }
        self.nesting += 1;
        let value = rule(self);
        self.nesting -= 1;
        value
    }

    fn not_too_deep(&self, expr: Expr) -> Parsed<Expr> {
        if !expr.is_too_deep() {
            return Ok(expr);
        }
        let message = format!("chained too deep: the limit is {} operators", Expr::MAX_DEPTH);
        Err(self.error(self.span(), message))
    }

    /// Reads one item or more, with a separator between each two.
    pub fn separated<T>(
        &mut self,
        separator: &str,
        item: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn peek(&self) -> Kind<'a> {
        self.tokens[self.next].kind
    }

    /// The bytes of the next token.
    pub fn span(&self) -> Range<usize> {
        self.tokens[self.next].span.clone()
    }

    /// The next token, if it is a word that does not begin a [`pair`](Self::pair) as a parameter does.
    pub fn keyword(&self) -> Option<&'a str> {
        let Kind::Word(word) = self.peek() else { return None };
        let is_parameter = self.scope.parameters.iter().any(|name| name == word);
        let begins_a_pair = is_parameter && self.tokens[self.next + 1].kind == Kind::Symbol(",");
        (!begins_a_pair).then_some(word)
    }

    /// Whether the next token is a word, a number or `(`.
    pub fn sees_a_value(&self) -> bool {
        matches!(self.peek(), Kind::Word(_) | Kind::Number(_) | Kind::Symbol("("))
    }

    /// Whether this word or symbol is next.
    pub fn sees(&self, text: &str) -> bool {
        matches!(self.peek(), Kind::Word(seen) | Kind::Symbol(seen) if seen == text)
    }

    fn infix(&self) -> Option<Infix> {
        let spelled = Infix::ALL.into_iter().find(|operator| self.sees(operator.symbol()));
        spelled.or(self.sees("mod").then_some(Infix::Remainder))
    }

    /// How tightly the next token binds, if it can follow a value.
    fn infix_level(&self) -> Option<Binding> {
        match self.peek() {
            Kind::Superscript(_) => Some(Binding::Power),
            Kind::Word("in") => Some(Binding::Comparison),
            Kind::Word("not") if self.tokens[self.next + 1].kind == Kind::Word("in") => {
                Some(Binding::Comparison)
            }
            _ => self.infix().map(Infix::binding),
        }
    }

    /// Passes over this word or symbol if it is next, and says whether it was.
    pub fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        self.next += usize::from(seen);
        seen
    }

    /// Passes over this symbol, which must be next.
    pub fn require(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    /// The mistake of not finding what was wanted next.
    pub fn expected(&self, wanted: &str) -> ParseError {
        let found = match self.peek() {
            Kind::End => "the end".to_owned(),
            Kind::Symbol("=") => "`=`; write `==` to compare".to_owned(),
            Kind::Symbol("!") => "`!`; write `not`".to_owned(),
            _ => format!("`{:.40}`", self.text[self.span()].escape_debug().to_string()),
        };
        self.error(self.span(), format!("expected {wanted}, found {found}"))
    }

    /// The mistake of a word that is none of these names.
    pub fn unknown<'n>(
        &self,
        span: Range<usize>,
        kind: &str,
        names: impl IntoIterator<Item = &'n str>,
    ) -> ParseError {
        let word = &self.text[span.clone()];
        let hint = suggest(word, &Vec::from_iter(names));
        self.error(span, format!("unknown {kind} `{word:.40}`; {hint}"))
    }

    pub(super) fn error(&self, span: Range<usize>, message: impl Into<String>) -> ParseError {
        ParseError::new(self.text, span, message)
    }
}
