use std::io::{BufRead, Read};

use crc32fast::Hasher;

use super::{Header, Identity, JournalError, MAGIC, Seal, VERSION, line};
use crate::{Format, Record, Shard};

/// The most bytes in a line, and in a description.
const MAX_LEN: usize = 1 << 22;

/// Reads a journal's records in their stored order. It ends after an error.
///
/// A last line without its line feed was cut off by a crash, and is ignored.
#[derive(Debug)]
pub struct JournalReader<R> {
    input: R,
    header: Header,
    line: Vec<u8>,
    lines_read: u64,
    whole_len: u64,
    sum: Hasher,
    seal: Option<Seal>,
    has_ended: bool,
    is_version_1: bool,
    /// How many damaged lines were passed over, if they are to be.
    skipped: Option<u64>,
    on_former_reach: u64,
}

impl<R: BufRead> JournalReader<R> {
    /// Reads the header.
    pub fn new(input: R) -> Result<Self, JournalError> {
        let mut reader = Self {
            input,
            header: Header {
                description: String::new(),
                shard: Shard::WHOLE,
                format: Format::default(),
                identities: Vec::new(),
            },
            line: Vec::new(),
            lines_read: 0,
            whole_len: 0,
            sum: Hasher::new(),
            seal: None,
            has_ended: false,
            is_version_1: false,
            skipped: None,
            on_former_reach: 0,
        };
        let first = reader.next_line()?.map(str::to_owned);
        reader.is_version_1 = match first.as_deref().map(|line| line.strip_prefix(MAGIC)) {
            Some(Some("1")) => true,
            Some(Some(version)) if (2..=VERSION).any(|known| known.to_string() == version) => false,
            Some(Some(_)) => return Err(JournalError::NewerVersion),
            None if reader.line.iter().zip(MAGIC.as_bytes()).all(|(a, b)| a == b) => {
                return Err(JournalError::CutHeader);
            }
            _ => return Err(JournalError::NotAJournal),
        };
        reader.header.shard = reader.expect(|line| Shard::parse(line.strip_prefix("shard ")?))?;
        reader.header.format =
            reader.expect(|line| Format::from_name(line.strip_prefix("format ")?))?;
        while reader.whole_len <= MAX_LEN as u64 {
            let last = if reader.is_version_1 {
                "records".to_owned()
            } else {
                format!("records {:08x}", reader.sum.clone().finalize())
            };
            let line = reader.expect(|line| Some(line.to_owned()))?;
            if line == last {
                return Ok(reader);
            } else if let Some(text) = line.strip_prefix("| ") {
                reader.header.description.extend([text, "\n"]);
            } else if let Some((name, identity)) =
                line.strip_prefix("uses ").and_then(|rest| rest.split_once(' '))
            {
                reader
                    .header
                    .identities
                    .push(Identity { name: name.to_owned(), text: identity.to_owned() });
            } else {
                break;
            }
        }
        Err(JournalError::Damaged(reader.lines_read))
    }

    /// Passes over damaged records, so that their walks can run again. Version 1 has no way to tell
    /// which records are sound, so damage there is still an error.
    #[must_use]
    pub fn skipping_damage(self) -> Self {
        Self { skipped: (!self.is_version_1).then_some(0), ..self }
    }

    /// How many damaged lines it has passed over.
    pub fn skipped(&self) -> u64 {
        self.skipped.unwrap_or(0)
    }

    /// How many of the walks so far rest on the reach that searches once had by default.
    pub fn on_former_reach(&self) -> u64 {
        self.on_former_reach
    }

    /// What the journal is of.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The last line, once all records have been read.
    pub fn seal(&self) -> Option<Seal> {
        self.seal
    }

    /// The bytes of the whole lines read so far. Cut the file to this before appending to it.
    pub fn whole_len(&self) -> u64 {
        self.whole_len
    }

    /// A line that is too long or not UTF-8 reads as empty, which is valid nowhere.
    fn next_line(&mut self) -> Result<Option<&str>, JournalError> {
        self.line.clear();
        self.lines_read += 1;
        let len = self.input.by_ref().take(MAX_LEN as u64).read_until(b'\n', &mut self.line)?;
        let Some(line) = self.line.strip_suffix(b"\n") else {
            self.whole_len += if len == MAX_LEN { len as u64 } else { 0 };
            return Ok((len == MAX_LEN).then_some(""));
        };
        // A shard may have been redirected or copied by a tool that writes CRLF.
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        self.whole_len += len as u64;
        self.sum.update(line);
        self.sum.update(b"\n");
        Ok(Some(str::from_utf8(line).unwrap_or("")))
    }

    fn expect<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Result<T, JournalError> {
        let parsed = parse(self.next_line()?.ok_or(JournalError::CutHeader)?);
        parsed.ok_or(JournalError::Damaged(self.lines_read))
    }

    fn next_record(&mut self) -> Result<Option<Record>, JournalError> {
        let shard = self.header.shard;
        let is_version_1 = self.is_version_1;
        loop {
            let sum = self.sum.clone().finalize();
            let Some(line) = self.next_line()? else { return Ok(None) };
            let stated = |word: &str| u32::from_str_radix(line.strip_prefix(word)?, 16).ok();
            let seal = match (line::parse(line, is_version_1), stated("end "), stated("moved ")) {
                (Some(record), ..) if shard.has(record.position) => {
                    self.on_former_reach += u64::from(record.migration.has_former_reach);
                    return Ok(Some(record));
                }
                (_, Some(stated), _) if stated == sum => Some(Seal::Complete),
                (.., moved) => moved.map(Seal::Moved),
            };
            if seal.is_some() && self.input.fill_buf()?.is_empty() {
                self.seal = seal;
                return Ok(None);
            }
            let damaged = JournalError::Damaged(self.lines_read + u64::from(seal.is_some()));
            *self.skipped.as_mut().ok_or(damaged)? += 1;
        }
    }
}

impl<R: BufRead> Iterator for JournalReader<R> {
    type Item = Result<Record, JournalError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = if self.has_ended { None } else { self.next_record().transpose() };
        self.has_ended = !matches!(record, Some(Ok(_)));
        record
    }
}
