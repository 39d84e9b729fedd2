//! Prints Ulam's spiral: a mark on every cell whose number is prime.

use trapped_knight_spiral::{Index, Point, Spiral};

fn is_prime(n: u64) -> bool {
    n > 1 && (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor))
}

fn main() {
    for y in (-15..=15).rev() {
        let cell = |x| match Spiral::SQUARE.index(Point::new(x, y)).and_then(Index::number) {
            Some(number) if is_prime(number) => "# ",
            _ => ". ",
        };
        println!("{}", (-15..=15).map(cell).collect::<String>());
    }
}
