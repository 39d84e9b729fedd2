//! The built-in font. It sets the text of a PNG, and measures that of an SVG too.

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

pub(crate) struct Font(Face<'static>);

impl Font {
    pub(crate) fn new() -> Self {
        Self(Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is valid"))
    }

    /// Each glyph, and its advance in units of the font.
    fn glyphs(&self, text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
        let glyphs = text
            .chars()
            .map(|c| self.0.glyph_index(if c.is_control() { ' ' } else { c }).unwrap_or_default());
        glyphs.map(|glyph| (glyph, self.0.glyph_hor_advance(glyph).unwrap_or(0).into()))
    }

    pub(super) fn scale(&self, size: f64) -> f64 {
        size / f64::from(self.0.units_per_em())
    }

    pub(crate) fn width(&self, text: &str, size: f64) -> f64 {
        self.glyphs(text).map(|(_, advance)| f64::from(advance)).sum::<f64>() * self.scale(size)
    }

    /// The outline of a text, in units of the font with y up.
    pub(super) fn outline(&self, text: &str) -> Option<Path> {
        let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
        for (glyph, advance) in self.glyphs(text) {
            self.0.outline_glyph(glyph, &mut pen);
            pen.left += advance;
        }
        pen.path.finish()
    }
}

struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
