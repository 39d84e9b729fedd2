//! The snapshots of the tables of names. Walks cover only the words that some entry uses, so each
//! table is also gone through name by name. A new name appears here without anyone's remembering it.

mod boards;
mod formulas;
mod pieces;
mod variables;

use std::fmt::Display;

use anyhow::{Context, Result};
use trapped_knight_walker::Control;
pub(super) use variables::THE_WALK;

use super::subjects::Table;
use super::supervisor::{Failure, Supervisor, Watch, catching};

/// What stands before each case, under the word that it belongs to.
pub(super) const INDENT: &str = "  ";

/// The text of each table's snapshot.
pub(super) fn texts(tables: &[Table], supervisor: &Supervisor) -> Vec<Result<String, Failure>> {
    supervisor.run("Going through the names", Watch::Bounded, tables.to_vec(), |_| 0, text)
}

fn text(table: Table, control: &Control) -> Result<String> {
    let mut sheet = Sheet { text: format!("The table of {}", table.name()) };
    match table {
        Table::Operators => formulas::operators(&mut sheet)?,
        Table::Functions => formulas::functions(&mut sheet)?,
        Table::Boards => boards::all(&mut sheet)?,
        Table::Pieces => pieces::all(&mut sheet)?,
        Table::Variables => variables::all(&mut sheet, control)?,
    }
    Ok(sheet.text)
}

/// A snapshot that is being written: each word on a line, and its cases under that.
struct Sheet {
    text: String,
}

impl Sheet {
    /// Writes a word and its cases. If they fail or panic, the error names the word.
    fn word(&mut self, word: &str, cases: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.text += &format!("\n\n{word}");
        catching(|| cases(self)).with_context(|| format!("in `{word}`"))
    }

    fn case(&mut self, case: impl Display, value: impl Display) {
        self.text += &format!("\n{INDENT}{case}: {value}");
    }

    /// A case whose value is a list.
    fn list(&mut self, case: impl Display, values: impl IntoIterator<Item = impl Display>) {
        let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
        self.case(case, if values.is_empty() { "none".to_owned() } else { values.join(" ") });
    }
}

/// The value, or the first line of its error.
fn value_or_error(result: Result<impl Display, impl Display>) -> String {
    match result {
        Ok(value) => value.to_string(),
        Err(error) => format!("[{}]", error.to_string().lines().next().unwrap_or_default()),
    }
}
