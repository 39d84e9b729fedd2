//! Messages for a front that has no flags.

use crate::question::every_option;

/// How a message speaks of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention<'a> {
    /// As `--name`.
    Flag,
    /// As `--name value`, in an example.
    FlagWith(&'a str),
    /// As its name in backticks.
    Quoted,
}

/// A message with each option in it written as `spell` writes it.
///
/// ```
/// use trapped_knight_job::{Mention, respell};
///
/// let keyword = |name: &str, _: Mention| format!("{}=", name.replace('-', "_"));
/// assert_eq!(respell("see --max-steps", keyword), "see max_steps=");
/// ```
pub fn respell(message: &str, spell: impl Fn(&str, Mention) -> String) -> String {
    let mut parts = message.split("--");
    let mut respelled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let end = part.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(part.len());
        let (name, rest) = part.split_at(end);
        if every_option().all(|row| row.name != name) {
            respelled.extend(["--", part]);
            continue;
        }
        let is_in_an_example = respelled.matches('`').count() % 2 == 1;
        let next_word = rest.strip_prefix(' ').and_then(|rest| rest.split([' ', '`']).next());
        match next_word.filter(|&word| is_in_an_example || word == "N") {
            Some(value) => {
                respelled.extend([&spell(name, Mention::FlagWith(value)), &rest[1 + value.len()..]])
            }
            None => respelled.extend([&spell(name, Mention::Flag), rest]),
        }
    }
    for row in every_option() {
        respelled =
            respelled.replace(&format!("`{}`", row.name), &spell(row.name, Mention::Quoted));
    }
    respelled
}
