//! Start squares, and the colours of their results.

use trapped_knight_numbering::{Number, Numbering, Point};

use crate::error::at_most;
use crate::legend::{Key, Legend};
use crate::palette::{Colour, Palette};
use crate::scale::Scale;
use crate::view::{Bounds, Lattice};
use crate::{RenderError, Style};

/// The results of walks from many squares of one board.
#[derive(Clone, Debug)]
pub struct StartMap {
    numbering: Numbering,
    rule: String,
    quantity: String,
    has_categories: bool,
    results: Vec<(Number, i64)>,
    unfinished: Vec<Number>,
}

impl StartMap {
    /// The most squares in a map.
    pub const MAX_SQUARES: u64 = 25_000_000;

    /// An empty map, with words for the `rule` and for the `quantity` that colours it.
    pub fn new(numbering: Numbering, rule: impl Into<String>, quantity: impl Into<String>) -> Self {
        let rule = rule.into();
        let quantity = quantity.into();
        Self {
            numbering,
            rule,
            quantity,
            has_categories: false,
            results: Vec::new(),
            unfinished: Vec::new(),
        }
    }

    /// Gives the commonest results a colour each, in place of a scale from low to high.
    #[must_use]
    pub fn with_categories(self) -> Self {
        Self { has_categories: true, ..self }
    }

    /// Adds a start and its result; `None` if its walk stopped at a step limit.
    pub fn push(&mut self, start: Number, result: Option<i64>) -> Result<(), RenderError> {
        match result {
            Some(value) => self.results.push((start, value)),
            None => self.unfinished.push(start),
        }
        at_most(self.len(), Self::MAX_SQUARES, "starts", "use a shorter range")
    }

    fn len(&self) -> u64 {
        (self.results.len() + self.unfinished.len()) as u64
    }

    fn point(&self, start: Number) -> Option<Point> {
        self.numbering.square(start).map(|square| square.point)
    }

    pub(crate) fn shade(&self, style: &Style) -> Result<Shaded<'_>, RenderError> {
        style.check_for_a_map()?;
        let palette = Palette::of(style.theme);
        let lattice = Lattice(self.numbering.layout().grid());
        let starts =
            self.results.iter().map(|&(start, _)| start).chain(self.unfinished.iter().copied());
        let mut places =
            starts.filter_map(|start| self.point(start)).map(|point| lattice.place(point));
        let first = places.next().ok_or(RenderError::Unsupported("the map has no squares"))?;
        let whole = places.fold(Bounds::around(first), Bounds::including);
        let mut values: Vec<i64> = self.results.iter().map(|&(_, value)| value).collect();
        values.sort_unstable();
        let (scale, mut legend) = match self.has_categories || values.is_empty() {
            true => Scale::categories(&values, &palette),
            false => Scale::ranks(&values, &self.quantity),
        };
        if !self.unfinished.is_empty() {
            let text = format!("not trapped within the step limit ({})", self.unfinished.len());
            legend.keys.push((Key::Swatch(palette.ink), text));
        }
        Ok(Shaded {
            map: self,
            palette,
            scale,
            lattice,
            frame: style.crop_bounds().map_or(whole, |crop| lattice.frame(crop)),
            title: style.title.clone().unwrap_or_else(|| "Every start, by its result".to_owned()),
            captions: vec![
                format!(
                    "Each of {} start squares is coloured by its walk’s {}.",
                    self.len(),
                    self.quantity
                ),
                format!("Rule: {}.", self.rule),
            ],
            legend,
        })
    }
}

/// A map with its colours chosen.
pub(crate) struct Shaded<'a> {
    map: &'a StartMap,
    palette: Palette,
    scale: Scale,
    pub(crate) lattice: Lattice,
    pub(crate) frame: Bounds,
    pub(crate) title: String,
    pub(crate) captions: Vec<String>,
    pub(crate) legend: Legend,
}

impl Shaded<'_> {
    /// The squares in the frame, with their colours.
    pub(crate) fn squares(&self) -> impl Iterator<Item = (Point, Colour)> {
        let colour = |value| self.scale.colour(value, &self.palette);
        let finished = self.map.results.iter().map(move |&(start, value)| (start, colour(value)));
        finished
            .chain(self.map.unfinished.iter().map(|&start| (start, self.palette.ink)))
            .filter_map(|(start, colour)| Some((self.map.point(start)?, colour)))
            .filter(|&(point, _)| self.frame.contains(self.lattice.place(point)))
    }
}
