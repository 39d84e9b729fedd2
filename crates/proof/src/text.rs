//! Certificates as TOML.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;
use toml::Value;
use trapped_knight_language::with_rounding_division;
use trapped_knight_numbering::Board;
use trapped_knight_rules::{A330189, Chooser, Expr, PiecePattern, Scope};

use crate::{Certificate, Claim, Endless, Ends, Number, Numbering, Offset, Repeat, Rule};

/// A text is not a certificate that this release can read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TextError(String);

fn unreadable(error: impl fmt::Display) -> TextError {
    TextError(format!("{error:.500}").trim_end().to_owned())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    #[serde(rename = "certificate")]
    version: u32,
    board: String,
    first_number: i64,
    piece: String,
    prefer: Option<String>,
    chooser: Option<String>,
    only: Option<String>,
    claim: Stated,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
enum Stated {
    Ends { radius: u64, farthest: u64, last_new_start: i64, squares: Vec<i64> },
    Repeats { start: i64, after: u64, on: i64, period: u64, dx: i64, dy: i64 },
    Counts { start: i64, after: u64, on: i64 },
}

impl From<Stated> for Claim {
    fn from(stated: Stated) -> Self {
        let endless = |start, after, on, repeat| {
            Self::Endless(Endless { start: Number(start), after, on: Number(on), repeat })
        };
        match stated {
            Stated::Ends { radius, farthest, last_new_start, squares } => {
                let squares = squares.into_iter().map(Number).collect();
                Self::Ends(Ends {
                    squares,
                    radius,
                    farthest,
                    last_new_start: Number(last_new_start),
                })
            }
            Stated::Repeats { start, after, on, period, dx, dy } => {
                endless(start, after, on, Some(Repeat { period, shift: Offset::new(dx, dy) }))
            }
            Stated::Counts { start, after, on } => endless(start, after, on, None),
        }
    }
}

/// Reads a certificate. It does not [`check`](Certificate::check) it.
impl FromStr for Certificate {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let table: toml::Table = text.parse().map_err(unreadable)?;
        match table.get("certificate") {
            Some(version) if (1..=Self::VERSION).any(|known| *version == Value::from(known)) => {}
            Some(other) => {
                return Err(unreadable(format!(
                    "it has version {other}, and this release reads up to {}",
                    Self::VERSION
                )));
            }
            None => {
                return Err(unreadable("it has no `certificate` line, so it is no certificate"));
            }
        }
        let mut file: File = table.try_into().map_err(unreadable)?;
        if file.version == 1 {
            for text in [&mut file.prefer, &mut file.only].into_iter().flatten() {
                *text = with_rounding_division(text);
            }
        }
        let board: Board = file.board.parse().map_err(unreadable)?;
        let numbering = Numbering::new(board).counting_from(Number(file.first_number));
        let numbering = numbering.ok_or(unreadable("`first-number` is negative"))?;
        let scope = Scope::default();
        let piece = PiecePattern::parse(&file.piece, &scope).map_err(unreadable)?;
        let mut rule = Rule::new(piece.build(board.grid(), &[]).map_err(unreadable)?);
        let scope = scope.with_square();
        match (file.prefer, file.chooser) {
            (None, None) => {}
            (Some(keys), None) => rule = rule.prefer(scope.exprs(&keys).map_err(unreadable)?),
            (None, Some(name)) if name == A330189.name() => {
                rule = rule.chosen_by(Arc::new(A330189))
            }
            _ => return Err(unreadable("`chooser` can only be `a330189`, in place of `prefer`")),
        }
        if let Some(filter) = file.only {
            rule = rule.only(scope.expr(&filter).map_err(unreadable)?);
        }
        Ok(Self { rule, numbering, claim: file.claim.into() })
    }
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, numbering, claim } = self;
        writeln!(f, "# Check this with `trapped-knight prove check`.")?;
        writeln!(f, "certificate = {}\nfirst-number = {}", Self::VERSION, numbering.first())?;
        let keys: Vec<String> =
            rule.keys().unwrap_or_default().iter().map(Expr::to_string).collect();
        let texts = [
            ("board", Some(numbering.layout().to_string())),
            ("piece", Some(rule.piece().to_string())),
            ("prefer", Some(keys.join(", ")).filter(|keys| !keys.is_empty())),
            ("chooser", rule.chooser().map(|chooser| chooser.name().to_owned())),
            ("only", rule.filter().map(Expr::to_string)),
        ];
        for (key, text) in texts {
            if let Some(text) = text {
                writeln!(f, "{key} = {}", Value::from(text))?;
            }
        }
        match claim {
            Claim::Ends(Ends { squares, radius, farthest, last_new_start }) => {
                writeln!(f, "\n# From every start the walk is trapped, on one of these squares.")?;
                writeln!(f, "[claim.ends]\nradius = {radius}\nfarthest = {farthest}")?;
                writeln!(f, "last-new-start = {last_new_start}\nsquares = [")?;
                for line in squares.chunks(12) {
                    writeln!(
                        f,
                        " {}",
                        line.iter().map(|square| format!(" {square},")).collect::<String>()
                    )?;
                }
                writeln!(f, "]")
            }
            Claim::Endless(Endless { start, after, on, repeat }) => {
                let (name, how) = match repeat {
                    Some(_) => ("repeats", "its moves repeat"),
                    None => ("counts", "each step goes to the next number"),
                };
                writeln!(f, "\n# The walk is never trapped. After so many steps, {how} for ever.")?;
                writeln!(f, "[claim.{name}]\nstart = {start}\nafter = {after}\non = {on}")?;
                if let Some(Repeat { period, shift }) = repeat {
                    writeln!(f, "period = {period}\ndx = {}\ndy = {}", shift.dx, shift.dy)?;
                }
                Ok(())
            }
        }
    }
}
