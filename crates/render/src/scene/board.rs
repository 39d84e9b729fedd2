//! One view of the board: its cells, the path, the markers and the labels.

use std::cmp::Reverse;

use trapped_knight_numbering::{Grid, Point, Square};

use super::Cells;
use crate::canvas::{Canvas, Font, Text};
use crate::error::at_most;
use crate::marker::Marker;
use crate::overview::{Overview, Place};
use crate::palette::{Colour, Palette};
use crate::view::{Area, View};
use crate::{RenderError, Style};

const MAX_TINTED_CELLS: u64 = 40_000;
const MAX_LABELLED_CELLS: u64 = 10_000;
const MAX_MARKED_CELLS: u64 = 400_000_000;
/// The smallest text that can be read, in pixels.
const MIN_LABEL_SIZE: f64 = 6.0;
/// A board with more cells than this would be cluttered by text that is only just readable.
const FEW_CELLS: u64 = 400;

pub(super) struct Board<'a> {
    pub(super) overview: &'a Overview<'a>,
    pub(super) style: &'a Style,
    pub(super) palette: &'a Palette,
    pub(super) font: &'a Font,
    pub(super) unit: f64,
    pub(super) view: &'a View,
}

impl Board<'_> {
    pub(super) fn paint<C: Canvas>(
        &self,
        canvas: &mut C,
        close_up: Option<Self>,
    ) -> Result<(), RenderError> {
        // Filled squares would hide the marks, and marks would hide thin lines.
        let marks_go_on_top = self.is_dense::<C>();
        self.paint_cells(canvas)?;
        if !marks_go_on_top {
            self.paint_marks(canvas)?;
        }
        if C::PAUSES > 0 {
            self.paint_the_opening(canvas)?;
        }
        canvas.clip(self.style.crop.map(|_| self.view.area));
        let segments = self.paint_paths(canvas)?;
        canvas.clip(None);
        if marks_go_on_top {
            self.paint_marks(canvas)?;
        }
        self.paint_markers_and_labels(canvas)?;
        let Some(close_up) = close_up else { return Ok(()) };
        close_up.paint_cells(canvas)?;
        close_up.paint_marks(canvas)?;
        canvas.clip(Some(close_up.view.area));
        segments
            .iter()
            .for_each(|(ends, colour)| canvas.line(close_up.view, ends, *colour, 3.0 * self.unit));
        canvas.clip(None);
        close_up.paint_markers_and_labels(canvas)
    }

    fn cell_count(&self) -> u64 {
        self.view.lattice.cell_count(self.view.frame)
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        self.view
            .lattice
            .cells(self.view.frame)
            .filter_map(|point| self.overview.labels.square_at(point))
    }

    fn tint(&self, Point { x, y }: Point) -> Colour {
        let colours = if self.view.lattice.0 == Grid::Hex { 3 } else { 2 };
        self.palette.tints[(x - y).rem_euclid(colours) as usize]
    }

    fn paint_cells(&self, canvas: &mut impl Canvas) -> Result<(), RenderError> {
        let mut cells = Cells::new(self.view);
        if self.view.cell() >= 5.0 && self.cell_count() <= MAX_TINTED_CELLS {
            self.squares()
                .try_for_each(|square| cells.add(canvas, square.point, self.tint(square.point)))?;
        }
        cells.finish(canvas);
        Ok(())
    }

    fn paint_marks(&self, canvas: &mut impl Canvas) -> Result<(), RenderError> {
        if self.style.mark.is_none() {
            return Ok(());
        }
        at_most(self.cell_count(), MAX_MARKED_CELLS, "squares to mark", "show fewer with a crop")?;
        let mut cells = Cells::new(self.view);
        for square in self.squares() {
            if self.overview.labels.is_marked(self.style, square)? {
                cells.add(canvas, square.point, self.palette.mark)?;
            }
        }
        cells.finish(canvas);
        Ok(())
    }

    /// The labels and their size, or none if they do not fit.
    fn labels(&self) -> Result<(Vec<(Square, String)>, f64), RenderError> {
        let cell = self.view.cell();
        if self.cell_count() > MAX_LABELLED_CELLS || cell < 2.0 * MIN_LABEL_SIZE {
            return Ok((Vec::new(), 0.0));
        }
        let label =
            |square| Ok((square, self.overview.labels.label(self.style, square)?.to_string()));
        let labels: Vec<(Square, String)> =
            self.squares().map(label).collect::<Result<_, RenderError>>()?;
        let widest = labels.iter().map(|(_, text)| self.font.width(text, 1.0)).fold(0.0, f64::max);
        let size = (cell * 0.76 / widest).min((cell * 0.5).min(8.0 * self.unit + cell * 0.16));
        let least =
            if self.cell_count() > FEW_CELLS { 1.4 * MIN_LABEL_SIZE } else { MIN_LABEL_SIZE };
        Ok(if size < least { (Vec::new(), 0.0) } else { (labels, size) })
    }

    /// What is filled stays inside its square, and what is larger is hollow, so that no move is hidden.
    fn paint_marker(
        &self,
        canvas: &mut impl Canvas,
        marker: Marker,
        place: Place,
        has_label: bool,
    ) {
        let (x, y) = self.view.pixel(place.point);
        let cell = self.view.cell();
        let colour = marker.colour();
        if let Marker::Dot(Reverse(position), _) = marker {
            let radius = if has_label { 0.13 * cell } else { (0.3 * cell).max(2.5 * self.unit) };
            let (right, down) = self.view.lattice.dot_spots()[position % 4];
            let centre = if has_label {
                (x + right * cell, y + down * cell)
            } else {
                (x + place.aside * radius, y)
            };
            return canvas.polygon(
                &marker.corners(centre, radius),
                Some(colour),
                marker.edge(self.palette, radius),
            );
        }
        // These lie close round the end, and would run together at the size of the others.
        let least = if matches!(marker, Marker::Blocker | Marker::Refused) {
            0.0
        } else {
            11.0 * self.unit
        };
        if has_label || least > 0.5 * cell {
            let corners = marker.corners((x, y), (0.46 * cell).max(least));
            canvas.polygon(&corners, None, Some((self.palette.paper, 4.0 * self.unit)));
            canvas.polygon(&corners, None, Some((colour, 2.4 * self.unit)));
        }
        if !has_label {
            let radius = (0.32 * cell).max(2.0 * self.unit);
            canvas.polygon(
                &marker.corners((x, y), radius),
                Some(colour),
                Some((self.palette.paper, radius / 6.0)),
            );
        }
    }

    /// What an animation shows before the first step: the start, and the numbers if they fit.
    fn paint_the_opening(&self, canvas: &mut impl Canvas) -> Result<(), RenderError> {
        let (labels, size) = self.labels()?;
        let starts = self.overview.notes.iter().filter(|note| note.marker == Marker::Start);
        for &place in
            starts.flat_map(|note| &note.places).filter(|place| self.view.shows(place.point))
        {
            self.paint_marker(canvas, Marker::Start, place, !labels.is_empty());
        }
        for (square, text) in &labels {
            self.paint_label(canvas, square.point, text, size, self.palette.neutral);
        }
        Ok(())
    }

    fn paint_label(
        &self,
        canvas: &mut impl Canvas,
        point: Point,
        text: &str,
        size: f64,
        colour: Colour,
    ) {
        let (x, y) = self.view.pixel(point);
        canvas.text(text, Text { at: (x, y + size * 0.36), size, colour, is_centred: true });
    }

    fn paint_markers_and_labels(&self, canvas: &mut impl Canvas) -> Result<(), RenderError> {
        let view = self.view;
        let palette = self.palette;
        let (labels, size) = self.labels()?;
        for (square, text) in
            labels.iter().filter(|(square, _)| self.overview.labels.has_visited(square.point))
        {
            // A plate keeps the path from running through the label.
            let (x, y) = view.pixel(square.point);
            let width = self.font.width(text, size) + size * 0.2;
            let plate = Area { left: x - width / 2.0, top: y - size * 0.5, width, height: size };
            let is_marked = self.overview.labels.is_marked(self.style, *square)?;
            canvas.polygon(
                &plate.corners(),
                Some(if is_marked { palette.mark } else { self.tint(square.point) }),
                None,
            );
        }
        for note in self.overview.notes.iter().rev() {
            for &place in note.places.iter().filter(|place| view.shows(place.point)) {
                self.paint_marker(canvas, note.marker, place, !labels.is_empty());
            }
        }
        for (Square { point, .. }, text) in &labels {
            let colour = if self.overview.labels.has_visited(*point) {
                palette.ink
            } else {
                palette.neutral
            };
            self.paint_label(canvas, *point, text, size, colour);
        }
        Ok(())
    }
}
