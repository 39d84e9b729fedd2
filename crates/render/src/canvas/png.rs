use std::io;

use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};
use trapped_knight_numbering::{Grid, Point};

use super::{Canvas, Font, Text};
use crate::palette::Colour;
use crate::view::{Area, View};

/// The rasteriser slows down sharply on long paths that cross themselves.
const POINTS_PER_STROKE: usize = 64;

pub(crate) struct Png {
    pixmap: Pixmap,
    font: Font,
    clip: Option<(Area, Mask)>,
}

fn paint(colour: Colour) -> Paint<'static> {
    let [red, green, blue] = colour.channels();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn path(points: impl IntoIterator<Item = (f64, f64)>, is_closed: bool) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let mut points = points.into_iter().map(|(x, y)| (x as f32, y as f32));
    points.next().map(|(x, y)| builder.move_to(x, y))?;
    points.for_each(|(x, y)| builder.line_to(x, y));
    if is_closed {
        builder.close();
    }
    builder.finish()
}

impl Png {
    pub(crate) fn new((width, height): (u32, u32)) -> Option<Self> {
        Some(Self { pixmap: Pixmap::new(width, height)?, font: Font::new(), clip: None })
    }

    pub(crate) fn finish(self) -> io::Result<Vec<u8>> {
        self.pixmap.encode_png().map_err(io::Error::other)
    }

    /// Row by row. The paper is under every one, so none is transparent.
    pub(super) fn pixels(&self) -> impl Iterator<Item = [u8; 3]> {
        self.pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
    }

    fn fill(&mut self, path: Option<&Path>, paint: &Paint, transform: Transform) {
        if let Some(path) = path {
            self.pixmap.fill_path(
                path,
                paint,
                FillRule::Winding,
                transform,
                self.clip.as_ref().map(|clip| &clip.1),
            );
        }
    }

    fn stroke(&mut self, path: Option<&Path>, colour: Colour, width: f64) {
        let stroke = Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path {
            let mask = self.clip.as_ref().map(|clip| &clip.1);
            self.pixmap.stroke_path(path, &paint(colour), &stroke, Transform::identity(), mask);
        }
    }

    /// Sets whole pixels: at least one for each cell, and with no seams between cells.
    fn blocks(&mut self, view: &View, points: &[Point], colour: Colour) {
        let [red, green, blue] = colour.channels();
        let colour = ColorU8::from_rgba(red, green, blue, 255).premultiply();
        let half = view.cell() / 2.0;
        let stride = self.pixmap.width() as usize;
        let rows = self.pixmap.height() as usize;
        let area = self.clip.as_ref().map_or(view.area, |clip| clip.0);
        let span = |centre: f64, low: f64, len: f64, limit: usize| {
            let first = (centre - half + 0.5) as i64;
            let end = ((centre + half + 0.5) as i64).max(first + 1).min((low + len + 1.0) as i64);
            first.max(low as i64) as usize..(end.max(0) as usize).min(limit)
        };
        let pixels = self.pixmap.pixels_mut();
        for (x, y) in points.iter().map(|&point| view.pixel(point)) {
            for row in span(y, area.top, area.height, rows) {
                span(x, area.left, area.width, stride)
                    .for_each(|column| pixels[row * stride + column] = colour);
            }
        }
    }
}

impl Canvas for Png {
    const CAPACITY: Option<u64> = None;

    fn clip(&mut self, area: Option<Area>) {
        self.clip = area.and_then(|area| {
            let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height())?;
            mask.fill_path(
                &path(area.corners(), true)?,
                FillRule::Winding,
                false,
                Transform::identity(),
            );
            Some((area, mask))
        });
    }

    fn polygon(
        &mut self,
        corners: &[(f64, f64)],
        fill: Option<Colour>,
        edge: Option<(Colour, f64)>,
    ) {
        let outline = path(corners.iter().copied(), true);
        if let Some(fill) = fill {
            self.fill(outline.as_ref(), &paint(fill), Transform::identity());
        }
        if let Some((colour, width)) = edge {
            self.stroke(outline.as_ref(), colour, width);
        }
    }

    fn rectangles(&mut self, areas: &[Area], colour: Colour) {
        let paint = paint(colour);
        for area in areas {
            self.fill(path(area.corners(), true).as_ref(), &paint, Transform::identity());
        }
    }

    fn text(&mut self, text: &str, Text { at: (x, y), size, colour, is_centred }: Text) {
        let left = if is_centred { x - self.font.width(text, size) / 2.0 } else { x };
        let scale = self.font.scale(size) as f32;
        let transform = Transform::from_row(scale, 0.0, 0.0, -scale, left as f32, y as f32);
        self.fill(self.font.outline(text).as_ref(), &paint(colour), transform);
    }

    fn line(&mut self, view: &View, points: &[Point], colour: Colour, width: f64) {
        for first in (0..points.len()).step_by(POINTS_PER_STROKE) {
            let piece = points[first..].iter().take(POINTS_PER_STROKE + 1);
            self.stroke(path(piece.map(|&point| view.pixel(point)), false).as_ref(), colour, width);
        }
    }

    fn cells(&mut self, view: &View, points: &[Point], colour: Colour) {
        if view.lattice.0 != Grid::Hex || view.cell() < 3.0 {
            return self.blocks(view, points, colour);
        }
        // Smoothing the edges of small cells would leave seams between them.
        let paint = Paint { anti_alias: view.cell() > 12.0, ..paint(colour) };
        for (x, y) in points.iter().map(|&point| view.pixel(point)) {
            let corners = view
                .lattice
                .outline()
                .iter()
                .map(|(dx, dy)| (x + dx * view.scale, y + dy * view.scale));
            self.fill(path(corners, true).as_ref(), &paint, Transform::identity());
        }
    }
}
