#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod choices;
mod features;
mod ground;
mod search;

use choices::Choices;
use search::Guess;
pub use trapped_knight_walker::Setup;
use trapped_knight_walker::{Rule, Walk};

/// The most rules that are given.
pub const MAX_RULES: usize = 8;
/// How many terms past the given ones the fitting rules are followed, to see where they part.
pub const HORIZON: usize = 10_000;
/// The most guesses of one size that are walked. Those that are left have explained the first
/// choices, and are mostly variations of those that were tried.
const MAX_CONFIRMATIONS: usize = 100;
/// The work that a rider's search may spend on one step of a guess.
const MAX_SEARCH: u64 = 20_000;

/// What lies behind some squares.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inference {
    /// The board, the start and the piece under which they are a legal path.
    pub ground: Setup,
    /// The simplest walks that give every square.
    pub fitting: Vec<Setup>,
    /// For each of those, the term from 1 at which it parts from the first, within [`HORIZON`].
    pub partings: Vec<Option<usize>>,
    /// If none fits, the rule with at most one key that explains most steps.
    pub nearest: Option<Nearest>,
}

/// A rule that explains some of the steps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Nearest {
    /// Its walk.
    pub setup: Setup,
    /// How many steps were looked at, from the first.
    pub steps: usize,
    /// The steps, from 1, at which it would have gone elsewhere, given the path before them.
    pub unexplained: Vec<usize>,
}

/// Whether some numbers are the squares of a legal path, as [`infer`] needs them to be.
pub fn is_a_path(squares: &[i64]) -> bool {
    !ground::grounds(squares).is_empty()
}

/// Looks for the rule behind the numbers of some squares. `None` unless they are a legal path of a
/// simple piece on a named board, and long enough to show that.
pub fn infer(squares: &[i64]) -> Option<Inference> {
    let mut unexplained = None;
    for ground in ground::grounds(squares) {
        let Some(choices) = Choices::along(&ground, squares) else { continue };
        let fitting = fitting(&ground, &choices, squares);
        if !fitting.is_empty() {
            let partings = partings(&fitting, squares.len() + HORIZON);
            return Some(Inference { ground, fitting, partings, nearest: None });
        }
        unexplained.get_or_insert_with(|| {
            let guess = search::nearest(&choices);
            let nearest = Nearest {
                setup: walk_of(&ground, &choices, &guess),
                steps: choices.steps.len(),
                unexplained: guess.unexplained(&choices).collect(),
            };
            Inference { ground, fitting, partings: Vec::new(), nearest: Some(nearest) }
        });
    }
    unexplained
}

fn fitting(ground: &Setup, choices: &Choices, squares: &[i64]) -> Vec<Setup> {
    for parts in 0..=2 {
        let guesses = search::explaining(choices, parts).into_iter().take(MAX_CONFIRMATIONS);
        let walks = guesses.map(|guess| walk_of(ground, choices, &guess));
        let confirmed: Vec<Setup> =
            walks.filter(|setup| gives(setup, squares)).take(MAX_RULES).collect();
        if !confirmed.is_empty() {
            return confirmed;
        }
    }
    Vec::new()
}

fn walk_of(ground: &Setup, choices: &Choices, guess: &Guess) -> Setup {
    let rule = guess.applied_to(Rule::new(ground.rule().piece().clone()), choices);
    let start = choices.start.number;
    Setup::new(rule).on(ground.numbering()).starting_at(start)
}

/// The numbers along a walk, until it ends or fails.
fn numbers(setup: &Setup, mut take: impl FnMut(i64) -> bool) {
    let Ok(walk) = Walk::new(&setup.clone().with_max_search(MAX_SEARCH)) else { return };
    let _ = walk.squares().map_while(Result::ok).all(|square| take(square.number.0));
}

fn gives(setup: &Setup, squares: &[i64]) -> bool {
    let mut matched = 0;
    numbers(setup, |number| {
        let is_right = number == squares[matched];
        matched += usize::from(is_right);
        is_right && matched < squares.len()
    });
    matched == squares.len()
}

fn partings(fitting: &[Setup], length: usize) -> Vec<Option<usize>> {
    let path = |setup: &Setup| {
        let mut path = Vec::new();
        numbers(setup, |number| {
            path.push(number);
            path.len() < length
        });
        path
    };
    let [first, others @ ..] = fitting else { return Vec::new() };
    let first = if others.is_empty() { Vec::new() } else { path(first) };
    let parting = |setup: &Setup| {
        let own = path(setup);
        let shared = own.iter().zip(&first).take_while(|(one, other)| one == other).count();
        (own != first).then_some(shared + 1)
    };
    [None].into_iter().chain(others.iter().map(parting)).collect()
}
