//! Known endings, limits and errors.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use trapped_knight_numbering::{Board, Grid, Number, Numbering, Point, Square};
use trapped_knight_rules::{A330189, Chooser, EvalError, Piece, Rule, Turn};
use trapped_knight_walker::{Batch, Control, Ending, Fit, Outcome, Setup, Until, Walk, WalkError};

fn finish(setup: &Setup) -> Result<Ending, WalkError> {
    Walk::new(setup)?.finish()
}

fn in_a_batch(setups: impl Iterator<Item = Setup>) -> Vec<Result<Ending, WalkError>> {
    let mut results = Vec::new();
    Batch::new().run((0..).zip(setups), &AtomicBool::new(false), |name, result| {
        results.push((name, result))
    });
    results.sort_by_key(|(name, _)| *name);
    results.into_iter().map(|(_, result)| result.map(|finished| finished.ending)).collect()
}

#[test]
fn a_trap_exactly_at_the_limit_is_a_trap() {
    let classic = Setup::default();
    let limits = || {
        [2014, 2015, 2014, 2015]
            .into_iter()
            .map(|limit| classic.clone().with_max_steps(Some(limit)))
    };
    let expected = [Outcome::StepLimit, Outcome::Trapped].repeat(2);
    assert_eq!(limits().map(|setup| finish(&setup).unwrap().outcome).collect::<Vec<_>>(), expected);
    assert_eq!(
        in_a_batch(limits()).into_iter().map(|end| end.unwrap().outcome).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn bad_setups_are_refused() {
    let classic = Setup::default;
    let cases = [
        (classic().starting_at(Number(0)), "not on the board"),
        (classic().on(Numbering::default().ending_at(Number(0))), "from 1 to 0"),
        (classic().on(Numbering::new(Board::HexSpiral)), "different shapes"),
        (classic().with_visits(0), "visits"),
        (classic().with_visits(256), "visits"),
        (classic().with_walkers(0, Until::AllStuck), "walkers"),
        (classic().reporting_walker(2), "from 1 to 1"),
        (
            Setup::new(
                Rule::new(Piece::named(Grid::Square, "king").unwrap()).chosen_by(Arc::new(A330189)),
            ),
            "a330189",
        ),
        (Setup::new(Rule::default().prefer(vec![1.into(); 17])), "16 keys"),
    ];
    for (setup, message) in cases {
        assert!(finish(&setup).unwrap_err().to_string().contains(message), "{message}");
    }
}

#[test]
fn overflow_ends_the_iterator_with_an_error() {
    let mut walk = Walk::new(&Setup::default().starting_at(Number(i64::MAX))).unwrap();
    assert!(matches!(walk.next(), Some(Err(WalkError::TooFar(_)))));
    assert_eq!(walk.next(), None);
    assert!(!walk.has_visited(Point::new(i64::MAX, i64::MIN)));
}

#[test]
fn a_batch_fails_only_where_a_walk_would() {
    // The key fails on square 10, which is harmless to the walk that starts there.
    let setup = Setup::new(Rule::default().prefer(["0 / (n - 10)".parse().unwrap()]));
    let setups = || (1..=12).map(|start| setup.clone().starting_at(Number(start)));
    let alone: Vec<_> = setups().map(|setup| finish(&setup)).collect();
    assert!(alone[0].is_err() && alone[9].is_ok());
    assert_eq!(in_a_batch(setups()), alone);
}

#[test]
fn walks_that_outgrow_their_kernel_still_finish() {
    let leaper = |a, b, steps| {
        Setup::new(Rule::new(Piece::leaper(Grid::Square, a, b).unwrap()))
            .with_max_steps(Some(steps))
    };
    let runaway =
        Setup::new(Rule::default().prefer(["-n".parse().unwrap()])).with_max_steps(Some(5000));
    // The first leaper is too sparse to keep its lane; the second takes its keys past 16 bits.
    let setups = || {
        [leaper(500, 500, 5000), leaper(20, 20, 450_000)]
            .into_iter()
            .chain(vec![runaway.clone(); 70])
    };
    assert_eq!(in_a_batch(setups()), setups().map(|setup| finish(&setup)).collect::<Vec<_>>());
}

#[test]
fn following_tells_illegal_steps_from_unruly_ones() {
    let mut walk = Walk::new(&Setup::default()).unwrap();
    let fits = [12, 1, 2, 0, 9].map(|number| walk.follow(Number(number)).unwrap());
    assert_eq!(fits, [Fit::AgainstRule, Fit::Visited, Fit::NotAMove, Fit::OffBoard, Fit::ByRule]);
}

#[test]
fn a_chooser_that_picks_nothing_is_an_error() {
    #[derive(Debug)]
    struct PastTheEnd;

    impl Chooser for PastTheEnd {
        fn name(&self) -> &str {
            "past-the-end"
        }

        fn choose(&self, _: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
            Ok(targets.len())
        }
    }
    assert_eq!(
        finish(&Setup::new(Rule::default().chosen_by(Arc::new(PastTheEnd)))),
        Err(WalkError::BadChoice)
    );
}

#[test]
fn the_stop_flag_ends_the_general_path_before_its_next_step() {
    let stop = Arc::new(AtomicBool::new(false));
    let setup =
        Setup::default().without_kernels().under(&Control::default().stopped_by(Arc::clone(&stop)));
    let mut walk = Walk::new(&setup).unwrap();
    let mut steps = 0;
    let traced = walk.trace(1000, |_, _| {
        steps += 1;
        stop.store(steps >= 100, Ordering::Relaxed);
    });
    assert_eq!((traced, walk.steps()), (Err(WalkError::Stopped), 100));
}

#[test]
fn memory_follows_the_visited_squares() {
    let mut far = Walk::new(&Setup::default().starting_at(Number(10i64.pow(15)))).unwrap();
    far.advance(1000).unwrap();
    let wazir = Setup::new(Rule::new(Piece::named(Grid::Square, "wazir").unwrap()));
    let mut dense = Walk::new(&wazir.with_max_steps(Some(40_000_000))).unwrap();
    dense.finish().unwrap();
    assert!(far.memory() < 1 << 15, "{}", far.memory());
    assert!((dense.memory() as u64) < dense.steps() / 24, "{}", dense.memory());
}
