//! Streams a path to the canvas in pieces of one colour, so that it is never held whole.

use trapped_knight_numbering::Point;

use super::board::Board;
use crate::RenderError;
use crate::canvas::Canvas;
use crate::overview::Place;
use crate::palette::{BANDS, Colour, Palette};
use crate::view::Bounds;

const MAX_PIECE_LEN: usize = 8000;
/// With more steps than this on cells under two pixels wide, lines would only blur the squares.
const MAX_THIN_LINES: u64 = 500_000;
/// The close-up shows this many steps, up to its focus.
const CLOSE_UP_STEPS: u64 = 3;

/// A step, kept for the close-up.
pub(super) type Segment = ([Point; 2], Colour);

impl Board<'_> {
    /// Whether the path is drawn as filled squares, and not as lines.
    pub(super) fn is_dense<C: Canvas>(&self) -> bool {
        C::CAPACITY.is_none()
            && self.view.cell() < 2.0
            && self.overview.steps_in_frame > MAX_THIN_LINES
    }

    pub(super) fn line_width(&self) -> f64 {
        let reach = self.overview.tracks[0].setup.rule().piece().longest_leap() as f64;
        let crowded = (self.view.cell() * 0.6 / reach).min(0.5 + self.view.cell() * 0.1);
        let sparse = 30.0 * self.unit / (self.overview.steps_in_frame as f64).max(400.0).powf(0.4);
        crowded.max(sparse).min(3.5 * self.unit).max(0.25)
    }

    /// A step's colour, and the first step after it that may have another.
    fn colour_of(&self, track: usize, step: u64) -> (Colour, u64) {
        let first = *self.overview.steps.start();
        let last = *self.overview.steps.end();
        match (self.overview.tracks.len(), self.overview.fork.unwrap_or(u64::MAX)) {
            (1, _) => {
                let len = last - first + 1;
                let band = (step - first) * BANDS / len;
                (self.palette.band(band), first + ((band + 1) * len).div_ceil(BANDS))
            }
            (_, fork) if step < fork => (self.palette.neutral, fork),
            _ => (self.palette.pair[track], u64::MAX),
        }
    }

    /// Returns the steps round the focus.
    pub(super) fn paint_paths<C: Canvas>(
        &self,
        canvas: &mut C,
    ) -> Result<Vec<Segment>, RenderError> {
        let view = self.view;
        let overview = self.overview;
        let is_dense = self.is_dense::<C>();
        let width = self.line_width();
        let own_colour = |walker, colour| {
            if overview.colours_walkers() { Palette::walker(walker) } else { colour }
        };
        let flush = |canvas: &mut C, walker: usize, piece: &mut Vec<Point>, colour| {
            let colour = own_colour(walker, colour);
            match is_dense {
                true => canvas.cells(view, piece, colour),
                false => canvas.line(view, piece, colour, width),
            }
            piece.clear();
        };
        let near_focus = overview
            .focus
            .map_or(0..0, |Place { step, .. }| step.saturating_sub(CLOSE_UP_STEPS - 1)..step + 1);
        let mut segments = Vec::new();
        let first = *overview.steps.start();
        let drawn = (overview.steps.end() + 1 - first) * overview.tracks.len() as u64;
        let steps_per_frame =
            if C::PAUSES > 0 { drawn.div_ceil(C::PAUSES).max(1) } else { u64::MAX };
        for (number, track) in overview.tracks.iter().enumerate().rev() {
            let mut pieces = vec![Vec::new(); track.setup.walkers() as usize];
            let mut colour = self.palette.neutral;
            let mut changes_at = 0;
            let mut pauses_at = if C::PAUSES > 0 { first } else { u64::MAX };
            track.replay(*overview.steps.end(), |step, walker, from, to| {
                if step < first {
                    return;
                }
                if step >= changes_at.min(pauses_at) {
                    pieces
                        .iter_mut()
                        .enumerate()
                        .for_each(|(walker, piece)| flush(canvas, walker, piece, colour));
                    (colour, changes_at) = self.colour_of(number, step);
                }
                if step >= pauses_at {
                    canvas.pause();
                    pauses_at = step + steps_per_frame;
                }
                if near_focus.contains(&step) {
                    segments.push(([from, to], own_colour(walker, colour)));
                }
                let piece = &mut pieces[walker];
                let is_seen =
                    overlaps(view.frame, view.lattice.place(from), view.lattice.place(to));
                if !piece.is_empty() && (!is_seen || piece.len() > MAX_PIECE_LEN) {
                    flush(canvas, walker, piece, colour);
                }
                if is_seen {
                    piece.extend(piece.is_empty().then_some(from));
                    piece.push(to);
                }
            })?;
            pieces
                .iter_mut()
                .enumerate()
                .for_each(|(walker, piece)| flush(canvas, walker, piece, colour));
        }
        Ok(segments)
    }
}

/// Whether the box round a segment meets the frame.
#[inline]
fn overlaps(frame: Bounds, a: Point, b: Point) -> bool {
    let Bounds { low, high } = Bounds::around(a).including(b);
    low.x <= frame.high.x && high.x >= frame.low.x && low.y <= frame.high.y && high.y >= frame.low.y
}
