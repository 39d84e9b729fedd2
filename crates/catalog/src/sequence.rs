use trapped_knight_measure::{Fact, Meter};
use trapped_knight_rules::{Expr, Scope, Variable};
use trapped_knight_sweep::Sweep;
use trapped_knight_walker::{Control, Explanation, Pace, Setup, Walk};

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
    /// Each step whose value is greater than that of every earlier step. The start is no step.
    Records,
    /// The squares in order of number, each as it was first reached. A trapped walk leaves out those
    /// that it never reached.
    Arrivals,
}

impl List {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        match name {
            "path" => Some(Self::Path),
            "unvisited" => Some(Self::Unvisited),
            "dead-ends" => Some(Self::DeadEnds),
            "records" => Some(Self::Records),
            "arrivals" => Some(Self::Arrivals),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct WalkTerms {
    pub(crate) setup: Setup,
    pub(crate) list: List,
    /// At least one.
    pub(crate) print: Vec<Expr>,
    pub(crate) facts: Vec<Fact>,
    pub(crate) report: Vec<Expr>,
    /// Each expression of the report, as it was typed.
    pub(crate) report_names: Vec<String>,
    pub(crate) offset: i64,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Walk(Box<WalkTerms>),
    Sweep(Box<Sweep>),
}

/// A compiled [`Definition`](crate::Definition): one walk and what it prints, or a sweep.
#[derive(Clone, Debug)]
pub struct Sequence {
    pub(crate) source: Source,
    pub(crate) term_limit: Option<u64>,
    pub(crate) scope: Scope,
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

    /// What is printed for each square, as successive terms. It is empty for a sweep.
    pub fn columns(&self) -> &[Expr] {
        self.walk().map_or(&[], |walk| &walk.print)
    }

    /// The index of a single walk's first term.
    pub fn offset(&self) -> Option<i64> {
        self.walk().map(|walk| walk.offset)
    }

    /// The definition's functions, for reading further expressions.
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// What an entry would state about a single walk. It is empty for a sweep.
    pub fn facts(&self) -> &[Fact] {
        self.walk().map_or(&[], |walk| &walk.facts)
    }

    /// What a single walk's `report` asks for. It is empty without one.
    pub fn report(&self) -> &[Expr] {
        self.walk().map_or(&[], |walk| &walk.report)
    }

    /// The same expressions, as they were typed.
    pub fn report_names(&self) -> &[String] {
        self.walk().map_or(&[], |walk| &walk.report_names)
    }

    /// The single walk on its start, ready to measure these expressions.
    pub fn meter(&self, exprs: &[Expr]) -> Result<Meter, TermError> {
        let walk = self.walk().ok_or(TermError::NotAWalk)?;
        Ok(Meter::new(&walk.setup, exprs, walk.offset)?)
    }

    /// The same sequence, with a b-file of at most this many terms.
    #[must_use]
    pub fn with_term_limit(self, term_limit: Option<u64>) -> Self {
        Self { term_limit, ..self }
    }

    /// The same terms of another walk. It is an error if this is a sweep.
    pub fn with_setup(&self, setup: Setup) -> Result<Self, TermError> {
        let walk = WalkTerms { setup, ..self.walk().ok_or(TermError::NotAWalk)?.clone() };
        Ok(Self { source: Source::Walk(Box::new(walk)), ..self.clone() })
    }

    /// The same sequence, with its steps taken at this pace.
    #[must_use]
    pub fn at_pace(mut self, pace: Pace) -> Self {
        match &mut self.source {
            Source::Walk(walk) => walk.setup = walk.setup.clone().at_pace(pace),
            Source::Sweep(sweep) => **sweep = sweep.clone().at_pace(pace),
        }
        self
    }

    /// The same sequence, whose walks stop after this many steps if not before.
    #[must_use]
    pub fn within(mut self, steps: u64) -> Self {
        match &mut self.source {
            Source::Walk(walk) => walk.setup = walk.setup.clone().within(steps),
            Source::Sweep(sweep) => **sweep = sweep.clone().within(steps),
        }
        self
    }

    /// The same sequence, whose work `control` may stop, watch and bound.
    #[must_use]
    pub fn under(mut self, control: &Control) -> Self {
        match &mut self.source {
            Source::Walk(walk) => walk.setup = walk.setup.clone().under(control),
            Source::Sweep(sweep) => **sweep = sweep.clone().under(control),
        }
        self
    }

    /// The same sequence, whose path goes on past the default step limit. A limit that was asked for
    /// stays, and so does the limit of any other list.
    #[must_use]
    pub fn past_the_default_limit(mut self) -> Self {
        if let Source::Walk(walk) = &mut self.source
            && walk.list == List::Path
            && !walk.setup.has_own_limit()
        {
            walk.setup = walk.setup.clone().with_max_steps(None);
        }
        self
    }

    /// Whether its steps need a search, and so cost about a hundred times as much as a leaper's.
    pub fn searches(&self) -> bool {
        let first = self.sweep().and_then(|sweep| sweep.first_walk().ok());
        let piece = self.setup().or(first.as_ref()).map(|setup| setup.rule().piece());
        let grows = self.sweep().is_some_and(|sweep| sweep.template().piece.has_a_block());
        grows || piece.is_some_and(|piece| piece.is_endless() || piece.block_radius().is_some())
    }

    /// How many of a leaper's steps one of its own counts as, in a budget of work.
    pub fn step_cost(&self) -> u128 {
        if self.searches() { 100 } else { 1 }
    }

    /// The index of its first term.
    pub fn first_index(&self) -> Result<i64, TermError> {
        match self.offset() {
            Some(offset) => Ok(offset),
            None => Ok(self.terms()?.next_slot().transpose()?.map_or(1, |first| first.index())),
        }
    }

    /// The squares along its walk, whatever it lists and prints.
    pub fn squares_of_path(&self) -> Result<Self, TermError> {
        let mut walk = self.walk().ok_or(TermError::NotAWalk)?.clone();
        walk.list = List::Path;
        walk.print = vec![Variable::N.into()];
        Ok(Self { source: Source::Walk(Box::new(walk)), ..self.clone() })
    }

    /// The most terms that its b-file has.
    pub fn term_limit(&self) -> Option<u64> {
        self.term_limit
    }

    /// Whether the terms are the numbers of the squares along one walk.
    pub fn lists_squares(&self) -> bool {
        self.list() == Some(List::Path) && self.columns() == [Variable::N.into()]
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
        let before = before / self.columns().len().max(1) as u64;
        let (Some(setup), Some(List::Path), 1..) = (self.setup(), self.list(), before) else {
            return Ok(None);
        };
        let mut walk = Walk::new(&setup.clone().with_max_steps(None))?;
        walk.advance(before - 1)?;
        Ok(Some(walk.explain()?))
    }
}
