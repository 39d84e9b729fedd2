//! Prints the squares near the origin of every board.

use trapped_knight_numbering::{Board, Numbering, Point, TooFar};

fn main() -> Result<(), TooFar> {
    for &board in Board::ALL {
        println!("{board}");
        for y in (-3..=3).rev() {
            for x in -3..=3 {
                match Numbering::new(board).square_at(Point::new(x, y))? {
                    Some(square) => print!("{:4}", square.number),
                    None => print!("   ."),
                }
            }
            println!();
        }
    }
    Ok(())
}
