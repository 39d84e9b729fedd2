//! Picks a kernel for each walk of a batch.

use std::sync::atomic::AtomicBool;

use super::lanes::Lanes;
use super::leaper::LeaperKernel;
use super::orders::Patches;
use super::ranking::RankingKernel;
use super::table::TableKernel;
use super::{Entrant, Finish};
use crate::Game;
use crate::cpu::Cpu;

/// Only one kernel has walks in it at a time, so that no walk waits in an idle one.
#[derive(Debug)]
enum Active<T> {
    Leaper(Lanes<LeaperKernel, T>),
    Table(Box<Lanes<TableKernel, T>>),
    Ranking(Box<Lanes<RankingKernel, T>>),
}

#[derive(Debug)]
pub(super) struct Dispatch<T> {
    cpu: Option<Cpu>,
    active: Option<Active<T>>,
    previous: Option<Game>,
}

impl<T> Dispatch<T> {
    pub(super) fn new() -> Self {
        Self { cpu: Cpu::detect(), active: None, previous: None }
    }

    pub(super) fn submit(
        &mut self,
        entrant: Entrant<T>,
        stop: &AtomicBool,
        deliver: &mut impl FnMut(T, Option<Finish>),
    ) {
        if !self.is_ready_for(&entrant) {
            self.drain(stop, deliver);
            let Some(active) = self.cpu.and_then(|cpu| self.open_for(cpu, &entrant)) else {
                self.previous = Some(entrant.game);
                return deliver(entrant.tag, None);
            };
            self.active = Some(active);
        }
        match &mut self.active {
            Some(Active::Leaper(lanes)) => {
                self.previous = Some(entrant.game.clone());
                lanes.submit(entrant, stop, deliver);
            }
            Some(Active::Table(lanes)) => lanes.submit(entrant, stop, deliver),
            Some(Active::Ranking(lanes)) => lanes.submit(entrant, stop, deliver),
            None => unreachable!("a kernel is ready"),
        }
    }

    pub(super) fn drain(&mut self, stop: &AtomicBool, deliver: &mut impl FnMut(T, Option<Finish>)) {
        match &mut self.active {
            Some(Active::Leaper(lanes)) => lanes.run_down_to(0, stop, deliver),
            Some(Active::Table(lanes)) => lanes.run_down_to(0, stop, deliver),
            Some(Active::Ranking(lanes)) => lanes.run_down_to(0, stop, deliver),
            None => {}
        }
    }

    /// A table pays for itself only when a rule is walked again and again.
    fn is_repeat(&self, entrant: &Entrant<T>) -> bool {
        self.previous.as_ref().is_some_and(|previous| previous.is(&entrant.game))
    }

    /// The orders that the active kernel has learned, if they are for this game.
    fn patches_for(&self, game: &Game) -> Option<&Patches> {
        let patches = match self.active.as_ref()? {
            Active::Leaper(_) => return None,
            Active::Table(lanes) => lanes.kernel().patches(),
            Active::Ranking(lanes) => lanes.kernel().patches(),
        };
        Some(patches).filter(|patches| patches.game.is(game))
    }

    fn is_ready_for(&self, entrant: &Entrant<T>) -> bool {
        match &self.active {
            Some(Active::Leaper(_)) => {
                LeaperKernel::takes(&entrant.game, entrant.start.point)
                    && !(self.is_repeat(entrant)
                        && RankingKernel::takes(&entrant.game, entrant.start.point))
            }
            Some(Active::Table(lanes)) if lanes.kernel().is_overwhelmed() => false,
            _ => self
                .patches_for(&entrant.game)
                .is_some_and(|patches| patches.have_room_for(entrant.start.point)),
        }
    }

    fn open_for(&self, cpu: Cpu, entrant: &Entrant<T>) -> Option<Active<T>> {
        let game = &entrant.game;
        let start = entrant.start.point;
        let kept = self.patches_for(game);
        let radius = Patches::radius_for(start, kept);
        let may_tabulate = self.is_repeat(entrant) && table_bytes(radius) <= game.max_bytes as u64;
        if may_tabulate && TableKernel::takes(game, start) {
            let is_irregular = kept.is_some()
                && matches!(&self.active, Some(Active::Table(lanes)) if lanes.kernel().is_irregular());
            let kernel = TableKernel::new(cpu, game, radius, is_irregular);
            Some(Active::Table(Box::new(Lanes::new(kernel))))
        } else if may_tabulate && RankingKernel::takes(game, start) {
            let kernel = RankingKernel::new(cpu, game, entrant.start, radius)?;
            Some(Active::Ranking(Box::new(Lanes::new(kernel))))
        } else if LeaperKernel::takes(game, start) {
            Some(Active::Leaper(Lanes::new(LeaperKernel::new(cpu))))
        } else {
            None
        }
    }
}

/// More than the table or the ranking kernel takes at this radius, with the one that it replaces.
fn table_bytes(radius: i64) -> u64 {
    const BYTES_PER_SQUARE: u64 = 18;
    const OVERHEAD: u64 = 16 << 20;
    OVERHEAD + BYTES_PER_SQUARE * (2 * radius.clamp(0, 4000) as u64).pow(2)
}
