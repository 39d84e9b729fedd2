use super::TileKey;

/// The square of tiles that a window lies on.
#[derive(Clone, Copy)]
pub(super) struct Cover {
    pub(super) corner: TileKey,
    pub(super) across: usize,
}

impl Cover {
    #[inline]
    pub(super) fn first_block(self, key: TileKey) -> Option<usize> {
        let (column, row) = ((key.0 - self.corner.0) as usize, (key.1 - self.corner.1) as usize);
        (column.max(row) < self.across).then(|| row * 64 * self.across + column * 8)
    }

    /// Each tile, with the index of its first block.
    #[inline]
    pub(super) fn tiles(self) -> impl Iterator<Item = (TileKey, usize)> {
        (0..self.across * self.across).map(move |at| {
            let (column, row) = (at % self.across, at / self.across);
            (
                (self.corner.0 + column as i32, self.corner.1 + row as i32),
                row * 64 * self.across + column * 8,
            )
        })
    }

    /// Copies a tile, whose rows are `stride` apart, into the window's rows.
    #[inline]
    pub(super) fn copy(self, tile: &[u64], stride: usize, into: &mut [u64]) {
        for row in 0..8 {
            into[row * 8 * self.across..][..8].copy_from_slice(&tile[row * stride..][..8]);
        }
    }
}
