//! Keys, filters and boards that are closures, in everything that takes a walk.

use std::collections::HashMap;

use trapped_knight::language::Range;
use trapped_knight::numbering::{Index, Number, Numbering, Point, arithmetic};
use trapped_knight::render::{Format, Picture, Style};
use trapped_knight::rules::{A330189, Expr, Piece, Rule, RuleError, Square, Turn};
use trapped_knight::sweep::Template;
use trapped_knight::sweep::{Sweep, Value};
use trapped_knight::walker::{Setup, Walk, WalkError};

fn by_closures() -> Setup {
    let divisors: Vec<i64> = (0..50_000).map(|n| arithmetic::divisors(n).unwrap_or(0)).collect();
    let wall = -20;
    let rule = Rule::new(Piece::knight())
        .prefer_by_key(move |_, to| divisors[to.number.0 as usize])
        .prefer_by_key(|turn, to| to.point.x - turn.from.point.x)
        .only_if(move |_, to| to.point.x > wall);
    Setup::new(rule)
}

fn typed() -> Setup {
    let keys = ["divisors(n)", "dx"].map(|key| key.parse().unwrap());
    Setup::new(Rule::new(Piece::knight()).prefer(keys).only("x > -20".parse().unwrap()))
}

fn numbers(setup: &Setup) -> Vec<i64> {
    Walk::new(setup).unwrap().squares().map(|square| square.unwrap().number.0).collect()
}

#[test]
fn closures_walk_explain_sweep_and_draw_as_the_typed_rule_does() {
    let setups = [by_closures(), typed()];
    assert_eq!(numbers(&setups[0]), numbers(&setups[1]));
    assert_eq!(numbers(&setups[0])[0], 1);

    let [ours, theirs] =
        setups.each_ref().map(|setup| Walk::new(setup).unwrap().explain().unwrap());
    assert!(
        ours.targets
            .iter()
            .map(|target| &target.keys)
            .eq(theirs.targets.iter().map(|target| &target.keys))
    );
    assert_eq!(ours.key_names, ["key 1", "key 2"]);

    let [ours, theirs] = setups.each_ref().map(|setup| {
        let mut template = Template::from(setup);
        template.start = Some(Expr::parameter(0, "k"));
        let sweep = Sweep::new(template, vec![Range::new("k", 1, 30)]).unwrap();
        sweep.rows(None).unwrap().map(|row| row.unwrap().value).collect::<Vec<Value>>()
    });
    assert_eq!(ours, theirs);

    let mut page = Vec::new();
    Picture::of_walk(by_closures()).write(Format::Html, &Style::default(), &mut page).unwrap();
    assert!(String::from_utf8(page).unwrap().contains("prefer key 1, key 2; only filter 1"));
}

fn chessboard() -> Setup {
    let points: Vec<Point> = (0..64).map(|at| Point::new(at % 8, at / 8)).collect();
    let indices: HashMap<Point, Index> = points.iter().copied().zip((0..).map(Index)).collect();
    let board = Numbering::from_fns(
        "chessboard",
        move |index| points[index.0 as usize],
        move |point| indices.get(&point).copied(),
    );
    Setup::new(Rule::new(Piece::knight())).on(board.ending_at(Number(64)))
}

#[test]
fn a_checkpoint_resumes_only_under_the_same_closures() {
    assert_eq!(numbers(&chessboard())[..4], [1, 11, 5, 15]);
    for make in [by_closures, chessboard] {
        let setup = make();
        let mut walk = Walk::new(&setup).unwrap();
        walk.advance(10).unwrap();
        let mut saved = Vec::new();
        walk.save(&mut saved).unwrap();
        assert_eq!(Walk::restore(&setup, &saved[..]).unwrap().finish(), walk.finish());
        assert!(Walk::restore(&make(), &saved[..]).is_err());
    }
}

#[test]
fn a_lone_closure_walks_as_the_definition_does() {
    let mut random = fastrand::Rng::with_seed(35);
    for _ in 0..50 {
        let table: Vec<i64> = (0..97).map(|_| random.i64(-3..4)).collect();
        let key =
            move |turn: &Turn, to: &Square| table[(to.number.0 + turn.step as i64) as usize % 97];
        let setup =
            Setup::new(Rule::new(Piece::knight()).prefer_by_key(key)).with_max_steps(Some(2000));
        assert_eq!(numbers(&setup), numbers(&setup.clone().without_kernels()));
    }
}

#[test]
fn a_key_after_a_chooser_is_an_error() {
    let rule = Rule::new(Piece::knight())
        .chosen_by(std::sync::Arc::new(A330189))
        .prefer_by_key(|_, to| to.point.x);
    assert!(matches!(
        Walk::new(&Setup::new(rule)),
        Err(WalkError::Rule(RuleError::KeysAfterChooser))
    ));
}
