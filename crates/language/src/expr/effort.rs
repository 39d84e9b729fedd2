//! Counts the work of the names whose cost grows with their arguments, so that a search can bound it.
//!
//! A unit is roughly a nanosecond on a plain machine. The count depends only on what is computed, and
//! never on a clock or on what a table happens to hold, so it is the same everywhere.

use std::cell::Cell;

use trapped_knight_numbering::{Index, Offset};

use super::{Expr, Node, Operator};
use crate::{Function, Variable};

/// Below this, the functions of a number and the labels come from tables.
const TABULATED: u64 = 1 << 25;
const PER_NODE: u64 = 2;
const PER_CALL: u64 = 30;
const PER_SQUARE_PASSED: u64 = 15;

thread_local! {
    static SPENT: Cell<u64> = const { Cell::new(0) };
    static HIGHEST_LABELLED: Cell<u64> = const { Cell::new(TABULATED) };
}

/// The work that expressions do on this thread. Only one may be in use at a time.
#[derive(Debug)]
pub struct Effort(());

impl Effort {
    /// Starts counting from 0.
    #[inline]
    pub fn begin() -> Self {
        SPENT.set(0);
        HIGHEST_LABELLED.set(TABULATED);
        Self(())
    }

    /// The work so far.
    #[inline]
    pub fn spent(&self) -> u64 {
        SPENT.get()
    }

    /// Counts work that the caller knows of, such as an expression's [least](Self::least_of).
    #[inline]
    pub fn add(&self, work: u64) {
        add(work);
    }

    /// The work of one evaluation on small numbers, which does not count itself.
    pub fn least_of(expr: &Expr) -> u64 {
        let work = |node: &Node| match node {
            Node::Apply(Operator::Call(_), _) => PER_CALL,
            _ => PER_NODE,
        };
        expr.nodes().map(work).sum()
    }
}

#[inline]
fn add(work: u64) {
    SPENT.set(SPENT.get().wrapping_add(work));
}

/// Counts a call of a function with one argument.
#[inline]
pub(super) fn count_call(function: Function, argument: i64) {
    if argument < TABULATED as i64 {
        return;
    }
    let bits = u64::from(argument.ilog2());
    match function {
        Function::IsPrime => add(3 * bits),
        Function::Divisors
        | Function::Sigma
        | Function::Phi
        | Function::DistinctPrimes
        | Function::PrimeFactors
        | Function::LeastPrimeFactor
        | Function::LargestPrimeFactor => add(factoring(bits)),
        _ => {}
    }
}

/// On average, factoring takes twice as long for every seven more bits.
fn factoring(bits: u64) -> u64 {
    48 << (bits / 7)
}

/// Counts a label. To place it, the list must be counted from the highest label before it.
pub(super) fn count_label(label: Variable, index: Index) {
    if index.0 < TABULATED {
        return;
    }
    let passed = index.0.saturating_sub(HIGHEST_LABELLED.get());
    HIGHEST_LABELLED.set(HIGHEST_LABELLED.get().max(index.0));
    // Far beyond, a closed count is quicker.
    let closed_count = 500_000 + index.0.isqrt() * index.0.isqrt().isqrt();
    // An integer has several times as many divisors as prime factors, so fewer are counted.
    let placing =
        (2 * passed).min(closed_count) / if label == Variable::DivisorLabel { 3 } else { 1 };
    add(factoring(index.0.ilog2().into()) + placing);
}

/// Counts a look at one of the squares that a move passes over.
#[inline]
pub(super) fn count_square_passed() {
    add(PER_SQUARE_PASSED);
}

/// Counts the search for earlier moves along a move. It never looks at more moves than were made.
#[inline]
pub(super) fn count_crossing(offset: Offset, moves_made: u64) {
    let length = offset.dx.unsigned_abs().max(offset.dy.unsigned_abs());
    add(PER_CALL + length.min(moves_made));
}
