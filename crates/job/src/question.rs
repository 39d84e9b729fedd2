//! The questions that a job answers, and the options that each one takes.

use trapped_knight_catalog::{Group, Kind, OPTIONS, OptionRow};
use trapped_knight_language::suggest;
use trapped_knight_oeis::Format;

use crate::JobError;

/// Something that can be asked of a [`Job`](crate::Job).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// How a walk ends.
    Walk,
    /// The terms of the b-file.
    Terms,
    /// The listed squares as a table.
    Path,
    /// A sweep's rows.
    Sweep,
    /// What an entry usually states.
    Facts,
    /// Why a step is taken.
    Explain,
    /// Where two walks part.
    Diff,
    /// The numbered board.
    Board,
    /// The rule file.
    Show,
    /// A picture.
    Draw,
    /// Whether some terms follow the rule.
    Check,
    /// What gives some terms, or the rule's walk.
    Identify,
    /// A proof about the walk.
    Prove,
    /// How each of many rules ends.
    Survey,
    /// The rule as a program.
    Program,
}

/// An option that says how to answer, and the questions that take it.
struct AnswerOption {
    row: OptionRow,
    /// Empty if every question takes it.
    questions: &'static [Question],
}

const fn option(
    name: &'static str,
    kind: Kind,
    placeholder: &'static str,
    questions: &'static [Question],
    help: &'static str,
) -> AnswerOption {
    AnswerOption { row: OptionRow::new(name, Group::Answer, kind, placeholder, help), questions }
}

impl AnswerOption {
    const fn or(self, default: &'static str) -> Self {
        Self { row: self.row.or(default), ..self }
    }
}

fn formats() -> Vec<&'static str> {
    Format::ALL.iter().map(|format| format.name()).collect()
}

/// The table of options goes on here from the catalog's, which has those of a definition.
#[rustfmt::skip]
const ANSWER_OPTIONS: &[AnswerOption] = {
    use Kind::*;
    use Question::*;
    &[
        option("step", Integer, "N", &[Explain],
            "The step, from 1. Step N gives the term after the first N"),
        option("versus", Text, "WALK", &[Diff, Draw],
            "A second walk: an A-number, a rule file, as-worded, or options to lay over the first, such as \"--piece camel\""),
        option("radius", Integer, "R", &[Board],
            "How far to go from the origin, up to 1000").or("5"),
        option("lines", Switch, "", &[Board],
            "Join the squares in order of number"),
        option("format", Word(formats), "FORMAT", &[Check, Identify],
            "How to read the terms, whatever they look like"),
        option("column", Text, "NAME|N", &[Check, Identify],
            "The column of a table that holds the terms, by its heading or its number from 1"),
        option("each", Texts, "OPTION=A;B", &[Survey],
            "An option and the values to try, such as piece='knight; camel'. Repeat it for every combination"),
        option("language", Word(|| vec!["python", "pari"]), "LANGUAGE", &[Program],
            "The language of the program").or("python"),
        option("size", Text, "W|WxH", &[Draw],
            "The width in pixels, or the width and the height").or("1200"),
        option("theme", Word(|| vec!["light", "dark"]), "THEME", &[Draw],
            "The background").or("light"),
        option("title", Text, "TEXT", &[Draw],
            "A heading for the caption"),
        option("crop", Text, "R|X1,Y1,X2,Y2", &[Draw],
            "Show only the squares within R of the origin, or between two corners"),
        option("steps", Text, "A..B", &[Draw],
            "Draw only these steps. Either end may be left out"),
        option("mark", Expr, "EXPR", &[Draw],
            "Tint the squares where this is not 0, such as is_prime(n)"),
        option("dot", Texts, "COLOR=EXPR", &[Draw],
            "Put a dot on the path where EXPR is not 0. Words after a # are its caption, and none hides an entry's own dots"),
        option("plot", Switch, "", &[Draw],
            "Draw the terms against their index, in place of the board"),
        option("threads", Integer, "N", &[Terms, Sweep, Draw, Survey],
            "How many threads walk at once. Without it, one for each core"),
        option("rule", Text, "FILE", &[],
            "A rule file (TOML) in place of an A-number"),
        option("as-worded", Switch, "", &[],
            "Follow the entry's wording, where its published terms do not"),
        option("no-kernels", Switch, "", &[],
            "Take every step by the plain definition, with no fast path and no shared work"),
        option("max-memory", Text, "SIZE", &[],
            "Stop rather than use more than this, such as 512M or 2G. Without it, half of what the process may use"),
    ]
};

impl Question {
    /// Every question.
    pub const ALL: &[Self] = {
        use Question::*;
        &[
            Walk, Terms, Path, Sweep, Facts, Explain, Diff, Board, Show, Draw, Check, Identify,
            Prove, Survey, Program,
        ]
    };

    /// Its name in lower case.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The options that it takes: its own first, and then those of a definition.
    pub fn options(self) -> impl Iterator<Item = &'static OptionRow> {
        let takes = move |option: &&AnswerOption| {
            option.questions.is_empty() || option.questions.contains(&self)
        };
        ANSWER_OPTIONS.iter().filter(takes).map(|option| &option.row).chain(OPTIONS)
    }

    /// Its option of this name.
    pub fn option(self, name: &str) -> Result<&'static OptionRow, JobError> {
        find(name, self.options())
    }
}

pub(crate) fn every_option() -> impl Iterator<Item = &'static OptionRow> {
    ANSWER_OPTIONS.iter().map(|option| &option.row).chain(OPTIONS)
}

pub(crate) fn find(
    name: &str,
    rows: impl Iterator<Item = &'static OptionRow>,
) -> Result<&'static OptionRow, JobError> {
    let rows: Vec<&OptionRow> = rows.collect();
    rows.iter().copied().find(|row| row.name == name).ok_or_else(|| {
        let names: Vec<&str> = rows.iter().map(|row| row.name).collect();
        JobError::UnknownOption(name.to_owned(), suggest(name, &names))
    })
}
