//! The title, the caption and the legend.

use crate::canvas::{Canvas, Font, Text};
use crate::legend::{Key, Legend};
use crate::palette::{BANDS, Colour, Palette};
use crate::view::Area;

enum Item {
    Text(String, Text),
    Key(Key, (f64, f64)),
    Ramp(Area),
}

/// Items laid out from (0, 0), and where that is in the picture.
pub(super) struct Panel {
    items: Vec<Item>,
    palette: Palette,
    unit: f64,
    height: f64,
    origin: (f64, f64),
}

const TITLE_SIZE: f64 = 27.0;
const TEXT_SIZE: f64 = 17.0;
/// A longer text is cut.
const MAX_LINES: usize = 5;

impl Panel {
    pub(super) fn new(
        font: &Font,
        palette: &Palette,
        unit: f64,
        width: f64,
        title: &str,
        captions: &[String],
        legend: &Legend,
    ) -> Self {
        let mut panel =
            Self { items: Vec::new(), palette: *palette, unit, height: 0.0, origin: (0.0, 0.0) };
        panel.add_paragraph(font, title, TITLE_SIZE * unit, width);
        panel.height += 6.0 * unit;
        captions
            .iter()
            .for_each(|caption| panel.add_paragraph(font, caption, TEXT_SIZE * unit, width));
        if let Some((name, ticks)) = &legend.ramp {
            panel.add_ramp(font, name, ticks, width);
        }
        panel.add_keys(font, &legend.keys, width);
        panel
    }

    pub(super) fn height(&self) -> f64 {
        self.height
    }

    pub(super) fn place(&mut self, left: f64, top: f64) {
        self.origin = (left, top);
    }

    /// Puts a text on the line that ends at the current height.
    fn add_text(&mut self, text: String, left: f64, size: f64, colour: Colour) {
        self.items.push(Item::Text(
            text,
            Text { at: (left, self.height - 0.35 * size), size, colour, is_centred: false },
        ));
    }

    fn add_paragraph(&mut self, font: &Font, text: &str, size: f64, width: f64) {
        for line in font.wrap(text, size, width, MAX_LINES) {
            self.height += 1.4 * size;
            self.add_text(line, 0.0, size, self.palette.ink);
        }
    }

    fn add_ramp(&mut self, font: &Font, name: &str, ticks: &[String], width: f64) {
        let size = TEXT_SIZE * self.unit;
        let bar = width * 0.6;
        self.height += 2.0 * size;
        self.items.push(Item::Ramp(Area {
            left: 0.0,
            top: self.height - size * 1.1,
            width: bar,
            height: size * 0.8,
        }));
        let name = font.wrap(name, size, width - bar - size, 1).concat();
        self.add_text(name, bar + size, size, self.palette.faint_ink);
        self.height += size;
        for (at, tick) in ticks.iter().enumerate() {
            let left = (bar - font.width(tick, size * 0.85)) * at as f64 / (ticks.len() - 1) as f64;
            self.add_text(tick.clone(), left, size * 0.85, self.palette.faint_ink);
        }
    }

    fn add_keys(&mut self, font: &Font, keys: &[(Key, String)], width: f64) {
        let size = TEXT_SIZE * self.unit;
        let indent = 1.5 * size;
        let mut left = width;
        self.height += 0.4 * size;
        for (key, text) in keys {
            let lines = font.wrap(text, size, width - indent, MAX_LINES);
            let length =
                if lines.len() > 1 { width } else { indent + font.width(&lines.concat(), size) };
            if left + length > width {
                left = 0.0;
                self.height += 1.7 * size;
            }
            self.items.push(Item::Key(*key, (left + 0.55 * size, self.height - 0.7 * size)));
            for (before, line) in lines.into_iter().enumerate() {
                self.height += if before > 0 { 1.3 * size } else { 0.0 };
                self.add_text(line, left + indent, size, self.palette.ink);
            }
            left += length + indent;
        }
    }

    pub(super) fn paint(&self, canvas: &mut impl Canvas) {
        let placed = |(x, y): (f64, f64)| (self.origin.0 + x, self.origin.1 + y);
        let radius = 8.5 * self.unit;
        for item in &self.items {
            match *item {
                Item::Text(ref text, style) => {
                    canvas.text(text, Text { at: placed(style.at), ..style })
                }
                Item::Key(Key::Marker(marker), at) => canvas.polygon(
                    &marker.corners(placed(at), radius),
                    Some(marker.colour()),
                    marker.edge(&self.palette, radius),
                ),
                Item::Key(Key::Swatch(colour), (x, y)) => {
                    let swatch = Area {
                        left: x - radius,
                        top: y - radius * 0.6,
                        width: 2.0 * radius,
                        height: 1.2 * radius,
                    };
                    canvas.polygon(&swatch.corners().map(placed), Some(colour), None);
                }
                Item::Ramp(bar) => {
                    // Each band reaches the end and is covered by the next, which leaves no seams.
                    for band in 0..BANDS {
                        let skipped = bar.width * band as f64 / BANDS as f64;
                        let rest =
                            Area { left: bar.left + skipped, width: bar.width - skipped, ..bar };
                        canvas.polygon(
                            &rest.corners().map(placed),
                            Some(self.palette.band(band)),
                            None,
                        );
                    }
                }
            }
        }
    }
}
