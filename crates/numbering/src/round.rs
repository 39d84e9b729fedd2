//! Numbering the squares round one square together, which a walker does in every step.

use trapped_knight_spiral::{Index, Offset, Point};

use crate::{Board, Layout, Number, Numbering, Square, TooFar};

/// Nothing overflows on the square spiral if a centre and its offsets are nearer than this.
const NEAR: i64 = 1 << 29;
/// Up to this many points, it is quicker to number them all than to pick out the wanted ones.
const FEW: usize = 8;

impl Numbering {
    /// Lists the squares at some offsets from `centre`, in order, leaving out what is off the board
    /// or not wanted. They are the first in `room`, which grows as needed. It gives how many there
    /// are, and the error that cut them short if one did.
    ///
    /// No offset may be longer than `reach` in x or y, or its number may be wrong.
    #[inline(always)]
    pub fn list_round(
        &self,
        room: &mut Vec<Square>,
        (centre, reach): (Point, i64),
        offsets: &[Offset],
        is_wanted: impl Fn(Point) -> bool,
    ) -> (usize, Result<(), TooFar>) {
        let (Point { x, y }, first) = (centre, self.first().0);
        let sizes = x.wrapping_add(NEAR) | y.wrapping_add(NEAR) | reach | reach << 1 | first >> 30;
        let is_near = (0..2 * NEAR).contains(&sizes);
        let is_usual = matches!(self.layout(), Layout::Named(Board::SquareSpiral));
        if !(is_usual && is_near && offsets.len() <= FEW) {
            let listed = self.list_wanted(room, centre, offsets, is_wanted);
            return (room.len(), listed);
        }
        if room.len() < FEW {
            room.resize(FEW, Square { point: centre, index: Index(0), number: Number(0) });
        }
        let few = room.first_chunk_mut().expect("it has just been made long enough");
        let mut kept = on_the_square_spiral(few, (centre, first), offsets, is_wanted);
        if let Some(last) = self.last() {
            room.truncate(kept);
            room.retain(|square| square.number <= last);
            kept = room.len();
        }
        (kept, Ok(()))
    }

    #[inline(never)]
    fn list_wanted(
        &self,
        squares: &mut Vec<Square>,
        centre: Point,
        offsets: &[Offset],
        is_wanted: impl Fn(Point) -> bool,
    ) -> Result<(), TooFar> {
        squares.clear();
        let point = |offset: &Offset| Point::new(centre.x + offset.dx, centre.y + offset.dy);
        for offsets in offsets.chunks(64) {
            let bits = offsets.iter().rev().map(|offset| u64::from(is_wanted(point(offset))));
            let mut wanted = bits.fold(0, |wanted, bit| 2 * wanted + bit);
            while wanted != 0 {
                let offset = &offsets[wanted.trailing_zeros() as usize];
                if let Some(square) = self.square_at(point(offset))? {
                    squares.push(square);
                }
                wanted &= wanted - 1;
            }
        }
        Ok(())
    }
}

/// Numbers every point, and keeps the wanted ones without a branch, since they are hard to foresee.
#[inline(always)]
fn on_the_square_spiral(
    room: &mut [Square; FEW],
    (centre, first): (Point, i64),
    offsets: &[Offset],
    is_wanted: impl Fn(Point) -> bool,
) -> usize {
    let mut kept = 0;
    macro_rules! add {
        ($($offset:ident)*) => {{$(
            let point = Point::new(centre.x + $offset.dx, centre.y + $offset.dy);
            let index = near_index(point);
            let (index, number) = (Index(index as u64), Number(index + first));
            room[kept % FEW] = Square { point, index, number };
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
