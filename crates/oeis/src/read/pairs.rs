//! Numbers in twos, each pair joined as the first is: `a(1) = 1`, `(1, 1)` or `1 -> 1`.

use super::Problem;
use super::error::excerpt;
use super::fields::{has_ellipsis, integer};
use super::found::Found;
use super::scan::{Item, Scanner, depth_change};
use super::selection::Selector;

/// How many numbers are looked at, to tell pairs from a list.
const SAMPLED: usize = 140;

#[derive(Debug, Default)]
pub(super) struct Pairs {
    scanner: Scanner,
    joint: String,
    /// The first of a pair, while the second is awaited.
    first: Option<String>,
    depth: i64,
}

/// The opening of a text that may be pairs.
pub(super) struct PairSample {
    pub(super) joint: String,
    /// Those that come before the pattern first breaks.
    pub(super) pairs: Vec<Vec<String>>,
    is_even: bool,
}

impl PairSample {
    /// `None` unless the rows begin with two pairs that are joined alike.
    pub(super) fn of<'a>(rows: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut scanner = Scanner::default();
        let mut items = Vec::new();
        for row in rows {
            items.extend(scanner.items(row).take(SAMPLED - items.len()));
        }
        let joint = items.get(1)?.gap.clone();
        let is_pair = |&(at, pair): &(usize, &[Item])| {
            pair[1].gap == joint && (at == 0 || pair[0].gap != joint)
        };
        let pairs: Vec<Vec<String>> = items
            .chunks_exact(2)
            .enumerate()
            .take_while(is_pair)
            .map(|(_, pair)| pair.iter().map(|item| item.number.to_owned()).collect())
            .collect();
        // In `1, 10, ..., 2467, 2084` only the dots set the second two apart.
        let is_list =
            joint.len() <= 1 && items.get(2)?.gap.trim_matches([',', '.', '…']).is_empty();
        let is_cut_list = is_list && has_ellipsis(&items[2].gap);
        let is_even = items.len() == 2 * pairs.len();
        (pairs.len() >= 2 && !is_cut_list).then_some(Self { joint, pairs, is_even })
    }

    /// Whether the first two pairs begin with numbers that are one apart, as indices do.
    pub(super) fn counts(&self) -> bool {
        let first = |pair: usize| integer(&self.pairs[pair][0]).ok();
        first(0).zip(first(1)).is_some_and(|(one, next)| one.abs_diff(next) == 1)
    }

    pub(super) fn is_convincing(&self) -> bool {
        self.is_even || self.counts()
    }
}

impl Pairs {
    pub(super) fn joined_by(joint: &str) -> Self {
        Self { joint: joint.to_owned(), ..Self::default() }
    }

    pub(super) fn read(
        &mut self,
        row: &str,
        selector: &mut Selector,
        found: &mut Found,
    ) -> Result<(), Problem> {
        self.depth += depth_change(row);
        for Item { gap, number } in self.scanner.items(row) {
            match self.first.take() {
                None if gap.ends_with(['/', '^', '*']) => {
                    return Err(Problem::NotAnInteger(excerpt(row)));
                }
                None => {
                    if has_ellipsis(&gap) && found.allows_gaps {
                        found.add_ellipsis();
                    }
                    self.first = Some(number.to_owned());
                }
                Some(first) if gap == self.joint => {
                    selector.take(&[first.as_str(), number], found)?
                }
                Some(first) => return Err(Problem::BrokenPair(integer(&first)?)),
            }
        }
        Ok(())
    }

    pub(super) fn finish(&self) -> Result<(), Problem> {
        match &self.first {
            Some(first) => Err(Problem::BrokenPair(integer(first)?)),
            None if self.depth > 0 => Err(Problem::Brackets),
            None => Ok(()),
        }
    }
}
