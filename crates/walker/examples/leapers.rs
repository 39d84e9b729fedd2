//! Walks the (1,k)-leapers for k = 2 to 20 in one batch.

use std::sync::atomic::AtomicBool;

use trapped_knight_numbering::Grid;
use trapped_knight_rules::{Piece, PieceError, Rule};
use trapped_knight_walker::{Batch, Setup};

fn main() -> Result<(), PieceError> {
    let mut walks = Vec::new();
    for k in 2..=20 {
        walks.push((k as u64, Setup::new(Rule::new(Piece::leaper(Grid::Square, 1, k)?))));
    }
    Batch::new().run(walks, &AtomicBool::new(false), |k, result| match result {
        Ok(finished) => println!("(1,{k}): {}", finished.ending),
        Err(error) => eprintln!("(1,{k}): {error}"),
    });
    Ok(())
}
