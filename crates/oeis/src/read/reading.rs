//! One way to read a file, line by line. Each line gives terms or is left out.

use std::ops::RangeInclusive;

use super::blocks::Block;
use super::error::excerpt;
use super::layout::{Layout, Shape};
use super::lines::Line;
use super::remarks::{holds_a_list, is_a_remark, wording};
use super::rows::Rows;
use super::sample::SAMPLED_ROWS;
use super::terms::{Selection, Terms};
use super::text::{content, has_a_number, is_dots, is_padding};
use super::{Hints, Problem, ReadError};

/// The most remarks with numbers in them that a file may have.
const MAX_REMARKS: usize = 100;

#[derive(Debug)]
pub(super) struct Reading {
    pub(super) layout: Layout,
    pub(super) terms: Terms,
    /// The lines that gave no terms, in runs that only padding interrupts.
    pub(super) left_out: Vec<RangeInclusive<u64>>,
    /// Those of them that have numbers which could be terms.
    pub(super) unread: Vec<RangeInclusive<u64>>,
    /// The latest line that was not padding.
    previous: u64,
    follows_a_blank: bool,
    /// If so, a blank line does not set anything apart from the rows.
    has_blanks_inside: bool,
    /// The nearest of the lines round the rows, on the side that is being read.
    neighbor: Option<Line>,
    /// The wording of each remark so far that has a number in it.
    remarks: Vec<String>,
}

/// What became of a line that is not padding.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Read,
    Remark,
    Unread,
}

impl Reading {
    pub(super) fn new(block: &Block, selection: &Selection, hints: &Hints) -> Self {
        Self {
            layout: block.layout.clone(),
            terms: Terms::new(selection, hints),
            left_out: Vec::new(),
            unread: Vec::new(),
            previous: 0,
            follows_a_blank: false,
            has_blanks_inside: false,
            neighbor: None,
            remarks: Vec::new(),
        }
    }

    /// Reads all that comes before the block's first term.
    pub(super) fn approach(&mut self, block: &Block, lines: &[Line]) -> Result<(), ReadError> {
        let before = &lines[..block.lines.start];
        let nearest = before.iter().rposition(|line| !is_padding(&line.text));
        self.neighbor = nearest.map(|at| before[at].clone());
        let is_set_apart = before.last().is_some_and(|last| last.text.trim().is_empty());
        for (at, line) in before.iter().enumerate().filter(|(_, line)| !is_padding(&line.text)) {
            let touches_the_rows = Some(at) == nearest && !is_set_apart && has_a_number(&line.text);
            let used = match block.belongings.contains(&at) {
                true => Use::Read,
                false => self.leave_out(line, touches_the_rows)?,
            };
            self.note(line, used);
        }
        self.neighbor = None;
        if before[nearest.unwrap_or(0)..].iter().any(|line| is_dots(&line.text)) {
            self.terms.leave_a_gap();
        }
        if block.layout.label.as_deref().is_some_and(holds_a_list) {
            self.note(&lines[block.lines.start], Use::Unread);
        }
        Ok(())
    }

    pub(super) fn read(&mut self, line: &Line) -> Result<(), ReadError> {
        self.terms.line = line.number;
        self.terms.has_met_a_mark = false;
        let had_stopped = self.terms.has_stopped;
        let belongs = self.neighbor.is_none()
            && self
                .layout
                .take(&line.text, &mut self.terms)
                .map_err(|fault| fault.at(line.number))?;
        if belongs {
            self.has_blanks_inside |= std::mem::take(&mut self.follows_a_blank);
            let used = match self.terms.has_met_a_mark {
                true if had_stopped => Use::Unread,
                true => Use::Remark,
                false => Use::Read,
            };
            self.note(line, used);
        } else if is_dots(&line.text) {
            self.terms.leave_a_gap();
        } else if is_padding(&line.text) {
            self.follows_a_blank |= content(&line.text).is_empty();
        } else {
            let is_set_apart = self.follows_a_blank && !self.has_blanks_inside;
            let used = self.leave_out(line, self.neighbor.is_none() && !is_set_apart)?;
            self.note(line, used);
        }
        Ok(())
    }

    /// Reads enough terms to show what they are, or up to a fault.
    pub(super) fn try_out(&mut self, lines: &[Line]) -> Result<(), ReadError> {
        let outcome = lines.iter().try_for_each(|line| match self.terms.found.len() {
            ..SAMPLED_ROWS => self.read(line),
            _ => Ok(()),
        });
        self.terms.release();
        outcome
    }

    /// Checks that nothing is left over at the end of the file.
    pub(super) fn finish(&mut self) -> Result<(), Problem> {
        if let Shape::Run(run) = &self.layout.shape {
            run.finish()?;
        }
        self.terms.finish()
    }

    /// Leaving a line out must never hide a damaged row. So the line that touches the rows must be
    /// unlike them, and no line beyond it may be one of them.
    fn leave_out(&mut self, line: &Line, touches_the_rows: bool) -> Result<Use, ReadError> {
        let text = content(&line.text);
        let is_like_a_row = self.layout.is_like_a_row(text);
        let neighbor = self.neighbor.get_or_insert_with(|| line.clone());
        if touches_the_rows && is_like_a_row || self.layout.is_a_row(&line.text) {
            return Err(Problem::Misfit(excerpt(content(&neighbor.text))).at(neighbor.number));
        }
        if !has_a_number(text) {
            return Ok(Use::Remark);
        }
        // Two remarks that differ only in their numbers are rows of a table.
        let wording = wording(text);
        let is_new = self.remarks.len() < MAX_REMARKS && !self.remarks.contains(&wording);
        if is_like_a_row || !is_a_remark(text) || !is_new {
            return Ok(Use::Unread);
        }
        self.remarks.push(wording);
        Ok(Use::Remark)
    }

    fn note(&mut self, line: &Line, used: Use) {
        let previous = std::mem::replace(&mut self.previous, line.number);
        let add_to = |runs: &mut Vec<RangeInclusive<u64>>| match runs.last_mut() {
            Some(run) if *run.end() == previous => *run = *run.start()..=line.number,
            _ => runs.push(line.number..=line.number),
        };
        if used != Use::Read {
            add_to(&mut self.left_out);
        }
        if used == Use::Unread {
            add_to(&mut self.unread);
        }
    }
}
