use std::fmt::Debug;

use trapped_knight_numbering::Square;

use crate::{EvalError, Piece, Turn};

/// A way to pick a move that the rule language cannot express.
///
/// ```
/// use trapped_knight_rules::{Chooser, EvalError, Offset, Piece, Rule, Square, Turn};
///
/// /// Goes to the target with the most visited squares beside it, and then to the lowest number.
/// #[derive(Debug)]
/// struct Sociable;
///
/// impl Chooser for Sociable {
///     fn name(&self) -> &str {
///         "sociable"
///     }
///
///     fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
///         let strangers = |square: Square| {
///             let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(Offset::from).into_iter();
///             sides.filter(|&side| turn.neighbors.is_visited(square.point + side) != Some(true)).count()
///         };
///         Ok((0..targets.len()).min_by_key(|&at| (strangers(targets[at]), targets[at])).unwrap())
///     }
/// }
///
/// let rule = Rule::new(Piece::knight()).chosen_by(std::sync::Arc::new(Sociable));
/// assert_eq!(rule.to_string(), "piece knight; chooser sociable");
/// ```
pub trait Chooser: Debug + Send + Sync {
    /// A name that tells this chooser from all others, for captions and checkpoints.
    fn name(&self) -> &str;

    /// Whether it can choose for this piece.
    fn supports(&self, _piece: &Piece) -> bool {
        true
    }

    /// Whether its choice depends only on which moves are legal, on how many visited neighbors each
    /// target has, and on the order of the targets' numbers. A kernel then remembers its choices,
    /// and does not ask again in the same situation.
    fn is_local(&self) -> bool {
        false
    }

    /// The position of the winner in `targets`: the legal squares, of which there is at least one.
    /// The answer must depend on the arguments alone.
    fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError>;

    /// The same choice as [`choose`](Self::choose), with its reasons.
    fn explain(&self, turn: &Turn, targets: &[Square]) -> Result<Reasoning, EvalError> {
        let summary = format!("the chooser `{}` picks it", self.name());
        Ok(Reasoning::new(self.choose(turn, targets)?, summary))
    }
}

/// How open the move away from a square was. All is 0 where there was no legal target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// How many targets were legal. In the rule language it is `choices`.
    pub targets: u64,
    /// How many were left when only their numbers could tell them apart.
    pub shortlist: u64,
    /// The least value of the first key among them, which is the number if there is no other key.
    /// A `ratio` is rounded down.
    pub best_key: i64,
}

impl Choice {
    pub(crate) fn of(targets: &[Square], reasoning: &Reasoning) -> Self {
        let keys = reasoning.keys.iter().filter_map(|keys| keys.first().copied());
        let best_key = keys.min().or(targets.iter().map(|target| target.number.0).min());
        let (targets, shortlist) = (targets.len() as u64, reasoning.shortlist.len() as u64);
        Self { targets, shortlist, best_key: best_key.unwrap_or(0) }
    }
}

/// Why one of the legal targets won. Positions refer to the targets given to the [`Chooser`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reasoning {
    /// The winner's position.
    pub winner: usize,
    /// A clause that completes "It wins because …".
    pub summary: String,
    /// The names of the values compared, apart from the square's number. A `ratio` has two: its
    /// numerator, and its denominator after a `/`.
    pub key_names: Vec<String>,
    /// Those values for each target. May be empty.
    pub keys: Vec<Vec<i64>>,
    /// A few words on how each target fared. May be empty.
    pub remarks: Vec<String>,
    /// The targets that were left when only their numbers could tell them apart.
    pub shortlist: Vec<usize>,
}

impl Reasoning {
    /// A winner and a summary, with no details yet.
    pub fn new(winner: usize, summary: impl Into<String>) -> Self {
        Self {
            winner,
            summary: summary.into(),
            key_names: Vec::new(),
            keys: Vec::new(),
            remarks: Vec::new(),
            shortlist: vec![winner],
        }
    }
}
