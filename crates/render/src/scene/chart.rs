//! A plot with its axes. Marks are gathered on a grid, so its size does not grow with the terms.

use super::axis::Axis;
use crate::Plot;
use crate::canvas::{Canvas, Font, Text};
use crate::palette::Palette;
use crate::view::Area;

const TEXT_SIZE: f64 = 16.0;
/// Up to this many terms, each has a mark at its exact place.
const FEW_TERMS: usize = 5000;
/// The side of a cell of the grid, in units.
const GRAIN: f64 = 2.5;

pub(super) struct Chart<'a> {
    plot: &'a Plot,
    font: &'a Font,
    palette: &'a Palette,
    unit: f64,
    across: Axis,
    up: Axis,
    /// Inside the axes.
    frame: Area,
    /// The part of that which the marks span.
    field: Area,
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
        let up = Axis::suiting(&plot.values);
        let size = TEXT_SIZE * unit;
        let left = font.width(&up.widest_label(), size) + size;
        let right = font.width(&across.widest_label(), size) / 2.0;
        let frame = shrunk(room, [left, 2.0 * size, right, 3.2 * size]);
        let padding = 0.6 * size;
        let headroom = if plot.unknown.is_empty() { padding } else { 2.5 * padding };
        let field = shrunk(frame, [padding, headroom, padding, padding]);
        Self { plot, font, palette, unit, across, up, frame, field, room }
    }

    fn x(&self, index: i128) -> f64 {
        self.field.left + self.across.fraction(index) * self.field.width
    }

    fn y(&self, value: i128) -> f64 {
        self.field.top + (1.0 - self.up.fraction(value)) * self.field.height
    }

    pub(super) fn paint(&self, canvas: &mut impl Canvas) {
        self.paint_axes(canvas);
        for series in 0..self.plot.series_names.len() {
            let values = self.plot.values.iter().skip(series).step_by(self.plot.series_names.len());
            let centres = self
                .plot
                .indices
                .iter()
                .zip(values)
                .map(|(&index, &value)| [self.x(index.into()), self.y(value.into())]);
            canvas.rectangles(&self.marks(centres), Plot::colour(series));
        }
        let top = self.frame.top + 0.5 * TEXT_SIZE * self.unit;
        let unknown = self.plot.unknown.iter().map(|&index| [self.x(index.into()), top]);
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

    fn paint_axes(&self, canvas: &mut impl Canvas) {
        let Self { frame, palette, font, .. } = *self;
        let size = TEXT_SIZE * self.unit;
        let bottom = frame.top + frame.height;
        let text = |x, y, is_centred| Text { at: (x, y), size, colour: palette.ink, is_centred };
        let label_width = font.width(&self.across.widest_label(), size) + 1.5 * size;
        let mut lines = Vec::new();
        for tick in self.across.ticks(((frame.width / label_width) as usize).clamp(2, 9)) {
            lines.push(Area { left: self.x(tick), width: 1.0, ..frame });
            canvas.text(&tick.to_string(), text(self.x(tick), bottom + 1.3 * size, true));
        }
        for tick in self.up.ticks(((frame.height / (2.5 * size)) as usize).clamp(2, 9)) {
            lines.push(Area { top: self.y(tick), height: 1.0, ..frame });
            let label = tick.to_string();
            let left = frame.left - font.width(&label, size) - 0.5 * size;
            canvas.text(&label, text(left, self.y(tick) + 0.35 * size, false));
        }
        canvas.rectangles(&lines, palette.tints[2]);
        canvas.polygon(&frame.corners(), None, Some((palette.neutral, 1.0)));
        let scale = if self.up.is_logarithmic { " (logarithmic)" } else { "" };
        let fitted = |name: &str| font.wrap(name, size, self.room.width, 1).concat();
        let value_name = fitted(&format!("↑ {}{scale}", self.plot.value_name()));
        canvas.text(&value_name, text(self.room.left, frame.top - 0.8 * size, false));
        let index_name = fitted(&format!("{} →", self.plot.index_name));
        canvas.text(&index_name, text(frame.left + frame.width / 2.0, bottom + 2.8 * size, true));
    }
}

/// By so much at its left, top, right and bottom.
fn shrunk(area: Area, [left, top, right, bottom]: [f64; 4]) -> Area {
    Area {
        left: area.left + left,
        top: area.top + top,
        width: (area.width - left - right).max(1.0),
        height: (area.height - top - bottom).max(1.0),
    }
}
