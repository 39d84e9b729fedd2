use trapped_knight_rules::{Expr, Variable};
use trapped_knight_sweep::Sweep;
use trapped_knight_walker::{Explanation, Setup, Walk};

use crate::{TermError, Terms};

/// The squares of a walk that give terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum List {
    /// The start, and each square stepped to.
    #[default]
    Path,
    /// The squares never stood on, in order of number.
    Unvisited,
    /// Each square that backtracking retreats from.
    DeadEnds,
}

#[derive(Clone, Debug)]
pub(crate) struct WalkTerms {
    pub(crate) setup: Setup,
    pub(crate) list: List,
    pub(crate) print: Expr,
    pub(crate) offset: i64,
    /// Whether the step limit was given, and is not just the default.
    pub(crate) has_own_limit: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Walk(WalkTerms),
    Sweep(Box<Sweep>),
}

/// A compiled [`Definition`](crate::Definition): one walk and what it prints, or a sweep.
#[derive(Clone, Debug)]
pub struct Sequence {
    pub(crate) source: Source,
    pub(crate) term_limit: Option<u64>,
}

impl Sequence {
    pub(crate) fn walk(&self) -> Option<&WalkTerms> {
        match &self.source {
            Source::Walk(walk) => Some(walk),
            Source::Sweep(_) => None,
        }
    }

    /// The walk, unless this is a sweep.
    pub fn setup(&self) -> Option<&Setup> {
        self.walk().map(|walk| &walk.setup)
    }

    /// The sweep, unless this is a single walk.
    pub fn sweep(&self) -> Option<&Sweep> {
        match &self.source {
            Source::Walk(_) => None,
            Source::Sweep(sweep) => Some(sweep),
        }
    }

    /// Which squares give the terms, unless this is a sweep.
    pub fn list(&self) -> Option<List> {
        self.walk().map(|walk| walk.list)
    }

    /// What is printed for each square, unless this is a sweep.
    pub fn print(&self) -> Option<&Expr> {
        self.walk().map(|walk| &walk.print)
    }

    /// The most terms that its b-file has.
    pub fn term_limit(&self) -> Option<u64> {
        self.term_limit
    }

    /// Whether the terms are the numbers of the squares along one walk.
    pub fn lists_squares(&self) -> bool {
        self.list() == Some(List::Path) && self.print() == Some(&Variable::N.into())
    }

    /// All the terms, computed as they are asked for. There may be no end to them.
    pub fn terms(&self) -> Result<Terms, TermError> {
        Terms::new(self)
    }

    /// The terms of its b-file: up to the [`term_limit`](Self::term_limit). Without one, the
    /// unvisited squares of an endless board stop at the largest number that the walk stood on.
    pub fn bfile_terms(&self) -> Result<Terms, TermError> {
        Ok(self.terms()?.cut_at(self.term_limit))
    }

    /// Explains the step that gives the term after the first `before`, if a step gives it.
    pub fn explain_term(&self, before: u64) -> Result<Option<Explanation>, TermError> {
        let (Some(setup), Some(List::Path), 1..) = (self.setup(), self.list(), before) else {
            return Ok(None);
        };
        let mut walk = Walk::new(&setup.clone().with_max_steps(None))?;
        walk.advance(before - 1)?;
        Ok(Some(walk.explain()?))
    }
}
