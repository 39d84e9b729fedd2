use std::collections::BTreeSet;

use trapped_knight_numbering::{Point, Square};
use trapped_knight_walker::{Outcome, Walk};

use super::require_simple;
use crate::{Certificate, Claim, Ends, NoProof, Number, Setup, check};

/// Proves that every start is trapped, and finds the squares where. The setup's start is ignored.
///
/// It gives up if a walk reaches the setup's step limit or passes [`Certificate::MAX_RADIUS`], or
/// after [`Certificate::MAX_TOTAL_STEPS`] in all.
pub fn prove_ends(setup: &Setup) -> Result<Certificate, NoProof> {
    require_simple(setup)?;
    let rule = setup.rule();
    let numbering = setup.numbering();
    let floor = check::covers_ends(rule, numbering)? as u64;
    let shell = |point: Point| numbering.layout().shell_of(point).unwrap_or(0);
    let mut walks = Walks { setup, known: Vec::new(), steps: 0 };
    let mut ends = BTreeSet::new();
    let mut radius = floor;
    let mut farthest = 0;
    let mut last_new_start = numbering.first();
    for start in
        numbering.squares().take_while(|start| shell(start.point) <= Certificate::MAX_RADIUS)
    {
        if shell(start.point) > radius {
            let ends =
                Ends { squares: ends.into_iter().collect(), radius, farthest, last_new_start };
            let certificate =
                Certificate { rule: rule.clone(), numbering, claim: Claim::Ends(ends) };
            certificate.check()?;
            return Ok(certificate);
        }
        let (last, highest) = walks.from(start)?;
        if ends.insert(last) {
            last_new_start = start.number;
        }
        let top = numbering.square(highest).map_or(0, |square| shell(square.point));
        let source = rule.piece().moves().iter().map(|&leap| shell(start.point - leap)).max();
        // The box must hold this walk, or else be too large to have its start on the rim.
        radius = radius.max(top.min(source.unwrap_or(0)));
        farthest = farthest.max(top);
    }
    Err(NoProof::OutOfBounds(format!(
        "no box up to radius {} holds its walks",
        Certificate::MAX_RADIUS
    )))
}

/// The walks from each start in turn.
struct Walks<'a> {
    setup: &'a Setup,
    /// The last and the highest square of each, by the start's index.
    known: Vec<(Number, Number)>,
    steps: u64,
}

impl Walks<'_> {
    fn from(&mut self, start: Square) -> Result<(Number, Number), NoProof> {
        let numbering = self.setup.numbering();
        let moves = self.setup.rule().piece().moves().iter();
        let first = moves.filter_map(|&leap| numbering.square_at(start.point + leap).ok()?).min();
        let result = match first.and_then(|first| self.known.get(first.index.0 as usize)) {
            Some(&(last, highest)) if highest < start.number => (last, start.number),
            _ => self.walk(start)?,
        };
        self.known.push(result);
        Ok(result)
    }

    fn walk(&mut self, start: Square) -> Result<(Number, Number), NoProof> {
        let give_up =
            |reason| Err(NoProof::OutOfBounds(format!("the walk from {} {reason}", start.number)));
        let numbering = self.setup.numbering();
        let mut walk = Walk::new(&self.setup.clone().starting_at(start.number))?;
        let ending = loop {
            let ending = walk.advance(1 << 16)?;
            let highest = numbering.square(walk.largest()).unwrap_or(start);
            if numbering.layout().shell(highest.index) > Certificate::MAX_RADIUS {
                let steps = walk.steps();
                let radius = Certificate::MAX_RADIUS;
                return give_up(format!(
                    "goes beyond radius {radius}, the limit, within {steps} steps"
                ));
            } else if let Some(ending) = ending {
                break ending;
            }
        };
        self.steps += ending.steps;
        if ending.outcome != Outcome::Trapped {
            give_up(format!("is {ending}"))
        } else if self.steps > Certificate::MAX_TOTAL_STEPS {
            give_up(format!("uses up the {} steps that all may take", Certificate::MAX_TOTAL_STEPS))
        } else {
            Ok((ending.last.number, walk.largest()))
        }
    }
}
