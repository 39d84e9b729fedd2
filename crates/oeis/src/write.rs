use std::io::{self, Write};

/// Writes a b-file as the OEIS asks: on each line an index, one space, a term and a line feed.
/// Give it a buffered writer.
#[derive(Debug)]
pub struct BFileWriter<W> {
    out: W,
    next_index: Option<i64>,
}

impl<W: Write> BFileWriter<W> {
    /// A writer whose first term has the index `offset`.
    pub fn new(out: W, offset: i64) -> Self {
        Self { out, next_index: Some(offset) }
    }

    /// Writes the next term. It is an error if its index does not fit in an `i64`.
    pub fn write(&mut self, value: i64) -> io::Result<()> {
        let index = self
            .next_index
            .ok_or_else(|| io::Error::other("overflow: the index does not fit in 64 bits"))?;
        self.next_index = index.checked_add(1);
        let mut digits = itoa::Buffer::new();
        for (number, end) in [(index, b" "), (value, b"\n")] {
            self.out.write_all(digits.format(number).as_bytes())?;
            self.out.write_all(end)?;
        }
        Ok(())
    }
}

/// The bytes of the b-file of these terms, the first of which has the index `offset`.
pub fn to_bfile(offset: i64, terms: &[i64]) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut writer = BFileWriter::new(&mut file, offset);
    for &term in terms {
        writer.write(term)?;
    }
    Ok(file)
}
