//! A search bounds the work of its filter, even if that filter runs a search of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use trapped_knight_walker::{Expr, Function, Grid, Outcome, Piece, Rule, Setup, Variable, Walk};

fn queen() -> Rule {
    Rule::new(Piece::named(Grid::Square, "queen").unwrap())
}

/// How many squares the search asks about before the filter's work makes it give up.
fn squares_asked(runs_a_walk: bool) -> u64 {
    let asked = Arc::new(AtomicU64::new(0));
    let count = Arc::clone(&asked);
    let counting = queen().only_if(move |_, _| {
        count.fetch_add(1, Ordering::Relaxed);
        !runs_a_walk || Walk::new(&Setup::new(queen())).unwrap().next().is_some()
    });
    let costly_and_false =
        Expr::call(Function::Divisors, Expr::from(Variable::FromN) + (1 << 62)).less(0);
    let setup = Setup::new(counting.and_only(costly_and_false)).with_max_search(2000);
    assert_eq!(Walk::new(&setup).unwrap().finish().unwrap().outcome, Outcome::ReachLimit);
    asked.load(Ordering::Relaxed)
}

#[test]
fn a_walk_inside_the_filter_does_not_reset_the_budget() {
    assert!(squares_asked(false) < 200);
    assert_eq!(squares_asked(true), squares_asked(false));
}
