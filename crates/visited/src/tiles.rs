//! A sparse set of squares, in tiles of 64×64 that are packed when they are simple.

use foldhash::HashMap;
use trapped_knight_spiral::Point;

use crate::dense::block_bit;
use crate::map_bytes;

/// A tile's coordinates. They fit, because no point has a coordinate above 2^34.
pub(crate) type TileKey = (i32, i32);

/// 8×8 blocks, in rows from the bottom left.
#[derive(Clone, Debug)]
pub(crate) enum Tile {
    /// All blocks are alike, as when a walk has taken every square, or every one of its colour.
    Uniform(u64),
    /// Only the block at this position has any squares, as when a long leap lands once.
    Lone(u8, u64),
    Mixed(Box<[u64; 64]>),
}

static FULL: Tile = Tile::Uniform(u64::MAX);

impl Tile {
    #[inline]
    pub(crate) fn block(&self, position: usize) -> u64 {
        match *self {
            Self::Uniform(block) => block,
            Self::Lone(only, block) if usize::from(only) == position => block,
            Self::Lone(..) => 0,
            Self::Mixed(ref blocks) => blocks[position],
        }
    }

    pub(crate) fn unpack(&self) -> [u64; 64] {
        match self {
            Self::Mixed(blocks) => **blocks,
            Self::Uniform(block) => [*block; 64],
            _ => std::array::from_fn(|position| self.block(position)),
        }
    }

    /// The packed form of these blocks, if they have one.
    fn pack(blocks: &[u64; 64]) -> Option<Self> {
        // The corners of a tile on a walk's rim nearly always differ, which saves reading the rest.
        let changes = |blocks: &[u64], first| {
            blocks.iter().fold(0, |changes, block| changes | (block ^ first))
        };
        if changes(&[blocks[7], blocks[56], blocks[63]], blocks[0]) == 0
            && changes(blocks, blocks[0]) == 0
        {
            return Some(Self::Uniform(blocks[0]));
        }
        let mut used = (0..).zip(blocks).filter(|&(_, &block)| block != 0);
        used.next()
            .filter(|_| used.next().is_none())
            .map(|(position, &block)| Self::Lone(position, block))
    }

    fn heap_bytes(&self) -> usize {
        // The allocator keeps a header beside each box.
        if matches!(self, Self::Mixed(_)) { size_of::<[u64; 64]>() + 16 } else { 0 }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tiles {
    /// The tiles that are neither empty nor full.
    map: HashMap<TileKey, Tile>,
    /// A bit for each full tile, in groups of 8×8. Keeping the inside of a long walk out of `map`
    /// lets its rim stay in cache.
    full: HashMap<TileKey, u64>,
    heap_bytes: usize,
}

impl Tiles {
    /// The tile of a point, and the position of its block there.
    #[inline]
    pub(crate) fn locate(Point { x, y }: Point) -> (TileKey, usize) {
        (((x >> 6) as i32, (y >> 6) as i32), ((y & 56) + (x >> 3 & 7)) as usize)
    }

    /// A tile's group among the full ones, and its bit there.
    fn group((x, y): TileKey) -> (TileKey, u64) {
        ((x >> 3, y >> 3), block_bit(x.into(), y.into()))
    }

    pub(crate) fn get(&self, key: TileKey) -> Option<&Tile> {
        let (group, bit) = Self::group(key);
        self.map
            .get(&key)
            .or_else(|| self.full.get(&group).filter(|&&tiles| tiles & bit != 0).map(|_| &FULL))
    }

    pub(crate) fn block(&self, point: Point) -> u64 {
        let (key, position) = Self::locate(point);
        self.get(key).map_or(0, |tile| tile.block(position))
    }

    /// Adds a square that is not yet in the set.
    pub(crate) fn set(&mut self, point: Point) {
        let (key, position) = Self::locate(point);
        let bit = block_bit(point.x, point.y);
        match self.map.entry(key).or_insert(Tile::Lone(position as u8, 0)) {
            Tile::Mixed(blocks) if blocks[position] | bit != u64::MAX => blocks[position] |= bit,
            Tile::Lone(only, block) if usize::from(*only) == position => *block |= bit,
            tile => {
                let mut blocks = tile.unpack();
                blocks[position] |= bit;
                self.put(key, &blocks);
            }
        }
    }

    /// Squares are only ever added, so empty blocks need not be stored.
    pub(crate) fn put(&mut self, key: TileKey, blocks: &[u64; 64]) {
        let packed = match Tile::pack(blocks) {
            Some(Tile::Uniform(0)) => return,
            Some(Tile::Uniform(u64::MAX)) => {
                let (group, bit) = Self::group(key);
                let tiles = self.full.entry(group).or_default();
                if *tiles & bit == 0 {
                    *tiles |= bit;
                    self.heap_bytes -= self.map.remove(&key).map_or(0, |old| old.heap_bytes());
                }
                return;
            }
            packed => packed,
        };
        let tile = self.map.entry(key).or_insert(Tile::Uniform(0));
        self.heap_bytes -= tile.heap_bytes();
        match (packed, &mut *tile) {
            (Some(packed), _) => *tile = packed,
            (None, Tile::Mixed(old)) => **old = *blocks,
            (None, _) => *tile = Tile::Mixed(Box::new(*blocks)),
        }
        self.heap_bytes += tile.heap_bytes();
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (TileKey, &Tile)> {
        let full = self.full.iter().flat_map(|(&(x, y), &tiles)| {
            (0..64)
                .filter(move |at| tiles >> at & 1 == 1)
                .map(move |at| ((8 * x + at % 8, 8 * y + at / 8), &FULL))
        });
        self.map.iter().map(|(&key, tile)| (key, tile)).chain(full)
    }

    pub(crate) fn bytes(&self) -> usize {
        map_bytes(&self.map) + map_bytes(&self.full) + self.heap_bytes
    }
}
