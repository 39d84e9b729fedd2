//! Prints the b-file of the entry named on the command line.

use trapped_knight::catalog::Entry;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let id = std::env::args().nth(1).as_deref().unwrap_or("A335844").parse()?;
    for term in Entry::find(id)?.definition.compile()?.bfile_terms()? {
        let term = term?;
        println!("{} {}", term.index, term.value);
    }
    Ok(())
}
