//! Comparing someone's terms with a sequence, in one pass over them.

use trapped_knight_catalog::{Sequence, TermError};
use trapped_knight_numbering::{Number, Numbering};
use trapped_knight_oeis::{Candidate, Format, ReadError, Term};

use crate::frame::Sighting;
use crate::given::{Gap, Given, Item, OFF_BOARD, items};
use crate::pass::Pass;
use crate::start::position_of;
use crate::truth::{Known, Truth};
use crate::{Comparison, Frame};

/// How many points settle their frame.
const FRAMING_POINTS: usize = 1000;
/// So many right terms at the start show what a column is, whatever follows them.
const TELLING_OPENING: usize = 6;
/// Up to a shift and a turn, fewer points than this fit too many paths.
pub(crate) const TELLING_POINTS: usize = 4;

/// Compares terms with a sequence, each at its own index, without holding them. Indices must rise. It stops
/// reading once there is nothing more to learn. A path is followed past the default step limit if
/// the terms go on.
pub fn compare(
    sequence: &Sequence,
    given: impl IntoIterator<Item = Result<Term, ReadError>>,
) -> Result<Comparison, TermError> {
    let sequence = sequence.clone().past_the_default_limit();
    Pass::new(&sequence, Given::new(items(given, false)))?.run()
}

/// Compares [points](Format::Points) with a walk's path, up to a shift and the board's
/// symmetries. The result speaks of the points as the squares that they are.
pub fn compare_points(
    sequence: &Sequence,
    coordinates: impl IntoIterator<Item = Result<Term, ReadError>>,
) -> Result<Comparison, TermError> {
    let path = sequence.squares_of_path()?.past_the_default_limit();
    let numbering = numbering_of(&path)?;
    let mut points = items(coordinates, true);
    let opening: Vec<Item> = points.by_ref().take(FRAMING_POINTS).collect::<Result<_, _>>()?;
    let frame = frame_of(&path, &opening)?;
    let points = opening.into_iter().map(Ok).chain(points);
    let squares = points.map(move |item| Ok(as_square(item?, frame, numbering)));
    let comparison = Pass::new(&path, Given::new(Box::new(squares)))?.run()?;
    Ok(Comparison { frame: Some(frame), ..comparison })
}

/// Whether this way of reading a file gives a sequence, give or take some slips.
pub fn bears_out(sequence: &Sequence, candidate: &Candidate) -> Result<bool, TermError> {
    let are_points = candidate.format == Format::Points;
    let terms = candidate.terms.iter().take(FRAMING_POINTS).copied().map(Ok);
    let opening: Vec<Item> = items(terms, are_points).collect::<Result<_, _>>()?;
    if !are_points {
        let truth = values_in_place_of(sequence, &opening)?;
        // A term that a limit leaves open says nothing either way.
        let is_right = opening.iter().zip(truth).filter_map(|(item, known)| match known {
            Some(Known { value: Err(_), .. }) => None,
            Some(Known { value, .. }) => Some(value == Ok(item.value)),
            None => Some(false),
        });
        return Ok(is_telling(&is_right.collect::<Vec<_>>()));
    }
    let Ok(path) = sequence.squares_of_path() else { return Ok(false) };
    let sightings = sightings(&path, &opening)?;
    let frame = Frame::fitting(numbering_of(&path)?.layout().grid(), &sightings);
    let is_right: Vec<bool> = sightings.iter().map(|&sighting| frame.fits(sighting)).collect();
    let right = is_right.iter().filter(|&&is_right| is_right).count();
    Ok(is_telling(&is_right) && right >= TELLING_POINTS.min(opening.len()))
}

fn numbering_of(sequence: &Sequence) -> Result<Numbering, TermError> {
    Ok(sequence.setup().ok_or(TermError::NotAWalk)?.numbering())
}

/// The sequence's value at each item's place, up to the first place that is not stated.
fn values_in_place_of(
    sequence: &Sequence,
    opening: &[Item],
) -> Result<Vec<Option<Known>>, TermError> {
    let mut truth = Truth::new(sequence, 0)?;
    truth.skip(position_of(opening.first().and_then(|first| first.index), sequence.first_index()?));
    let mut values = Vec::new();
    for item in opening {
        match item.gap {
            Gap::None => {}
            Gap::Of(count) => truth.skip(count),
            Gap::Unknown => break,
        }
        values.push(truth.pop());
    }
    Ok(values)
}

fn sightings(sequence: &Sequence, opening: &[Item]) -> Result<Vec<Sighting>, TermError> {
    let numbering = numbering_of(sequence)?;
    let sighting = |(item, known): (&Item, Option<Known>)| {
        Some(Sighting {
            written: item.point?,
            true_point: numbering.square(Number(known?.value.ok()?))?.point,
        })
    };
    Ok(opening.iter().zip(values_in_place_of(sequence, opening)?).map_while(sighting).collect())
}

fn frame_of(sequence: &Sequence, opening: &[Item]) -> Result<Frame, TermError> {
    let numbering = numbering_of(sequence)?;
    let sightings = sightings(sequence, opening)?;
    let frame = Frame::fitting(numbering.layout().grid(), &sightings);
    let is_right: Vec<bool> = sightings.iter().map(|&sighting| frame.fits(sighting)).collect();
    if opening.is_empty() || is_telling(&is_right) {
        return Ok(frame);
    }
    // Points that do not begin the walk may be a later stretch of it.
    let as_written = |&item: &Item| as_square(item, Frame::SAME, numbering).value;
    let stretch: Vec<i64> = opening.iter().take(TELLING_OPENING).map(as_written).collect();
    let is_later = Truth::new(sequence, 0)?.locate(&stretch, 0);
    Ok(if is_later { Frame::SAME } else { frame })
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
