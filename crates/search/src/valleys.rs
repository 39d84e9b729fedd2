//! The search for the lowest number on a rider's lines, when it slides over anything.
//!
//! Along a line the shells fall to a valley and rise again, and numbers rise from shell to shell. So a
//! line is explored outwards from its valley, wherever the walker stands on it, and only once: a later
//! search takes up the open squares that were found, and goes on from where this one stopped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use trapped_knight_numbering::{Layout, Number, Offset, Point};

use crate::SearchError;
use crate::front::Front;
use crate::sieve::Sieve;

/// A line with fewer points explored is quicker to explore again than to keep.
const MIN_EXPLORED: i64 = 6;
/// A line with this many open squares runs along the side of a distant shell. It is not worth keeping.
const MAX_OPEN: usize = 1 << 16;

/// A line, by its leap and the one of its points that is nearest an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Name {
    leap: Offset,
    anchor: Point,
}

#[derive(Clone, Debug)]
struct Line {
    /// How many leaps from the anchor the next unexplored point is, forwards and backwards.
    ends: [i64; 2],
    /// The numbers between those that passed the sieve, and were open when last seen.
    open: BinaryHeap<Reverse<Number>>,
}

/// A line through the walker's square.
#[derive(Clone, Debug)]
struct InUse {
    name: Name,
    line: Line,
    /// The shell of each end, unless it is off the board.
    shells: [Option<u64>; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Valleys {
    explored: HashMap<Name, Line>,
    in_use: Vec<InUse>,
    /// How many numbers the explored lines have room for.
    room: usize,
}

impl Name {
    fn of(leap: Offset, through: Point) -> Self {
        let leaps = if leap.dx == 0 {
            through.y.div_euclid(leap.dy)
        } else {
            through.x.div_euclid(leap.dx)
        };
        Self { leap, anchor: through - leap * leaps }
    }

    fn point(self, leaps: i64) -> Point {
        self.anchor + self.leap * leaps
    }

    /// How many leaps from the anchor the line has its lowest shell. `on_board` is one of its squares.
    fn valley(self, board: Layout, on_board: Point) -> i64 {
        let offset = on_board - self.anchor;
        let start =
            if self.leap.dx == 0 { offset.dy / self.leap.dy } else { offset.dx / self.leap.dx };
        let shell = |leaps| board.shell_of(self.point(leaps)).unwrap_or(u64::MAX);
        let way = if shell(start + 1) < shell(start) { 1 } else { -1 };
        let falls_after =
            |leaps: i64| shell(start + way * (leaps + 1)) < shell(start + way * leaps);
        let mut low = 0;
        let mut high = 0;
        while falls_after(high) {
            low = high + 1;
            high = 2 * low;
        }
        while low < high {
            let middle = low.midpoint(high);
            if falls_after(middle) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        start + way * low
    }
}

impl Valleys {
    /// Finds the lowest legal square of the lines, and says whether it could. No square of the board
    /// is beyond the shell `extent`.
    pub(crate) fn search(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        extent: i64,
    ) -> Result<bool, SearchError> {
        self.take_up_lines(front);
        let searched = self.search_lines_in_use(front, sieve, extent as u64);
        for InUse { name, line, .. } in self.in_use.drain(..) {
            let explored = line.ends[0] - line.ends[1] - 1;
            if explored >= MIN_EXPLORED && line.open.len() < MAX_OPEN {
                self.room += line.open.capacity();
                self.explored.insert(name, line);
            }
        }
        searched
    }

    fn take_up_lines(&mut self, front: &Front) {
        let board = front.numbering.layout();
        // A rider has each leap's opposite too, which runs along the same line.
        let leaps = front.rule.piece().lines().iter().filter(|&&leap| leap > Offset::ZERO);
        for &leap in leaps {
            let name = Name::of(leap, front.from());
            let known = self.explored.remove(&name);
            let line = known.unwrap_or_else(|| {
                let valley = name.valley(board, front.from());
                Line { ends: [valley, valley - 1], open: BinaryHeap::new() }
            });
            self.room -= line.open.capacity();
            let shells = line.ends.map(|end| board.shell_of(name.point(end)));
            self.in_use.push(InUse { name, line, shells });
        }
    }

    fn search_lines_in_use(
        &mut self,
        front: &mut Front,
        sieve: &Sieve,
        extent: u64,
    ) -> Result<bool, SearchError> {
        for in_use in &mut self.in_use {
            in_use.line.try_open_squares(front)?;
        }
        loop {
            let ends = self.in_use.iter().enumerate().flat_map(|(position, in_use)| {
                [0, 1].into_iter().filter_map(move |side| {
                    Some(End { shell: in_use.shells[side]?, position, side })
                })
            });
            let Some(lowest) = ends.min() else { return Ok(true) };
            if lowest.shell > extent.min(front.last_shell()) || front.must_give_up() {
                return Ok(true);
            }
            let in_use = &mut self.in_use[lowest.position];
            in_use.explore(lowest.side, front, sieve)?;
            if in_use.line.open.len() >= MAX_OPEN {
                return Ok(false);
            }
        }
    }

    pub(crate) fn memory(&self) -> usize {
        // A table holds both its old and its new room while it grows.
        3 * self.explored.capacity() * size_of::<(Name, Line)>() / 2
            + self.room * size_of::<Number>()
    }
}

/// One end of a line in use. The least is on the lowest shell.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct End {
    shell: u64,
    position: usize,
    side: usize,
}

impl Line {
    /// Tries those that could be wanted, and forgets those that have filled up.
    fn try_open_squares(&mut self, front: &mut Front) -> Result<(), SearchError> {
        let mut tried = Vec::new();
        let mut result = Ok(());
        while let Some(&Reverse(number)) = self.open.peek()
            && number.0 <= front.bound
        {
            let square = front.numbering.square(number).expect("it was found on the board");
            let is_open = !front.visited.is_blocked(square.point);
            if is_open && square != front.turn.from {
                result = front.try_open(square);
                if result.is_err() || number.0 >= front.bound {
                    break;
                }
            }
            tried.extend(self.open.pop().filter(|_| is_open));
        }
        self.open.extend(tried);
        result
    }
}

impl InUse {
    /// Tries the point at one end, and moves that end on.
    fn explore(
        &mut self,
        side: usize,
        front: &mut Front,
        sieve: &Sieve,
    ) -> Result<(), SearchError> {
        front.spend(1);
        let point = self.name.point(self.line.ends[side]);
        let square = front.numbering.square_at(point)?;
        let open =
            square.filter(|square| !front.visited.is_blocked(point) && sieve.passes(front, square));
        if let Some(square) = open {
            if square != front.turn.from {
                front.try_open(square)?;
            }
            self.line.open.push(Reverse(square.number));
        }
        self.line.ends[side] += [1, -1][side];
        self.shells[side] =
            front.numbering.layout().shell_of(self.name.point(self.line.ends[side]));
        Ok(())
    }
}
