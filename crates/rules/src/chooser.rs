use std::fmt::Debug;

use trapped_knight_numbering::Square;

use crate::{Choice, EvalError, Fraction, Piece, Turn};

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

    /// How it chooses, in a sentence or two, for a reader of its explanations.
    fn description(&self) -> &str {
        ""
    }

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

/// Choosers are told apart by their names.
impl PartialEq for dyn Chooser {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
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
    /// The names of the values compared, apart from the square's number.
    pub key_names: Vec<String>,
    /// Those values for each target. May be empty.
    pub keys: Vec<Vec<Fraction>>,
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

    /// How open it shows the choice among these targets to be.
    pub(crate) fn choice(&self, targets: &[Square]) -> Choice {
        let least_key = self.keys.iter().filter_map(|keys| keys.first().copied()).min();
        let least_number = targets.iter().map(|target| Fraction::from(target.number.0)).min();
        Choice {
            targets: targets.len() as u64,
            shortlist: self.shortlist.len() as u64,
            best_key: least_key.or(least_number).unwrap_or_default(),
        }
    }
}
