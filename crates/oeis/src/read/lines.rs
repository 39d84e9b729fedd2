//! From bytes to lines, whatever the encoding and the line ends.

use std::io::{self, BufReader, Bytes, Chain, Cursor, Read};

use super::{Problem, ReadError};

/// Room for a pasted list of a million terms.
pub(super) const MAX_LINE_LEN: usize = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Encoding {
    /// UTF-8, or Latin-1 on any line that is not.
    Bytes,
    Utf16Le,
    Utf16Be,
}

#[derive(Debug)]
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
}

#[derive(Debug)]
pub(super) struct Lines<R> {
    bytes: Bytes<BufReader<Chain<Cursor<Vec<u8>>, R>>>,
    encoding: Encoding,
    lines_read: u64,
    follows_return: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(mut input: R) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start).map_err(|error| Problem::Io(error).at(1))?;
        let encoding = match start[..] {
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => Encoding::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => Encoding::Utf16Be,
            _ => Encoding::Bytes,
        };
        let bytes = BufReader::new(Cursor::new(start).chain(input)).bytes();
        Ok(Self { bytes, encoding, lines_read: 0, follows_return: false })
    }

    #[inline]
    fn unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        if self.encoding == Encoding::Bytes {
            return Ok(Some(first.into()));
        }
        // Half a unit at the end must not pass for a character.
        let Some(second) = self.bytes.next().transpose()? else { return Ok(Some(0xfffd)) };
        let join = if self.encoding == Encoding::Utf16Le {
            u16::from_le_bytes
        } else {
            u16::from_be_bytes
        };
        Ok(Some(join([first, second])))
    }

    /// Only CR and LF end a line; U+2028 and the like occur inside the OEIS's comments.
    fn read(&mut self) -> Result<Option<String>, Problem> {
        let (mut narrow, mut wide) = (Vec::with_capacity(24), Vec::new());
        while let Some(unit) = self.unit()? {
            match (unit, std::mem::replace(&mut self.follows_return, unit == 13)) {
                (10, true) => {}
                (10 | 13, _) => return Ok(Some(decode(narrow, &wide))),
                (0, _) => return Err(Problem::Binary),
                _ if narrow.len() + wide.len() == MAX_LINE_LEN => {
                    return Err(Problem::TooLong(MAX_LINE_LEN));
                }
                _ if self.encoding == Encoding::Bytes => narrow.push(unit as u8),
                _ => wide.push(unit),
            }
        }
        Ok((narrow.len() + wide.len() > 0).then(|| decode(narrow, &wide)))
    }
}

fn decode(narrow: Vec<u8>, wide: &[u16]) -> String {
    let text = match String::from_utf8(narrow) {
        Ok(_) if !wide.is_empty() => String::from_utf16_lossy(wide),
        Ok(text) => text,
        Err(error) => {
            let bytes = error.as_bytes();
            bytes
                .strip_prefix(b"\xef\xbb\xbf")
                .unwrap_or(bytes)
                .iter()
                .map(|&byte| char::from(byte))
                .collect()
        }
    };
    // Files that were joined have a byte-order mark in the middle; DOS ends a file with Ctrl-Z; and
    // text copied from a web page brings no-break spaces and Markdown's fences.
    match text.trim_matches(['\u{feff}', '\u{1a}']) {
        line if line.starts_with("```") => String::new(),
        line if line.len() == text.len() && line.is_ascii() => text,
        line => line.replace('\u{a0}', " "),
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lines_read += 1;
        let (number, text) = (self.lines_read, self.read().transpose()?);
        Some(text.map(|text| Line { number, text }).map_err(|problem| problem.at(number)))
    }
}

/// Reads a text of up to `max_len` bytes as people save it: UTF-8, UTF-16 or Latin-1, with or
/// without a byte-order mark, and with any line ends. Each line of the result ends in a line feed.
pub fn read_text(input: impl Read, max_len: usize) -> Result<String, ReadError> {
    join(Lines::new(input)?, max_len)
}

pub(super) fn join(
    lines: impl Iterator<Item = Result<Line, ReadError>>,
    max_len: usize,
) -> Result<String, ReadError> {
    let mut text = String::new();
    for line in lines {
        let line = line?;
        text.extend([&line.text, "\n"]);
        if text.len() > max_len {
            return Err(Problem::TooLong(max_len).at(line.number));
        }
    }
    Ok(text)
}
