use std::collections::BTreeMap;

use trapped_knight_numbering::Point;

use super::USE_PNG;
use crate::RenderError;
use crate::canvas::Canvas;
use crate::error::at_most;
use crate::palette::Colour;
use crate::view::View;

const BATCH_LEN: usize = 2000;

/// Gathers squares by colour, and paints them a batch at a time.
pub(super) struct Cells<'a> {
    view: &'a View,
    batches: BTreeMap<Colour, Vec<Point>>,
    count: u64,
}

impl<'a> Cells<'a> {
    pub(super) fn new(view: &'a View) -> Self {
        Self { view, batches: BTreeMap::new(), count: 0 }
    }

    pub(super) fn add<C: Canvas>(
        &mut self,
        canvas: &mut C,
        point: Point,
        colour: Colour,
    ) -> Result<(), RenderError> {
        let batch = self.batches.entry(colour).or_default();
        batch.push(point);
        if batch.len() == BATCH_LEN {
            canvas.cells(self.view, &std::mem::take(batch), colour);
        }
        self.count += 1;
        at_most(self.count, C::CAPACITY.unwrap_or(u64::MAX), "squares", USE_PNG)
    }

    pub(super) fn finish(self, canvas: &mut impl Canvas) {
        self.batches.iter().for_each(|(&colour, points)| canvas.cells(self.view, points, colour));
    }
}
