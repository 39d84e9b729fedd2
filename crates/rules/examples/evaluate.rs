//! Evaluates the expression on the command line for the first squares of the square spiral.

use trapped_knight_numbering::{Numbering, Offset};
use trapped_knight_rules::{Expr, Turn};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let expr: Expr = std::env::args().nth(1).as_deref().unwrap_or("divisors(n)").parse()?;
    for square in Numbering::default().squares().take(12) {
        let standing_still = Turn::new(square, Offset::ZERO, 0, &|_| 0);
        println!("{expr} is {} on {square}", expr.eval(&standing_still, &square)?);
    }
    Ok(())
}
