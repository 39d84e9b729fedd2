//! The grammar, by precedence climbing over tokens.

use std::ops::Range;

use super::token::{Kind, Token, tokenize};
use super::{ParseError, Scope, suggest};
use crate::expr::Binary::{self, *};
use crate::piece::{NAMED, Part};
use crate::{Expr, Function, PiecePattern, Variable};

const INFIX: [Binary; 14] = [
    Or, And, Equal, NotEqual, Less, AtMost, Greater, AtLeast, Add, Subtract, Multiply, Divide,
    Remainder, Power,
];
const FOLDS: [Binary; 3] = [Min, Max, Gcd];

type Parsed<T> = Result<T, ParseError>;

pub(super) struct Parser<'a> {
    scope: &'a Scope,
    text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    nesting: usize,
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
        let mut parser = Self { scope, text, tokens: tokenize(text)?, next: 0, nesting: 0 };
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

    pub(super) fn piece(&mut self) -> Parsed<PiecePattern> {
        self.separated("+", Self::piece_part).map(PiecePattern)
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

    fn piece_part(&mut self) -> Parsed<Part> {
        if let Kind::Word(word) = self.peek() {
            let names = NAMED.map(|(name, _)| name);
            let Some(name) = names.into_iter().find(|&name| name == word) else {
                return Err(self.unknown(self.span(), "piece", names));
            };
            self.next += 1;
            return Ok(Part::Named(name));
        }
        if !self.eat("(") {
            return Err(self.expected("a piece such as `knight` or `(1,4)`"));
        }
        let a = self.expr()?;
        self.require(",")?;
        let b = self.expr()?;
        self.require(")")?;
        Ok(Part::Leaper(a, b))
    }

    /// An expression whose operators bind at least as tightly as `level`.
    fn binding_at(&mut self, level: u8) -> Parsed<Expr> {
        let mut left = if level <= Binary::NOT && self.eat("not") {
            !self.nested(|parser| parser.binding_at(Binary::NOT))?
        } else if self.eat("-") {
            -self.nested(|parser| parser.binding_at(Binary::SIGN))?
        } else if self.eat("+") {
            self.nested(|parser| parser.binding_at(Binary::SIGN))?
        } else {
            self.atom()?
        };
        while let Some(operator) = self.infix().filter(|operator| operator.spelling().1 >= level) {
            self.next += 1;
            let operand = |parser: &mut Self| parser.binding_at(operator.operand_levels().1);
            let right = if operator == Power { self.nested(operand)? } else { operand(self)? };
            left = self.not_too_deep(left.binary(operator, right))?;
            let compares = |operator: Binary| operator.spelling().1 == Binary::COMPARISON;
            if compares(operator) && self.infix().is_some_and(compares) {
                return Err(
                    self.error(self.span(), "comparisons do not chain; join them with `and`")
                );
            }
        }
        self.not_too_deep(left)
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let span = self.span();
        match self.peek() {
            Kind::Number(value) => {
                self.next += 1;
                Ok(value.into())
            }
            Kind::Word("not") => Err(self.error(span, "put parentheses round this `not …`")),
            Kind::Word(word) if self.infix().is_none() => {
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

    fn name(&self, word: &str, span: Range<usize>) -> Parsed<Expr> {
        if let Some(slot) = self.scope.parameters.iter().position(|name| name == word) {
            return Ok(Expr::parameter(slot, word));
        }
        if let Some(&variable) = Variable::ALL.iter().find(|variable| variable.name() == word) {
            return self.in_scope(variable.into(), span);
        }
        if function_names().any(|name| name == word) {
            return Err(self.error(span, format!("`{word}` is a function: write `{word}(…)`")));
        }
        let variables = Variable::ALL.iter().filter(|_| self.scope.square).map(|v| v.name());
        let parameters = self.scope.parameters.iter().map(String::as_str);
        Err(self.unknown(span, "name", parameters.chain(variables).chain(function_names())))
    }

    /// The rest of a call, after its opening parenthesis.
    fn call(&mut self, word: &str, span: Range<usize>) -> Parsed<Expr> {
        if !function_names().any(|name| name == word) {
            return Err(match self.name(word, span.clone()) {
                Ok(_) => self.error(span, format!("`{word}` is a value and takes no arguments")),
                Err(_) => self.unknown(span, "function", function_names()),
            });
        }
        let mut arguments = self.nested(Self::exprs)?.into_iter();
        self.require(")")?;
        let function = Function::ALL.iter().find(|function| function.name() == word);
        let fold = FOLDS.into_iter().find(|fold| fold.spelling().0 == word);
        match (function, fold, arguments.next(), arguments.len()) {
            (Some(&Function::Digit), _, Some(base), 0)
                if base.value(&[]).is_ok_and(|base| base < 2) =>
            {
                Err(self.error(span, "the base of `digit` must be at least 2"))
            }
            (Some(&function), _, Some(argument), 0) => {
                self.in_scope(Expr::call(function, argument), span)
            }
            (_, Some(fold), Some(first), 1..) => {
                Ok(arguments.fold(first, |a, b| a.binary(fold, b)))
            }
            (Some(_), ..) => Err(self.error(span, format!("`{word}` takes one argument"))),
            _ => Err(self.error(span, format!("`{word}` takes two or more arguments"))),
        }
    }

    fn in_scope(&self, expr: Expr, span: Range<usize>) -> Parsed<Expr> {
        if self.scope.square || expr.reads() == Default::default() {
            return Ok(expr);
        }
        let message =
            format!("`{}` describes a move, and there is none here", &self.text[span.clone()]);
        Err(self.error(span, message))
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

    fn separated<T>(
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

    fn peek(&self) -> Kind<'a> {
        self.tokens[self.next].kind
    }

    fn span(&self) -> Range<usize> {
        self.tokens[self.next].span.clone()
    }

    fn sees(&self, text: &str) -> bool {
        matches!(self.peek(), Kind::Word(seen) | Kind::Symbol(seen) if seen == text)
    }

    fn infix(&self) -> Option<Binary> {
        INFIX.into_iter().find(|operator| self.sees(operator.spelling().0))
    }

    fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        self.next += usize::from(seen);
        seen
    }

    fn require(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expected(&self, wanted: &str) -> ParseError {
        let found = match self.peek() {
            Kind::End => "the end".to_owned(),
            Kind::Symbol("=") => "`=`; write `==` to compare".to_owned(),
            Kind::Symbol("!") => "`!`; write `not`".to_owned(),
            _ => format!("`{:.40}`", self.text[self.span()].escape_debug().to_string()),
        };
        self.error(self.span(), format!("expected {wanted}, found {found}"))
    }

    fn unknown<'n>(
        &self,
        span: Range<usize>,
        kind: &str,
        names: impl IntoIterator<Item = &'n str>,
    ) -> ParseError {
        let (word, names) = (&self.text[span.clone()], names.into_iter().collect::<Vec<_>>());
        let hint = suggest(word, &names);
        self.error(span, format!("unknown {kind} `{word:.40}`; {hint}"))
    }

    fn error(&self, span: Range<usize>, message: impl Into<String>) -> ParseError {
        ParseError::new(self.text, span, message)
    }
}

fn function_names<'n>() -> impl Iterator<Item = &'n str> {
    Function::ALL.iter().map(|function| function.name()).chain(FOLDS.map(|fold| fold.spelling().0))
}
