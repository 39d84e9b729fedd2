use std::io::{self, Read, Write};

use crc32fast::Hasher;

/// A reader or writer that sums what passes through it.
pub(super) struct Summed<T> {
    pub(super) stream: T,
    hasher: Hasher,
}

impl<T> Summed<T> {
    pub(super) fn new(stream: T) -> Self {
        Self { stream, hasher: Hasher::new() }
    }

    pub(super) fn sum(&self) -> u64 {
        self.hasher.clone().finalize().into()
    }
}

impl<W: Write> Summed<W> {
    pub(super) fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.hasher.update(bytes);
        self.stream.write_all(bytes)
    }

    pub(super) fn put_words(&mut self, words: impl IntoIterator<Item = u64>) -> io::Result<()> {
        words.into_iter().try_for_each(|word| self.put(&word.to_le_bytes()))
    }
}

impl<R: Read> Summed<R> {
    pub(super) fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.stream.read_exact(&mut bytes)?;
        self.hasher.update(&bytes);
        Ok(bytes)
    }

    pub(super) fn word(&mut self) -> io::Result<u64> {
        self.bytes().map(u64::from_le_bytes)
    }
}
