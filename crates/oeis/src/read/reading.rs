//! One way to read a file.

use super::error::excerpt;
use super::fields::content;
use super::found::Found;
use super::layout::{After, LineReader, Rows};
use super::lines::Line;
use super::list::List;
use super::opening::Opening;
use super::pairs::Pairs;
use super::sample::{Pick, Sample};
use super::scan::split_label;
use super::selection::{Selection, Selector};
use super::table::Splitter;
use super::{Format, Hints, Term};

/// How the numbers of a file are written.
#[derive(Clone)]
pub(super) enum Shape {
    List { takes_groups: bool },
    Plain,
    Pairs { joint: String },
    Table { is_punctuated: bool, width: usize },
}

pub(super) struct Reading {
    pub(super) shape: Shape,
    pub(super) selection: Selection,
    pub(super) is_guess: bool,
    /// The headings or numbers of the columns, if there was a choice of them.
    pub(super) columns: Vec<String>,
    /// Whether the first row begins with a label, such as `Out[3]=`.
    pub(super) has_label: bool,
}

impl Reading {
    pub(super) fn list(takes_groups: bool, is_guess: bool) -> Self {
        let shape = Shape::List { takes_groups };
        Self { is_guess, has_label: true, ..Self::certain(shape, Selection::of(Vec::new())) }
    }

    pub(super) fn certain(shape: Shape, selection: Selection) -> Self {
        Self { shape, selection, is_guess: false, columns: Vec::new(), has_label: false }
    }

    pub(super) fn picked(
        shape: &Shape,
        sample: &Sample,
        Pick { selection, is_guess }: Pick,
    ) -> Self {
        let is_bfile = selection == Selection::bfile() && !matches!(shape, Shape::Table { .. });
        let named = selection.terms.iter().filter(|_| !is_bfile);
        let columns = named.map(|&column| sample.label(column)).collect();
        Self { is_guess, columns, ..Self::certain(shape.clone(), selection) }
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.shape, Shape::List { .. })
    }

    pub(super) fn label(&self, opening: &Opening) -> Option<String> {
        let (label, _) = split_label(content(&opening.rows().next()?.text));
        (self.has_label && !label.is_empty()).then(|| excerpt(label))
    }

    /// The opening's lines, without the label.
    pub(super) fn lines(&self, opening: &Opening) -> Vec<Line> {
        let mut lines = opening.lines.clone();
        if self.has_label {
            lines[0].text = split_label(content(&lines[0].text)).1.to_owned();
        }
        lines
    }

    pub(super) fn layout(&self, opening: &Opening) -> LineReader {
        let first = opening.rows().next().map_or("", |line| &line.text);
        let rows = match &self.shape {
            Shape::List { takes_groups } => {
                return LineReader::List(List::new(split_label(content(first)).1, *takes_groups));
            }
            Shape::Plain => Rows::Plain,
            Shape::Pairs { joint } => Rows::Pairs(Pairs::joined_by(joint)),
            Shape::Table { is_punctuated: true, width } => Rows::Table(Splitter::Numbers, *width),
            Shape::Table { width, .. } => Rows::Table(Splitter::for_row(first), *width),
        };
        LineReader::Rows(rows, Selector::new(self.selection.clone()))
    }

    /// The terms of the opening, up to the first fault.
    pub(super) fn try_on(&self, opening: &Opening, hints: &Hints) -> Trial {
        let mut layout = self.layout(opening);
        let mut found = Found::new(hints);
        let mut is_sound = true;
        for line in self.lines(opening) {
            found.line = line.number;
            let after = layout.read(&line.text, &mut found);
            is_sound = after.is_ok();
            if !matches!(after, Ok(After::More)) {
                break;
            }
        }
        Trial { format: layout.format(), terms: found.terms.into(), is_sound }
    }
}

pub(super) struct Trial {
    pub(super) format: Format,
    pub(super) terms: Vec<Term>,
    pub(super) is_sound: bool,
}
