//! What the form is built from: the options, the language's names and the entries.

use std::collections::BTreeMap;

use serde::Serialize;
use trapped_knight::catalog::{Entry, Group, Kind, OPTIONS, OptionRow};
use trapped_knight::rules::{Function, Offset, Piece, Variable};

use crate::Mistake;

#[derive(Serialize)]
pub(crate) struct Form {
    fields: Vec<Field>,
    names: Vec<Name>,
    pieces: Vec<Name>,
    entries: Vec<Listed>,
}

#[derive(Serialize)]
struct Field {
    name: &'static str,
    help: &'static str,
    default: &'static str,
    /// What it may be, if it is one of a few words.
    words: Vec<&'static str>,
    /// The list that its suggestions come from, if any.
    suggests: Option<&'static str>,
}

#[derive(Serialize)]
struct Name {
    usage: &'static str,
    meaning: String,
}

#[derive(Serialize)]
struct Listed {
    id: String,
    title: String,
    options: BTreeMap<&'static str, String>,
}

/// The options of a single walk and its terms that need no file.
pub(crate) fn fields() -> impl Iterator<Item = &'static OptionRow> {
    OPTIONS
        .iter()
        .filter(|row| row.group != Group::Sweep && !["function", "report"].contains(&row.name))
}

/// The entries that the form can hold.
pub(crate) fn entries() -> Result<Vec<Entry>, Mistake> {
    let fits = |entry: &Entry| {
        entry.definition.options().all(|(name, _)| fields().any(|row| row.name == name))
    };
    Ok(Entry::all()?.into_iter().filter(fits).collect())
}

impl Form {
    pub(crate) fn new() -> Result<Self, Mistake> {
        let field = |row: &OptionRow| Field {
            name: row.name,
            help: row.help,
            default: row.default,
            words: if let Kind::Word(words) = row.kind { words() } else { Vec::new() },
            suggests: match row.kind {
                Kind::Piece => Some("pieces"),
                Kind::Expr | Kind::Exprs => Some("names"),
                _ => None,
            },
        };
        let variables = Variable::ALL.iter().map(|variable| variable.name());
        let names = variables.chain(Function::ALL.iter().map(|function| function.name()));
        let listed = |entry: Entry| Listed {
            id: entry.id.to_string(),
            options: entry
                .definition
                .options()
                .map(|(name, text)| (name, text.to_owned()))
                .collect(),
            title: entry.title,
        };
        Ok(Self {
            fields: fields().map(field).collect(),
            names: names
                .map(|name| Name { usage: name.usage, meaning: name.meaning.to_owned() })
                .collect(),
            pieces: Piece::names()
                .map(|usage| Name { usage, meaning: how_it_moves(usage) })
                .collect(),
            entries: entries()?.into_iter().map(listed).collect(),
        })
    }
}

fn how_it_moves(name: &str) -> String {
    let Ok(piece) = Piece::named(Default::default(), name) else { return String::new() };
    let phrase = |verb: &str, moves: &[Offset]| {
        let leaps = moves.iter().filter(|leap| 0 <= leap.dx && leap.dx <= leap.dy);
        let leaps: Vec<String> = leaps.map(ToString::to_string).collect();
        (!leaps.is_empty()).then(|| format!("{verb} {} in any direction", leaps.join(" or ")))
    };
    match [phrase("Repeats", piece.lines()), phrase("Leaps", piece.moves())] {
        [Some(rides), Some(leaps)] => format!("{rides}, or {}", leaps.to_lowercase()),
        [rides, leaps] => rides.or(leaps).unwrap_or("Goes to any square".to_owned()),
    }
}
