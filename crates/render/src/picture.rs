use std::io::{BufWriter, Write};

use trapped_knight_walker::Setup;

use crate::canvas::Svg;
use crate::overview::Overview;
use crate::scene::{Scene, Subject};
use crate::{ParameterMap, Plot, RenderError, StartMap, Style, Track, explorer};

const ONLY_WALKS: &str =
    "the explorer and an animation show walks; draw a map or a plot as SVG or PNG";

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Vectors, for up to a million steps or squares.
    Svg,
    /// Pixels, for walks of any length.
    Png,
    /// An explorer in one file, for up to half a million steps.
    Html,
    /// A walk as it grows, in a few seconds whatever its length.
    Gif,
}

impl Format {
    /// The format of a file that ends in `svg`, `png`, `gif`, `html` or `htm`, in either case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    /// About how many bytes its pixels take while a picture is drawn and encoded.
    pub fn canvas_bytes(self, style: &Style) -> u64 {
        let per_pixel = match self {
            Self::Svg | Self::Html => 0,
            Self::Png => 12,
            // It also keeps the frame before, and every pixel that each frame changes.
            Self::Gif => 24,
        };
        let width = u64::from(style.width);
        // The title and the legend make a picture of a square board about this high.
        let height = style.height.map_or(width + width / 4, u64::from);
        width.saturating_mul(height).saturating_mul(per_pixel)
    }
}

#[derive(Clone, Debug)]
enum Content {
    Tracks(Vec<Track>),
    Map(StartMap),
    Parameters(ParameterMap),
    Plot(Plot),
}

/// What to draw.
#[derive(Clone, Debug)]
pub struct Picture(Content);

impl Picture {
    /// One walk, coloured by step.
    pub fn of_walk(setup: Setup) -> Self {
        Self::of_track(Track::of_walk("", setup))
    }

    /// The same for a track, which may be [cut](Track::cut_after).
    pub fn of_track(track: Track) -> Self {
        Self(Content::Tracks(vec![track]))
    }

    /// Two paths, with the first step at which they differ.
    pub fn comparing(first: Track, second: Track) -> Self {
        Self(Content::Tracks(vec![first, second]))
    }

    /// Start squares, coloured by their results.
    pub fn of_map(map: StartMap) -> Self {
        Self(Content::Map(map))
    }

    /// Pairs of two parameters, coloured by their results.
    pub fn of_parameters(map: ParameterMap) -> Self {
        Self(Content::Parameters(map))
    }

    /// Terms against their index. Of a style, only its size, theme and title apply.
    pub fn of_plot(plot: Plot) -> Self {
        Self(Content::Plot(plot))
    }

    /// Draws it. After an error, part of a file may have been written.
    pub fn write(&self, format: Format, style: &Style, out: impl Write) -> Result<(), RenderError> {
        style.check()?;
        let mut out = BufWriter::new(out);
        let subject = match &self.0 {
            Content::Tracks(tracks) => Subject::Walks(Box::new(Overview::new(tracks, style)?)),
            Content::Map(map) => Subject::Map(Box::new(map.shade(style)?)),
            Content::Parameters(map) if map.cells.is_empty() || style.crop.is_some() => {
                return Err(RenderError::Unsupported(
                    "a map over parameters needs a walk, and takes no crop",
                ));
            }
            Content::Parameters(map) => {
                style.check_for_a_map()?;
                Subject::Parameters(map)
            }
            Content::Plot(plot) if plot.is_empty() => {
                return Err(RenderError::Unsupported("there are no terms to plot"));
            }
            Content::Plot(plot) => Subject::Plot(plot),
        };
        match (format, subject) {
            (Format::Html, Subject::Walks(overview)) => {
                explorer::write(&overview, style, &mut out)?
            }
            (Format::Html, _) => {
                return Err(RenderError::Unsupported(ONLY_WALKS));
            }
            (Format::Svg, subject) => {
                let scene = Scene::new(subject, style);
                let mut svg = Svg::new(scene.size(), scene.title());
                scene.paint(&mut svg)?;
                out.write_all(svg.finish().as_bytes())?;
            }
            #[cfg(not(feature = "png"))]
            (Format::Png | Format::Gif, _) => {
                return Err(RenderError::Unsupported("PNG and GIF need the feature `png`"));
            }
            #[cfg(feature = "png")]
            (Format::Gif, subject @ Subject::Walks(_)) => {
                let scene = Scene::new(subject, style);
                let mut gif = crate::canvas::Gif::new(scene.size()).ok_or(RenderError::Size)?;
                scene.paint(&mut gif)?;
                out.write_all(&gif.finish()?)?;
            }
            #[cfg(feature = "png")]
            (Format::Gif, _) => return Err(RenderError::Unsupported(ONLY_WALKS)),
            #[cfg(feature = "png")]
            (Format::Png, subject) => {
                let scene = Scene::new(subject, style);
                let mut png = crate::canvas::Png::new(scene.size()).ok_or(RenderError::Size)?;
                scene.paint(&mut png)?;
                out.write_all(&png.finish()?)?;
            }
        }
        Ok(out.flush()?)
    }
}
