//! The options that define a sequence, which most commands share.

use std::path::PathBuf;

use crate::catalog::Definition;
use anyhow::Result;

use crate::cli::chosen::{Chosen, Source};

const WALK: &str = "The walk";
const TERMS: &str = "Its terms";
const SWEEP: &str = "A sweep of many walks";

/// Declares each option once, as a flag and as the key of a [`Definition`].
macro_rules! options {
    ($($(#[$help:meta])* $heading:ident: $field:ident = $key:literal $value:literal,)*) => {
        #[derive(clap::Args)]
        #[group(skip)]
        pub(crate) struct Flags {
            /// A rule file (TOML) in place of an A-number
            #[arg(long, value_name = "FILE", help_heading = WALK)]
            rule: Option<PathBuf>,
            /// Follow the entry's wording, where its published terms do not
            #[arg(long, help_heading = WALK)]
            as_worded: bool,
            $(
                $(#[$help])*
                #[arg(long = $key, value_name = $value, allow_hyphen_values = true, help_heading = $heading)]
                $field: Option<String>,
            )*
            /// Lets expressions call NAME(i), the term of a b-file at index i. Repeatable
            #[arg(long, value_name = "NAME=FILE", help_heading = WALK)]
            function: Vec<String>,
            /// Follow the rules step by step, with no kernel and no shared work
            #[arg(long, help_heading = WALK)]
            no_kernels: bool,
            /// A parameter and its range, both ends included. Repeat it for nested ranges
            #[arg(long, value_name = "K=A..B", help_heading = SWEEP)]
            over: Vec<String>,
            /// Print each value once, in increasing order
            #[arg(long, help_heading = SWEEP)]
            distinct: bool,
            /// Try to prove that walks which last are endless, and stop them there
            #[arg(long, help_heading = SWEEP)]
            prove: bool,
        }

        impl Flags {
            fn given(&self) -> Vec<(&'static str, &str)> {
                let single = [$(($key, self.$field.as_deref())),*, ("distinct", self.distinct.then_some("true")), ("prove", self.prove.then_some("true"))];
                let ranges = self.over.iter().map(|range| ("over", range.as_str()));
                let functions = self.function.iter().map(|function| ("function", function.as_str()));
                single.into_iter().filter_map(|(key, text)| Some((key, text?))).chain(ranges).chain(functions).collect()
            }
        }
    };
}

options! {
    /// knight (default), king, wazir, ferz, dabbaba, alfil, camel, zebra, giraffe, '(a,b)', rook, bishop,
    /// queen, nightrider, 'rider(a,b)', 'block(r)' or anywhere; join with +
    WALK: piece = "piece" "PIECE",
    /// How a rider slides: over (default) anything, or to-first square that passes --only
    WALK: slide = "slide" "HOW",
    /// How far a rider or `anywhere` looks (default: 10000 leaps, or 2000 squares in x and y)
    WALK: reach = "reach" "N",
    /// square-spiral (default), diamond-spiral, hex-spiral, two-arm-spiral, four-arm-spiral,
    /// quadrant-antidiagonal, quadrant-zigzag, quadrant-shells, quadrant-spiral, halfplane-arches or halfplane-zigzag
    WALK: board = "board" "BOARD",
    /// The number of the board's first square, from 0 up (default: 1)
    WALK: first_number = "first-number" "N",
    /// Squares above N do not exist
    WALK: last_number = "last-number" "N",
    /// The starting square, as its number or '(x,y)' (default: the first)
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
    /// What to print for each square, such as 'x, y' (default: n)
    TERMS: print = "print" "EXPR",
    /// path (default), unvisited, dead-ends, records or arrivals
    TERMS: list = "list" "LIST",
    /// The first index (default: 1)
    TERMS: offset = "offset" "N",
    /// The most terms that bfile prints
    TERMS: terms = "terms" "N",
    /// What `walk` prints, or a sweep for each walk: steps (default), last, x, y, largest, trapped,
    /// or measures such as 'count(is_prime(n))'
    TERMS: report = "report" "EXPR",
    /// Keep only the walks where this is not 0
    SWEEP: keep = "where" "EXPR",
    /// What to print for a walk that stopped at its step limit
    SWEEP: at_limit = "at-limit" "VALUE",
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Options {
    /// An A-number such as A316667, or a rule file. Options override it. With nothing, the classic knight
    #[arg(value_name = "WALK", conflicts_with = "rule")]
    pub(crate) walk: Option<String>,
    #[command(flatten)]
    pub(crate) flags: Flags,
}

impl Options {
    /// Reads and checks the definition, and says on stderr what a user should know about it.
    pub(crate) fn resolve(&self) -> Result<Chosen> {
        self.flags.choose(self.walk.as_deref()).inspect(Chosen::advise)
    }
}

impl Flags {
    /// Whether they say which walk is meant, and not only how far to follow it.
    pub(crate) fn name_a_walk(&self) -> bool {
        self.rule.is_some() || self.given().iter().any(|(key, _)| *key != "max-steps")
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.given().iter().any(|(given, _)| *given == key)
    }

    pub(crate) fn definition(&self) -> Result<Definition> {
        let mut flags = Definition::default();
        self.given().into_iter().try_for_each(|(key, text)| flags.set(key, text))?;
        Ok(flags)
    }

    /// The walk of this name, or of `--rule`, with the flags on top.
    pub(crate) fn choose(&self, walk: Option<&str>) -> Result<Chosen> {
        let source = match (walk, &self.rule) {
            (Some(name), _) => Source::named(name)?,
            (_, Some(path)) => Source::File(path.clone()),
            _ => Source::Nothing,
        };
        Chosen::new(source, self.as_worded, &self.definition()?, self.no_kernels)
    }

    /// The walk that `--versus` names. The flags apply to both readings of one entry, so that only
    /// the wording differs, and to no other walk.
    pub(crate) fn choose_other(&self, name: &str, first: &Chosen) -> Result<Chosen> {
        if name != "as-worded" {
            return Chosen::new(
                Source::named(name)?,
                false,
                &Definition::default(),
                self.no_kernels,
            );
        }
        let source = first.entry.as_ref().map_or(Source::Nothing, |entry| Source::Entry(entry.id));
        let other = Chosen::new(source, true, &self.definition()?, self.no_kernels)?;
        Ok(Chosen { name: "as worded".to_owned(), ..other })
    }
}
