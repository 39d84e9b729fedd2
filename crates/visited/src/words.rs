//! The stored form of the visited points. Checkpoints hold it, so it never changes.

use crate::Visited;
use crate::dense::Counts;

impl Visited {
    /// Gives `put` the words from which [`restore`](Self::restore) rebuilds it.
    ///
    /// They are a count of tiles and, for each, its x and y divided by 64, a mask of the blocks
    /// that differ from the one before (the first from 0), and those blocks. With several visits to
    /// a point, a count of patches follows and, for each, its x and y divided by 16 and a byte for
    /// each of its 256 points, little-endian.
    pub fn save<E>(&mut self, mut put: impl FnMut(u64) -> Result<(), E>) -> Result<(), E> {
        self.flush();
        put(self.tiles.iter().count() as u64)?;
        for ((x, y), tile) in self.tiles.iter() {
            let blocks = tile.unpack();
            let changed =
                || (0..64).filter(|&at| blocks[at] != if at == 0 { 0 } else { blocks[at - 1] });
            let heading = [x as u64, y as u64, changed().map(|at| 1 << at).sum()];
            heading.into_iter().chain(changed().map(|at| blocks[at])).try_for_each(&mut put)?;
        }
        let Some(counts) = &self.counts else { return Ok(()) };
        put(counts.iter().len() as u64)?;
        counts.iter().try_for_each(|(&(x, y), patch)| {
            let words = patch.as_chunks().0.iter().copied().map(u64::from_le_bytes);
            [x as u64, y as u64].into_iter().chain(words).try_for_each(&mut put)
        })
    }

    /// Replaces its points with those that were [`save`](Self::save)d by one that allowed as many
    /// visits.
    pub fn restore<E>(&mut self, mut next: impl FnMut() -> Result<u64, E>) -> Result<(), E> {
        self.clear();
        for _ in 0..next()? {
            let key = (next()? as i32, next()? as i32);
            let changed = next()?;
            let mut blocks = [0; 64];
            for at in 0..64 {
                blocks[at] = if changed >> at & 1 == 1 { next()? } else { blocks[at.max(1) - 1] };
            }
            self.tiles.put(key, &blocks);
        }
        let Some(counts) = &mut self.counts else { return Ok(()) };
        for _ in 0..next()? {
            let (key, mut patch): (_, Counts) = ((next()? as i32, next()? as i32), [0; 256]);
            for bytes in patch.as_chunks_mut().0 {
                *bytes = next()?.to_le_bytes();
            }
            counts.put(key, patch);
        }
        Ok(())
    }
}
