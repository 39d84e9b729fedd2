//! Rewrites the b-file, entry or list on standard input as a strict b-file.

use std::io;

use trapped_knight_oeis::{BFileWriter, Reader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let terms = Reader::new(io::stdin().lock(), None, None)?.collect::<Result<Vec<_>, _>>()?;
    let mut writer = BFileWriter::new(io::stdout().lock(), terms[0].index.unwrap_or(1));
    Ok(terms.iter().try_for_each(|term| writer.write(term.value))?)
}
