//! What `identify` found, in words and as JSON.

use crate::catalog::{Identification, Match, Parting, Relative};
use serde_json::{Value, json};

use super::Found;

const PARTINGS_SHOWN: usize = 6;
const NEAREST_SHOWN: usize = 5;
const KIN_SHOWN: usize = 12;
const TERMS_SEARCHED: usize = 14;

fn name(found: &Match) -> String {
    format!("{}{}", found.id, if found.as_worded { " as worded" } else { "" })
}

impl Found {
    fn same_walks(&self) -> impl Iterator<Item = &Relative> {
        self.relatives.iter().filter(|relative| relative.parting.is_none())
    }

    pub(crate) fn is_known(&self) -> bool {
        self.exact.is_some() || self.same_walks().next().is_some()
    }

    fn nearest(&self) -> impl Iterator<Item = &Relative> {
        self.relatives
            .iter()
            .filter(|relative| relative.parting.is_some() && relative.shared > 1)
            .take(NEAREST_SHOWN)
    }

    fn search_url(&self) -> String {
        let terms: Vec<String> =
            self.terms.iter().take(TERMS_SEARCHED).map(i64::to_string).collect();
        format!("https://oeis.org/search?q={}", terms.join(","))
    }

    /// The other entries that pass a test, by A-number.
    fn kin(&self, test: fn(&Relative) -> bool) -> Vec<String> {
        let mut names: Vec<String> = self
            .relatives
            .iter()
            .filter(|relative| relative.parting.is_some() && test(relative))
            .map(|relative| relative.id.to_string())
            .collect();
        names.sort();
        names.dedup();
        names
    }

    pub(super) fn to_text(&self) -> String {
        let same = |relative: &Relative| {
            let differences: String = relative
                .differences
                .iter()
                .map(|difference| format!("\n  But {difference}."))
                .collect();
            format!(
                "{}  {}\n  It is the same walk, for all {} terms compared.{differences}",
                relative_name(relative),
                relative.title,
                relative.shared
            )
        };
        let near = |relative: &Relative| {
            let [ours, its] = relative
                .parting
                .unwrap_or_default()
                .map(|term| term.map_or("the end".to_owned(), |term| term.to_string()));
            let reprinted = if relative.differences.is_empty() {
                ""
            } else {
                ", printed or counted another way"
            };
            format!(
                "\n  {}  {}\n    shares {} terms{reprinted}; then {ours} here and {its} there",
                relative_name(relative),
                relative.title,
                relative.shared
            )
        };
        let kin = |what: &str, names: Vec<String>| {
            let more = names
                .len()
                .checked_sub(KIN_SHOWN + 1)
                .map(|more| format!(" and {} more", more + 1))
                .unwrap_or_default();
            (!names.is_empty()).then(|| {
                format!(
                    "With the same {what}: {}{more}.",
                    names[..names.len().min(KIN_SHOWN)].join(", ")
                )
            })
        };
        let (same, nearest) = (
            self.same_walks().map(same).collect::<Vec<_>>().join("\n"),
            self.nearest().map(near).collect::<String>(),
        );
        let parts = [
            self.exact.as_ref().map(|exact| exact_text(exact, self.terms.len())),
            (!self.is_known()).then(|| {
                format!(
                    "No catalog entry gives {}.",
                    if self.is_rule { "this walk" } else { "these terms" }
                )
            }),
            (!same.is_empty()).then_some(same),
            (!nearest.is_empty()).then(|| format!("The nearest entries:{nearest}")),
            kin("key", self.kin(|relative| relative.has_same_key)),
            kin("piece", self.kin(|relative| relative.has_same_piece)),
            (!self.is_plain_match()).then(|| self.further()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
    }

    /// Whether the terms match as they are. Scripts read that output, so it lists only the matches.
    pub(super) fn is_plain_match(&self) -> bool {
        self.exact.as_ref().is_some_and(|exact| !exact.matches.is_empty())
    }

    pub(super) fn further(&self) -> String {
        let (entries, url) = (self.entries, self.search_url());
        format!("The catalog knows {entries} entries. To search the whole OEIS: {url}")
    }

    pub(crate) fn to_json(&self) -> Value {
        let mut object =
            self.exact.as_ref().map_or(json!({"matches": [], "partings": []}), exact_json);
        let relative =
            |Relative { id, title, as_worded, shared, parting, differences, .. }: &Relative| {
                let [here, there] = parting.unwrap_or_default();
                json!({"id": id.to_string(), "title": title, "as_worded": as_worded, "shared": shared, "here": here, "there": there, "differences": differences})
            };
        if self.exact.is_none() {
            let matched = |Relative {
                               id, title, as_worded, offset, shared, differences, ..
                           }: &Relative| {
                json!({"id": id.to_string(), "title": title, "as_worded": as_worded, "first_index": offset, "shift": 0, "checked": shared, "differences": differences})
            };
            object["matches"] = self.same_walks().map(matched).collect();
        }
        object["nearest"] = self.nearest().map(relative).collect();
        object["same_key"] = self.kin(|relative| relative.has_same_key).into();
        object["same_piece"] = self.kin(|relative| relative.has_same_piece).into();
        (object["entries"], object["search"]) = (self.entries.into(), self.search_url().into());
        object
    }
}

fn relative_name(relative: &Relative) -> String {
    format!("{}{}", relative.id, if relative.as_worded { " as worded" } else { "" })
}

fn exact_text(found: &Identification, given: usize) -> String {
    let line = |found: &Match| {
        let shift = (found.shift > 0).then(|| format!(" (from its term {})", found.first_index));
        let partly =
            (found.checked < given).then(|| format!(" (only {} terms checked)", found.checked));
        format!(
            "{}  {}{}{}",
            name(found),
            found.title,
            shift.unwrap_or_default(),
            partly.unwrap_or_default()
        )
    };
    let parting = |parting: &Parting| {
        let branches = parting.branches.iter().map(|(value, members)| {
            let names: Vec<String> =
                members.iter().map(|&member| name(&found.matches[member])).collect();
            format!(
                "\n  {:>8}  {}",
                value.map_or("ends".to_owned(), |value| value.to_string()),
                names.join(", ")
            )
        });
        format!("\nAt term {} they part ways:{}", parting.term, branches.collect::<String>())
    };
    let mut lines: Vec<String> = found
        .matches
        .iter()
        .map(line)
        .chain(found.partings.iter().take(PARTINGS_SHOWN).map(parting))
        .collect();
    if found.partings.len() > PARTINGS_SHOWN {
        lines.push(format!(
            "\n--json lists {} later partings.",
            found.partings.len() - PARTINGS_SHOWN
        ));
    } else if found.partings.is_empty() && found.matches.len() > 1 {
        lines.push("\nThey do not part ways in the further terms that were computed.".to_owned());
    }
    lines.join("\n")
}

fn exact_json(found: &Identification) -> Value {
    let matches = found.matches.iter().map(|Match { id, title, as_worded, first_index, shift, checked, .. }| {
        json!({"id": id.to_string(), "title": title, "as_worded": as_worded, "first_index": first_index, "shift": shift, "checked": checked})
    });
    let partings = found.partings.iter().map(|parting| {
        let branches = parting
            .branches
            .iter()
            .map(|(value, members)| json!({"value": value, "matches": members}));
        json!({"term": parting.term, "branches": branches.collect::<Vec<_>>()})
    });
    json!({"matches": matches.collect::<Vec<_>>(), "partings": partings.collect::<Vec<_>>()})
}
