//! Splits a text into numbers, words and symbols.

use std::ops::Range;

use winnow::ascii::digit1;
use winnow::combinator::{alt, opt, peek, preceded};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_while};
use winnow::{Parser, Result};

use super::ParseError;
use crate::Fraction;

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind<'a> {
    Number(Fraction),
    Word(&'a str),
    Symbol(&'a str),
    /// An exponent written small, as in `x²`.
    Superscript(i64),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) span: Range<usize>,
}

/// The last token is always [`Kind::End`].
pub(super) fn tokenize(text: &str) -> Result<Vec<Token<'_>>, ParseError> {
    let mut rest = text;
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_start();
        let start = text.len() - rest.len();
        let kind = token(&mut rest).unwrap_or(Ok(Kind::End));
        let span = start..text.len() - rest.len();
        let kind = kind.map_err(|message| ParseError::new(text, span.clone(), message))?;
        tokens.push(Token { kind, span });
        if kind == Kind::End {
            return Ok(tokens);
        }
    }
}

/// Fails only at the end of the text.
fn token<'a>(input: &mut &'a str) -> Result<Result<Kind<'a>, &'static str>, EmptyError> {
    let whole = (digit1, take_while(0.., ('0'..='9', '_'))).take();
    let number = (
        alt((whole, peek(('.', digit1)).value(""))),
        opt(preceded('.', digit1)),
        opt(preceded(one_of(['e', 'E']), (opt(one_of(['+', '-'])), digit1).take())),
    );
    let letter = ('a'..='z', 'A'..='Z', '_');
    alt((
        number.map(|(whole, fraction, exponent)| {
            exact_value(whole, fraction.unwrap_or(""), exponent.unwrap_or("0")).map(Kind::Number)
        }),
        take_while(1.., (letter, '0'..='9')).map(|word| Ok(Kind::Word(word))),
        take_while(1..4, SUPERSCRIPTS).map(|digits: &str| {
            let values =
                digits.chars().filter_map(|c| SUPERSCRIPTS.iter().position(|&known| known == c));
            Ok(Kind::Superscript(values.fold(0, |value, digit| 10 * value + digit as i64)))
        }),
        respelled.map(Ok),
        "&".value(Err("write `and`, or `bit_and(…)` for bits")),
        "|".value(Err("write `or`, or `abs(…)` for an absolute value")),
        "..=".value(Err("write `..`, which already includes both ends")),
        alt(("//", "==", "!=", "<=", ">=", "..", any.take()))
            .map(|symbol| Ok(Kind::Symbol(symbol))),
    ))
    .parse_next(input)
}

/// What other languages and typeset text write for our own words and symbols.
fn respelled<'a>(input: &mut &'a str) -> Result<Kind<'a>, EmptyError> {
    alt((
        '−'.value(Kind::Symbol("-")),
        one_of(['×', '·']).value(Kind::Symbol("*")),
        '≤'.value(Kind::Symbol("<=")),
        '≥'.value(Kind::Symbol(">=")),
        '≠'.value(Kind::Symbol("!=")),
        '÷'.value(Kind::Symbol("/")),
        '\\'.value(Kind::Symbol("//")),
        "**".value(Kind::Symbol("^")),
        "&&".value(Kind::Word("and")),
        "||".value(Kind::Word("or")),
    ))
    .parse_next(input)
}

/// The exact value of `whole.fraction × 10^exponent`.
fn exact_value(whole: &str, fraction: &str, exponent: &str) -> Result<Fraction, &'static str> {
    const TOO_LARGE: &str = "this number does not fit in 64 bits";
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.replace('_', "") + fraction;
    let digits: i128 = format!("0{digits}").parse().map_err(|_| TOO_LARGE)?;
    if digits == 0 {
        return Ok(0.into());
    }
    let exponent: i32 = exponent.parse().map_err(|_| TOO_LARGE)?;
    let shift = exponent.saturating_sub(fraction.len() as i32);
    let scale = 10i128.checked_pow(shift.unsigned_abs()).ok_or(TOO_LARGE)?;
    let value = if shift < 0 {
        Fraction::reduced(digits, scale)
    } else {
        Fraction::reduced(digits.checked_mul(scale).ok_or(TOO_LARGE)?, 1)
    };
    value.map_err(|_| TOO_LARGE)
}
