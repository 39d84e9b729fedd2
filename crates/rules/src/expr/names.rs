//! The words of the language.

use super::Reads;

/// Declares an enum together with the word for each variant.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its word in the rule language.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }
        }
    };
}

words! {
    /// A fact about a move.
    Variable {
        /// The target's number.
        N = "n",
        /// The target's x.
        X = "x",
        /// The target's y.
        Y = "y",
        /// The number of the square being left.
        FromN = "from_n",
        /// The x of the square being left.
        FromX = "from_x",
        /// The y of the square being left.
        FromY = "from_y",
        /// This move's change in x.
        Dx = "dx",
        /// This move's change in y.
        Dy = "dy",
        /// The previous move's change in x; 0 before the first.
        PrevDx = "prev_dx",
        /// The previous move's change in y; 0 before the first.
        PrevDy = "prev_dy",
        /// This step's number, from 1.
        Step = "step",
        /// Visited squares one move from the target, the square being left included.
        VisitedNeighbors = "visited_neighbors",
        /// The target's label when each integer's prime factors are written along the board.
        FactorLabel = "factor_label",
        /// The target's label when each integer's divisors are written along the board.
        DivisorLabel = "divisor_label",
        /// The fewest knight moves from the origin to the target on the open square grid.
        KnightDistance = "knight_distance",
        /// The number of the square before the one being left; on the first step, the start.
        PrevN = "prev_n",
        /// Unvisited squares of the board one move from the target.
        UnvisitedNeighbors = "unvisited_neighbors",
        /// Unvisited squares whose centres lie strictly inside the move's segment.
        UnvisitedBetween = "unvisited_between",
        /// How many of the move's two L-shaped routes pass only over unvisited squares.
        OpenRoutes = "open_routes",
        /// 1 if the move meets an earlier one anywhere but at an end of both.
        Crosses = "crosses",
        /// How many targets were legal in the move away from this square.
        Choices = "choices",
        /// How many of them were left when only their numbers could tell them apart.
        Shortlist = "shortlist",
        /// The least value of the first key among them.
        BestKey = "best_key",
    }
}

impl Variable {
    pub(crate) fn reads(self) -> Reads {
        match self {
            Self::N | Self::X | Self::Y => Reads::TARGET,
            Self::FactorLabel | Self::DivisorLabel | Self::KnightDistance => Reads::TARGET,
            Self::FromN | Self::FromX | Self::FromY | Self::Dx | Self::Dy => Reads::ORIGIN,
            Self::PrevDx | Self::PrevDy | Self::PrevN | Self::Step => Reads::HISTORY,
            Self::VisitedNeighbors => Reads::NEIGHBORS,
            Self::UnvisitedNeighbors => Reads::PATH,
            Self::UnvisitedBetween | Self::OpenRoutes | Self::Crosses => {
                Reads::PATH | Reads::ORIGIN
            }
            Self::Choices | Self::Shortlist | Self::BestKey => Reads::CHOICE,
        }
    }
}

words! {
    /// A function of one integer.
    Function {
        /// The absolute value.
        Abs = "abs",
        /// The target's digit when 0, 1, 2, … are written along the board in this base.
        Digit = "digit",
        /// 1 for a prime, otherwise 0.
        IsPrime = "is_prime",
        /// The number of divisors. An error below 1.
        Divisors = "divisors",
        /// The number of different prime factors. An error below 1.
        DistinctPrimes = "distinct_primes",
        /// The largest prime factor, and 1 for 1. An error below 1.
        LargestPrimeFactor = "largest_prime_factor",
        /// The sum of the decimal digits, ignoring the sign.
        DigitSum = "digit_sum",
        /// The product of the decimal digits, ignoring the sign.
        DigitProduct = "digit_product",
        /// The number of decimal digits, ignoring the sign.
        DigitCount = "digit_count",
        /// The number with its decimal digits in reverse, and the same sign.
        DigitReverse = "digit_reverse",
        /// The sum of the divisors. An error below 1.
        Sigma = "sigma",
        /// Euler's totient. An error below 1.
        Phi = "phi",
        /// The number of prime factors, with repeats. An error below 1.
        PrimeFactors = "prime_factors",
        /// The least prime factor, and 1 for 1. An error below 1.
        LeastPrimeFactor = "least_prime_factor",
        /// 1 for the square of an integer, otherwise 0.
        IsSquare = "is_square",
        /// The square root, rounded down. An error below 0.
        Isqrt = "isqrt",
    }
}

impl Function {
    /// Whether a base may follow its argument.
    pub(crate) fn takes_a_base(self) -> bool {
        matches!(self, Self::DigitSum | Self::DigitProduct | Self::DigitCount | Self::DigitReverse)
    }
}

words! {
    /// How a [`Measure`](super::Measure) makes one integer from an expression's values on the
    /// squares of a path, the start included.
    Fold {
        /// On how many squares it is not 0.
        Count = "count",
        /// Its sum.
        Total = "total",
        /// Its greatest value.
        Highest = "highest",
        /// Its least value.
        Lowest = "lowest",
        /// The b-file index of the first square on which it is not 0, or -1.
        First = "first",
        /// The b-file index at which it first has its greatest value.
        Peak = "peak",
        /// Its value on the last square.
        Final = "final",
        /// The number of the lowest unvisited square on which it is not 0, or -1 if the board ends
        /// first.
        FirstUnvisited = "first_unvisited",
    }
}
