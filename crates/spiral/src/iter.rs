use core::iter::FusedIterator;
use core::ops::RangeInclusive;

use crate::{Index, Point, Spiral};

/// The points of a spiral in order, up to index `u64::MAX`. See [`Spiral::points`].
#[derive(Clone, Debug)]
pub struct Points {
    spiral: Spiral,
    indices: RangeInclusive<u64>,
}

impl Points {
    pub(crate) fn new(spiral: Spiral, start: Index) -> Self {
        Self { spiral, indices: start.0..=u64::MAX }
    }

    fn at(&self, index: Option<u64>) -> Option<Point> {
        index.map(|index| self.spiral.point(Index(index)))
    }
}

impl Iterator for Points {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<Point> {
        let index = self.indices.nth(n);
        self.at(index)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }

    fn count(self) -> usize {
        self.indices.count()
    }

    fn last(mut self) -> Option<Point> {
        let index = self.indices.next_back();
        self.at(index)
    }
}

impl FusedIterator for Points {}

/// The points of one ring in order. See [`Spiral::ring`].
#[derive(Clone, Debug)]
pub struct Ring(Points);

impl Ring {
    pub(crate) fn new(spiral: Spiral, indices: RangeInclusive<u64>) -> Self {
        Self(Points { spiral, indices })
    }
}

impl Iterator for Ring {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        self.0.next()
    }

    fn nth(&mut self, n: usize) -> Option<Point> {
        self.0.nth(n)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    fn count(self) -> usize {
        self.0.count()
    }

    fn last(self) -> Option<Point> {
        self.0.last()
    }
}

impl DoubleEndedIterator for Ring {
    fn next_back(&mut self) -> Option<Point> {
        self.nth_back(0)
    }

    fn nth_back(&mut self, n: usize) -> Option<Point> {
        let index = self.0.indices.nth_back(n);
        self.0.at(index)
    }
}

// The outermost rings have more cells than a 32-bit `usize` can count.
#[cfg(target_pointer_width = "64")]
impl ExactSizeIterator for Ring {}

impl FusedIterator for Ring {}
