//! The slips found so far, each under its plainest name.

use crate::edit::{Edit, Sides, WINDOW};
use crate::{Comparison, Slip, SlipKind};

/// More wrong terms than this, close together, are one slip.
const MAX_TYPOS: usize = 3;

#[derive(Default)]
pub(crate) struct Slips {
    pub(crate) listed: Vec<Slip>,
    pub(crate) count: u64,
}

impl Slips {
    pub(crate) fn add(&mut self, slip: Slip) {
        if let SlipKind::Wrong { given, expected } = slip.kind {
            let mirrored = SlipKind::Wrong { given: expected, expected: given };
            if let Some(earlier) = self.listed.iter_mut().rfind(|earlier| earlier.kind == mirrored)
            {
                earlier.kind = SlipKind::SwappedWith(slip.index);
                return;
            }
        }
        self.count += 1;
        if self.listed.len() < Comparison::MAX_LISTED {
            self.listed.push(slip);
        }
    }

    /// Two walks that have parted still share some runs by chance, so the slips that lead up to a
    /// departure are part of it.
    pub(crate) fn add_departure(&mut self, mut slip: Slip) {
        while self.count == self.listed.len() as u64
            && let Some(earlier) =
                self.listed.pop_if(|last| slip.index.abs_diff(last.index) < 2 * WINDOW as u64)
        {
            self.count -= 1;
            slip = Slip { kind: slip.kind, ..earlier };
        }
        self.add(slip);
    }
}

/// The places in an edit that only have wrong values, if it is no more than that.
pub(crate) fn typos(sides: &Sides, edit: Edit) -> Option<Vec<usize>> {
    if edit.given != edit.truth {
        return None;
    }
    let places: Vec<usize> =
        (0..edit.given).filter(|&at| sides.given[at] != sides.truth[at]).collect();
    (places.len() <= MAX_TYPOS).then_some(places)
}

/// Names an edit. `behind` are the terms that came before it.
pub(crate) fn kind_of(sides: &Sides, edit: Edit, behind: &[i64]) -> SlipKind {
    let given = edit.given as u64;
    let expected = edit.truth as u64;
    match expected {
        _ if given == 0 => SlipKind::Missing(expected),
        0 if behind.ends_with(&sides.given[..edit.given]) => SlipKind::Repeated(given),
        0 => SlipKind::Extra(given),
        _ => SlipKind::Replaced { given, expected },
    }
}
