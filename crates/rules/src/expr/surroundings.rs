//! The values of the variables.

use trapped_knight_numbering::{Offset, Point, Square, labels};

use super::operator::{gcd, signed};
use super::{Fault, Variable};
use crate::Turn;

/// The most squares that one move is followed over.
pub(super) const MAX_PASSED: u64 = 1_000_000;

impl Variable {
    #[inline(always)]
    pub(super) fn read(self, turn: &Turn, target: &Square) -> Result<i64, Fault> {
        let (from, to) = (turn.from.point, target.point);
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
            Self::Crosses => turn.neighbors.crosses(turn, to).map(i64::from).ok_or(Fault::Unbound),
            Self::FactorLabel => signed(labels::factor(target.index).ok_or(Fault::LabelTooFar)?),
            Self::DivisorLabel => signed(labels::divisor(target.index).ok_or(Fault::LabelTooFar)?),
            Self::KnightDistance => signed(labels::knight_distance(to)),
            Self::Choices => signed(choice()?.targets),
            Self::Shortlist => signed(choice()?.shortlist),
            Self::BestKey => Ok(choice()?.best_key),
        }
    }
}

fn previous_number(turn: &Turn) -> Option<i64> {
    Some(turn.neighbors.numbering()?.square_at(turn.from.point - turn.previous).ok()??.number.0)
}

/// Tells whether a point is a square of the board that has not been visited.
fn is_open(turn: &Turn) -> Result<impl Fn(Point) -> bool, Fault> {
    let numbering = turn.neighbors.numbering().ok_or(Fault::Unbound)?;
    turn.neighbors.is_visited(turn.from.point).ok_or(Fault::Unbound)?;
    Ok(move |point| {
        turn.neighbors.is_visited(point) == Some(false) && numbering.square_at(point) != Ok(None)
    })
}

fn unvisited_between(turn: &Turn, to: Point) -> Result<i64, Fault> {
    let (Offset { dx, dy }, is_open) = (to - turn.from.point, is_open(turn)?);
    let parts = Some(gcd(dx, dy)).filter(|&parts| parts <= MAX_PASSED).ok_or(Fault::MoveTooLong)?;
    let parts = parts.max(1) as i64;
    let part = Offset::new(dx / parts, dy / parts);
    Ok((1..parts).filter(|&taken| is_open(turn.from.point + part * taken)).count() as i64)
}

fn open_routes(turn: &Turn, to: Point) -> Result<i64, Fault> {
    let (Offset { dx, dy }, is_open) = (to - turn.from.point, is_open(turn)?);
    let length = dx.abs() + dy.abs();
    if length > MAX_PASSED as i64 {
        return Err(Fault::MoveTooLong);
    }
    // The offset after `taken` squares, on the route that goes `first` along one axis.
    let along = |taken: i64, first: i64, second: i64| {
        (taken.min(first.abs()) * first.signum(), (taken - first.abs()).max(0) * second.signum())
    };
    let is_clear = |place: &dyn Fn(i64) -> (i64, i64)| {
        i64::from((1..length).all(|taken| is_open(turn.from.point + Offset::from(place(taken)))))
    };
    let swapped = |(dy, dx)| (dx, dy);
    Ok(is_clear(&|taken| along(taken, dx, dy)) + is_clear(&|taken| swapped(along(taken, dy, dx))))
}
