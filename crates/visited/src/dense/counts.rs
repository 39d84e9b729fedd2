use foldhash::HashMap;
use trapped_knight_spiral::Point;

use crate::map_bytes;
use crate::tiles::TileKey;

/// The visits to 16×16 squares, in rows from the bottom left.
pub(crate) type Counts = [u8; 256];

#[derive(Clone, Debug)]
struct Patch {
    counts: Counts,
    /// Squares with visits to spare. At 0 the blocked bits say everything, and the patch is reused.
    open: u16,
}

/// The visits to points that are not yet blocked, for walks that may return to one.
#[derive(Clone, Debug)]
pub struct VisitCounts {
    allowed: u8,
    slots: HashMap<TileKey, usize>,
    patches: Vec<Patch>,
    spare: Vec<usize>,
    /// Slots of the patches round the walker, by the low bits of their keys.
    recent: [Option<(TileKey, usize)>; 16],
}

impl VisitCounts {
    pub(crate) fn new(allowed: u8) -> Self {
        let patches = Vec::new();
        let spare = Vec::new();
        Self { allowed, slots: HashMap::default(), patches, spare, recent: [None; 16] }
    }

    pub(crate) fn allowed(&self) -> u8 {
        self.allowed
    }

    #[inline]
    fn locate(Point { x, y }: Point) -> (TileKey, usize) {
        (((x >> 4) as i32, (y >> 4) as i32), ((y & 15) * 16 + (x & 15)) as usize)
    }

    /// Whether a square that is not blocked has been visited.
    pub(crate) fn has(&self, point: Point) -> bool {
        let (key, position) = Self::locate(point);
        self.slots.get(&key).is_some_and(|&slot| self.patches[slot].counts[position] > 0)
    }

    /// Counts a visit to a point that is not blocked, and says whether it was its last.
    #[inline(always)]
    pub fn visit(&mut self, point: Point) -> bool {
        let (key, position) = Self::locate(point);
        let line = ((key.1 & 3) * 4 + (key.0 & 3)) as usize;
        let slot = match self.recent[line] {
            Some((cached, slot)) if cached == key => slot,
            _ => self.fetch(key, line),
        };
        let patch = &mut self.patches[slot];
        patch.counts[position] = patch.counts[position].saturating_add(1);
        let was_last = patch.counts[position] >= self.allowed;
        patch.open = patch.open.saturating_sub(was_last.into());
        if patch.open == 0 {
            self.release(key, line);
        }
        was_last
    }

    #[inline(never)]
    fn release(&mut self, key: TileKey, line: usize) {
        self.spare.extend(self.slots.remove(&key));
        self.recent[line] = None;
    }

    #[inline(never)]
    fn fetch(&mut self, key: TileKey, line: usize) -> usize {
        let slot = self.slots.get(&key).copied().unwrap_or_else(|| self.put(key, [0; 256]));
        self.recent[line] = Some((key, slot));
        slot
    }

    pub(crate) fn put(&mut self, key: TileKey, counts: Counts) -> usize {
        let open = counts.iter().filter(|&&count| count < self.allowed).count() as u16;
        let slot = self.spare.pop().unwrap_or(self.patches.len());
        match self.patches.get_mut(slot) {
            Some(patch) => *patch = Patch { counts, open },
            None => self.patches.push(Patch { counts, open }),
        }
        self.slots.insert(key, slot);
        slot
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&TileKey, &Counts)> {
        self.slots.iter().map(|(key, &slot)| (key, &self.patches[slot].counts))
    }

    pub(crate) fn bytes(&self) -> usize {
        map_bytes(&self.slots) + size_of_val(&self.patches[..])
    }
}
