//! Finds the tables and runs in a file's opening.
//!
//! Each shape is looked for by itself, so the same lines may be found as a table and as a run. A block
//! ends at the first line that does not belong. Whether that line may be left out is asked later.

use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

use super::heading::{self, Heading};
use super::layout::{Layout, Shape};
use super::lines::Line;
use super::remarks::is_a_remark;
use super::run::{self, Run};
use super::sample::Sample;
use super::table::{self, Table};
use super::text::{self, Labelled, content, cuts, has_a_number, is_padding, labelled, uncommented};
use super::{Format, Hints};

/// No more tables and lists than this are tried.
const MAX_BLOCKS: usize = 20;
/// A line with more numbers than this is no row of a table.
const MAX_WIDTH: usize = 500;

/// Some lines that can be read in one shape.
#[derive(Clone)]
pub(super) struct Block {
    pub(super) layout: Layout,
    /// Their positions in the opening.
    pub(super) lines: Range<usize>,
    /// The positions of earlier lines that go with them: a heading, or the list of each point's x.
    pub(super) belongings: Range<usize>,
    pub(super) sample: Sample,
}

/// How much of a file a block takes in. A table outweighs a list of the same cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Extent {
    pub(super) cells: usize,
    has_columns: bool,
    rows: usize,
}

impl Block {
    pub(super) fn extent(&self) -> Extent {
        let rows = self.sample.row_count;
        Extent { cells: rows * self.layout.width(), has_columns: !self.layout.is_a_list(), rows }
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.lines.start < other.lines.end && other.lines.start < self.lines.end
    }

    pub(super) fn has_a_heading(&self) -> bool {
        !self.belongings.is_empty()
    }

    /// Whether it shows that a block with no more rows is only a wrong way to cut the same lines.
    fn excludes(&self, shorter: &Self) -> bool {
        // A list has a row for every number, unless it has broken off.
        let has_broken_off = shorter.layout.is_a_list();
        // Groups after a label or in brackets are no table, however their lines are cut.
        let are_plainly_groups = self.layout.is_marked_off() && !self.layout.is_a_list();
        self.overlaps(shorter) && (has_broken_off || are_plainly_groups)
    }

    fn put_under(&mut self, heading: Heading) {
        self.sample.names = heading.names;
        self.belongings = heading.position..heading.position + 1;
    }
}

/// The blocks with the most rows come first.
pub(super) fn blocks(lines: &[Line], hints: &Hints) -> Vec<Rc<Block>> {
    let shapes: &[fn(Place) -> Option<Block>] = match hints.format {
        None | Some(Format::Points) => &[table, groups, list],
        Some(Format::List) => &[list],
        Some(_) => &[table, groups],
    };
    let may_begin = |text: &str| has_a_number(text) && !heading::is_numbered(text);
    let lone = only_line(lines, |text| may_begin(text) && !is_a_remark(text))
        .or_else(|| only_line(lines, may_begin));
    let mut blocks = Vec::new();
    for shape in shapes {
        let mut start = 0;
        while let Some(line) = lines.get(start) {
            let place = Place { lines, start, is_alone: lone == Some(start), hints };
            let block = if may_begin(&line.text) { shape(place) } else { None };
            start = block.as_ref().map_or(start + 1, |block| block.lines.end);
            blocks.extend(block);
        }
    }
    blocks.sort_by_key(|block| Reverse(block.sample.row_count));
    let mut kept: Vec<Rc<Block>> = Vec::new();
    for block in blocks.into_iter().take(MAX_BLOCKS) {
        if !kept.iter().any(|longer| longer.excludes(&block)) {
            kept.push(Rc::new(block));
        }
    }
    kept
}

/// The position of the line that passes a test, if no other does.
fn only_line(lines: &[Line], passes: impl Fn(&str) -> bool) -> Option<usize> {
    let mut passing = (0..lines.len()).filter(|&at| passes(&lines[at].text));
    let first = passing.next()?;
    passing.next().is_none().then_some(first)
}

/// A line at which a block may begin.
#[derive(Clone, Copy)]
struct Place<'a> {
    lines: &'a [Line],
    start: usize,
    /// Whether no other line could hold the terms. Only then can one row, or what looks like a remark, do so.
    is_alone: bool,
    hints: &'a Hints,
}

impl<'a> Place<'a> {
    fn text(self) -> &'a str {
        &self.lines[self.start].text
    }

    fn heading(self, width: usize) -> Option<Heading> {
        Heading::among(&self.lines[..self.start], self.text(), width, self.hints)
    }

    /// Reads on from here for as long as the lines belong, or up to one that has a fault.
    fn block(self, layout: Layout, names: Vec<String>) -> Block {
        let mut sample = Sample::new(names);
        let mut reader = layout.clone();
        let mut end = self.start + 1;
        for (at, line) in self.lines.iter().enumerate().skip(self.start) {
            match reader.take(&line.text, &mut sample) {
                Ok(true) => end = at + 1,
                Ok(false) if is_padding(&line.text) => {}
                Ok(false) | Err(_) => break,
            }
        }
        Block { layout, lines: self.start..end, belongings: 0..0, sample }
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
    let looks_for_lists = matches!(place.hints.format, None | Some(Format::Points));
    if looks_for_lists && table.width() == 1 && table.is_plain() {
        return None;
    }
    let names = table.names_in_a_row();
    let mut block = place.block(Layout::new(Shape::Table(table), "", place.text()), names);
    // Rows that name their own cells outweigh a line above them that may be only a title.
    if let Some(heading) = place.heading(block.layout.width())
        && (heading.known > 0 || block.sample.names.is_empty())
    {
        block.put_under(heading);
    }
    if let Some(footer) = place.lines.get(block.lines.end)
        && let Some(names) = heading::in_a_footer(&footer.text, block.layout.width())
    {
        block.sample.names = names;
    }
    (block.sample.row_count > 1 || is_a_table_of_one_row(&block, place)).then_some(block)
}

/// Any line with a number in it has the shape of a table's only row, so something more must say that it is one.
fn is_a_table_of_one_row(block: &Block, place: Place) -> bool {
    let hints = place.hints;
    // Under a heading, a row of more than two cells is cut as the heading is, and not by its own text.
    let is_cut_by_a_heading = block.has_a_heading() && block.layout.width() > 2;
    if !place.is_alone && !is_cut_by_a_heading {
        return false;
    }
    let names = &block.sample.names;
    // In `x: 1, 10, 3`, the word is a label and names no column.
    let names_all = block.has_a_heading() || !names.contains(&String::new());
    let is_named = names_all && names.iter().any(|name| heading::is_known(name, hints));
    if is_named || hints.say_how_to_read() {
        return true;
    }
    let row = content(place.text());
    let is_a_pair =
        block.layout.width() == 2 && !row.contains([',', ';']) && text::words(row).is_empty();
    // Where a part of a sequence will do, `5 77` is more often a b-file than a list.
    let is_indexed = hints.allows_gaps || hints.a_number().is_some() || row.contains([':', '=']);
    is_a_pair && is_indexed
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
    let run = Run::of_groups(rest, &place.lines[place.start + 1..])?;
    let names = run.names.clone();
    let block = place.block(Layout::new(Shape::Run(run), label, rest), names);
    (block.sample.row_count > 1).then_some(block)
}

fn list(place: Place) -> Option<Block> {
    let Labelled { label, rest } = labelled(uncommented(place.text()));
    let is_told = place.hints.format == Some(Format::List);
    let above = place.lines[..place.start].iter().rfind(|line| !is_padding(&line.text));
    let is_headed = |line: &Line| heading::names_several_columns(&line.text, place.hints);
    let is_a_row = !is_told && above.is_some_and(is_headed);
    // A line such as `start = 1` does not begin the list that comes after it.
    let is_a_setting = !place.is_alone && is_a_remark(place.text()) && !run::goes_on(rest);
    if is_a_row || is_a_setting {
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
        block.put_under(heading);
    }
    Some(block)
}
