//! Each named piece, and each way to write one: its moves on each grid.

use std::sync::Arc;

use anyhow::Result;
use trapped_knight_rules::{A330189, Chooser, Grid, Piece, PiecePattern, Rule, Scope, Variable};

use super::{Sheet, value_or_error};

const FORMS: [&str; 5] = ["(2,5)", "rider(1,3)", "move(2,-1)", "block(2)", "(0,3)+move(1,0)"];

pub(super) fn all(sheet: &mut Sheet) -> Result<()> {
    for text in Piece::names().chain(FORMS) {
        sheet.word(text, |sheet| {
            let pattern = PiecePattern::parse(text, &Scope::default())?;
            for (grid, cells) in [(Grid::Square, "squares"), (Grid::Hex, "hexagons")] {
                match pattern.build(grid, &[]) {
                    Ok(piece) => write(sheet, &piece, cells),
                    Err(_) => sheet.case(format!("on {cells}"), "no such piece"),
                }
            }
            Ok(())
        })?;
    }
    sheet.word("the length of a leap", |sheet| {
        for length in [0, 1, Piece::MAX_LEAP, Piece::MAX_LEAP + 1] {
            sheet.case(length, value_or_error(Piece::leaper(Grid::Square, 0, length)));
        }
        Ok(())
    })?;
    sheet.word(A330189.name(), chooser)
}

/// Which rules the one named chooser can be a part of.
fn chooser(sheet: &mut Sheet) -> Result<()> {
    let knight = Rule::new(Piece::knight()).chosen_by(Arc::new(A330189));
    let camel = Rule::new(Piece::leaper(Grid::Square, 1, 3)?).chosen_by(Arc::new(A330189));
    let with_a_key = knight.clone().then_prefer([Variable::X.into()]);
    let replaced = with_a_key.clone().prefer([Variable::X.into()]);
    for (case, rule) in [
        ("for the knight", knight),
        ("for the camel", camel),
        ("before a key", with_a_key),
        ("replaced by a key", replaced),
    ] {
        sheet.case(case, value_or_error(rule.check().map(|()| "a rule")));
    }
    Ok(())
}

fn write(sheet: &mut Sheet, piece: &Piece, cells: &str) {
    sheet.list(format!("leaps on {cells}"), piece.moves());
    sheet.list(format!("lines on {cells}"), piece.lines());
    sheet.case(format!("only a leaper on {cells}"), piece.is_leaper());
    sheet.case(format!("written on {cells}"), piece);
}
