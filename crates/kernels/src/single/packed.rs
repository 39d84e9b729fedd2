//! A place in the bitmap, or a move, in one integer.

use std::ops::Add;

use trapped_knight_numbering::{Numbering, Offset, Point};

use super::Sprint;

/// From the high bits down: the shell, the distance along it, y and x, each a signed summand.
///
/// So adding a move to a place gives a place, the least move leads to the lowest number, and the
/// greatest place has the highest number. The fields hold any bitmap up to 2^14 squares across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Packed(pub(super) i64);

impl Packed {
    /// Greater than every move.
    pub(super) const NO_MOVE: Self = Self(i64::MAX);
    pub(super) const Y_SHIFT: u32 = 15;
    const COORDINATE: i64 = (1 << Self::Y_SHIFT) - 1;

    #[inline]
    pub(super) const fn place(local: Offset) -> Self {
        Self((local.dy << Self::Y_SHIFT) + local.dx)
    }

    pub(super) fn movement(offset: Offset, outward: i64, along: i64) -> Self {
        Self((outward << 46) + (along << 30)) + Self::place(offset)
    }

    /// A place's coordinates within the bitmap.
    #[inline]
    pub(super) fn local(self) -> Offset {
        Offset::new(self.0 & Self::COORDINATE, self.0 >> Self::Y_SHIFT & Self::COORDINATE)
    }

    /// A move's offset.
    #[inline]
    pub(super) fn offset(self) -> Offset {
        const MIDDLE: i64 = 1 << (Packed::Y_SHIFT - 1);
        let shifted = (self + Self::place(Offset::new(MIDDLE, MIDDLE))).local();
        Offset::new(shifted.dx - MIDDLE, shifted.dy - MIDDLE)
    }
}

impl Add for Packed {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// The walker, while a kernel has it.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub(super) at: Packed,
    pub(super) highest: Packed,
    pub(super) last_move: Packed,
}

impl Cursor {
    #[inline]
    pub(super) fn new(at: Packed) -> Self {
        Self { at, highest: at, last_move: Packed(0) }
    }

    #[inline]
    pub(super) fn take(&mut self, movement: Packed) {
        let at = self.at + movement;
        *self = Self { at, highest: self.highest.max(at), last_move: movement };
    }

    /// What `steps` steps in one sector came to, with places counted from `origin`. `None` for 0.
    #[inline]
    pub(super) fn sprint(self, steps: u64, origin: Point, numbering: &Numbering) -> Option<Sprint> {
        let largest = numbering.square_at(origin + self.highest.local()).ok()??.number;
        let end = origin + self.at.local();
        let last_move = self.last_move.offset();
        (steps > 0).then_some(Sprint { steps, end, last_move, largest })
    }
}
