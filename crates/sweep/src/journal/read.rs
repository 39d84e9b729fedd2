use std::io::{BufRead, Read};

use crc32fast::Hasher;
use trapped_knight_numbering::{Number, Point};
use trapped_knight_walker::Outcome;

use super::{Header, JournalError, MAGIC, Seal, VERSION};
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
}

impl<R: BufRead> JournalReader<R> {
    /// Reads the header.
    pub fn new(input: R) -> Result<Self, JournalError> {
        let mut reader = Self {
            input,
            header: Header::new(String::new(), Shard::WHOLE, Format::default()),
            line: Vec::new(),
            lines_read: 0,
            whole_len: 0,
            sum: Hasher::new(),
            seal: None,
            has_ended: false,
        };
        match reader.next_line()?.and_then(|line| line.strip_prefix(MAGIC)) {
            Some(VERSION) => {}
            Some(_) => return Err(JournalError::NewerVersion),
            None => return Err(JournalError::NotAJournal),
        }
        reader.header.shard = reader.expect(|line| Shard::parse(line.strip_prefix("shard ")?))?;
        reader.header.format =
            reader.expect(|line| Format::from_name(line.strip_prefix("format ")?))?;
        let described = |line: &str| match line {
            "records" => Some(None),
            _ => line.strip_prefix("| ").map(|text| Some(format!("{text}\n"))),
        };
        while let Some(text) = reader.expect(described)? {
            reader.header.description += &text;
            if reader.header.description.len() > MAX_LEN {
                return Err(JournalError::Damaged(reader.lines_read));
            }
        }
        Ok(reader)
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
        let parsed = self.next_line()?.and_then(parse);
        parsed.ok_or(JournalError::Damaged(self.lines_read))
    }

    fn next_record(&mut self) -> Result<Option<Record>, JournalError> {
        let (sum, damaged) =
            (self.sum.clone().finalize(), JournalError::Damaged(self.lines_read + 1));
        let shard = self.header.shard;
        let Some(line) = self.next_line()? else { return Ok(None) };
        let stated = |word: &str| u32::from_str_radix(line.strip_prefix(word)?, 16).ok();
        let seal = match (parse_record(line), stated("end "), stated("moved ")) {
            (Some(record), ..) if shard.has(record.position) => return Ok(Some(record)),
            (_, Some(stated), _) if stated == sum => Seal::Complete,
            (.., Some(sum)) => Seal::Moved(sum),
            _ => return Err(damaged),
        };
        if !self.input.fill_buf()?.is_empty() {
            return Err(JournalError::Damaged(self.lines_read + 1));
        }
        self.seal = Some(seal);
        Ok(None)
    }
}

fn parse_record(line: &str) -> Option<Record> {
    let mut fields = line.split(' ');
    let position = fields.next()?.parse().ok()?;
    let outcome = fields.next()?;
    let outcome =
        [Outcome::Trapped, Outcome::StepLimit].into_iter().find(|known| known.name() == outcome)?;
    let mut integer = || fields.next()?.parse::<i64>().ok();
    let (steps, last, point) =
        (integer()?.try_into().ok()?, Number(integer()?), Point::new(integer()?, integer()?));
    let largest = match fields.next()? {
        "-" => None,
        number => Some(Number(number.parse().ok()?)),
    };
    fields.next().is_none().then_some(Record { position, outcome, steps, last, point, largest })
}

impl<R: BufRead> Iterator for JournalReader<R> {
    type Item = Result<Record, JournalError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = if self.has_ended { None } else { self.next_record().transpose() };
        self.has_ended = !matches!(record, Some(Ok(_)));
        record
    }
}
