//! A run: numbers that flow on from line to line, with the same text between them again and again.
//!
//! It is a list if one separator stands everywhere. Otherwise its rows are groups, as in `(1, 1), (2, 10)`.

use std::borrow::Cow;

use super::Problem;
use super::error::excerpt;
use super::integer::integer;
use super::lines::Line;
use super::remarks::holds_a_list;
use super::rows::Rows;
use super::text::{self, CLOSERS, OPENERS, bare, content, cuts, depth_change, has_ellipsis, tidy};

/// The most numbers in a group.
const MAX_GROUP: usize = 8;
/// Enough for two groups that have a line for each number and each bracket.
const MAX_GROUP_LINES: usize = 2 * (MAX_GROUP + 2);
/// The most text that may stand between two numbers on different lines.
const MAX_GAP: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    /// The [`bare`] text before each number of a group, from the second group on. A list has none.
    gaps: Vec<String>,
    /// What each number of a group is called.
    pub(super) names: Vec<String>,
    /// Whether it begins with a bracket that goes round all of it.
    pub(super) is_enclosed: bool,
    /// Whether a list may come in several brackets, as the rows of a triangle do.
    takes_groups: bool,
    /// The count that the next line should begin with, if the lines are counted as R prints them.
    counter: Option<i64>,
    /// The text since the latest number, and the numbers of the group so far.
    gap: String,
    group: Vec<Cow<'static, str>>,
    pub(super) has_begun: bool,
    /// How many brackets are open at the latest number, and whether one opened just before it.
    depth: i64,
    has_just_opened: bool,
}

impl Run {
    /// The list that a line begins, unless words come before its first number.
    pub(super) fn list(first_line: &str, takes_groups: bool) -> Option<Self> {
        let opening = tidy(cuts(first_line).next()?.gap);
        if unwrapped(&opening).contains(char::is_alphanumeric) {
            return None;
        }
        let counter = counter_of(first_line);
        let is_enclosed = depth_change(&opening) > 0 && counter.is_none() && !takes_groups;
        Some(Self { takes_groups, counter, is_enclosed, ..Self::default() })
    }

    /// The run of groups that a line begins, if its first groups are joined alike.
    pub(super) fn of_groups(first_line: &str, more: &[Line]) -> Option<Self> {
        let more = more.iter().take(MAX_GROUP_LINES).map(|line| text::uncommented(&line.text));
        let start = more.fold(first_line.to_owned(), |start, line| start + " " + line);
        let raw: Vec<&str> = cuts(&start).take(2 * MAX_GROUP).map(|cut| cut.gap).collect();
        let gaps: Vec<String> = raw.iter().map(|gap| tidy(gap)).collect();
        let size = (2..=gaps.len() / 2).find(|&size| {
            let joints = &gaps[1..size];
            let is_set_apart = joints.iter().any(|joint| *joint != without_ellipsis(&gaps[size]));
            let has_dots = joints.iter().any(|joint| has_ellipsis(joint));
            // Two groups can be alike by chance if the first is damaged.
            let are_alike = gaps.chunks_exact(size).take(3).all(|group| group[1..] == *joints);
            are_alike && is_set_apart && !has_dots
        })?;
        // One group to a line is a table, and a greeting with a number or two in it is neither.
        let flows_on = cuts(first_line).nth(size).is_some() || goes_on(first_line);
        // Words that stand only before the first group could be what is left of a damaged one.
        let opening = unwrapped(&gaps[0]);
        let comes_again =
            gaps[size].ends_with(opening.trim_start_matches(|c: char| !c.is_alphanumeric()));
        // The first number of a group is written and named as it is in the second.
        let typical = || raw[size..=size].iter().chain(&raw[1..size]);
        (flows_on && comes_again).then(|| Self {
            gaps: typical().map(|gap| bare(&without_ellipsis(&tidy(gap)))).collect(),
            names: typical().map(|gap| text::name_in(gap)).collect(),
            is_enclosed: depth_change(&gaps[0]) > gaps[size].matches(OPENERS).count() as i64,
            ..Self::default()
        })
    }

    pub(super) fn width(&self) -> usize {
        self.gaps.len().max(1)
    }

    /// Whether a bracket or a group is open, so that the next line must belong to it.
    pub(super) fn is_open(&self) -> bool {
        self.depth + depth_change(&self.gap) > 0 || !self.group.is_empty()
    }

    /// Whether it was in brackets, and they have closed. A comma after them shows that one was lost.
    pub(super) fn has_closed(&self) -> bool {
        self.is_enclosed && !self.is_open() && !self.gap.ends_with(",\n")
    }

    pub(super) fn read(&mut self, line: &str, rows: &mut dyn Rows) -> Result<(), Problem> {
        let is_a_list = self.gaps.is_empty();
        // Outside brackets, commas at the ends of a list's line are a spreadsheet's empty cells.
        let is_outside = self.depth <= 0 && !line.contains(CLOSERS);
        let text = if is_a_list && is_outside { content(line) } else { text::uncommented(line) };
        let mut numbers = cuts(self.after_the_counter(without_remark(text))?);
        while let Some(cut) = numbers.next() {
            let raw = std::mem::take(&mut self.gap) + cut.gap;
            let mut gap = tidy(&raw);
            if is_a_list && self.is_at_an_argument(&gap, numbers.rest) {
                self.gap = [&raw, numbers.rest, "\n"].concat();
                return Ok(());
            }
            if has_ellipsis(&gap) {
                rows.leave_a_gap();
                gap = without_ellipsis(&gap);
            }
            let is_first = !std::mem::replace(&mut self.has_begun, true);
            if is_a_list && !is_first {
                self.check_between_terms(&gap, raw.contains('\n'))?;
            } else if !is_first && bare(&gap) != self.gaps[self.group.len()] {
                return Err(Problem::Misfit(excerpt(content(line))));
            }
            self.depth += depth_change(&gap);
            self.has_just_opened = gap.contains(OPENERS);
            self.add(cut.cell, rows)?;
        }
        self.gap.extend([numbers.rest, "\n"]);
        if self.gap.len() > MAX_GAP {
            return Err(Problem::TooLong(MAX_GAP));
        }
        // What follows a line's last term is judged now, so that an error names that line.
        let tail = self.gap.split(CLOSERS).next().unwrap_or_default().trim();
        if is_a_list && !tail.is_empty() && !tail.contains(OPENERS) {
            separator(tidy(tail).trim_matches([',', ';', '.', '…']))?;
        }
        Ok(())
    }

    /// Whether the number between `gap` and `rest` is in a wrapper's last argument, as in `], shape=(6,))`.
    fn is_at_an_argument(&self, gap: &str, rest: &str) -> bool {
        let follows_the_list = self.depth > 1 && gap.starts_with("],") && gap.contains('=');
        follows_the_list && rest.contains(')') && cuts(rest).nth(1).is_none()
    }

    fn after_the_counter<'a>(&self, text: &'a str) -> Result<&'a str, Problem> {
        match self.counter.and_then(|expected| Some([counter_of(text)?, expected])) {
            Some([count, expected]) if count != expected => {
                Err(Problem::RowCounter(count, expected))
            }
            Some(_) => Ok(text.split_once("] ").map_or(text, |(_, rest)| rest)),
            None => Ok(text),
        }
    }

    /// A list's terms have a separator between them. They stand in one pair of brackets, or each in its own.
    fn check_between_terms(&self, gap: &str, has_a_line_end: bool) -> Result<(), Problem> {
        if matches!(gap, "" | ",") {
            return Ok(());
        }
        if depth_change(gap) != 0 {
            return Err(Problem::Brackets);
        }
        if gap.contains(CLOSERS) && !self.has_just_opened && !self.takes_groups {
            return Err(Problem::Groups);
        }
        if has_a_line_end {
            // A line may both end and begin with a separator.
            return separator(&unwrapped(&gap.replace(",,", ",").replace("||", "|")));
        }
        separator(&unwrapped(gap))
    }

    fn add(&mut self, cell: &str, rows: &mut dyn Rows) -> Result<(), Problem> {
        if self.gaps.is_empty() {
            self.counter = self.counter.map(|count| count.saturating_add(1));
            return rows.take(&[cell.into()]);
        }
        self.group.push(cell.to_owned().into());
        if self.group.len() < self.width() {
            return Ok(());
        }
        rows.take(&std::mem::take(&mut self.group))
    }

    pub(super) fn finish(&self) -> Result<(), Problem> {
        match self.group.first() {
            Some(first) => Err(Problem::BrokenGroup(excerpt(first))),
            None if self.is_open() => Err(Problem::Brackets),
            None => Ok(()),
        }
    }
}

/// Whether a line ends in the middle of something.
pub(super) fn goes_on(text: &str) -> bool {
    text.ends_with([',', ';']) || depth_change(text) > 0
}

/// The count in a line such as `[5] 17 4 7`.
fn counter_of(text: &str) -> Option<i64> {
    let (count, rest) = text.strip_prefix('[')?.split_once("] ")?;
    text::number(rest.trim_start().trim_start_matches('"'))?;
    integer(count.trim()).ok()
}

/// The line without a closing remark in brackets, such as `(2016 terms in all)`.
fn without_remark(text: &str) -> &str {
    if !text.trim_end_matches('.').ends_with([')', ']']) {
        return text;
    }
    let Some((terms, remark)) = text.rsplit_once(['(', '[']) else { return text };
    let stands_apart =
        terms.ends_with(' ') && depth_change(terms) <= 0 && cuts(terms).next().is_some();
    if stands_apart && !text::words(remark).is_empty() && !holds_a_list(remark) {
        terms
    } else {
        text
    }
}

/// The dots go, and so does the separator that they bring with them.
fn without_ellipsis(gap: &str) -> String {
    let is_dot = |c: char| matches!(c, '.' | '…' | '⋮');
    let Some((before, _)) = gap.split_once(is_dot).filter(|_| has_ellipsis(gap)) else {
        return gap.to_owned();
    };
    let after = gap.rsplit(is_dot).next().unwrap_or_default();
    format!("{before}{}", after.trim_start_matches([',', ';', '-', '>', '→']))
}

/// A gap without its brackets, and without the names before them, as in `array([`.
fn unwrapped(gap: &str) -> String {
    let is_of_a_name = |c: char| c.is_alphanumeric() || "_.! ".contains(c);
    let parts = gap.split_inclusive(OPENERS);
    let parts = parts.map(|part| {
        part.strip_suffix(OPENERS).map_or(part, |part| part.trim_end_matches(is_of_a_name))
    });
    parts.flat_map(str::chars).filter(|c| !CLOSERS.contains(c)).collect()
}

fn separator(gap: &str) -> Result<(), Problem> {
    match gap.trim_matches([',', ';']) {
        "" if gap.len() > 1 => Err(Problem::MissingValue),
        "" | "->" | "=>" | "→" | "-->" | "|" | "&" => Ok(()),
        text => integer(text.trim()).and(Err(Problem::NotAnInteger(excerpt(text)))),
    }
}
