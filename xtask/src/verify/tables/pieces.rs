//! Each named piece, and each way to write one: its moves on each grid.

use anyhow::Result;
use trapped_knight_rules::{Grid, Piece, PiecePattern, Scope};

use super::Sheet;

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
    Ok(())
}

fn write(sheet: &mut Sheet, piece: &Piece, cells: &str) {
    sheet.list(format!("leaps on {cells}"), piece.moves());
    sheet.list(format!("lines on {cells}"), piece.lines());
    sheet.case(format!("written on {cells}"), piece);
}
