//! The referee: a walker written straight from the definitions, with no code from the product.

mod boards;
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
    visited_neighbors: &'a dyn Fn() -> i64,
}

pub(crate) struct Walked {
    /// The reported squares, the start first.
    pub(crate) path: Vec<(i64, Cell)>,
    pub(crate) trapped: bool,
}

fn moves(case: &Case) -> Vec<Cell> {
    let mut moves = Vec::new();
    for &(a, b) in &case.leaps {
        for sign in [1, -1] {
            let (a, b) = (a * sign, b * sign);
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
    let moves = moves(case);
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
        let rank = |&(dx, dy): &Cell| {
            let to = (from.0 + dx, from.1 + dy);
            let n =
                number(to).filter(|_| visits.get(&to).is_none_or(|&count| count < case.visits))?;
            let around = || {
                moves.iter().filter(|m| visits.contains_key(&(to.0 + m.0, to.1 + m.1))).count()
                    as i64
            };
            let (index, from_n) = (n - case.first, number(from).unwrap());
            let candidate = Move {
                n,
                index,
                to,
                from_n,
                from,
                previous: *previous,
                step,
                visited_neighbors: &around,
            };
            let keys: Vec<i64> = case.keys.iter().map(|key| key.1(&candidate)).collect();
            case.filter.is_none_or(|filter| filter.1(&candidate) != 0).then_some((keys, n, to))
        };
        let best = moves.iter().filter_map(rank).min().map(|(_, _, to)| to);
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
            }
            None => drop(stack.pop()),
        }
        let to = *stack.last().unwrap();
        (*previous, step) = ((to.0 - from.0, to.1 - from.1), step + 1);
        path.extend(reported.then(|| (number(to).unwrap(), to)));
    }
    Walked { path, trapped: false }
}
