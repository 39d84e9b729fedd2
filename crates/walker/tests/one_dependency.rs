//! The README says that one dependency is enough, so this file names no other crate.

use std::sync::Arc;

use trapped_knight_walker::{
    Chooser, CustomBoard, EvalError, Expr, Function, Grid, Index, Number, Numbering, Piece,
    PieceError, Point, Rule, Setup, Slide, Spiral, Square, TooFar, Turn, Variable, Walk,
    arithmetic,
};

static ROW: CustomBoard = CustomBoard::new(
    "row",
    |Index(index)| Point::new(index as i64, 0),
    |Point { x, y }| (x >= 0 && y == 0).then_some(Index(x as u64)),
);

#[derive(Debug)]
struct Highest;

impl Chooser for Highest {
    fn name(&self) -> &str {
        "highest"
    }

    fn choose(&self, _: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        Ok((0..targets.len()).max_by_key(|&at| targets[at]).unwrap())
    }
}

fn first_step(setup: &Setup) -> Number {
    Walk::new(setup).unwrap().next().unwrap().unwrap().to.number
}

#[test]
fn a_rule_and_a_board_need_only_the_walker() {
    let by_name = Rule::default().prefer([-Expr::call(Function::Divisors, Variable::N)]);
    let by_closure =
        Rule::default().prefer_by_key(|_, to| -arithmetic::divisors(to.number.0).unwrap());
    assert_eq!([by_name, by_closure].map(|rule| first_step(&Setup::new(rule))), [Number(24); 2]);
    assert_eq!(first_step(&Setup::new(Rule::default().chosen_by(Arc::new(Highest)))), Number(24));

    let rook =
        Rule::new(Piece::named(Grid::Square, "rook").unwrap()).sliding(Slide::Clear).with_reach(3);
    assert_eq!(first_step(&Setup::new(rook).on(Numbering::from(&ROW))), Number(2));
    assert_eq!(Piece::leaper(Grid::Square, 0, 0), Err(PieceError::NoMove));
    let far = Numbering::from(Spiral::DIAMOND).square_at(Point::new(i64::MAX, 0));
    assert!(matches!(far, Err(TooFar { .. })));
}
