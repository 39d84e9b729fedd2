//! Picks a kernel for each walk of a batch.

use std::sync::atomic::AtomicBool;

use super::lanes::Lanes;
use super::leaper::LeaperKernel;
use super::orders::Patches;
use super::ranking::RankingKernel;
use super::table::TableKernel;
use super::{Finish, Job};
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
        job: Job<T>,
        stop: &AtomicBool,
        deliver: &mut impl FnMut(T, Option<Finish>),
    ) {
        if !self.is_ready_for(&job) {
            self.drain(stop, deliver);
            let Some(active) = self.cpu.and_then(|cpu| self.open_for(cpu, &job)) else {
                self.previous = Some(job.game);
                return deliver(job.tag, None);
            };
            self.active = Some(active);
        }
        match &mut self.active {
            Some(Active::Leaper(lanes)) => {
                self.previous = Some(job.game.clone());
                lanes.submit(job, stop, deliver);
            }
            Some(Active::Table(lanes)) => lanes.submit(job, stop, deliver),
            Some(Active::Ranking(lanes)) => lanes.submit(job, stop, deliver),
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
    fn is_repeat(&self, job: &Job<T>) -> bool {
        self.previous.as_ref().is_some_and(|previous| previous.is(&job.game))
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

    fn is_ready_for(&self, job: &Job<T>) -> bool {
        match &self.active {
            Some(Active::Leaper(_)) => {
                LeaperKernel::takes(&job.game, job.start.point)
                    && !(self.is_repeat(job) && RankingKernel::takes(&job.game, job.start.point))
            }
            Some(Active::Table(lanes)) if lanes.kernel().is_overwhelmed() => false,
            _ => self
                .patches_for(&job.game)
                .is_some_and(|patches| patches.have_room_for(job.start.point)),
        }
    }

    fn open_for(&self, cpu: Cpu, job: &Job<T>) -> Option<Active<T>> {
        let (game, start) = (&job.game, job.start.point);
        let (kept, is_repeat) = (self.patches_for(game), self.is_repeat(job));
        let is_irregular = kept.is_some()
            && matches!(&self.active, Some(Active::Table(lanes)) if lanes.kernel().is_irregular());
        let radius = Patches::radius_for(start, kept);
        if is_repeat && TableKernel::takes(game, start) {
            Some(Active::Table(Box::new(Lanes::new(TableKernel::new(
                cpu,
                game,
                radius,
                is_irregular,
            )))))
        } else if is_repeat && RankingKernel::takes(game, start) {
            let kernel = RankingKernel::new(cpu, game, job.start, radius)?;
            Some(Active::Ranking(Box::new(Lanes::new(kernel))))
        } else {
            LeaperKernel::takes(game, start)
                .then(|| Active::Leaper(Lanes::new(LeaperKernel::new(cpu))))
        }
    }
}
