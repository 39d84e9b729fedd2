//! From the text of the options to a checked [`Sequence`].

use std::sync::Arc;

use trapped_knight_measure::{Fact, facts};
use trapped_knight_numbering::Board;
use trapped_knight_rules::{A330189, Chooser, Expr, ParseError, Scope, Slide, Variable, suggest};
use trapped_knight_sweep::{Range, Sweep, SweepError, Template};
use trapped_knight_walker::{Until, WhenStuck};

use super::{Definition, SWEEP_KEYS, WALK_KEYS};
use crate::sequence::{Source, WalkTerms};
use crate::{DefinitionError, List, Sequence};

type Compiled<T> = Result<T, DefinitionError>;

impl Definition {
    /// Parses and checks every option.
    pub fn compile(&self) -> Compiled<Sequence> {
        let scope = self.scope()?;
        let (ranges, parameters) = self.parse_ranges(scope.clone())?;
        let template = self.template(&parameters)?;
        let offset = self.constant("offset")?;
        let negative = |_| DefinitionError::BadValue("terms", "it must be 0 or more".to_owned());
        let term_limit =
            self.constant("terms")?.map(u64::try_from).transpose().map_err(negative)?;
        let source = if ranges.is_empty() {
            self.refuse(&SWEEP_KEYS, "it belongs to a sweep, so it needs `over`")?;
            Source::Walk(Box::new(self.walk(&template, &scope, offset.unwrap_or(1))?))
        } else {
            self.refuse(&WALK_KEYS, "it belongs to a single walk; a sweep has `report`")?;
            let sweep = self.sweep(Sweep::new(template, ranges)?, parameters)?;
            Source::Sweep(Box::new(offset.into_iter().fold(sweep, Sweep::with_offset)))
        };
        Ok(Sequence { source, term_limit, scope })
    }

    /// The ranges, and the scope in which their parameters are known.
    pub(super) fn parse_ranges(&self, mut scope: Scope) -> Compiled<(Vec<Range>, Scope)> {
        let mut ranges = Vec::new();
        for text in self.all("over") {
            let (name, first, last) =
                scope.range(text).map_err(|error| DefinitionError::Parse("over", error))?;
            scope = scope.with_parameter(&name);
            ranges.push(Range::new(name, first, last));
        }
        Ok((ranges, scope))
    }

    fn template(&self, parameters: &Scope) -> Compiled<Template> {
        let of_move = parameters.clone().with_square();
        let integer = |key| self.parse(key, |text| parameters.expr(text));
        let boards: Vec<(&str, Board)> =
            Board::ALL.iter().map(|&board| (board.name(), board)).collect();
        let when_stuck = [("stop", WhenStuck::Stop), ("backtrack", WhenStuck::Backtrack)];
        let until = [("all-stuck", Until::AllStuck), ("first-stuck", Until::FirstStuck)];
        let choosers: [(&str, Arc<dyn Chooser>); 1] = [(A330189.name(), Arc::new(A330189))];
        if self.get("chooser").is_some() {
            self.refuse(&["prefer"], "`chooser` takes its place, so give only one of them")?;
        }
        let mut template = Template::default();
        template.board = self.word("board", &boards)?.unwrap_or(template.board);
        template.first_number = integer("first-number")?.unwrap_or(template.first_number);
        template.last_number = integer("last-number")?;
        template.piece =
            self.parse("piece", |text| parameters.piece(text))?.unwrap_or(template.piece);
        template.slide = self
            .word("slide", &[("over", Slide::Over), ("to-first", Slide::ToFirst)])?
            .unwrap_or_default();
        template.reach = integer("reach")?;
        match self.get("start").and_then(|text| {
            parameters.pair(text).ok().filter(|_| text.trim_start().starts_with('('))
        }) {
            Some(point) => template.start_point = Some(point),
            None => template.start = integer("start")?,
        }
        template.prefer = self.parse("prefer", |text| of_move.exprs(text))?.unwrap_or_default();
        template.chooser = self.word("chooser", &choosers)?;
        template.only = self.parse("only", |text| of_move.expr(text))?;
        template.when_stuck = self.word("when-stuck", &when_stuck)?.unwrap_or_default();
        template.visits = integer("visits")?.unwrap_or(template.visits);
        template.walkers = integer("walkers")?.unwrap_or(template.walkers);
        template.walker = integer("walker")?;
        template.until = self.word("until", &until)?.unwrap_or_default();
        template.max_steps = match self.get("max-steps") {
            Some("none") => None,
            _ => integer("max-steps")?.or(template.max_steps),
        };
        Ok(template)
    }

    fn walk(&self, template: &Template, scope: &Scope, offset: i64) -> Compiled<WalkTerms> {
        let lists = [
            ("path", List::Path),
            ("unvisited", List::Unvisited),
            ("dead-ends", List::DeadEnds),
            ("records", List::Records),
            ("arrivals", List::Arrivals),
        ];
        let list = self.word("list", &lists)?.unwrap_or_default();
        let print = self
            .parse("print", |text| scope.clone().with_choices().exprs(text))?
            .unwrap_or(vec![Variable::N.into()]);
        if list == List::Unvisited && print.iter().any(Expr::describes_a_move) {
            self.refuse(
                &["print"],
                "no move leads to an unvisited square, so it cannot use the move or the step",
            )?;
        }
        if matches!(list, List::Unvisited | List::DeadEnds)
            && print.iter().any(|expr| expr.reads().choice)
        {
            self.refuse(&["print"], "no choice is made on an unvisited square or a dead end")?;
        }
        if list == List::DeadEnds && template.when_stuck != WhenStuck::Backtrack {
            self.refuse(&["list"], "dead ends are the squares that a walk retreats from, so set `when-stuck` to `backtrack`")?;
        }
        let setup = template.setup(&[])?;
        let facts = facts(&print[0], setup.numbering().first().0 == 0);
        let results = results_scope(scope, &facts);
        let report = self.parse("report", |text| results.exprs(text))?.unwrap_or_default();
        let has_own_limit = self.get("max-steps").is_some();
        Ok(WalkTerms { setup, list, print, offset, has_own_limit, facts, report })
    }

    fn sweep(&self, sweep: Sweep, parameters: Scope) -> Compiled<Sweep> {
        let facts = facts(&Variable::N.into(), sweep.template().first_number == 0.into());
        let results = results_scope(&parameters, &facts);
        if self
            .get("report")
            .and_then(|text| results.exprs(text).ok())
            .is_some_and(|all| all.len() > 1)
        {
            self.refuse(
                &["report"],
                "a sweep reports one value for each walk; its CSV also has steps, last, x and y",
            )?;
        }
        let expr = |key| self.parse(key, |text| results.expr(text));
        let sweep = expr("report")?.into_iter().fold(sweep, Sweep::reporting);
        let sweep = expr("where")?.into_iter().fold(sweep, Sweep::keeping);
        let sweep = expr("at-limit")?.into_iter().fold(sweep, Sweep::at_limit);
        let is_set = |key| self.word(key, &[("true", true), ("false", false)]);
        let sweep = if is_set("prove")? == Some(true) { sweep.proving() } else { sweep };
        Ok(if is_set("distinct")? == Some(true) { sweep.distinct() } else { sweep })
    }

    fn parse<T>(
        &self,
        key: &'static str,
        parser: impl Fn(&str) -> Result<T, ParseError>,
    ) -> Compiled<Option<T>> {
        self.get(key).map(parser).transpose().map_err(|error| DefinitionError::Parse(key, error))
    }

    fn constant(&self, key: &'static str) -> Compiled<Option<i64>> {
        let expr = self.parse(key, |text| Scope::default().expr(text))?;
        Ok(expr.map(|expr| expr.value(&[])).transpose().map_err(SweepError::from)?)
    }

    fn word<T: Clone>(&self, key: &'static str, choices: &[(&str, T)]) -> Compiled<Option<T>> {
        let Some(word) = self.get(key).map(str::trim) else { return Ok(None) };
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        match names.iter().position(|&name| name.eq_ignore_ascii_case(word)) {
            Some(at) => Ok(Some(choices[at].1.clone())),
            None => Err(DefinitionError::BadValue(
                key,
                format!("unknown value `{word:.60}`; {}", suggest(word, &names)),
            )),
        }
    }

    /// Fails if any of these options is set.
    fn refuse(&self, keys: &[&'static str], reason: &str) -> Compiled<()> {
        let set = keys.iter().find(|key| self.get(key).is_some());
        set.map_or(Ok(()), |key| Err(DefinitionError::BadValue(key, reason.to_owned())))
    }
}

/// The names that can be used once a walk has ended.
pub(super) fn results_scope(parameters: &Scope, facts: &[Fact]) -> Scope {
    let results = Sweep::RESULTS
        .iter()
        .copied()
        .fold(parameters.clone().with_measures(), Scope::with_parameter);
    facts.iter().fold(results, |scope, fact| scope.with_shorthand(fact.name, fact.meaning.clone()))
}
