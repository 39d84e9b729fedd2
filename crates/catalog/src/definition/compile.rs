//! From the text of the options to a checked [`Sequence`].

use std::sync::Arc;

use trapped_knight_language::{Origin, Range, suggest};
use trapped_knight_measure::{Fact, RESULTS, facts};
use trapped_knight_numbering::Board;
use trapped_knight_rules::{A330189, Expr, ParseError, PiecePattern, Scope, Slide, Variable};
use trapped_knight_sweep::Template;
use trapped_knight_sweep::{StepLimit, Sweep, SweepError};
use trapped_knight_walker::{Setup, Until, WhenStuck};

use super::Definition;
use crate::sequence::{Source, WalkTerms};
use crate::{DefinitionError, Group, Kind, List, Message, OPTIONS, OptionRow, Sequence};

type Compiled<T> = Result<T, DefinitionError>;

impl Definition {
    /// Parses and checks every option.
    pub fn compile(&self) -> Compiled<Sequence> {
        let scope = self.scope()?;
        let (ranges, parameters) = self.parse_ranges(scope.clone())?;
        let template = self.template(&parameters)?;
        let negative = |_| DefinitionError::BadValue("terms", "it must be 0 or more".into());
        let term_limit =
            self.constant("terms")?.map(u64::try_from).transpose().map_err(negative)?;
        let source = if ranges.is_empty() {
            Source::Walk(Box::new(self.walk(&template, &scope)?))
        } else {
            Source::Sweep(Box::new(self.sweep(Sweep::new(template, ranges)?, &parameters)?))
        };
        Ok(Sequence { source, term_limit, scope })
    }

    /// The ranges, and the scope in which their parameters are known.
    pub(super) fn parse_ranges(&self, mut scope: Scope) -> Compiled<(Vec<Range>, Scope)> {
        let mut ranges = Vec::new();
        for text in self.all("over") {
            let range = scope.range(text).map_err(|error| DefinitionError::Parse("over", error))?;
            if is_name_of_a_result(&range.name) {
                let taken = SweepError::ReservedName(range.name);
                return Err(DefinitionError::BadValue("over", taken.to_string().into()));
            }
            scope = scope.with_parameter(&range.name);
            ranges.push(range);
        }
        Ok((ranges, scope))
    }

    fn template(&self, parameters: &Scope) -> Compiled<Template> {
        let of_move = parameters.clone().with_square();
        let integer = |key| self.expr(key, parameters);
        let mut template = Template::default();

        let board =
            self.word("board")?.parse::<Board>().ok().filter(|&board| board != Board::default());
        template.own_board = board.map(Into::into);
        template.first_number = integer("first-number")?.unwrap_or(template.first_number);
        template.last_number = integer("last-number")?;
        template.start_point = self.get("start").and_then(|text| point(text, parameters));
        if template.start_point.is_none() {
            template.start = integer("start")?;
        }

        template.piece = self
            .parse("piece", |text| PiecePattern::parse(text, parameters))?
            .unwrap_or(template.piece);
        let slide = self.word("slide")?;
        template.slide =
            Slide::ALL.into_iter().find(|known| known.name() == slide).unwrap_or_default();
        template.reach = integer("reach")?;
        template.prefer = self.exprs("prefer", &of_move)?;
        if self.word("chooser")? == "a330189" {
            self.refuse(
                "prefer",
                Message::default()
                    .option("chooser")
                    .then(" takes its place, so give only one of them"),
            )?;
            template.chooser = Some(Arc::new(A330189));
        }
        template.only = self.expr("only", &of_move)?;

        if self.word("when-stuck")? == "backtrack" {
            template.when_stuck = WhenStuck::Backtrack;
        }
        template.visits = integer("visits")?.unwrap_or(template.visits);
        template.walkers = integer("walkers")?.unwrap_or(template.walkers);
        template.walker = integer("walker")?;
        if self.word("until")? == "first-stuck" {
            template.until = Until::FirstStuck;
        }
        template.max_steps = match self.get("max-steps").map(str::trim) {
            Some("none") => None,
            _ => Some(integer("max-steps")?.map(step_limit).unwrap_or_default()),
        };
        Ok(template)
    }

    fn walk(&self, template: &Template, scope: &Scope) -> Compiled<WalkTerms> {
        for row in OPTIONS.iter().filter(|row| row.group == Group::Sweep) {
            self.refuse(
                row.name,
                Message::from("it belongs to a sweep, so it needs ").option("over"),
            )?;
        }
        let list = List::from_name(self.word("list")?).unwrap_or_default();
        let print = self.print(scope)?;
        if list == List::Unvisited && print.iter().any(Expr::describes_a_move) {
            let why = "no move leads to an unvisited square, so it cannot use the move or the step";
            self.refuse("print", why)?;
        }
        if matches!(list, List::Unvisited | List::DeadEnds)
            && print.iter().any(Expr::describes_a_choice)
        {
            self.refuse("print", "no choice is made on an unvisited square or a dead end")?;
        }
        if list == List::DeadEnds && template.when_stuck != WhenStuck::Backtrack {
            let why =
                Message::from("dead ends are the squares that a walk retreats from, so it needs ")
                    .setting("when-stuck", "backtrack");
            self.refuse("list", why)?;
        }
        let setup = template.setup(&[])?;
        let facts = facts(&print[0], &template.first_number);
        let results = results_scope(scope, &facts);
        let report = self.labelled_exprs("report", &results)?;
        let (report_names, report) = report.into_iter().unzip();
        let offset = self.constant("offset")?.unwrap_or(1);
        Ok(WalkTerms { setup, list, print, offset, facts, report, report_names })
    }

    fn sweep(&self, mut sweep: Sweep, parameters: &Scope) -> Compiled<Sweep> {
        self.refuse(
            "list",
            Message::from("it belongs to a single walk; a sweep has ").option("report"),
        )?;
        let facts = facts(&self.print(parameters)?[0], &sweep.template().first_number);
        let results = results_scope(parameters, &facts);
        let reports = self.labelled_exprs("report", &results)?;
        if reports.len() > 1 && self.switch("distinct")? {
            let why = Message::from("it sorts one value of each walk, and ").option("report");
            self.refuse("distinct", why.then(" has several"))?;
        }
        sweep = sweep.reporting_all(reports);
        let question = |key| self.expr(key, &results);
        if let Some(filter) = question("where")? {
            sweep = sweep.keeping(filter);
        }
        if let Some(stand_in) = question("at-limit")? {
            sweep = sweep.at_limit(stand_in);
        }
        if let Some(condition) = question("at-limit-where")? {
            sweep = sweep.at_limit_where(condition);
        }
        if self.switch("prove")? {
            sweep = sweep.proving();
        }
        if self.switch("distinct")? {
            sweep = sweep.distinct();
        }
        let offset = self.constant("offset")?;
        if let Some(offset) = offset {
            sweep = sweep.with_offset(offset);
        }
        Ok(sweep.with_walk_offset(self.constant("walk-offset")?.or(offset).unwrap_or(1)))
    }

    /// At least one expression.
    fn print(&self, scope: &Scope) -> Compiled<Vec<Expr>> {
        let print = self.exprs("print", &scope.clone().with_choices())?;
        Ok(if print.is_empty() { vec![Variable::N.into()] } else { print })
    }

    /// An option's expression, whose errors will point at that option.
    fn expr(&self, key: &'static str, scope: &Scope) -> Compiled<Option<Expr>> {
        self.parse(key, |text| {
            Ok(scope.expr(text)?.typed_at(Origin { text: key, span: 0..text.len() }))
        })
    }

    fn exprs(&self, key: &'static str, scope: &Scope) -> Compiled<Vec<Expr>> {
        Ok(self.labelled_exprs(key, scope)?.into_iter().map(|(_, expr)| expr).collect())
    }

    /// Each of an option's expressions, with the text that it was typed as.
    fn labelled_exprs(&self, key: &'static str, scope: &Scope) -> Compiled<Vec<(String, Expr)>> {
        let text = self.get(key).unwrap_or_default();
        let mut placed = Vec::new();
        let mut end = 0;
        for (label, expr) in self.parse(key, |text| scope.labelled_exprs(text))?.unwrap_or_default()
        {
            let start = end + text[end..].find(&label).unwrap_or(0);
            end = text.len().min(start + label.len());
            placed.push((label, expr.typed_at(Origin { text: key, span: start..end })));
        }
        Ok(placed)
    }

    fn parse<T>(
        &self,
        key: &'static str,
        parser: impl Fn(&str) -> Result<T, ParseError>,
    ) -> Compiled<Option<T>> {
        self.get(key).map(parser).transpose().map_err(|error| DefinitionError::Parse(key, error))
    }

    pub(super) fn constant(&self, key: &'static str) -> Compiled<Option<i64>> {
        let Some(expr) = self.parse(key, |text| Scope::default().expr(text))? else {
            return Ok(None);
        };
        expr.value(&[])
            .map(Some)
            .map_err(|error| DefinitionError::BadValue(key, error.to_string().into()))
    }

    /// The word that an option has, or its default.
    fn word(&self, key: &'static str) -> Compiled<&'static str> {
        let row = OptionRow::named(key).expect("the option exists");
        match self.get(key) {
            Some(text) => row.word(text).map_err(|why| DefinitionError::BadValue(key, why.into())),
            None => Ok(row.default),
        }
    }

    fn switch(&self, key: &'static str) -> Compiled<bool> {
        Ok(self.word(key)? == "true")
    }

    /// Fails if this option is set.
    fn refuse(&self, key: &'static str, reason: impl Into<Message>) -> Compiled<()> {
        if self.has(key) { Err(DefinitionError::BadValue(key, reason.into())) } else { Ok(()) }
    }
}

impl OptionRow {
    /// The word of this option that a text is, in any case, or else why it is none. A switch has the
    /// words `true` and `false`.
    pub fn word(&self, text: &str) -> Result<&'static str, String> {
        let words = if let Kind::Word(words) = self.kind { words() } else { vec!["true", "false"] };
        let text = text.trim();
        let word = words.iter().find(|word| word.eq_ignore_ascii_case(text));
        word.copied()
            .ok_or_else(|| format!("unknown value `{text:.60}`; {}", suggest(text, &words)))
    }
}

/// An overlay writes `if(…, own, 10000000)` where an entry's limit holds for only some of the walks.
fn step_limit(limit: Expr) -> StepLimit {
    match limit.branches() {
        Some([condition, own, otherwise])
            if otherwise == Expr::from(Setup::DEFAULT_MAX_STEPS as i64) =>
        {
            StepLimit::Where { condition, limit: Box::new(step_limit(own)) }
        }
        _ => StepLimit::Own(limit),
    }
}

/// `None` unless the text is `(x,y)`.
fn point(text: &str, parameters: &Scope) -> Option<[Expr; 2]> {
    parameters.pair(text).ok().filter(|_| text.trim_start().starts_with('('))
}

/// Whether a name stands for something about a whole walk.
pub(super) fn is_name_of_a_result(name: &str) -> bool {
    RESULTS.contains(&name) || facts(&0.into(), &1.into()).iter().any(|fact| fact.name == name)
}

/// The names that can be used once a walk has ended.
pub(super) fn results_scope(parameters: &Scope, facts: &[Fact]) -> Scope {
    let results =
        RESULTS.into_iter().fold(parameters.clone().with_measures(), Scope::with_parameter);
    facts.iter().fold(results, |scope, fact| scope.with_shorthand(fact.name, fact.meaning.clone()))
}
