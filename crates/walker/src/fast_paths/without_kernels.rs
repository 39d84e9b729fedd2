//! No fast path ever takes over.

use std::sync::atomic::AtomicBool;

use trapped_knight_visited::Visited;

use super::{Position, Sprint};
use crate::batch::{Done, walk_alone};
use crate::{Point, Setup, Square};

#[derive(Clone, Debug)]
pub(crate) struct FastPath;

impl FastPath {
    pub(crate) fn new(Setup { pace: _pace, .. }: &Setup, _start: Square) -> Self {
        Self
    }

    pub(crate) fn exists(&self) -> bool {
        false
    }

    pub(crate) fn run(
        &mut self,
        _visited: &mut Visited,
        Position { at: _at, previous: _previous, steps: _steps }: Position,
        _max_steps: u64,
        _visit: Option<&mut dyn FnMut(Point)>,
    ) -> Option<Sprint> {
        None
    }

    pub(crate) fn kernel(&self) -> Option<&'static str> {
        None
    }

    pub(crate) fn memory(&self) -> usize {
        0
    }
}

#[derive(Debug)]
pub(crate) struct FastBatch;

impl FastBatch {
    pub(crate) fn new(_shares: bool) -> Self {
        Self
    }

    pub(crate) fn run(
        &mut self,
        walks: &mut dyn Iterator<Item = (u64, Setup)>,
        stop: &AtomicBool,
        done: Done,
    ) {
        for (name, setup) in walks {
            if let Some(result) = walk_alone(&setup, stop, None).transpose() {
                done(name, result);
            }
        }
    }
}
