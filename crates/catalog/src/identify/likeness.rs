//! How much two rules are alike, judging by how they are written.

use trapped_knight_language::{Name, Node, Operator};
use trapped_knight_rules::{Expr, Variable};
use trapped_knight_walker::Setup;

/// Two names are on one topic if the table of names has the same one of these in both meanings.
const TOPICS: [&str; 4] = ["divisors", "prime", "digit", "visited"];

const SAME_KEY: i32 = 16;
const OPPOSITE_KEY: i32 = 14;
const SAME_NAME: i32 = 9;
const SAME_TOPIC: i32 = 5;
const SAME_PIECE: i32 = 6;
const SAME_FILTER: i32 = 14;
/// For each other thing that one rule has and the other has not.
const UNLIKE: i32 = -2;

#[derive(Default)]
pub(super) struct Likeness {
    pub(super) score: i32,
    pub(super) reasons: Vec<String>,
    pub(super) has_same_key: bool,
}

impl Likeness {
    pub(super) fn of(ours: &Setup, theirs: &Setup) -> Self {
        let mut likeness = Self::default();
        let keys = [ours, theirs].map(|setup| setup.rule().keys().unwrap_or_default());
        let filters = [ours, theirs].map(|setup| setup.rule().filter());
        if ours.rule().piece() == theirs.rule().piece() {
            likeness.add(SAME_PIECE, "the same piece".to_owned());
        }
        likeness.has_same_key = keys[0].iter().any(|key| keys[1].contains(key));
        let is_opposed = |one: &Expr| {
            keys[1].iter().any(|other| -one.clone() == *other || *one == -other.clone())
        };
        let has_same_filter = filters[0].is_some() && filters[0] == filters[1];
        if has_same_filter {
            likeness.add(SAME_FILTER, "the same filter".to_owned());
        }
        if likeness.has_same_key {
            likeness.add(SAME_KEY, "the same key".to_owned());
        } else if keys[0].iter().any(is_opposed) {
            likeness.add(OPPOSITE_KEY, "the opposite key".to_owned());
        } else if !has_same_filter {
            likeness.compare_names(&names(ours), &names(theirs));
        }
        let differences = [
            keys[0].len() != keys[1].len(),
            filters[0].is_some() != filters[1].is_some(),
            ours.rule().keys().is_some() != theirs.rule().keys().is_some(),
            ours.numbering().layout() != theirs.numbering().layout(),
            ours.walkers() != theirs.walkers(),
            ours.visits() != theirs.visits(),
            ours.backtracks() != theirs.backtracks(),
        ];
        likeness.score += UNLIKE * differences.into_iter().map(i32::from).sum::<i32>();
        likeness
    }

    fn add(&mut self, score: i32, reason: String) {
        self.score += score;
        self.reasons.push(reason);
    }

    fn compare_names(&mut self, ours: &[Name], theirs: &[Name]) {
        let is_about =
            |names: &[Name], topic: &str| names.iter().any(|name| name.meaning.contains(topic));
        if let Some(name) = ours.iter().find(|name| theirs.contains(name)) {
            self.add(SAME_NAME, format!("`{}` too", name.word()));
        } else if let Some(topic) =
            TOPICS.iter().find(|topic| is_about(ours, topic) && is_about(theirs, topic))
        {
            self.add(SAME_TOPIC, format!("a kindred idea ({topic})"));
        }
    }
}

/// The names in its keys and filter, but for `n`, which every rule has.
fn names(setup: &Setup) -> Vec<Name> {
    let name = |node: &Node| match node {
        Node::Variable(variable) if *variable != Variable::N => Some(variable.name()),
        Node::Apply(Operator::Call(function), _) => Some(function.name()),
        _ => None,
    };
    setup.rule().expressions().flat_map(Expr::nodes).filter_map(name).collect()
}
