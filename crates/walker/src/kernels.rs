//! All that the walker asks of the kernels.

use std::sync::atomic::AtomicBool;

use trapped_knight_kernels::{Finish, Game, Interleaver, Job, Sprinter};

use crate::{Ending, Finished, Outcome, Setup, Square};

/// `None` unless a kernel may see this walk.
fn game(setup: &Setup) -> Option<Game> {
    // Every field is named, so that a new option cannot be overlooked here.
    let Setup {
        rule,
        numbering,
        visits,
        walkers: 1,
        uses_kernels: true,
        stop: _,
        keeps_moves: false,
        start: _,
        when_stuck: _,
        reported: _,
        until: _,
        max_steps: _,
    } = setup
    else {
        return None;
    };
    Some(Game::new(rule.clone(), *numbering, *visits))
}

/// A kernel only ever steps forward, so the walker is free to retreat when it hands back.
pub(crate) fn sprinter(setup: &Setup, start: Square) -> Option<Sprinter> {
    Sprinter::new(&game(setup)?, start)
}

/// Gives `deliver` each walk's name and setup, with its result if a kernel took it to its end.
pub(crate) fn interleave(
    interleaver: &mut Interleaver<(u64, Setup)>,
    walks: impl Iterator<Item = (u64, Setup)>,
    (stop, wants_bounds): (&AtomicBool, bool),
    mut deliver: impl FnMut(u64, &Setup, Option<Finished>),
) {
    let mut deliver = |(name, setup): (u64, Setup), finish: Option<Finish>| {
        deliver(name, &setup, finish.and_then(|finish| finished(&setup, finish)));
    };
    for (name, setup) in walks {
        if let Some((game, start)) =
            game(&setup).filter(|_| setup.is_simple()).zip(setup.start().ok())
        {
            let mut job = Job::new(game, start, setup.steps_left_after(0), (name, setup));
            job.wants_bounds = wants_bounds;
            interleaver.submit(job, stop, &mut deliver);
        } else {
            interleaver.drain(stop, &mut deliver);
            deliver((name, setup), None);
        }
    }
    interleaver.drain(stop, &mut deliver);
}

fn finished(
    setup: &Setup,
    Finish { is_trapped, steps, end, bounds, .. }: Finish,
) -> Option<Finished> {
    let outcome = if is_trapped { Outcome::Trapped } else { Outcome::StepLimit };
    let last = setup.numbering.square_at(end).ok()??;
    let ending = Ending { outcome, steps, last, rests_on_reach: false };
    Some(Finished { ending, largest: None, bounds: bounds.map(|bounds| (bounds.low, bounds.high)) })
}
