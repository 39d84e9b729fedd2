//! Measures against the same questions put to a stored path.

use trapped_knight_measure::{Fork, MeasureError, Meter, Setup, Tour, Walk, facts, measure};
use trapped_knight_rules::{Expr, Number, Numbering, Rule, Scope};
use trapped_knight_walker::{Until, WhenStuck};

fn exprs(text: &str) -> Vec<Expr> {
    Scope::default().with_measures().exprs(text).unwrap()
}

fn preferring(keys: &str) -> Setup {
    Setup::new(Rule::default().prefer(Scope::default().with_square().exprs(keys).unwrap()))
}

fn values(setup: &Setup, expr: &Expr) -> Vec<i64> {
    let mut tour = Tour::new(setup, [expr]).unwrap();
    let mut values = vec![tour.value(expr).unwrap()];
    while tour.step().unwrap().is_some() {
        values.push(tour.value(expr).unwrap());
    }
    values
}

#[test]
fn each_fold_agrees_with_the_stored_path() {
    let setups = [
        Setup::default(),
        preferring("divisors(n)").starting_at(Number(77)),
        preferring("visited_neighbors").with_walkers(3, Until::AllStuck).with_max_steps(Some(900)),
        Setup::default().when_stuck(WhenStuck::Backtrack).with_max_steps(Some(2500)),
    ];
    for (setup, text) in setups.iter().flat_map(|setup| {
        ["n", "x % 7", "dx - 2", "step", "choices", "n < 0"].map(|text| (setup, text))
    }) {
        let path = values(setup, &text.parse().unwrap());
        let index = |found: Option<usize>| found.map_or(-1, |at| at as i64 + 5);
        let highest = *path.iter().max().unwrap();
        let expected = [
            path.iter().filter(|&&value| value != 0).count() as i64,
            path.iter().sum(),
            highest,
            *path.iter().min().unwrap(),
            index(path.iter().position(|&value| value != 0)),
            index(path.iter().position(|&value| value == highest)),
            *path.last().unwrap(),
        ];
        let folds = ["count", "total", "highest", "lowest", "first", "peak", "final"];
        let asked = exprs(&folds.map(|fold| format!("{fold}({text})")).join(","));
        assert_eq!(measure(setup, &asked, 5).unwrap(), expected, "{text} of {setup}");
    }
}

#[test]
fn a_choice_belongs_to_the_move_away_from_the_square() {
    for walkers in [1, 4] {
        let setup = preferring("digit(2)").with_walkers(walkers, Until::AllStuck);
        let mut walk = Walk::new(&setup).unwrap();
        let mut moves = Vec::new();
        while walk.advance(0).unwrap().is_none() {
            let targets = walk.explain().unwrap().targets;
            let legal = targets.iter().filter(|target| target.obstacle.is_none()).count() as i64;
            moves.push((walk.next().unwrap().unwrap().walker, legal));
        }
        let away = |at: usize| {
            moves[at + 1..].iter().find(|later| later.0 == moves[at].0).map_or(0, |later| later.1)
        };
        let expected: Vec<i64> = [8].into_iter().chain((0..moves.len()).map(away)).collect();
        assert_eq!(values(&setup, &"choices".parse().unwrap()), expected);
    }
}

#[test]
fn searches_and_sums_end_with_a_reason() {
    let failure = |text| measure(&Setup::default(), &exprs(text), 1).unwrap_err();
    assert!(matches!(failure("first_unvisited(n < 0)"), MeasureError::NotFound(_)));
    assert!(failure("total(2^62)").to_string().contains("overflow"));
    let small = Setup::default().on(Numbering::default().ending_at(Number(30)));
    assert_eq!(measure(&small, &exprs("first_unvisited(n > 30)"), 1), Ok(vec![-1]));
    let walk = Walk::new(&small).unwrap();
    assert!(Meter::resuming(walk.clone(), &exprs("highest(n), final(step)"), 1).is_ok());
    assert!(matches!(
        Meter::resuming(walk, &exprs("peak(n)"), 1),
        Err(MeasureError::NeedsThePath(_))
    ));
}

#[test]
fn facts_count_squares_from_one() {
    let of_squares = |setup: &Setup, from_zero| {
        let facts = facts(&"x".parse().unwrap(), from_zero).into_iter().map(|fact| fact.meaning);
        measure(setup, &facts.collect::<Vec<_>>(), 1).unwrap()
    };
    let from_zero = Setup::default().on(Numbering::default().counting_from_zero());
    assert_eq!(of_squares(&from_zero, &0.into()), of_squares(&Setup::default(), &1.into()));
}

#[test]
fn forks() {
    let classic = Setup::default();
    let fork = |other: &Setup| {
        let fork = Fork::between(&classic, other).unwrap()?;
        Some((fork.step, fork.to.map(|to| to.map(|to| to.number.0))))
    };
    assert_eq!(fork(&classic.clone().without_kernels()), None);
    assert_eq!(fork(&classic.clone().with_max_steps(Some(100))), None);
    assert_eq!(fork(&classic.clone().starting_at(Number(2))), Some((0, [Some(1), Some(2)])));
    assert_eq!(fork(&preferring("-n")), Some((1, [Some(10), Some(24)])));
    assert_eq!(
        fork(&classic.clone().when_stuck(WhenStuck::Backtrack)),
        Some((2016, [None, Some(2467)]))
    );
}
