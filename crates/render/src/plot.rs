//! Terms against their index.

use crate::RenderError;
use crate::error::at_most;
use crate::legend::{Key, Legend};
use crate::palette::{Colour, Palette};

/// One or more series of values, each at an index.
#[derive(Clone, Debug)]
pub struct Plot {
    pub(crate) index_name: String,
    pub(crate) series_names: Vec<String>,
    /// The index of each row.
    pub(crate) indices: Vec<i64>,
    /// Row by row, one for each series.
    pub(crate) values: Vec<i64>,
    /// The indices that have no values.
    pub(crate) unknown: Vec<i64>,
    captions: Vec<String>,
}

impl Plot {
    /// The most values in a plot.
    pub const MAX_VALUES: u64 = 40_000_000;

    /// An empty plot, with words for its horizontal axis and for each series.
    pub fn new(index_name: impl Into<String>, series_names: Vec<String>) -> Self {
        Self {
            index_name: index_name.into(),
            series_names,
            indices: Vec::new(),
            values: Vec::new(),
            unknown: Vec::new(),
            captions: Vec::new(),
        }
    }

    /// Adds the value of each series at an index. With any other number of values, such as none, the
    /// index is marked as a walk that was not trapped.
    pub fn push(&mut self, index: i64, values: &[i64]) -> Result<(), RenderError> {
        if values.len() == self.series_names.len() {
            self.indices.push(index);
            self.values.extend(values);
        } else {
            self.unknown.push(index);
        }
        at_most(
            (self.values.len() + self.unknown.len()) as u64,
            Self::MAX_VALUES,
            "terms",
            "plot fewer",
        )
    }

    /// Adds a sentence under the title.
    pub fn add_caption(&mut self, caption: impl Into<String>) {
        self.captions.push(caption.into());
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.values.is_empty() && self.unknown.is_empty()
    }

    pub(crate) fn value_name(&self) -> String {
        self.series_names.join(", ")
    }

    pub(crate) fn title(&self) -> String {
        format!("{} against {}", self.value_name(), self.index_name)
    }

    pub(crate) fn captions(&self) -> Vec<String> {
        let count = format!("Each mark is one of {} terms.", self.values.len());
        [count].into_iter().chain(self.captions.iter().cloned()).collect()
    }

    pub(crate) fn colour(series: usize) -> Colour {
        Palette::walker(series)
    }

    pub(crate) fn legend(&self, palette: &Palette) -> Legend {
        let named = self.series_names.iter().enumerate().filter(|_| self.series_names.len() > 1);
        let mut keys: Vec<_> =
            named.map(|(series, name)| (Key::Swatch(Self::colour(series)), name.clone())).collect();
        if !self.unknown.is_empty() {
            let text = format!(
                "along the top: walks that were not trapped, and have no value ({})",
                self.unknown.len()
            );
            keys.push((Key::Swatch(palette.pair[0]), text));
        }
        Legend { ramp: None, keys }
    }
}
