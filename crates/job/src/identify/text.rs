//! What `identify` found, in words.

use std::fmt;

use trapped_knight_infer::HORIZON;

use super::Identified;
use super::identified::{Alike, Match, Named, Near, Parting};
use super::inferred::{FittingRule, LegalPath, NearestRule};
use trapped_knight_catalog::words::{counted, listed};

const PARTINGS_SHOWN: usize = 6;
const STEPS_SHOWN: usize = 12;

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.id, if self.as_worded { " as worded" } else { "" })
    }
}

impl fmt::Display for Identified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = vec![self.matches_text()];
        if let Some(unread) = &self.unread {
            let (what, advice) = (unread.what(), unread.advice());
            parts.insert(
                0,
                format!("NOT checked: {what}. What follows is about the rest.\n{advice}"),
            );
        }
        parts.extend(self.partings_text());
        parts.extend(self.inferred.path.iter().map(|path| self.inferred_text(path)));
        parts.extend(section("The nearest entries:", self.nearest.iter().map(near)));
        parts.extend(section(
            "The entries with the most similar rules:",
            self.alike.iter().map(alike),
        ));
        parts.extend((!self.is_plain_match()).then(|| self.further()));
        f.write_str(&parts.join("\n\n"))
    }
}

impl Identified {
    /// Whether the terms match as they are. Scripts read that output, so it lists only the matches.
    fn is_plain_match(&self) -> bool {
        self.matches.iter().any(|matched| matched.differences.is_none())
    }

    /// What the text of a plain match leaves out.
    pub(super) fn afterword(&self) -> Option<String> {
        self.is_plain_match().then(|| self.further())
    }

    fn further(&self) -> String {
        format!(
            "The catalog knows {} entries. To search the whole OEIS: {}",
            self.entries, self.search
        )
    }

    fn matches_text(&self) -> String {
        if self.matches.is_empty() {
            return format!(
                "No catalog entry gives {}.",
                if self.given.is_some() { "these terms" } else { "this walk" }
            );
        }
        self.matches.iter().map(|matched| self.match_text(matched)).collect::<Vec<_>>().join("\n")
    }

    fn match_text(
        &self,
        Match { named, first_index, shift, checked, differences, command }: &Match,
    ) -> String {
        let mut text = format!("{named}  {}", named.title);
        if let Some(differences) = differences {
            text += &format!("\n  It is the same walk, for all {checked} terms compared.");
            text.extend(differences.iter().map(|difference| format!("\n  But {difference}.")));
            text.extend(command.iter().map(|command| format!("\n  This prints them: {command}")));
            return text;
        }
        if *shift > 0 {
            text += &format!(" (from its term {first_index})");
        }
        if Some(*checked as usize) < self.given {
            text += &format!(" (only {checked} terms checked)");
        }
        text
    }

    fn partings_text(&self) -> Vec<String> {
        let mut parts: Vec<String> = self
            .partings
            .iter()
            .take(PARTINGS_SHOWN)
            .map(|parting| self.parting_text(parting))
            .collect();
        if self.partings.len() > PARTINGS_SHOWN {
            parts.push(format!(
                "The JSON lists {} later partings.",
                self.partings.len() - PARTINGS_SHOWN
            ));
        } else if parts.is_empty() && self.matches.len() > 1 && self.is_plain_match() {
            parts.push("They do not part ways in the further terms that were computed.".to_owned());
        }
        parts
    }

    fn parting_text(&self, parting: &Parting) -> String {
        let mut text = format!("At term {} they part ways:", parting.term);
        for branch in &parting.branches {
            let value = branch.value.map_or("ends".to_owned(), |value| value.to_string());
            let names: Vec<String> =
                branch.matches.iter().map(|&at| self.matches[at].named.to_string()).collect();
            text += &format!("\n  {value:>8}  {}", names.join(", "));
        }
        text
    }

    fn inferred_text(&self, LegalPath { board, first_number, start, piece }: &LegalPath) -> String {
        let mut text = format!(
            "They are a legal path of the {piece} from square {start}, on the {board} numbered from {first_number}.\n"
        );
        let terms = self.given.unwrap_or_default();
        match (&self.inferred.rules[..], &self.inferred.nearest_rule) {
            (_, Some(nearest)) => text += &nearest_rule(nearest),
            ([only], _) => {
                text +=
                    &format!("This rule fits these {terms} terms:\n  {}", command(&only.options))
            }
            (rules, _) => {
                text += &format!("Each of these rules fits these {terms} terms:");
                text.extend(
                    rules.iter().enumerate().map(|(before, rule)| fitting_rule(rule, before == 0)),
                );
            }
        }
        text
    }
}

fn command(options: &str) -> String {
    format!("trapped-knight walk {options}").trim_end().to_owned()
}

fn fitting_rule(rule: &FittingRule, is_first: bool) -> String {
    let parting = match rule.parts_at {
        _ if is_first => String::new(),
        Some(term) => format!("  # parts from the first at term {term}"),
        None => format!("  # the same as the first, for up to {HORIZON} more terms"),
    };
    format!("\n  {}{parting}", command(&rule.options))
}

fn nearest_rule(NearestRule { options, steps, unexplained }: &NearestRule) -> String {
    let explained = steps - unexplained.len();
    let which = listed(unexplained, STEPS_SHOWN, unexplained.len() as u64);
    let rest = match unexplained.len() {
        0 => "It goes another way later on.".to_owned(),
        1 => format!("It does not explain step {which}."),
        _ => format!("It does not explain steps {which}."),
    };
    format!(
        "No simple rule fits them. The nearest explains {explained} of the first {}:\n  {}\n{rest}",
        counted(*steps as u64, "step"),
        command(options)
    )
}

fn section(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: String = items.collect();
    (!items.is_empty()).then(|| format!("{heading}{items}"))
}

fn near(Near { named, shared, here, there, differences }: &Near) -> String {
    let term = |term: &Option<i64>| term.map_or("the end".to_owned(), |term| term.to_string());
    let reprinted = if differences.is_empty() { "" } else { ", printed or counted another way" };
    format!(
        "\n  {named}  {}\n    shares {shared} terms{reprinted}; then {} here and {} there",
        named.title,
        term(here),
        term(there)
    )
}

fn alike(Alike { named, likenesses, parts_at, lists_its_path }: &Alike) -> String {
    let parting =
        if *lists_its_path { "they part at term" } else { "its walk parts from this one at term" };
    format!(
        "\n  {named}  {}\n    has {}; {parting} {parts_at}",
        named.title,
        listed(likenesses, STEPS_SHOWN, 0)
    )
}
