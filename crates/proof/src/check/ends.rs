//! Every start is trapped, because a far walk falls to the rim of a box and stays inside.
//!
//! A square's *level* is its shell, and the *box* is the squares up to some level.

use std::collections::BTreeMap;

use trapped_knight_numbering::{Numbering, Offset, Point, Square};
use trapped_knight_rules::Rule;

use super::{covers, square_at, targets};
use crate::{Certificate, Ends, Refusal};

fn level(numbering: Numbering, square: Square) -> usize {
    numbering.layout().shell(square.index) as usize
}

/// Checks the fall, and gives the level above which every square has a target on a lower one.
///
/// A shell is a sum of multiples of |x|, |y|, |x + y| and |x - y|. So how a move changes it, and
/// whether it stays on the board, depends only on those four values clamped to twice the piece's
/// reach. Every way in which they come out far away occurs on the edge of the square tried here.
pub(crate) fn covers_ends(rule: &Rule, numbering: Numbering) -> Result<usize, Refusal> {
    covers(rule, numbering)?;
    require!(
        rule.keys() == Some(&[]) && rule.filter().is_none(),
        "the fall towards the middle is established only for a piece that takes the lowest number, with no key, chooser or filter"
    );
    let edge = 4 * rule.piece().longest_leap() + 2;
    let mut floor = 0;
    require!(edge as u64 <= Certificate::MAX_RADIUS, "the piece leaps too far for the largest box");
    for point in (-edge..=edge).flat_map(|x| (-edge..=edge).map(move |y| Point::new(x, y))) {
        let Some(from) = square_at(numbering, point)? else { continue };
        let is_lower = |&target: &Square| level(numbering, target) < level(numbering, from);
        if !targets(rule, numbering, point)?.iter().any(is_lower) {
            require!(
                point.x.abs().max(point.y.abs()) < edge,
                "a far walk need not fall towards the middle: {from}, and squares like it further out, have no target on a lower shell"
            );
            floor = floor.max(level(numbering, from));
        }
    }
    Ok(floor)
}

/// The squares up to a level, and their targets, as an array. Squares go by their index.
struct Table {
    squares: Vec<Square>,
    /// Each square's place in `free`.
    cells: Vec<usize>,
    /// The index of the square on each point, or `TAKEN` if it is visited or off the board.
    free: Vec<u32>,
    leaps: Vec<usize>,
    steps: u64,
}

const TAKEN: u32 = u32::MAX;

impl Table {
    fn new(rule: &Rule, numbering: Numbering, top: usize) -> Result<Self, Refusal> {
        let half = top as i64 + rule.piece().longest_leap();
        let place = |Offset { dx, dy }| (dy * (2 * half + 1) + dx) as usize;
        let mut free = Vec::new();
        for point in (-half..=half).flat_map(|y| (-half..=half).map(move |x| Point::new(x, y))) {
            free.push(square_at(numbering, point)?.map_or(TAKEN, |square| square.index.0 as u32));
        }
        let squares: Vec<Square> =
            numbering.squares().take_while(|&square| level(numbering, square) <= top).collect();
        let cells =
            squares.iter().map(|square| place(square.point - Point::new(-half, -half))).collect();
        let leaps = rule.piece().moves().iter().map(|&leap| place(leap)).collect();
        Ok(Self { squares, cells, free, leaps, steps: 0 })
    }

    fn lowest_target(&self, from: usize) -> Option<usize> {
        let cell = self.cells[from];
        let lowest = self.leaps.iter().map(|&leap| self.free[cell.wrapping_add(leap)]).min();
        lowest.filter(|&index| index != TAKEN).map(|index| index as usize)
    }

    /// The last square of the walk from `start`, and its highest.
    fn walk(&mut self, start: usize) -> Result<(usize, usize), Refusal> {
        let mut path = Vec::new();
        let mut next = Some(start);
        while let Some(at) = next {
            require!(
                at < self.squares.len(),
                "the walk from {} goes further out than is claimed",
                self.squares[start]
            );
            path.push(at);
            self.free[self.cells[at]] = TAKEN;
            next = self.lowest_target(at);
        }
        path.iter().for_each(|&at| self.free[self.cells[at]] = at as u32);
        self.steps += path.len() as u64 - 1;
        require!(self.steps <= Certificate::MAX_TOTAL_STEPS, "it takes too many steps to check");
        Ok((path[path.len() - 1], path.into_iter().max().unwrap_or(start)))
    }
}

pub(crate) fn ends(rule: &Rule, numbering: Numbering, claim: &Ends) -> Result<(), Refusal> {
    let floor = covers_ends(rule, numbering)?;
    let Ends { radius, farthest, last_new_start, .. } = *claim;
    require!(radius <= farthest, "the radius is more than the farthest that a walk goes");
    require!(
        farthest <= Certificate::MAX_RADIUS,
        "the limit on the radius is {}",
        Certificate::MAX_RADIUS
    );
    let radius = radius as usize;
    let mut table = Table::new(rule, numbering, farthest as usize)?;
    let levels: Vec<usize> = table.squares.iter().map(|&square| level(numbering, square)).collect();

    // The last and the highest square of each walk from the box.
    let mut walks: Vec<(usize, usize)> = Vec::new();
    for start in (0..levels.len()).take_while(|&start| levels[start] <= radius) {
        let next = table.lowest_target(start).and_then(|target| walks.get(target));
        walks.push(match next {
            // The walk from its first target stays below it, so it goes the same way.
            Some(&(last, highest)) if highest < start => (last, start),
            _ => table.walk(start)?,
        });
    }

    // A box leaks if a walk leaves it from its rim, which is where a move from outside can land.
    let mut leaks = vec![false; radius + 1];
    for (start, &(_, highest)) in walks.iter().enumerate() {
        for &leap in rule.piece().moves() {
            if let Some(source) = square_at(numbering, table.squares[start].point - leap)? {
                let outside = level(numbering, source).min(levels[highest]).min(radius + 1);
                (levels[start]..outside).for_each(|box_radius| leaks[box_radius] = true);
            }
        }
    }
    let least = (floor..=radius).find(|&box_radius| !leaks[box_radius]);
    require!(
        least.is_some(),
        "the box of radius {radius} does not hold every walk that falls into it"
    );
    require!(least == Some(radius), "a smaller box is enough");

    let mut first_starts = BTreeMap::new();
    for (start, &(last, _)) in walks.iter().enumerate() {
        first_starts.entry(table.squares[last].number).or_insert(table.squares[start].number);
    }
    require!(first_starts.keys().eq(&claim.squares), "the walks end on another set of squares");
    require!(
        first_starts.values().max() == Some(&last_new_start),
        "{last_new_start} is not the last start with a new end"
    );
    let top = walks.iter().map(|&(_, highest)| levels[highest] as u64).max();
    require!(top == Some(farthest), "no walk goes as far out as is claimed");
    Ok(())
}

#[cfg(test)]
mod tests {
    use trapped_knight_numbering::Board;

    use super::*;

    #[test]
    fn every_board_is_numbered_by_shells_of_one_of_three_shapes() {
        let shapes: [fn(Point) -> i64; 3] = [
            |Point { x, y }| ((x + y).abs() + (x - y).abs()) / 2,
            |Point { x, y }| x.abs() + y.abs(),
            |Point { x, y }| (x.abs() + y.abs() + (x + y).abs()) / 2,
        ];
        for numbering in Board::ALL.iter().map(|&board| Numbering::new(board)) {
            let squares: Vec<Square> = numbering.squares().take(50_000).collect();
            let fits = |shape: &fn(Point) -> i64| {
                squares.iter().all(|&at| shape(at.point) as usize == level(numbering, at))
            };
            assert!(shapes.iter().any(fits), "{}", numbering.layout());
            assert!(squares.is_sorted_by_key(|&square| level(numbering, square)));
        }
    }
}
