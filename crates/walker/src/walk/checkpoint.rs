//! Saving a walk and restoring it.
//!
//! A checkpoint is the line `trapped-knight checkpoint 2`, then little-endian 64-bit words, where a
//! list is its length and then its items:
//!
//! - the setup as text (a list of bytes);
//! - the turn, everyone's moves, the steps, the last number and the largest;
//! - for each walker its number, previous dx and dy, 1 if it dropped out, and its trail (a list of
//!   16-bit positions among the piece's leaps, or 65535 for another move);
//! - the visited squares, as [`Visited::save`](trapped_knight_visited::Visited::save) gives them;
//! - 1 if the walk rests on its reach; each other move of the trails, as dx and dy; and a list of
//!   the moves kept for `crosses`, as the numbers of their ends. Version 1 has none of these;
//! - the CRC-32 of all that.

use std::io::{self, BufReader, BufWriter, Read, Write};

use crc32fast::Hasher;

use super::{Trail, Walk, Walker};
use crate::{Number, Offset, Setup, Square, WalkError};

const MAGIC: &[u8; 26] = b"trapped-knight checkpoint ";
const VERSIONS: [&[u8; 2]; 2] = [b"1\n", b"2\n"];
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
        let mut out = Summed(BufWriter::new(out), Hasher::new());
        let setup = self.setup.to_string();
        out.put(&[MAGIC.as_slice(), VERSIONS[1]].concat())?;
        out.put_words([setup.len() as u64])?;
        out.put(setup.as_bytes())?;
        out.put_words([self.turn as u64, self.moves_played, self.steps])?;
        out.put_words([self.last.number.0 as u64, self.largest.0 as u64])?;
        for Walker { at, previous, trail, dropped_out } in &self.walkers {
            out.put_words([at.number.0, previous.dx, previous.dy].map(|value| value as u64))?;
            out.put_words([u64::from(*dropped_out), trail.positions.len() as u64])?;
            trail.positions.iter().try_for_each(|position| out.put(&position.to_le_bytes()))?;
        }
        self.visited.save(|word| out.put_words([word]))?;
        out.put_words([self.rests_on_reach.into()])?;
        let others = self.walkers.iter().flat_map(|walker| &walker.trail.others);
        out.put_words(others.flat_map(|other| [other.dx as u64, other.dy as u64]))?;
        let segments = self.segments.as_ref().map_or(&[][..], |segments| segments.as_slice());
        let ends = segments.iter().flat_map(|&(from, to)| [from, to]);
        let numbers =
            ends.filter_map(|end| Some(self.setup.numbering.square_at(end).ok()??.number.0 as u64));
        out.put_words([segments.len() as u64].into_iter().chain(numbers))?;
        out.put_words([out.sum()])?;
        out.0.flush()
    }

    /// Continues from a checkpoint of this same setup. Only the step limit may differ.
    pub fn restore(setup: &Setup, input: impl Read) -> Result<Self, CheckpointError> {
        let mut walk = Self::new(setup)?;
        let mut input = Summed(BufReader::new(input), Hasher::new());
        let is_version_1 = input.check_header(setup)?;
        walk.restore_walkers(&mut input)?;
        walk.visited.restore(|| input.word())?;
        let moves = if is_version_1 { Vec::new() } else { walk.restore_moves(&mut input)? };
        intact(input.sum() == input.word()? && input.0.read(&mut [0])? == 0)?;
        walk.check_trails()?;
        if let Some(segments) = &mut walk.segments {
            if moves.is_empty() && walk.moves_played > 0 {
                let other = "one that kept no moves for `crosses`";
                return Err(CheckpointError::OtherWalk(other.into()));
            }
            moves.into_iter().for_each(|(from, to)| segments.push(from.point, to.point));
        }
        match setup.max_steps {
            Some(limit) if walk.steps > limit => Err(CheckpointError::PastLimit(walk.steps)),
            _ => Ok(walk),
        }
    }

    fn restore_walkers(&mut self, input: &mut Summed<impl Read>) -> Result<(), CheckpointError> {
        let square = |word| square(&self.setup, word);
        (self.turn, self.moves_played, self.steps) =
            (input.word()? as usize, input.word()?, input.word()?);
        (self.last, self.largest) = (square(input.word()?)?, square(input.word()?)?.number);
        for walker in &mut self.walkers {
            walker.at = square(input.word()?)?;
            walker.previous = Offset::new(input.word()? as i64, input.word()? as i64);
            walker.dropped_out = input.word()? != 0;
            for _ in 0..input.word()? {
                walker.trail.positions.push(u16::from_le_bytes(input.bytes()?));
            }
        }
        let is_playing = |at: usize| self.walkers.get(at).is_some_and(|walker| !walker.dropped_out);
        intact(
            is_playing(self.turn)
                && self.setup.reported.is_none_or(|walker| is_playing(walker as usize - 1)),
        )?;
        intact(self.steps <= self.moves_played && self.moves_played < 1 << 63)
    }

    /// Gives the moves that were kept for `crosses`.
    fn restore_moves(
        &mut self,
        input: &mut Summed<impl Read>,
    ) -> Result<Vec<(Square, Square)>, CheckpointError> {
        self.rests_on_reach = input.word()? != 0;
        for trail in self.walkers.iter_mut().map(|walker| &mut walker.trail) {
            for _ in trail.positions.iter().filter(|&&position| position == Trail::OTHER) {
                trail.others.push(Offset::new(input.word()? as i64, input.word()? as i64));
            }
        }
        let (count, square) = (input.word()?, |word| square(&self.setup, word));
        (0..count).map(|_| Ok((square(input.word()?)?, square(input.word()?)?))).collect()
    }

    /// Every retreat must lead to a square.
    fn check_trails(&self) -> Result<(), CheckpointError> {
        let is_near = |m: &Offset| m.dx.unsigned_abs().max(m.dy.unsigned_abs()) < 1 << 35;
        for walker in &self.walkers {
            let (mut at, mut trail) = (walker.at.point, walker.trail.clone());
            while let Some(undone) = trail.last(self.setup.rule.piece().moves()).filter(is_near) {
                at -= undone;
                intact(matches!(self.setup.numbering.square_at(at), Ok(Some(_))))?;
                trail.pop();
            }
            intact(trail.positions.is_empty() && is_near(&walker.previous))?;
        }
        Ok(())
    }
}

fn square(setup: &Setup, word: u64) -> Result<Square, CheckpointError> {
    setup.numbering.square(Number(word as i64)).ok_or(CheckpointError::Damaged)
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

    /// Says whether it is of version 1.
    fn check_header(&mut self, setup: &Setup) -> Result<bool, CheckpointError> {
        for &byte in MAGIC {
            if self.bytes()? != [byte] {
                return Err(CheckpointError::NotACheckpoint);
            }
        }
        let version = &self.bytes()?;
        if !VERSIONS.contains(&version) {
            return Err(CheckpointError::NewerVersion);
        }
        let len = self.word()?;
        intact(len <= MAX_SETUP_LEN)?;
        let text: Vec<u8> =
            (0..len).map(|_| self.bytes().map(|[byte]| byte)).collect::<Result<_, _>>()?;
        match String::from_utf8(text) {
            Ok(text) if text == setup.to_string() => Ok(version == VERSIONS[0]),
            Ok(text) => Err(CheckpointError::OtherWalk(text)),
            Err(_) => Err(CheckpointError::Damaged),
        }
    }
}
