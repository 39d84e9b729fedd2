//! Every path through the walker agrees with the naive one, on seeded random rules.

mod naive;

use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use naive::{Case, FILTERS, KEYS, Walked};
use trapped_knight_numbering::{Number, Point};
use trapped_knight_walker::{Batch, Ending, Fit, Outcome, Setup, Step, Walk};

fn assert_ends_alike(ending: Ending, expected: &Walked, case: &Case) {
    let &(number, (x, y)) = expected.path.last().unwrap();
    assert_eq!(
        (ending.outcome == Outcome::Trapped, ending.steps, ending.last.number, ending.last.point),
        (expected.trapped, expected.path.len() as u64 - 1, Number(number), Point::new(x, y)),
        "{case:?}"
    );
}

fn through_a_checkpoint(walk: &mut Walk) -> Walk {
    let mut saved = Vec::new();
    walk.save(&mut saved).unwrap();
    Walk::restore(walk.setup(), &saved[..]).unwrap()
}

/// Runs the walk in pieces of random length, at full speed or step by step, and sometimes through
/// a checkpoint.
fn assert_walks_alike(case: &Case, rng: &mut Rng) {
    let expected = naive::walk(case);
    assert_setup_walks_alike(&naive::setup(case), &expected, case, rng);
    if case.max_steps < 3000 {
        assert_setup_walks_alike(&naive::setup(case).without_kernels(), &expected, case, rng);
    }
}

fn assert_setup_walks_alike(setup: &Setup, expected: &Walked, case: &Case, rng: &mut Rng) {
    let mut walk = Walk::new(setup).unwrap();
    let mut points = vec![walk.square().point];
    let ending = loop {
        if let Some(ending) =
            walk.trace(rng.u64(..2 + case.max_steps / 3), |_, point| points.push(point)).unwrap()
        {
            break ending;
        }
        if rng.bool() {
            walk = through_a_checkpoint(&mut walk);
        } else if rng.bool() {
            // Saving must leave the walk itself as it was.
            through_a_checkpoint(&mut walk);
        }
        let before = walk.square().point;
        let explained = walk.explain().unwrap();
        let step = walk.next().unwrap().unwrap();
        assert_eq!((explained.from, explained.to), (step.from, Some(step.to)), "{case:?}");
        if let [.., earlier, _] = points[..]
            && case.walkers == 1
        {
            assert_eq!(step.previous, before - earlier, "{case:?}");
        }
        points.push(step.to.point);
    };
    let parts_at = points
        .iter()
        .zip(&expected.path)
        .position(|(point, (_, cell))| (point.x, point.y) != *cell);
    assert_eq!((parts_at, points.len()), (None, expected.path.len()), "{case:?}");
    assert_ends_alike(ending, expected, case);
    let has_path = |walk: &Walk| points.iter().all(|&point| walk.has_visited(point));
    assert!(has_path(&walk) && has_path(&through_a_checkpoint(&mut walk)), "{case:?}");
    assert_eq!(
        Some(walk.largest().0),
        expected.path.iter().map(|square| square.0).max(),
        "{case:?}"
    );
}

fn assert_batch_alike(batch: &mut Batch, walks: Vec<(Case, Setup)>) {
    let mut endings = vec![None; walks.len()];
    let jobs = (0..).zip(walks.iter().map(|(_, setup)| setup.clone()));
    batch.run(jobs, &AtomicBool::new(false), |name, result| {
        assert_eq!(endings[name as usize].replace(result.unwrap().ending), None);
    });
    for ((case, _), ending) in walks.iter().zip(endings) {
        assert_ends_alike(ending.unwrap(), &naive::walk(case), case);
    }
}

#[test]
fn any_combination_of_options() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..800 {
        assert_walks_alike(&Case::any(&mut rng), &mut rng);
    }
}

#[test]
fn riders_anywhere_and_rules_that_read_the_path() {
    let mut rng = Rng::with_seed(10);
    for round in 0..1500 {
        let case =
            if round % 60 == 0 { Case::unbounded(&mut rng) } else { Case::far_reaching(&mut rng) };
        assert_walks_alike(&case, &mut rng);
    }
}

#[test]
fn riders_that_remember_their_lines() {
    let mut rng = Rng::with_seed(36);
    for _ in 0..150 {
        assert_walks_alike(&Case::rider_to_the_lowest(&mut rng), &mut rng);
    }
}

#[test]
fn fewest_divisors() {
    let mut rng = Rng::with_seed(16);
    for _ in 0..40 {
        assert_walks_alike(&Case::with_fewest_divisors(&mut rng), &mut rng);
    }
}

#[test]
fn filters_that_want_a_common_factor() {
    let mut rng = Rng::with_seed(14);
    for _ in 0..200 {
        assert_walks_alike(&Case::with_a_common_factor(&mut rng), &mut rng);
    }
}

#[test]
fn going_from_retreat_to_retreat_misses_none() {
    let mut rng = Rng::with_seed(15);
    let mut retreats = 0;
    for _ in 0..200 {
        let case = Case { backtrack: true, ..Case::any(&mut rng) };
        let setup = naive::setup(&case);
        let mut walk = Walk::new(&setup).unwrap();
        let found: Vec<Step> = std::iter::from_fn(|| walk.next_retreat().unwrap()).collect();
        let steps = Walk::new(&setup.without_kernels()).unwrap().map(Result::unwrap);
        let expected: Vec<Step> = steps.filter(|step| step.is_retreat).collect();
        assert_eq!(found, expected, "{case:?}");
        assert_ends_alike(walk.ending().unwrap(), &naive::walk(&case), &case);
        retreats += found.len();
    }
    assert!(retreats > 1000, "only {retreats} retreats were compared");
}

#[test]
fn wide_blocks() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..200 {
        assert_walks_alike(&Case::block(&mut rng), &mut rng);
    }
}

/// The multi-arm spirals have no sectors, so every step of theirs is decided by number.
#[test]
fn multi_arm_spirals_for_2500_steps() {
    let mut rng = Rng::with_seed(13);
    for board in ["two-arm-spiral", "four-arm-spiral"] {
        let mut case = Case::plain(&mut rng, 2);
        case.board = board;
        case.last = None;
        case.start = (0, 0);
        case.leaps = vec![(0, 1), (1, 1), (1, 2)];
        case.max_steps = 2500;
        assert_eq!(naive::walk(&case).path.len(), 2501);
        assert_walks_alike(&case, &mut rng);
    }
}

#[test]
fn the_naive_path_follows_the_rule() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let case = Case::any(&mut rng);
        let mut walk = Walk::new(&naive::setup(&case)).unwrap();
        for &(number, _) in &naive::walk(&case).path[1..] {
            assert_eq!(walk.follow(Number(number)), Ok(Fit::ByRule), "{case:?}");
        }
    }
}

#[test]
fn single_walks_that_suit_a_kernel() {
    let mut rng = Rng::with_seed(3);
    for round in 0..500 {
        let mut case = Case::plain(&mut rng, [2, 3, 3, 9, 70][round % 5]);
        match rng.u8(..4) {
            0 => case.keys = vec![KEYS[rng.usize(6..9)]],
            1 => case.visits = rng.u32(2..5),
            _ => {}
        }
        // Long walks go round the board, across many tiles.
        case.max_steps *= if round % 7 == 0 && !case.board.contains("arm") { 20 } else { 1 };
        assert_walks_alike(&case, &mut rng);
    }
}

#[test]
fn local_choosers() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..400 {
        let case = Case::with_a_local_chooser(&mut rng);
        assert_walks_alike(&case, &mut rng);
    }
}

/// Small pieces that fill the board round the origin take the rows kernel over many rings.
#[test]
fn small_pieces_that_circle_for_long() {
    const PIECES: [&[(i64, i64)]; 6] =
        [&[(1, 2)], &[(0, 1)], &[(1, 1)], &[(0, 1), (1, 1)], &[(0, 1), (2, 2)], &[(1, 1), (0, 2)]];
    let mut rng = Rng::with_seed(6);
    for round in 0..60 {
        let mut case = Case::plain(&mut rng, 2);
        case.leaps = PIECES[round % PIECES.len()].to_vec();
        case.move_start(&mut rng, 10);
        // A knight lasts this long only if it avoids crowded squares.
        if round % PIECES.len() == 0 || rng.bool() {
            case.keys = vec![KEYS[rng.usize(6..8)]];
        }
        case.last = Some(rng.i64(20_000..40_000)).filter(|_| rng.u8(..4) == 0);
        case.max_steps = rng.u64(20_000..if case.board.contains("arm") { 22_000 } else { 60_000 });
        assert_walks_alike(&case, &mut rng);
    }
}

/// The rows kernel must stop for a trap, and for a last square, in the middle of a side.
#[test]
fn knights_that_end_after_circling() {
    let mut rng = Rng::with_seed(8);
    let mut compared = 0;
    for _ in 0..2000 {
        let mut case = Case::plain(&mut rng, 2);
        case.board = "square-spiral";
        case.leaps = vec![(1, 2)];
        case.keys = vec![KEYS[7]];
        case.move_start(&mut rng, 20);
        case.last = Some(rng.i64(18_000..25_000)).filter(|_| compared % 2 == 0);
        case.max_steps = 30_000;
        let ending = Walk::new(&naive::setup(&case)).unwrap().finish().unwrap();
        if ending.outcome == Outcome::Trapped && ending.steps > 17_000 {
            assert_ends_alike(ending, &naive::walk(&case), &case);
            compared += 1;
        }
        if compared == 40 {
            return;
        }
    }
    panic!("only {compared} walks were trapped late");
}

/// These pieces take a quarter of the squares, so they soon outgrow what holds a whole walk, and
/// are then followed along their rim.
#[test]
fn walks_that_outgrow_the_origin() {
    let mut rng = Rng::with_seed(7);
    for (leaps, keys) in [(vec![(0, 2)], vec![]), (vec![(0, 2), (2, 2)], vec![KEYS[7]])] {
        let mut case = Case::plain(&mut rng, 2);
        case.board = "square-spiral";
        case.last = None;
        case.start = (0, 0);
        case.leaps = leaps;
        case.keys = keys;
        case.max_steps = 2_600_000;
        assert_walks_alike(&case, &mut rng);
    }
}

#[test]
fn batches_of_one_rule_from_many_starts() {
    let mut rng = Rng::with_seed(4);
    let mut batch = Batch::new();
    for round in 0..150 {
        let mut case = Case::plain(&mut rng, if round % 3 == 0 { 8 } else { 2 });
        case.leaps.truncate(1 + usize::from(round % 4 == 0));
        case.keys = rng.choice(KEYS[6..9].to_vec()).filter(|_| round % 7 < 2).into_iter().collect();
        case.keys.extend((0..rng.usize(..3)).map(|_| KEYS[rng.usize(..6)]));
        case.filter = Some(FILTERS[rng.usize(..2)]).filter(|_| rng.u8(..4) == 0);
        case.last = Some(200_000).filter(|_| round % 5 == 0);
        let shared = naive::setup(&case);
        let spread = if case.last.is_some() || case.board.contains("arm") { 60 } else { 700 };
        let walks = (0..rng.usize(1..24)).map(|at| {
            case.move_start(&mut rng, if at % 6 == 5 { spread } else { 30 });
            case.max_steps = if at % 9 == 8 { 0 } else { rng.u64(..2500) };
            let setup = shared.clone().starting_at(Number(case.start_number()));
            (case.clone(), setup.with_max_steps(Some(case.max_steps)))
        });
        assert_batch_alike(&mut batch, walks.collect());
    }
}

/// The table outlives a run. Far starts give it a layout of another kind.
#[test]
fn a_stopped_batch_forgets_its_walks() {
    let mut rng = Rng::with_seed(9);
    let mut batch = Batch::new();
    for spread in [30, 1500] {
        let mut case = Case::plain(&mut rng, 2);
        case.board = "square-spiral";
        case.leaps = vec![(1, 2)];
        case.last = None;
        case.max_steps = 4000;
        let shared = naive::setup(&case);
        let walks = (0..40).map(|_| {
            case.move_start(&mut rng, spread);
            (case.clone(), shared.clone().starting_at(Number(case.start_number())))
        });
        let walks: Vec<_> = walks.collect();
        let stop = AtomicBool::new(false);
        let mut finished = 0;
        batch.run((0..).zip(walks.iter().map(|(_, setup)| setup.clone())), &stop, |_, _| {
            finished += 1;
            stop.store(finished >= 25, Ordering::Relaxed);
        });
        assert_eq!(finished, 25);
        assert_batch_alike(&mut batch, walks);
    }
}

#[test]
fn batches_of_different_leapers() {
    let mut rng = Rng::with_seed(5);
    let walks = (0..240).map(|round| {
        let mut case = Case::plain(&mut rng, [3, 12, 90, 2800][round % 4]);
        if round % 10 != 0 {
            case.board = "square-spiral";
            case.last = None;
            case.leaps.truncate(1);
            case.move_start(&mut rng, [0, 320][round / 4 % 2]);
            case.max_steps *= 3;
        } else if case.board.contains("arm") {
            case.max_steps = 20;
        }
        (case.clone(), naive::setup(&case))
    });
    assert_batch_alike(&mut Batch::new(), walks.collect());
}
