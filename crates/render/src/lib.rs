#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod canvas;
mod dot;
mod error;
mod explorer;
mod legend;
mod map;
mod marker;
mod overview;
mod palette;
mod parameter_map;
mod picture;
mod plot;
mod scale;
mod scene;
mod style;
mod track;
mod view;

pub use dot::Dot;
pub use error::RenderError;
pub use explorer::Guide;
pub use map::StartMap;
pub use parameter_map::{MapValue, ParameterMap};
pub use picture::{Format, Picture};
pub use plot::Plot;
pub use style::{Style, Theme};
pub use track::Track;
pub use trapped_knight_numbering::{Number, Numbering, Point};
pub use trapped_knight_rules::{Expr, Scope};
pub use trapped_knight_walker::Setup;
