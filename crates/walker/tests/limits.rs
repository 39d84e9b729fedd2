//! A limit stops a walk, and never changes it.

use fastrand::Rng;
use trapped_knight_rules::Slide;
use trapped_knight_walker::{Control, Number, Outcome, Rule, Setup, Square, Walk, WalkError};

fn rule(piece: &str) -> Rule {
    Rule::new(piece.parse().unwrap())
}

fn path(setup: &Setup) -> (Vec<Square>, Outcome) {
    let mut walk = Walk::new(setup).unwrap();
    let path = walk.clone().squares().map(Result::unwrap).collect();
    walk.finish().unwrap();
    (path, walk.ending().unwrap().outcome)
}

fn searching_walk(rng: &mut Rng) -> Setup {
    let piece = rng.choice(["rook", "queen", "nightrider", "bishop+wazir", "anywhere"]).unwrap();
    let keys = rng.choice(["n", "dx^2+dy^2", "dx^2+dy^2, -n"]).unwrap();
    let filters =
        ["1", "is_prime(n)", "n % 97 == 3", "is_square(n)", "gcd(n, from_n) > 1 or step == 1"];
    let mut rule = rule(piece).only(rng.choice(filters).unwrap().parse().unwrap());
    rule = rule.prefer(keys.split(',').map(|key| key.parse().unwrap()));
    if piece != "anywhere" && rng.bool() {
        rule = rule.sliding(Slide::ToFirst);
    }
    let start = rng.i64(1..10i64.pow(rng.clone().u32(1..7)));
    Setup::new(rule).starting_at(Number(start)).with_max_steps(Some(25))
}

#[test]
fn a_search_that_may_do_less_work_gives_a_prefix_of_the_walk() {
    let mut rng = Rng::with_seed(23);
    let mut cut_short = 0;
    for _ in 0..300 {
        let setup = searching_walk(&mut rng);
        let (far, _) = path(&setup.clone().with_max_search(100_000));
        let (near, outcome) = path(&setup.clone().with_max_search(rng.u64(1..1000)));
        assert!(far.starts_with(&near), "{setup}");
        assert!(near == far || outcome == Outcome::ReachLimit, "{setup}");
        cut_short += usize::from(near.len() < far.len());
    }
    assert!(cut_short > 30, "{cut_short}");
}

#[test]
fn a_reach_is_part_of_the_rule() {
    let queen = |rule| Setup::new(rule).starting_at(Number(1_000_000_000)).with_max_steps(Some(3));
    let numbers = |setup| path(&setup).0.iter().map(|square| square.number.0).collect::<Vec<_>>();
    assert_eq!(numbers(queen(rule("queen"))), [1_000_000_000, 11_309_770, 2, 1]);
    assert_eq!(numbers(queen(rule("queen").with_reach(10_000)))[1], 135_090_000);

    let nowhere = rule("rook").only("n < 0".parse().unwrap());
    assert_eq!(path(&Setup::new(nowhere.clone()).with_max_search(999)).1, Outcome::ReachLimit);
    assert_eq!(path(&Setup::new(nowhere.with_reach(999))).1, Outcome::Trapped);
}

#[test]
fn the_memory_of_all_walks_under_one_control_counts_together() {
    let control = Control::default().with_max_memory(40_000_000);
    let runaway = Setup::new(rule("(30,1)").prefer(["-n".parse().unwrap()])).under(&control);
    let mut first = Walk::new(&runaway).unwrap();
    assert_eq!(first.finish(), Err(WalkError::OutOfMemory(40_000_000)));
    let mut second = Walk::new(&runaway).unwrap();
    assert!(second.finish().is_err() && second.steps() < first.steps() / 10);
    drop(first);
    assert_eq!(second.advance(1000), Ok(None));
}

#[test]
fn a_long_move_takes_little_memory() {
    let rule = rule("anywhere").only("not crosses".parse().unwrap());
    let setup = Setup::new(rule).starting_at(Number(10i64.pow(17))).with_max_steps(Some(2));
    let mut walk = Walk::new(&setup).unwrap();
    assert_eq!(walk.finish().unwrap().last.number, Number(2));
    assert!(walk.memory() < 1_000_000, "{}", walk.memory());
}

#[test]
fn a_costly_filter_uses_up_a_search_sooner() {
    for (piece, filter) in [
        ("rook", "unvisited_between < 0"),
        ("rook", "divisors(n + 10^15) == 0"),
        ("anywhere", "open_routes > 2"),
        ("nightrider", "unvisited_between == gcd(dx, dy) - 1"),
    ] {
        let rule = Rule::new(piece.parse().unwrap()).only(filter.parse().unwrap());
        let setup = Setup::new(rule).with_max_search(400_000);
        assert_eq!(
            Walk::new(&setup).unwrap().finish().unwrap().outcome,
            Outcome::ReachLimit,
            "{filter}"
        );
    }
}
