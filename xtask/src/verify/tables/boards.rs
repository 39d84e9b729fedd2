//! Each named board: its first squares and some far ones, both ways.

use anyhow::Result;
use trapped_knight_numbering::{
    Board, CustomBoard, Heading, Index, Number, Numbering, Point, Spiral, Turn,
};

use super::{Sheet, value_or_error};

const FAR_NUMBERS: [i64; 4] = [2084, 1_000_003, 1_000_000_000_007, i64::MAX];
/// The last is too far out for any number.
const FAR_COORDINATES: [i64; 3] = [1000, 1_000_000_007, 6_000_000_000];

static ROW_OF_FIVE: CustomBoard = CustomBoard::new(
    "row",
    |index| Point::new(index.0 as i64, 0),
    |point| u64::try_from(point.x).ok().filter(|_| point.y == 0).map(Index),
)
.with_len(5);

pub(super) fn all(sheet: &mut Sheet) -> Result<()> {
    for &board in Board::ALL {
        sheet.word(board.name(), |sheet| {
            from_numbers(sheet, board);
            from_points(sheet, board);
            Ok(())
        })?;
    }
    sheet.word("a board of your own", |sheet| {
        let row = Numbering::new(&ROW_OF_FIVE);
        for (case, numbering) in [("from 1", row), ("from 0", row.counting_from_zero())] {
            let squares = (-1..=7).filter_map(|number| numbering.square(Number(number)));
            sheet.list(case, squares.map(|on| format!("{}{}", on.number, on.point)));
        }
        Ok(())
    })?;
    sheet.word("turned spirals", |sheet| {
        turned(sheet, "squares", Spiral::SQUARE);
        turned(sheet, "hexagons", Spiral::HEX);
        Ok(())
    })
}

/// Spirals that wind or set out another way. A program can walk on them, though no board has their name.
fn turned(sheet: &mut Sheet, cells: &str, plain: Spiral) {
    let mut write = |how: &str, spiral: Spiral| {
        let squares = Numbering::from(spiral).squares().take(10);
        sheet.list(format!("{cells}, {how}"), squares.map(|square| square.point));
        let around = spiral.neighbors(Index(1)).map(|index| index.0);
        sheet.list(format!("{cells}, {how}, round index 1"), around);
    };
    write("clockwise", plain.with_turn(Turn::Clockwise));
    for heading in [Heading::East, Heading::North, Heading::West, Heading::South] {
        write(&format!("heading {heading:?}"), plain.with_heading(heading));
    }
    write("turned once and then twice", plain.rotated(1).rotated(2));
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
    let few = Numbering::new(board).counting_from_zero().ending_at(Number(3));
    let squares = (-1..=4).filter_map(|number| few.square(Number(number)));
    sheet.list("counted from 0 to 3", squares.map(|on| format!("{}{}", on.number, on.point)));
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
