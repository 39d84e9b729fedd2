//! Where two walks part.

use trapped_knight_walker::{
    Explanation, Outcome, Point, Setup, Square, Standing, Walk, WalkError,
};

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

/// How two paths compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compared {
    /// The steps that they were seen to share.
    pub shared: u64,
    /// Where they part. There is no fork if both are trapped together, or if one comes to a step limit
    /// that was asked for. It is open if any other limit stops one first.
    pub fork: Standing<Option<Fork>>,
}

impl Fork {
    /// The fork, if the paths part before either comes to a limit. `None` does not show that they are
    /// the same; [`Compared`] says that.
    pub fn between(first: &Setup, second: &Setup) -> Result<Option<Self>, WalkError> {
        Ok(Compared::paths(first, second)?.fork.established().flatten())
    }
}

impl Compared {
    /// Follows two walks until they part, or one ends.
    pub fn paths(first: &Setup, second: &Setup) -> Result<Self, WalkError> {
        let mut walks = [Walk::new(first)?, Walk::new(second)?];
        let starts = walks.each_ref().map(Walk::square);
        if starts[0].point != starts[1].point {
            let fork = Fork { step: 0, to: starts.map(Some), explanations: None };
            return Ok(Self { shared: 0, fork: Standing::Established(Some(fork)) });
        }
        let Shared { steps: shared, has_a_fork } = shared_steps(&mut walks)?;
        match has_a_fork {
            Standing::Established(true) => {}
            Standing::Established(false) => {
                return Ok(Self { shared, fork: Standing::Established(None) });
            }
            Standing::Open(limit) => return Ok(Self { shared, fork: Standing::Open(limit) }),
        }
        let explain = |setup| {
            let mut walk = Walk::new(setup)?;
            walk.advance(shared)?;
            walk.explain()
        };
        let explanations = [explain(first)?, explain(second)?];
        let to = explanations.each_ref().map(|explanation| explanation.to);
        let fork = Fork { step: shared + 1, to, explanations: Some(explanations) };
        Ok(Self { shared, fork: Standing::Established(Some(fork)) })
    }
}

struct Shared {
    steps: u64,
    has_a_fork: Standing<bool>,
}

/// Runs the walks side by side in growing stretches, so that both keep their kernels.
fn shared_steps(walks: &mut [Walk; 2]) -> Result<Shared, WalkError> {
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
        let mut ended = Vec::new();
        for side in (0..2).filter(|&side| paths[side].len() == same) {
            std::mem::replace(&mut ends[side], Ok(None))?;
            ended.push(&walks[side]);
        }
        let is_trapped =
            |walk: &&Walk| walk.ending().is_some_and(|end| end.outcome == Outcome::Trapped);
        let is_asked_to_stop = |walk: &&Walk| walk.is_complete() && !is_trapped(walk);
        let has_a_fork = match ended.iter().find_map(|walk| walk.cut_short_by()) {
            _ if ended.iter().any(is_asked_to_stop) => Standing::Established(false),
            Some(limit) => Standing::Open(limit),
            None => Standing::Established(ended.len() < 2),
        };
        return Ok(Shared { steps: shared, has_a_fork });
    }
}
