#![doc = include_str!("../README.md")]

mod canvas;
mod error;
mod explorer;
mod map;
mod palette;
mod picture;
mod scene;
mod style;
mod survey;
mod track;
mod view;

pub use error::RenderError;
pub use map::StartMap;
pub use picture::{Format, Picture};
pub use style::{Style, Theme};
pub use track::Track;
