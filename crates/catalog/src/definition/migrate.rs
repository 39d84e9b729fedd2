//! Reading what earlier releases wrote, so that it means what it meant then.

use trapped_knight_language::with_rounding_division;
use trapped_knight_rules::Variable;

use super::Definition;
use super::compile::is_name_of_a_result;

impl Definition {
    /// The first option whose meaning depends on the version of its file.
    pub(super) fn first_division(&self) -> Option<&'static str> {
        let divides = |text: &str| text.replace("//", "").contains('/');
        let mut settings =
            self.settings.iter().filter(|setting| setting.row.kind.is_in_the_language());
        settings.find(|setting| divides(&setting.text)).map(|setting| setting.row.name)
    }

    /// What this definition meant in a file of version 1.
    pub(super) fn read_as_version_1(mut self) -> Self {
        self.rewrite(with_rounding_division);
        // `best_key` rounded a `ratio` down.
        if self.get("prefer").is_some_and(|keys| keys.contains("ratio")) {
            self.rewrite(|text| with_word_replaced(text, "best_key", "floor(best_key)"));
        }
        // A parameter hid a value of its name.
        let names =
            self.all("over").filter_map(|range| Some(range.split_once('=')?.0.trim().to_owned()));
        for name in names.collect::<Vec<_>>() {
            if Variable::from_word(&name).is_some() || is_name_of_a_result(&name) {
                self.rewrite(|text| with_word_replaced(text, &name, &format!("{name}_")));
            }
        }
        // The walks of a sweep counted from 1, whatever its offset.
        if self.has("over") && self.has("offset") && !self.has("walk-offset") {
            self.put("walk-offset", "1");
        }
        self
    }

    fn rewrite(&mut self, change: impl Fn(&str) -> String) {
        for setting in &mut self.settings {
            if setting.row.kind.is_in_the_language() {
                setting.text = change(&setting.text);
            }
        }
    }
}

fn with_word_replaced(text: &str, word: &str, replacement: &str) -> String {
    let is_boundary = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let replaced = |piece: &str| match piece.strip_prefix(word) {
        Some(rest) if rest.chars().all(is_boundary) => format!("{replacement}{rest}"),
        _ => piece.to_owned(),
    };
    text.split_inclusive(is_boundary).map(replaced).collect()
}
