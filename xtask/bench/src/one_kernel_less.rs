//! Walks by the kernels alone, with one of them left out.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use trapped_knight_catalog::Sequence;
use trapped_knight_kernels::{
    Entrant, Finish, Game, Interleaver, Kernel, Point, Sprinter, Visited,
};
use trapped_knight_sweep::Binder;
use trapped_knight_walker::Setup;

use crate::measured::Tally;

/// `name` is a kernel's, or any other word to leave none out.
pub(crate) fn walk(sequence: &Sequence, name: &str) -> Result<Tally> {
    let kernels = [Kernel::Rows, Kernel::Leaper, Kernel::Table, Kernel::Ranking];
    let left_out = kernels.into_iter().find(|kernel| kernel.name() == name);
    let mut ends = BTreeMap::new();
    let mut deliver = |(position, walk): (usize, Entrant<()>), finish: Option<Finish>| {
        let (steps, end) =
            finish.map_or_else(|| sprint(&walk), |finish| (finish.steps, finish.end));
        ends.insert(position, (steps, walk.game.numbering.square_at(end)));
    };
    let stop = AtomicBool::new(false);
    let mut interleaver = Interleaver::default();
    let mut rule = None;
    let setups = setups(sequence)?;
    for (position, setup) in setups.iter().enumerate() {
        // Walks share a table only if they share one `Arc`.
        if position == 0 || !std::ptr::eq(setup.rule(), setups[position - 1].rule()) {
            rule = Some(Arc::new(setup.rule().clone()));
        }
        let mut game = Game::new(rule.clone().context("it is set above")?, setup.numbering(), 1);
        game.left_out = left_out;
        let walk = Entrant::new(game, setup.start()?, setup.max_steps().unwrap_or(u64::MAX), ());
        if setups.len() == 1 {
            deliver((position, walk), None);
        } else {
            let entrant =
                Entrant::new(walk.game.clone(), walk.start, walk.max_steps, (position, walk));
            interleaver.submit(entrant, &stop, &mut deliver);
        }
    }
    interleaver.drain(&stop, &mut deliver);
    let mut tally = Tally::default();
    for (steps, last) in ends.into_values() {
        tally = tally.and((steps, last?.context("a walk ends on the board")?.number.0));
    }
    Ok(tally)
}

fn setups(sequence: &Sequence) -> Result<Vec<Setup>> {
    let Some(sweep) = sequence.sweep() else {
        return Ok(Vec::from_iter(sequence.setup().cloned()));
    };
    let mut binder = Binder::new(sweep.template());
    sweep.walks().map(|parameters| Ok(binder.setup(&parameters?)?)).collect()
}

/// The steps of one walk by itself, and where it ends.
fn sprint(walk: &Entrant<()>) -> (u64, Point) {
    let start = walk.start.point;
    let mut visited = Visited::for_moves_up_to(walk.game.rule.piece().longest_leap(), 1);
    visited.visit(start);
    let mut sprinter = Sprinter::new(&walk.game, walk.start).expect("every workload is a leaper's");
    let sprint = sprinter.run_unseen(&mut visited, (start, 0), walk.max_steps);
    sprint.map_or((0, start), |sprint| (sprint.steps, sprint.end))
}
