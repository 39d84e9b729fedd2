//! Finds a position in the list that gives every integer's prime factors, or divisors, in turn.
//!
//! Integers are grouped in segments. The length of the list before a segment comes either from a
//! known neighbor, by sieving the segments between them, or from a closed count, whichever is
//! cheaper.

use std::collections::{BTreeMap, HashMap};

use super::totals;
use crate::factor::{Factor, factors};
use crate::sieve::recurrences::{Divisors, PrimeFactors};
use crate::sieve::segment::sieved;
use crate::sieve::{is_allowed, passes_its_trial};

const SEGMENT_LEN: u64 = 1 << 15;
const SIEVED_SEGMENTS_KEPT: usize = 128;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    PrimeFactors,
    Divisors,
}

impl Kind {
    /// What the list has for one integer, from the least.
    pub(super) fn items(self, n: u64) -> Vec<u64> {
        let mut items = if self == Self::Divisors { vec![1] } else { Vec::new() };
        for Factor { prime, exponent } in factors(n as i64).into_iter().flatten() {
            let prime = prime as u64;
            match self {
                Self::PrimeFactors => items.extend(std::iter::repeat_n(prime, exponent as usize)),
                Self::Divisors => {
                    for earlier in 0..items.len() * exponent as usize {
                        items.push(items[earlier] * prime);
                    }
                }
            }
        }
        items.sort_unstable();
        items
    }

    /// How many items each integer of a segment has.
    fn counts(self, first: u64) -> Vec<u64> {
        if !(is_allowed() && passes_its_trial()) {
            return (first..first + SEGMENT_LEN).map(|n| self.items(n).len() as u64).collect();
        }
        match self {
            Self::PrimeFactors => sieved::<PrimeFactors, 1>(first, SEGMENT_LEN as usize).collect(),
            Self::Divisors => sieved::<Divisors, 1>(first, SEGMENT_LEN as usize).collect(),
        }
    }

    /// The length of the list up to and including the items of `n`.
    fn total(self, n: u64) -> u64 {
        match self {
            Self::PrimeFactors => totals::prime_factors(n),
            Self::Divisors => totals::divisors(n),
        }
    }

    /// Roughly how many integers could be sieved in the time of [`Self::total`].
    fn cost_of_total(self, n: f64) -> f64 {
        match self {
            Self::PrimeFactors => n.powf(0.75) / 20.0,
            Self::Divisors => n.sqrt() / 3.0,
        }
    }

    /// The average number of items for an integer near `n`. It guides the search only.
    fn density(self, n: f64) -> f64 {
        match self {
            Self::PrimeFactors => n.max(16.0).ln().ln() + 1.03,
            Self::Divisors => n.max(16.0).ln() + 1.15,
        }
    }
}

pub(super) struct Listing {
    kind: Kind,
    /// Segments by the length of the list before them. Segment `s` starts at `s * SEGMENT_LEN + 1`.
    starts: BTreeMap<u64, u64>,
    /// For some segments, the running count of items after each integer.
    sieved: HashMap<u64, Vec<u32>>,
}

impl Listing {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, starts: BTreeMap::from([(0, 0)]), sieved: HashMap::new() }
    }

    /// The integer whose items include `position`, and which of its items that is.
    pub(super) fn locate(&mut self, position: u64) -> (u64, usize) {
        let (mut start, mut segment) = self.approach(position);
        while start > position {
            segment -= 1;
            start -= self.items_in(segment);
            self.starts.insert(start, segment);
        }
        while position - start >= self.items_in(segment) {
            start += self.items_in(segment);
            segment += 1;
            self.starts.insert(start, segment);
        }
        let running = self.sieve(segment);
        let item = (position - start) as u32;
        let within = running.partition_point(|&count| count <= item);
        let before = within.checked_sub(1).map_or(0, |previous| running[previous]);
        (segment * SEGMENT_LEN + 1 + within as u64, (item - before) as usize)
    }

    /// A known segment start from which sieving to `position` is the cheapest way on.
    fn approach(&mut self, position: u64) -> (u64, u64) {
        loop {
            let neighbors = self
                .starts
                .range(..=position)
                .next_back()
                .into_iter()
                .chain(self.starts.range(position..).next());
            let (&start, &segment) = neighbors
                .min_by_key(|(start, _)| start.abs_diff(position))
                .expect("segment 0 is always known");
            let here = (segment * SEGMENT_LEN) as f64;
            let gap = position as f64 - start as f64;
            let rough = here + gap / self.kind.density(here.max(gap));
            let guess = (here + gap / self.kind.density((here + rough) / 2.0)).max(0.0);
            if (guess - here).abs() < self.kind.cost_of_total(guess) + 2.0 * SEGMENT_LEN as f64 {
                return (start, segment);
            }
            let target = guess as u64 / SEGMENT_LEN;
            if self.starts.insert(self.kind.total(target * SEGMENT_LEN), target).is_some() {
                return (start, segment);
            }
        }
    }

    fn items_in(&mut self, segment: u64) -> u64 {
        u64::from(self.sieve(segment)[SEGMENT_LEN as usize - 1])
    }

    fn sieve(&mut self, segment: u64) -> &[u32] {
        if self.sieved.len() >= SIEVED_SEGMENTS_KEPT && !self.sieved.contains_key(&segment) {
            self.sieved.clear();
        }
        self.sieved.entry(segment).or_insert_with(|| {
            let counts = self.kind.counts(segment * SEGMENT_LEN + 1);
            let running = counts.into_iter().scan(0, |total, count| {
                *total += count as u32;
                Some(*total)
            });
            running.collect()
        })
    }
}
