//! The page that lists every option and every name of the rule language.

use trapped_knight::job::{Group, Kind, OptionRow, Question};
use trapped_knight::language::{Fold, Name};
use trapped_knight::rules::{Function, Variable};

pub(super) fn page() -> String {
    let options = |group: Group| {
        let rows = Question::Walk.options().filter(|row| row.group == group);
        option_table(rows.map(|row| option_row(row, "")))
    };
    format!(
        "# Options and names\n\n<!-- Made by `cargo xtask docs`. -->\n\n\
         An option is a flag of the command, a key of a rule file without the `--`, and a keyword in\n\
         Python with `_` for `-`. [Rules](rules.md) explains how the options and the names work together.\n\n\
         ## Which moves are made\n\n{}\n\
         ## Which terms are given\n\n{}\n\
         ## Sweeps\n\n{}\n\
         ## How a question is answered\n\nThese are no part of a rule, so a rule file does not have them.\n\n{}\n\
         ## Variables\n\n{}\n\
         ## Functions\n\n{}\n\
         ## Measures\n\n{}",
        options(Group::Rule),
        options(Group::Terms),
        options(Group::Sweep),
        answer_options(),
        name_table(Variable::ALL.iter().map(|variable| variable.name())),
        name_table(Function::ALL.iter().map(|function| function.name())),
        name_table(Fold::ALL.iter().map(|fold| fold.name())),
    )
}

fn answer_options() -> String {
    let mut rows: Vec<&OptionRow> = Vec::new();
    for row in Question::ALL.iter().flat_map(|question| question.options()) {
        let is_new = rows.iter().all(|listed| listed.name != row.name);
        if row.group == Group::Answer && is_new {
            rows.push(row);
        }
    }
    option_table(rows.into_iter().map(|row| option_row(row, &who_takes(row))))
}

fn who_takes(row: &OptionRow) -> String {
    let takers = Question::ALL.iter().filter(|question| question.option(row.name).is_ok());
    let names: Vec<String> = takers.map(|question| format!("`{}`", question.name())).collect();
    if names.len() == Question::ALL.len() {
        return String::new();
    }
    format!(". For {}", names.join(", ").replace("`terms`", "`bfile`"))
}

fn option_table(rows: impl Iterator<Item = String>) -> String {
    format!("| Option | Default | Meaning |\n|---|---|---|\n{}", rows.collect::<String>())
}

fn option_row(row: &OptionRow, remark: &str) -> String {
    let usage = format!("--{} {}", row.name, row.placeholder);
    let default = if row.default.is_empty() { String::new() } else { format!("`{}`", row.default) };
    let words = match row.kind {
        Kind::Word(words) => format!(": `{}`", words().join("`, `")),
        _ => String::new(),
    };
    let usage = usage.trim_end().replace('|', "\\|");
    format!("| `{usage}` | {default} | {}{words}{remark} |\n", row.help)
}

fn name_table(names: impl Iterator<Item = Name>) -> String {
    let rows = names.map(|name| format!("| `{}` | {} |\n", name.usage, name.meaning));
    format!("| Name | Meaning |\n|---|---|\n{}", rows.collect::<String>())
}
