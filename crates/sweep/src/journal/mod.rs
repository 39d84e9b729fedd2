//! The stored form of a sweep's records, for resuming and for shards.
//!
//! Version 1 is lines of text:
//!
//! ```text
//! trapped-knight sweep 1
//! shard 2/7
//! format bfile
//! | start = "k"
//! | over = ["k=1..100"]
//! records
//! 1 trapped 879 711 -5 -13 -
//! end 4e5c01d3
//! ```
//!
//! Lines after `|` describe the sweep, in the caller's words. A record is the position, outcome,
//! steps, last number, x, y and the largest number or `-`. The last line is a [`Seal`]; a journal
//! that is still growing has none.

mod merge;
mod read;
mod write;

pub use merge::merge;
pub use read::JournalReader;
pub use write::JournalWriter;

use crate::{Format, Shard};

const MAGIC: &str = "trapped-knight sweep ";
const VERSION: &str = "1";

/// What a journal is of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// Text from which the caller can rebuild the sweep. Each line ends in a line feed.
    pub description: String,
    /// The part of the sweep that it holds.
    pub shard: Shard,
    /// The format that its rows were asked for in.
    pub format: Format,
}

impl Header {
    /// A header with these fields.
    pub fn new(description: String, shard: Shard, format: Format) -> Self {
        Self { description, shard, format }
    }
}

/// The last line of a journal that will not grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Seal {
    /// `end`, and the CRC-32 of the lines before it: all of the shard's records are here.
    Complete,
    /// `moved`, and the CRC-32 of the file that the results went to.
    Moved(u32),
}

/// A journal cannot be read, or several do not belong together.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JournalError {
    /// The data does not begin as a journal does.
    #[error("this is not a shard or a journal of a sweep")]
    NotAJournal,
    /// A later release wrote it.
    #[error("it has a newer format than this release reads")]
    NewerVersion,
    /// It makes no sense, or fails its checksum, at this line.
    #[error("it is damaged at line {0}")]
    Damaged(u64),
    /// This shard lacks its last line.
    #[error("shard {0} is unfinished or truncated")]
    Unfinished(Shard),
    /// These two shards come from different ways of dividing a sweep.
    #[error("shards {0} and {1} divide the sweep differently")]
    MixedCounts(Shard, Shard),
    /// This shard was given twice.
    #[error("there is an overlap: shard {0} is given twice")]
    Repeated(Shard),
    /// This shard was not given.
    #[error("there is a gap: shard {0} is missing")]
    Missing(Shard),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
