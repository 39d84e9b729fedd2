//! The interface for one walk.

use trapped_knight_numbering::{Number, Offset, Point, Square};
use trapped_knight_visited::Visited;

use crate::any_leaper::AnyLeaper;
#[cfg(target_arch = "x86_64")]
use crate::batch::Solo;
use crate::single::ShortMoves;
use crate::{Game, Kernel, Sprint};

/// A kernel for a narrow kind of rule.
#[derive(Clone, Debug)]
enum Specialist {
    Rows(Box<ShortMoves>),
    #[cfg(target_arch = "x86_64")]
    Leaper(Solo),
}

impl Specialist {
    fn new(game: &Game, start: Square) -> Option<Self> {
        let rows = ShortMoves::new(game, start).map(Box::new).map(Self::Rows);
        #[cfg(target_arch = "x86_64")]
        return rows.or_else(|| Solo::new(game, start.point).map(Self::Leaper));
        #[cfg(not(target_arch = "x86_64"))]
        rows
    }

    fn kernel(&self) -> Kernel {
        match self {
            Self::Rows(_) => Kernel::Rows,
            #[cfg(target_arch = "x86_64")]
            Self::Leaper(_) => Kernel::Leaper,
        }
    }

    /// Whether it is worth calling for so few steps. The leaper kernel must see every step.
    fn repays(&self, steps: u64) -> bool {
        steps > 1 || !matches!(self, Self::Rows(_))
    }

    fn has_retired(&self) -> bool {
        match self {
            Self::Rows(_) => false,
            #[cfg(target_arch = "x86_64")]
            Self::Leaper(solo) => solo.has_retired(),
        }
    }

    #[inline]
    fn run(
        &mut self,
        visited: &mut Visited,
        from: Point,
        now: u64,
        max_steps: u64,
        visit: &mut impl FnMut(Point),
    ) -> Option<Sprint> {
        match self {
            Self::Rows(rows) => rows.run_leg(visited, from, now, max_steps, visit),
            #[cfg(target_arch = "x86_64")]
            Self::Leaper(solo) => solo.run(visited, from, now, max_steps, visit),
        }
    }
}

/// Takes the steps of one walk for as long as a kernel can.
#[derive(Clone, Debug)]
pub struct Sprinter {
    specialist: Option<Specialist>,
    /// It takes whatever steps the specialist does not.
    any_leaper: AnyLeaper,
    /// The walker's latest move.
    previous: Offset,
    /// The specialist's kind, which is remembered after it retires.
    specialty: Option<Kernel>,
    steps_by_specialist: u64,
    steps_by_any_leaper: u64,
}

impl Sprinter {
    /// `None` if no kernel takes this game.
    pub fn new(game: &Game, start: Square) -> Option<Self> {
        let any_leaper = AnyLeaper::new(game)?;
        let specialist = Specialist::new(game, start);
        Some(Self {
            specialty: specialist.as_ref().map(Specialist::kernel),
            specialist,
            any_leaper,
            previous: Offset::ZERO,
            steps_by_specialist: 0,
            steps_by_any_leaper: 0,
        })
    }

    /// Tells it the walker's latest move, which it may not have made itself.
    pub fn set_previous_move(&mut self, previous: Offset) {
        self.previous = previous;
    }

    /// Takes up to `max_steps` steps from `from`, the walk's square after `now` steps, and tells
    /// `visit` of each square reached. `None` if it can take none, which says nothing of the walk.
    ///
    /// `visited` must be for this game's moves and visits, and must have `from` in it.
    pub fn run(
        &mut self,
        visited: &mut Visited,
        (from, now): (Point, u64),
        max_steps: u64,
        mut visit: &mut dyn FnMut(Point),
    ) -> Option<Sprint> {
        self.run_legs(visited, from, now, max_steps, &mut visit)
    }

    /// The same as [`run`](Self::run), and quicker, for a caller that needs only the end.
    pub fn run_unseen(
        &mut self,
        visited: &mut Visited,
        (from, now): (Point, u64),
        max_steps: u64,
    ) -> Option<Sprint> {
        self.run_legs(visited, from, now, max_steps, &mut |_| {})
    }

    #[inline]
    fn run_legs(
        &mut self,
        visited: &mut Visited,
        from: Point,
        now: u64,
        max_steps: u64,
        visit: &mut impl FnMut(Point),
    ) -> Option<Sprint> {
        let mut sprint =
            Sprint { steps: 0, end: from, last_move: self.previous, largest: Number(0) };
        while sprint.steps < max_steps {
            let before = sprint.steps;
            if let Some(specialist) = &mut self.specialist
                && specialist.repays(max_steps)
                && let Some(leg) =
                    specialist.run(visited, sprint.end, now + before, max_steps - before, visit)
            {
                sprint = sprint.followed_by(leg);
                self.steps_by_specialist += leg.steps;
                continue;
            }
            self.specialist.take_if(|specialist| specialist.has_retired());
            // A specialist gets another try after each step.
            let until = if self.specialist.is_some() { before + 1 } else { max_steps };
            self.any_leaper.extend(&mut sprint, visited, now, until, visit);
            self.steps_by_any_leaper += sprint.steps - before;
            if sprint.steps < until {
                break;
            }
        }
        self.previous = sprint.last_move;
        (sprint.steps > 0).then_some(sprint)
    }

    /// How many steps this kernel has taken so far.
    pub fn steps_by(&self, kernel: Kernel) -> u64 {
        match kernel {
            Kernel::AnyLeaper => self.steps_by_any_leaper,
            _ if self.specialty == Some(kernel) => self.steps_by_specialist,
            _ => 0,
        }
    }

    /// The kernel that has taken the most steps, or would take the first.
    pub fn main_kernel(&self) -> Kernel {
        let is_main = self.steps_by_specialist >= self.steps_by_any_leaper;
        self.specialty.filter(|_| is_main).unwrap_or(Kernel::AnyLeaper)
    }

    /// An estimate, on the high side, of the bytes that grow with the walk.
    pub fn memory(&self) -> usize {
        let of_specialist = match &self.specialist {
            #[cfg(target_arch = "x86_64")]
            Some(Specialist::Leaper(solo)) => solo.memory(),
            _ => 0,
        };
        of_specialist + self.any_leaper.memory()
    }
}
