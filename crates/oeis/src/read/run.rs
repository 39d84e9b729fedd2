//! A run: numbers that flow on from line to line, with the same text between them again and again.
//!
//! It is a list if one separator stands everywhere. Otherwise its rows are groups, as in `(1, 1), (2, 10)`.

use std::borrow::Cow;

use super::Problem;
use super::error::excerpt;
use super::integer::integer;
use super::layout::Rows;
use super::text::{self, CLOSERS, OPENERS, bare, content, cuts, depth_change, has_ellipsis, tidy};

/// The most numbers in a group.
const MAX_GROUP: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    /// The text between the numbers of a group. A list has none.
    joints: Vec<String>,
    /// What each number of a group is called.
    pub(super) names: Vec<String>,
    /// Whether a list may come in several brackets, as the rows of a triangle do.
    takes_groups: bool,
    /// The count that the next line should begin with, if the lines are counted as R prints them.
    counter: Option<i64>,
    /// The text since the latest number, and the numbers of the group so far.
    gap: String,
    group: Vec<Cow<'static, str>>,
    /// How many brackets are open.
    depth: i64,
    /// How many were open at a list's first term, and so must be at every term.
    depth_of_terms: Option<i64>,
    terms_in_brackets: u64,
    /// Whether it has come to a wrapper's further arguments, such as `shape=(6,)`.
    is_past_the_terms: bool,
}

impl Run {
    pub(super) fn list(first_line: &str, takes_groups: bool) -> Self {
        Self { takes_groups, counter: counter_of(first_line), ..Self::default() }
    }

    /// The run of groups that a text begins with, if its first two groups are joined alike.
    pub(super) fn of_groups(text: &str) -> Option<Self> {
        let raw: Vec<&str> = cuts(text).take(2 * MAX_GROUP).map(|cut| cut.gap).collect();
        let gaps: Vec<String> = raw.iter().map(|gap| tidy(gap)).collect();
        let size = (2..=gaps.len() / 2).find(|&size| {
            let is_set_apart =
                gaps[1..size].iter().any(|joint| *joint != without_ellipsis(&gaps[size]));
            let has_dots = gaps[1..size].iter().any(|joint| has_ellipsis(joint));
            gaps[1..size] == gaps[size + 1..2 * size] && is_set_apart && !has_dots
        })?;
        // The first number is named as the first of the second group is.
        let names =
            [&raw[size..=size], &raw[1..size]].concat().into_iter().map(text::name_in).collect();
        Some(Self { joints: gaps[1..size].to_vec(), names, ..Self::default() })
    }

    /// Two numbers alone, such as `a(5) = 77`.
    pub(super) fn of_one_pair(text: &str) -> Option<Self> {
        let [_, second] = cuts(text).take(3).collect::<Vec<_>>()[..] else { return None };
        (!text.contains([',', ';']))
            .then(|| Self { joints: vec![tidy(second.gap)], ..Self::default() })
    }

    pub(super) fn width(&self) -> usize {
        self.joints.len() + 1
    }

    /// Whether the next line must belong to it.
    pub(super) fn is_in_brackets(&self) -> bool {
        self.depth + depth_change(&self.gap) > 0
    }

    /// Whether it was in brackets, and they have closed.
    pub(super) fn has_closed(&self) -> bool {
        self.joints.is_empty()
            && !self.takes_groups
            && self.depth_of_terms > Some(0)
            && !self.is_in_brackets()
            && !self.gap.ends_with(",\n")
    }

    pub(super) fn read(&mut self, line: &str, rows: &mut dyn Rows) -> Result<(), Problem> {
        let is_a_list = self.joints.is_empty();
        let text = if is_a_list && self.depth <= 0 && !line.contains(CLOSERS) {
            content(line)
        } else {
            text::uncommented(line)
        };
        let mut numbers = cuts(self.after_the_counter(without_remark(text))?);
        for cut in numbers.by_ref() {
            self.gap += cut.gap;
            if is_a_list {
                self.pass_separator(rows)?;
            } else {
                self.pass_joint(line, rows)?;
            }
            self.gap.clear();
            if self.is_past_the_terms {
                continue;
            }
            self.counter = self.counter.map(|count| count.saturating_add(1));
            if is_a_list {
                rows.take(&[cut.cell.into()])?;
                continue;
            }
            self.group.push(cut.cell.to_owned().into());
            if self.group.len() == self.width() {
                rows.take(&std::mem::take(&mut self.group))?;
            }
        }
        self.gap.extend([numbers.rest, "\n"]);
        // What follows a line's last term is judged now, so that an error names that line.
        let tail = numbers.rest.split(CLOSERS).next().unwrap_or_default();
        if is_a_list && !self.is_past_the_terms && !tail.is_empty() && !tail.contains(OPENERS) {
            separator(tidy(tail).trim_matches([',', ';', '.', '…']))?;
        }
        Ok(())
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

    /// Follows the gap before a number of a group.
    fn pass_joint(&mut self, line: &str, rows: &mut dyn Rows) -> Result<(), Problem> {
        self.depth += depth_change(&self.gap);
        let gap = tidy(&self.gap);
        let fits = match self.group.len().checked_sub(1).map(|at| &self.joints[at]) {
            Some(joint) => gap == *joint || self.gap.contains('\n') && bare(&gap) == bare(joint),
            None => !gap.ends_with(['/', '^', '*']),
        };
        if has_ellipsis(&gap) {
            rows.leave_a_gap();
        }
        if fits { Ok(()) } else { Err(Problem::Misfit(excerpt(content(line)))) }
    }

    /// Follows the gap before a term of a list.
    fn pass_separator(&mut self, rows: &mut dyn Rows) -> Result<(), Problem> {
        let mut gap = tidy(&self.gap);
        let is_cut = has_ellipsis(&gap) && !rows.leave_a_gap();
        if has_ellipsis(&gap) {
            gap = without_ellipsis(&gap);
        }
        let was_in_brackets = self.depth > 0;
        self.depth += depth_change(&gap);
        let depth_of_terms = *self.depth_of_terms.get_or_insert(self.depth);
        let closes = gap.contains(CLOSERS) && self.terms_in_brackets > 0;
        self.is_past_the_terms |= closes && gap.contains('=');
        if self.is_past_the_terms && was_in_brackets {
            return Ok(());
        }
        if self.is_past_the_terms || self.depth != depth_of_terms || is_cut {
            return Err(Problem::Brackets);
        }
        if closes && self.terms_in_brackets > 1 && !self.takes_groups {
            return Err(Problem::Groups);
        }
        self.terms_in_brackets = if closes { 1 } else { self.terms_in_brackets + 1 };
        if gap.len() <= 1 && ["", ","].contains(&&*gap) {
            return Ok(());
        }
        // A line may both end and begin with a separator.
        let gap =
            if self.gap.contains('\n') { gap.replace(",,", ",").replace("||", "|") } else { gap };
        separator(&unwrapped(&gap))
    }

    pub(super) fn finish(&self) -> Result<(), Problem> {
        match self.group.first() {
            Some(first) => Err(Problem::BrokenGroup(excerpt(first))),
            None if self.is_in_brackets() => Err(Problem::Brackets),
            None => Ok(()),
        }
    }
}

/// The count in a line such as `[5] 17 4 7`.
pub(super) fn counter_of(text: &str) -> Option<i64> {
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
    if stands_apart && !text::words(remark).is_empty() { terms } else { text }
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
pub(super) fn unwrapped(gap: &str) -> String {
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
