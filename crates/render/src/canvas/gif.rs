//! An animation: the pixels as they stand at each pause in the painting.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;

use color_quant::NeuQuant;
use gif::{Encoder, Frame, Repeat};
use trapped_knight_numbering::Point;

use super::{Canvas, Png, Text};
use crate::palette::Colour;
use crate::view::{Area, View};

/// In hundredths of a second: how long the path takes to grow, and how long its end is shown.
const GROWING: u16 = 480;
const RESTING: u16 = 300;
/// The commonest colours are kept as they are, so that the paper and the text stay clean.
const EXACT_COLOURS: usize = 31;
const FITTED_COLOURS: usize = 224;
/// The last entry of the palette leaves a pixel as it was in the frame before.
const UNCHANGED: u8 = 255;

type Rgb = [u8; 3];

/// A pixel that differs from the frame before.
struct Change {
    position: u32,
    colour: Rgb,
}

pub(crate) struct Gif {
    png: Png,
    size: [u16; 2],
    shown: Vec<Option<Rgb>>,
    frames: Vec<Vec<Change>>,
}

impl Gif {
    pub(crate) fn new((width, height): (u32, u32)) -> Option<Self> {
        let size = [width.try_into().ok()?, height.try_into().ok()?];
        let shown = vec![None; width as usize * height as usize];
        Some(Self { png: Png::new((width, height))?, size, shown, frames: Vec::new() })
    }

    pub(crate) fn finish(mut self) -> io::Result<Vec<u8>> {
        self.pause();
        let palette = self.palette();
        let [width, height] = self.size;
        let mut encoder = Encoder::new(Vec::new(), width, height, palette.as_flattened())
            .map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        let mut nearest = HashMap::new();
        let growing = GROWING / self.frames.len() as u16;
        for (before, changes) in self.frames.iter().enumerate() {
            let mut pixels = vec![UNCHANGED; self.shown.len()];
            for &Change { position, colour } in changes {
                pixels[position as usize] =
                    *nearest.entry(colour).or_insert_with(|| nearest_in(&palette, colour));
            }
            let mut frame = Frame::from_indexed_pixels(width, height, pixels, Some(UNCHANGED));
            frame.delay = if before + 1 == self.frames.len() { RESTING } else { growing };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map_err(io::Error::other)
    }

    /// One palette for all the frames, from the last.
    fn palette(&self) -> Vec<Rgb> {
        let mut counts: HashMap<Rgb, u64> = HashMap::new();
        for colour in self.png.pixels() {
            *counts.entry(colour).or_default() += 1;
        }
        let mut palette: Vec<Rgb> = counts.keys().copied().collect();
        palette.sort_by_key(|colour| (Reverse(counts[colour]), *colour));
        palette.truncate(EXACT_COLOURS);
        let others = self.png.pixels().filter(|colour| !palette.contains(colour));
        let rgba: Vec<u8> = others
            .chain(palette.clone())
            .flat_map(|[red, green, blue]| [red, green, blue, 255])
            .collect();
        let fitted = NeuQuant::new(3, FITTED_COLOURS, &rgba).color_map_rgb();
        palette.extend(fitted.as_chunks::<3>().0);
        palette.resize(256, palette[0]);
        palette
    }
}

fn nearest_in(palette: &[Rgb], colour: Rgb) -> u8 {
    let distance = |&entry: &u8| -> u32 {
        let channels = palette[usize::from(entry)].into_iter().zip(colour);
        channels.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
    };
    (0..UNCHANGED).min_by_key(distance).unwrap_or_default()
}

impl Canvas for Gif {
    const CAPACITY: Option<u64> = None;
    const PAUSES: u64 = 60;

    fn pause(&mut self) {
        let mut changes = Vec::new();
        for ((position, colour), shown) in (0..).zip(self.png.pixels()).zip(&mut self.shown) {
            if shown.replace(colour) != Some(colour) {
                changes.push(Change { position, colour });
            }
        }
        self.frames.push(changes);
    }

    fn clip(&mut self, area: Option<Area>) {
        self.png.clip(area);
    }

    fn polygon(
        &mut self,
        corners: &[(f64, f64)],
        fill: Option<Colour>,
        edge: Option<(Colour, f64)>,
    ) {
        self.png.polygon(corners, fill, edge);
    }

    fn rectangles(&mut self, areas: &[Area], colour: Colour) {
        self.png.rectangles(areas, colour);
    }

    fn text(&mut self, text: &str, style: Text) {
        self.png.text(text, style);
    }

    fn line(&mut self, view: &View, points: &[Point], colour: Colour, width: f64) {
        self.png.line(view, points, colour, width);
    }

    fn cells(&mut self, view: &View, points: &[Point], colour: Colour) {
        self.png.cells(view, points, colour);
    }
}
