//! The one description of a picture that SVG and PNG both follow: a board, above a panel with the
//! caption, the legend and a close-up.

mod board;
mod cells;
mod panel;
mod path;

use board::Board;
use cells::Cells;
use panel::Panel;

use crate::canvas::{Canvas, Font};
use crate::error::at_most;
use crate::legend::{Key, Legend};
use crate::map::Shaded;
use crate::palette::Palette;
use crate::survey::Survey;
use crate::view::{Area, Bounds, View};
use crate::{RenderError, Style};

const USE_PNG: &str = "draw a PNG instead, or less with a crop or a range of steps";
/// The width of the close-up, in units.
const CLOSE_UP: f64 = 270.0;
const MARGIN: f64 = 24.0;

pub(crate) enum Subject<'a> {
    Walks(Box<Survey<'a>>),
    Map(Box<Shaded<'a>>),
}

pub(crate) struct Scene<'a> {
    subject: Subject<'a>,
    style: &'a Style,
    palette: Palette,
    font: Font,
    /// One pixel of a picture of the default size.
    unit: f64,
    size: (u32, u32),
    view: View,
    close_up: Option<View>,
    panel: Panel,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(subject: Subject<'a>, style: &'a Style) -> Self {
        let (palette, font, width) =
            (Palette::of(style.theme), Font::new(), f64::from(style.width));
        let unit = width.min(style.height.map_or(width, f64::from)) / 1200.0;
        let (margin, inner) = (MARGIN * unit, width - 2.0 * MARGIN * unit);
        let (lattice, frame, title, captions, legend, detail) = match &subject {
            Subject::Map(map) => {
                (map.lattice, map.frame, &map.title, &map.captions, map.legend.clone(), None)
            }
            Subject::Walks(survey) => {
                let legend = legend(survey, style, &palette);
                (
                    survey.lattice,
                    survey.frame,
                    &survey.title,
                    &survey.captions,
                    legend,
                    detail(survey),
                )
            }
        };
        let side = if detail.is_some() { CLOSE_UP * unit } else { 0.0 };
        let text_width = inner - side - if detail.is_some() { margin } else { 0.0 };
        let mut panel = Panel::new(&font, &palette, unit, text_width, title, captions, &legend);
        let below = panel.height().max(side) + 3.0 * margin;
        let (extent_x, extent_y) = lattice.extent(frame);
        let natural = (inner * (extent_y / extent_x).clamp(0.25, 1.0) + below).ceil() as u32;
        let height = style.height.unwrap_or(natural);
        let room = Area {
            left: margin,
            top: margin,
            width: inner,
            height: (f64::from(height) - below).max(1.0),
        };
        let top = room.top + room.height + margin;
        panel.place(margin, top);
        let corner = Area { left: margin + inner - side, top, width: side, height: side };
        let close_up = detail.map(|frame| View::fitted(lattice, frame, corner));
        let view = View::fitted(lattice, frame, room);
        Self {
            subject,
            style,
            palette,
            font,
            unit,
            size: (style.width, height),
            view,
            close_up,
            panel,
        }
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        self.size
    }

    pub(crate) fn title(&self) -> &str {
        match &self.subject {
            Subject::Walks(survey) => &survey.title,
            Subject::Map(map) => &map.title,
        }
    }

    pub(crate) fn paint<C: Canvas>(&self, canvas: &mut C) -> Result<(), RenderError> {
        let whole =
            Area { left: 0.0, top: 0.0, width: self.size.0.into(), height: self.size.1.into() };
        canvas.polygon(&whole.corners(), Some(self.palette.paper), None);
        match &self.subject {
            Subject::Map(map) => self.paint_map(map, canvas)?,
            Subject::Walks(survey) => {
                at_most(survey.steps_in_frame, C::CAPACITY.unwrap_or(u64::MAX), "steps", USE_PNG)?;
                let board = |view| Board {
                    survey,
                    style: self.style,
                    palette: &self.palette,
                    font: &self.font,
                    unit: self.unit,
                    view,
                };
                board(&self.view).paint(canvas, self.close_up.as_ref().map(board))?;
            }
        }
        self.panel.paint(canvas);
        Ok(())
    }

    fn paint_map<C: Canvas>(&self, map: &Shaded, canvas: &mut C) -> Result<(), RenderError> {
        let mut cells = Cells::new(&self.view);
        map.squares().try_for_each(|(point, colour)| cells.add(canvas, point, colour))?;
        cells.finish(canvas);
        Ok(())
    }
}

/// The frame of the close-up, if the piece is small enough for one.
fn detail(survey: &Survey) -> Option<Bounds> {
    let ((_, point), reach) = (survey.focus?, survey.tracks[0].setup.rule().piece().reach());
    let around = Bounds::around(survey.lattice.place(point));
    (reach <= 4).then(|| survey.lattice.padded(around, reach.max(3)))
}

fn legend(survey: &Survey, style: &Style, palette: &Palette) -> Legend {
    let (first, last) = (*survey.steps.start(), *survey.steps.end());
    let mut keys: Vec<_> = survey
        .line_keys(palette)
        .into_iter()
        .map(|(colour, text)| (Key::Swatch(colour), text))
        .collect();
    let ramp = (keys.is_empty() && first <= last)
        .then(|| ("step".to_owned(), vec![first.to_string(), last.to_string()]));
    keys.extend(survey.notes.iter().map(|note| (Key::Marker(note.marker), note.text.clone())));
    keys.extend(style.mark.iter().map(|mark| (Key::Swatch(palette.mark), mark.to_string())));
    Legend { ramp, keys }
}
