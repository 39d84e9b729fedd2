//! What the colours and shapes of a picture mean.

use crate::marker::Marker;
use crate::palette::Colour;

#[derive(Clone, Copy)]
pub(crate) enum Key {
    Marker(Marker),
    Swatch(Colour),
}

#[derive(Clone)]
pub(crate) struct Legend {
    /// What the colour scale measures, and its values at equal distances.
    pub(crate) ramp: Option<(String, Vec<String>)>,
    pub(crate) keys: Vec<(Key, String)>,
}
