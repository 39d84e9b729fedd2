//! Which of a file's columns or lists `identify` takes, when no rule says what they should hold.

use std::collections::HashMap;

use trapped_knight_catalog::identify;
use trapped_knight_check::Frame;
use trapped_knight_infer::is_a_path;
use trapped_knight_oeis::{Candidate, Format, Likeness, Term};
use trapped_knight_walker::{Grid, Numbering, Point};

use crate::JobError;

/// So many terms show what a column is.
const JUDGED_TERMS: usize = 30;

/// Judges a file's columns and lists. To look in the catalog takes a walk for each entry, and the same
/// values come up again under other indices, so it remembers its answers.
#[derive(Default)]
pub(super) struct Judge {
    is_listed: HashMap<Vec<i64>, bool>,
}

impl Judge {
    /// A path of squares says most about a walk. After it comes anything that an entry lists, and points.
    pub(super) fn likeness(&mut self, candidate: &Candidate) -> Likeness {
        let is_known = if candidate.format == Format::Points {
            self.squares_of(&candidate.terms).is_ok_and(|squares| self.is_listed(&squares))
        } else if is_a_path(&first_values(&candidate.terms)) {
            return Likeness::Strong;
        } else {
            self.is_listed(&candidate.terms)
        };
        if is_known { Likeness::Some } else { Likeness::None }
    }

    /// Points as squares of the usual spiral. If no entry has them as they are, they are moved to its middle
    /// and turned so that their numbers are lowest.
    pub(super) fn squares_of(&mut self, coordinates: &[Term]) -> Result<Vec<Term>, JobError> {
        let [x, y, ..] = coordinates else { return Ok(Vec::new()) };
        let as_written = placed(coordinates, Frame::SAME);
        if let Some(squares) = as_written.clone().filter(|squares| self.is_listed(squares)) {
            return Ok(squares);
        }
        let frames = Frame::all_round(Point::new(x.value, y.value), Grid::Square);
        let turned = frames.filter_map(|frame| placed(coordinates, frame));
        let lowest = turned.min_by_key(|squares| values_of(squares));
        let squares = lowest.filter(|squares| self.is_listed(squares)).or(as_written);
        squares.ok_or_else(|| JobError::unsuitable("a point is too far out to have a number"))
    }

    fn is_listed(&mut self, terms: &[Term]) -> bool {
        let look_up =
            |values: &Vec<i64>| identify(values).is_ok_and(|found| !found.matches.is_empty());
        *self.is_listed.entry(first_values(terms)).or_insert_with_key(look_up)
    }
}

fn first_values(terms: &[Term]) -> Vec<i64> {
    values_of(&terms[..terms.len().min(JUDGED_TERMS)])
}

fn values_of(terms: &[Term]) -> Vec<i64> {
    terms.iter().map(|term| term.value).collect()
}

/// The squares on which each two coordinates land, unless one has no number.
fn placed(coordinates: &[Term], frame: Frame) -> Option<Vec<Term>> {
    let square = |point: &[Term]| {
        let mut term = point[0];
        let point = frame.read(Point::new(point[0].value, point[1].value))?;
        term.value = Numbering::default().square_at(point).ok()??.number.0;
        Some(term)
    };
    coordinates.chunks_exact(2).map(square).collect()
}
