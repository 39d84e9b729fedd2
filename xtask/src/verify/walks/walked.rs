//! All that one snapshot covers, walked at one pace.

use anyhow::{Context, Result, ensure};
use trapped_knight_catalog::{Definition, Expr, Sequence};
use trapped_knight_walker::{Control, Ending, Pace, Square};

use super::sweeps::{Swept, sweep_of};
use super::terms::{Extent, Listed, limited};
use crate::verify::subjects::Snapshot;

/// The steps of a piece that searches cost more, so its snapshot covers this many times fewer.
const FEWER_FOR_A_SEARCH: u64 = 6;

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
    /// A digest of the point and the number of every square on the way.
    path: u64,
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
        let single = Single::of(&definition, covered, pace, control)?;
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
        let sweep = sweep_of(&sequence)?;
        let is_walk_by_walk =
            sweep.is_distinct() && sweep.walks().nth(swept.records.len()).is_some();
        if is_walk_by_walk {
            definition = definition.without("distinct");
        }
        let terms = Listed::of_records(&definition, &swept.records)?;
        Ok(Self { is_cut: terms.is_over_budget, terms, is_walk_by_walk, single: None, swept })
    }
}

impl Single {
    fn of(definition: &Definition, max_steps: u64, pace: Pace, control: &Control) -> Result<Self> {
        let sequence = limited(definition, max_steps)?.compile()?.at_pace(pace).under(control);
        let mut names: Vec<String> = Vec::new();
        let mut exprs: Vec<Expr> = Vec::new();
        for fact in sequence.facts() {
            names.push(fact.name.to_owned());
            exprs.push(fact.meaning.clone());
        }
        names.extend(sequence.report().iter().map(Expr::to_string));
        exprs.extend_from_slice(sequence.report());

        let mut meter = sequence.meter(&exprs)?;
        let mut path = 0;
        let ending = meter.trace(max_steps, |square| path = digest(path, square))?;
        let ending = ending.context("the walk did not stop at its step limit")?;
        let last = ending.last;
        ensure!(
            meter.walk().setup().numbering().square(last.number) == Some(last),
            "the board's ways from a number to a point and back do not undo each other at {last}"
        );
        let mut facts = Vec::new();
        for (name, value) in names.into_iter().zip(meter.standings()?) {
            facts.extend(value.established().map(|value| Fact { name, value }));
        }
        Ok(Self { ending, facts, path })
    }
}

/// Adds a square to a digest. Each operation can be undone, so one other square gives another digest.
fn digest(so_far: u64, Square { point, number, .. }: Square) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let with_x = (so_far ^ point.x as u64).wrapping_mul(ODD);
    let with_y = (with_x ^ point.y as u64).wrapping_mul(ODD);
    (with_y ^ number.0 as u64).wrapping_mul(ODD).rotate_left(32)
}
