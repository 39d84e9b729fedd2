//! Reads a snapshot's text back, to say how two differ.

use trapped_knight_catalog::Definition;
use trapped_knight_walker::Outcome;

use super::diff;
use crate::verify::walks::SHOWN;
use crate::verify::walks::text::{PATH_DIGEST, RULE, SQUARES, TERMS, TERMS_DIGEST};

const FACTS_PER_LINE: usize = 4;
const DIFF_LINES: usize = 12;

/// The first and the last of some steps or terms.
pub(super) struct Stretch {
    pub(super) first: u64,
    pub(super) last: u64,
}

#[derive(Clone, PartialEq)]
pub(super) struct Summary(pub(super) String);

impl Summary {
    /// The names and values above the first empty line.
    pub(super) fn facts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.lines().take_while(|line| !line.is_empty()).filter_map(|line| line.split_once(": "))
    }

    pub(super) fn fact(&self, name: &str) -> Option<&str> {
        self.facts().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// How it ends, such as `528 steps to 33`.
    pub(super) fn end(&self) -> String {
        let is_at_the_limit = self.fact("outcome") == Some(Outcome::StepLimit.name());
        match (self.fact("steps"), self.fact("last_square")) {
            (Some(steps), _) if is_at_the_limit => format!("not trapped after {steps} steps"),
            (Some(steps), Some(last)) => format!("{steps} steps to {last}"),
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

    fn lines_of(&self, kind: &'static str) -> impl Iterator<Item = &str> {
        self.0.lines().filter(move |line| line.starts_with(kind))
    }

    /// The names of the facts that are not as in `old`. Those that only repeat others are left out.
    pub(super) fn facts_changed_from(&self, old: &Self) -> Vec<&str> {
        let changed = self.facts().filter(|&(name, value)| old.fact(name) != Some(value));
        let has_other_steps = old.fact("steps") != self.fact("steps");
        let is_counted_twice = has_other_steps && old.has_a_term_for_each_square();
        let repeats = |name| name == "walk" || name == "b-file" && is_counted_twice;
        changed.map(|(name, _)| name).filter(|&name| !repeats(name)).collect()
    }

    fn has_a_term_for_each_square(&self) -> bool {
        self.fact("terms")
            .is_some_and(|count| self.fact("b-file") == Some(&format!("{count} terms")))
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
        let (before, after) = (text(old.lines_of(TERMS)), text(self.lines_of(TERMS)));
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
        self.lines_of(TERMS).next()?.strip_prefix(TERMS)?.split_once("..")?.0.parse().ok()
    }

    /// The terms that it shows.
    pub(super) fn terms(&self) -> Vec<i64> {
        self.numbers_in(TERMS)
    }

    /// The squares that it shows beside its terms. There are none if the terms are the squares.
    pub(super) fn squares(&self) -> Vec<i64> {
        self.numbers_in(SQUARES)
    }

    fn numbers_in(&self, kind: &'static str) -> Vec<i64> {
        let words = self.lines_of(kind).flat_map(|line| line.split(' '));
        words.filter_map(|word| word.parse().ok()).collect()
    }

    /// Whether both show squares beside their terms, and those differ.
    pub(super) fn shows_other_squares(&self, other: &Self) -> bool {
        let (own, others) = (self.squares(), other.squares());
        !own.is_empty() && !others.is_empty() && own != others
    }

    /// Whether the path is known to differ, other than by the terms.
    pub(super) fn has_another_path(&self, other: &Self) -> bool {
        self.shows_other_squares(other) || self.first_other_steps(other).is_some()
    }

    /// The first stretch of later steps after which the path's digest is not the other's.
    pub(super) fn first_other_steps(&self, other: &Self) -> Option<Stretch> {
        let step =
            |line: &str| line.strip_prefix(PATH_DIGEST)?.split_once(':')?.0.parse::<u64>().ok();
        let mut first = SHOWN as u64;
        for (own, others) in self.lines_of(PATH_DIGEST).zip(other.lines_of(PATH_DIGEST)) {
            if own != others {
                // A walk that ends within the stretch may differ only by its ending there.
                let last = step(own)?.max(step(others)?);
                return Some(Stretch { first, last });
            }
            first = step(own)? + 1;
        }
        None
    }

    /// The first stretch of later terms whose digest is not the other's, by their places from 1.
    pub(super) fn first_other_terms(&self, other: &Self) -> Option<Stretch> {
        let mut lines = self.lines_of(TERMS_DIGEST).chain(other.lines_of(TERMS_DIGEST));
        let changed = lines.find(|line| !self.0.contains(line) || !other.0.contains(line))?;
        let (first, last) =
            changed.strip_prefix(TERMS_DIGEST)?.split_once(':')?.0.split_once("..")?;
        Some(Stretch { first: first.parse().ok()?, last: last.parse().ok()? })
    }
}

fn text<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| format!("{line}\n")).collect()
}
