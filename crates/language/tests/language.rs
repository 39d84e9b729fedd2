//! What expressions mean, and how mistakes are reported.

use trapped_knight_language::{
    EvalError, Expr, Fault, Fraction, Scope, Turn, UserFunction, Variable,
};
use trapped_knight_numbering::{Number, Numbering, Offset};

/// The value at step 7, moving from 3 at (1,1) to 28 at (3,0), after the move (-1,2).
fn eval(expr: &Expr) -> Result<i64, EvalError> {
    let square = |number| Numbering::default().square(Number(number)).unwrap();
    expr.eval(&Turn::new(square(3), Offset::new(-1, 2), 7, &|_| 5), &square(28))
}

#[test]
fn values() {
    let cases = [
        ("1 + 2 * 3 ^ 2", 19),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("10 - 3 - 2", 5),
        ("-7 // 2", -4),
        ("-7 \\ 2 + floor(-7/2) + floor(3)", -5),
        ("1/2 + 1/3 + 1/6", 1),
        ("0.5 * 4 + .25 * 8 + 5e-1 * 2 + 1.5e1", 20),
        ("(2/3)^2 * 9 + (2/3)^-1 * 2", 7),
        ("6 * abs(-1/2) + 6 * min(1/2, 1/3) + 6 * max(1/2, 1/3) + 4 * if(1/2, 1/4, 1)", 9),
        ("(1/3 < 0.34) + (2/4 == 0.5) + (1/2 in (0.5, 3)) + (not 1/2) + (1/2 and 1/3)", 4),
        ("(7/2) // (1/3) + divisors(n/2) + ratio(n, 4)", 21),
        ("-7 % 2", 1),
        ("7 % -2", -1),
        ("(-1)^9223372036854775807", -1),
        ("0^0", 1),
        ("not 1 == 2 and 3", 1),
        ("0 and 1/0", 0),
        ("-5 or 1/0", 1),
        ("(1 < 2) + (2 <= 2) + (3 > 3) + (3 >= 4) + (1 != 2)", 3),
        ("1e9 + 1_000 + 1.5e3", 1_000_002_500),
        ("−3", -3),
        ("min(4, 2, 3) * max(1, 5) * gcd(-12, 18)", 60),
        ("n * 100 + x * 10 + y", 2830),
        ("from_n * 100 + from_x * 10 + from_y", 311),
        ("dx * 10 + dy", 19),
        ("prev_dx * 10 + prev_dy", -8),
        ("step * 10 + visited_neighbors", 75),
        ("digit(10)", 8),
        ("divisors(n) * 100 + distinct_primes(n) * 10 + largest_prime_factor(n)", 627),
        ("digit_sum(-n) + digit_product(n) + is_prime(n + 1) + is_prime(-3)", 27),
        ("knight_distance", 3),
        ("sigma(n) * 1000 + phi(n) * 10 + prime_factors(n)", 56_123),
        ("least_prime_factor(91) * 100 + isqrt(n) * 10 + is_square(n - 3) + is_square(-4)", 751),
        (
            "digit_count(n, 2) * 100 + digit_sum(n, 3) * 10 + digit_product(n, 10) + digit_count(0)",
            537,
        ),
        ("digit_reverse(-120) + digit_reverse(6, 2)", -18),
        ("shares_digit(n, 81) + 2 * shares_digit(n, 13) + 4 * shares_digit(1, 65, 100)", 1),
        ("shares_digit(6501, 65, 100)", 1),
        ("xor(6, 3) * 100 + bit_and(6, 3) * 10 + bit_or(6, 3, 8)", 535),
        ("if(y, 1/0, 4) + if(x, 30, 1/0)", 34),
        ("(n in (1, 28)) + 2 * (x in (4)) + 4 * (x not in (4, 5))", 5),
        ("(-9223372036854775807 - 1) % -1", 0),
    ];
    for (text, value) in cases {
        assert_eq!(eval(&text.parse().unwrap()), Ok(value), "{text}");
    }
}

#[test]
fn faults_name_the_expression_and_the_square() {
    let not_whole = |a, b| Fault::NotWhole(Fraction::new(a, b).unwrap());
    let cases = [
        ("1 / (x - x)", Fault::DivisionByZero),
        ("n % y", Fault::DivisionByZero),
        ("n^n^n", Fault::Overflow),
        ("2^63", Fault::Overflow),
        ("abs(-9223372036854775807 - 1)", Fault::Overflow),
        ("(-9223372036854775807 - 1) / -1", Fault::Overflow),
        ("(-9223372036854775807 - 1) // -1", Fault::Overflow),
        ("1 / 4000000000 / 4000000000", Fault::Overflow),
        ("n / 3", not_whole(28, 3)),
        ("n / 8 % 2", not_whole(7, 2)),
        ("divisors(n / 8)", not_whole(7, 2)),
        ("n^0.5", not_whole(1, 2)),
        ("gcd(-9223372036854775807 - 1, 0)", Fault::Overflow),
        ("2^-1", Fault::NegativeExponent),
        ("divisors(y)", Fault::NotPositive),
        ("digit(y)", Fault::BaseTooSmall),
    ];
    for (text, fault) in cases {
        let error = eval(&text.parse().unwrap()).unwrap_err();
        assert_eq!(error.fault(), fault, "{text}");
        assert!(
            error.to_string().ends_with(&format!("in `{text}` on square 28 at (3,0)")),
            "{error}"
        );
    }
}

#[test]
fn mistakes_point_at_their_place() {
    let cases = [
        ("1 + divisor(n)", "divisor", "did you mean `divisors`?"),
        ("visited_neighbours", "visited_neighbours", "did you mean `visited_neighbors`?"),
        ("prime(n)", "prime", "did you mean `is_prime`?"),
        ("1 < n < 3", "<", "do not chain"),
        ("n & 2", "&", "write `and`"),
        ("count(n)", "count", "belongs in `report`"),
        ("sqrt(x^2+y^2)", "sqrt", "same order"),
        ("n in (1, 2) == 1", "==", "do not chain"),
        ("digit_sum(n, 1)", "digit_sum", "at least 2"),
        ("if(n, 1)", "if", "three arguments"),
        ("n = 2", "=", "write `==`"),
        ("2n", "n", "expected an operator"),
        ("(n + 1", "", "expected `)`"),
        ("", "", "expected a value"),
        ("abs(1, 2)", "abs", "one argument"),
        ("max(1)", "max", "two or more"),
        ("divisors", "divisors", "is a function"),
        ("n(2)", "n", "takes no arguments"),
        ("digit(1)", "digit", "at least 2"),
        ("1e-19", "1e-19", "64 bits"),
        ("1e19", "1e19", "64 bits"),
        ("1 + not n", "not", "parentheses"),
    ];
    for (text, place, message) in cases {
        let error = text.parse::<Expr>().unwrap_err();
        assert_eq!(&text[error.span()], place, "{error}");
        assert!(error.message().contains(message), "{error}");
    }
    let shown = "x + éé".parse::<Expr>().unwrap_err().to_string();
    assert_eq!(shown, "expected a value, found `é`\n    x + éé\n        ^");
}

#[test]
fn depth_is_limited_however_it_is_reached() {
    for (open, close) in
        [("(", ")"), ("-", ""), ("not ", ""), ("abs(", ")"), ("n^", ""), ("n+", "")]
    {
        let text = |depth| format!("{}n{}", open.repeat(depth), close.repeat(depth));
        assert!(text(Scope::MAX_NESTING).parse::<Expr>().is_ok(), "{open}");
        let error = text(30_000).parse::<Expr>().unwrap_err();
        assert!(error.message().contains("too deep") && error.to_string().len() < 300, "{error}");
    }
    let chain = |depth| (0..depth).fold(Expr::from(Variable::X), |sum, _| sum + 1);
    assert_eq!(eval(&chain(Expr::MAX_DEPTH)), Ok(1003));
    assert_eq!(eval(&chain(30_000)).unwrap_err().fault(), Fault::TooDeep);
}

#[test]
fn ranges_take_new_names_only() {
    let scope = Scope::default().with_parameter("m");
    for (text, values) in [
        ("j = 6..m-1", vec![6, 7, 8]),
        ("j=2,3,10", vec![2, 3, 10]),
        ("j=m, 1..2, 9..1 by -4", vec![9, 1, 2, 9, 5, 1]),
        ("j=1..m by 3", vec![1, 4, 7]),
    ] {
        let range = scope.range(text).unwrap();
        assert_eq!(Vec::from_iter(range.runs(&[9]).unwrap().into_iter().flatten()), values);
        assert_eq!(scope.range(&range.to_string()).as_ref(), Ok(&range));
        for j in -20..20 {
            assert_eq!(range.condition(1).holds_for(&[9, j]), Ok(values.contains(&j)), "{text}");
        }
    }
    let taken = ["n=1..2", "m=1..2", "crosses=1..2", "choices=1", "not=1..2"];
    for text in taken.into_iter().chain(["j=1..j", "1..2", "j=1..x", "j=1..1,000"]) {
        assert!(scope.range(text).is_err(), "{text}");
    }
}

#[test]
fn other_spellings_print_as_ours() {
    for (typed, ours) in [
        ("x² + y**2", "x^2 + y^2"),
        ("-x²", "-x^2"),
        ("n mod 4 == 1 && mod(n, 3) || x ≥ 2×y", "n % 4 == 1 and n % 3 or x >= 2 * y"),
        ("numdiv(n) + isprime(n) + omega(n)", "divisors(n) + is_prime(n) + distinct_primes(n)"),
        ("bigomega(n) - eulerphi(n)", "prime_factors(n) - phi(n)"),
        ("-ratio(sigma(n), n)", "-sigma(n) / n"),
        (r"n \ 2 + 1.250", "n // 2 + 1.25"),
    ] {
        assert_eq!(typed.parse::<Expr>().unwrap().to_string(), ours);
    }
}

#[test]
fn parameters_and_functions_may_have_the_names_of_functions() {
    for name in ["mod", "in", "if", "count", "sigma", "gcd", "ratio"] {
        let scope = Scope::default().with_square();
        let name = scope.range(&format!("{name}=1..2")).unwrap().name;
        let expr = scope.with_parameter(&name).expr(&format!("{name} * (1 + {name})")).unwrap();
        assert_eq!(expr.value(&[3]), Ok(12), "{name}");
    }
    let own = UserFunction::new("phi", "1", |arguments| match arguments {
        [a, b] => Ok(a - b),
        _ => Err("it takes two".into()),
    });
    let scope = Scope::default().with_square().with_function(own);
    assert_eq!(eval(&scope.expr("phi(n, x)").unwrap()), Ok(25));
    let error = eval(&scope.expr("phi(n)").unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "it takes two, in `phi(n)` on square 28 at (3,0)");
}

#[test]
fn measures_see_squares_and_parameters_but_not_results() {
    let scope = Scope::default().with_parameter("k").with_measures().with_parameter("x");
    let report = scope.expr("x + highest(x * k + shortlist)").unwrap();
    assert_eq!(report.bind(&[2, 7]).to_string(), "7 + highest(x * 2 + shortlist)");
    assert_eq!(report.replace_measures(|_| 5.into()).value(&[2, 7]), Ok(12));
    for (text, message) in [
        ("count(count(n))", "inside another"),
        ("first_unvisited(0)", "can never find"),
        ("first_unvisited(dx)", "no move reaches"),
        ("n", "put it in a measure"),
        ("count(steps)", "only at the end"),
    ] {
        let error = scope.clone().with_parameter("steps").expr(text).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
    let error = Scope::default().with_square().expr("choices").unwrap_err();
    assert!(error.message().contains("not known before moving"), "{error}");
}
