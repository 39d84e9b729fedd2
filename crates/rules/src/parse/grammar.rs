//! The grammar, by precedence climbing over tokens.

use std::ops::Range;

use super::token::{Kind, Token, tokenize};
use super::{ParseError, Scope, suggest};
use crate::Expr;
use crate::expr::Binary::{self, *};
use crate::expr::Operator;

const INFIX: [Binary; 14] = [
    Or, And, Equal, NotEqual, Less, AtMost, Greater, AtLeast, Add, Subtract, Multiply, Divide,
    Remainder, Power,
];

pub(super) type Parsed<T> = Result<T, ParseError>;

pub(super) struct Parser<'a> {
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
    pub(super) fn read<T>(
        scope: &'a Scope,
        text: &'a str,
        rule: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        if text.len() > Scope::MAX_LEN {
            let message = format!("too long: the limit is {} bytes", Scope::MAX_LEN);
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

    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        self.binding_at(0)
    }

    pub(super) fn exprs(&mut self) -> Parsed<Vec<Expr>> {
        self.separated(",", Self::expr)
    }

    pub(super) fn range(&mut self) -> Parsed<(String, Expr, Expr)> {
        let Kind::Word(name) = self.peek() else {
            return Err(self.expected("a range such as `k=1..1000`"));
        };
        if self.scope.is_taken(name) {
            let message =
                format!("`{name}` already has a meaning; give the parameter another name");
            return Err(self.error(self.span(), message));
        }
        self.next += 1;
        self.require("=")?;
        let first = self.expr()?;
        self.require("..")?;
        Ok((name.to_owned(), first, self.expr()?))
    }

    /// An expression whose operators bind at least as tightly as `level`.
    fn binding_at(&mut self, level: u8) -> Parsed<Expr> {
        let mut left = if level <= Binary::NOT && self.eat("not") {
            let operand = self.nested(|parser| parser.binding_at(Binary::NOT))?;
            !self.integer(operand)?
        } else if self.eat("-") {
            -self.nested(|parser| parser.binding_at(Binary::SIGN))?
        } else if self.eat("+") {
            self.nested(|parser| parser.binding_at(Binary::SIGN))?
        } else {
            self.atom()?
        };
        while let Some(binds) = self.infix_level().filter(|&binds| binds >= level) {
            let operand = self.integer(left)?;
            let joined = self.continuation(operand)?;
            left = self.not_too_deep(joined)?;
            if binds == Binary::COMPARISON && self.infix_level() == Some(binds) {
                return Err(
                    self.error(self.span(), "comparisons do not chain; join them with `and`")
                );
            }
        }
        self.not_too_deep(left)
    }

    /// Reads the next operator, and what it joins to `left`.
    fn continuation(&mut self, left: Expr) -> Parsed<Expr> {
        let (kind, operator) = (self.peek(), self.infix());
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
        let operand = |parser: &mut Self| parser.binding_at(operator.operand_levels().1);
        let right = if operator == Power { self.nested(operand)? } else { operand(self)? };
        Ok(left.binary(operator, self.integer(right)?))
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let span = self.span();
        match self.peek() {
            Kind::Number(value) => {
                self.next += 1;
                Ok(value.into())
            }
            Kind::Word("not") => Err(self.error(span, "put parentheses round this `not …`")),
            Kind::Word(word) if word != "and" && word != "or" => {
                self.next += 1;
                if self.eat("(") { self.call(word, span) } else { self.name(word, span) }
            }
            _ if self.eat("(") => {
                let inner = self.nested(Self::expr)?;
                self.require(")").map(|()| inner)
            }
            _ => Err(self.expected("a value")),
        }
    }

    /// Integers separated by commas, and the closing parenthesis.
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        let arguments =
            self.nested(Self::exprs)?.into_iter().map(|argument| self.integer(argument));
        let arguments = arguments.collect::<Parsed<_>>()?;
        self.require(")").map(|()| arguments)
    }

    fn integer(&self, operand: Expr) -> Parsed<Expr> {
        match operand.is_ratio() {
            true => Err(self.error(self.span(), crate::Fault::RatioOutsideKey.to_string())),
            false => Ok(operand),
        }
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

    pub(super) fn separated<T>(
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

    pub(super) fn span(&self) -> Range<usize> {
        self.tokens[self.next].span.clone()
    }

    pub(super) fn sees(&self, text: &str) -> bool {
        matches!(self.peek(), Kind::Word(seen) | Kind::Symbol(seen) if seen == text)
    }

    fn infix(&self) -> Option<Binary> {
        let spelled = INFIX.into_iter().find(|operator| self.sees(operator.spelling().0));
        spelled.or(self.sees("mod").then_some(Remainder))
    }

    /// How tightly the next token binds, if it can follow a value.
    fn infix_level(&self) -> Option<u8> {
        match self.peek() {
            Kind::Superscript(_) => Some(Power.spelling().1),
            Kind::Word("in") => Some(Binary::COMPARISON),
            Kind::Word("not") if self.tokens[self.next + 1].kind == Kind::Word("in") => {
                Some(Binary::COMPARISON)
            }
            _ => self.infix().map(|operator| operator.spelling().1),
        }
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        self.next += usize::from(seen);
        seen
    }

    pub(super) fn require(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub(super) fn expected(&self, wanted: &str) -> ParseError {
        let found = match self.peek() {
            Kind::End => "the end".to_owned(),
            Kind::Symbol("=") => "`=`; write `==` to compare".to_owned(),
            Kind::Symbol("!") => "`!`; write `not`".to_owned(),
            _ => format!("`{:.40}`", self.text[self.span()].escape_debug().to_string()),
        };
        self.error(self.span(), format!("expected {wanted}, found {found}"))
    }

    pub(super) fn unknown<'n>(
        &self,
        span: Range<usize>,
        kind: &str,
        names: impl IntoIterator<Item = &'n str>,
    ) -> ParseError {
        let (word, names) = (&self.text[span.clone()], names.into_iter().collect::<Vec<_>>());
        let hint = suggest(word, &names);
        self.error(span, format!("unknown {kind} `{word:.40}`; {hint}"))
    }

    pub(super) fn error(&self, span: Range<usize>, message: impl Into<String>) -> ParseError {
        ParseError::new(self.text, span, message)
    }
}
