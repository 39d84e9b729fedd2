//! Saving a walk and restoring it.
//!
//! A checkpoint is the line `trapped-knight checkpoint 3`, then little-endian 64-bit words, where a
//! list is its length and then its items:
//!
//! - the setup in words, for messages (a list of bytes);
//! - its [`identity`] (a list of bytes). Versions 1 and 2 lack this, and are known by their words;
//! - the turn, everyone's moves, the steps, the last number and the largest;
//! - for each walker its number, previous dx and dy, 1 if it dropped out, and its trail (a list of
//!   16-bit positions among the piece's leaps, or 65535 for another move);
//! - the visited squares, as [`Visited::save`](trapped_knight_visited::Visited::save) gives them;
//! - 1 if the walk rests on the reach that searches once had; each other
//!   move of the trails, as dx and dy; and a list of the moves kept for `crosses`, as the numbers of
//!   their ends. Version 1 has none of these;
//! - the CRC-32 of all that.

mod identity;
mod migrate;
mod summed;

use std::io::{self, BufReader, BufWriter, Read, Write};

pub(super) use migrate::Migration;
use summed::Summed;
use trapped_knight_visited::{Segment, Trail};

use super::{Walk, Walker};
use crate::{Number, Offset, Setup, Square, WalkError};

const MAGIC: &[u8; 26] = b"trapped-knight checkpoint ";
const VERSION: u8 = 3;
const MAX_TEXT_LEN: u64 = 1 << 24;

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
    /// It has version 1 or 2, and this crate was built without its feature `parse`.
    #[error("a checkpoint of version 1 or 2 needs the walker's feature `parse`")]
    NeedsTheParser,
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
        let mut out = Summed::new(BufWriter::new(out));
        out.put(MAGIC)?;
        out.put(&[b'0' + VERSION, b'\n'])?;
        for text in
            [self.setup.to_string(), identity::of(&self.setup, self.migration.has_inherited_reach)]
        {
            out.put_words([text.len() as u64])?;
            out.put(text.as_bytes())?;
        }
        out.put_words([self.playing as u64, self.moves_played, self.steps])?;
        out.put_words([self.last.number.0 as u64, self.largest.0 as u64])?;
        for Walker { at, previous, trail, dropped_out } in &self.walkers {
            out.put_words([at.number.0, previous.dx, previous.dy].map(|value| value as u64))?;
            out.put_words([u64::from(*dropped_out), trail.positions.len() as u64])?;
            for position in &trail.positions {
                out.put(&position.to_le_bytes())?;
            }
        }
        self.visited.save(|word| out.put_words([word]))?;
        out.put_words([self.migration.has_inherited_reach.into()])?;
        let others = self.walkers.iter().flat_map(|walker| &walker.trail.others);
        out.put_words(others.flat_map(|other| [other.dx as u64, other.dy as u64]))?;
        let segments = self.segments.as_ref().map_or(&[][..], |segments| segments.as_slice());
        let ends = segments.iter().flat_map(|segment| [segment.from, segment.to]);
        let squares = ends.filter_map(|end| self.setup.numbering.square_at(end).ok()?);
        out.put_words([segments.len() as u64])?;
        out.put_words(squares.map(|square| square.number.0 as u64))?;
        out.put_words([out.sum()])?;
        out.stream.flush()
    }

    /// Continues from a checkpoint of this same setup. Only the step limit may differ.
    ///
    /// A rider that an early release stored may go on under a reach that `setup` lacks, which its
    /// [`setup`](Self::setup) then shows.
    pub fn restore(setup: &Setup, input: impl Read) -> Result<Self, CheckpointError> {
        let mut walk = Self::new(setup)?;
        let mut input = Summed::new(BufReader::new(input));
        let version = read_header(&mut input, setup)?;
        walk.restore_walkers(&mut input)?;
        walk.visited.restore(|| input.word())?;
        let moves = if version == 1 { Vec::new() } else { walk.restore_moves(&mut input)? };
        intact(input.sum() == input.word()? && input.stream.read(&mut [0])? == 0)?;
        walk.check_trails()?;
        if let Some(segments) = &mut walk.segments {
            if moves.is_empty() && walk.moves_played > 0 {
                let other = "one that kept no moves for `crosses`";
                return Err(CheckpointError::OtherWalk(other.into()));
            }
            for Segment { from, to } in moves {
                segments.push(from, to);
            }
        }
        match setup.max_steps {
            Some(limit) if walk.steps > limit => Err(CheckpointError::PastLimit(walk.steps)),
            _ => Ok(walk),
        }
    }

    fn restore_walkers(&mut self, input: &mut Summed<impl Read>) -> Result<(), CheckpointError> {
        let square = |word| square(&self.setup, word);
        self.playing = input.word()? as usize;
        self.moves_played = input.word()?;
        self.steps = input.word()?;
        self.last = square(input.word()?)?;
        self.largest = square(input.word()?)?.number;
        for walker in &mut self.walkers {
            walker.at = square(input.word()?)?;
            walker.previous = Offset::new(input.word()? as i64, input.word()? as i64);
            walker.dropped_out = input.word()? != 0;
            for _ in 0..input.word()? {
                walker.trail.positions.push(u16::from_le_bytes(input.bytes()?));
            }
        }
        let is_in = |at: usize| self.walkers.get(at).is_some_and(|walker| !walker.dropped_out);
        intact(is_in(self.playing))?;
        intact(self.setup.reported.is_none_or(|walker| is_in(walker as usize - 1)))?;
        intact(self.steps <= self.moves_played && self.moves_played < 1 << 63)
    }

    /// Gives the moves that were kept for `crosses`.
    fn restore_moves(
        &mut self,
        input: &mut Summed<impl Read>,
    ) -> Result<Vec<Segment>, CheckpointError> {
        if input.word()? != 0 {
            self.inherit_the_former_reach()?;
        }
        for trail in self.walkers.iter_mut().map(|walker| &mut walker.trail) {
            for _ in trail.positions.iter().filter(|&&position| position == Trail::OTHER) {
                trail.others.push(Offset::new(input.word()? as i64, input.word()? as i64));
            }
        }
        let mut moves = Vec::new();
        for _ in 0..input.word()? {
            let from = square(&self.setup, input.word()?)?.point;
            let to = square(&self.setup, input.word()?)?.point;
            moves.push(Segment { from, to });
        }
        Ok(moves)
    }

    /// Every retreat must lead to a square.
    fn check_trails(&self) -> Result<(), CheckpointError> {
        let is_near = |m: &Offset| m.dx.unsigned_abs().max(m.dy.unsigned_abs()) < 1 << 35;
        for walker in &self.walkers {
            let mut at = walker.at.point;
            let mut trail = walker.trail.clone();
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

/// Checks that the checkpoint is of this setup, and gives its version.
fn read_header(input: &mut Summed<impl Read>, setup: &Setup) -> Result<u8, CheckpointError> {
    for &byte in MAGIC {
        if input.bytes()? != [byte] {
            return Err(CheckpointError::NotACheckpoint);
        }
    }
    let version = match input.bytes()? {
        [digit @ b'1'..=b'9', b'\n'] if digit - b'0' <= VERSION => digit - b'0',
        _ => return Err(CheckpointError::NewerVersion),
    };
    let words = read_text(input)?;
    if version >= 3 {
        let is_same = read_text(input)? == identity::of(setup, false);
        return if is_same { Ok(version) } else { Err(CheckpointError::OtherWalk(words)) };
    }
    migrate::check_words(setup, &words).map(|()| version)
}

fn read_text(input: &mut Summed<impl Read>) -> Result<String, CheckpointError> {
    let len = input.word()?;
    intact(len <= MAX_TEXT_LEN)?;
    let mut bytes = Vec::new();
    for _ in 0..len {
        bytes.extend(input.bytes::<1>()?);
    }
    String::from_utf8(bytes).map_err(|_| CheckpointError::Damaged)
}
