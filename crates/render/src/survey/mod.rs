//! The first pass over a picture's walks: how far they reach, and what there is to point out.

mod notes;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use notes::Dropouts;
pub(crate) use notes::Note;
use trapped_knight_numbering::{Number, Point, Square};
use trapped_knight_rules::Expr;
use trapped_knight_walker::{Walk, WalkError};

use crate::marker::Marker;
use crate::palette::{Colour, Palette, WALKER_COLOURS};
use crate::view::{Bounds, Lattice};
use crate::{RenderError, Style, Track};

pub(crate) struct Survey<'a> {
    pub(crate) tracks: &'a [Track],
    pub(crate) lattice: Lattice,
    pub(crate) frame: Bounds,
    /// The steps that are drawn.
    pub(crate) steps: RangeInclusive<u64>,
    /// How many of them end in the frame, over all tracks.
    pub(crate) steps_in_frame: u64,
    /// The first step at which two tracks differ; 0 if their starts do.
    pub(crate) fork: Option<u64>,
    /// The step and the square that deserve a closer look.
    pub(crate) focus: Option<(u64, Point)>,
    pub(crate) notes: Vec<Note>,
    pub(crate) title: String,
    pub(crate) captions: Vec<String>,
    /// The first walk after the steps that are drawn, for labels and marks.
    walk: Walk,
    /// The marked squares, if the mark asks about choices.
    marked: Option<HashSet<Point>>,
}

fn capitalized(text: String) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

impl<'a> Survey<'a> {
    pub(crate) fn new(tracks: &'a [Track], style: &Style) -> Result<Self, RenderError> {
        let setup = &tracks[0].setup;
        let lattice = Lattice(setup.numbering().layout().grid());
        if tracks.iter().any(|track| track.setup.numbering().layout().grid() != lattice.0) {
            return Err(RenderError::Unsupported(
                "a walk on squares and one on hexagons cannot share a picture",
            ));
        }
        let wanted = style.steps.clone().unwrap_or(1..=u64::MAX);
        let mut survey = Self {
            tracks,
            lattice,
            frame: Bounds::around(lattice.place(setup.start()?.point)),
            steps: (*wanted.start()).max(1)..=*wanted.end(),
            steps_in_frame: 0,
            fork: None,
            focus: None,
            notes: Vec::new(),
            title: style.title.clone().unwrap_or_else(|| {
                capitalized(format!(
                    "{} on the {}",
                    setup.rule().piece(),
                    setup.numbering().layout()
                ))
            }),
            captions: Vec::new(),
            walk: Walk::new(setup)?,
            marked: None,
        };
        for expr in style.mark.iter().chain(&style.label) {
            setup.rule().check_names(expr).map_err(WalkError::from)?;
        }
        let crop = style.crop_bounds().map(|crop| lattice.frame(crop));
        let (mut reached, mut longest) = (None, 0);
        for track in tracks.iter().rev() {
            longest = longest.max(survey.follow(track, crop, &mut reached)?);
        }
        if style.steps.is_some() && (survey.steps.is_empty() || *survey.steps.start() > longest) {
            return Err(RenderError::NoSteps(longest));
        }
        survey.steps = *survey.steps.start()..=longest.min(*wanted.end());
        if style.steps.is_some() {
            survey.captions.push(format!(
                "Steps {} to {} are shown.",
                survey.steps.start(),
                survey.steps.end()
            ));
        }
        survey.note_dots(style)?;
        if let [first, second] = tracks {
            survey.find_fork(first, second)?;
        }
        survey.frame = survey.choose_frame(crop, reached.unwrap_or(survey.frame));
        survey
            .notes
            .sort_by_key(|note| std::cmp::Reverse((note.marker == Marker::Start, note.marker)));
        Ok(survey)
    }

    /// Runs one track to its end, and returns its steps.
    fn follow(
        &mut self,
        track: &Track,
        crop: Option<Bounds>,
        reached: &mut Option<Bounds>,
    ) -> Result<u64, RenderError> {
        let (lattice, first, mut end) = (self.lattice, *self.steps.start(), None);
        let mut dropouts = Dropouts::new(&track.setup)?;
        let walk = track.replay(*self.steps.end(), |step, walker, from, to| {
            dropouts.step(step, walker, to);
            end = Some((step, to));
            if step >= first {
                let (from, to) = (lattice.place(from), lattice.place(to));
                *reached =
                    Some(reached.unwrap_or(Bounds::around(to)).including(from).including(to));
                self.steps_in_frame += u64::from(crop.is_none_or(|crop| crop.contains(to)));
            }
        })?;
        let name = if self.tracks.len() > 1 { format!("{}: ", track.name) } else { String::new() };
        if let Some(start) = track.points()?.next().transpose()?.filter(|_| first == 1) {
            self.note(
                Marker::Start,
                vec![(0, start)],
                format!("start: {}", self.number_at(track, start)),
            );
        }
        let Some(mut walk) = walk else {
            self.note(
                Marker::Stop,
                end.into_iter().collect(),
                format!("{name}step {}", end.map_or(0, |(step, _)| step)),
            );
            return Ok(end.map_or(0, |(step, _)| step));
        };
        self.note_ending(&mut walk, dropouts, track, &name)?;
        let ending = walk.ending().map_or_else(|| walk.clone().finish(), Ok)?;
        let lines = [capitalized(format!("{name}{ending}.")), format!("Rule: {}.", track.setup)];
        self.captions.splice(0..0, lines);
        self.walk = walk;
        Ok(ending.steps)
    }

    /// Whether each walker has a colour, in place of the scale by step.
    pub(crate) fn colours_walkers(&self) -> bool {
        matches!(self.tracks, [only] if only.setup.walkers() > 1 && only.setup.reported().is_none())
    }

    /// What the colours of the lines mean. It is empty if they go by step.
    pub(crate) fn line_keys(&self, palette: &Palette) -> Vec<(Colour, String)> {
        let walkers =
            if self.colours_walkers() { self.tracks[0].setup.walkers() as usize } else { 0 };
        let of_walker = |walker: usize| {
            let more = if walker + WALKER_COLOURS < walkers {
                format!(", {}, …", walker + 1 + WALKER_COLOURS)
            } else {
                String::new()
            };
            (Palette::walker(walker), format!("walker {}{more}", walker + 1))
        };
        match self.tracks {
            [first, second] => vec![
                (palette.neutral, "both".to_owned()),
                (palette.pair[0], first.name.clone()),
                (palette.pair[1], second.name.clone()),
            ],
            _ => (0..walkers.min(WALKER_COLOURS)).map(of_walker).collect(),
        }
    }

    fn choose_frame(&mut self, crop: Option<Bounds>, reached: Bounds) -> Bounds {
        let lattice = self.lattice;
        let near = lattice.padded(reached, 2 * self.walk.setup().rule().piece().reach());
        let noted =
            self.notes.iter().flat_map(|note| &note.places).map(|&(_, point)| lattice.place(point));
        let whole = noted.filter(|&place| near.contains(place)).fold(reached, Bounds::including);
        let frame = crop.unwrap_or(lattice.padded(whole, 1));
        for note in &mut self.notes {
            if !note.places.is_empty()
                && !note.places.iter().any(|&(_, point)| frame.contains(lattice.place(point)))
            {
                note.text += " (out of view)";
            }
        }
        frame
    }

    pub(crate) fn square_at(&self, point: Point) -> Option<Square> {
        self.walk.setup().numbering().square_at(point).ok().flatten()
    }

    pub(crate) fn has_visited(&self, point: Point) -> bool {
        self.walk.has_visited(point)
    }

    /// What is written on a square.
    pub(crate) fn label(&self, style: &Style, square: Square) -> Result<i64, RenderError> {
        self.value(style.label.as_ref(), square, square.number)
    }

    pub(crate) fn is_marked(&self, style: &Style, square: Square) -> Result<bool, RenderError> {
        match &self.marked {
            Some(marked) => Ok(marked.contains(&square.point)),
            None => Ok(self.value(style.mark.as_ref(), square, Number(0))? != 0),
        }
    }

    fn value(
        &self,
        expr: Option<&Expr>,
        square: Square,
        otherwise: Number,
    ) -> Result<i64, RenderError> {
        Ok(expr.map_or(Ok(otherwise.0), |expr| self.walk.evaluate_at(expr, square))?)
    }
}
