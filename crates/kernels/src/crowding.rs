//! Keys that read only `visited_neighbors`, worked out once for every count.

use trapped_knight_numbering::{Offset, Square};
use trapped_knight_rules::{Expr, Rank, Turn};

/// The rank of each count of visited neighbors; 0 is the best.
pub(crate) type Ranks = [u8; 65];

/// For a piece with this many moves, which is at most 64. `None` if a key fails for some count.
pub(crate) fn rank_counts(keys: &[Expr], moves: usize, anywhere: Square) -> Option<Ranks> {
    let values = |count: u32| {
        let neighbors = move |_| count;
        let turn = Turn::new(anywhere, Offset::ZERO, 1, &neighbors);
        let values = keys.iter().map(|key| key.eval(&turn, &anywhere).ok());
        Some(Rank { keys: values.collect::<Option<Vec<i64>>>()?, number: anywhere.number })
    };
    // The square being left is always a visited neighbor, so counts start at 1.
    let by_count: Vec<Rank<Vec<i64>>> = (1..=moves as u32).map(values).collect::<Option<_>>()?;
    let mut ranks = [0; 65];
    for (place, own) in ranks[1..].iter_mut().zip(&by_count) {
        *place = by_count.iter().filter(|other| *other < own).count() as u8;
    }
    Some(ranks)
}
