//! The table of the options that define a sequence. The command's flags, a rule file's keys, the
//! playground's form and Python's keywords all come from it, so a new option needs only a row here
//! and the code that uses it.

use trapped_knight_numbering::Board;

/// One option.
#[derive(Clone, Copy, Debug)]
pub struct OptionRow {
    /// Its name in a rule file. Its flag has `--` in front, and its Python keyword has `_` for `-`.
    pub name: &'static str,
    /// What it is about.
    pub group: Group,
    /// What its value is.
    pub kind: Kind,
    /// What stands for its value in help, such as `N`.
    pub placeholder: &'static str,
    /// What it means when it is left out, as it would be typed. Empty if nothing can be typed for that.
    pub default: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
}

/// What an option is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Group {
    /// Which moves are made.
    Rule,
    /// Which terms a walk gives, and how many.
    Terms,
    /// Many walks at once.
    Sweep,
    /// How a question is answered. Such an option is no part of a definition.
    Answer,
}

/// What an option's value is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// It is there or not.
    Switch,
    /// An integer, or in a sweep an expression in the parameters.
    Integer,
    /// A square's number, or its x and y.
    Square,
    /// A piece.
    Piece,
    /// One of these words.
    Word(fn() -> Vec<&'static str>),
    /// One expression.
    Expr,
    /// Expressions separated by commas.
    Exprs,
    /// A parameter and its values. It can be repeated.
    Range,
    /// A name and a file. It can be repeated.
    Function,
    /// Any text.
    Text,
    /// Any text. It can be repeated.
    Texts,
}

impl Kind {
    /// Whether the option can be given more than once.
    pub fn is_repeatable(self) -> bool {
        matches!(self, Self::Range | Self::Function | Self::Texts)
    }

    /// Whether its value is written in the rule language.
    pub fn is_in_the_language(self) -> bool {
        matches!(
            self,
            Self::Integer | Self::Square | Self::Piece | Self::Expr | Self::Exprs | Self::Range
        )
    }
}

impl OptionRow {
    /// A row with no default.
    pub const fn new(
        name: &'static str,
        group: Group,
        kind: Kind,
        placeholder: &'static str,
        help: &'static str,
    ) -> Self {
        Self { name, group, kind, placeholder, default: "", help }
    }

    /// The same row with a default.
    #[must_use]
    pub const fn or(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    /// The row of [`OPTIONS`] with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        OPTIONS.iter().find(|row| row.name == name)
    }
}

fn boards() -> Vec<&'static str> {
    Board::ALL.iter().map(|board| board.name()).collect()
}

/// Every option of a definition, in the order that rule files are written in.
#[rustfmt::skip]
pub const OPTIONS: &[OptionRow] = {
    use Group::{Rule, Sweep, Terms};
    use Kind::*;
    type Row = OptionRow;
    &[
        Row::new("function", Rule, Function, "NAME=FILE",
            "Lets expressions call NAME(i), the term of a b-file at index i"),
        Row::new("board", Rule, Word(boards), "BOARD",
            "How the squares are numbered").or("square-spiral"),
        Row::new("first-number", Rule, Integer, "N",
            "The number on the board's first square, from 0 up").or("1"),
        Row::new("last-number", Rule, Integer, "N",
            "Squares above this number do not exist"),
        Row::new("piece", Rule, Piece, "PIECE",
            "A name such as camel, king or queen, a leap such as (1,4), rider(a,b), block(r) or anywhere. Join pieces with +").or("knight"),
        Row::new("slide", Rule, Word(|| trapped_knight_rules::Slide::ALL.map(|slide| slide.name()).to_vec()), "HOW",
            "Whether a rider slides over anything, only to the first square that passes the filter, or only while its line is clear of visited squares").or("over"),
        Row::new("reach", Rule, Integer, "N",
            "A rider leaps at most this many times, and anywhere goes at most this far in x and in y"),
        Row::new("start", Rule, Square, "N",
            "The starting square, as its number or as (x,y). Without it, the board's first"),
        Row::new("prefer", Rule, Exprs, "KEYS",
            "Keys such as divisors(n), compared in order. The least wins, so a minus prefers the greatest. The last key is always n").or("n"),
        Row::new("chooser", Rule, Word(|| vec!["a330189"]), "NAME",
            "A built-in procedure that picks the move in place of keys"),
        Row::new("only", Rule, Expr, "EXPR",
            "A filter: a target is legal only where this is not 0"),
        Row::new("when-stuck", Rule, Word(|| vec!["stop", "backtrack"]), "WHAT",
            "What a piece with no target does. A retreat is a step, and not a visit").or("stop"),
        Row::new("visits", Rule, Integer, "K",
            "How often each square may be visited, up to 255. Starting uses one visit").or("1"),
        Row::new("walkers", Rule, Integer, "K",
            "How many pieces start together and take turns, up to 10000").or("1"),
        Row::new("walker", Rule, Integer, "I",
            "Count and print only the moves of this walker, from 1"),
        Row::new("until", Rule, Word(|| vec!["all-stuck", "first-stuck"]), "WHEN",
            "When a walk with several walkers ends").or("all-stuck"),
        Row::new("max-steps", Terms, Integer, "N",
            "The step limit, or none").or("1e7"),
        Row::new("over", Sweep, Range, "K=A..B",
            "A parameter and its values, as in k=1..100, k=2,3,10 or k=1..99 by 2. Repeat it for nested ranges"),
        Row::new("where", Sweep, Expr, "EXPR",
            "Keep only the walks where this is not 0"),
        Row::new("report", Terms, Exprs, "EXPRS",
            "What to say of a whole walk: steps, last, x, y, largest, trapped, or measures such as count(is_prime(n))"),
        Row::new("at-limit", Sweep, Expr, "VALUE",
            "What to report for a walk that stopped at a limit, or was proved endless"),
        Row::new("at-limit-where", Sweep, Expr, "EXPR",
            "Report that value for a walk at a limit only where this is not 0"),
        Row::new("distinct", Sweep, Switch, "",
            "Give each value once, in increasing order"),
        Row::new("prove", Sweep, Switch, "",
            "Try to prove that walks which last are endless, and stop them there"),
        Row::new("list", Terms, Word(|| vec!["path", "unvisited", "dead-ends", "records", "arrivals"]), "LIST",
            "Which squares give the terms").or("path"),
        Row::new("print", Terms, Exprs, "EXPRS",
            "What to print for each square, such as x, y").or("n"),
        Row::new("offset", Terms, Integer, "N",
            "The first index").or("1"),
        Row::new("walk-offset", Sweep, Integer, "N",
            "The index of each walk's start, for first(…), peak(…) and max_index. Without it, the offset"),
        Row::new("terms", Terms, Integer, "N",
            "The most terms that a b-file has. It never shortens the walk"),
    ]
};
