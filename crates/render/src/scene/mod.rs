//! The one description of a picture that SVG, PNG and GIF all follow: a board, above a panel with the
//! caption, the legend and a close-up.

mod axes;
mod axis;
mod board;
mod cells;
mod chart;
mod panel;
mod parameters;
mod path;

use board::Board;
use cells::Cells;
use chart::Chart;
use panel::Panel;

use crate::canvas::{Canvas, Font};
use crate::error::at_most;
use crate::legend::{Key, Legend};
use crate::map::Shaded;
use crate::overview::Overview;
use crate::palette::Palette;
use crate::view::{Area, Bounds, View};
use crate::{ParameterMap, Plot, RenderError, Style};

const USE_PNG: &str = "draw a PNG instead, or less with a crop or a range of steps";
/// The width of the close-up, in units.
const CLOSE_UP: f64 = 270.0;
const MARGIN: f64 = 24.0;

/// A picture narrower than this, in pixels, has its close-up under the legend.
const NARROW: f64 = 700.0;
/// The unit below which text cannot be read. A narrow picture grows taller to keep it.
const READABLE_UNIT: f64 = 0.66;

pub(crate) enum Subject<'a> {
    Walks(Box<Overview<'a>>),
    Map(Box<Shaded<'a>>),
    Parameters(&'a ParameterMap),
    Plot(&'a Plot),
}

/// The words of a picture.
struct Words {
    title: String,
    captions: Vec<String>,
    legend: Legend,
}

pub(crate) struct Scene<'a> {
    subject: Subject<'a>,
    style: &'a Style,
    palette: Palette,
    font: Font,
    /// One pixel of a picture of the default size.
    unit: f64,
    size: (u32, u32),
    title: String,
    /// Where the board or the plot may go.
    room: Area,
    /// The same for the close-up.
    corner: Area,
    panel: Panel,
}

impl Subject<'_> {
    fn words(&self, style: &Style, palette: &Palette) -> Words {
        match self {
            Self::Map(map) => Words {
                title: map.title.clone(),
                captions: map.captions.clone(),
                legend: map.legend.clone(),
            },
            Self::Walks(overview) => Words {
                title: overview.title.clone(),
                captions: overview
                    .captions
                    .iter()
                    .cloned()
                    .chain(close_up_caption(overview))
                    .collect(),
                legend: legend(overview, style, palette),
            },
            Self::Parameters(map) => Words {
                title: style.title.clone().unwrap_or_else(|| map.title()),
                captions: map.captions(),
                legend: map.legend(palette),
            },
            Self::Plot(plot) => Words {
                title: style.title.clone().unwrap_or_else(|| plot.title()),
                captions: plot.captions(),
                legend: plot.legend(palette),
            },
        }
    }

    /// Its height for a width of 1.
    fn shape(&self) -> f64 {
        let (width, height) = match self {
            Self::Map(map) => map.lattice.extent(map.frame),
            Self::Walks(overview) => overview.lattice.extent(overview.frame),
            Self::Parameters(_) => return 0.9,
            Self::Plot(_) => return 0.62,
        };
        (height / width).clamp(0.25, 1.0)
    }
}

impl<'a> Scene<'a> {
    pub(crate) fn new(subject: Subject<'a>, style: &'a Style) -> Self {
        let palette = Palette::of(style.theme);
        let font = Font::new();
        let width = f64::from(style.width);
        let unit = match style.height {
            Some(height) => width.min(height.into()) / 1200.0,
            None => (width / 1200.0).max(READABLE_UNIT.min(width / 500.0)),
        };
        let margin = MARGIN * unit;
        let inner = width - 2.0 * margin;
        let has_close_up =
            matches!(&subject, Subject::Walks(overview) if detail(overview).is_some());
        let side = if has_close_up { CLOSE_UP * unit } else { 0.0 };
        let is_stacked = has_close_up && width < NARROW && style.height.is_none();
        let text_width = if has_close_up && !is_stacked { inner - side - margin } else { inner };
        let Words { title, captions, legend } = subject.words(style, &palette);
        let mut panel = Panel::new(&font, &palette, unit, text_width, &title, &captions, &legend);
        let above_close_up = if is_stacked { panel.height() + margin } else { 0.0 };
        let below = panel.height().max(above_close_up + side) + 3.0 * margin;
        let height = style.height.unwrap_or((inner * subject.shape() + below).ceil() as u32);
        let room = Area {
            left: margin,
            top: margin,
            width: inner,
            height: (f64::from(height) - below).max(1.0),
        };
        let top = room.top + room.height + margin;
        panel.place(margin, top);
        let left = if is_stacked { (width - side) / 2.0 } else { margin + inner - side };
        let corner = Area { left, top: top + above_close_up, width: side, height: side };
        Self {
            subject,
            style,
            palette,
            font,
            unit,
            size: (style.width, height),
            title,
            room,
            corner,
            panel,
        }
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        self.size
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn paint<C: Canvas>(&self, canvas: &mut C) -> Result<(), RenderError> {
        let whole =
            Area { left: 0.0, top: 0.0, width: self.size.0.into(), height: self.size.1.into() };
        canvas.polygon(&whole.corners(), Some(self.palette.paper), None);
        // A still picture has its words last, over anything that strays. An animation needs them at once.
        if C::PAUSES > 0 {
            self.panel.paint(canvas);
        }
        match &self.subject {
            Subject::Map(map) => self.paint_map(map, canvas)?,
            Subject::Walks(overview) => self.paint_walks(overview, canvas)?,
            Subject::Parameters(map) => {
                parameters::paint(map, self.room, &self.font, &self.palette, self.unit, canvas)?
            }
            Subject::Plot(plot) => {
                Chart::new(plot, self.room, &self.font, &self.palette, self.unit).paint(canvas)
            }
        }
        if C::PAUSES == 0 {
            self.panel.paint(canvas);
        }
        Ok(())
    }

    fn paint_walks<C: Canvas>(
        &self,
        overview: &Overview,
        canvas: &mut C,
    ) -> Result<(), RenderError> {
        at_most(overview.steps_in_frame, C::CAPACITY.unwrap_or(u64::MAX), "steps", USE_PNG)?;
        let Self { style, palette, font, unit, .. } = self;
        let board = |view| Board { overview, style, palette, font, unit: *unit, view };
        let view = View::fitted(overview.lattice, overview.frame, self.room);
        let close_up =
            detail(overview).map(|frame| View::fitted(overview.lattice, frame, self.corner));
        board(&view).paint(canvas, close_up.as_ref().map(board))
    }

    fn paint_map(&self, map: &Shaded, canvas: &mut impl Canvas) -> Result<(), RenderError> {
        let view = View::fitted(map.lattice, map.frame, self.room);
        let mut cells = Cells::new(&view);
        map.squares().try_for_each(|(point, colour)| cells.add(canvas, point, colour))?;
        cells.finish(canvas);
        Ok(())
    }
}

fn close_up_caption(overview: &Overview) -> Option<String> {
    let subject = if overview.fork.is_some() { "where the walks part" } else { "the last steps" };
    detail(overview).map(|_| {
        format!("The small board is a close-up of {subject}. Faint numbers are unvisited squares.")
    })
}

/// The frame of the close-up, if the piece is small enough for one.
fn detail(overview: &Overview) -> Option<Bounds> {
    let point = overview.focus?.point;
    let reach = overview.tracks[0].setup.rule().piece().longest_leap();
    let around = Bounds::around(overview.lattice.place(point));
    (reach <= 4).then(|| overview.lattice.padded(around, reach.max(3)))
}

fn legend(overview: &Overview, style: &Style, palette: &Palette) -> Legend {
    let first = *overview.steps.start();
    let last = *overview.steps.end();
    let mut keys: Vec<_> = overview
        .line_keys(palette)
        .into_iter()
        .map(|(colour, text)| (Key::Swatch(colour), text))
        .collect();
    let ramp = (keys.is_empty() && first <= last)
        .then(|| ("step".to_owned(), vec![first.to_string(), last.to_string()]));
    keys.extend(overview.notes.iter().map(|note| (Key::Marker(note.marker), note.text.clone())));
    keys.extend(style.mark.iter().map(|mark| (Key::Swatch(palette.mark), mark.to_string())));
    Legend { ramp, keys }
}
