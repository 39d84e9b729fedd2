//! What a word means, in its scope.

use std::ops::{Range, RangeInclusive};

use super::grammar::{Parsed, Parser};
use crate::{Expr, Fold, Function, Infix, Measure, Operator, Reads, Variable};

/// Other names for our functions and operators. Most are PARI's.
const ALIASES: [(&str, Operator); 9] = [
    ("numdiv", Operator::Call(Function::Divisors)),
    ("isprime", Operator::Call(Function::IsPrime)),
    ("omega", Operator::Call(Function::DistinctPrimes)),
    ("bigomega", Operator::Call(Function::PrimeFactors)),
    ("eulerphi", Operator::Call(Function::Phi)),
    ("issquare", Operator::Call(Function::IsSquare)),
    ("sqrtint", Operator::Call(Function::Isqrt)),
    ("mod", Operator::Infix(Infix::Remainder)),
    ("ratio", Operator::Infix(Infix::Divide)),
];

const NO_SQUARE_ROOT: &str = "there is no `sqrt`, because all values are exact; write `E` for \
    `sqrt(E)`, since `E` alone puts the targets in the same order";

fn argument_counts(operator: &Operator) -> RangeInclusive<usize> {
    match operator {
        Operator::Call(function) => function.name().arguments(),
        Operator::User(_) => 1..=usize::MAX,
        _ => 2..=2,
    }
}

impl<'a> Parser<'a> {
    /// A user's functions come first, and so hide ours.
    fn function(&self, word: &str) -> Option<Operator> {
        if let Some(own) = self.scope.functions.iter().find(|own| own.name() == word) {
            return Some(Operator::User(own.clone()));
        }
        let alias = ALIASES.into_iter().find(|(alias, _)| *alias == word);
        Function::from_word(word).map(Operator::Call).or(alias.map(|(_, operator)| operator))
    }

    fn function_names(&self) -> impl Iterator<Item = &'a str> {
        let own = self.scope.functions.iter().map(|function| function.name());
        let folds = Fold::ALL.iter().filter(|_| self.scope.measures).map(|fold| fold.word());
        own.chain(Function::ALL.iter().map(|function| function.word())).chain(folds)
    }

    /// What the text may read at this place.
    fn readable(&self) -> Reads {
        if self.scope.choices || self.is_in_measure {
            Reads::MOVE | Reads::CHOICE
        } else if self.scope.square {
            Reads::MOVE
        } else {
            Reads::FUNCTIONS
        }
    }

    pub(super) fn name(&self, word: &str, span: Range<usize>) -> Parsed<Expr> {
        // Inside a measure, `x` is the square's again, and not the result of the walk.
        let visible = if self.is_in_measure { self.scope.results_from } else { usize::MAX };
        let slot = self.scope.parameters.iter().position(|name| name == word);
        if let Some(slot) = slot.filter(|&slot| slot < visible) {
            return Ok(Expr::parameter(slot, word));
        }
        if let Some(variable) = Variable::from_word(word) {
            return self.in_scope(variable.into(), span);
        }
        let shorthand = self.scope.shorthands.iter().find(|(name, _)| name == word);
        if self.is_in_measure && (slot.is_some() || shorthand.is_some()) {
            let message = format!("`{word}` is known only at the end, so a measure cannot use it");
            return Err(self.error(span, message));
        }
        if let Some((_, meaning)) = shorthand {
            return Ok(meaning.clone());
        }
        if self.function(word).is_some() || self.function_names().any(|name| name == word) {
            return Err(self.error(span, format!("`{word}` is a function: write `{word}(…)`")));
        }
        let variables = Variable::ALL.iter().filter(|v| v.reads().is_within(self.readable()));
        let names = (self.scope.parameters.iter().map(String::as_str))
            .chain(self.scope.shorthands.iter().map(|(name, _)| name.as_str()))
            .chain(variables.map(|variable| variable.word()));
        Err(self.unknown(span, "name", names.chain(self.function_names())))
    }

    /// The rest of a call, after its opening parenthesis.
    pub(super) fn call(&mut self, word: &str, span: Range<usize>) -> Parsed<Expr> {
        let Some(operator) = self.function(word) else {
            return match Fold::from_word(word) {
                Some(fold) => self.measure(fold, span),
                None => Err(self.no_such_function(word, span)),
            };
        };
        let arguments = self.arguments()?;
        let counts = argument_counts(&operator);
        if !counts.contains(&arguments.len()) {
            let wanted = match counts.into_inner() {
                (1, 1) => "one argument",
                (1, _) => "one argument, and perhaps a base",
                (2, 2) => "two arguments",
                (2, 3) => "two arguments, and perhaps a base",
                (2, _) => "two or more arguments",
                _ => "three arguments",
            };
            return Err(self.error(span, format!("`{word}` takes {wanted}")));
        }
        let Operator::Call(function) = operator else {
            return Ok(Expr::apply(operator, arguments));
        };
        let base = function.name().base_argument().and_then(|position| arguments.get(position));
        if base.and_then(constant).is_some_and(|base| base < 2) {
            return Err(self.error(span, format!("the base of `{word}` must be at least 2")));
        }
        if *counts.end() == usize::MAX {
            let chain = arguments.into_iter().reduce(|a, b| Expr::call_with(function, a, b));
            return Ok(chain.expect("there are two or more"));
        }
        let call = Expr::apply(operator, arguments);
        if matches!(function, Function::Digit | Function::VisitedAt) {
            self.in_scope(call, span)
        } else {
            Ok(call)
        }
    }

    fn no_such_function(&self, word: &str, span: Range<usize>) -> super::ParseError {
        if word == "sqrt" {
            self.error(span, NO_SQUARE_ROOT)
        } else if self.name(word, span.clone()).is_ok() {
            self.error(span, format!("`{word}` is a value and takes no arguments"))
        } else {
            self.unknown(span, "function", self.function_names())
        }
    }

    fn measure(&mut self, fold: Fold, span: Range<usize>) -> Parsed<Expr> {
        let refuse = |parser: &Self, why| {
            Err(parser.error(span.clone(), format!("`{}` {why}", fold.word())))
        };
        if self.is_in_measure {
            return refuse(self, "is a measure, and cannot stand inside another");
        } else if !self.scope.measures {
            return refuse(
                self,
                "measures a whole walk, so it belongs in `report` or a sweep's `where`",
            );
        }
        self.is_in_measure = true;
        let arguments = self.arguments();
        self.is_in_measure = false;
        let Ok([of]) = <[Expr; 1]>::try_from(arguments?) else {
            return refuse(self, "takes one argument");
        };
        match fold {
            Fold::FirstUnvisited if of.describes_a_move() || of.describes_a_choice() => refuse(
                self,
                "looks at squares that no move reaches, so it cannot use a move, a step or a choice",
            ),
            Fold::FirstUnvisited if constant(&of) == Some(0) => {
                refuse(self, "of 0 can never find a square; give it 1 for the first of all")
            }
            _ => Ok(Measure::new(fold, of).into()),
        }
    }

    fn in_scope(&self, expr: Expr, span: Range<usize>) -> Parsed<Expr> {
        let why = match expr.reads() {
            reads if reads.is_within(self.readable()) => return Ok(expr),
            _ if self.scope.measures => {
                "describes one square; put it in a measure, such as `highest(…)`"
            }
            _ if expr.describes_a_choice() && self.scope.square => {
                "describes the choice made on a square, which is not known before moving there"
            }
            _ => "describes a move, and there is none here",
        };
        Err(self.error(span.clone(), format!("`{}` {why}", &self.text[span])))
    }
}

/// The value of an expression that reads nothing. Reading a text never calls a user's function.
pub(super) fn constant(expr: &Expr) -> Option<i64> {
    if expr.reads().is_empty() { expr.value(&[]).ok() } else { None }
}
