//! All that one snapshot covers, walked at one pace.

use anyhow::{Result, ensure};
use trapped_knight_catalog::{Expr, Sequence};
use trapped_knight_walker::{Control, Ending, Pace, Square};

use super::sweeps::{Swept, sweep_of};
use super::terms::{Extent, Listed};
use crate::verify::subjects::Snapshot;

/// The steps of a piece that searches cost more, so its snapshot covers this many times fewer.
const FEWER_FOR_A_SEARCH: u64 = 6;

/// How many squares and terms a snapshot shows.
pub(crate) const SHOWN: usize = 1200;

/// The later squares and terms come in stretches, each a quarter as long as all before it. That is
/// how closely a snapshot places a late change.
pub(super) fn end_of_stretch(start: usize) -> usize {
    start + start / 4
}

/// The most steps of a single walk, and the most terms, that a snapshot with this extent covers.
pub(crate) fn steps_covered(sequence: &Sequence, extent: u64) -> u64 {
    if sequence.searches() { extent / FEWER_FOR_A_SEARCH } else { extent }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Walked {
    pub(crate) terms: Listed,
    /// Whether the b-file may have more terms than these.
    pub(crate) is_cut: bool,
    /// Whether the terms are given walk by walk, though the sweep asks for its distinct values. Those
    /// are not known until every walk has been taken.
    pub(crate) is_walk_by_walk: bool,
    /// `None` for a sweep.
    pub(crate) single: Option<Single>,
    /// It is empty for a single walk.
    pub(crate) swept: Swept,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Single {
    pub(crate) ending: Ending,
    pub(crate) facts: Vec<Fact>,
    /// The numbers of the start and the squares after it, as many as are shown.
    pub(crate) first_squares: Vec<i64>,
    /// One for the end of each later stretch.
    pub(crate) marks: Vec<Mark>,
    /// A digest of every point on the way. A board that is turned over changes only this.
    points: u64,
}

/// A digest of the numbers of all the squares up to some step.
#[derive(Debug, PartialEq)]
pub(crate) struct Mark {
    pub(crate) step: u64,
    pub(crate) digest: u64,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Fact {
    pub(crate) name: String,
    pub(crate) value: i64,
}

impl Walked {
    pub(crate) fn of(snapshot: &Snapshot, pace: Pace, control: &Control) -> Result<Self> {
        let definition = snapshot.runnable();
        let sequence = definition.compile()?;
        let covered = steps_covered(&sequence, snapshot.extent());
        if sequence.sweep().is_some() {
            let swept = Swept::of(snapshot, covered as usize, pace, control)?;
            return Self::of_sweep(snapshot, swept);
        }
        let single = Single::of(sequence.at_pace(pace).under(control).within(covered))?;
        let max_terms = covered as usize;
        let extent = Extent { max_terms, budget: Some(snapshot.budget()) };
        let terms = Listed::of_walk(&definition, extent, pace, control)?;
        let is_cut = terms.is_over_budget || terms.values.len() == max_terms;
        Ok(Self {
            terms,
            is_cut,
            is_walk_by_walk: false,
            single: Some(single),
            swept: Swept::default(),
        })
    }

    pub(super) fn of_sweep(snapshot: &Snapshot, swept: Swept) -> Result<Self> {
        let mut definition = snapshot.runnable();
        let sequence = definition.compile()?;
        let is_walk_by_walk = sweep_of(&sequence)?.is_distinct() && !swept.is_whole;
        if is_walk_by_walk {
            definition = definition.without("distinct");
        }
        let terms = Listed::of_records(&definition, &swept.records)?;
        Ok(Self { is_cut: terms.is_over_budget, terms, is_walk_by_walk, single: None, swept })
    }
}

impl Single {
    fn of(sequence: Sequence) -> Result<Self> {
        let mut names: Vec<String> = Vec::new();
        let mut exprs: Vec<Expr> = Vec::new();
        for fact in sequence.facts() {
            names.push(fact.name.to_owned());
            exprs.push(fact.meaning.clone());
        }
        names.extend(sequence.report().iter().map(Expr::to_string));
        exprs.extend_from_slice(sequence.report());

        let mut meter = sequence.meter(&exprs)?;
        let mut first_squares = vec![meter.walk().square().number.0];
        let mut digests = Digests::default();
        let mut ending = meter.trace(SHOWN as u64 - 1, |square| {
            first_squares.push(square.number.0);
            digests.add(square);
        })?;
        let mut marks = Vec::new();
        let mut start = SHOWN;
        let ending = loop {
            if let Some(ending) = ending {
                break ending;
            }
            ensure!(meter.walk().steps() + 1 == start as u64, "the walk did not take its steps");
            let end = end_of_stretch(start);
            ending = meter.trace((end - start) as u64, |square| digests.add(square))?;
            marks.push(Mark { step: meter.walk().steps(), digest: digests.numbers });
            start = end;
        };
        let last = ending.last;
        ensure!(
            meter.walk().setup().numbering().square(last.number) == Some(last),
            "the board's ways from a number to a point and back do not undo each other at {last}"
        );
        let mut facts = Vec::new();
        for (name, value) in names.into_iter().zip(meter.standings()?) {
            facts.extend(value.established().map(|value| Fact { name, value }));
        }
        Ok(Self { ending, facts, first_squares, marks, points: digests.points })
    }
}

#[derive(Default)]
struct Digests {
    numbers: u64,
    points: u64,
}

impl Digests {
    /// Each operation can be undone, so one other square gives another digest.
    fn add(&mut self, Square { point, number, .. }: Square) {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let both = point.x as u64 ^ (point.y as u64) << 32;
        self.numbers = (self.numbers.rotate_left(32) ^ number.0 as u64).wrapping_mul(ODD);
        self.points = (self.points.rotate_left(32) ^ both).wrapping_mul(ODD);
    }
}
