use std::fmt::{self, Write};

use trapped_knight_numbering::Point;

use super::{Canvas, Text};
use crate::palette::Colour;
use crate::view::{Area, View};

/// Some tools stop at 32,000 points a path.
const POINTS_PER_PATH: usize = 8000;

/// Makes any text safe between tags and in attributes, in XML and HTML.
pub(crate) fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' => "&quot;".to_owned(),
        '\'' => "&#39;".to_owned(),
        // XML has no way to write these.
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => " ".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}

pub(crate) struct Svg {
    text: String,
    clips: u32,
    is_clipped: bool,
}

fn corner_list(corners: &[(f64, f64)]) -> String {
    corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

impl Svg {
    pub(crate) fn new((width, height): (u32, u32), title: &str) -> Self {
        let text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans,Verdana,sans-serif\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n",
            escape(title)
        );
        Self { text, clips: 0, is_clipped: false }
    }

    pub(crate) fn finish(mut self) -> String {
        self.clip(None);
        self.text + "</svg>\n"
    }

    fn put(&mut self, text: fmt::Arguments) {
        self.text.write_fmt(text).expect("a string takes any text");
    }

    /// Begins a path in the view's lattice, where a step is a pair of small integers.
    fn open_path(&mut self, view: &View, attributes: fmt::Arguments) {
        let scale = view.scale as f32;
        let (x, y) = view.origin;
        self.put(format_args!(
            "<path transform=\"matrix({scale} 0 0 {scale} {x:.2} {y:.2})\" {attributes} d=\""
        ));
    }

    /// A minus sign separates numbers as well as a space does.
    fn put_pair(&mut self, (x, y): (i64, i64)) {
        for number in [x, y] {
            let needs_space = number >= 0 && self.text.ends_with(|c: char| c.is_ascii_digit());
            self.put(format_args!("{}{number}", if needs_space { " " } else { "" }));
        }
    }
}

impl Canvas for Svg {
    const CAPACITY: Option<u64> = Some(1_000_000);

    fn clip(&mut self, area: Option<Area>) {
        if std::mem::replace(&mut self.is_clipped, area.is_some()) {
            self.text += "</g>\n";
        }
        if let Some(area) = area {
            self.clips += 1;
            let id = self.clips;
            let corners = corner_list(&area.corners());
            self.put(format_args!(
                "<clipPath id=\"c{id}\"><polygon points=\"{corners}\"/></clipPath>\n"
            ));
            self.put(format_args!("<g clip-path=\"url(#c{id})\">\n"));
        }
    }

    fn polygon(
        &mut self,
        corners: &[(f64, f64)],
        fill: Option<Colour>,
        edge: Option<(Colour, f64)>,
    ) {
        let fill = fill.map_or("none".to_owned(), |fill| fill.to_string());
        let edge =
            edge.map(|(colour, width)| format!(" stroke=\"{colour}\" stroke-width=\"{width:.1}\""));
        self.put(format_args!(
            "<polygon points=\"{}\" fill=\"{fill}\"{}/>\n",
            corner_list(corners),
            edge.unwrap_or_default()
        ));
    }

    fn rectangles(&mut self, areas: &[Area], colour: Colour) {
        let tenths = |length: f64| (length * 10.0).round() / 10.0;
        for areas in areas.chunks(POINTS_PER_PATH / 4) {
            self.put(format_args!("<path fill=\"{colour}\" shape-rendering=\"crispEdges\" d=\""));
            for area in areas {
                let [left, top, width, height] =
                    [area.left, area.top, area.width, area.height].map(tenths);
                self.put(format_args!("M{left} {top}h{width}v{height}h-{width}z"));
            }
            self.text += "\"/>\n";
        }
    }

    fn text(&mut self, text: &str, Text { at: (x, y), size, colour, is_centred }: Text) {
        let anchor = if is_centred { " text-anchor=\"middle\"" } else { "" };
        let text = escape(text);
        self.put(format_args!("<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" fill=\"{colour}\"{anchor}>{text}</text>\n"));
    }

    fn line(&mut self, view: &View, points: &[Point], colour: Colour, width: f64) {
        let width = (width / view.scale) as f32;
        for first in (0..points.len().saturating_sub(1)).step_by(POINTS_PER_PATH) {
            self.open_path(
                view,
                format_args!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\""),
            );
            self.text += "m";
            let mut pen = (0, 0);
            for (x, y) in
                points[first..].iter().take(POINTS_PER_PATH + 1).map(|&point| view.local(point))
            {
                self.put_pair((x - pen.0, y - pen.1));
                pen = (x, y);
            }
            self.text += "\"/>\n";
        }
    }

    fn cells(&mut self, view: &View, points: &[Point], colour: Colour) {
        let outline = view.lattice.outline();
        let sides = outline
            .windows(2)
            .map(|side| format!(" {} {}", side[1].0 - side[0].0, side[1].1 - side[0].1));
        let sides = sides.collect::<String>().replace(" -", "-");
        // Small cells are drawn without smoothing, which would leave seams between them.
        let edges = if view.cell() > 12.0 { "" } else { " shape-rendering=\"crispEdges\"" };
        for points in points.chunks(POINTS_PER_PATH / outline.len()) {
            self.open_path(view, format_args!("fill=\"{colour}\"{edges}"));
            self.put(format_args!("M{} {}", outline[0].0, outline[0].1));
            let mut pen = (0, 0);
            for (x, y) in points.iter().map(|&point| view.local(point)) {
                self.text += "m";
                self.put_pair((x - pen.0, y - pen.1));
                self.put(format_args!("{sides}z"));
                pen = (x, y);
            }
            self.text += "\"/>\n";
        }
    }
}
