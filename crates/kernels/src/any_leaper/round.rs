//! Numbering the squares round one square together.

use trapped_knight_numbering::{Board, Index, Layout, Number, Numbering, Offset, Point, Square};
use trapped_knight_rules::Piece;

/// Nothing overflows on the square spiral if a centre and its offsets are nearer than this.
const NEAR: i64 = 1 << 29;
/// Up to this many points, it is quicker to number them all than to pick out the wanted ones.
const FEW: usize = 8;

/// Lists the squares that a piece's leaps reach from `centre`, in order, leaving out what is off the
/// board or not wanted. They are the first in `room`, which grows as needed.
///
/// It gives how many there are, or `None` if a number overflows.
#[inline(always)]
pub(crate) fn list_round(
    numbering: &Numbering,
    piece: &Piece,
    centre: Point,
    room: &mut Vec<Square>,
    is_wanted: impl Fn(Point) -> bool,
) -> Option<usize> {
    let first = numbering.first().0;
    let coordinates = centre.x.wrapping_add(NEAR) | centre.y.wrapping_add(NEAR);
    let is_near = (0..2 * NEAR).contains(&(coordinates | piece.longest_leap() << 1 | first >> 30));
    let is_usual = matches!(numbering.layout(), Layout::Named(Board::SquareSpiral));
    if !(is_usual && is_near && piece.moves().len() <= FEW) {
        return list_wanted(numbering, piece.moves(), centre, room, is_wanted);
    }
    if room.len() < FEW {
        room.resize(FEW, Square { point: centre, index: Index(0), number: Number(0) });
    }
    let kept =
        on_the_square_spiral(room.first_chunk_mut()?, centre, first, piece.moves(), is_wanted);
    let Some(last) = numbering.last() else { return Some(kept) };
    room.truncate(kept);
    room.retain(|square| square.number <= last);
    Some(room.len())
}

#[inline(never)]
fn list_wanted(
    numbering: &Numbering,
    offsets: &[Offset],
    centre: Point,
    squares: &mut Vec<Square>,
    is_wanted: impl Fn(Point) -> bool,
) -> Option<usize> {
    squares.clear();
    let point = |offset: &Offset| Point::new(centre.x + offset.dx, centre.y + offset.dy);
    for offsets in offsets.chunks(64) {
        let bits = offsets.iter().rev().map(|offset| u64::from(is_wanted(point(offset))));
        let mut wanted = bits.fold(0, |wanted, bit| 2 * wanted + bit);
        while wanted != 0 {
            let offset = &offsets[wanted.trailing_zeros() as usize];
            if let Some(square) = numbering.square_at(point(offset)).ok()? {
                squares.push(square);
            }
            wanted &= wanted - 1;
        }
    }
    Some(squares.len())
}

/// Numbers every point, and keeps the wanted ones without a branch, since they are hard to foresee.
#[inline(always)]
fn on_the_square_spiral(
    room: &mut [Square; FEW],
    centre: Point,
    first: i64,
    offsets: &[Offset],
    is_wanted: impl Fn(Point) -> bool,
) -> usize {
    let mut kept = 0;
    macro_rules! add {
        ($($offset:ident)*) => {{$(
            let point = Point::new(centre.x + $offset.dx, centre.y + $offset.dy);
            let index = near_index(point);
            let number = Number(index + first);
            room[kept % FEW] = Square { point, index: Index(index as u64), number };
            kept += usize::from(is_wanted(point));
        )*}};
    }
    match offsets {
        // Most pieces have eight moves, and the compiler would not unroll a loop over them.
        [a, b, c, d, e, f, g, h] => add!(a b c d e f g h),
        _ => {
            for offset in offsets {
                add!(offset);
            }
        }
    }
    kept
}

/// One formula is for the upright sides of a ring and one for the level ones. Where each does not
/// apply, it gives no more than the other.
#[inline(always)]
fn near_index(Point { x, y }: Point) -> i64 {
    let apart = (x - y).abs();
    ((4 * x - 2) * x - apart).max((4 * y - 2) * y + apart)
}

#[cfg(test)]
mod tests {
    use trapped_knight_numbering::Grid;

    use super::*;

    #[test]
    fn the_squares_round_a_point_are_those_found_singly() {
        let few = [(1, 0), (-1, 1), (2, 2), (-3, -3), (40, -39), (-7, 40), (0, -1), (5, 5)];
        let pieces =
            [&few[..], &few[..3]].map(|moves| Piece::from_moves(Grid::Square, moves.to_vec()));
        let pieces = [pieces[0].clone(), pieces[1].clone(), Piece::block(5)].map(Result::unwrap);
        let coordinates = (-20..=20).chain([(1 << 29) - 1, 1 - (1 << 29), 1 << 29, -(1 << 31)]);
        let centres =
            coordinates.clone().flat_map(|x| coordinates.clone().map(move |y| Point::new(x, y)));
        let is_wanted = |point: Point| (point.x + 2 * point.y) % 3 != 1;
        let mut room = Vec::new();
        for &board in Board::ALL {
            let whole = Numbering::new(board);
            for numbering in [whole, whole.counting_from_zero().ending_at(Number(900))] {
                for (centre, piece) in centres.clone().zip(pieces.iter().cycle()) {
                    let listed = list_round(&numbering, piece, centre, &mut room, is_wanted);
                    let wanted =
                        piece.moves().iter().map(|&at| centre + at).filter(|&at| is_wanted(at));
                    let singly: Result<Vec<_>, _> =
                        wanted.filter_map(|point| numbering.square_at(point).transpose()).collect();
                    assert_eq!(
                        listed.map(|len| room[..len].to_vec()),
                        singly.ok(),
                        "{board} round {centre}"
                    );
                }
            }
        }
    }
}
