//! The stored form of a sweep's records, for resuming and for shards.
//!
//! Version 3 is lines of text:
//!
//! ```text
//! trapped-knight sweep 3
//! shard 2/7
//! format bfile
//! uses f sha256:9f86d081…
//! | start = "k"
//! | over = ["k=1..100"]
//! records 0d1c62be
//! 1 trapped 879 711 -5 -13 - 198 #5b0e7c11
//! end 4e5c01d3
//! ```
//!
//! A `uses` line identifies a function or a board of the user's own. Lines after `|` describe the
//! sweep, in the caller's words. `records` has the CRC-32 of the lines before it. A record is the
//! position, outcome, steps, last number, x, y, the largest number or `-`, the word `reach` if the
//! walk rests on the one that searches once had, its measures, and the CRC-32 of all that. The last line is a [`Seal`]; a
//! journal that is still growing has none.
//!
//! Version 2 has no outcome `reach-limit`. Version 1 also has no `uses`, no `reach`, no measures, and no checksum but the seal's. Records that
//! are added to such a journal have theirs.

mod line;
mod merge;
mod migrate;
mod read;
mod recover;
mod write;

pub use merge::merge;
pub(crate) use migrate::Migration;
pub use read::JournalReader;
pub use recover::{Journal, Recovered};
pub use write::JournalWriter;

use crate::{Format, Shard, Sweep};

const MAGIC: &str = "trapped-knight sweep ";
const VERSION: u32 = 3;

/// What tells a function or a board of the user's own from others of its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// The function's name, or `(board)`.
    pub name: String,
    /// Its identity, on one line.
    pub text: String,
}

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
    /// Those of the user's own board and functions. Compare them before resuming, since a
    /// description need not tell one function from another of its name.
    pub identities: Vec<Identity>,
}

impl Header {
    /// The header for a shard of this sweep.
    pub fn new(sweep: &Sweep, description: String, shard: Shard, format: Format) -> Self {
        let identity = |name: &str, text: &str| Identity {
            name: name.escape_debug().to_string().replace(' ', "_"),
            text: text.escape_debug().to_string(),
        };
        let mut identities = Vec::new();
        let board = sweep.template().layout();
        if board.named().is_none() {
            identities.push(identity("(board)", &board.identity()));
        }
        for function in sweep.functions() {
            identities.push(identity(function.name(), function.identity()));
        }
        Self { description, shard, format, identities }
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
    /// The data ends inside its header, and so holds no record.
    #[error("it is cut off before its first record")]
    CutHeader,
    /// These two shards used different functions or boards.
    #[error("shards {0} and {1} used different functions or boards")]
    MixedIdentities(Shard, Shard),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
