//! Which of a file's columns or lists `identify` takes, when no rule says what they should hold.

use trapped_knight_catalog::identify;
use trapped_knight_infer::is_a_path;
use trapped_knight_oeis::{Candidate, Format, Likeness, Term};
use trapped_knight_walker::{Numbering, Point};

use crate::JobError;

/// So many terms show what a column is.
const JUDGED_TERMS: usize = 30;

/// A path of squares says most about a walk. After it comes anything that an entry lists, and points.
pub(super) fn likeness(candidate: &Candidate) -> Likeness {
    let values: Vec<i64> =
        candidate.terms.iter().take(JUDGED_TERMS).map(|term| term.value).collect();
    if candidate.format == Format::Points {
        let is_known =
            as_squares(&candidate.terms).is_ok_and(|squares| is_listed(&values_of(&squares)));
        return if is_known { Likeness::Some } else { Likeness::None };
    }
    if is_a_path(&values) {
        Likeness::Strong
    } else if is_listed(&values) {
        Likeness::Some
    } else {
        Likeness::None
    }
}

fn is_listed(values: &[i64]) -> bool {
    identify(&values[..values.len().min(JUDGED_TERMS)]).is_ok_and(|found| !found.matches.is_empty())
}

fn values_of(terms: &[Term]) -> Vec<i64> {
    terms.iter().map(|term| term.value).collect()
}

/// Points as squares of the usual spiral. If no entry has them as they are, they are moved to its middle
/// and turned so that their numbers are lowest.
pub(super) fn as_squares(coordinates: &[Term]) -> Result<Vec<Term>, JobError> {
    let placed = |place: &dyn Fn(i64, i64) -> Option<[i64; 2]>| -> Option<Vec<Term>> {
        let square = |point: &[Term]| {
            let [x, y] = place(point[0].value, point[1].value)?;
            let mut term = point[0];
            term.value = Numbering::default().square_at(Point::new(x, y)).ok()??.number.0;
            Some(term)
        };
        coordinates.chunks_exact(2).map(square).collect()
    };
    let as_written = placed(&|x, y| Some([x, y]));
    if let Some(squares) = as_written.clone().filter(|squares| is_listed(&values_of(squares))) {
        return Ok(squares);
    }
    let turned = (0..8).filter_map(|symmetry| {
        placed(&|x, y| {
            let x = x.checked_sub(coordinates[0].value)?.checked_mul([1, -1][symmetry % 2])?;
            let y = y.checked_sub(coordinates[1].value)?.checked_mul([1, -1][symmetry / 2 % 2])?;
            Some(if symmetry < 4 { [x, y] } else { [y, x] })
        })
    });
    let lowest = turned.min_by_key(|squares| values_of(squares));
    let squares = lowest.filter(|squares| is_listed(&values_of(squares))).or(as_written);
    squares.ok_or_else(|| JobError::unsuitable("a point is too far out to have a number"))
}
