//! The values of the variables.

use trapped_knight_numbering::{Index, Offset, Point, Square, labels};

use super::Fault;
use super::integers::{gcd, signed};
use crate::{Turn, Variable, Work};

/// The most squares that one move is followed over.
pub(super) const MAX_PASSED: u64 = 1_000_000;

impl Variable {
    #[inline]
    pub(super) fn read(self, turn: &Turn, target: &Square) -> Result<i64, Fault> {
        let from = turn.from.point;
        let to = target.point;
        let choice = || turn.choice.ok_or(Fault::Unbound);
        match self {
            Self::N => Ok(target.number.0),
            Self::X => Ok(to.x),
            Self::Y => Ok(to.y),
            Self::FromN => Ok(turn.from.number.0),
            Self::FromX => Ok(from.x),
            Self::FromY => Ok(from.y),
            Self::Dx => Ok((to - from).dx),
            Self::Dy => Ok((to - from).dy),
            Self::PrevDx => Ok(turn.previous.dx),
            Self::PrevDy => Ok(turn.previous.dy),
            Self::PrevN => previous_number(turn).ok_or(Fault::Unbound),
            Self::Step => signed(turn.step),
            Self::VisitedNeighbors => Ok(turn.neighbors.visited_neighbors(to).into()),
            Self::UnvisitedNeighbors => {
                turn.neighbors.unvisited_neighbors(to).map(i64::from).ok_or(Fault::Unbound)
            }
            Self::UnvisitedBetween => unvisited_between(turn, to),
            Self::OpenRoutes => open_routes(turn, to),
            Self::Crosses => crosses(turn, to),
            Self::FactorLabel => self.label(labels::factor, turn, target.index),
            Self::DivisorLabel => self.label(labels::divisor, turn, target.index),
            Self::KnightDistance => signed(labels::knight_distance(to)),
            Self::Choices => signed(choice()?.targets),
            Self::Shortlist => signed(choice()?.shortlist),
            Self::BestKey => choice()?.best_key.whole(),
        }
    }

    fn label(self, of: fn(Index) -> Option<u64>, turn: &Turn, index: Index) -> Result<i64, Fault> {
        turn.note(Work::Label(self, index));
        signed(of(index).ok_or(Fault::LabelTooFar)?)
    }
}

fn crosses(turn: &Turn, to: Point) -> Result<i64, Fault> {
    turn.note(Work::Crossing { offset: to - turn.from.point, moves_made: turn.step });
    turn.neighbors.crosses(turn, to).map(i64::from).ok_or(Fault::Unbound)
}

fn previous_number(turn: &Turn) -> Option<i64> {
    let point = turn.from.point - turn.previous;
    let square = turn.neighbors.numbering()?.square_at(point).ok()??;
    Some(square.number.0)
}

/// Tells whether a point is a square of the board that has not been visited.
fn is_open(turn: &Turn) -> Result<impl Fn(Point) -> bool, Fault> {
    let numbering = turn.neighbors.numbering().ok_or(Fault::Unbound)?;
    turn.neighbors.is_visited(turn.from.point).ok_or(Fault::Unbound)?;
    Ok(move |point| {
        turn.note(Work::SquarePassed);
        turn.neighbors.is_visited(point) == Some(false) && numbering.square_at(point) != Ok(None)
    })
}

fn unvisited_between(turn: &Turn, to: Point) -> Result<i64, Fault> {
    let is_open = is_open(turn)?;
    let Offset { dx, dy } = to - turn.from.point;
    let parts = gcd(dx, dy).max(1);
    if parts > MAX_PASSED {
        return Err(Fault::MoveTooLong);
    }
    let parts = parts as i64;
    let part = Offset::new(dx / parts, dy / parts);
    Ok((1..parts).filter(|&taken| is_open(turn.from.point + part * taken)).count() as i64)
}

fn open_routes(turn: &Turn, to: Point) -> Result<i64, Fault> {
    let is_open = is_open(turn)?;
    let Offset { dx, dy } = to - turn.from.point;
    let length = dx.abs() + dy.abs();
    if length > MAX_PASSED as i64 {
        return Err(Fault::MoveTooLong);
    }
    // Where a route is after `across` squares along x and `up` squares along y.
    let place = |across, up| turn.from.point + Offset::new(across * dx.signum(), up * dy.signum());
    let x_first = (1..length).all(|taken| {
        let across = taken.min(dx.abs());
        is_open(place(across, taken - across))
    });
    let y_first = (1..length).all(|taken| {
        let up = taken.min(dy.abs());
        is_open(place(taken - up, up))
    });
    Ok(i64::from(x_first) + i64::from(y_first))
}
