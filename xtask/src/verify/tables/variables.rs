//! Each variable and measure, along one short walk.

use anyhow::{Context, Result};
use trapped_knight_language::Fold;
use trapped_knight_measure::{Tour, measure};
use trapped_knight_rules::{Expr, Function, Reads, Scope, Variable};
use trapped_knight_walker::{Control, Grid, Number, Piece, Rule, Setup, Walk};

use super::formulas::reads_the_walk;
use super::{Sheet, value_or_error};

/// The word under which the walk itself is written. If it changes, every value does.
pub(crate) const THE_WALK: &str = "the walk";
const SQUARES: u64 = 40;
const PER_LINE: usize = 10;
const FAR_NUMBERS: [i64; 3] = [10_000, 1_000_003, 10_000_019];
const MEASURED: [&str; 6] = ["x", "n", "dy", "crosses", "x / 2", "n > 40"];

pub(super) fn all(sheet: &mut Sheet, control: &Control) -> Result<()> {
    let setup = short_walk()?.under(control);
    sheet.word(THE_WALK, |sheet| {
        let squares = Walk::new(&setup)?.squares();
        let squares = squares.map(|square| square.map(|on| format!("{}{}", on.number, on.point)));
        in_lines(sheet, "its squares", &squares.collect::<Result<Vec<_>, _>>()?);
        Ok(())
    })?;
    for &variable in Variable::ALL {
        sheet.word(variable.word(), |sheet| values(sheet, &setup, &variable.into()))?;
    }
    for &function in Function::ALL.iter().filter(|&&function| reads_the_walk(function)) {
        sheet.word(function.word(), |sheet| calls(sheet, &setup, function))?;
    }
    for &fold in Fold::ALL {
        sheet.word(fold.word(), |sheet| {
            for of in MEASURED {
                // Not every measure takes every expression.
                if let Ok(expr) =
                    Scope::default().with_measures().expr(&format!("{}({of})", fold.word()))
                {
                    sheet.case(
                        &expr,
                        value_or_error(
                            measure(&setup, std::slice::from_ref(&expr), 1).map(|all| all[0]),
                        ),
                    );
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Its moves pass over squares and cross each other, and its choices have ties. It uses no word of the
/// language, so that a change to one shows only under that word.
fn short_walk() -> Result<Setup> {
    let piece = Piece::leaper(Grid::Square, 1, 2)?
        .union(&Piece::leaper(Grid::Square, 0, 3)?)?
        .union(&Piece::leaper(Grid::Square, 2, 2)?)?;
    let rule = Rule::new(piece).prefer_by_key(|_, to| to.number.0 / 12);
    Ok(Setup::new(rule).without_kernels().within(SQUARES - 1))
}

fn calls(sheet: &mut Sheet, setup: &Setup, function: Function) -> Result<()> {
    let count = *function.name().arguments().start();
    for arguments in [["2", "1", "3"], ["3", "-2", "1"], ["10", "0", "2"]] {
        let call = format!("{}({})", function.word(), arguments[..count].join(", "));
        values(sheet, setup, &Scope::default().with_square().expr(&call)?)?;
    }
    Ok(())
}

fn values(sheet: &mut Sheet, setup: &Setup, expr: &Expr) -> Result<()> {
    let mut tour = Tour::new(setup, [expr])?;
    let mut values = vec![value_or_error(tour.exact_value(expr))];
    while tour.step()?.is_some() {
        values.push(value_or_error(tour.exact_value(expr)));
    }
    in_lines(sheet, &expr.to_string(), &values);
    if expr.reads().is_within(Reads::SQUARE) {
        let value = |number| {
            let square =
                setup.numbering().square(Number(number)).context("there is no such square")?;
            anyhow::Ok(value_or_error(tour.walk().evaluate_at(expr, square)))
        };
        sheet.list(
            format!("{expr} on squares 1 to 25"),
            (1..=25).map(value).collect::<Result<Vec<_>>>()?,
        );
        sheet.list(
            format!("{expr} on far squares"),
            FAR_NUMBERS.into_iter().map(value).collect::<Result<Vec<_>>>()?,
        );
    }
    Ok(())
}

fn in_lines(sheet: &mut Sheet, name: &str, values: &[String]) {
    for (line, values) in values.chunks(PER_LINE).enumerate() {
        sheet.list(format!("{name} from step {}", line * PER_LINE), values);
    }
}
