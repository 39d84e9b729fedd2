//! Everything that a step in one sector looks up.

use trapped_knight_numbering::{Offset, Point};

use super::sight::{Sight, target_bit};
use crate::five_by_five::REACH;
use crate::single::packed::Packed;
use crate::single::sector::Sector;
use trapped_knight_visited::dense::OverlappingCells;

/// How far a walker may still go toward each ray of its sector, and how many more steps it may take.
/// They are three fields of one integer, so that one addition and one test serve them all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fence(i64);

impl Fence {
    const BITS: u32 = 21;
    const SIGN: i64 = 1 << (Self::BITS - 1);
    pub(super) const MAX_STEPS: u64 = Self::SIGN as u64;

    /// For at least one step, and for distances within the cells.
    #[inline]
    pub(super) fn new((past, short): (i64, i64), steps: u64) -> Self {
        Self::of(past, short, steps as i64 - 1)
    }

    const fn of(past: i64, short: i64, steps: i64) -> Self {
        Self((past << (2 * Self::BITS)) + (short << Self::BITS) + steps)
    }

    #[inline]
    pub(super) fn after(self, step: Self) -> Self {
        Self(self.0 + step.0)
    }

    #[inline]
    pub(super) fn is_crossed(self) -> bool {
        self.0 & Self::of(Self::SIGN, Self::SIGN, Self::SIGN).0 != 0
    }

    #[inline]
    pub(super) fn steps_left(self) -> u64 {
        (self.0 + 1) as u64 % (1 << Self::BITS)
    }
}

/// The arrays of 256 describe the lowest free move, for each set of blocked targets.
#[derive(Clone, Debug)]
pub(super) struct Hops {
    pub(super) sight: Sight,
    /// [`Packed::NO_MOVE`] if there is none.
    pub(super) movement: [Packed; 256],
    pub(super) fence: [Fence; 256],
    /// With no move it is the walker's own, whose set is then not plain.
    pub(super) target_bit: [u8; 256],
    /// The set with that move's target blocked as well.
    pub(super) without: [u8; 256],
    /// Whether a target with this set is sure to be taken, and has a move in its turn.
    pub(super) is_plain: [bool; 256],
    /// For each corner of a view, the change of quad to the square at its centre.
    pub(super) quad: [isize; 64],
}

impl Hops {
    pub(super) fn new(sector: &Sector, sight: &Sight) -> Self {
        let quad = |corner: usize| {
            let centre = Point::new(corner as i64 % 8 - REACH, corner as i64 / 8 - REACH);
            OverlappingCells::quad_of(centre) as isize
                - OverlappingCells::quad_of(Point::ORIGIN) as isize
        };
        let mut hops = Self {
            sight: sight.clone(),
            movement: [Packed::NO_MOVE; 256],
            fence: [Fence::default(); 256],
            target_bit: [target_bit(Offset::ZERO) as u8; 256],
            without: [0; 256],
            is_plain: [false; 256],
            quad: std::array::from_fn(quad),
        };
        for &movement in sector.moves() {
            let offset: Offset = movement.offset();
            let (past, short) = sector.distances(offset);
            let own = sight.set_of(offset);
            for set in (0..256).filter(|set| set & own == 0) {
                if movement < hops.movement[set] {
                    hops.movement[set] = movement;
                    hops.fence[set] = Fence::of(past, short, -1);
                    hops.target_bit[set] = target_bit(offset) as u8;
                    hops.without[set] = (set | own) as u8;
                    hops.is_plain[set] = sight.rank(set) == 0;
                }
            }
        }
        hops
    }
}
