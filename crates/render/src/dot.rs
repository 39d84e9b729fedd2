use trapped_knight_language::suggest;
use trapped_knight_rules::{Expr, Scope};

use crate::RenderError;
use crate::palette::Colour;

const COLOURS: [(&str, u32); 14] = [
    ("yellow", 0xffe100),
    ("cyan", 0x00e5f0),
    ("red", 0xe8282f),
    ("green", 0x1fb84d),
    ("blue", 0x2f6df0),
    ("orange", 0xff9100),
    ("magenta", 0xf02fd0),
    ("purple", 0x8a3fd9),
    ("pink", 0xff9ec4),
    ("brown", 0x8c5a2b),
    ("grey", 0x9aa1aa),
    ("gray", 0x9aa1aa),
    ("black", 0x000000),
    ("white", 0xffffff),
];

/// A dot on each square of the path where an expression is not 0. Each of a picture's dots has a
/// shape of its own as well as a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dot {
    pub(crate) colour: Colour,
    pub(crate) expr: Expr,
    /// What it means, in words.
    pub(crate) caption: Option<String>,
}

impl Dot {
    /// The most dots of one kind in a picture.
    pub const MAX_COUNT: u64 = 500_000;

    /// The colour is a plain name such as `yellow`, or is written as `#ffe100` or `#fe0`. The
    /// expression may ask about the square, the move to it, and the choice made on it.
    pub fn new(colour: &str, expr: Expr) -> Result<Self, RenderError> {
        let named = COLOURS
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(colour))
            .map(|&(_, value)| value);
        let digits = colour
            .strip_prefix('#')
            .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let written = digits.and_then(|digits| match digits.len() {
            6 => u32::from_str_radix(digits, 16).ok(),
            3 => u32::from_str_radix(
                &digits.chars().flat_map(|digit| [digit; 2]).collect::<String>(),
                16,
            )
            .ok(),
            _ => None,
        });
        let unknown = || {
            RenderError::Dot(format!(
                "unknown colour `{colour:.40}`; {}",
                suggest(colour, &COLOURS.map(|(name, _)| name))
            ))
        };
        Ok(Self { colour: Colour(named.or(written).ok_or_else(unknown)?), expr, caption: None })
    }

    /// The same, with words for the legend in place of its expression.
    #[must_use]
    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    /// Reads `COLOR=EXPRESSION` or `COLOR=EXPRESSION # CAPTION`, with the functions and parameters of
    /// `scope`.
    pub fn parse(text: &str, scope: &Scope) -> Result<Self, RenderError> {
        let parts = text.split_once('=').filter(|(_, expr)| !expr.starts_with('='));
        let (colour, expr) = parts.ok_or_else(|| {
            RenderError::Dot("expected COLOR=EXPRESSION, as in `yellow=shortlist > 1`".to_owned())
        })?;
        let (expr, caption) = expr.split_once('#').unwrap_or((expr, ""));
        let expr = scope.clone().with_choices().expr(expr);
        let dot =
            Self::new(colour.trim(), expr.map_err(|error| RenderError::Dot(error.to_string()))?)?;
        Ok(if caption.trim().is_empty() { dot } else { dot.captioned(caption.trim()) })
    }
}
