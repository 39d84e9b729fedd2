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

    /// Breaks a text at spaces into at most `max_lines`, and ends it with `…` if it is cut.
    pub(crate) fn wrap(&self, text: &str, size: f64, width: f64, max_lines: usize) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() && lines.len() < max_lines {
            let mut used = 0.0;
            let overflow = rest.char_indices().skip(1).find(|&(_, c)| {
                used += self.width(c.encode_utf8(&mut [0; 4]), size);
                used > width - 2.0 * size
            });
            let end = overflow.map_or(rest.len(), |(end, _)| rest[..end].rfind(' ').unwrap_or(end));
            let is_cut = end < rest.len() && lines.len() + 1 == max_lines;
            lines.push(format!("{}{}", &rest[..end], if is_cut { "…" } else { "" }));
            rest = rest[end..].trim_start();
        }
        lines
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
