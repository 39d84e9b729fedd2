//! Asking about several points round one at once.

use trapped_knight_spiral::{Offset, Point};

use crate::Visited;
use crate::dense::{SHORT_LEAP, block_bit};
use crate::sight::columns_from;

/// Up to 64 offsets, prepared so that the points at them can be probed together.
#[derive(Clone, Debug)]
pub struct Stencil {
    offsets: Vec<Offset>,
    reach: i64,
    /// For short offsets, all their bits among the 8×8 points from 3 below and left; otherwise 0.
    bits: u64,
}

#[inline]
fn position(offset: Offset) -> u32 {
    ((offset.dy + SHORT_LEAP) * 8 + offset.dx + SHORT_LEAP) as u32
}

impl Stencil {
    /// As many stencils as it takes to hold these offsets, 64 to each. They must all differ, and be
    /// within [`Visited::COORDINATE_BOUND`].
    pub fn covering(offsets: &[Offset]) -> Vec<Self> {
        let stencil = |offsets: &[Offset]| {
            let reach = offsets.iter().map(|at| at.dx.abs().max(at.dy.abs())).max().unwrap_or(0);
            let short = offsets.iter().filter(|_| reach <= SHORT_LEAP);
            let bits = short.fold(0, |bits, &offset| bits | 1 << position(offset));
            Self { offsets: offsets.to_vec(), reach, bits }
        };
        offsets.chunks(64).map(stencil).collect()
    }

    /// The greatest of its offsets in x or y.
    #[inline]
    pub fn reach(&self) -> i64 {
        self.reach
    }

    /// Its offsets, in the order given.
    #[inline]
    pub fn offsets(&self) -> &[Offset] {
        &self.offsets
    }

    #[inline(always)]
    fn count(&self, test: impl Fn(Offset) -> bool) -> u32 {
        self.offsets.iter().map(|&offset| u32::from(test(offset))).sum()
    }
}

impl Visited {
    /// A quicker [`is_blocked`](Self::is_blocked) for the points within `reach` of `centre`, in x
    /// and in y. For other points it may be wrong, or panic.
    #[inline]
    pub fn blocked_round(&self, centre: Point, reach: i64) -> impl Fn(Point) -> bool {
        let view = (reach <= SHORT_LEAP).then(|| self.view(centre));
        move |point| match view {
            Some(view) => view >> position(point - centre) & 1 == 1,
            None => self.is_blocked(point),
        }
    }

    /// Quicker still than [`blocked_round`](Self::blocked_round), if the [`focus`](Self::focus) is
    /// on all those points.
    #[inline(always)]
    pub fn blocked_in_focus(
        &self,
        centre: Point,
        reach: i64,
    ) -> Option<impl Fn(Point) -> bool + Copy> {
        if !(self.window.surrounds(centre) && reach <= self.window.margin) {
            return None;
        }
        let bitmap = &self.window.bitmap;
        let blocks = &bitmap.blocks[..];
        let stride = bitmap.stride() as i64;
        let block = move |point: Point| (point.y >> 3) * stride + (point.x >> 3);
        let first = block(bitmap.origin());
        Some(move |point: Point| {
            blocks[(block(point) - first) as usize] & block_bit(point.x, point.y) != 0
        })
    }

    /// How many of the points at the stencil's offsets from `centre` have had any visit.
    #[inline(always)]
    pub fn count_round(&self, centre: Point, stencil: &Stencil) -> u32 {
        match self.sight.as_ref().and_then(|sight| sight.view(centre)) {
            Some(view) if stencil.bits != 0 && self.counts.is_none() => {
                (view & stencil.bits).count_ones()
            }
            _ => self.count_unseen(centre, stencil),
        }
    }

    /// The sum of [`count_round`](Self::count_round) over several stencils.
    #[inline(never)]
    pub fn count_round_all(&self, centre: Point, stencils: &[Stencil]) -> u32 {
        stencils.iter().map(|stencil| self.count_round(centre, stencil)).sum()
    }

    #[inline(never)]
    fn count_unseen(&self, centre: Point, stencil: &Stencil) -> u32 {
        if self.counts.is_none() && stencil.bits != 0 {
            return (self.view(centre) & stencil.bits).count_ones();
        } else if self.counts.is_none()
            && let Some(is_blocked) = self.blocked_in_focus(centre, stencil.reach)
        {
            return stencil.count(|offset| is_blocked(centre + offset));
        }
        let is_visited =
            |offset| centre.checked_add(offset).is_some_and(|point| self.is_visited(point));
        stencil.count(is_visited)
    }

    /// The 8×8 points from 3 below and left of `centre`, cut from the four blocks that they lie in.
    #[inline(always)]
    fn view(&self, centre: Point) -> u64 {
        let corner =
            Point::new(centre.x.wrapping_sub(SHORT_LEAP), centre.y.wrapping_sub(SHORT_LEAP));
        let bitmap = &self.window.bitmap;
        let (x, y) = self.window.bitmap.local(corner);
        let (width, height) = bitmap.size();
        let [left, right, upper_left, upper_right] =
            if x.min(y) >= 0 && x < width - 8 && y < height - 8 {
                let stride = bitmap.stride();
                let near = &bitmap.blocks[y as usize / 8 * stride + x as usize / 8..][..stride + 2];
                [near[0], near[1], near[stride], near[stride + 1]]
            } else {
                self.four_blocks(corner)
            };
        let columns = (x & 7) as u32;
        let rows = (y & 7) as u32;
        let lowered = |lower: u64, upper: u64| lower >> (8 * rows) | upper << 1 << (63 - 8 * rows);
        columns_from(columns, lowered(left, upper_left), lowered(right, upper_right))
    }

    #[inline(never)]
    fn four_blocks(&self, corner: Point) -> [u64; 4] {
        let block =
            |(dx, dy)| self.block(Point::new(corner.x.wrapping_add(dx), corner.y.wrapping_add(dy)));
        [(0, 0), (8, 0), (0, 8), (8, 8)].map(block)
    }
}
