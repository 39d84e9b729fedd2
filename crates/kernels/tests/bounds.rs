//! Each kernel on both sides of each of its bounds. Inside, it must really take the steps.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use trapped_knight_kernels::*;
use trapped_knight_numbering::Board;
use trapped_knight_rules::{A330189, Chooser, EvalError, Scope, Turn, UserFunction};
use trapped_knight_walker::{Setup, Walk};

fn game(piece: &str, keys: &str, only: &str) -> Game {
    let same = UserFunction::new("same", "1", |arguments| Ok(arguments[0]));
    let scope = Scope::default().with_square().with_function(same);
    let rule = Rule::new(piece.parse().unwrap()).prefer(scope.exprs(keys).unwrap());
    let rule = if only.is_empty() { rule } else { rule.only(scope.expr(only).unwrap()) };
    Game::new(Arc::new(rule), Numbering::default(), 1)
}

fn plain(piece: &str) -> Game {
    game(piece, "n", "")
}

/// Takes the highest number, and says that it is local or not.
#[derive(Debug)]
struct Highest(bool);

impl Chooser for Highest {
    fn name(&self) -> &str {
        "highest"
    }

    fn is_local(&self) -> bool {
        self.0
    }

    fn choose(&self, _: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        Ok((0..targets.len()).max_by_key(|&at| targets[at]).unwrap())
    }
}

fn chosen(piece: &str, chooser: impl Chooser + 'static) -> Game {
    let rule = Rule::new(piece.parse().unwrap()).chosen_by(Arc::new(chooser));
    Game::new(Arc::new(rule), Numbering::default(), 1)
}

fn twice(game: Game) -> Game {
    Game::new(game.rule, game.numbering, 2)
}

fn on(game: Game, numbering: impl Into<Numbering>) -> Game {
    Game::new(game.rule, numbering.into(), game.visits)
}

/// The path by the walker's definition, which uses no kernel.
fn by_the_rule(game: &Game, start: Square, max_steps: u64) -> Vec<Point> {
    let setup = Setup::new(Rule::clone(&game.rule)).on(game.numbering).starting_at(start.number);
    let setup = setup.with_visits(game.visits).with_max_steps(Some(max_steps)).without_kernels();
    Walk::new(&setup).unwrap().map(|step| step.unwrap().to.point).collect()
}

/// Whether this processor can run a kernel. If not, it says that the test is skipped, past the test
/// runner, which would hide that.
fn can_test(kernel: Kernel) -> bool {
    if !kernel.is_available() {
        let name = kernel.name();
        let notice = format!("SKIPPED: this processor cannot run the {name} kernel\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    kernel.is_available()
}

/// The kernel that takes all of one walk from the origin.
fn sprinted(game: &Game, max_steps: u64) -> Option<Kernel> {
    let start = game.numbering.square(Number(1)).unwrap();
    let mut sprinter = Sprinter::new(game, start)?;
    let mut visited = Visited::for_moves_up_to(game.rule.piece().longest_leap(), game.visits as u8);
    let mut path = Vec::new();
    visited.visit(start.point);
    sprinter.run(&mut visited, (start.point, 0), max_steps, &mut |point| path.push(point));
    assert!(!path.is_empty() && path == by_the_rule(game, start, max_steps), "{}", game.rule);
    let (low, high) = path.iter().fold((0, 0), |(low, high), point| {
        (point.x.min(point.y).min(low), point.x.max(point.y).max(high))
    });
    let square =
        (low - 9..=high + 9).flat_map(|x| (low - 9..=high + 9).map(move |y| Point::new(x, y)));
    let recorded = square.filter(|&point| visited.is_visited(point)).count();
    let distinct: HashSet<&Point> = path.iter().chain([&start.point]).collect();
    assert_eq!(recorded, distinct.len(), "{}", game.rule);
    assert!(path.iter().all(|&point| visited.is_visited(point)), "{}", game.rule);
    assert_eq!(sprinter.steps_by(sprinter.main_kernel()), path.len() as u64, "{}", game.rule);
    Some(sprinter.main_kernel())
}

/// The kernel that finishes the last of `repeats` walks from `(ring, 0)`.
fn batched(game: &Game, ring: i64, repeats: u32, max_steps: u64) -> Option<Kernel> {
    let start = game.numbering.square_at(Point::new(ring, 0)).unwrap().unwrap();
    let mut batch = Interleaver::default();
    let stop = AtomicBool::new(false);
    let mut last = None;
    for _ in 0..repeats {
        let mut deliver = |(), finish| last = finish;
        batch.submit(Entrant::new(game.clone(), start, max_steps, ()), &stop, &mut deliver);
        batch.drain(&stop, &mut deliver);
    }
    let (finish, path): (Finish, _) = (last?, by_the_rule(game, start, max_steps));
    let expected = (path.len() as u64, path.last().copied().unwrap_or(start.point));
    assert_eq!((finish.steps, finish.end), expected, "{}", game.rule);
    Some(finish.kernel)
}

fn assert_batches(repeats: u32, cases: Vec<(Game, i64, Option<Kernel>)>) {
    for (game, ring, kernel) in cases {
        assert_eq!(batched(&game, ring, repeats, 300), kernel, "{} from {ring}", game.rule);
    }
}

#[test]
fn the_rows_kernel() {
    for (game, is_taken) in [
        (plain("camel"), true),
        (plain("block(3)"), true),
        (plain("giraffe+king"), false),
        (game("camel", "visited_neighbors", ""), true),
        (game("camel", "visited_neighbors, x", ""), false),
        (game("camel", "unvisited_neighbors", ""), false),
        (game("camel", "n", "visited_neighbors < 9"), false),
        (twice(plain("camel")), true),
        (twice(game("camel", "visited_neighbors", "")), false),
    ] {
        assert_eq!(
            sprinted(&game, 60),
            Some(if is_taken { Kernel::Rows } else { Kernel::AnyLeaper }),
            "{}",
            game.rule
        );
    }
}

#[test]
fn the_rows_kernel_with_a_chooser() {
    for (game, is_taken) in [
        (chosen("knight", A330189), true),
        (chosen("camel", Highest(true)), true),
        (chosen("camel", Highest(false)), false),
        (chosen("giraffe", Highest(true)), false),
        (chosen("camel+wazir", Highest(true)), true),
        (twice(chosen("camel", Highest(true))), false),
    ] {
        assert_eq!(
            sprinted(&game, 60),
            Some(if is_taken { Kernel::Rows } else { Kernel::AnyLeaper }),
            "{}",
            game.rule
        );
    }
}

#[test]
fn the_leaper_kernel() {
    if !can_test(Kernel::Leaper) {
        return;
    }
    let leaper = Some(Kernel::Leaper);
    assert_batches(
        1,
        vec![
            (plain("(7,40)"), 300, leaper),
            (plain("(7,40)"), 301, None),
            (plain("knight+camel"), 0, None),
            (game("knight", "x", ""), 0, None),
            (game("knight", "n", "n != 5"), 0, None),
            (twice(plain("knight")), 0, None),
            (on(plain("knight"), Board::DiamondSpiral), 0, None),
            (on(plain("knight"), Numbering::default().ending_at(Number(9999))), 0, None),
        ],
    );
    assert_eq!(batched(&plain("(1,3000)"), 0, 1, 0), leaper);
    assert_eq!(batched(&plain("(1,3001)"), 0, 1, 0), None);
    // By itself it follows the whole path, with no step by another kernel.
    // The first sprint is handed over by squares, the second by blocks, and the third looks ahead.
    for (piece, steps) in [("(7,40)", 2000), ("(7,40)", 50_000), ("(277,22)", 200_000)] {
        assert_eq!(sprinted(&plain(piece), steps), leaper);
    }
    assert_eq!(sprinted(&plain("(1,3001)"), 9), Some(Kernel::AnyLeaper));
    let mut cramped = plain("(7,40)");
    cramped.max_bytes = 100_000;
    assert_eq!(sprinted(&cramped, 9), Some(Kernel::AnyLeaper));
}

#[test]
fn the_table_and_the_ranking_kernel() {
    if !can_test(Kernel::Table) {
        return;
    }
    let [table, ranking] = [Kernel::Table, Kernel::Ranking].map(Some);
    let near = |piece| game(piece, "x^2+y^2", "");
    assert_batches(1, vec![(near("knight"), 0, None)]);
    // Divisors order the moves in too many ways to list, which the second walk finds out.
    assert_batches(4, vec![(game("knight", "divisors(n)", ""), 0, table)]);
    assert_batches(
        2,
        vec![
            (near("knight"), 3744, table),
            (near("knight"), 3745, None),
            (game("knight", "(dx*from_y) % 2", "n % 7"), 0, table),
            (on(near("knight"), Board::QuadrantZigzag), 9, table),
            (near("king+dabbaba"), 0, None),
            (twice(near("knight")), 0, None),
            (near("camel"), 1744, ranking),
            (near("camel"), 1745, None),
            (near("(1,8)"), 0, ranking),
            (near("(1,9)"), 0, None),
            (game("knight", "visited_neighbors, x^2+y^2", ""), 0, ranking),
            (game("knight", "x, visited_neighbors", ""), 0, None),
            (game("knight", "n", "visited_neighbors < 7"), 0, None),
            (game("knight", "1 // (n - 30)", ""), 0, None),
        ],
    );
}

#[test]
fn a_walk_leaves_no_counts_behind_whether_it_is_dense_or_sparse() {
    if !can_test(Kernel::Ranking) {
        return;
    }
    for keys in ["-visited_neighbors", "visited_neighbors", "visited_neighbors, -x-y"] {
        let game = game("knight", keys, "");
        let stop = AtomicBool::new(false);
        let mut batch = Interleaver::default();
        let mut finishes = Vec::new();
        let mut deliver = |start, finish: Option<Finish>| finishes.extend(finish.zip(Some(start)));
        for start in game.numbering.squares().step_by(7).take(200) {
            batch.submit(Entrant::new(game.clone(), start, 100, start), &stop, &mut deliver);
        }
        batch.drain(&stop, &mut deliver);
        // The first walk is declined, since the rule is not yet a repeat.
        assert_eq!(finishes.len(), 199);
        for (finish, start) in finishes {
            assert_eq!(Some(&finish.end), by_the_rule(&game, start, 100).last(), "{keys}");
        }
    }
}

#[test]
fn no_kernel_takes_what_it_does_not_list() {
    let keys = ["step * n", "prev_dx * dx", "prev_n - n", "same(n)", "open_routes", "x / n"];
    let general = keys.map(|key| game("knight", key, "")).into_iter();
    for game in general.chain([chosen("knight", Highest(false))]) {
        assert_eq!(sprinted(&game, 9), Some(Kernel::AnyLeaper), "{}", game.rule);
        assert_eq!(batched(&game, 0, 3, 9), None, "{}", game.rule);
    }
    for game in [game("knight", "crosses", ""), plain("rook"), plain("knight+anywhere")] {
        assert_eq!((sprinted(&game, 9), batched(&game, 0, 3, 9)), (None, None), "{}", game.rule);
    }
}

#[test]
fn most_far_starts_are_answered_without_a_walk() {
    let knight = plain("knight");
    let mut sharing = Sharing::default();
    let mut answered = 0;
    for start in (100_000..103_000).map(|number| knight.numbering.square(Number(number)).unwrap()) {
        let path = by_the_rule(&knight, start, u64::MAX);
        let steps = path.len() as u64;
        let end = *path.last().unwrap();
        if let Some(finish) = sharing.answer(start, u64::MAX) {
            assert_eq!((finish.steps, finish.end), (steps, end));
            answered += 1;
            continue;
        }
        let mut bounds = Bounds::around(start.point);
        path.iter().for_each(|&point| bounds.include(point));
        let finish = Finish {
            kernel: Kernel::AnyLeaper,
            is_trapped: true,
            steps,
            end,
            bounds: Some(bounds),
        };
        sharing.learn(&knight, start, &finish);
    }
    assert!(answered > 300, "{answered}");
}
