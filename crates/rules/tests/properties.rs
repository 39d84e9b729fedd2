//! Seeded properties: the parsers never panic, what is written reads back the same, and keys that
//! are skipped change nothing.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use trapped_knight_language::Range;
use trapped_knight_numbering::{Grid, Numbering, Offset, Point, Square};
use trapped_knight_rules::{Expr, Function, Piece, PiecePattern, Rule, Scope, Turn, Variable};

fn expressions(leaves: BoxedStrategy<Expr>) -> impl Strategy<Value = Expr> {
    let binary: Vec<fn(Expr, Expr) -> Expr> = vec![
        |a, b| a + b,
        |a, b| a - b,
        |a, b| a * b,
        |a, b| a / b,
        |a, b| a % b,
        Expr::pow,
        Expr::floor_div,
        |a, b| Expr::call_with(Function::Min, a, b),
        |a, b| Expr::call_with(Function::Gcd, a, b),
        Expr::and,
        Expr::or,
        Expr::equal,
        Expr::at_most,
        |a, b| a.clone().if_else(b, a),
    ];
    let constants = prop_oneof![-9i64..10, -i64::MAX..=i64::MAX].prop_map(Expr::from);
    let functions: Vec<Function> = Function::ALL
        .iter()
        .copied()
        .filter(|&f| f != Function::Digit && f.name().arguments().contains(&1))
        .collect();
    prop_oneof![constants, leaves].prop_recursive(6, 40, 2, move |inner| {
        prop_oneof![
            1 => inner.clone().prop_map(|a| -a),
            1 => inner.clone().prop_map(|a| !a),
            1 => (select(functions.clone()), inner.clone()).prop_map(|(f, a)| Expr::call(f, a)),
            5 => (select(binary.clone()), inner.clone(), inner).prop_map(|(join, a, b)| join(a, b)),
        ]
    })
}

fn in_k() -> impl Strategy<Value = Expr> {
    expressions(Just(Expr::parameter(0, "k")).boxed())
}

/// Coordinates near 0, where functions fail, and near powers of two, where products overflow.
fn coordinates() -> impl Strategy<Value = i64> {
    let scale = select(&[0, 1 << 13, 1 << 21, (1 << 26) - 4, 1 << 26, 1 << 30]);
    (scale, -1i64..=1, -3i64..=3).prop_map(|(scale, sign, nudge)| scale * sign + nudge)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn expressions_read_back(expr in expressions(select(Variable::ALL).prop_map(Expr::from).boxed())) {
        prop_assert_eq!(expr.to_string().parse(), Ok(expr));
    }

    #[test]
    fn a_choice_is_as_if_every_key_were_evaluated(
        first in select(&["0", "dx", "n % 3", "dx * dy", "1 / (x - 2)"]),
        later in prop::collection::vec(expressions(select(&Variable::ALL[..12]).prop_map(Expr::from).boxed()), 20),
        (x, y) in (coordinates(), coordinates()),
    ) {
        let square = |point| Numbering::default().square_at(point).unwrap().unwrap();
        let from = Point::new(x, y);
        let count = |at: Point| (at.x ^ at.y) as u32 % 3;
        let turn = Turn::new(square(from), Offset::new(y, 1), 5, &count);
        let targets: Vec<Square> = Piece::knight().moves().iter().map(|&leap| square(from + leap)).collect();
        for later in later {
            let keys = [first.parse().unwrap(), later];
            let rank = |(at, target): (usize, &Square)| {
                Ok((keys[0].eval_exact(&turn, target)?, keys[1].eval_exact(&turn, target)?, target.number, at))
            };
            let ranks: Result<Vec<_>, _> = targets.iter().enumerate().map(rank).collect();
            let expected = ranks.map(|ranks| ranks.into_iter().min().unwrap().3);
            prop_assert_eq!(Rule::default().prefer(keys).choose(&turn, &targets), expected);
        }
    }

    #[test]
    fn binding_keeps_the_value(expr in in_k(), k: i64) {
        let reread: Expr = expr.bind(&[k]).to_string().parse().unwrap();
        prop_assert_eq!(reread.value(&[]).map_err(|e| e.fault()), expr.value(&[k]).map_err(|e| e.fault()));
    }

    #[test]
    fn ranges_read_back(first in in_k(), last in in_k()) {
        let read = Scope::default().with_parameter("k").range(&format!("j={first}..{last}"));
        prop_assert_eq!(read, Ok(Range::new("j", first, last)));
    }

    #[test]
    fn pieces_read_back(
        grid in select(&[Grid::Square, Grid::Hex]),
        leaps in prop::collection::vec((-4i64..5, 1i64..5), 1..4),
    ) {
        let leapers = leaps.into_iter().map(|(a, b)| Piece::leaper(grid, a, b).unwrap());
        let piece = leapers.reduce(|a, b| a.union(&b).unwrap()).unwrap();
        prop_assert_eq!(PiecePattern::parse(&piece.to_string(), &Scope::default()).unwrap().build(grid, &[]), Ok(piece));
    }

    #[test]
    fn any_text_parses_or_has_a_place(text in r"(n|k|knight|not |min|digit|in|mod|rider|block|count|ratio|²|[-+*/%^(),=<.!_e 0-9]|\.\.|\PC){0,14}") {
        let scope = Scope::default().with_square();
        for error in [scope.exprs(&text).err(), PiecePattern::parse(&text, &scope).err(), scope.range(&text).err()] {
            prop_assert!(error.is_none_or(|error| text.get(error.span()).is_some()));
        }
    }
}
