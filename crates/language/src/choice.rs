use crate::Fraction;

/// How open the move away from a square was. All is 0 where there was no legal target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// How many targets were legal. In the rule language it is `choices`.
    pub targets: u64,
    /// How many were left when only their numbers could tell them apart.
    pub shortlist: u64,
    /// The least value of the first key among them, which is the number if there is no other key.
    pub best_key: Fraction,
}
