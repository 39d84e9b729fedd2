//! Without the built-in font, the width of a text is only estimated.

/// About the width of a digit of DejaVu Sans, as a part of its size.
const AVERAGE_WIDTH: f64 = 0.63;

pub(crate) struct Font;

impl Font {
    pub(crate) fn new() -> Self {
        Self
    }

    pub(crate) fn width(&self, text: &str, size: f64) -> f64 {
        AVERAGE_WIDTH * size * text.chars().count() as f64
    }
}
