use std::io::{self, Write};

use crc32fast::Hasher;

use super::{Header, Identity, MAGIC, Seal, VERSION, line};
use crate::Record;

/// Writes a journal. Give it a buffered writer.
#[derive(Debug)]
pub struct JournalWriter<W> {
    out: W,
    sum: Hasher,
}

impl<W: Write> JournalWriter<W> {
    /// Begins a journal.
    pub fn new(out: W, header: &Header) -> io::Result<Self> {
        let mut writer = Self::appending(out);
        writer.line(format!(
            "{MAGIC}{VERSION}\nshard {}\nformat {}",
            header.shard,
            header.format.name()
        ))?;
        for Identity { name, text } in &header.identities {
            writer.line(format!("uses {name} {text}"))?;
        }
        for line in header.description.lines() {
            writer.line(format!("| {line}"))?;
        }
        writer.line(format!("records {:08x}", writer.sum.clone().finalize()))?;
        Ok(writer)
    }

    /// Adds to a journal that another writer began. It cannot be sealed as complete.
    pub fn appending(out: W) -> Self {
        Self { out, sum: Hasher::new() }
    }

    /// Writes one record.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.line(line::format(record))
    }

    /// Flushes the underlying writer.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Writes the last line.
    pub fn seal(mut self, seal: Seal) -> io::Result<()> {
        self.line(match seal {
            Seal::Complete => format!("end {:08x}", self.sum.clone().finalize()),
            Seal::Moved(sum) => format!("moved {sum:08x}"),
        })?;
        self.flush()
    }

    fn line(&mut self, mut line: String) -> io::Result<()> {
        line.push('\n');
        self.sum.update(line.as_bytes());
        self.out.write_all(line.as_bytes())
    }
}
