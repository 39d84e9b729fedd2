//! One pass over the given terms, in step with the sequence.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::audit::Auditor;
use crate::edit::{Edit, Sides, WINDOW};
use crate::given::{Gap, Given, Item, OFF_BOARD};
use crate::slips::{Slips, kind_of, typos};
use crate::start::{Start, position_of};
use crate::truth::{Known, Truth};
use crate::{Cause, Comparison, Difference, Slip, SlipKind, Verdict};
use trapped_knight_catalog::{End, Sequence, TermError};

/// A stretch is looked for further on only if it has this many terms.
const MIN_LOCATED: usize = 3;
/// A stretch of squares with more terms than this is recognised in spite of one typo.
const MAX_EXACT: usize = 3;

/// Whether the comparison can go on.
#[derive(PartialEq, Eq)]
enum Next {
    GoOn,
    Stop,
}

pub(crate) struct Pass<'a> {
    sequence: &'a Sequence,
    given: Given<'a>,
    truth: Truth,
    offset: i64,
    causes: Vec<Cause>,
    /// The latest given values, to recognise a repeat.
    behind: VecDeque<i64>,
    checked: Vec<RangeInclusive<i64>>,
    /// Whether some terms of the sequence have been passed over, as the file said to.
    is_partial: bool,
    agreed: u64,
    right: u64,
    resting_on_limit: u64,
    difference: Option<Difference>,
    slips: Slips,
    auditor: Option<Auditor>,
    unchecked: Vec<RangeInclusive<i64>>,
    /// Why the first of those could not be checked.
    obstacle: Option<End>,
    has_departed: bool,
}

impl<'a> Pass<'a> {
    pub(crate) fn new(sequence: &'a Sequence, mut given: Given<'a>) -> Result<Self, TermError> {
        let offset = sequence.first_index()?;
        let Start { truth, causes } = Start::find(sequence, &mut given, offset)?;
        Ok(Self {
            sequence,
            given,
            is_partial: truth.position > 0,
            truth,
            offset,
            causes,
            behind: VecDeque::new(),
            checked: Vec::new(),
            agreed: 0,
            right: 0,
            resting_on_limit: 0,
            difference: None,
            slips: Slips::default(),
            auditor: None,
            unchecked: Vec::new(),
            obstacle: None,
            has_departed: false,
        })
    }

    pub(crate) fn run(mut self) -> Result<Comparison, TermError> {
        self.note_a_wrong_start()?;
        while let Some(item) = self.given.peek(0)? {
            if self.compare(item)? == Next::Stop {
                break;
            }
        }
        while self.auditor.as_ref().is_some_and(Auditor::is_open) && self.given.peek(0)?.is_some() {
            self.take_given();
        }
        Ok(self.into_comparison())
    }

    /// Terms that fit only when counted otherwise, or moved, differ from their first term on.
    fn note_a_wrong_start(&mut self) -> Result<(), TermError> {
        let changes_values = |cause: &Cause| {
            matches!(cause, Cause::CountsFromZero | Cause::CountsFromOne | Cause::LeftOut(_))
        };
        if let Some(first) = self.given.peek(0)?.filter(|_| self.causes.iter().any(changes_values))
        {
            let position = position_of(first.index, self.offset);
            let mut truth = Truth::new(self.sequence, 0)?;
            truth.skip(position);
            let expected = truth.front()?.and_then(|known| known.value.ok());
            self.difference = Some(self.difference_at(first, position, expected)?);
        }
        Ok(())
    }

    fn compare(&mut self, item: Item) -> Result<Next, TermError> {
        if self.cross_gap(item)? == Next::Stop {
            return Ok(Next::Stop);
        }
        match self.truth.front()? {
            Some(Known { value: Ok(value), rests_on_limit }) if value == item.value => {
                self.right += 1;
                self.agreed += u64::from(self.difference.is_none());
                self.resting_on_limit += u64::from(rests_on_limit);
                self.take(Edit { given: 1, truth: 1 });
                Ok(Next::GoOn)
            }
            Some(Known { value: Ok(value), .. }) => {
                self.note_difference(item, Some(value))?;
                self.realign(item)
            }
            Some(Known { value: Err(end), .. }) => {
                self.note_unchecked(self.index_after(0), end);
                self.truth.skip(1);
                self.take_given();
                Ok(Next::GoOn)
            }
            None => self.run_out(item),
        }
    }

    fn cross_gap(&mut self, item: Item) -> Result<Next, TermError> {
        let gap = self.given.take_gap();
        if gap == Gap::None {
            return Ok(Next::GoOn);
        }
        self.is_partial = true;
        self.behind.clear();
        if let Some(auditor) = &mut self.auditor {
            auditor.lose_the_path();
        }
        if let Gap::Of(count) = gap {
            self.truth.skip(count);
            return Ok(Next::GoOn);
        }
        let from = self.truth.position;
        let slip = self.slip_at(item, SlipKind::Departs);
        let stretch = self.given.run(WINDOW)?;
        if self.locate(&stretch) {
            return Ok(Next::GoOn);
        }
        self.truth.front()?;
        if !matches!(self.truth.end(), Some(End::Complete | End::RangeEnd)) {
            // The terms may come further on than they were looked for.
            let end = self.truth.end().unwrap_or(End::StepLimit);
            self.note_unchecked(slip.index, end);
            self.has_departed = true;
            return Ok(Next::Stop);
        }
        let searched = self.truth.position - from + stretch.len() as u64 - 1;
        self.slips.add(Slip { kind: SlipKind::NotFound(searched), ..slip });
        if self.difference.is_none() {
            self.difference = Some(self.difference_at(item, from, None)?);
        }
        self.has_departed = true;
        Ok(Next::Stop)
    }

    fn locate(&mut self, stretch: &[i64]) -> bool {
        // Squares seldom come twice, so a near match is the place. Other values may match anywhere.
        let forgives = self.sequence.lists_squares() && stretch.len() > MAX_EXACT;
        self.truth.locate(stretch, usize::from(forgives))
    }

    fn run_out(&mut self, item: Item) -> Result<Next, TermError> {
        if let Some(end) = self.truth.end().filter(|&end| end != End::Complete) {
            let mut index = self.index_after(0);
            while let Some(item) = self.given.peek(0)? {
                index = item.index.unwrap_or(index);
                self.note_unchecked(index, end);
                index = index.saturating_add(1);
                self.take_given();
            }
            return Ok(Next::Stop);
        }
        self.note_difference(item, None)?;
        let is_repeat = self.behind.back() == Some(&item.value) && self.given.peek(1)?.is_none();
        let kind = if is_repeat { SlipKind::Repeated(1) } else { SlipKind::PastTheEnd };
        self.slips.add(self.slip_at(item, kind));
        Ok(Next::Stop)
    }

    /// Names the slip at a term that differs, and goes past it.
    fn realign(&mut self, item: Item) -> Result<Next, TermError> {
        let given = self.given.run(WINDOW)?;
        let truth = self.truth.window(&given, WINDOW / 2);
        let is_last =
            self.truth.end() == Some(End::Complete) && self.truth.peek(truth.len()).is_none();
        let sides = Sides { given: &given, truth: &truth, is_last };
        // After a gap the terms may be right again, whatever comes before it.
        let ends_at_a_gap = given.len() < WINDOW && self.given.peek(given.len())?.is_some();
        let whole_run = Edit { given: given.len(), truth: given.len() };
        let edit = match sides.edit() {
            None if ends_at_a_gap
                && truth.len() >= given.len()
                && !self.begins_later(&given)? =>
            {
                Some(whole_run)
            }
            edit => edit,
        };
        let Some(edit) = edit else {
            return Ok(self.look_further(item, &given));
        };
        if let Some(places) = typos(&sides, edit) {
            self.right += (edit.given - places.len()) as u64;
            for at in places {
                let line = self.given.peek(at)?.map_or(item.line, |item| item.line);
                let kind = SlipKind::Wrong { given: given[at], expected: truth[at] };
                self.slips.add(Slip { index: self.index_after(at), line, kind });
            }
        } else {
            let kind = kind_of(&sides, edit, self.behind.make_contiguous());
            self.add_slip(item, kind);
        }
        self.take(edit);
        Ok(Next::GoOn)
    }

    /// Whether these are the first given terms, and a later stretch of the sequence.
    fn begins_later(&self, stretch: &[i64]) -> Result<bool, TermError> {
        let may_be = self.checked.is_empty() && stretch.len() >= MIN_LOCATED;
        Ok(may_be && Truth::new(self.sequence, 0)?.locate(stretch, 0))
    }

    /// The terms do not rejoin the sequence nearby. They may be a later stretch of it.
    fn look_further(&mut self, item: Item, stretch: &[i64]) -> Next {
        let from = self.truth.position;
        let slip = self.slip_at(item, SlipKind::Departs);
        if stretch.len() >= MIN_LOCATED && self.locate(stretch) && self.truth.position > from {
            let kind = SlipKind::Missing(self.truth.position - from);
            self.add_placed_slip(item, Slip { kind, ..slip });
            return Next::GoOn;
        }
        self.slips.add_departure(slip);
        self.has_departed = true;
        Next::Stop
    }

    fn add_slip(&mut self, item: Item, kind: SlipKind) {
        self.add_placed_slip(item, self.slip_at(item, kind));
    }

    /// Terms that are missing before the very first one make the file a later stretch.
    fn add_placed_slip(&mut self, item: Item, slip: Slip) {
        match slip.kind {
            SlipKind::Missing(count) if self.checked.is_empty() && self.slips.count == 0 => {
                let expected = slip.index.saturating_add_unsigned(count);
                self.causes.push(match item.index {
                    Some(given) if given > self.offset => Cause::ShiftedOffset { given, expected },
                    _ => Cause::LeftOut(expected.abs_diff(self.offset)),
                });
                self.auditor = None;
            }
            _ => self.slips.add(slip),
        }
    }

    fn index_after(&self, count: usize) -> i64 {
        self.offset.saturating_add_unsigned(self.truth.position + count as u64)
    }

    fn slip_at(&self, item: Item, kind: SlipKind) -> Slip {
        Slip { index: self.index_after(0), line: item.line, kind }
    }

    fn take(&mut self, edit: Edit) {
        if edit.given > 0 && edit.truth > 0 {
            let run = self.index_after(0)..=self.index_after(edit.truth - 1);
            add_run(&mut self.checked, run);
        }
        self.truth.skip(edit.truth as u64);
        for _ in 0..edit.given {
            self.take_given();
        }
    }

    fn note_unchecked(&mut self, index: i64, obstacle: End) {
        self.obstacle.get_or_insert(obstacle);
        add_run(&mut self.unchecked, index..=index);
    }

    fn take_given(&mut self) {
        let Some(item) = self.given.pop() else { return };
        if self.behind.len() == WINDOW {
            self.behind.pop_front();
        }
        self.behind.push_back(item.value);
        if let Some(auditor) = &mut self.auditor {
            auditor.follow(item);
        }
    }

    fn note_difference(&mut self, item: Item, expected: Option<i64>) -> Result<(), TermError> {
        if self.difference.is_some() {
            return Ok(());
        }
        self.difference = Some(self.difference_at(item, self.truth.position, expected)?);
        if !self.is_partial {
            self.auditor = Auditor::new(self.sequence, self.truth.position, item);
        }
        Ok(())
    }

    fn difference_at(
        &self,
        item: Item,
        position: u64,
        expected: Option<i64>,
    ) -> Result<Difference, TermError> {
        let is_a_step =
            expected.is_some() || self.truth.position == position && self.slips.count == 0;
        Ok(Difference {
            index: item.index.unwrap_or(self.offset.saturating_add_unsigned(position)),
            line: item.line,
            given: Some(item.value).filter(|&value| value != OFF_BOARD || item.point.is_none()),
            point: item.point,
            expected,
            explanation: if is_a_step { self.sequence.explain_term(position)? } else { None },
        })
    }

    fn into_comparison(self) -> Comparison {
        let reached = self.truth.position;
        let length = if self.has_departed { None } else { self.truth.length() };
        let verdict = match (self.difference, self.obstacle) {
            (Some(difference), _) => Verdict::Differs(Box::new(difference)),
            (None, Some(end)) => Verdict::Unchecked(end),
            _ if self.is_partial && self.agreed < reached => Verdict::Part,
            _ if length == Some(reached) => Verdict::Whole,
            _ => Verdict::Prefix,
        };
        Comparison {
            verdict,
            agreed: self.agreed,
            right: self.right,
            resting_on_limit: self.resting_on_limit,
            checked: self.checked,
            unchecked: self.unchecked,
            offset: self.offset,
            length,
            causes: self.causes,
            slips: self.slips.listed,
            slip_count: self.slips.count,
            audit: self.auditor.and_then(Auditor::finish),
            frame: None,
        }
    }
}

/// Adds some indices to a list of runs, as long as it has room.
fn add_run(runs: &mut Vec<RangeInclusive<i64>>, next: RangeInclusive<i64>) {
    let has_room = runs.len() < Comparison::MAX_LISTED;
    match runs.last_mut() {
        Some(run) if run.end().checked_add(1) == Some(*next.start()) => {
            *run = *run.start()..=*next.end()
        }
        _ if has_room => runs.push(next),
        _ => {}
    }
}
