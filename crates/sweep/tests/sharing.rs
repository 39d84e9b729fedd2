//! Sweeps over the start agree with the naive walker, whether or not they share work.

#[allow(dead_code)]
#[path = "../../walker/tests/naive/mod.rs"]
mod naive;

use std::num::NonZeroUsize;

use fastrand::Rng;
use naive::{Case, FILTERS, KEYS};
use trapped_knight_numbering::Number;
use trapped_knight_rules::{Expr, PiecePattern, Scope};
use trapped_knight_sweep::{Pace, Range, Record, Sweep, Template};
use trapped_knight_walker::Outcome;

#[test]
fn random_rules_from_many_starts() {
    let mut rng = Rng::with_seed(1);
    for round in 0..40 {
        let mut case = Case::plain(&mut rng, 3);
        case.leaps = vec![(rng.i64(1..=2), rng.i64(2..=3))];
        case.last = None;
        case.keys.extend((round % 3 == 0).then(|| KEYS[rng.usize(..7)]));
        case.filter = (round % 4 == 0).then(|| FILTERS[rng.usize(..2)]);
        case.max_steps = rng.u64(200..2500);
        case.move_start(&mut rng, 30 + 5 * round);
        let setup = naive::setup(&case);
        let rule = setup.rule();
        let numbering = setup.numbering();
        let first = case.start_number();
        let mut template = Template::default();
        template.own_board = Some(numbering.layout());
        template.first_number = case.first.into();
        template.piece = PiecePattern::parse(&rule.piece().to_string(), &Scope::default()).unwrap();
        template.prefer = rule.keys().unwrap().to_vec();
        template.only = rule.filter().cloned();
        template.start = Some(Expr::parameter(0, "k"));
        template.max_steps = Some((case.max_steps as i64).into());
        let sweep = Sweep::new(template, vec![Range::new("k", first, first + 500)]).unwrap();
        let run = |sweep: &Sweep, threads| -> Vec<Record> {
            sweep.records(NonZeroUsize::new(threads)).unwrap().map(Result::unwrap).collect()
        };
        let shared = run(&sweep, 1 + round as usize % 3);
        assert!(shared == run(&sweep.at_pace(Pace::Definition), 2), "{case:?}");
        for record in shared.iter().step_by(50) {
            case.start =
                numbering.square(Number(first + record.position as i64)).unwrap().point.into();
            let walked = naive::walk(&case);
            let expected =
                (walked.trapped, walked.path.len() as u64 - 1, walked.path.last().unwrap().0);
            assert_eq!(
                (record.outcome == Outcome::Trapped, record.steps, record.last.0),
                expected,
                "{case:?}"
            );
        }
    }
}
