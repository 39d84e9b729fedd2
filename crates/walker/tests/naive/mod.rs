//! The referee: a walker written straight from the definitions, with no code from the product.

mod boards;
mod geometry;
mod random;

use std::collections::HashMap;

pub(crate) use random::{Case, FILTERS, KEYS, setup};

pub(crate) type Cell = (i64, i64);

/// Everything that a key or filter may look at.
pub(crate) struct Move<'a> {
    n: i64,
    index: i64,
    to: Cell,
    from_n: i64,
    from: Cell,
    previous: Cell,
    step: i64,
    prev_n: i64,
    visited_neighbors: &'a dyn Fn() -> i64,
    unvisited_neighbors: &'a dyn Fn() -> i64,
    is_visited: &'a dyn Fn(Cell) -> bool,
    is_on_board: &'a dyn Fn(Cell) -> bool,
    earlier_moves: &'a [(Cell, Cell)],
}

pub(crate) struct Walked {
    /// The reported squares, the start first.
    pub(crate) path: Vec<(i64, Cell)>,
    pub(crate) trapped: bool,
}

fn images(case: &Case, leaps: &[Cell]) -> Vec<Cell> {
    let mut moves = Vec::new();
    for &(a, b) in leaps {
        for sign in [1, -1] {
            let a = a * sign;
            let b = b * sign;
            if case.board == "hex-spiral" {
                // Cube coordinates sum to zero, and their permutations are the symmetries.
                let c = -a - b;
                moves.extend([(a, b), (b, a), (a, c), (c, a), (b, c), (c, b)]);
            } else {
                moves.extend([(a, b), (b, a), (a, -b), (b, -a)]);
            }
        }
    }
    moves.sort();
    moves.dedup();
    moves
}

pub(crate) fn walk(case: &Case) -> Walked {
    let moves = images(case, &case.leaps);
    let lines = images(case, &case.rides);
    let span = if case.goes_anywhere { case.reach } else { 0 };
    let anywhere = (-span..=span).flat_map(|dx| (-span..=span).map(move |dy| (dx, dy)));
    let jumps: Vec<Cell> = anywhere.filter(|&jump| jump != (0, 0)).chain(moves.clone()).collect();
    let mut earlier_moves = Vec::new();
    let number = |cell| {
        let number = boards::index(case.board, cell)? + case.first;
        case.last.is_none_or(|last| number <= last).then_some(number)
    };
    let mut visits = HashMap::from([(case.start, 1)]);
    // Each walker's stack of squares and previous move; `None` once it has dropped out.
    let mut walkers = vec![Some((vec![case.start], (0, 0))); case.walkers];
    let mut path = vec![(number(case.start).unwrap(), case.start)];
    let mut step = 1;
    for turn in (0..case.walkers).cycle() {
        let Some((stack, previous)) = &mut walkers[turn] else { continue };
        let from = *stack.last().unwrap();
        let is_full = |cell| visits.get(&cell).is_some_and(|&count| count >= case.visits);
        let rank = |(dx, dy): Cell| {
            let to = (from.0 + dx, from.1 + dy);
            let n = number(to).filter(|_| !is_full(to))?;
            let around = || {
                moves.iter().filter(|m| visits.contains_key(&(to.0 + m.0, to.1 + m.1))).count()
                    as i64
            };
            let free = || {
                let cells = moves.iter().map(|m| (to.0 + m.0, to.1 + m.1));
                cells.filter(|&cell| number(cell).is_some() && !visits.contains_key(&cell)).count()
                    as i64
            };
            let index = n - case.first;
            let from_n = number(from).unwrap();
            let candidate = Move {
                n,
                index,
                to,
                from_n,
                from,
                previous: *previous,
                step,
                prev_n: number((from.0 - previous.0, from.1 - previous.1)).unwrap(),
                visited_neighbors: &around,
                unvisited_neighbors: &free,
                is_visited: &|cell| visits.contains_key(&cell),
                is_on_board: &|cell| number(cell).is_some(),
                earlier_moves: &earlier_moves,
            };
            let keys: Vec<i64> = case.keys.iter().map(|key| key.1(&candidate)).collect();
            case.filter.is_none_or(|filter| filter.1(&candidate) != 0).then_some((keys, n, to))
        };
        let rides = lines.iter().flat_map(|&(dx, dy)| {
            let line = (1..=case.reach).map(move |times| (dx * times, dy * times));
            let open = line.take_while(|(dx, dy)| {
                case.slide == "over" || !is_full((from.0 + dx, from.1 + dy))
            });
            open.filter_map(rank).take(if case.slide == "to-first" { 1 } else { usize::MAX })
        });
        let best = jumps.iter().copied().filter_map(rank).chain(rides).min().map(|(_, _, to)| to);
        let reported = case.reported.is_none_or(|walker| walker == turn + 1);
        if best.is_none() && !(case.backtrack && stack.len() > 1) {
            walkers[turn] = None;
            if case.first_stuck
                || case.reported == Some(turn + 1)
                || walkers.iter().all(Option::is_none)
            {
                return Walked { path, trapped: true };
            }
            continue;
        }
        if reported && path.len() as u64 > case.max_steps {
            break;
        }
        match best {
            Some(to) => {
                *visits.entry(to).or_insert(0) += 1;
                stack.push(to);
                earlier_moves.push((from, to));
            }
            None => drop(stack.pop()),
        }
        let to = *stack.last().unwrap();
        *previous = (to.0 - from.0, to.1 - from.1);
        step += 1;
        path.extend(reported.then(|| (number(to).unwrap(), to)));
    }
    Walked { path, trapped: false }
}
