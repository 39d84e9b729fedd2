use std::ops::RangeInclusive;

use trapped_knight_numbering::Point;
use trapped_knight_rules::Expr;

use crate::view::Bounds;
use crate::{Dot, RenderError};

/// The background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// White.
    #[default]
    Light,
    /// Nearly black.
    Dark,
}

/// How a picture looks, and how much it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// In pixels; 1200 by default.
    pub width: u32,
    /// In pixels. By default it follows the shape of the walk.
    pub height: Option<u32>,
    /// The background.
    pub theme: Theme,
    /// A heading for the caption.
    pub title: Option<String>,
    /// Two opposite corners of the squares to show. By default, all that the walk touches.
    pub crop: Option<(Point, Point)>,
    /// The steps to draw, from 1. By default, all.
    pub steps: Option<RangeInclusive<u64>>,
    /// Tints the squares where this is not 0. One that asks about choices tints only the path.
    pub mark: Option<Expr>,
    /// What to write on the squares when it fits, in place of their numbers.
    pub label: Option<Expr>,
    /// Dots on the path of the first walk.
    pub dots: Vec<Dot>,
}

impl Style {
    /// The least width or height.
    pub const MIN_SIZE: u32 = 100;
    /// The greatest width or height.
    pub const MAX_SIZE: u32 = 10_000;

    /// Checks the size and the crop, as drawing does.
    pub fn check(&self) -> Result<(), RenderError> {
        let sizes = Self::MIN_SIZE..=Self::MAX_SIZE;
        let height = self.height.unwrap_or(self.width);
        if !sizes.contains(&self.width) || !sizes.contains(&height) || self.width > 3 * height {
            return Err(RenderError::Size);
        }
        let is_far = |point: Point| point.x.unsigned_abs().max(point.y.unsigned_abs()) > 1 << 33;
        if self.crop.is_some_and(|(a, b)| is_far(a) || is_far(b)) {
            Err(RenderError::Crop)
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_for_a_map(&self) -> Result<(), RenderError> {
        if self.steps.is_some()
            || self.mark.is_some()
            || self.label.is_some()
            || !self.dots.is_empty()
        {
            return Err(RenderError::Unsupported(
                "steps, marks, dots and labels belong to a walk, not to a map",
            ));
        }
        Ok(())
    }

    pub(crate) fn crop_bounds(&self) -> Option<Bounds> {
        self.crop.map(|(a, b)| Bounds::around(a).including(b))
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            width: 1200,
            height: None,
            theme: Theme::default(),
            title: None,
            crop: None,
            steps: None,
            mark: None,
            label: None,
            dots: Vec::new(),
        }
    }
}
