//! The options that define a sequence, which most commands share.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use trapped_knight::catalog::{Definition, DefinitionError, Entry, Sequence};
use trapped_knight::oeis::ANumber;
use trapped_knight::walker::Setup;

use crate::output::note;

const WALK: &str = "The walk";
const TERMS: &str = "Its terms";
const SWEEP: &str = "A sweep of many walks";

/// Declares each option once, as a flag and as the key of a [`Definition`].
macro_rules! options {
    ($($(#[$help:meta])* $heading:ident: $field:ident = $key:literal $value:literal,)*) => {
        #[derive(clap::Args)]
        #[group(skip)]
        pub(crate) struct Options {
            /// An A-number such as A316667. Options override it. With nothing, the classic knight
            #[arg(value_name = "WALK")]
            id: Option<ANumber>,
            /// A rule file (TOML) in place of an A-number
            #[arg(long, value_name = "FILE", conflicts_with = "id", help_heading = WALK)]
            rule: Option<PathBuf>,
            /// Follow the entry's wording, where its published terms do not
            #[arg(long, help_heading = WALK)]
            as_worded: bool,
            $(
                $(#[$help])*
                #[arg(long = $key, value_name = $value, allow_hyphen_values = true, help_heading = $heading)]
                $field: Option<String>,
            )*
            /// A parameter and its range, both ends included. Repeat it for nested ranges
            #[arg(long, value_name = "K=A..B", help_heading = SWEEP)]
            over: Vec<String>,
            /// Print each value once, in increasing order
            #[arg(long, help_heading = SWEEP)]
            distinct: bool,
        }

        impl Options {
            fn flags(&self) -> Vec<(&'static str, &str)> {
                let single = [$(($key, self.$field.as_deref())),*, ("distinct", self.distinct.then_some("true"))];
                let ranges = self.over.iter().map(|range| ("over", range.as_str()));
                single.into_iter().filter_map(|(key, text)| Some((key, text?))).chain(ranges).collect()
            }
        }
    };
}

options! {
    /// knight (default), king, wazir, ferz, dabbaba, alfil, camel, zebra, giraffe or '(a,b)'; join with +
    WALK: piece = "piece" "PIECE",
    /// square-spiral (default), diamond-spiral, hex-spiral, two-arm-spiral, four-arm-spiral,
    /// quadrant-antidiagonal, quadrant-zigzag, quadrant-shells, quadrant-spiral, halfplane-arches or halfplane-zigzag
    WALK: board = "board" "BOARD",
    /// The number of the board's first square: 1 (default) or 0
    WALK: first_number = "first-number" "N",
    /// Squares above N do not exist
    WALK: last_number = "last-number" "N",
    /// The starting square's number (default: the first)
    WALK: start = "start" "N",
    /// Keys such as 'divisors(n), -x', compared in order; the least wins, and n is always the last key
    WALK: prefer = "prefer" "KEYS",
    /// A built-in way to choose, in place of --prefer: a330189
    WALK: chooser = "chooser" "NAME",
    /// A target is legal only where this is not 0
    WALK: only = "only" "EXPR",
    /// stop (default) or backtrack
    WALK: when_stuck = "when-stuck" "WHAT",
    /// Visits allowed per square (default: 1)
    WALK: visits = "visits" "K",
    /// Pieces that take turns on one board (default: 1)
    WALK: walkers = "walkers" "K",
    /// Count and print only the moves of walker I, from 1
    WALK: walker = "walker" "I",
    /// all-stuck (default) or first-stuck
    WALK: until = "until" "WHEN",
    /// The step limit (default: 1e7), or none
    WALK: max_steps = "max-steps" "N",
    /// What to print for each square (default: n)
    TERMS: print = "print" "EXPR",
    /// path (default), unvisited or dead-ends
    TERMS: list = "list" "LIST",
    /// The first index (default: 1)
    TERMS: offset = "offset" "N",
    /// The most terms that bfile prints
    TERMS: terms = "terms" "N",
    /// Each walk's value, from steps (default), last, x, y, largest, trapped and the parameters
    SWEEP: report = "report" "EXPR",
    /// Keep only the walks where this is not 0
    SWEEP: keep = "where" "EXPR",
    /// What to print for a walk that stopped at its step limit
    SWEEP: at_limit = "at-limit" "VALUE",
}

/// What the options amount to.
pub(crate) struct Chosen {
    pub(crate) entry: Option<Entry>,
    /// How the user named it, for captions and messages.
    pub(crate) name: String,
    /// Whether it is a catalog entry with nothing changed.
    pub(crate) is_published: bool,
    pub(crate) definition: Definition,
    pub(crate) sequence: Sequence,
}

pub(crate) fn find_entry(id: ANumber) -> Result<Entry> {
    Entry::find(id).map_err(|error| match error {
        DefinitionError::UnknownEntry(_) => {
            anyhow!("{error}; `trapped-knight list` shows the entries")
        }
        error => error.into(),
    })
}

pub(crate) fn read_rule(path: &Path) -> Result<Definition> {
    let read = || anyhow::Ok(Definition::read(File::open(path)?)?);
    read().with_context(|| format!("cannot read the rule file {}", path.display()))
}

pub(crate) fn as_worded(entry: Option<&Entry>) -> Result<Definition> {
    let entry = entry.context("`as-worded` needs an A-number")?;
    entry
        .as_worded
        .clone()
        .with_context(|| format!("{} has no other reading: its terms follow its wording", entry.id))
}

impl Options {
    /// Uses this entry, unless the options already say which walk is meant.
    pub(crate) fn default_to(&mut self, id: Option<ANumber>) {
        if self.rule.is_none() && self.flags().iter().all(|(key, _)| *key == "max-steps") {
            self.id = self.id.or(id);
        }
    }

    pub(crate) fn has_flag(&self, key: &str) -> bool {
        self.flags().iter().any(|(given, _)| *given == key)
    }

    /// `base` with the flags on top.
    pub(crate) fn overriding(&self, base: &Definition) -> Result<Definition> {
        let mut flags = Definition::default();
        self.flags().into_iter().try_for_each(|(key, text)| flags.set(key, text))?;
        Ok(base.overlaid(&flags))
    }

    pub(crate) fn resolve(&self) -> Result<Chosen> {
        let entry = self.id.map(find_entry).transpose()?;
        let (base, name) = match (&entry, &self.rule) {
            (entry, _) if self.as_worded => (
                as_worded(entry.as_ref())?,
                entry.iter().map(|entry| format!("{} as worded", entry.id)).collect(),
            ),
            (Some(entry), _) => (entry.definition.clone(), entry.id.to_string()),
            (_, Some(path)) => (read_rule(path)?, path.display().to_string()),
            _ if self.flags().is_empty() => {
                (Definition::default(), "the classic knight".to_owned())
            }
            _ => (Definition::default(), "the given rule".to_owned()),
        };
        let definition = self.overriding(&base)?;
        let sequence = definition.compile()?;
        if let Some(Entry { id, erratum: Some(erratum), .. }) =
            entry.as_ref().filter(|_| !self.as_worded)
        {
            note(format_args!("{id} has an erratum. {erratum}"));
        }
        let is_changed = definition != base && (entry.is_some() || self.rule.is_some());
        Ok(Chosen {
            is_published: entry.as_ref().is_some_and(|entry| entry.definition == definition),
            name: if is_changed { format!("{name} with changes") } else { name },
            entry,
            definition,
            sequence,
        })
    }
}

impl Chosen {
    /// The one walk, for a command that cannot take a sweep.
    pub(crate) fn setup(&self) -> Result<&Setup> {
        let Some(setup) = self.sequence.setup() else {
            bail!("{} is a sweep of many walks; use `bfile` for its terms, or `sweep`", self.name);
        };
        Ok(setup)
    }
}
