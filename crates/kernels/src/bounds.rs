use trapped_knight_numbering::Point;

/// The smallest rectangle round the squares of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The least x and y.
    pub low: Point,
    /// The greatest x and y.
    pub high: Point,
}

impl Bounds {
    /// The rectangle of one point.
    pub fn around(point: Point) -> Self {
        Self { low: point, high: point }
    }

    /// Widens it to hold a point.
    #[inline]
    pub fn include(&mut self, Point { x, y }: Point) {
        self.low = Point::new(self.low.x.min(x), self.low.y.min(y));
        self.high = Point::new(self.high.x.max(x), self.high.y.max(y));
    }
}
