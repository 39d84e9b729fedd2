use std::fmt::Debug;

use trapped_knight_numbering::Square;

use crate::{EvalError, Piece, Turn};

/// A way to pick a move that the rule language cannot express.
///
/// ```
/// use trapped_knight_numbering::Square;
/// use trapped_knight_rules::{Chooser, EvalError, Piece, Rule, Turn};
///
/// /// Goes to the target with the median number.
/// #[derive(Debug)]
/// struct Median;
///
/// impl Chooser for Median {
///     fn name(&self) -> &str {
///         "median"
///     }
///
///     fn choose(&self, _: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
///         let mut order: Vec<usize> = (0..targets.len()).collect();
///         order.sort_by_key(|&target| targets[target].number);
///         Ok(order[order.len() / 2])
///     }
/// }
///
/// let rule = Rule::new(Piece::knight()).chosen_by(std::sync::Arc::new(Median));
/// assert_eq!(rule.to_string(), "piece knight; chooser median");
/// ```
pub trait Chooser: Debug + Send + Sync {
    /// A name that tells this chooser from all others, for captions and checkpoints.
    fn name(&self) -> &str;

    /// Whether it can choose for this piece.
    fn supports(&self, _piece: &Piece) -> bool {
        true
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
