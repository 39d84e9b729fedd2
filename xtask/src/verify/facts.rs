//! An entry's documented facts against its walk. Each is measured and then compared, so a fact
//! that cannot be measured fails.

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::{Table, Value};
use trapped_knight::catalog::{Definition, Entry, List, Sequence};
use trapped_knight::numbering::{Square, arithmetic};
use trapped_knight::walker::{Ending, Explanation, Outcome, Setup, Walk};

use super::report::Report;
use crate::Workspace;
use crate::fixture::Fixture;

/// Facts about the end of a longer walk wait for `--full`.
const DEFAULT_STEPS: u64 = 10_000_000;
/// How far a walk is followed past its published end, or if it has none.
const EXTRA_STEPS: u64 = 100_000;

pub(super) fn check(
    workspace: &Workspace,
    entry: &Entry,
    fixture: &Fixture,
    is_full: bool,
    report: &mut Report,
) -> Result<()> {
    let sequence = entry.definition.compile()?;
    let steps = fixture.facts.get("steps").and_then(Value::as_integer);
    if let Some(steps) = steps.filter(|&steps| steps as u64 > DEFAULT_STEPS && !is_full) {
        report.notes.push(format!("Skipped: the end facts, which take {steps} steps."));
        report.is_partial = true;
    } else if let Some(setup) = sequence.setup() {
        let is_finite = fixture.finite || sequence.list() == Some(List::Unvisited);
        let walked = Walked::new(workspace, &sequence, setup, &fixture.facts)?;
        report.figures += &format!(", {}", walked.figures());
        report.take(if is_finite { walked.check_trap() } else { Ok(()) });
        walked.compare(&fixture.facts, "", report);
    } else {
        ensure!(
            fixture.facts.is_empty(),
            "facts describe a single walk; a sweep's go in [remarks] and [checks]"
        );
    }
    ensure!(
        entry.as_worded.is_some() != fixture.as_worded.is_empty(),
        "only one of the entry and its fixture has a reading as worded"
    );
    if let Some(definition) = &entry.as_worded {
        let sequence = definition.compile()?;
        let walked = Walked::new(
            workspace,
            &sequence,
            sequence.setup().context("it is a sweep as worded")?,
            &fixture.as_worded,
        )?;
        let (index, ours, published) = walked.departure(&entry.definition)?;
        report.notes.push(format!(
            "As worded: {}; term {index} is the first to differ, {ours} for {published}.",
            walked.figures()
        ));
        walked.compare(&fixture.as_worded, "as worded, ", report);
    }
    check_remarks(entry, fixture, report)
}

fn check_remarks(entry: &Entry, fixture: &Fixture, report: &mut Report) -> Result<()> {
    for (name, changes) in &fixture.checks {
        let stated = fixture
            .remarks
            .get(name)
            .with_context(|| format!("[checks] names `{name}`, which is no remark"))?;
        let sequence =
            entry.definition.overlaid(&Definition::from_toml(&changes.to_string())?).compile()?;
        let ours = sequence.terms()?.next().transpose()?.map(|term| Value::from(term.value));
        ensure!(
            ours.as_ref() == Some(stated),
            "remark `{name}`: published {stated}, regenerated {}",
            ours.unwrap_or("nothing".into())
        );
    }
    for (name, wrong) in &fixture.errata {
        let right = fixture
            .facts
            .get(name)
            .or(fixture.remarks.get(name).filter(|_| fixture.checks.contains_key(name)));
        let right = right.with_context(|| {
            format!("the erratum `{name}` corrects no fact, and no remark with a check")
        })?;
        report.notes.push(format!("The entry gives {wrong} for `{name}`; it is {right}."));
    }
    Ok(())
}

struct Walked<'a> {
    workspace: &'a Workspace,
    sequence: &'a Sequence,
    walk: Walk,
    ending: Ending,
}

/// A square's number where the first is 1, as facts count.
fn from_one(square: Square) -> i64 {
    square.index.0 as i64 + 1
}

impl<'a> Walked<'a> {
    fn new(
        workspace: &'a Workspace,
        sequence: &'a Sequence,
        setup: &Setup,
        facts: &Table,
    ) -> Result<Self> {
        let published = facts.get("steps").and_then(Value::as_integer).unwrap_or(0);
        let limit =
            setup.max_steps().unwrap_or(u64::MAX).min(published.unsigned_abs() + EXTRA_STEPS);
        let mut walk = Walk::new(&setup.clone().with_max_steps(Some(limit)))?;
        Ok(Self { workspace, sequence, ending: walk.finish()?, walk })
    }

    fn figures(&self) -> String {
        match self.ending {
            Ending { outcome: Outcome::Trapped, steps, last, .. } => {
                format!("{steps} steps, last square {}", last.number)
            }
            Ending { steps, .. } => format!("not trapped after {steps} steps"),
        }
    }

    fn check_trap(&self) -> Result<()> {
        ensure!(
            self.ending.outcome == Outcome::Trapped,
            "the entry's walk ends, and ours is {}",
            self.ending
        );
        let (setup, last) = (self.walk.setup(), self.ending.last);
        // A filter, or another walker, can end a walk beside free squares.
        if setup.rule().filter().is_none() && setup.walkers() == 1 {
            for &offset in setup.rule().piece().moves() {
                let free = setup
                    .numbering()
                    .square_at(last.point + offset)?
                    .filter(|square| !self.walk.has_visited(square.point));
                free.map_or(Ok(()), |free| {
                    Err(anyhow!("the last square's neighbor {free} is not visited"))
                })?;
            }
        }
        Ok(())
    }

    fn compare(&self, facts: &Table, prefix: &str, report: &mut Report) {
        for (name, published) in facts {
            let compared = self.measure(name, published).and_then(|ours| {
                ensure!(ours == *published, "published {published}, regenerated {ours}");
                Ok(())
            });
            report.take(compared.with_context(|| format!("{prefix}fact `{name}`")));
        }
    }

    /// Our value for a fact. The published one only says where to look.
    fn measure(&self, name: &str, published: &Value) -> Result<Value> {
        let Ending { steps, last, .. } = self.ending;
        Ok(match name {
            "steps" => (steps as i64).into(),
            "terms" => (steps as i64 + 1).into(),
            "last_square" => from_one(last).into(),
            "last_xy" => vec![last.point.x, last.point.y].into(),
            "last_term" => self
                .walk
                .evaluate_at(self.sequence.print().context("it prints nothing")?, last)?
                .into(),
            "max_term" => self.greatest()?.1.into(),
            "max_index" => self.greatest()?.0.into(),
            "min_unvisited" => {
                let mut squares = self.walk.setup().numbering().squares();
                from_one(
                    squares
                        .find(|square| !self.walk.has_visited(square.point))
                        .context("every square is visited")?,
                )
                .into()
            }
            "primes_visited" => self.count_visited(arithmetic::is_prime)?.into(),
            "composites_visited" => {
                self.count_visited(|n| n > 1 && !arithmetic::is_prime(n))?.into()
            }
            "spot" => self.spots(published.clone().try_into()?)?.into(),
            "first_single_choice" => self.first_choice(|squares, _| squares == 1)?,
            "first_crowded_choice" => self.first_choice(|_, neighbors| neighbors >= 2)?,
            "leaves" => {
                let other =
                    published.get("entry").and_then(Value::as_str).context("it names no entry")?;
                let (index, here, there) =
                    self.departure(&self.workspace.entry(other.parse()?)?.definition)?;
                table([
                    ("entry", other.into()),
                    ("index", index.into()),
                    ("here", here.into()),
                    ("there", there.into()),
                ])
            }
            _ => bail!("unknown fact"),
        })
    }

    /// The index and the value of each term.
    fn terms(sequence: &Sequence) -> Result<impl Iterator<Item = Result<(i64, i64)>> + use<>> {
        Ok(sequence
            .terms()?
            .take(DEFAULT_STEPS as usize)
            .map(|term| Ok(term.map(|term| (term.index, term.value))?)))
    }

    fn greatest(&self) -> Result<(i64, i64)> {
        Self::terms(self.sequence)?
            .take(self.ending.steps as usize + 1)
            .try_fold((0, i64::MIN), |best, term| {
                term.map(|term| if term.1 > best.1 { term } else { best })
            })
    }

    fn spots(&self, published: Vec<(i64, i64)>) -> Result<Vec<Vec<i64>>> {
        let mut terms = Self::terms(self.sequence)?;
        let spot = |(index, _)| {
            let found = terms.find(|term| !matches!(term, Ok((at, _)) if *at != index));
            Ok(vec![index, found.with_context(|| format!("there is no term {index}"))??.1])
        };
        published.into_iter().map(spot).collect()
    }

    fn count_visited(&self, counts: impl Fn(i64) -> bool) -> Result<i64> {
        let mut walk = Walk::new(self.walk.setup())?;
        let start = walk.square();
        let mut squares =
            [Ok(start)].into_iter().chain(walk.by_ref().map(|step| step.map(|step| step.to)));
        squares.try_fold(0, |count, square| Ok(count + i64::from(counts(from_one(square?)))))
    }

    /// The first index at which another definition's terms differ, with ours and theirs.
    fn departure(&self, other: &Definition) -> Result<(i64, i64, i64)> {
        for (here, there) in Self::terms(self.sequence)?.zip(Self::terms(&other.compile()?)?) {
            let ((index, here), (_, there)) = (here?, there?);
            if here != there {
                return Ok((index, here, there));
            }
        }
        bail!("the two walks never differ")
    }

    /// The first step whose shortlist passes a test of its length and of the least first key.
    fn first_choice(&self, is_wanted: impl Fn(usize, i64) -> bool) -> Result<Value> {
        let mut walk = Walk::new(self.walk.setup())?;
        loop {
            let Explanation { step, targets, .. } = walk.explain()?;
            let shortlist = targets.iter().filter(|target| target.is_shortlisted);
            let squares: Vec<i64> = shortlist.filter_map(|target| Some(target.number?.0)).collect();
            let least = targets.iter().filter_map(|target| target.keys.first().copied()).min();
            if let Some(least) = least.filter(|&least| is_wanted(squares.len(), least)) {
                return Ok(table([
                    ("step", (step as i64).into()),
                    ("squares", squares.into()),
                    ("visited_neighbors", least.into()),
                ]));
            }
            walk.next().context("no step is like that")??;
        }
    }
}

fn table<const N: usize>(fields: [(&str, Value); N]) -> Value {
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect::<Table>().into()
}
