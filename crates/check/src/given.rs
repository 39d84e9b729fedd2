//! Someone's terms, read a little ahead of the comparison.

use std::collections::VecDeque;

use trapped_knight_numbering::Point;
use trapped_knight_oeis::{ReadError, Term};

/// The value of a point that is no square of the board.
pub(crate) const OFF_BOARD: i64 = i64::MIN;

/// What is left out before a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    None,
    /// The indices skip this many terms.
    Of(u64),
    /// There is only a `...`.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub(crate) index: Option<i64>,
    pub(crate) value: i64,
    pub(crate) line: u64,
    pub(crate) gap: Gap,
    pub(crate) point: Option<Point>,
}

pub(crate) type Items<'a> = Box<dyn Iterator<Item = Result<Item, ReadError>> + 'a>;

/// Each term as an item. If they are coordinates, each two are one item, whose value is not yet set.
pub(crate) fn items<'a>(
    terms: impl IntoIterator<Item = Result<Term, ReadError>> + 'a,
    are_points: bool,
) -> Items<'a> {
    let mut terms = terms.into_iter();
    let mut previous = None::<i64>;
    let mut next = move || {
        let Some(term) = terms.next().transpose()? else { return Ok(None) };
        let y = if are_points { terms.next().transpose()? } else { None };
        let gap = match previous.zip(term.index) {
            Some((previous, index)) if index > previous.saturating_add(1) => {
                Gap::Of(index.abs_diff(previous) - 1)
            }
            None if term.follows_ellipsis && term.index.is_none() => Gap::Unknown,
            _ => Gap::None,
        };
        previous = term.index;
        let point = y.map(|y| Point::new(term.value, y.value));
        Ok(Some(Item { index: term.index, value: term.value, line: term.line, gap, point }))
    };
    Box::new(std::iter::from_fn(move || next().transpose()))
}

pub(crate) struct Given<'a> {
    items: Items<'a>,
    ahead: VecDeque<Item>,
}

impl<'a> Given<'a> {
    pub(crate) fn new(items: Items<'a>) -> Self {
        Self { items, ahead: VecDeque::new() }
    }

    pub(crate) fn peek(&mut self, skip: usize) -> Result<Option<Item>, ReadError> {
        while self.ahead.len() <= skip
            && let Some(item) = self.items.next()
        {
            self.ahead.push_back(item?);
        }
        Ok(self.ahead.get(skip).copied())
    }

    /// Takes a term that has been peeked at.
    pub(crate) fn pop(&mut self) -> Option<Item> {
        self.ahead.pop_front()
    }

    /// Takes the gap before the next term, so that it is crossed once.
    pub(crate) fn take_gap(&mut self) -> Gap {
        self.ahead.front_mut().map_or(Gap::None, |item| std::mem::replace(&mut item.gap, Gap::None))
    }

    /// The next values, up to `most` of them and up to the next gap.
    pub(crate) fn run(&mut self, most: usize) -> Result<Vec<i64>, ReadError> {
        let mut values = Vec::new();
        while values.len() < most
            && let Some(item) = self.peek(values.len())?
            && (item.gap == Gap::None || values.is_empty())
        {
            values.push(item.value);
        }
        Ok(values)
    }
}
