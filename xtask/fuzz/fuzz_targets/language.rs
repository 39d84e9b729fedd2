//! Expressions, pieces and ranges: parsing, evaluating and writing back.
#![no_main]

use trapped_knight_numbering::Grid;
use trapped_knight_rules::{PiecePattern, Scope};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let scope = Scope::default().with_square().with_parameter("k");
    for expr in scope.exprs(text).unwrap_or_default() {
        assert_eq!(scope.expr(&expr.to_string()).as_ref(), Ok(&expr));
        let _ = expr.value(&[i64::MIN]);
    }
    if let Ok(pattern) = PiecePattern::parse(text, &scope) {
        let _ = (pattern.build(Grid::Square, &[3]), pattern.build(Grid::Hex, &[i64::MAX]));
    }
    let _ = scope.range(text);
});
