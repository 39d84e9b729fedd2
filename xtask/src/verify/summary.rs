//! The text of a snapshot: the walk's facts, its rule, its first terms, and digests of the rest.

use anyhow::Result;
use trapped_knight_catalog::{Definition, Expr, Sequence};

use super::output::{Extent, Output, limited, step_cost};
use super::subject::Snapshot;
use super::walks::Walks;
use crate::fixture::sha256;

const TERMS_SHOWN: usize = 1200;
const TERMS_PER_LINE: usize = 10;
const RULE: &str = "rule: ";
const DIGEST: &str = "digest of ";

#[derive(Clone, PartialEq)]
pub(super) struct Summary(pub(super) String);

/// The most steps and terms that a snapshot covers. A piece that searches gets fewer.
pub(super) fn reach_of(sequence: &Sequence, usual: u64) -> u64 {
    usual / step_cost(sequence).min(6)
}

/// What a snapshot measures of a single walk.
pub(super) fn measures(sequence: &Sequence) -> Vec<Expr> {
    let facts = sequence.facts().iter().map(|fact| &fact.meaning);
    facts.chain(sequence.report()).cloned().collect()
}

fn fact_lines(
    definition: &Definition,
    sequence: &Sequence,
    reach: u64,
    walks: &Walks,
) -> Result<Vec<String>> {
    let asked = measures(sequence);
    let (ending, values) = match walks.measured(definition, reach, &asked) {
        Some(measured) => (measured.ending, measured.values.clone()),
        None => {
            let mut meter = limited(definition, reach)?.compile()?.meter(&asked)?;
            (meter.finish()?, meter.values()?)
        }
    };
    let facts = sequence.facts().iter().map(|fact| fact.name.to_owned());
    let names = facts.chain(sequence.report().iter().map(ToString::to_string));
    let lines = names.zip(values).map(|(name, value)| format!("{name}: {value}"));
    Ok(std::iter::once(format!("walk: {ending}")).chain(lines).collect())
}

impl Summary {
    pub(super) fn of(snapshot: &Snapshot, walks: &mut Walks) -> Result<Self> {
        let definition = snapshot.runnable();
        let sequence = definition.compile()?;
        let reach = reach_of(&sequence, snapshot.reach);
        let extent = Extent {
            max_terms: reach as usize,
            budget: Some(10 * snapshot.reach),
            proves: false,
            published: &[],
        };
        let output = Output::of(&definition, extent, walks)?;
        let count = output.values.len();
        let mut lines = Vec::new();
        if sequence.setup().is_some() {
            lines = fact_lines(&definition, &sequence, reach, walks)?;
        }
        let is_cut = output.is_over_budget || count == reach as usize;
        lines.extend([
            format!("b-file: {}{count} terms", if is_cut { "the first " } else { "" }),
            String::new(),
        ]);
        lines.extend(
            snapshot.definition.to_string().lines().skip(1).map(|option| format!("{RULE}{option}")),
        );
        lines.push(String::new());
        for (row, values) in
            (0..).zip(output.values[..count.min(TERMS_SHOWN)].chunks(TERMS_PER_LINE))
        {
            let values: Vec<String> = values.iter().map(i64::to_string).collect();
            lines.push(format!(
                "a({}..): {}",
                i128::from(output.offset) + row * TERMS_PER_LINE as i128,
                values.join(" ")
            ));
        }
        // Each stretch is a quarter of all before it, so a late change can be placed within that.
        let mut start = TERMS_SHOWN;
        while start < count {
            let end = (start + start / 4).min(count);
            let mut bytes = Vec::new();
            for value in &output.values[start..end] {
                bytes.extend_from_slice(&value.to_le_bytes());
            }
            lines.push(format!("{DIGEST}{}..{}: {:.8}", start + 1, end, sha256(&bytes)));
            start = end;
        }
        lines.push(format!("SHA-256 of the b-file: {}", sha256(&output.bfile()?)));
        Ok(Self(lines.join("\n")))
    }

    /// The names and values above the first empty line.
    pub(super) fn facts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.lines().take_while(|line| !line.is_empty()).filter_map(|line| line.split_once(": "))
    }

    pub(super) fn fact(&self, name: &str) -> Option<&str> {
        self.facts().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// Such as `528 steps to 33`.
    pub(super) fn end(&self) -> String {
        match (self.fact("walk"), self.fact("steps"), self.fact("last_square")) {
            (Some(walk), Some(steps), _) if walk.starts_with("not") => {
                format!("{steps} steps and free")
            }
            (_, Some(steps), Some(last)) => format!("{steps} steps to {last}"),
            _ => {
                self.fact("b-file").unwrap_or("nothing").trim_start_matches("the first ").to_owned()
            }
        }
    }

    pub(super) fn rule_lines(&self) -> impl Iterator<Item = &str> {
        self.0.lines().filter_map(|line| line.strip_prefix(RULE))
    }

    pub(super) fn definition(&self) -> Option<Definition> {
        Definition::from_toml(&format!(
            "version = {}\n{}",
            Definition::VERSION,
            self.rule_lines().collect::<Vec<_>>().join("\n")
        ))
        .ok()
    }

    pub(super) fn term_lines(&self) -> impl Iterator<Item = &str> {
        self.0.lines().filter(|line| line.starts_with("a("))
    }

    /// The terms that it shows.
    pub(super) fn terms(&self) -> Vec<i64> {
        self.term_lines()
            .flat_map(|line| line.split(' ').filter_map(|word| word.parse().ok()))
            .collect()
    }

    /// The first stretch of later terms whose digest is not the other's, by their places from 1.
    pub(super) fn first_other_stretch(&self, other: &Self) -> Option<(u64, u64)> {
        let mut lines =
            self.0.lines().chain(other.0.lines()).filter(|line| line.starts_with(DIGEST));
        let changed = lines.find(|line| !self.0.contains(line) || !other.0.contains(line))?;
        let (first, last) = changed.strip_prefix(DIGEST)?.split_once(':')?.0.split_once("..")?;
        Some((first.parse().ok()?, last.parse().ok()?))
    }
}
