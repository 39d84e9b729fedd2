//! The words of a rule that a reader of its picture may not know.

use trapped_knight_language::{Name, Node, Operator};
use trapped_knight_rules::{Expr, Slide, Variable};
use trapped_knight_walker::Setup;

use crate::Style;

/// A word, and what it means.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Gloss {
    pub(crate) word: String,
    pub(crate) meaning: String,
}

const TO_FIRST: &str = "Along each line the piece may go only to the nearest square that passes the filter, and a visited square closes the line";
const CLEAR: &str = "Along each line the piece may go to any square before the first visited one";
const BACKTRACK: &str = "A piece with no legal target steps back to the square that it came from";

/// The names in an expression, but for those that the picture itself shows.
pub(super) fn names(expr: &Expr) -> impl Iterator<Item = Name> {
    expr.nodes().filter_map(|node| match node {
        Node::Variable(Variable::N) => None,
        Node::Variable(variable) => Some(variable.name()),
        Node::Apply(Operator::Call(function), _) => Some(function.name()),
        _ => None,
    })
}

pub(crate) fn glossary<'a>(setups: impl Iterator<Item = &'a Setup>, style: &Style) -> Vec<Gloss> {
    let mut glosses = Vec::new();
    let mut add = |word: &str, meaning: &str| {
        let gloss =
            Gloss { word: word.to_owned(), meaning: meaning.trim_end_matches('.').to_owned() };
        if !glosses.contains(&gloss) && !meaning.is_empty() {
            glosses.push(gloss);
        }
    };
    let mut all_names = Vec::new();
    for setup in setups {
        let rule = setup.rule();
        if let Some(chooser) = rule.chooser() {
            add(&format!("chooser {}", chooser.name()), chooser.description());
            all_names.push(Variable::VisitedNeighbors.name());
        }
        match rule.slide() {
            Slide::ToFirst => add(Slide::ToFirst.name(), TO_FIRST),
            Slide::Clear => add(Slide::Clear.name(), CLEAR),
            _ => {}
        }
        if setup.backtracks() {
            add("backtrack", BACKTRACK);
        }
        all_names.extend(rule.expressions().flat_map(names));
    }
    let uncaptioned = style.dots.iter().filter(|dot| dot.caption.is_none()).map(|dot| &dot.expr);
    all_names.extend(style.label.iter().chain(&style.mark).chain(uncaptioned).flat_map(names));
    for name in all_names {
        add(name.usage, name.meaning);
    }
    glosses
}
