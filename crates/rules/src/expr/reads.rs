use std::ops::BitOr;

/// What an expression's value can depend on.
///
/// Code that handles only some rules should list what it understands, and ask
/// [`is_within`](Self::is_within). It then declines whatever a later release adds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reads {
    /// The target square: its number, coordinates or labels.
    pub target: bool,
    /// The square being left, or the move from it.
    pub origin: bool,
    /// The step's number, or the move before it.
    pub history: bool,
    /// The visited squares. Without `path`, only `visited_neighbors`.
    pub neighbors: bool,
    /// More about the visited squares or the earlier moves than `visited_neighbors` tells.
    pub path: bool,
    /// The [`Choice`](crate::Choice) made on the square.
    pub choice: bool,
    /// A [`Measure`](crate::Measure) of the whole walk.
    pub measures: bool,
    /// A [`UserFunction`](crate::UserFunction).
    pub functions: bool,
}

impl Reads {
    /// Only constants and parameters.
    pub const NOTHING: Self = Self {
        target: false,
        origin: false,
        history: false,
        neighbors: false,
        path: false,
        choice: false,
        measures: false,
        functions: false,
    };
    /// Only `target`.
    pub const TARGET: Self = Self { target: true, ..Self::NOTHING };
    /// Only `origin`.
    pub const ORIGIN: Self = Self { origin: true, ..Self::NOTHING };
    /// Only `neighbors`.
    pub const NEIGHBORS: Self = Self { neighbors: true, ..Self::NOTHING };
    /// Only `functions`.
    pub const FUNCTIONS: Self = Self { functions: true, ..Self::NOTHING };
    pub(crate) const HISTORY: Self = Self { history: true, ..Self::NOTHING };
    pub(crate) const PATH: Self = Self { path: true, ..Self::NEIGHBORS };
    pub(crate) const CHOICE: Self = Self { choice: true, ..Self::NOTHING };
    pub(crate) const MEASURES: Self = Self { measures: true, ..Self::NOTHING };

    /// Whether it reads nothing but what `allowed` does.
    #[inline]
    pub fn is_within(self, allowed: Self) -> bool {
        self | allowed == allowed
    }
}

impl BitOr for Reads {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self {
            target: self.target | other.target,
            origin: self.origin | other.origin,
            history: self.history | other.history,
            neighbors: self.neighbors | other.neighbors,
            path: self.path | other.path,
            choice: self.choice | other.choice,
            measures: self.measures | other.measures,
            functions: self.functions | other.functions,
        }
    }
}
