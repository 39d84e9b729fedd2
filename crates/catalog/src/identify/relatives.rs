//! The entries' walks beside a rule's.

use trapped_knight_measure::Fork;
use trapped_knight_oeis::ANumber;
use trapped_knight_walker::{Outcome, Point, Setup, Walk};

use super::likeness::Likeness;
use super::nearest::printing;
use super::{Relative, readings};
use crate::{Entry, List, Sequence, TermError};

/// How far two paths are compared.
const COMPARED_STEPS: u64 = 200_000;
/// The same for a piece that searches.
const COMPARED_SEARCHES: u64 = 20_000;
/// How many squares of each entry's path are kept, to rule most of them out at once.
const OPENING: usize = 40;

/// Every entry that is a single walk, by how long it shares the path of this one, closest first.
pub fn relatives(sequence: &Sequence) -> Result<Vec<Relative>, TermError> {
    let own = limited(sequence.setup().ok_or(TermError::NotAWalk)?);
    let mut found = Vec::new();
    for reading in readings()? {
        let theirs = reading.definition.compile()?;
        let has_the_same_cells =
            |other: &Setup| other.numbering().layout().grid() == own.numbering().layout().grid();
        let Some(setup) = theirs.setup().map(limited).filter(has_the_same_cells) else { continue };
        let mut relative = match Fork::between(&own, &setup)? {
            Some(Fork { step, to, .. }) => {
                Relative::new(&reading, step, Some(to.map(|to| to.map(|to| to.number.0))))
            }
            None => Relative::new(&reading, steps_of_both(&own, &setup)? + 1, None),
        };
        relative.lists_what_is_shared = theirs.list() == Some(List::Path);
        for (ours, its) in facets(sequence, &own).into_iter().zip(facets(&theirs, &setup)) {
            if ours != its {
                relative.differences.push(format!("the rule has {ours}, and the entry has {its}"));
            }
        }
        let likeness = Likeness::of(&own, &setup);
        relative.has_same_piece = own.rule().piece() == setup.rule().piece();
        relative.has_same_key = likeness.has_same_key;
        relative.likeness = likeness.score - relative.differences.len() as i32;
        relative.likenesses = likeness.reasons;
        found.push(relative);
    }
    found.sort_by_key(Relative::rank);
    Ok(found)
}

fn steps_of_both(one: &Setup, other: &Setup) -> Result<u64, TermError> {
    let ending = Walk::new(one)?.finish()?;
    if ending.outcome == Outcome::Trapped {
        return Ok(ending.steps);
    }
    Ok(ending.steps.min(Walk::new(other)?.finish()?.steps))
}

/// What can differ between two sequences of one path, in words.
fn facets(sequence: &Sequence, setup: &Setup) -> [String; 3] {
    let board = format!("the {}", setup.numbering().layout());
    [printing(sequence), board, format!("the offset {}", sequence.offset().unwrap_or(1))]
}

fn most_steps(setup: &Setup) -> u64 {
    if setup.rule().piece().is_endless() { COMPARED_SEARCHES } else { COMPARED_STEPS }
}

fn limited(setup: &Setup) -> Setup {
    let most = most_steps(setup);
    setup.clone().with_max_steps(Some(setup.max_steps().map_or(most, |own| own.min(most))))
}

/// The single walks of the catalog, ready to be compared with many rules.
#[derive(Debug)]
pub struct CatalogWalks(Vec<KnownWalk>);

#[derive(Debug)]
struct KnownWalk {
    id: ANumber,
    setup: Setup,
    opening: Vec<Point>,
}

impl CatalogWalks {
    /// Takes the first steps of each.
    pub fn new() -> Result<Self, TermError> {
        let mut walks = Vec::new();
        for entry in Entry::all()? {
            if let Some(setup) = entry.definition.compile()?.setup().map(as_compared) {
                walks.push(KnownWalk { id: entry.id, opening: opening(&setup), setup });
            }
        }
        Ok(Self(walks))
    }

    /// The entries that have this path on this board, however they print it. Whatever their step
    /// limits, paths are compared to their ends or for 200,000 steps, or 20,000 for a piece that searches.
    pub fn with_the_path_of(&self, setup: &Setup) -> Vec<ANumber> {
        let setup = as_compared(setup);
        let opening = opening(&setup);
        let is_the_same = |known: &&KnownWalk| {
            known.opening == opening
                && known.setup.numbering().layout() == setup.numbering().layout()
                && Fork::between(&known.setup, &setup).is_ok_and(|fork| fork.is_none())
        };
        self.0.iter().filter(is_the_same).map(|known| known.id).collect()
    }
}

fn as_compared(setup: &Setup) -> Setup {
    setup.clone().with_max_steps(Some(most_steps(setup)))
}

/// As much of it as can be walked.
fn opening(setup: &Setup) -> Vec<Point> {
    let Ok(walk) = Walk::new(setup) else { return Vec::new() };
    walk.squares().map_while(Result::ok).take(OPENING).map(|square| square.point).collect()
}
