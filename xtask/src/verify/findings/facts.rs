//! An entry's documented facts against its walk. A fact is whatever `walk --report` takes, so this
//! file only compares. One that cannot be measured fails.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::{Table, Value};
use trapped_knight_catalog::{Definition, Entry, Expr, List, Sequence};
use trapped_knight_walker::{Ending, Outcome, Walk};

use super::Inquiry;
use super::finding::{Finding, figures_of};
use crate::fixture::Fixture;
use crate::verify::subjects::ENTRY_EXTENT;
use crate::verify::walks::steps_covered;

/// Facts about the end of a longer walk wait for `--full`.
const DEFAULT_STEPS: u64 = 10_000_000;
/// Without the fast paths, the facts of a longer walk are not checked.
const DEFINITION_STEPS: u64 = 5_000_000;
/// The names of facts that are no measure, each with the measure that it is worked out from.
const ALIASES: [(&str, &str); 3] = [
    ("last_xy", "x, y"),
    ("first_single_choice", "first(shortlist == 1)"),
    ("first_crowded_choice", "first(best_key >= 2)"),
];

/// Gives the walk's ending, if it had to be walked for its facts.
pub(super) fn check(
    inquiry: Inquiry,
    entry: &Entry,
    fixture: &Fixture,
    finding: &mut Finding,
) -> Result<Option<Ending>> {
    let ending = check_walk(inquiry, entry, fixture, finding)?;
    check_remarks(inquiry, entry, fixture, finding)?;
    let mut errata = stated_errata(fixture)?;
    errata.extend(entry.erratum.clone());
    ensure!(
        entry.as_worded.is_some() != fixture.as_worded.is_empty(),
        "only one of the entry and its fixture has a reading as worded"
    );
    if let Some(definition) = &entry.as_worded {
        let walked = Walked::new(inquiry, definition, &fixture.as_worded)?;
        walked.compare(&fixture.as_worded, "as worded, ", finding);
        let (index, ours, published) = walked.departure(&entry.definition)?;
        finding.erratum = Some(format!(
            "Erratum. As worded: {}; term {index} is the first to differ, {ours} for {published}.",
            figures_of(walked.ending)
        ));
        finding.notes.extend(errata);
    } else if !errata.is_empty() {
        finding.erratum = Some(format!("Erratum. {}", errata.join(" ")));
    }
    Ok(ending)
}

fn check_walk(
    inquiry: Inquiry,
    entry: &Entry,
    fixture: &Fixture,
    finding: &mut Finding,
) -> Result<Option<Ending>> {
    let Some(list) = entry.definition.compile()?.list() else {
        ensure!(
            fixture.facts.is_empty(),
            "facts describe a single walk; a sweep's go in [remarks] and [checks]"
        );
        return Ok(None);
    };
    let is_finite = fixture.finite || list == List::Unvisited && !entry.definition.has("max-steps");
    let steps = published_steps(&fixture.facts);
    let end_facts = format!("the end facts, which take {steps} steps");
    if steps > DEFAULT_STEPS && !inquiry.mode.is_full {
        finding.notes.push(format!("Skipped: {end_facts}."));
        finding.is_partial = true;
    } else if steps > DEFINITION_STEPS && !inquiry.mode.trusts_fast_paths {
        finding.unchecked.push(end_facts);
    } else if is_finite || !fixture.facts.is_empty() {
        let walked = Walked::new(inquiry, &entry.definition, &fixture.facts)?;
        finding.take(if is_finite { walked.check_trap() } else { Ok(()) });
        walked.compare(&fixture.facts, "", finding);
        return Ok(Some(walked.ending));
    }
    Ok(None)
}

/// It is 0 if the facts do not say.
fn published_steps(facts: &Table) -> u64 {
    facts.get("steps").and_then(Value::as_integer).map_or(0, i64::unsigned_abs)
}

fn check_remarks(
    inquiry: Inquiry,
    entry: &Entry,
    fixture: &Fixture,
    finding: &mut Finding,
) -> Result<()> {
    for (name, changes) in &fixture.checks {
        let stated = fixture
            .remarks
            .get(name)
            .with_context(|| format!("[checks] names `{name}`, which is no remark"))?;
        // Nothing says how many steps a remark takes.
        if !inquiry.mode.trusts_fast_paths {
            finding.unchecked.push(format!("the remark `{name}`"));
            continue;
        }
        let changed = entry.definition.overlaid(&Definition::from_toml(&changes.to_string())?);
        let sequence = changed.compile()?.under(inquiry.control);
        let ours = sequence.terms()?.next().transpose()?.map(|term| Value::from(term.value));
        ensure!(
            ours.as_ref() == Some(stated),
            "remark `{name}`: published {stated}, regenerated {}",
            ours.unwrap_or("nothing".into())
        );
    }
    Ok(())
}

/// A sentence for each figure that the entry gets wrong.
fn stated_errata(fixture: &Fixture) -> Result<Vec<String>> {
    let mut sentences = Vec::new();
    for (name, wrong) in &fixture.errata {
        let checked_remark =
            fixture.remarks.get(name).filter(|_| fixture.checks.contains_key(name));
        let right = fixture.facts.get(name).or(checked_remark).with_context(|| {
            format!("the erratum `{name}` corrects no fact, and no remark with a check")
        })?;
        sentences.push(format!("The entry gives {wrong} for `{name}`, which is {right}."));
    }
    Ok(sentences)
}

/// The expressions that a fact's name stands for.
fn report_of(definition: &Definition, name: &str) -> Result<Vec<Expr>> {
    let alias = ALIASES.iter().find(|(alias, _)| *alias == name);
    let mut definition = definition.clone();
    definition.set("report", alias.map_or(name, |(_, meaning)| meaning))?;
    Ok(definition.compile().context("unknown fact")?.report().to_vec())
}

fn compiled(inquiry: Inquiry, definition: &Definition) -> Result<Sequence> {
    Ok(definition.compile()?.at_pace(inquiry.pace()).under(inquiry.control))
}

struct Walked<'a> {
    inquiry: Inquiry<'a>,
    sequence: Sequence,
    walk: Walk,
    ending: Ending,
    /// For each fact in turn, its values, or why its name is no report.
    measured: Vec<Result<Vec<i64>>>,
}

impl<'a> Walked<'a> {
    /// Takes every measure in one pass.
    fn new(inquiry: Inquiry<'a>, definition: &Definition, facts: &Table) -> Result<Self> {
        let sequence = compiled(inquiry, definition)?;
        // Past its published end, or if it has none, a walk is followed as far as a snapshot's is.
        let limit = published_steps(facts) + steps_covered(&sequence, ENTRY_EXTENT);
        let reports: Vec<Result<Vec<Expr>>> =
            facts.keys().map(|name| report_of(definition, name)).collect();
        let asked: Vec<Expr> = reports.iter().flatten().flatten().cloned().collect();

        let mut meter = sequence.clone().within(limit).meter(&asked)?;
        let ending = meter.finish()?;
        let mut values = meter.values()?.into_iter();
        let take = |report: Result<Vec<Expr>>| Ok(values.by_ref().take(report?.len()).collect());
        let measured = reports.into_iter().map(take).collect();
        Ok(Self { inquiry, sequence, walk: meter.walk().clone(), ending, measured })
    }

    fn check_trap(&self) -> Result<()> {
        ensure!(
            self.ending.outcome == Outcome::Trapped,
            "the entry's walk ends, and ours is {}",
            self.ending
        );
        let setup = self.walk.setup();
        let last = self.ending.last;
        // A filter, or another walker, can end a walk beside free squares.
        if setup.rule().filter().is_none() && setup.walkers() == 1 {
            for &offset in setup.rule().piece().moves() {
                let free = setup
                    .numbering()
                    .square_at(last.point + offset)?
                    .filter(|square| !self.walk.has_visited(square.point));
                if let Some(free) = free {
                    bail!("the last square's neighbor {free} is not visited");
                }
            }
        }
        Ok(())
    }

    fn compare(&self, facts: &Table, prefix: &str, finding: &mut Finding) {
        for ((name, published), measured) in facts.iter().zip(&self.measured) {
            let compared = self.ours(name, published, measured).and_then(|ours| {
                ensure!(ours == *published, "published {published}, regenerated {ours}");
                Ok(())
            });
            finding.take(compared.with_context(|| format!("{prefix}fact `{name}`")));
        }
    }

    /// Our value for a fact. The published one only says where to look.
    fn ours(&self, name: &str, published: &Value, measured: &Result<Vec<i64>>) -> Result<Value> {
        let measured = || measured.as_ref().map_err(|error| anyhow!(crate::in_words(error)));
        Ok(match name {
            "spot" => self.spots(published.clone().try_into()?)?.into(),
            "first_single_choice" | "first_crowded_choice" => self.choice_on(measured()?[0])?,
            "leaves" => {
                let other =
                    published.get("entry").and_then(Value::as_str).context("it names no entry")?;
                let (index, here, there) =
                    self.departure(&self.inquiry.workspace.entry(other.parse()?)?.definition)?;
                table([
                    ("entry", other.into()),
                    ("index", index.into()),
                    ("here", here.into()),
                    ("there", there.into()),
                ])
            }
            _ if published.is_array() || measured()?.len() > 1 => measured()?.clone().into(),
            _ => measured()?[0].into(),
        })
    }

    /// The index and the value of each term.
    fn terms(sequence: &Sequence) -> Result<impl Iterator<Item = Result<(i64, i64)>> + use<>> {
        Ok(sequence
            .terms()?
            .take(DEFINITION_STEPS as usize)
            .map(|term| Ok(term.map(|term| (term.index, term.value))?)))
    }

    fn spots(&self, published: Vec<(i64, i64)>) -> Result<Vec<Vec<i64>>> {
        ensure!(!published.is_empty(), "it lists no term");
        let indices: BTreeSet<i64> = published.iter().map(|&(index, _)| index).collect();
        let mut terms = Self::terms(&self.sequence)?;
        let mut values = BTreeMap::new();
        for index in indices {
            values.insert(index, value_ahead(&mut terms, index)?);
        }
        Ok(published.iter().map(|(index, _)| vec![*index, values[index]]).collect())
    }

    /// The first index at which another definition's terms differ, with ours and theirs.
    fn departure(&self, other: &Definition) -> Result<(i64, i64, i64)> {
        for (here, there) in
            Self::terms(&self.sequence)?.zip(Self::terms(&compiled(self.inquiry, other)?)?)
        {
            let (index, here) = here?;
            let (_, there) = there?;
            if here != there {
                return Ok((index, here, there));
            }
        }
        bail!("the two walks never differ")
    }

    /// The step away from the square with this index, its shortlist, and its least first key.
    fn choice_on(&self, index: i64) -> Result<Value> {
        let before = u64::try_from(index + 1 - self.sequence.offset().unwrap_or(1)).ok();
        let why =
            self.sequence.explain_term(before.unwrap_or(0))?.context("no step is like that")?;
        let shortlist = why.targets.iter().filter(|target| target.is_shortlisted);
        let squares: Vec<i64> = shortlist.filter_map(|target| Some(target.number?.0)).collect();
        let least = why.targets.iter().filter_map(|target| target.keys.first().copied()).min();
        Ok(table([
            ("step", (why.step as i64).into()),
            ("squares", squares.into()),
            ("visited_neighbors", least.unwrap_or_default().whole()?.into()),
        ]))
    }
}

/// Reads on as far as the term with this index.
fn value_ahead(terms: impl Iterator<Item = Result<(i64, i64)>>, index: i64) -> Result<i64> {
    for term in terms {
        let (reached, value) = term?;
        if reached == index {
            return Ok(value);
        } else if reached > index {
            break;
        }
    }
    bail!("there is no term {index}")
}

fn table<const N: usize>(fields: [(&str, Value); N]) -> Value {
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect::<Table>().into()
}
