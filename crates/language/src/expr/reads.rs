use crate::Variable;

bitflags::bitflags! {
    /// What an expression's value can depend on.
    ///
    /// Code that handles only some rules should list what it understands, and ask
    /// [`is_within`](Self::is_within). It then declines whatever is added to the language.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Reads: u8 {
        /// The target square: its number, coordinates or labels.
        const TARGET = 1;
        /// The square being left, or the move from it.
        const ORIGIN = 1 << 1;
        /// The step's number, or the move before it.
        const HISTORY = 1 << 2;
        /// The count of `visited_neighbors`.
        const NEIGHBORS = 1 << 3;
        /// Anything else about the visited squares or the earlier moves.
        const PATH = 1 << 4;
        /// The [`Choice`](crate::Choice) made on the square.
        const CHOICE = 1 << 5;
        /// A [`Measure`](crate::Measure) of the whole walk.
        const MEASURES = 1 << 6;
        /// A [`UserFunction`](crate::UserFunction).
        const FUNCTIONS = 1 << 7;
    }
}

impl Reads {
    /// What is the same for a square whenever and however it is reached.
    pub const SQUARE: Self = Self::TARGET.union(Self::FUNCTIONS);
    /// All that is known before a move is made, and so all that a key or a filter may read.
    pub const MOVE: Self = Self::all().difference(Self::CHOICE).difference(Self::MEASURES);

    /// Whether it reads nothing but what `allowed` does.
    #[inline]
    pub fn is_within(self, allowed: Self) -> bool {
        allowed.contains(self)
    }
}

impl Variable {
    /// What its value depends on.
    pub fn reads(self) -> Reads {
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
