//! The words and operators of the language.

/// What an expression's value can depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reads {
    /// The target square: its number, coordinates or labels.
    pub target: bool,
    /// The square being left, or the move from it.
    pub origin: bool,
    /// The step's number, or the move before it.
    pub history: bool,
    /// The visited squares.
    pub neighbors: bool,
}

impl Reads {
    pub(crate) const EVERYTHING: Self =
        Self { target: true, origin: true, history: true, neighbors: true };

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            target: self.target | other.target,
            origin: self.origin | other.origin,
            history: self.history | other.history,
            neighbors: self.neighbors | other.neighbors,
        }
    }
}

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
    }
}

impl Variable {
    pub(crate) fn reads(self) -> Reads {
        let nothing = Reads::default();
        match self {
            Self::FromN | Self::FromX | Self::FromY | Self::Dx | Self::Dy => {
                Reads { origin: true, ..nothing }
            }
            Self::PrevDx | Self::PrevDy | Self::Step => Reads { history: true, ..nothing },
            Self::VisitedNeighbors => Reads { neighbors: true, ..nothing },
            Self::N | Self::X | Self::Y => Reads { target: true, ..nothing },
            Self::FactorLabel | Self::DivisorLabel | Self::KnightDistance => Self::N.reads(),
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
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

impl Binary {
    // How tightly the constructs bind, beside the levels in `spelling`.
    pub(crate) const NOT: u8 = 3;
    pub(crate) const COMPARISON: u8 = 4;
    pub(crate) const SIGN: u8 = 7;
    pub(crate) const ATOM: u8 = 9;

    /// Its symbol and how tightly it binds. Those at [`Self::ATOM`] are written as calls.
    pub(crate) const fn spelling(self) -> (&'static str, u8) {
        match self {
            Self::Or => ("or", 1),
            Self::And => ("and", 2),
            Self::Equal => ("==", Self::COMPARISON),
            Self::NotEqual => ("!=", Self::COMPARISON),
            Self::Less => ("<", Self::COMPARISON),
            Self::AtMost => ("<=", Self::COMPARISON),
            Self::Greater => (">", Self::COMPARISON),
            Self::AtLeast => (">=", Self::COMPARISON),
            Self::Add => ("+", 5),
            Self::Subtract => ("-", 5),
            Self::Multiply => ("*", 6),
            Self::Divide => ("/", 6),
            Self::Remainder => ("%", 6),
            Self::Power => ("^", 8),
            Self::Min => ("min", Self::ATOM),
            Self::Max => ("max", Self::ATOM),
            Self::Gcd => ("gcd", Self::ATOM),
        }
    }

    /// How tightly its left and right operands must bind to stand without parentheses.
    pub(crate) const fn operand_levels(self) -> (u8, u8) {
        match (self, self.spelling().1) {
            (Self::Power, _) => (Self::ATOM, Self::SIGN),
            (_, level @ Self::COMPARISON) => (level + 1, level + 1),
            (_, level) => (level, level + 1),
        }
    }
}
