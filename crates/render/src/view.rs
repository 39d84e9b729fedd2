//! Which squares are shown, and where in the picture.

use trapped_knight_numbering::{Grid, Point};

/// A rectangle of squares by their coordinates, edges included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) low: Point,
    pub(crate) high: Point,
}

impl Bounds {
    pub(crate) fn around(point: Point) -> Self {
        Self { low: point, high: point }
    }

    #[inline]
    pub(crate) fn including(self, Point { x, y }: Point) -> Self {
        Self {
            low: Point::new(self.low.x.min(x), self.low.y.min(y)),
            high: Point::new(self.high.x.max(x), self.high.y.max(y)),
        }
    }

    pub(crate) fn grown(self, x: i64, y: i64) -> Self {
        Self {
            low: Point::new(self.low.x - x, self.low.y - y),
            high: Point::new(self.high.x + x, self.high.y + y),
        }
    }

    #[inline]
    pub(crate) fn contains(self, point: Point) -> bool {
        self.including(point) == self
    }

    fn corners(self) -> [Point; 2] {
        [self.low, self.high]
    }
}

/// Upright integer coordinates for the centres of cells, with y up. Hexagons are 30 apart in rows
/// 26 apart, which is within 0.1% of regular and keeps SVG paths in short integers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice(pub(crate) Grid);

impl Lattice {
    #[inline]
    pub(crate) fn place(self, point: Point) -> Point {
        if self.0 == Grid::Hex {
            Point::new(30 * point.x + 15 * point.y, 26 * point.y)
        } else {
            point
        }
    }

    /// The distance between neighboring centres.
    pub(crate) fn pitch(self) -> i64 {
        self.place(Point::new(1, 0)).x
    }

    /// A cell's corners, from its centre.
    pub(crate) fn outline(self) -> &'static [(f64, f64)] {
        if self.0 == Grid::Hex {
            &[(0.0, 17.5), (15.0, 8.5), (15.0, -8.5), (0.0, -17.5), (-15.0, -8.5), (-15.0, 8.5)]
        } else {
            &[(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)]
        }
    }

    /// Where dots stand beside a label, in cell widths from its centre with y down. Each is inside
    /// the cell, so that it is plain which cell it belongs to.
    pub(crate) fn dot_spots(self) -> [(f64, f64); 4] {
        if self.0 == Grid::Hex {
            [(0.0, -0.34), (0.0, 0.34), (-0.23, -0.26), (0.23, 0.26)]
        } else {
            [(0.33, -0.33), (-0.33, -0.33), (0.33, 0.33), (-0.33, 0.33)]
        }
    }

    /// The upright rectangle between two corners. On hexagons, x is taken along the middle row.
    pub(crate) fn frame(self, squares: Bounds) -> Bounds {
        let middle = squares.low.y.midpoint(squares.high.y);
        let [low, high] = squares
            .corners()
            .map(|at| Point::new(self.place(Point::new(at.x, middle)).x, self.place(at).y));
        Bounds { low, high }
    }

    pub(crate) fn padded(self, frame: Bounds, cells: i64) -> Bounds {
        frame.grown(cells * self.pitch(), cells * self.pitch())
    }

    /// The cells whose centres are in `frame`, row by row.
    pub(crate) fn cells(self, frame: Bounds) -> impl Iterator<Item = Point> {
        let pitch = self.pitch();
        let up = self.place(Point::new(0, 1));
        let within =
            |low: i64, high: i64, step: i64| -(-low).div_euclid(step)..=high.div_euclid(step);
        within(frame.low.y, frame.high.y, up.y).flat_map(move |y| {
            within(frame.low.x - up.x * y, frame.high.x - up.x * y, pitch)
                .map(move |x| Point::new(x, y))
        })
    }

    /// About how many [`cells`](Self::cells) there are.
    pub(crate) fn cell_count(self, frame: Bounds) -> u64 {
        let size = frame.high - frame.low;
        let up = self.place(Point::new(0, 1));
        ((size.dx / self.pitch() + 1) as u64).saturating_mul((size.dy / up.y + 1) as u64)
    }

    /// The width and height of a frame with its outer cells whole.
    pub(crate) fn extent(self, frame: Bounds) -> (f64, f64) {
        let size = frame.high - frame.low;
        let tallest = self.outline()[0].1;
        ((size.dx + self.pitch()) as f64, size.dy as f64 + 2.0 * tallest)
    }
}

/// Part of the picture, in pixels from its top left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub(crate) left: f64,
    pub(crate) top: f64,
    pub(crate) width: f64,
    pub(crate) height: f64,
}

impl Area {
    pub(crate) fn corners(self) -> [(f64, f64); 4] {
        let right = self.left + self.width;
        let bottom = self.top + self.height;
        [(self.left, self.top), (right, self.top), (right, bottom), (self.left, bottom)]
    }
}

/// A frame of the lattice, placed in the picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub(crate) lattice: Lattice,
    pub(crate) frame: Bounds,
    /// The pixels that the frame covers.
    pub(crate) area: Area,
    /// Pixels per unit of the lattice.
    pub(crate) scale: f64,
    /// The pixel of the frame's top left.
    pub(crate) origin: (f64, f64),
}

impl View {
    /// As large as fits in `room`, and centred there.
    pub(crate) fn fitted(lattice: Lattice, frame: Bounds, room: Area) -> Self {
        let (width, height) = lattice.extent(frame);
        let size = frame.high - frame.low;
        let scale = (room.width / width).min(room.height / height);
        let start = |width: f64, height: f64| {
            (
                room.left + (room.width - width * scale) / 2.0,
                room.top + (room.height - height * scale) / 2.0,
            )
        };
        let (left, top) = start(width, height);
        let area = Area { left, top, width: width * scale, height: height * scale };
        Self { lattice, frame, area, scale, origin: start(size.dx as f64, size.dy as f64) }
    }

    /// A cell's centre in lattice units from the frame's top left, with y down. Measuring from
    /// there keeps far squares exact.
    #[inline]
    pub(crate) fn local(&self, point: Point) -> (i64, i64) {
        let place = self.lattice.place(point);
        (place.x - self.frame.low.x, self.frame.high.y - place.y)
    }

    #[inline]
    pub(crate) fn pixel(&self, point: Point) -> (f64, f64) {
        let (x, y) = self.local(point);
        (self.origin.0 + x as f64 * self.scale, self.origin.1 + y as f64 * self.scale)
    }

    /// The width of a cell in pixels.
    pub(crate) fn cell(&self) -> f64 {
        self.scale * self.lattice.pitch() as f64
    }

    pub(crate) fn shows(&self, point: Point) -> bool {
        self.frame.contains(self.lattice.place(point))
    }
}
