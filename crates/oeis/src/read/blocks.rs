//! Finds the tables and runs in a file's opening.
//!
//! Each shape is looked for by itself, so the same lines may be found as a table and as a list. A block
//! ends at the first line that does not belong. Whether that line may be left out is asked later.

use std::cmp::Reverse;
use std::ops::Range;

use super::heading::{self, Heading};
use super::layout::{Layout, Shape};
use super::lines::Line;
use super::remarks;
use super::run::{self, Run};
use super::sample::{Sample, TELLING_ROWS};
use super::table::{self, Table};
use super::text::{self, Labelled, content, cuts, is_padding, labelled, uncommented};
use super::{Format, Hints};

/// A line with more numbers than this is no row of a table.
const MAX_WIDTH: usize = 500;
/// Lines with no more numbers than this may as well be a table as a list.
pub(super) const NARROW: usize = 4;

/// Some lines that can be read in one shape.
pub(super) struct Block {
    pub(super) layout: Layout,
    /// Their positions in the opening.
    pub(super) lines: Range<usize>,
    pub(super) sample: Sample,
    /// Whether it is one line that reads as a remark, such as `Last square: 2084`.
    is_a_remark: bool,
    /// Whether its lines are bare and short, and some have several numbers or stand apart.
    has_short_lines: bool,
}

impl Block {
    /// How many cells it has.
    pub(super) fn size(&self) -> usize {
        self.sample.row_count * self.layout.width()
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.lines.start < other.lines.end && other.lines.start < self.lines.end
    }

    /// Whether it has several columns, and the first seems to count the rows.
    fn is_counted(&self) -> bool {
        self.layout.width() > 1 && self.sample.row_count > 1 && self.sample.mostly_counts(0)
    }

    /// Whether it counts its rows, where another way to cut the same lines does not.
    fn is_surer_than(&self, other: &Self) -> bool {
        // A damaged row cuts a table in two, so a third of the cells is enough.
        let are_rivals = self.overlaps(other) && 3 * self.size() >= other.size();
        are_rivals && self.is_counted() && !other.is_counted()
    }

    /// Whether it is a list whose lines could also be read as a table, or as a record for each step.
    pub(super) fn may_be_rows(&self, all: &[&Self], has_a_judge: bool) -> bool {
        let is_headed_too =
            |table: &Self| table.sample.heading.is_some() && table.lines.start == self.lines.start;
        let is_a_table = |table: &&Self| {
            !table.layout.is_a_list() && (table.is_surer_than(self) || is_headed_too(table))
        };
        // With nothing to judge by, numbers that can be a list are one.
        self.layout.is_a_list()
            && (has_a_judge && self.has_short_lines || all.iter().any(is_a_table))
    }

    /// Whether it shows that another block is a remark, or only a wrong way to cut the same lines.
    pub(super) fn rules_out(&self, other: &Self) -> bool {
        if other.is_a_remark && !self.is_a_remark && !self.overlaps(other) {
            return true;
        }
        if self.layout.is_a_list() {
            // The counters before the lines of a list are no column.
            let is_a_table = !other.layout.is_a_list() && !other.is_counted();
            return self.layout.has_counters() && self.overlaps(other) && is_a_table;
        }
        let encloses = self.lines.start <= other.lines.start && other.lines.end <= self.lines.end;
        let is_the_whole = encloses && self.lines != other.lines && !other.is_surer_than(self);
        // The lines of a wrapped list can begin with numbers that count for a while.
        let counts_for_long = self.sample.row_count > TELLING_ROWS && self.sample.counts(0);
        let could_be_chance = other.layout.is_a_list() && !counts_for_long;
        is_the_whole || self.is_surer_than(other) && !could_be_chance
    }
}

/// Every block, the largest first.
pub(super) fn blocks(lines: &[Line], hints: &Hints) -> Vec<Block> {
    let shapes: &[fn(Place) -> Option<Block>] = match hints.format {
        None => &[groups, table, list],
        Some(Format::List) => &[list],
        Some(_) => &[groups, table],
    };
    let mut blocks = Vec::new();
    for shape in shapes {
        let mut start = 0;
        while start < lines.len() {
            let place = Place { lines, start, hints };
            let block = if place.has_a_row() { shape(place) } else { None };
            start = block.as_ref().map_or(start + 1, |block| block.lines.end);
            blocks.extend(block);
        }
    }
    blocks.sort_by_key(|block| Reverse(block.size()));
    blocks
}

/// A line at which a block may begin.
#[derive(Clone, Copy)]
struct Place<'a> {
    lines: &'a [Line],
    start: usize,
    hints: &'a Hints,
}

impl<'a> Place<'a> {
    fn text(self) -> &'a str {
        &self.lines[self.start].text
    }

    fn has_a_row(self) -> bool {
        let text = self.text();
        text::has_a_number(text) && !heading::is_numbered(text) && !remarks::is_a_measurement(text)
    }

    fn above(self) -> impl Iterator<Item = &'a Line> {
        self.lines[..self.start].iter().rev().filter(|line| !is_padding(&line.text))
    }

    fn below(self) -> impl Iterator<Item = &'a Line> {
        self.lines[self.start + 1..].iter().filter(|line| !is_padding(&line.text))
    }

    fn heading(self, width: usize) -> Option<Heading> {
        Heading::among(self.above(), self.text(), width, self.hints)
    }

    /// Whether the line is only numbers, or is like the one above or below it.
    fn is_in_a_table(self) -> bool {
        let Some(table) = Table::beginning_with(self.text(), false) else { return false };
        let mut neighbors = self.above().take(1).chain(self.below().take(1));
        table.is_plain() || neighbors.any(|line| table.cells(&line.text).is_some())
    }

    /// Reads on from here for as long as the lines belong.
    fn block(self, layout: Layout, names: Vec<String>) -> Block {
        let mut sample = Sample::new(names);
        let mut reader = layout.clone();
        let mut end = self.start + 1;
        for (at, line) in self.lines.iter().enumerate().skip(self.start) {
            match reader.take(&line.text, &mut sample) {
                Ok(false) if is_padding(&line.text) => {}
                Ok(false) => break,
                // A fault does not end a run, or the rest of it could pass for a whole one.
                Ok(true) | Err(_) => end = at + 1,
            }
        }
        let own = &self.lines[self.start..end];
        let is_a_remark = own.len() == 1 && remarks::is_a_remark(self.text());
        let is_short = |line: &Line| {
            cuts(content(&line.text)).nth(NARROW).is_none()
                && !run::goes_on(uncommented(&line.text))
        };
        let is_one_column =
            sample.row_count == own.iter().filter(|line| !text::is_dots(&line.text)).count();
        let has_short_lines =
            own.len() > 1 && layout.label.is_none() && own.iter().all(is_short) && !is_one_column;
        Block { layout, lines: self.start..end, sample, is_a_remark, has_short_lines }
    }
}

fn table(place: Place) -> Option<Block> {
    if cuts(place.text()).nth(MAX_WIDTH).is_some() {
        return None;
    }
    let table = match place.hints.format {
        Some(Format::BFile) => Table::of_gaps(place.text())?,
        _ => {
            let cells = table::names_in(place.text()).len();
            Table::beginning_with(place.text(), place.heading(cells).is_some())?
        }
    };
    // One plain column is a list.
    if table.width() == 1 && table.is_plain() && place.hints.format.is_none() {
        return None;
    }
    let names = table.names_in_a_row();
    let mut block = place.block(Layout::new(Shape::Table(table), "", place.text()), names);
    // Rows that name their own cells outweigh a line above them that may be only a title.
    if let Some(heading) = place.heading(block.layout.width())
        && (heading.known > 0 || block.sample.names.is_empty())
    {
        block.sample.put_under(heading);
    }
    if let Some(footer) = place.lines.get(block.lines.end)
        && let Some(names) = heading::in_a_footer(&footer.text, block.layout.width())
    {
        block.sample.names = names;
    }
    let is_last = || !place.below().any(|line| text::has_a_number(&line.text));
    match block.sample.row_count {
        0 => None,
        // Any line with a number in it has the shape of a table's only row.
        1 if block.sample.heading.is_none() && !is_last() => None,
        _ => Some(block),
    }
}

fn groups(place: Place) -> Option<Block> {
    let whole = uncommented(place.text());
    // In `n=1, a(n)=1, n=2, ...`, what looks like a label is a part of each group.
    groups_after(place, Labelled { label: "", rest: whole })
        .or_else(|| groups_after(place, labelled(whole)))
}

fn groups_after(place: Place, Labelled { label, rest }: Labelled) -> Option<Block> {
    // In `a(1)=, a(2)=10`, the label is a group that has lost its term.
    if !label.is_empty() && text::opening(label) == text::opening(rest) {
        return None;
    }
    let more = place.lines[place.start + 1..].iter().map(|line| uncommented(&line.text));
    let run = Run::of_groups(rest, more)?;
    // One group to a line is a table, which is read more strictly.
    let numbers = cuts(place.text()).take(run.width() + 1).count();
    if numbers == run.width() && place.is_in_a_table() {
        return None;
    }
    let names = run.names.clone();
    Some(place.block(Layout::new(Shape::Run(run), label, rest), names))
}

fn list(place: Place) -> Option<Block> {
    let Labelled { label, rest } = labelled(uncommented(place.text()));
    let is_told = place.hints.format == Some(Format::List);
    let is_a_heading = |line: &Line| heading::names_several_columns(&line.text, place.hints);
    let is_a_row = !is_told && place.above().next().is_some_and(is_a_heading);
    // A line such as `start = 1` does not begin the list that comes after it.
    let has_one_number = cuts(rest).nth(1).is_none() && !run::goes_on(rest);
    let is_a_setting = !label.is_empty() && has_one_number && place.below().next().is_some();
    let is_a_title = content(rest).ends_with(':');
    if is_a_row || is_a_setting || is_a_title {
        return None;
    }
    let run = Run::list(rest, is_told)?;
    let name = match label {
        "" => format!("line {}", place.lines[place.start].number),
        label => label.trim_end_matches(['=', ':', ' ']).trim_matches('"').to_owned(),
    };
    let mut block = place.block(Layout::new(Shape::Run(run), label, rest), vec![name]);
    if let Some(heading) = place.heading(1).filter(|heading| heading.known > 0 && label.is_empty())
    {
        block.sample.put_under(heading);
    }
    Some(block)
}
