//! The first pass over a picture's walks: how far they reach, and what there is to point out.

use std::ops::RangeInclusive;

use trapped_knight_numbering::{Number, Numbering, Point, Square};
use trapped_knight_rules::Expr;
use trapped_knight_walker::{Ending, Obstacle, Outcome, Walk};

use crate::palette::Marker;
use crate::view::{Bounds, Lattice};
use crate::{RenderError, Style, Track};

/// A marker, its squares, and its words in the legend.
pub(crate) struct Note {
    pub(crate) marker: Marker,
    pub(crate) points: Vec<Point>,
    pub(crate) text: String,
}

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
}

fn capitalized(text: String) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

impl<'a> Survey<'a> {
    pub(crate) fn new(tracks: &'a [Track], style: &Style) -> Result<Self, RenderError> {
        let setup = &tracks[0].setup;
        let lattice = Lattice(setup.numbering().board().grid());
        if tracks.iter().any(|track| track.setup.numbering().board().grid() != lattice.0) {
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
                    setup.numbering().board()
                ))
            }),
            captions: Vec::new(),
            walk: Walk::new(setup)?,
        };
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
        let walk = track.replay(*self.steps.end(), |step, _, from, to| {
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
                vec![start],
                format!("start: {}", number_at(track.setup.numbering(), start)),
            );
        }
        let Some(mut walk) = walk else {
            self.notes.extend(end.map(|(step, at)| Note {
                marker: Marker::Stop,
                points: vec![at],
                text: format!("{name}step {step}"),
            }));
            return Ok(end.map_or(0, |(step, _)| step));
        };
        let ending = match walk.ending() {
            Some(ending) => self.note_ending(&mut walk, ending, &name)?,
            None => walk.clone().finish()?,
        };
        let lines = [capitalized(format!("{name}{ending}.")), format!("Rule: {}.", track.setup)];
        self.captions.splice(0..0, lines);
        self.walk = walk;
        Ok(ending.steps)
    }

    fn note_ending(
        &mut self,
        walk: &mut Walk,
        ending: Ending,
        name: &str,
    ) -> Result<Ending, RenderError> {
        let Square { point, number, .. } = ending.last;
        self.focus = Some((ending.steps, point));
        if ending.outcome != Outcome::Trapped {
            self.note(Marker::Stop, vec![point], format!("{name}not trapped; stopped on {number}"));
        } else {
            self.note(Marker::Trap, vec![point], format!("{name}trapped on {number}"));
            let targets = walk.explain()?;
            // With several walkers, the one that is stuck need not be the one that moved last.
            let visited =
                targets.targets.iter().filter(|target| target.obstacle == Some(Obstacle::Visited));
            let blockers =
                visited.filter(|_| targets.from == ending.last).map(|target| target.point);
            self.note(
                Marker::Blocker,
                blockers.collect(),
                "visited squares that block the end".to_owned(),
            );
        }
        let mut squares = walk.setup().numbering().squares();
        if self.tracks.len() == 1
            && let Some(square) = squares.find(|square| !walk.has_visited(square.point))
        {
            self.note(
                Marker::SmallestUnvisited,
                vec![square.point],
                format!("smallest unvisited: {}", square.number),
            );
        }
        Ok(ending)
    }

    fn note(&mut self, marker: Marker, points: Vec<Point>, text: String) {
        match self.notes.iter_mut().find(|note| note.marker == marker && note.text == text) {
            Some(note) => note.points.extend(points),
            None if points.is_empty() => {}
            None => self.notes.push(Note { marker, points, text }),
        }
    }

    fn find_fork(&mut self, first: &Track, second: &Track) -> Result<(), RenderError> {
        let (mut a, mut b, mut shared) = (first.points()?, second.points()?, None);
        for step in 0.. {
            match (a.next().transpose()?, b.next().transpose()?) {
                (None, None) => break,
                (here, there) if here == there => shared = here,
                (here, there) => {
                    let numbering = first.setup.numbering();
                    let [here, there] = [here, there]
                        .map(|at| at.map_or("its end".to_owned(), |at| number_at(numbering, at)));
                    let text = format!("first differing step, {step}: to {here} or {there}");
                    self.note(Marker::Fork, shared.into_iter().collect(), text);
                    (self.fork, self.focus) = (Some(step), shared.map(|at| (step, at)));
                    return Ok(());
                }
            }
        }
        self.captions.push("The two paths are the same.".to_owned());
        Ok(())
    }

    fn choose_frame(&mut self, crop: Option<Bounds>, reached: Bounds) -> Bounds {
        let lattice = self.lattice;
        let near = lattice.padded(reached, 2 * self.walk.setup().rule().piece().reach());
        let noted =
            self.notes.iter().flat_map(|note| &note.points).map(|&point| lattice.place(point));
        let whole = noted.filter(|&place| near.contains(place)).fold(reached, Bounds::including);
        let frame = crop.unwrap_or(lattice.padded(whole, 1));
        for note in &mut self.notes {
            if !note.points.iter().any(|&point| frame.contains(lattice.place(point))) {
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
        Ok(self.value(style.mark.as_ref(), square, Number(0))? != 0)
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

fn number_at(numbering: Numbering, point: Point) -> String {
    numbering
        .square_at(point)
        .ok()
        .flatten()
        .map_or_else(|| point.to_string(), |square| square.number.to_string())
}
