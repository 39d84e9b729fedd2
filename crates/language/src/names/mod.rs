//! The names of the rule language. The parser, its suggestions, the manual, the playground, the
//! search for a rule and the exported programs all read this one table.

mod table;

pub use table::{Fold, Function, Variable};

/// One name of the rule language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Name {
    /// How it is written, with its arguments, such as `divisors(a)`.
    pub usage: &'static str,
    /// What it means, in a line.
    pub meaning: &'static str,
    /// The same in an exported Python program. `{}` stands for all the arguments, and `{0}` for the
    /// first. It is empty for a measure, which no program takes.
    pub python: &'static str,
    /// The same in PARI/GP.
    pub pari: &'static str,
}

impl Name {
    /// Every name: the variables, the functions and then the measures.
    pub fn all() -> impl Iterator<Item = Self> {
        let variables = Variable::ALL.iter().map(|variable| variable.name());
        let functions = Function::ALL.iter().map(|function| function.name());
        let folds = Fold::ALL.iter().map(|fold| fold.name());
        variables.chain(functions).chain(folds)
    }

    /// The name alone, such as `divisors`.
    pub fn word(self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }

    /// How many arguments it takes. One in brackets may be left out, and `…` allows any more.
    pub fn arguments(self) -> std::ops::RangeInclusive<usize> {
        let Some((_, list)) = self.usage.split_once('(') else { return 0..=0 };
        let listed = list.split(',').count();
        if list.contains('…') {
            listed - 1..=usize::MAX
        } else {
            listed - list.matches('[').count()..=listed
        }
    }

    /// The position of the argument that is the base of some digits, if it has one.
    pub fn base_argument(self) -> Option<usize> {
        self.usage.split_once('(')?.1.split(',').position(|argument| argument.contains("base"))
    }
}
