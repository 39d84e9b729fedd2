//! The wedge of a board between two neighboring corners of its shells.

use trapped_knight_numbering::{Index, Numbering, Offset, Point};
use trapped_knight_visited::dense::SHORT_LEAP;

use super::packed::Packed;

fn cross(a: Offset, b: Offset) -> i64 {
    a.dx * b.dy - a.dy * b.dx
}

/// All the sectors of a board. Some boards have none.
#[derive(Clone, Debug)]
pub(super) struct Sectors {
    pub(super) numbering: Numbering,
    pub(super) all: Vec<Sector>,
}

impl Sectors {
    pub(super) fn new(numbering: Numbering, moves: &[Offset]) -> Self {
        let last = numbering.last().map_or(i64::MAX, |last| last.0) - numbering.first().0;
        let last_shell = numbering.layout().shell(Index(last as u64));
        let sides = numbering.layout().outline().unwrap_or_default().windows(2);
        Self {
            numbering,
            all: sides.map(|side| Sector::new(side[0], side[1], last_shell, moves)).collect(),
        }
    }

    /// The position of the sector that holds a point.
    #[inline]
    pub(super) fn side_of(&self, point: Point) -> Option<usize> {
        self.all.iter().position(|sector| sector.holds(point))
    }

    /// A label that two points share only if the same targets exist from both, and their numbers
    /// come in the same order. `None` near the origin and near the board's last shell.
    #[inline]
    pub(super) fn order_at(&self, point: Point) -> Option<u32> {
        let label = |(sector, side): (&Sector, u32)| Some(side << 16 | sector.order_at(point)?);
        self.all.iter().zip(0..).find_map(label)
    }
}

/// A point's distances from the two rays, `past` the first and `short` of the second, are linear
/// in the point. Their sum is proportional to its shell, and `past` orders a shell.
#[derive(Clone, Debug)]
pub(super) struct Sector {
    rays: (Offset, Offset),
    /// The greatest `past + short` on a shell that exists whole.
    ceiling: i64,
    /// The most that one move changes `past`, `short` or their sum.
    drift: i64,
    moves: Vec<Packed>,
}

impl Sector {
    fn new(first: Offset, second: Offset, last_shell: u64, moves: &[Offset]) -> Self {
        let per_shell = cross(first, second);
        let changes =
            || moves.iter().map(|&offset| (offset, cross(first, offset), cross(offset, second)));
        let drift =
            changes().map(|(_, past, short)| past.max(short).max(past + short)).max().unwrap_or(1);
        let pack =
            |(offset, past, short)| Packed::movement(offset, (past + short) / per_shell, past);
        let ceiling = (last_shell as i64 - 1) * per_shell;
        Self { rays: (first, second), ceiling, drift, moves: changes().map(pack).collect() }
    }

    pub(super) fn moves(&self) -> &[Packed] {
        &self.moves
    }

    /// What an offset adds to `past` and to `short`.
    #[inline]
    fn distances(&self, offset: Offset) -> (i64, i64) {
        (cross(self.rays.0, offset), cross(offset, self.rays.1))
    }

    /// Every shell is the same line scaled up. So beside a ray, and well away from the other, the
    /// order depends only on the distance from that ray.
    #[inline]
    fn order_at(&self, point: Point) -> Option<u32> {
        let (past, short) = self.distances(point - Point::ORIGIN);
        let near = past.min(short);
        let far = past.max(short);
        let clear = self.drift + 1;
        // No short move crosses more shells than this, in any sector.
        let headroom = 2 * SHORT_LEAP * cross(self.rays.0, self.rays.1);
        let is_known = near >= 0
            && (near >= clear || far >= 4 * clear)
            && past + short + headroom <= self.ceiling;
        is_known.then(|| (past.min(clear) << 8 | short.min(clear)) as u32)
    }

    #[inline]
    fn clearance(&self, point: Point) -> i64 {
        let (past, short) = self.distances(point - Point::ORIGIN);
        (past.min(short) - 1).min(self.ceiling - past - short)
    }

    /// Whether every target from `point` lies strictly inside, on a whole shell.
    #[inline]
    fn holds(&self, point: Point) -> bool {
        self.clearance(point) >= self.drift
    }

    /// For how many steps from `point` that is sure to be so.
    #[inline]
    pub(super) fn safe_steps(&self, point: Point) -> u64 {
        (self.clearance(point) / self.drift).max(0) as u64
    }
}
