//! A walk that is never trapped, because its moves repeat or because it counts upwards.

use trapped_knight_language::{Node, Operator};
use trapped_knight_numbering::{Board, Number, Numbering, Offset, Point, Square};
use trapped_knight_rules::{A330189, Chooser, Expr, Function, Reads, Rule, Variable};

use super::lines::{STRIDE, keep_their_order, stays_in_sector};
use super::plain::PlainWalk;
use super::{covers, square_at, targets};
use crate::{Endless, Refusal, Repeat};

/// A value of a square that is a polynomial of degree 2 at most along a ray.
type Quadratic = fn(Square) -> i128;

const NUMBER: Quadratic = |square| square.number.0.into();

/// The value whose order a key follows, upwards or downwards.
fn quadratic(key: &Expr) -> Option<Quadratic> {
    let is = |value: Expr| *key == value || *key == -value;
    let (x, y) = (Expr::from(Variable::X), Expr::from(Variable::Y));
    if is(Variable::N.into()) {
        Some(NUMBER)
    } else if is(x.clone()) {
        Some(|square| square.point.x.into())
    } else if is(y.clone()) {
        Some(|square| square.point.y.into())
    } else if is(x.pow(2) + y.pow(2)) {
        Some(|Square { point, .. }| i128::from(point.x).pow(2) + i128::from(point.y).pow(2))
    } else {
        None
    }
}

/// Whether its value stays the same when the walker and all that it sees are shifted together.
fn is_local(expr: &Expr) -> bool {
    use Variable::{Dx, Dy, PrevDx, PrevDy, UnvisitedNeighbors, VisitedNeighbors};
    let local = [Dx, Dy, PrevDx, PrevDy, VisitedNeighbors, UnvisitedNeighbors];
    !expr.reads().intersects(Reads::TARGET | Reads::FUNCTIONS)
        && !expr
            .nodes()
            .any(|node| matches!(node, Node::Apply(Operator::Call(Function::VisitedAt), _)))
        && Variable::ALL.iter().all(|name| local.contains(name) || !expr.uses(*name))
}

/// The move must depend only on what is local, and on the order of some quadratics.
pub(crate) fn covers_endless(rule: &Rule, numbering: Numbering) -> Result<(), Refusal> {
    covers(rule, numbering)?;
    for key in rule.keys().unwrap_or_default() {
        require!(
            is_local(key) || quadratic(key).is_some(),
            "the argument cannot tell how the key `{key}` will compare far away"
        );
    }
    if let Some(filter) = rule.filter() {
        require!(is_local(filter), "the argument cannot tell what `{filter}` will allow far away");
    }
    // It reads each target's move and visited neighbors, and compares their numbers.
    if let Some(name) = rule.chooser().map(|chooser| chooser.name()) {
        require!(name == A330189.name(), "the argument cannot tell what `{name}` will choose");
    }
    Ok(())
}

pub(crate) fn endless(
    rule: &Rule,
    numbering: Numbering,
    claim: &Endless,
    max_steps: u64,
) -> Result<(), Refusal> {
    covers_endless(rule, numbering)?;
    let Endless { start, after, on, repeat } = *claim;
    let start = numbering.square(start).ok_or(Refusal(format!("there is no square {start}")))?;
    let period = repeat.map_or(1, |repeat| repeat.period);
    require!(period > 0, "the period is 0");
    require!(after.max(period) <= max_steps, "it would take more than {max_steps} steps to check");
    let after = after as usize;
    let period = period as usize;
    let mut walk = PlainWalk::new(rule, numbering, start);
    walk.walk_to(after)?;
    require!(walk.at.number == on, "after {after} steps the walk is on {}", walk.at.number);
    // Walk on, as claimed, until the argument takes over.
    let mut periods = 2 * STRIDE;
    while after + periods * period <= max_steps as usize {
        walk.walk_to(after + periods * period)?;
        let goes_on_for_ever = match repeat {
            Some(repeat) => repeats(&walk, after, repeat)?,
            None => counts(&walk, after)?,
        };
        if goes_on_for_ever {
            return Ok(());
        }
        periods += periods / 2;
    }
    Err(Refusal(format!("the pattern is not yet certain to last after {} steps", walk.steps())))
}

/// Whether the last [`STRIDE`] periods, shifted, are what comes next, again and again.
fn repeats(walk: &PlainWalk, after: usize, repeat: Repeat) -> Result<bool, Refusal> {
    let PlainWalk { rule, numbering, ref path, .. } = *walk;
    let period = repeat.period as usize;
    let shift = repeat.shift;
    let steps = walk.steps();
    let has_period = |period: usize, after: usize| {
        (after + 1..=steps - period).all(|step| walk.leap(step) == walk.leap(step + period))
    };
    require!(has_period(period, after), "the moves do not keep the period {period}");
    require!(path[after + period] - path[after] == shift, "the shift is not {shift}");
    require!(after == 0 || !has_period(period, after - 1), "the moves repeat from an earlier step");
    let mut divisors = (1..period).filter(|&less| period.is_multiple_of(less));
    require!(!divisors.any(|less| has_period(less, after)), "the moves have a shorter period");

    // The opening and the first period lie no further along the shift than this.
    let along = |Point { x, y }| {
        i128::from(x) * i128::from(shift.dx) + i128::from(y) * i128::from(shift.dy)
    };
    let behind = path[..after + period].iter().map(|&point| along(point)).max();
    // A rule sees its targets, and perhaps their neighbors. All lie in a square round the walker.
    let sees_neighbors = rule.reads().intersects(Reads::NEIGHBORS | Reads::PATH);
    let sight = rule.piece().longest_leap() * if sees_neighbors { 2 } else { 1 };
    let corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|corner| Offset::from(corner) * sight);
    let stride = shift * STRIDE as i64;
    let keys = rule.keys().unwrap_or_default().iter().filter_map(quadratic);
    let quadratics: Vec<Quadratic> = keys.chain([NUMBER]).collect();

    for &from in &path[steps - STRIDE * period..steps] {
        // It sees only the repeating part of its path, which it will meet again shifted.
        if corners.iter().any(|&corner| Some(along(from + corner)) <= behind) {
            return Ok(false);
        }
        // The board's edges, and the formulas of its numbers, stay as they are in all that it sees.
        if !corners.iter().all(|&corner| stays_in_sector(from + corner, stride)) {
            return Ok(false);
        }
        // So its targets will compare as they do now, if three shifted copies say so.
        let mut rays = Vec::new();
        for target in targets(rule, numbering, from)? {
            let copy = |m| {
                square_at(numbering, target.point + stride * m)?
                    .ok_or_else(|| Refusal("a ray leaves the board".to_owned()))
            };
            rays.push([target, copy(1)?, copy(2)?]);
        }
        if !quadratics
            .iter()
            .all(|&of| keep_their_order(rays.iter().map(|ray| ray.map(of)).collect()))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The moves from a square to the next one, on the boards where there are only a few.
fn counting_moves(board: Board) -> &'static [(i64, i64)] {
    match board {
        Board::SquareSpiral | Board::QuadrantSpiral => &[(1, 0), (0, 1), (-1, 0), (0, -1)],
        Board::HexSpiral => &[(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)],
        Board::QuadrantZigzag => &[(1, 0), (0, 1), (-1, 1), (1, -1)],
        _ => &[],
    }
}

/// Whether the next number is the lowest unvisited target, now and ever after.
fn counts(walk: &PlainWalk, after: usize) -> Result<bool, Refusal> {
    let PlainWalk { rule, numbering, at, ref path, ref visited } = *walk;
    require!(rule.keys() == Some(&[]) && rule.filter().is_none(), "the rule reads more than `n`");
    let board = numbering.layout();
    let moves = board.named().map_or(&[][..], counting_moves);
    require!(
        !moves.is_empty() && moves.iter().all(|&leap| rule.can_move(leap.into())),
        "the piece cannot go from every square of this board to the next"
    );
    let numbers = path.iter().filter_map(|&point| numbering.square_at(point).ok()?);
    let numbers: Vec<i64> = numbers.map(|square| square.number.0).collect();
    let counts_from = |after: usize| numbers[after..].windows(2).all(|pair| pair[1] - 1 == pair[0]);
    require!(counts_from(after), "not every step goes to the next number");
    require!(after == 0 || !counts_from(after - 1), "it counts from an earlier step");
    // No later square has a target below this shell.
    let lowest = board.shell(at.index).saturating_sub(2 * rule.piece().longest_leap() as u64);
    let below =
        (numbering.first().0..at.number.0).rev().filter_map(|n| numbering.square(Number(n)));
    let mut in_reach = below.take_while(|square| board.shell(square.index) >= lowest);
    Ok(numbers.iter().all(|&number| number <= at.number.0)
        && in_reach.all(|square| visited.contains(&square.point)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counting_moves_lead_from_each_square_to_the_next() {
        for &board in Board::ALL.iter().filter(|&&board| !counting_moves(board).is_empty()) {
            let points: Vec<Point> =
                Numbering::new(board).squares().take(100_000).map(|square| square.point).collect();
            for leap in points.windows(2).map(|pair| pair[1] - pair[0]) {
                assert!(counting_moves(board).contains(&(leap.dx, leap.dy)), "{board} {leap}");
            }
        }
    }
}
