//! What a scene is painted on.

#[cfg_attr(not(feature = "png"), path = "no_font.rs")]
mod font;
#[cfg(feature = "png")]
mod gif;
#[cfg(feature = "png")]
mod png;
mod svg;
mod wrap;

pub(crate) use font::Font;
#[cfg(feature = "png")]
pub(crate) use gif::Gif;
#[cfg(feature = "png")]
pub(crate) use png::Png;
pub(crate) use svg::Svg;
pub(crate) use svg::escape;
use trapped_knight_numbering::Point;

use crate::palette::Colour;
use crate::view::{Area, View};

#[derive(Clone, Copy)]
pub(crate) struct Text {
    /// The left end of the baseline, or its middle if `is_centred`.
    pub(crate) at: (f64, f64),
    pub(crate) size: f64,
    pub(crate) colour: Colour,
    pub(crate) is_centred: bool,
}

/// Lengths are in pixels, except that a [`Point`] is a square seen through a [`View`].
pub(crate) trait Canvas {
    /// The most steps or squares that it should be given, if each one takes up room.
    const CAPACITY: Option<u64>;
    /// How often an animation wants to [`pause`](Self::pause) while the paths are painted.
    const PAUSES: u64 = 0;

    /// Makes a frame of what has been painted so far, if it is an animation.
    fn pause(&mut self) {}

    /// Until the next call, draws only within `area`.
    fn clip(&mut self, area: Option<Area>);

    fn polygon(
        &mut self,
        corners: &[(f64, f64)],
        fill: Option<Colour>,
        edge: Option<(Colour, f64)>,
    );

    fn rectangles(&mut self, areas: &[Area], colour: Colour);
    fn text(&mut self, text: &str, style: Text);

    fn line(&mut self, view: &View, points: &[Point], colour: Colour, width: f64);

    fn cells(&mut self, view: &View, points: &[Point], colour: Colour);
}
