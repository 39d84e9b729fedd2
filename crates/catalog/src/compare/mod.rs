//! Comparing someone's terms with a sequence, in one pass over them.

mod audit;
mod comparison;
mod edit;
mod frame;
mod given;
mod pass;
mod slips;
mod start;
mod truth;

pub use audit::{Audit, Illegal};
pub use comparison::{Cause, Comparison, Difference, Slip, SlipKind, Verdict};
pub use frame::Frame;
use frame::Sighting;
use given::{Gap, Given, Item, OFF_BOARD, items};
use pass::Pass;
use start::position_of;
use trapped_knight_numbering::{Number, Numbering};
use trapped_knight_oeis::{Candidate, Format, ReadError, Term};
use truth::Truth;

use crate::{Sequence, TermError};

/// How many points settle their frame.
const FRAMING_POINTS: usize = 1000;
/// So many right terms at the start show what a column is, whatever follows them.
const TELLING_OPENING: usize = 6;
/// Up to a shift and a turn, fewer points than this fit too many paths.
const TELLING_POINTS: usize = 4;

impl Sequence {
    /// Compares terms with this sequence, each at its own index, without holding them. It stops
    /// reading once there is nothing more to learn. A path is followed past the default step limit if
    /// the terms go on.
    pub fn compare(
        &self,
        given: impl IntoIterator<Item = Result<Term, ReadError>>,
    ) -> Result<Comparison, TermError> {
        let sequence = self.clone().past_the_default_limit();
        Pass::new(&sequence, Given::new(items(given, false)))?.run()
    }

    /// Compares [points](Format::Points) with this walk's path, up to a shift and the board's
    /// symmetries. The result speaks of the points as the squares that they are.
    pub fn compare_points(
        &self,
        coordinates: impl IntoIterator<Item = Result<Term, ReadError>>,
    ) -> Result<Comparison, TermError> {
        let path = self.squares_of_path()?.past_the_default_limit();
        let numbering = path.numbering()?;
        let mut points = items(coordinates, true);
        let opening: Vec<Item> = points.by_ref().take(FRAMING_POINTS).collect::<Result<_, _>>()?;
        let frame = path.frame_of(&opening)?;
        let points = opening.into_iter().map(Ok).chain(points);
        let squares = points.map(move |item| Ok(as_square(item?, frame, numbering)));
        let comparison = Pass::new(&path, Given::new(Box::new(squares)))?.run()?;
        Ok(Comparison { frame: Some(frame), ..comparison })
    }

    /// Whether this way of reading a file gives this sequence, give or take some slips.
    pub fn bears_out(&self, candidate: &Candidate) -> Result<bool, TermError> {
        let are_points = candidate.format == Format::Points;
        let terms = candidate.terms.iter().take(FRAMING_POINTS).copied().map(Ok);
        let opening: Vec<Item> = items(terms, are_points).collect::<Result<_, _>>()?;
        if !are_points {
            let truth = self.values_in_place_of(&opening)?;
            let is_right = opening.iter().zip(truth).map(|(item, value)| Some(item.value) == value);
            return Ok(is_telling(&is_right.collect::<Vec<_>>()));
        }
        let Ok(path) = self.squares_of_path() else { return Ok(false) };
        let sightings = path.sightings(&opening)?;
        let frame = Frame::fitting(path.numbering()?.layout().grid(), &sightings);
        let is_right: Vec<bool> = sightings.iter().map(|&sighting| frame.fits(sighting)).collect();
        let right = is_right.iter().filter(|&&is_right| is_right).count();
        Ok(is_telling(&is_right) && right >= TELLING_POINTS.min(opening.len()))
    }

    fn numbering(&self) -> Result<Numbering, TermError> {
        Ok(self.setup().ok_or(TermError::NotAWalk)?.numbering())
    }

    /// The sequence's value at each item's place, up to the first place that is not stated.
    fn values_in_place_of(&self, opening: &[Item]) -> Result<Vec<Option<i64>>, TermError> {
        let mut truth = Truth::new(self, 0)?;
        truth.skip(position_of(opening.first().and_then(|first| first.index), self.first_index()?));
        let mut values = Vec::new();
        for item in opening {
            match item.gap {
                Gap::None => {}
                Gap::Of(count) => truth.skip(count),
                Gap::Unknown => break,
            }
            values.push(truth.pop().map(|term| term.value));
        }
        Ok(values)
    }

    fn sightings(&self, opening: &[Item]) -> Result<Vec<Sighting>, TermError> {
        let numbering = self.numbering()?;
        let sighting = |(item, number): (&Item, Option<i64>)| {
            Some(Sighting {
                written: item.point?,
                true_point: numbering.square(Number(number?))?.point,
            })
        };
        Ok(opening.iter().zip(self.values_in_place_of(opening)?).map_while(sighting).collect())
    }

    fn frame_of(&self, opening: &[Item]) -> Result<Frame, TermError> {
        let numbering = self.numbering()?;
        let sightings = self.sightings(opening)?;
        let frame = Frame::fitting(numbering.layout().grid(), &sightings);
        let is_right: Vec<bool> = sightings.iter().map(|&sighting| frame.fits(sighting)).collect();
        if opening.is_empty() || is_telling(&is_right) {
            return Ok(frame);
        }
        // Points that do not begin the walk may be a later stretch of it.
        let as_written = |&item: &Item| as_square(item, Frame::SAME, numbering).value;
        let stretch: Vec<i64> = opening.iter().take(TELLING_OPENING).map(as_written).collect();
        let is_later = Truth::new(self, 0)?.locate(&stretch, 0);
        Ok(if is_later { Frame::SAME } else { frame })
    }
}

fn as_square(item: Item, frame: Frame, numbering: Numbering) -> Item {
    let point = item.point.and_then(|written| frame.read(written));
    let square = point.and_then(|point| numbering.square_at(point).ok().flatten());
    Item { value: square.map_or(OFF_BOARD, |square| square.number.0), ..item }
}

fn is_telling(is_right: &[bool]) -> bool {
    let right = is_right.iter().filter(|&&is_right| is_right).count();
    2 * right > is_right.len() || is_right.starts_with(&[true; TELLING_OPENING])
}
