//! The fast paths of `trapped-knight-kernels`.

use std::sync::atomic::AtomicBool;

use trapped_knight_kernels::{
    Bounds, Entrant, Finish, Game, Interleaver, Kernel, Sharing, Sprinter,
};
use trapped_knight_visited::Visited;

use super::{Position, Sprint};
use crate::batch::{Done, walk_alone};
use crate::{Ending, Finished, Lease, Outcome, Point, Setup, Square};

/// `None` unless a kernel may see this walk.
fn game(setup: &Setup) -> Option<Game> {
    // Every field is named, so that a new option cannot be overlooked here.
    let Setup {
        rule,
        numbering,
        visits,
        control,
        walkers: 1,
        pace,
        is_asked_about_crossings: false,
        start: _,
        when_stuck: _,
        reported: _,
        until: _,
        max_steps: _,
        has_own_limit: _,
        max_search: _,
    } = setup
    else {
        return None;
    };
    if !pace.is_fast() {
        return None;
    }
    let mut game = Game::new(rule.clone(), *numbering, *visits);
    if let Some(bytes) = control.bytes_for_kernels() {
        game.max_bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
    }
    Some(game)
}

/// The fast path of one walk.
#[derive(Clone, Debug)]
pub(crate) struct FastPath {
    sprinter: Option<Sprinter>,
}

impl FastPath {
    pub(crate) fn new(setup: &Setup, start: Square) -> Self {
        let sprinter = game(setup).and_then(|mut game| {
            game.stop = setup.control.stop_flag().cloned();
            Sprinter::new(&game, start)
        });
        Self { sprinter }
    }

    /// Whether it may take any step of this walk.
    #[inline]
    pub(crate) fn exists(&self) -> bool {
        self.sprinter.is_some()
    }

    /// Takes up to `max_steps` steps forward. `None` if it takes none.
    pub(crate) fn run(
        &mut self,
        visited: &mut Visited,
        Position { at, previous, steps }: Position,
        max_steps: u64,
        visit: Option<&mut dyn FnMut(Point)>,
    ) -> Option<Sprint> {
        let sprinter = self.sprinter.as_mut()?;
        sprinter.set_previous_move(previous);
        let taken = match visit {
            Some(visit) => sprinter.run(visited, (at, steps), max_steps, visit)?,
            None => sprinter.run_unseen(visited, (at, steps), max_steps)?,
        };
        let trapped_knight_kernels::Sprint { steps, end, last_move, largest, .. } = taken;
        Some(Sprint { steps, end, last_move, largest })
    }

    pub(crate) fn kernel(&self) -> Option<&'static str> {
        Some(self.sprinter.as_ref()?.main_kernel().name())
    }

    pub(crate) fn memory(&self) -> usize {
        self.sprinter.as_ref().map_or(0, Sprinter::memory)
    }
}

/// A walk of a batch, while a kernel has it.
#[derive(Debug)]
struct Tag {
    name: u64,
    setup: Setup,
    start: Square,
    /// Whether later walks may be answered from this one.
    is_shared: bool,
}

/// The fast paths of many walks on one core.
#[derive(Debug)]
pub(crate) struct FastBatch {
    interleaver: Interleaver<Tag>,
    sharing: Option<Sharing>,
    /// The memory that is set aside for the kernels' tables.
    tables: Option<Lease>,
}

impl FastBatch {
    pub(crate) fn new(shares: bool) -> Self {
        let sharing = shares.then(Sharing::default);
        Self { interleaver: Interleaver::default(), sharing, tables: None }
    }

    pub(crate) fn run(
        &mut self,
        walks: &mut dyn Iterator<Item = (u64, Setup)>,
        stop: &AtomicBool,
        done: Done,
    ) {
        let mut results = Results { sharing: self.sharing.as_mut(), stop, done };
        for (name, setup) in walks {
            let max_steps = setup.max_steps.unwrap_or(u64::MAX);
            if let Some(finish) = results.known_end(&setup, max_steps) {
                (results.done)(name, finished(&setup, finish));
                continue;
            }
            let game = game(&setup).filter(|_| setup.is_simple());
            let (Some(game), Ok(start)) = (game, setup.start()) else {
                self.interleaver.drain(stop, &mut |tag, finish| results.take(tag, finish));
                results.walk(name, &setup, None);
                continue;
            };
            let is_shared = results.sharing.is_some() && Sharing::takes(&game);
            self.tables.get_or_insert_with(|| set_aside_for_tables(&setup));
            let tag = Tag { name, setup, start, is_shared };
            let mut entrant = Entrant::new(game, start, max_steps, tag);
            entrant.wants_bounds = is_shared;
            self.interleaver.submit(entrant, stop, &mut |tag, finish| results.take(tag, finish));
        }
        self.interleaver.drain(stop, &mut |tag, finish| results.take(tag, finish));
    }
}

fn set_aside_for_tables(setup: &Setup) -> Lease {
    let mut lease = setup.control.lease();
    // If this passes the bound on memory, the first walk reports that, so the error is dropped here.
    let _ = lease.hold(setup.control.bytes_for_kernels().unwrap_or(0));
    lease
}

/// Where the walks of a batch go when they come back from a kernel.
struct Results<'a, 'b> {
    sharing: Option<&'a mut Sharing>,
    stop: &'a AtomicBool,
    done: Done<'b>,
}

impl Results<'_, '_> {
    /// How a walk ends, if that follows from an earlier one.
    #[inline]
    fn known_end(&mut self, setup: &Setup, max_steps: u64) -> Option<Finish> {
        let sharing =
            self.sharing.as_mut().filter(|_| setup.pace.is_fast() && setup.is_simple())?;
        // With one walker, any other that is to be reported is an error.
        if !sharing.knows(&setup.rule, setup.numbering) || setup.reported.is_some() {
            return None;
        }
        sharing.answer(setup.numbering.square(setup.start?)?, max_steps)
    }

    /// `finish` is `None` if no kernel took the walk to its end.
    fn take(&mut self, tag: Tag, finish: Option<Finish>) {
        let finish = match finish {
            Some(finish) => {
                (self.done)(tag.name, finished(&tag.setup, finish));
                Some(finish)
            }
            None if tag.is_shared => self.walk_with_bounds(&tag),
            None => {
                self.walk(tag.name, &tag.setup, None);
                None
            }
        };
        if tag.is_shared
            && let (Some(sharing), Some(game), Some(finish)) =
                (&mut self.sharing, game(&tag.setup), finish)
        {
            sharing.learn(&game, tag.start, &finish);
        }
    }

    fn walk_with_bounds(&mut self, tag: &Tag) -> Option<Finish> {
        let mut bounds = Bounds::around(tag.start.point);
        let ending = self.walk(tag.name, &tag.setup, Some(&mut |point| bounds.include(point)))?;
        Some(Finish {
            kernel: Kernel::AnyLeaper,
            is_trapped: ending.outcome == Outcome::Trapped,
            steps: ending.steps,
            end: ending.last.point,
            bounds: Some(bounds),
        })
    }

    /// Walks from the start, hands on the result, and gives the ending if there is one.
    fn walk(
        &mut self,
        name: u64,
        setup: &Setup,
        visit: Option<&mut dyn FnMut(Point)>,
    ) -> Option<Ending> {
        let result = walk_alone(setup, self.stop, visit).transpose()?;
        let ending = result.as_ref().ok().map(|finished| finished.ending);
        (self.done)(name, result);
        ending
    }
}

fn finished(setup: &Setup, finish: Finish) -> Result<Finished, crate::WalkError> {
    let outcome = if finish.is_trapped { Outcome::Trapped } else { Outcome::StepLimit };
    let last = setup.numbering.square_at(finish.end)?.expect("a walk stays on the board");
    let ending = Ending { outcome, steps: finish.steps, last, stuck: None };
    Ok(Finished { ending, largest: None, kernel: Some(finish.kernel.name()) })
}
