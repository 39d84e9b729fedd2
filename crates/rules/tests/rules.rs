//! What pieces mean, and how a rule chooses.

use trapped_knight_rules::{
    Expr, Fault, Grid, Number, Numbering, Offset, Piece, PieceError, PiecePattern, Rule, Scope,
    Turn,
};

#[test]
fn pieces() {
    let piece = |grid, text| {
        PiecePattern::parse(text, &Scope::default().with_parameter("k")).unwrap().build(grid, &[2])
    };
    assert_eq!(piece(Grid::Square, "(k,-1) + knight"), Ok(Piece::knight()));
    assert_eq!(piece(Grid::Square, "ferz+wazir").unwrap().to_string(), "king");
    assert_eq!(piece(Grid::Square, "(0,k)+(k,k+3)").unwrap().moves().len(), 12);
    let hex_knight = piece(Grid::Hex, "knight").unwrap();
    assert_eq!((hex_knight.moves().len(), hex_knight.longest_leap()), (12, 3));
    assert!(hex_knight.moves().iter().all(|m| m.dx * m.dx + m.dx * m.dy + m.dy * m.dy == 7));
    assert_eq!(piece(Grid::Hex, "king"), Err(PieceError::NotHexagonal("king".into())));
    assert_eq!(piece(Grid::Square, "(0,k-2)"), Err(PieceError::NoMove));
    assert_eq!(piece(Grid::Square, "(1,1e10)"), Err(PieceError::TooLong));
    assert!(
        PiecePattern::parse("knigt", &Scope::default())
            .unwrap_err()
            .message()
            .contains("`knight`?")
    );
}

#[test]
fn other_spellings_of_pieces_print_as_ours() {
    for (typed, ours) in [
        ("Knight", "knight"),
        ("1,2", "knight"),
        ("gnu", "knight+camel"),
        ("fers+antelope", "ferz+(3,4)"),
        ("spider", "dabbaba+ferz+knight+alfil"),
        ("Rook + rider(1,1)", "queen"),
        ("block(1)", "king"),
        ("camel+block(2)+ferz", "block(2)+camel"),
        ("move(1,2) + nightrider + rider(0,2)", "rider(0,2)+nightrider+move(1,2)"),
    ] {
        let piece: Piece = typed.parse().unwrap();
        assert_eq!((piece.to_string(), ours.parse()), (ours.to_owned(), Ok(piece)));
    }
}

#[test]
fn ratios_compare_exactly() {
    let square = |number| Numbering::default().square(Number(number)).unwrap();
    let turn = Turn::new(square(1), Offset::ZERO, 1, &|_| 0);
    let targets = [10, 12, 14].map(square);
    let winner = |key: &str| {
        let rule = Rule::default().prefer([key.parse().unwrap()]);
        rule.choose(&turn, &targets).map(|at| targets[at].number.0).map_err(|error| error.fault())
    };
    assert_eq!(winner("divisors(n)//n"), Ok(10));
    assert_eq!(winner("divisors(n)/n"), Ok(14));
    assert_eq!(winner("ratio(divisors(n), n)"), Ok(14));
    assert_eq!(winner("ratio(divisors(n), -n)"), Ok(12));
    assert_eq!(winner("ratio(9e18 + n, 9e18 + n - 1)"), Ok(14));
    assert_eq!(winner("ratio(1, n - 12)"), Err(Fault::DivisionByZero));
}

#[test]
fn keys_and_filters_replace_or_combine() {
    let [a, b, n] = ["x", "y", "n"].map(|text| text.parse::<Expr>().unwrap());
    let rule = Rule::default().prefer([a.clone()]).only(a);
    let combined = rule.clone().then_prefer([b.clone()]).and_only(b.clone());
    assert_eq!(combined.to_string(), "piece knight; prefer x, y; only x and y");
    let replaced = rule.prefer([n]).then_prefer([b.clone()]).only(b);
    assert_eq!(replaced.to_string(), "piece knight; only y");
}

#[test]
fn choosing_among_no_targets_is_an_error() {
    let turn = Turn::new(Numbering::default().square(Number(1)).unwrap(), Offset::ZERO, 1, &|_| 0);
    assert_eq!(Rule::default().choose(&turn, &[]).unwrap_err().fault(), Fault::NoTarget);
    assert_eq!(Rule::default().explain(&turn, &[]).unwrap_err().fault(), Fault::NoTarget);
}
