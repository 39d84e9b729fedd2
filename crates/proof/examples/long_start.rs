//! Finds the least start from which the knight takes more than a given number of steps.
//!
//! Outside the box of the proof, a walk is one step longer than the walk from its first target,
//! which lies one or two rings further in. So only the latest rings need to be kept.

use trapped_knight_numbering::{Board, Index, Point};
use trapped_knight_proof::{Claim, Number, Setup, prove_ends};
use trapped_knight_walker::Walk;

/// More squares than three rings have, as far out as this goes.
const KEPT: usize = 1 << 21;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let record: u16 = std::env::args().nth(1).ok_or("give a number of steps")?.parse()?;
    if record > 40_000 {
        return Err("the limit is 40000 steps".into());
    }
    let setup = Setup::default();
    let board = Board::SquareSpiral;
    let Claim::Ends(ends) = prove_ends(&setup)?.claim else { unreachable!() };
    let walk =
        |index: u64| Walk::new(&setup.clone().starting_at(Number(index as i64 + 1)))?.finish();
    let index_of =
        |point: Point| board.index(point).ok().flatten().map_or(u64::MAX, |index| index.0);
    let mut steps = vec![0; KEPT];
    for index in 0.. {
        let length = if index < (2 * ends.radius + 1).pow(2) {
            walk(index)?.steps as u16
        } else {
            let from = board.point(Index(index));
            let targets = setup.rule().piece().moves().iter().map(|&leap| index_of(from + leap));
            steps[targets.min().unwrap_or(0) as usize % KEPT] + 1
        };
        if length > record {
            println!("The walk from {} is {}.", index + 1, walk(index)?);
            break;
        }
        steps[index as usize % KEPT] = length;
    }
    Ok(())
}
