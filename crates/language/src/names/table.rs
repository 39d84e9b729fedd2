//! Each row gives a name as it is written, its meaning, and its spellings in Python and PARI/GP.

use super::Name;

macro_rules! names {
    ($(#[$doc:meta])* $kind:ident {
        $($variant:ident: $usage:literal, $meaning:literal, $python:literal, $pari:literal;)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $kind {
            $(#[doc = concat!("`", $usage, "`: ", $meaning, ".")] $variant,)*
        }

        impl $kind {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its row in the table of names.
            pub const fn name(self) -> Name {
                match self {
                    $(Self::$variant => {
                        Name { usage: $usage, meaning: $meaning, python: $python, pari: $pari }
                    })*
                }
            }

            /// Its word in the rule language.
            pub fn word(self) -> &'static str {
                self.name().word()
            }

            /// The one with this word.
            pub fn from_word(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|known| known.word() == word)
            }
        }
    };
}

names! {
    /// A fact about a move.
    Variable {
        N: "n", "The number on the target",
            "n", "n";
        X: "x", "The target's x, to the right",
            "x", "x";
        Y: "y", "The target's y, upwards",
            "y", "y";
        FromN: "from_n", "The number on the square being left",
            "from_n", "from_n";
        FromX: "from_x", "The x of the square being left",
            "from_x", "from_x";
        FromY: "from_y", "The y of the square being left",
            "from_y", "from_y";
        PrevN: "prev_n", "The number on the square before the one being left; at first, the start",
            "prev_n", "prev_n";
        Dx: "dx", "This move's change in x",
            "dx", "dx";
        Dy: "dy", "This move's change in y",
            "dy", "dy";
        PrevDx: "prev_dx", "The change in x of the same walker's move before; at first, 0",
            "prev_dx", "prev_dx";
        PrevDy: "prev_dy", "The change in y of the same walker's move before; at first, 0",
            "prev_dy", "prev_dy";
        Step: "step", "This step's number, from 1",
            "step", "step";
        VisitedNeighbors: "visited_neighbors",
            "How many visited squares are one move from the target, the square being left included",
            "visited_neighbors(x, y)", "visited_neighbors(x, y)";
        UnvisitedNeighbors: "unvisited_neighbors",
            "How many unvisited squares are one move from the target, which is Warnsdorff's count",
            "unvisited_neighbors(x, y)", "unvisited_neighbors(x, y)";
        Crosses: "crosses", "1 if the straight move meets an earlier one. A shared end is no crossing",
            "crosses(from_x, from_y, x, y, step)", "crosses(from_x, from_y, x, y, step)";
        UnvisitedBetween: "unvisited_between",
            "How many unvisited squares have their centres strictly inside the move's segment",
            "unvisited_between(from_x, from_y, x, y)", "unvisited_between(from_x, from_y, x, y)";
        OpenRoutes: "open_routes",
            "How many of the move's two L-shaped routes pass only over unvisited squares",
            "open_routes(from_x, from_y, x, y)", "open_routes(from_x, from_y, x, y)";
        FactorLabel: "factor_label",
            "The target's item when 1 and then the prime factors of 2, 3, 4, … are written along the board",
            "factor_label(n)", "factor_label(n)";
        DivisorLabel: "divisor_label",
            "The target's item when the divisors of 1, 2, 3, … are written along the board",
            "divisor_label(n)", "divisor_label(n)";
        KnightDistance: "knight_distance",
            "The fewest knight moves from (0,0) to the target on the open plane, whatever the board",
            "knight_distance(x, y)", "knight_distance(x, y)";
        Choices: "choices", "How many targets were legal in the move away from this square",
            "choices", "choices";
        Shortlist: "shortlist",
            "How many of those targets were left when only their numbers could tell them apart",
            "shortlist", "shortlist";
        BestKey: "best_key", "The least value of the first key among those targets",
            "best_key", "best_key";
    }
}

names! {
    /// A function of the language.
    Function {
        Digit: "digit(base)",
            "The target's digit when 0, 1, 2, … are written along the board in that base, one digit to a square",
            "digit(n, {})", "digit(n, {})";
        VisitedAt: "visited_at(x, y)", "1 if the square at x and y has been visited, and 0 if not or if there is none",
            "visited_at({})", "visited_at({})";
        Divisors: "divisors(a)", "How many divisors a has",
            "int(divisor_count({}))", "numdiv({})";
        IsPrime: "is_prime(a)", "1 if a is prime, and otherwise 0",
            "int(isprime({}))", "isprime({})";
        Sigma: "sigma(a)", "The sum of the divisors of a",
            "int(divisor_sigma({}))", "sigma({})";
        Phi: "phi(a)", "Euler's totient: how many of 1 to a have no factor in common with a",
            "int(totient({}))", "eulerphi({})";
        DistinctPrimes: "distinct_primes(a)", "How many different primes divide a",
            "len(primefactors({}))", "omega({})";
        PrimeFactors: "prime_factors(a)", "How many prime factors a has, with repeats",
            "sum(factorint({}).values())", "bigomega({})";
        LeastPrimeFactor: "least_prime_factor(a)", "The least prime that divides a, and 1 for 1",
            "min(primefactors({}), default=1)", "least_prime_factor({})";
        LargestPrimeFactor: "largest_prime_factor(a)", "The largest prime that divides a, and 1 for 1",
            "max(primefactors({}), default=1)", "largest_prime_factor({})";
        IsSquare: "is_square(a)", "1 if a is the square of an integer, and otherwise 0",
            "is_square({})", "issquare({})";
        Isqrt: "isqrt(a)", "The square root of a, rounded down",
            "isqrt({})", "sqrtint({})";
        DigitSum: "digit_sum(a[, base])", "The sum of the digits of a",
            "sum(digits({}))", "vecsum(digit_list({}))";
        DigitProduct: "digit_product(a[, base])", "The product of the digits of a",
            "prod(digits({}))", "vecprod(digit_list({}))";
        DigitCount: "digit_count(a[, base])", "How many digits a has",
            "len(digits({}))", "length(digit_list({}))";
        DigitReverse: "digit_reverse(a[, base])", "The number with the digits of a in reverse, and its sign",
            "digit_reverse({})", "digit_reverse({})";
        SharesDigit: "shares_digit(a, b[, base])", "1 if a and b have a digit in common, and otherwise 0",
            "shares_digit({})", "shares_digit({})";
        Abs: "abs(a)", "The absolute value of a",
            "abs({})", "abs({})";
        Sign: "sign(a)", "-1 if a is below 0, 1 if it is above, and otherwise 0",
            "sign({})", "sign({})";
        Floor: "floor(a)", "The greatest integer that is not above a",
            "floor({})", "floor({})";
        Min: "min(a, b, …)", "The least of them",
            "min({})", "min({})";
        Max: "max(a, b, …)", "The greatest of them",
            "max({})", "max({})";
        Gcd: "gcd(a, b, …)", "Their greatest common divisor",
            "gcd({})", "gcd({})";
        Xor: "xor(a, b, …)", "The exclusive or of their binary digits",
            "xor({})", "bitxor({})";
        BitAnd: "bit_and(a, b, …)", "The binary digits that all of them have",
            "and_({})", "bitand({})";
        BitOr: "bit_or(a, b, …)", "The binary digits that any of them has",
            "or_({})", "bitor({})";
        If: "if(c, a, b)", "a if c is not 0, and otherwise b. Only that one is evaluated",
            "({1} if {0} else {2})", "if({})";
    }
}

names! {
    /// How a [`Measure`](crate::Measure) makes one integer from an expression's values on the
    /// squares of a path, the start included.
    Fold {
        Count: "count(E)", "On how many squares E is not 0", "", "";
        Total: "total(E)", "The sum of E", "", "";
        Highest: "highest(E)", "The greatest value of E", "", "";
        Lowest: "lowest(E)", "The least value of E", "", "";
        Final: "final(E)", "The value of E on the last square", "", "";
        First: "first(E)", "The b-file index of the first square on which E is not 0, or -1", "", "";
        Peak: "peak(E)", "The b-file index at which E first has its greatest value", "", "";
        FirstUnvisited: "first_unvisited(E)",
            "The lowest unvisited square on which E is not 0, or -1 if the board ends first", "", "";
    }
}
