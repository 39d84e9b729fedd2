//! A plot with its axes. Marks are gathered on a grid, so its size does not grow with the terms.

use super::axes::{Axes, TEXT_SIZE, shrunk};
use super::axis::Axis;
use crate::Plot;
use crate::canvas::{Canvas, Font};
use crate::palette::Palette;
use crate::view::Area;

/// Up to this many terms, each has a mark at its exact place.
const FEW_TERMS: usize = 5000;
/// The side of a cell of the grid, in units.
const GRAIN: f64 = 2.5;

pub(super) struct Chart<'a> {
    plot: &'a Plot,
    palette: &'a Palette,
    unit: f64,
    axes: Axes<'a>,
    room: Area,
}

impl<'a> Chart<'a> {
    pub(super) fn new(
        plot: &'a Plot,
        room: Area,
        font: &'a Font,
        palette: &'a Palette,
        unit: f64,
    ) -> Self {
        let across = Axis::linear(plot.indices.iter().chain(&plot.unknown).copied());
        let names = [plot.index_name.clone(), plot.value_name()];
        let mut axes =
            Axes::new([across, Axis::suiting(&plot.values)], names, room, font, palette, unit);
        let padding = 0.6 * (TEXT_SIZE * unit);
        let headroom = if plot.unknown.is_empty() { padding } else { 2.5 * padding };
        axes.field = shrunk(axes.frame, [padding, headroom, padding, padding]);
        Self { plot, palette, unit, axes, room }
    }

    pub(super) fn paint(&self, canvas: &mut impl Canvas) {
        self.axes.paint(canvas);
        for series in 0..self.plot.series_names.len() {
            let values = self.plot.values.iter().skip(series).step_by(self.plot.series_names.len());
            let centres = self
                .plot
                .indices
                .iter()
                .zip(values)
                .map(|(&index, &value)| [self.axes.x(index.into()), self.axes.y(value.into())]);
            canvas.rectangles(&self.marks(centres), Plot::colour(series));
        }
        let top = self.axes.frame.top + 0.5 * TEXT_SIZE * self.unit;
        let unknown = self.plot.unknown.iter().map(|&index| [self.axes.x(index.into()), top]);
        canvas.rectangles(&self.marks(unknown), self.palette.pair[0]);
    }

    fn marks(&self, centres: impl ExactSizeIterator<Item = [f64; 2]>) -> Vec<Area> {
        if centres.len() > FEW_TERMS {
            return self.filled_runs(centres);
        }
        let side = self.unit * (90.0 / (centres.len() as f64).sqrt()).clamp(GRAIN, 8.0);
        centres
            .map(|[x, y]| Area {
                left: x - side / 2.0,
                top: y - side / 2.0,
                width: side,
                height: side,
            })
            .collect()
    }

    /// The cells of the grid that hold a centre, joined down each column.
    fn filled_runs(&self, centres: impl Iterator<Item = [f64; 2]>) -> Vec<Area> {
        let grain = (GRAIN * self.unit).round().max(1.0);
        let cell = |pixel: f64| (pixel / grain) as usize;
        let rows = cell(self.room.top + self.room.height) + 1;
        let mut is_filled = vec![vec![false; rows]; cell(self.room.left + self.room.width) + 1];
        for [x, y] in centres {
            if let Some(filled) =
                is_filled.get_mut(cell(x)).and_then(|column| column.get_mut(cell(y)))
            {
                *filled = true;
            }
        }
        let mut runs = Vec::new();
        for (column, cells) in is_filled.iter().enumerate() {
            let mut top = 0.0;
            for run in cells.chunk_by(|one, next| one == next) {
                let height = run.len() as f64 * grain;
                runs.extend(run[0].then_some(Area {
                    left: column as f64 * grain,
                    top,
                    width: grain,
                    height,
                }));
                top += height;
            }
        }
        runs
    }
}
