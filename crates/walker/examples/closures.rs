//! A key, a filter and a board, each from a closure that owns its data.

use std::collections::HashMap;

use trapped_knight_walker::{Index, Number, Numbering, Piece, Point, Rule, Setup, Walk, WalkError};

fn main() -> Result<(), WalkError> {
    // A key from a table: the fewest divisors, which is A335844.
    let mut divisors = vec![0; 10_000];
    for divisor in 1..divisors.len() {
        divisors.iter_mut().step_by(divisor).for_each(|count| *count += 1);
    }
    let rule =
        Rule::new(Piece::knight()).prefer_by_key(move |_, to| divisors[to.number.0 as usize]);
    println!("{}", Walk::new(&Setup::new(rule))?.finish()?);

    // A filter from a value: the knight stays to the right of a wall.
    let wall = -3;
    let rule = Rule::new(Piece::knight()).only_if(move |_, to| to.point.x > wall);
    println!("{}", Walk::new(&Setup::new(rule))?.finish()?);

    // A board from a table: a chessboard, numbered rank by rank.
    let points: Vec<Point> = (0..64).map(|at| Point::new(at % 8, at / 8)).collect();
    let indices: HashMap<Point, Index> = points.iter().copied().zip((0..).map(Index)).collect();
    let board = Numbering::from_fns(
        "chessboard",
        move |index| points[index.0 as usize],
        move |point| indices.get(&point).copied(),
    );
    let setup = Setup::new(Rule::new(Piece::knight())).on(board.ending_at(Number(64)));
    for square in Walk::new(&setup)?.squares() {
        print!("{} ", square?.number);
    }
    println!();
    Ok(())
}
