//! Saving a walk and restoring it.
//!
//! Version 1 is the line `trapped-knight checkpoint 1`, then little-endian 64-bit words, where a
//! list is its length and then its items:
//!
//! - the setup as text (a list of bytes);
//! - the turn, everyone's moves, the steps, the last number and the largest;
//! - for each walker its number, previous dx and dy, 1 if it dropped out, and its trail (a list of
//!   16-bit positions among the piece's moves);
//! - a list of tiles: x, y, a mask of the blocks that differ from the one before (the first from
//!   0), and those blocks;
//! - with several visits per square, a list of patches: x, y and 256 bytes of counts;
//! - the CRC-32 of all that.

use std::io::{self, BufReader, BufWriter, Read, Write};

use crc32fast::Hasher;
use trapped_knight_numbering::{Number, Offset, Square};

use super::Walk;
use crate::store::{Counts, TileKey};
use crate::{Setup, WalkError};

const MAGIC: &[u8; 26] = b"trapped-knight checkpoint ";
const VERSION: &[u8; 2] = b"1\n";
const MAX_SETUP_LEN: u64 = 1 << 24;

/// A checkpoint cannot be restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The data does not begin as a checkpoint does.
    #[error("this is not a checkpoint")]
    NotACheckpoint,
    /// A later release wrote it.
    #[error("the checkpoint has a newer format than this release reads")]
    NewerVersion,
    /// The data ends early.
    #[error("the checkpoint is truncated")]
    Truncated,
    /// The data has been altered.
    #[error("the checkpoint is damaged")]
    Damaged,
    /// It belongs to the walk described here.
    #[error("the checkpoint is from another rule: {0:?}")]
    OtherWalk(String),
    /// It has already taken this many steps, which is more than the step limit.
    #[error("the checkpoint is at step {0}, past the step limit")]
    PastLimit(u64),
    /// The setup is not valid.
    #[error(transparent)]
    Walk(#[from] WalkError),
    /// Reading failed.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for CheckpointError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Truncated } else { Self::Io(error) }
    }
}

impl Walk {
    /// Writes a checkpoint, which every later release can [`restore`](Self::restore).
    pub fn save(&mut self, out: impl Write) -> io::Result<()> {
        self.store.flush();
        let mut out = Summed(BufWriter::new(out), Hasher::new());
        let setup = self.setup.to_string();
        out.put(&[MAGIC.as_slice(), VERSION].concat())?;
        out.put_words([setup.len() as u64])?;
        out.put(setup.as_bytes())?;
        out.put_words([self.turn as u64, self.moves_played, self.steps])?;
        out.put_words([self.last.number.0 as u64, self.largest.0 as u64])?;
        for walker in &self.walkers {
            out.put_words(
                [walker.at.number.0, walker.previous.dx, walker.previous.dy].map(|v| v as u64),
            )?;
            out.put_words([walker.dropped_out.into(), walker.trail.len() as u64])?;
            walker.trail.iter().try_for_each(|position| out.put(&position.to_le_bytes()))?;
        }
        out.put_words([self.store.tiles.iter().count() as u64])?;
        for ((x, y), tile) in self.store.tiles.iter() {
            let blocks = tile.unpack();
            let changed =
                || (0..64).filter(|&at| blocks[at] != if at == 0 { 0 } else { blocks[at - 1] });
            out.put_words([x as u64, y as u64, changed().map(|at| 1 << at).sum()])?;
            out.put_words(changed().map(|at| blocks[at]))?;
        }
        if let Some(tally) = &self.store.tally {
            out.put_words([tally.iter().len() as u64])?;
            for (&(x, y), counts) in tally.iter() {
                out.put_words([x as u64, y as u64])?;
                out.put(counts)?;
            }
        }
        out.put_words([out.sum()])?;
        out.0.flush()
    }

    /// Continues from a checkpoint of this same setup. Only the step limit may differ.
    pub fn restore(setup: &Setup, input: impl Read) -> Result<Self, CheckpointError> {
        let mut walk = Self::new(setup)?;
        let mut input = Summed(BufReader::new(input), Hasher::new());
        input.check_header(setup)?;
        walk.restore_walkers(&mut input)?;
        walk.restore_store(&mut input)?;
        intact(input.sum() == input.word()? && input.0.read(&mut [0])? == 0)?;
        match setup.max_steps {
            Some(limit) if walk.steps > limit => Err(CheckpointError::PastLimit(walk.steps)),
            _ => Ok(walk),
        }
    }

    fn restore_walkers(&mut self, input: &mut Summed<impl Read>) -> Result<(), CheckpointError> {
        let (numbering, moves) = (self.setup.numbering, self.setup.rule.piece().moves());
        let square =
            |word: u64| numbering.square(Number(word as i64)).ok_or(CheckpointError::Damaged);
        (self.turn, self.moves_played, self.steps) =
            (input.word()? as usize, input.word()?, input.word()?);
        (self.last, self.largest) = (square(input.word()?)?, square(input.word()?)?.number);
        for walker in &mut self.walkers {
            walker.at = square(input.word()?)?;
            walker.previous = Offset::new(input.word()? as i64, input.word()? as i64);
            walker.dropped_out = input.word()? != 0;
            for _ in 0..input.word()? {
                walker.trail.push(u16::from_le_bytes(input.bytes()?));
            }
            let back = |at: Square, &position: &u16| {
                numbering.square_at(at.point + -*moves.get(usize::from(position))?).ok()?
            };
            intact(walker.trail.iter().rev().try_fold(walker.at, back).is_some())?;
        }
        let is_playing = |at: usize| self.walkers.get(at).is_some_and(|walker| !walker.dropped_out);
        intact(
            is_playing(self.turn)
                && self.setup.reported.is_none_or(|walker| is_playing(walker as usize - 1)),
        )?;
        intact(self.steps <= self.moves_played && self.moves_played < 1 << 63)
    }

    fn restore_store(&mut self, input: &mut Summed<impl Read>) -> Result<(), CheckpointError> {
        for _ in 0..input.word()? {
            let (key, changed) = (input.key()?, input.word()?);
            let mut blocks = [0; 64];
            for at in 0..64 {
                blocks[at] =
                    if changed >> at & 1 == 1 { input.word()? } else { blocks[at.max(1) - 1] };
            }
            self.store.tiles.put(key, &blocks);
        }
        if let Some(tally) = &mut self.store.tally {
            tally.clear();
            for _ in 0..input.word()? {
                let (key, counts): (TileKey, Counts) = (input.key()?, input.bytes()?);
                tally.put(key, counts);
            }
        }
        Ok(())
    }
}

fn intact(condition: bool) -> Result<(), CheckpointError> {
    if condition { Ok(()) } else { Err(CheckpointError::Damaged) }
}

/// A reader or writer that sums what passes through it.
struct Summed<T>(T, Hasher);

impl<T> Summed<T> {
    fn sum(&self) -> u64 {
        self.1.clone().finalize().into()
    }
}

impl<W: Write> Summed<W> {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.1.update(bytes);
        self.0.write_all(bytes)
    }

    fn put_words(&mut self, words: impl IntoIterator<Item = u64>) -> io::Result<()> {
        words.into_iter().try_for_each(|word| self.put(&word.to_le_bytes()))
    }
}

impl<R: Read> Summed<R> {
    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes)?;
        self.1.update(&bytes);
        Ok(bytes)
    }

    fn word(&mut self) -> io::Result<u64> {
        self.bytes().map(u64::from_le_bytes)
    }

    fn key(&mut self) -> io::Result<TileKey> {
        Ok((self.word()? as i32, self.word()? as i32))
    }

    fn check_header(&mut self, setup: &Setup) -> Result<(), CheckpointError> {
        for &byte in MAGIC {
            if self.bytes()? != [byte] {
                return Err(CheckpointError::NotACheckpoint);
            }
        }
        if self.bytes()? != *VERSION {
            return Err(CheckpointError::NewerVersion);
        }
        let len = self.word()?;
        intact(len <= MAX_SETUP_LEN)?;
        let text: Vec<u8> =
            (0..len).map(|_| self.bytes().map(|[byte]| byte)).collect::<Result<_, _>>()?;
        match String::from_utf8(text) {
            Ok(text) if text == setup.to_string() => Ok(()),
            Ok(text) => Err(CheckpointError::OtherWalk(text)),
            Err(_) => Err(CheckpointError::Damaged),
        }
    }
}
