//! Two labelled axes, and the frame between them.

use super::axis::Axis;
use crate::canvas::{Canvas, Font, Text};
use crate::palette::Palette;
use crate::view::Area;

pub(super) const TEXT_SIZE: f64 = 16.0;

pub(super) struct Axes<'a> {
    font: &'a Font,
    palette: &'a Palette,
    unit: f64,
    across: Axis,
    up: Axis,
    names: [String; 2],
    room: Area,
    /// Inside the axes.
    pub(super) frame: Area,
    /// The part of that which the values span.
    pub(super) field: Area,
}

impl<'a> Axes<'a> {
    /// The horizontal axis comes first.
    pub(super) fn new(
        [across, up]: [Axis; 2],
        names: [String; 2],
        room: Area,
        font: &'a Font,
        palette: &'a Palette,
        unit: f64,
    ) -> Self {
        let size = TEXT_SIZE * unit;
        let left = font.width(&up.widest_label(), size) + size;
        let right = font.width(&across.widest_label(), size) / 2.0;
        let frame = shrunk(room, [left, 2.0 * size, right, 3.2 * size]);
        Self { font, palette, unit, across, up, names, room, frame, field: frame }
    }

    pub(super) fn x(&self, index: i128) -> f64 {
        self.field.left + self.across.fraction(index) * self.field.width
    }

    pub(super) fn y(&self, value: i128) -> f64 {
        self.field.top + (1.0 - self.up.fraction(value)) * self.field.height
    }

    pub(super) fn paint(&self, canvas: &mut impl Canvas) {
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
        let value_name = fitted(&format!("↑ {}{scale}", self.names[1]));
        canvas.text(&value_name, text(self.room.left, frame.top - 0.8 * size, false));
        let index_name = fitted(&format!("{} →", self.names[0]));
        canvas.text(&index_name, text(frame.left + frame.width / 2.0, bottom + 2.8 * size, true));
    }
}

/// By so much at its left, top, right and bottom.
pub(super) fn shrunk(area: Area, [left, top, right, bottom]: [f64; 4]) -> Area {
    Area {
        left: area.left + left,
        top: area.top + top,
        width: (area.width - left - right).max(1.0),
        height: (area.height - top - bottom).max(1.0),
    }
}
