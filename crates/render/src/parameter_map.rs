//! The results of a sweep over two parameters.

use crate::RenderError;
use crate::error::at_most;
use crate::legend::{Key, Legend};
use crate::palette::{Colour, Palette};
use crate::scale::Scale;

/// Red is far from every colour of the scale.
const OPEN_COLOUR: Colour = Colour(0xdd1f26);

/// What one walk of a [`ParameterMap`] has given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapValue {
    /// This value.
    Known(i64),
    /// None, since the walk is proved never to end.
    Endless,
    /// None as yet, since a limit stopped the walk.
    Open,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub(crate) parameters: [i64; 2],
    value: MapValue,
}

/// A value for each pair of two parameters.
#[derive(Clone, Debug)]
pub struct ParameterMap {
    pub(crate) names: [String; 2],
    rule: String,
    quantity: String,
    pub(crate) cells: Vec<Cell>,
}

impl ParameterMap {
    /// The most walks in a map.
    pub const MAX_WALKS: u64 = 4_000_000;

    /// An empty map, with the names of the horizontal and the vertical parameter, and words for the
    /// `rule` and for the `quantity` that colours it.
    pub fn new(names: [String; 2], rule: impl Into<String>, quantity: impl Into<String>) -> Self {
        Self { names, rule: rule.into(), quantity: quantity.into(), cells: Vec::new() }
    }

    /// Adds the walk with these values of the parameters.
    pub fn push(&mut self, parameters: [i64; 2], value: MapValue) -> Result<(), RenderError> {
        self.cells.push(Cell { parameters, value });
        at_most(self.cells.len() as u64, Self::MAX_WALKS, "walks", "use shorter ranges")
    }

    pub(crate) fn title(&self) -> String {
        format!("{} for each {} and {}", self.quantity, self.names[0], self.names[1])
    }

    pub(crate) fn captions(&self) -> Vec<String> {
        vec![
            format!("Each cell is one of {} walks.", self.cells.len()),
            format!("Rule: {}.", self.rule),
        ]
    }

    fn scale(&self, palette: &Palette) -> (Scale, Legend) {
        let known =
            |cell: &Cell| if let MapValue::Known(value) = cell.value { Some(value) } else { None };
        let mut values: Vec<i64> = self.cells.iter().filter_map(known).collect();
        values.sort_unstable();
        let has_few = values.chunk_by(|one, next| one == next).nth(2).is_none();
        if has_few {
            Scale::categories(&values, palette)
        } else {
            Scale::ranks(&values, &self.quantity)
        }
    }

    pub(crate) fn legend(&self, palette: &Palette) -> Legend {
        let (_, mut legend) = self.scale(palette);
        let mut add = |value, colour, words| {
            let count = self.cells.iter().filter(|cell| cell.value == value).count();
            legend
                .keys
                .extend((count > 0).then(|| (Key::Swatch(colour), format!("{words} ({count})"))));
        };
        add(MapValue::Open, OPEN_COLOUR, "open: not trapped within the limit");
        add(MapValue::Endless, palette.neutral, "proved endless");
        legend
    }

    pub(crate) fn coloured(&self, palette: &Palette) -> impl Iterator<Item = (&Cell, Colour)> {
        let (scale, _) = self.scale(palette);
        self.cells.iter().map(move |cell| match cell.value {
            MapValue::Known(value) => (cell, scale.colour(value, palette)),
            MapValue::Endless => (cell, palette.neutral),
            MapValue::Open => (cell, OPEN_COLOUR),
        })
    }
}
