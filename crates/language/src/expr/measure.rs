use std::fmt;
use std::sync::Arc;

use super::{Expr, Node};
use crate::Fold;

/// One integer about a whole walk, such as `count(is_prime(n))`.
///
/// This crate only writes measures down. Whoever has walked the path puts their values in with
/// [`Expr::replace_measures`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measure {
    /// How the values are combined.
    pub fold: Fold,
    /// What is evaluated on each square.
    pub of: Expr,
}

impl Measure {
    /// A measure with these fields.
    pub fn new(fold: Fold, of: impl Into<Expr>) -> Self {
        Self { fold, of: of.into() }
    }

    /// The same, as [`Expr::bind`] makes it.
    #[must_use]
    pub fn bind(&self, values: &[i64]) -> Self {
        Self::new(self.fold, self.of.bind(values))
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.fold.word(), self.of)
    }
}

impl From<Measure> for Expr {
    fn from(measure: Measure) -> Self {
        Self::leaf(Node::Measure(Arc::new(measure)))
    }
}

impl Expr {
    /// The measures in it, from left to right and with repeats.
    pub fn measures(&self) -> impl Iterator<Item = &Measure> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Measure(measure) => Some(&**measure),
            _ => None,
        })
    }

    /// This expression with another in place of each measure, from left to right.
    #[must_use]
    pub fn replace_measures(&self, mut replace: impl FnMut(&Measure) -> Self) -> Self {
        Self::rebuilt(&self.nodes, |leaf| match leaf {
            Node::Measure(measure) => Some(replace(measure)),
            _ => None,
        })
    }
}
