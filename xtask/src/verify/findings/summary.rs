//! The text of a snapshot: the walk's facts, its rule, its first terms, and digests of the rest.

use anyhow::Result;
use trapped_knight_catalog::Definition;

use super::diff;
use crate::fixture::sha256;
use crate::verify::subjects::Snapshot;
use crate::verify::walks::{Fact, Listed, Unfinished, Walked};

const TERMS_SHOWN: usize = 1200;
const TERMS_PER_LINE: usize = 10;
const FACTS_PER_LINE: usize = 4;
const DIFF_LINES: usize = 12;
const RULE: &str = "rule: ";
const DIGEST: &str = "digest of ";

#[derive(Clone, PartialEq)]
pub(super) struct Summary(pub(super) String);

fn fact_lines(walked: &Walked) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(single) = &walked.single {
        lines.push(format!("walk: {}", single.ending));
        lines.extend(single.facts.iter().map(|Fact { name, value }| format!("{name}: {value}")));
    }
    if let Some(Unfinished { name, record }) = &walked.swept.unfinished {
        let (steps, last) = (record.steps, record.last);
        lines.push(format!("next walk: {name}, not trapped after {steps} steps, on {last}"));
    }
    let count = walked.terms.values.len();
    lines.push(if walked.is_walk_by_walk {
        format!("b-file: not reached; the values of the first {count} walks")
    } else if walked.is_cut {
        format!("b-file: the first {count} terms")
    } else {
        format!("b-file: {count} terms")
    });
    lines
}

fn term_lines(terms: &Listed) -> Result<Vec<String>> {
    let count = terms.values.len();
    let mut lines = Vec::new();
    let shown = &terms.values[..count.min(TERMS_SHOWN)];
    for (row, values) in shown.chunks(TERMS_PER_LINE).enumerate() {
        let index = i128::from(terms.offset) + (row * TERMS_PER_LINE) as i128;
        let values: Vec<String> = values.iter().map(i64::to_string).collect();
        lines.push(format!("a({index}..): {}", values.join(" ")));
    }
    // Each stretch is a quarter as long as all before it, which is how closely a change is placed.
    let mut start = TERMS_SHOWN;
    while start < count {
        let end = (start + start / 4).min(count);
        let mut bytes = Vec::new();
        for value in &terms.values[start..end] {
            bytes.extend_from_slice(&value.to_le_bytes());
        }
        lines.push(format!("{DIGEST}{}..{}: {:.8}", start + 1, end, sha256(&bytes)));
        start = end;
    }
    lines.push(format!("SHA-256 of the b-file: {}", sha256(&terms.bfile()?)));
    Ok(lines)
}

impl Summary {
    /// A snapshot that cannot be walked has its error in place of its facts and terms.
    pub(super) fn of(snapshot: &Snapshot, walked: Result<&Walked, &String>) -> Result<Self> {
        let options = snapshot.definition.to_string();
        let rule = options.lines().skip(1).map(|option| format!("{RULE}{option}")).collect();
        let parts: Vec<Vec<String>> = match walked {
            Ok(walked) => vec![fact_lines(walked), rule, term_lines(&walked.terms)?],
            Err(error) => vec![vec![format!("error: {}", error.replace('\n', " "))], rule],
        };
        Ok(Self(parts.join(&String::new()).join("\n").trim_end().to_owned()))
    }

    /// The names and values above the first empty line.
    pub(super) fn facts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.lines().take_while(|line| !line.is_empty()).filter_map(|line| line.split_once(": "))
    }

    pub(super) fn fact(&self, name: &str) -> Option<&str> {
        self.facts().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// How it ends, such as `528 steps to 33`.
    pub(super) fn end(&self) -> String {
        match (self.fact("walk"), self.fact("steps"), self.fact("last_square")) {
            (Some(walk), Some(steps), _) if walk.starts_with("not") => {
                format!("not trapped after {steps} steps")
            }
            (_, Some(steps), Some(last)) => format!("{steps} steps to {last}"),
            _ if self.fact("error").is_some() => "an error".to_owned(),
            _ => self.fact("b-file").unwrap_or("nothing").to_owned(),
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

    /// The names of the facts that are not as in `old`. `walk` only repeats others, and is left out.
    pub(super) fn facts_changed_from(&self, old: &Self) -> Vec<&str> {
        let changed = self.facts().filter(|&(name, value)| old.fact(name) != Some(value));
        changed.map(|(name, _)| name).filter(|&name| name != "walk").collect()
    }

    /// A line for each option of the rule, and for each few facts, that are not as in `old`.
    pub(super) fn changes_from(&self, old: &Self) -> Vec<String> {
        let rules = diff::changed_lines(&text(old.rule_lines()), &text(self.rule_lines()));
        let mut lines: Vec<String> = rules.map(|line| format!("rule  {line}")).collect();
        let value = |summary: &Self, name| summary.fact(name).unwrap_or("none").to_owned();
        let changed = self.facts_changed_from(old).into_iter().filter(|&name| name != "error");
        let facts: Vec<String> = changed
            .map(|name| format!("{name} {} → {}", value(old, name), value(self, name)))
            .collect();
        lines.extend(
            facts.chunks(FACTS_PER_LINE).map(|facts| format!("facts {}", facts.join(";  "))),
        );
        lines
    }

    /// The same, and then the first terms that differ.
    pub(super) fn outline_against(&self, old: &Self, names: (&str, &str)) -> String {
        let mut lines = self.changes_from(old);
        let (before, after) = (text(old.term_lines()), text(self.term_lines()));
        if before != after {
            lines.push(diff::short(names, &before, &after, DIFF_LINES));
        } else if lines.is_empty() {
            lines.push(diff::short(names, &old.0, &self.0, DIFF_LINES));
        }
        lines.join("\n")
    }

    /// Whether both have the same terms, shown or not.
    pub(super) fn has_the_terms_of(&self, other: &Self) -> bool {
        self.0.lines().last() == other.0.lines().last()
    }

    /// The index of its first term, if it has one.
    pub(super) fn offset(&self) -> Option<i64> {
        self.term_lines().next()?.strip_prefix("a(")?.split_once("..")?.0.parse().ok()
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

fn text<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| format!("{line}\n")).collect()
}
