//! The entries' walks beside a rule's.

use trapped_knight_measure::{Compared, Fork};
use trapped_knight_oeis::ANumber;
use trapped_knight_walker::{Point, Setup, Standing, Walk, WalkError};

use super::likeness::Likeness;
use super::nearest::printing;
use super::{Relative, readings};
use crate::{Entry, List, Sequence, TermError};

/// Two paths are compared at least this far, whatever their step limits.
const COMPARED_STEPS: u64 = 200_000;
/// The same for a piece that searches. `identify` takes such a piece no further.
const COMPARED_SEARCHES: u64 = 20_000;
/// How many squares of each entry's path are kept, to rule most of them out at once.
const OPENING: usize = 40;

/// Every entry that is a single walk, by how long it shares the path of this one, closest first.
pub fn relatives(sequence: &Sequence) -> Result<Vec<Relative>, TermError> {
    let own = sequence.setup().ok_or(TermError::NotAWalk)?;
    let asked = own.max_steps().unwrap_or(u64::MAX);
    let afforded = if own.rule().piece().is_endless() {
        COMPARED_SEARCHES
    } else {
        own.control().default_max_steps()
    };
    let mut found = Vec::new();
    for reading in readings()? {
        let theirs = reading.definition.compile()?;
        let has_the_same_cells =
            |other: &&Setup| other.numbering().layout().grid() == own.numbering().layout().grid();
        let Some(setup) = theirs.setup().filter(has_the_same_cells) else { continue };
        let compared = compare(own, setup, asked.min(afforded))?;
        let mut relative = match compared.fork {
            Standing::Established(Some(Fork { step, to, .. })) => {
                Relative::new(&reading, step, Some(to.map(|to| to.map(|to| to.number.0))))
            }
            Standing::Established(None) => Relative::new(&reading, compared.shared + 1, None),
            Standing::Open(_) => continue,
        };
        relative.lists_what_is_shared = theirs.list() == Some(List::Path);
        for (ours, its) in facets(sequence, own).into_iter().zip(facets(&theirs, setup)) {
            if ours != its {
                relative.differences.push(format!("the rule has {ours}, and the entry has {its}"));
            }
        }
        let likeness = Likeness::of(own, setup);
        relative.has_same_piece = own.rule().piece() == setup.rule().piece();
        relative.has_same_key = likeness.has_same_key;
        relative.likeness = likeness.score - relative.differences.len() as i32;
        relative.likenesses = likeness.reasons;
        found.push(relative);
    }
    found.sort_by_key(Relative::rank);
    Ok(found)
}

/// Compares a walk with an entry's for `steps` steps. Where their definitions are equal, a few will do.
fn compare(own: &Setup, entrys: &Setup, steps: u64) -> Result<Compared, WalkError> {
    // A setup displays all that decides its path.
    let are_equal = own.to_string() == entrys.to_string();
    let steps = if are_equal { steps.min(least_compared(own)) } else { steps };
    let control = own.control();
    let bounded = |setup: &Setup| setup.clone().with_max_steps(Some(steps)).under(control);
    let mut compared = Compared::paths(&bounded(own), &bounded(entrys))?;
    if are_equal {
        compared.fork = Standing::Established(None);
    }
    Ok(compared)
}

/// What can differ between two sequences of one path, in words.
fn facets(sequence: &Sequence, setup: &Setup) -> [String; 3] {
    let board = format!("the {}", setup.numbering().layout());
    [printing(sequence), board, format!("the offset {}", sequence.offset().unwrap_or(1))]
}

fn least_compared(setup: &Setup) -> u64 {
    if setup.rule().piece().is_endless() { COMPARED_SEARCHES } else { COMPARED_STEPS }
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

    /// The entries that have this path on this board, however they print it. They have an equal
    /// definition, or agree with the walk for all the `steps` that it took, and for a good many more
    /// if those are few.
    pub fn with_the_path_of(&self, setup: &Setup, steps: u64) -> Vec<ANumber> {
        let opening = opening(&as_compared(setup));
        // One step more shows whether an entry is trapped where the walk is.
        let steps = steps.saturating_add(1).max(least_compared(setup));
        let agrees = |known: &KnownWalk| {
            compare(setup, &known.setup, steps)
                .is_ok_and(|both| both.fork == Standing::Established(None))
        };
        let is_the_same = |known: &&KnownWalk| {
            known.opening == opening
                && known.setup.numbering().layout() == setup.numbering().layout()
                && agrees(known)
        };
        self.0.iter().filter(is_the_same).map(|known| known.id).collect()
    }
}

fn as_compared(setup: &Setup) -> Setup {
    setup.clone().with_max_steps(Some(OPENING as u64))
}

/// As much of it as can be walked.
fn opening(setup: &Setup) -> Vec<Point> {
    let Ok(walk) = Walk::new(setup) else { return Vec::new() };
    walk.squares().map_while(Result::ok).take(OPENING).map(|square| square.point).collect()
}
