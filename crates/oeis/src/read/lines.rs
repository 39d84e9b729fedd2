//! From bytes to lines, whatever the line ends.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Blemish, Problem, ReadError};

/// Room for a pasted list of a million terms.
pub(super) const MAX_LINE_LEN: usize = 10_000_000;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) number: u64,
    pub(super) text: String,
}

pub(super) struct Lines<R> {
    text: BufReader<DecodeReaderBytes<BufReader<R>, Vec<u8>>>,
    lines_read: u64,
    follows_return: bool,
    pub(super) blemishes: BTreeSet<Blemish>,
}

impl<R: Read> Lines<R> {
    /// The text is UTF-8 unless a byte-order mark says otherwise. Any other byte becomes U+FFFD,
    /// which is harmless in a comment or a heading and an error in a term.
    pub(super) fn new(input: R) -> Result<Self, ReadError> {
        let mut input = BufReader::new(input);
        let start = input.fill_buf().map_err(|error| Problem::Io(error).at(1))?;
        let blemishes = Encoding::for_bom(start).map(|_| Blemish::ByteOrderMark);
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(input);
        Ok(Self {
            text: BufReader::new(text),
            lines_read: 0,
            follows_return: false,
            blemishes: blemishes.into_iter().collect(),
        })
    }

    /// The text that is ready to be read, which is empty at the end. A signal may cut a read short.
    fn fill(&mut self) -> io::Result<&[u8]> {
        while let Err(error) = self.text.fill_buf() {
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(self.text.buffer())
    }

    /// Only CR and LF end a line; U+2028 and the like occur inside the OEIS's comments.
    fn read(&mut self) -> Result<Option<String>, Problem> {
        if self.follows_return && self.fill()?.starts_with(b"\n") {
            self.text.consume(1);
        }
        let mut line = Vec::new();
        let mut ending = None;
        while ending.is_none() && !self.fill()?.is_empty() {
            let buffer = self.text.buffer();
            let len = buffer.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r' | 0)).count();
            line.extend_from_slice(&buffer[..len]);
            ending = buffer.get(len).copied();
            self.text.consume(len + usize::from(ending.is_some()));
            if line.len() > MAX_LINE_LEN {
                return Err(Problem::TooLong(MAX_LINE_LEN));
            }
        }
        self.follows_return = ending == Some(b'\r');
        match ending {
            None if line.is_empty() => return Ok(None),
            None => self.blemishes.extend([Blemish::NoFinalLineFeed]),
            Some(0) => return Err(Problem::Binary),
            Some(b'\r') => self.blemishes.extend([Blemish::CarriageReturns]),
            Some(_) => {}
        }
        if !line.is_ascii() {
            self.blemishes.insert(Blemish::NotAscii);
        }
        Ok(Some(tidy(&line)))
    }
}

/// Files that were joined have a byte-order mark in the middle; DOS ends a file with Ctrl-Z; and text
/// copied from a web page brings no-break spaces and Markdown's fences.
fn tidy(line: &[u8]) -> String {
    match String::from_utf8_lossy(line).trim_matches(['\u{feff}', '\u{1a}']) {
        line if line.starts_with("```") => String::new(),
        line if line.is_ascii() => line.to_owned(),
        line => line.replace('\u{a0}', " "),
    }
}

impl<R> fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("lines_read", &self.lines_read).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lines_read += 1;
        let number = self.lines_read;
        let text = self.read().transpose()?;
        Some(text.map(|text| Line { number, text }).map_err(|problem| problem.at(number)))
    }
}

/// Reads a text of up to `max_len` bytes as people save it: UTF-8, or UTF-16 with its byte-order
/// mark, and with any line ends. Each line of the result ends in a line feed.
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
