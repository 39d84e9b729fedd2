//! Weighs the work of a filter, so that a search can bound it.
//!
//! A unit is roughly a nanosecond on a plain machine. The count depends only on what is computed, and
//! never on a clock or on what a table happens to hold, so it is the same everywhere.

use std::cell::Cell;

use trapped_knight_language::{Auditor, Expr, Function, Node, Operator, Variable, Work};
use trapped_knight_numbering::Index;

/// Below this, the functions of a number and the labels come from tables.
const TABULATED: u64 = 1 << 25;
const PER_NODE: u64 = 2;
const PER_CALL: u64 = 30;
const PER_SQUARE_PASSED: u64 = 15;

/// The work that the filter has done in one search.
pub(crate) struct Effort {
    spent: Cell<u64>,
    highest_labelled: Cell<u64>,
}

impl Effort {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { spent: Cell::new(0), highest_labelled: Cell::new(TABULATED) }
    }

    #[inline]
    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    #[inline]
    pub(crate) fn add(&self, work: u64) {
        self.spent.set(self.spent.get().wrapping_add(work));
    }

    /// The work of one evaluation on small numbers, of which no auditor is told.
    pub(crate) fn least_of(expr: &Expr) -> u64 {
        let work = |node: &Node| match node {
            Node::Apply(Operator::Call(_), _) => PER_CALL,
            _ => PER_NODE,
        };
        expr.nodes().map(work).sum()
    }

    /// To place a label, its list must be counted from the highest label before it.
    #[cold]
    fn of_label(&self, label: Variable, Index(index): Index) -> u64 {
        let passed = index.saturating_sub(self.highest_labelled.get());
        self.highest_labelled.set(self.highest_labelled.get().max(index));
        // Far beyond, a closed count is quicker.
        let closed_count = 500_000 + index.isqrt() * index.isqrt().isqrt();
        // An integer has several times as many divisors as prime factors, so fewer are counted.
        let placing =
            (2 * passed).min(closed_count) / if label == Variable::DivisorLabel { 3 } else { 1 };
        factoring(index.ilog2().into()) + placing
    }
}

impl Auditor for Effort {
    fn note(&self, work: Work) {
        self.add(match work {
            Work::Call(_, argument) if argument < TABULATED as i64 => return,
            Work::Call(function, argument) => of_call(function, argument.ilog2().into()),
            Work::Label(_, index) if index.0 < TABULATED => return,
            Work::Label(label, index) => self.of_label(label, index),
            Work::SquarePassed => PER_SQUARE_PASSED,
            // It never looks at more moves than were made.
            Work::Crossing { offset, moves_made } => {
                let length = offset.dx.unsigned_abs().max(offset.dy.unsigned_abs());
                PER_CALL + length.min(moves_made)
            }
        });
    }
}

/// A call with an argument of so many bits.
fn of_call(function: Function, bits: u64) -> u64 {
    match function {
        Function::IsPrime => 3 * bits,
        Function::Divisors
        | Function::Sigma
        | Function::Phi
        | Function::DistinctPrimes
        | Function::PrimeFactors
        | Function::LeastPrimeFactor
        | Function::LargestPrimeFactor => factoring(bits),
        _ => 0,
    }
}

/// On average, factoring takes twice as long for every seven more bits.
fn factoring(bits: u64) -> u64 {
    48 << (bits / 7)
}
