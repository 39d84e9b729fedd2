//! Where two walks part.

use trapped_knight_walker::{Explanation, Outcome, Point, Setup, Square, Walk, WalkError};

/// The first step at which two walks do not stand on the same point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fork {
    /// That step; 0 if the starts differ.
    pub step: u64,
    /// Where each walk is after it; `None` for one that is trapped instead.
    pub to: [Option<Square>; 2],
    /// Why each goes its way, unless the starts differ.
    pub explanations: Option<[Explanation; 2]>,
}

impl Fork {
    /// `None` if the paths are the same until both are trapped, or one reaches a limit.
    pub fn between(first: &Setup, second: &Setup) -> Result<Option<Self>, WalkError> {
        let mut walks = [Walk::new(first)?, Walk::new(second)?];
        let starts = walks.each_ref().map(Walk::square);
        if starts[0].point != starts[1].point {
            return Ok(Some(Self { step: 0, to: starts.map(Some), explanations: None }));
        }
        let Some(shared) = shared_steps(&mut walks)? else { return Ok(None) };
        let explain = |setup| {
            let mut walk = Walk::new(setup)?;
            walk.advance(shared)?;
            walk.explain()
        };
        let explanations = [explain(first)?, explain(second)?];
        let to = explanations.each_ref().map(|explanation| explanation.to);
        Ok(Some(Self { step: shared + 1, to, explanations: Some(explanations) }))
    }
}

/// Runs the walks side by side in growing stretches, so that both keep their kernels.
fn shared_steps(walks: &mut [Walk; 2]) -> Result<Option<u64>, WalkError> {
    let mut shared = 0;
    let mut paths = [Vec::<Point>::new(), Vec::new()];
    loop {
        let stretch = (shared + 1).min(1 << 14);
        let mut ends = [0, 1].map(|side| {
            paths[side].clear();
            walks[side].trace(stretch, |_, point| paths[side].push(point))
        });
        let same = paths[0].iter().zip(&paths[1]).take_while(|(a, b)| a == b).count();
        shared += same as u64;
        if same as u64 == stretch {
            continue;
        }
        // An error after the fork does not hide the fork.
        let mut outcomes = Vec::new();
        for side in (0..2).filter(|&side| paths[side].len() == same) {
            let ending = std::mem::replace(&mut ends[side], Ok(None))?;
            outcomes.extend(ending.map(|ending| ending.outcome));
        }
        let is_limited = outcomes.iter().any(|&outcome| outcome != Outcome::Trapped);
        let is_same = outcomes.len() == 2 || is_limited;
        return Ok((!is_same).then_some(shared));
    }
}
