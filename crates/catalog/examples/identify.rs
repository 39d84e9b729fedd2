//! Lists the catalog entries that give the terms on the command line.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let terms: Vec<i64> =
        std::env::args().skip(1).map(|term| term.parse()).collect::<Result<_, _>>()?;
    let terms = if terms.is_empty() { vec![1, 10, 3, 6, 17] } else { terms };
    for found in trapped_knight_catalog::identify(&terms)?.matches {
        println!("{} from index {}: {}", found.id, found.first_index, found.title);
    }
    Ok(())
}
