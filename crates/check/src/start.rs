//! Where in the sequence the given terms begin, and from what they count.

use trapped_knight_numbering::{Number, Numbering};

use crate::Cause;
use crate::edit::ANCHOR;
use crate::given::{Gap, Given};
use crate::truth::Truth;
use trapped_knight_catalog::{Sequence, TermError};

pub(crate) struct Start {
    /// It stands where the given terms begin.
    pub(crate) truth: Truth,
    pub(crate) causes: Vec<Cause>,
}

/// A way that the squares might be counted.
struct Counting {
    sequence: Sequence,
    added: i64,
    cause: Option<Cause>,
}

/// How many terms come before the one with this index, or none if it has no index.
pub(crate) fn position_of(index: Option<i64>, offset: i64) -> u64 {
    index.filter(|&index| index > offset).map_or(0, |index| index.abs_diff(offset))
}

impl Start {
    /// The terms begin where they say, unless their opening fits only after one of the usual
    /// mistakes.
    pub(crate) fn find(
        sequence: &Sequence,
        given: &mut Given,
        offset: i64,
    ) -> Result<Self, TermError> {
        let opening = given.run(ANCHOR)?;
        let first = given.peek(0)?;
        let index = first.and_then(|first| first.index);
        let own = position_of(index, offset);
        let at = |counting: &Counting, position: u64| -> Result<Self, TermError> {
            let mut truth = Truth::new(&counting.sequence, counting.added)?;
            truth.skip(position);
            let mut causes: Vec<Cause> = counting.cause.into_iter().collect();
            causes.extend(misplacement(index, position, offset));
            Ok(Self { truth, causes })
        };
        let fits = |start: &mut Self| start.truth.window(&opening, 0) == opening;
        let countings = countings(sequence);
        let mut stated = at(&countings[0], own)?;
        // One term alone fits too much.
        let is_telling = opening.len() > 1 && first.is_some_and(|first| first.gap == Gap::None);
        if !is_telling || fits(&mut stated) {
            return Ok(stated);
        }
        let mut positions = Vec::new();
        for position in [own, 0, 1, own.saturating_add(1), own.saturating_sub(1)] {
            if !positions.contains(&position) {
                positions.push(position);
            }
        }
        let is_in_reach = stated.truth.peek(0).is_some();
        for &position in positions.iter().filter(|&&position| is_in_reach || position <= 1) {
            for counting in &countings {
                let mut start = at(counting, position)?;
                if fits(&mut start) {
                    return Ok(start);
                }
            }
        }
        Ok(stated)
    }
}

/// What is amiss when the term at `position` comes first and has this index.
fn misplacement(index: Option<i64>, position: u64, offset: i64) -> Vec<Cause> {
    let expected = offset.saturating_add_unsigned(position);
    let claims_to_begin = index.is_none_or(|index| index <= offset);
    let left_out = (position > 0 && claims_to_begin).then_some(Cause::LeftOut(position));
    let wrong = index.filter(|&given| given != expected && given != offset);
    left_out
        .into_iter()
        .chain(wrong.map(|given| Cause::ShiftedOffset { given, expected }))
        .collect()
}

/// The sequence's own counting comes first.
fn countings(sequence: &Sequence) -> Vec<Counting> {
    let shifted = |added, cause| Counting { sequence: sequence.clone(), added, cause };
    let mut all = vec![
        shifted(0, None),
        shifted(-1, Some(Cause::CountsFromZero)),
        shifted(1, Some(Cause::CountsFromOne)),
    ];
    all.extend(renumbered(sequence));
    all
}

/// The same rule from the same square, with the board counted from the other first number.
fn renumbered(sequence: &Sequence) -> Option<Counting> {
    let setup = sequence.setup()?;
    let old = setup.numbering();
    let start = setup.start().ok()?.number;
    let from_one = Numbering::new(old.layout());
    let (numbering, cause) = match old.first() {
        Number(0) => (from_one, Cause::CountsFromOne),
        Number(1) => (from_one.counting_from_zero(), Cause::CountsFromZero),
        _ => return None,
    };
    let shift = numbering.first().0 - old.first().0;
    let shifted = |number: Number| Number(number.0.saturating_add(shift));
    let numbering = old.last().map_or(numbering, |last| numbering.ending_at(shifted(last)));
    let sequence =
        sequence.with_setup(setup.clone().on(numbering).starting_at(shifted(start))).ok()?;
    Some(Counting { sequence, added: 0, cause: Some(cause) })
}
