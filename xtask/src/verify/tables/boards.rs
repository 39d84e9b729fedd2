//! Each named board: its first squares and some far ones, both ways.

use anyhow::Result;
use trapped_knight_numbering::{Board, Index, Number, Numbering, Point};

use super::{Sheet, value_or_error};

const FAR_NUMBERS: [i64; 4] = [2084, 1_000_003, 1_000_000_000_007, i64::MAX];
/// The last is too far out for any number.
const FAR_COORDINATES: [i64; 3] = [1000, 1_000_000_007, 6_000_000_000];

pub(super) fn all(sheet: &mut Sheet) -> Result<()> {
    for &board in Board::ALL {
        sheet.word(board.name(), |sheet| {
            from_numbers(sheet, board);
            from_points(sheet, board);
            Ok(())
        })?;
    }
    Ok(())
}

fn from_numbers(sheet: &mut Sheet, board: Board) {
    let point = |number| match Numbering::new(board).square(Number(number)) {
        Some(square) => square.point.to_string(),
        None => "-".to_owned(),
    };
    for first in [1, 11, 21, 31] {
        sheet.list(format!("squares {first} to {}", first + 9), (first..first + 10).map(point));
    }
    sheet.list("far squares", FAR_NUMBERS.map(point));
    sheet.list("shells of the first squares", (0..30).map(|index| board.shell(Index(index))));
}

fn from_points(sheet: &mut Sheet, board: Board) {
    let number = |x, y| {
        let square = Numbering::new(board).square_at(Point::new(x, y)).map_err(|_| "too far");
        value_or_error(
            square.map(|square| square.map_or("-".to_owned(), |on| on.number.to_string())),
        )
    };
    for y in (-3..=3).rev() {
        sheet.list(format!("numbers at y = {y}"), (-3..=3).map(|x| number(x, y)));
    }
    for far in FAR_COORDINATES {
        let sides = [(far, 5), (5, far), (-far, 5), (5, -far), (far, far)];
        sheet.list(format!("numbers {far} out"), sides.map(|(x, y)| number(x, y)));
    }
}
