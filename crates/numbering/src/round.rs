//! Numbering the squares round one square together, which a walker does in every step.

use trapped_knight_spiral::{Index, Offset, Point};

use crate::{Board, Layout, Number, Numbering, Square, TooFar};

/// Nothing overflows on the square spiral if a centre and its offsets are nearer than this.
const NEAR: u64 = 1 << 29;
/// Up to this many points, it is quicker to number them all than to pick out the wanted ones.
const FEW: usize = 8;

impl Numbering {
    /// Fills `squares` with those at some offsets from `centre`, in order, leaving out what is off
    /// the board or not wanted. After an error it has those that came before.
    ///
    /// No offset may be longer than `reach` in x or y, or its number may be wrong.
    #[inline(always)]
    pub fn list_round(
        &self,
        squares: &mut Vec<Square>,
        (centre, reach): (Point, i64),
        offsets: &[Offset],
        is_wanted: impl Fn(Point) -> bool,
    ) -> Result<(), TooFar> {
        let (Point { x, y }, first) = (centre, self.first().0);
        let is_near =
            x.unsigned_abs() | y.unsigned_abs() | reach as u64 | first as u64 >> 30 < NEAR;
        let is_usual = matches!(self.layout(), Layout::Named(Board::SquareSpiral));
        if !(is_usual && is_near && offsets.len() <= FEW) {
            return self.list_wanted(squares, centre, offsets, is_wanted);
        }
        squares.resize(FEW, Square { point: centre, index: Index(0), number: Number(0) });
        let (room, mut kept) = (&mut squares[..FEW], 0);
        for offset in offsets {
            let point @ Point { x, y } = Point::new(x + offset.dx, y + offset.dy);
            // One formula is for the upright sides of a ring and one for the level ones. Where
            // each does not apply, it gives no more than the other.
            let apart = (x - y).abs();
            let index = ((4 * x - 2) * x - apart).max((4 * y - 2) * y + apart);
            room[kept % FEW] =
                Square { point, index: Index(index as u64), number: Number(index + first) };
            // What is wanted is hard to foresee, so nothing branches on it.
            kept += usize::from(is_wanted(point));
        }
        squares.truncate(kept);
        if let Some(last) = self.last() {
            squares.retain(|square| square.number <= last);
        }
        Ok(())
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
                if let Some(square) =
                    self.square_at(point(&offsets[wanted.trailing_zeros() as usize]))?
                {
                    squares.push(square);
                }
                wanted &= wanted - 1;
            }
        }
        Ok(())
    }
}
