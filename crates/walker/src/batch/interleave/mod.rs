//! Picks an interleaved kernel for each walk. They all need AVX2 and BMI2.

mod lanes;
mod leaper;
mod table;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use lanes::Lanes;
use leaper::LeaperKernel;
use table::TableKernel;

use super::Job;
use crate::cpu::Cpu;
use crate::{Ending, Setup};

fn same_game(a: &Setup, b: &Setup) -> bool {
    Arc::ptr_eq(&a.rule, &b.rule) && a.numbering == b.numbering
}

/// At most one of the kernels has walks in it at a time, so that no walk waits in an idle one.
#[derive(Debug, Default)]
pub(super) struct Interleaver {
    table: Option<Lanes<TableKernel>>,
    leaper: Option<Lanes<LeaperKernel>>,
    previous: Option<Setup>,
}

impl Interleaver {
    /// Takes a walk, and returns once there is room for another.
    pub(super) fn submit(
        &mut self,
        job: Job,
        stop: &AtomicBool,
        deliver: &mut impl FnMut(Job, Option<Ending>),
    ) {
        let setup = &job.1;
        // A table pays for itself only when a rule is walked again and again.
        let is_repeat = self
            .previous
            .replace(setup.clone())
            .is_some_and(|previous| same_game(&previous, setup));
        let is_plain = setup.is_solo() && setup.visits == 1;
        let (Some(cpu), Ok(start), true) = (Cpu::detect(), setup.start(), is_plain) else {
            self.drain(stop, deliver);
            return deliver(job, None);
        };
        if is_repeat && TableKernel::suits(setup, start.point) {
            drain(&mut self.leaper, stop, deliver);
            let kept = self
                .table
                .as_ref()
                .map(Lanes::kernel)
                .filter(|kernel| same_game(kernel.setup(), setup));
            if !kept.is_some_and(|kernel| kernel.has_room_for(start.point)) {
                let kernel = TableKernel::new(cpu, setup, start.point, kept);
                drain(&mut self.table.replace(Lanes::new(kernel)), stop, deliver);
            }
            if let Some(lanes) = &mut self.table {
                lanes.submit(job, start.point, stop, deliver);
            }
        } else if LeaperKernel::suits(setup, start.point) {
            drain(&mut self.table, stop, deliver);
            let lanes = self.leaper.get_or_insert_with(|| Lanes::new(LeaperKernel::new(cpu)));
            lanes.submit(job, start.point, stop, deliver);
        } else {
            self.drain(stop, deliver);
            deliver(job, None);
        }
    }

    /// Finishes every walk taken so far.
    pub(super) fn drain(
        &mut self,
        stop: &AtomicBool,
        deliver: &mut impl FnMut(Job, Option<Ending>),
    ) {
        drain(&mut self.table, stop, deliver);
        drain(&mut self.leaper, stop, deliver);
    }
}

fn drain<K: lanes::Kernel>(
    lanes: &mut Option<Lanes<K>>,
    stop: &AtomicBool,
    deliver: &mut impl FnMut(Job, Option<Ending>),
) {
    if let Some(lanes) = lanes {
        lanes.run_down_to(0, stop, deliver);
    }
}
