//! Proofs against long plain walks, and certificates against every small change.

use std::sync::Arc;

use trapped_knight_numbering::{Board, Grid, Point};
use trapped_knight_proof::*;
use trapped_knight_rules::{A330189, Piece, Scope};
use trapped_knight_walker::{Outcome, Walk, WhenStuck};

fn rule(piece: &str, keys: &str) -> Rule {
    Rule::new(piece.parse().unwrap()).prefer(Scope::default().with_square().exprs(keys).unwrap())
}

fn from(rule: Rule, start: i64) -> Setup {
    Setup::new(rule).starting_at(Number(start))
}

fn camel() -> Setup {
    Setup::new(rule("camel", "n")).on(Board::QuadrantAntidiagonal.into())
}

fn endless(setup: &Setup) -> Endless {
    let Claim::Endless(endless) = prove_endless(setup).unwrap().claim else { panic!() };
    endless
}

fn ends(setup: &Setup) -> Ends {
    let Claim::Ends(ends) = prove_ends(setup).unwrap().claim else { panic!() };
    ends
}

#[test]
fn the_known_periods_are_proved() {
    for (setup, period, shift) in [
        (camel(), 4, (2, 0)),
        (from(rule("knight", "visited_neighbors"), 50), 2, (1, -1)),
        (from(Rule::default().chosen_by(Arc::new(A330189)), 22), 2, (1, -1)),
    ] {
        let repeat = endless(&setup).repeat.unwrap();
        assert_eq!((repeat.period, repeat.shift), (period, shift.into()), "{setup}");
    }
}

#[test]
fn the_king_and_the_wazir_count_for_ever() {
    for piece in ["king", "wazir"] {
        let claim = endless(&Setup::new(rule(piece, "n")));
        assert_eq!((claim.after, claim.repeat), (0, None));
    }
}

#[test]
fn the_known_ends_are_proved_and_far_starts_keep_to_them() {
    let mut random = fastrand::Rng::with_seed(2);
    for (piece, figures) in [("knight", (73, 1518, 17390)), ("zebra", (71, 894, 9887))] {
        let ends = ends(&Setup::new(rule(piece, "n")));
        assert_eq!((ends.radius, ends.squares.len(), ends.last_new_start.0), figures);
        for _ in 0..200 {
            let setup = from(rule(piece, "n"), random.i64(1..100_000_000)).without_kernels();
            let ending = Walk::new(&setup).unwrap().finish().unwrap();
            assert_eq!(ending.outcome, Outcome::Trapped);
            assert!(ends.squares.contains(&ending.last.number), "{setup}");
        }
    }
}

fn random_setup(random: &mut fastrand::Rng) -> Setup {
    let board = Board::ALL[random.usize(..Board::ALL.len())];
    let leaper = |random: &mut fastrand::Rng| {
        Piece::leaper(board.grid(), random.i64(0..=2), random.i64(1..=3)).unwrap()
    };
    let piece = if random.u8(..4) == 0 {
        leaper(random).union(&leaper(random)).unwrap()
    } else {
        leaper(random)
    };
    let keys = [
        "n",
        "n",
        "-n",
        "visited_neighbors",
        "visited_neighbors",
        "-visited_neighbors",
        "unvisited_neighbors",
        "visited_neighbors, -n",
        "visited_neighbors, x^2+y^2",
        "abs(dx), visited_neighbors",
        "dx*prev_dx + dy*prev_dy",
        "y",
        "visited_neighbors, -x",
    ];
    let scope = Scope::default().with_square();
    let mut rule = Rule::new(piece).prefer(scope.exprs(keys[random.usize(..keys.len())]).unwrap());
    match random.u8(..8) {
        0 if board.grid() == Grid::Square => rule = Rule::default().chosen_by(Arc::new(A330189)),
        1 => rule = rule.only(scope.expr("visited_neighbors < 3").unwrap()),
        2 => rule = rule.only(scope.expr("dx != prev_dx").unwrap()),
        _ => {}
    }
    let start = [10, 1000, 1_000_000][random.usize(..3)];
    from(rule, random.i64(1..=start)).on(board.into())
}

#[test]
fn every_proof_agrees_with_a_much_longer_walk() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut boards = Vec::new();
    let mut proofs = 0;
    for _ in 0..500 {
        let setup = random_setup(&mut random);
        let Ok(certificate) = prove_endless(&setup.clone().with_max_steps(Some(1024))) else {
            continue;
        };
        certificate.to_string().parse::<Certificate>().unwrap().check().unwrap();
        let Claim::Endless(Endless { after, repeat, .. }) = certificate.claim else { panic!() };
        let steps = Walk::new(&setup.clone().without_kernels()).unwrap().take(20_000);
        let squares: Vec<_> = steps.map(|step| step.unwrap().from).collect();
        assert_eq!(squares.len(), 20_000, "{setup}");
        for run in
            squares[after as usize..].windows(repeat.map_or(1, |repeat| repeat.period) as usize + 1)
        {
            match repeat {
                Some(repeat) => {
                    assert_eq!(run[run.len() - 1].point - run[0].point, repeat.shift, "{setup}")
                }
                None => assert_eq!(run[1].number.0, run[0].number.0 + 1, "{setup}"),
            }
        }
        boards.push(setup.numbering().layout().named().unwrap());
        proofs += 1;
    }
    assert!(proofs > 100 && Board::ALL.iter().all(|board| boards.contains(board)), "{proofs}");
}

#[test]
fn a_walk_that_only_looks_periodic_gets_no_proof() {
    let stopping = |filter: &str| {
        let filter = Scope::default().with_square().expr(filter).unwrap();
        Setup::new(rule("camel", "n").only(filter)).on(camel().numbering())
    };
    let far = |point: Point| Numbering::default().square_at(point).unwrap().unwrap().number.0;
    for setup in [
        stopping("x < 30000"),
        stopping("step < 50000"),
        stopping("from_n < 10^9"),
        camel().on(camel().numbering().ending_at(Number(1_000_000_000))),
        // These fall along a line for tens of thousands of steps, in a rule that the argument covers.
        from(rule("knight", "n"), far(Point::new(90_000, 7))),
        from(rule("knight", "n"), far(Point::new(-70_000, 70_000))),
        from(rule("zebra", "x^2+y^2"), far(Point::new(3, -90_000))),
        from(rule("knight", "y, n"), 2_000_000_000)
            .on(Board::QuadrantShells.into())
            .with_max_steps(Some(5000)),
    ] {
        for limit in [300, 4000, setup.max_steps().unwrap().min(200_000)] {
            assert!(prove_endless(&setup.clone().with_max_steps(Some(limit))).is_err(), "{setup}");
        }
    }
}

#[test]
fn what_the_arguments_do_not_cover_is_declined_with_the_reason() {
    for (setup, reason) in [
        (Setup::new(rule("knight", "divisors(n)")), "divisors(n)"),
        (Setup::new(rule("knight", "digit(2)")), "digit(2)"),
        (Setup::new(rule("knight", "visited_neighbors + n")), "visited_neighbors"),
        (Setup::new(rule("queen", "n")), "riders"),
        (camel().when_stuck(WhenStuck::Backtrack), "retreats"),
        (Setup::default(), "trapped after 2015 steps"),
        (Setup::default().with_max_steps(Some(0)), "after 0 steps"),
    ] {
        assert!(prove_endless(&setup).unwrap_err().to_string().contains(reason), "{setup}");
    }
    for (setup, reason) in [
        (Setup::new(rule("wazir", "n")), "need not fall"),
        (Setup::new(rule("knight", "-n")), "lowest number"),
        (Setup::new(rule("king", "n")).with_max_steps(Some(1000)), "step limit"),
        (camel(), "beyond radius"),
    ] {
        assert!(prove_ends(&setup).unwrap_err().to_string().contains(reason), "{setup}");
    }
}

#[test]
fn a_certificate_with_any_figure_or_word_altered_is_refused() {
    let holds = |text: &str| text.parse::<Certificate>().is_ok_and(|read| read.check().is_ok());
    let kept = ["repeats", "counts", "ends"].map(|claim| {
        std::fs::read_to_string(format!("tests/data/version-1-{claim}.toml")).unwrap()
    });
    for text in kept {
        assert!(holds(&text));
        let mut altered = Vec::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let Some((key, value)) = line.split_once(" = ") else { continue };
            altered.push(text.replace(line, ""));
            let others = match (key, value.parse::<i64>()) {
                // Without a `/` in its rule, it means the same in the next version.
                ("certificate", _) => vec!["0".to_owned(), (Certificate::VERSION + 1).to_string()],
                (_, Ok(value)) => [value - 1, value + 1, value + 2, value * 2 + 4, i64::MAX]
                    .map(|other| other.to_string())
                    .to_vec(),
                ("board", _) => vec!["'quadrant-shells'".to_owned()],
                ("piece", _) => vec!["'giraffe'".to_owned()],
                ("prefer", _) => vec!["'-visited_neighbors'".to_owned()],
                _ => vec!["[1,".to_owned()],
            };
            altered
                .extend(others.iter().map(|other| text.replace(line, &format!("{key} = {other}"))));
        }
        altered.extend(
            text.rfind(", ")
                .filter(|_| text.contains("squares"))
                .map(|at| format!("{}]", &text[..at])),
        );
        for text in altered {
            assert!(!holds(&text), "{text:.600}");
        }
    }
    let mut certificate = prove_endless(&camel()).unwrap();
    let Claim::Endless(Endless { repeat: Some(repeat), .. }) = &mut certificate.claim else {
        panic!()
    };
    repeat.period *= 2;
    repeat.shift *= 2;
    assert!(certificate.check().unwrap_err().to_string().contains("shorter period"));
}
