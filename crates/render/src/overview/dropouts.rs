//! Finds the walkers that got stuck on the way, by the turns that they miss.

use trapped_knight_numbering::Point;
use trapped_knight_walker::{Setup, WalkError};

/// A walker that cannot move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stuck {
    /// From 1.
    pub(crate) walker: u32,
    /// How many steps had been taken, by all the walkers, when its turn came.
    pub(crate) after: u64,
    pub(crate) point: Point,
}

pub(super) struct Dropouts {
    /// Where each walker stands. It is empty unless several are shown.
    points: Vec<Point>,
    is_out: Vec<bool>,
    next: usize,
    pub(super) stuck: Vec<Stuck>,
}

impl Dropouts {
    pub(super) fn new(setup: &Setup) -> Result<Self, WalkError> {
        let shows_several = setup.walkers() > 1 && setup.reported().is_none();
        let walkers = if shows_several { setup.walkers() as usize } else { 0 };
        let points = vec![setup.start()?.point; walkers];
        Ok(Self { points, is_out: vec![false; walkers], next: 0, stuck: Vec::new() })
    }

    /// `walker` counts from 0.
    #[inline]
    pub(super) fn step(&mut self, step: u64, walker: usize, to: Point) {
        if !self.points.is_empty() {
            self.pass_to(walker, step - 1);
            self.points[walker] = to;
            self.next = (walker + 1) % self.points.len();
        }
    }

    /// Those whose turns came before this walker's, after so many steps, are out.
    pub(super) fn pass_to(&mut self, walker: usize, after: u64) {
        while self.next != walker && !self.points.is_empty() {
            if !std::mem::replace(&mut self.is_out[self.next], true) {
                self.stuck.push(Stuck {
                    walker: self.next as u32 + 1,
                    after,
                    point: self.points[self.next],
                });
            }
            self.next = (self.next + 1) % self.points.len();
        }
    }
}
