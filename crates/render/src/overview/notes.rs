//! The squares that a picture points out: ends, dots, and where two walks part.

use std::cmp::Reverse;
use std::collections::HashMap;

use trapped_knight_measure::Tour;
use trapped_knight_numbering::Point;
use trapped_knight_rules::{Expr, Fraction};
use trapped_knight_walker::{Ending, Obstacle, Outcome, Walk};

use super::Overview;
use super::dropouts::{Dropouts, Stuck};
use crate::error::at_most;
use crate::marker::Marker;
use crate::{Dot, RenderError, Style, Track};

/// The legend names no more traps than this.
const TRAPS_NAMED: usize = 8;

/// A square, and the step from which there is something to say about it.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) step: u64,
    pub(crate) point: Point,
    /// For a dot that shares its square with others, how far aside it stands, in its own radii.
    pub(crate) aside: f64,
}

impl Place {
    pub(super) fn new(step: u64, point: Point) -> Self {
        Self { step, point, aside: 0.0 }
    }
}

/// A marker, its squares, and its words in the legend.
pub(crate) struct Note {
    pub(crate) marker: Marker,
    pub(crate) places: Vec<Place>,
    pub(crate) text: String,
    /// Whether it is about the move away from its squares, and not the move to them.
    pub(crate) is_about_leaving: bool,
}

impl Overview<'_> {
    pub(super) fn number_at(&self, track: &Track, point: Point) -> String {
        let square = track.setup.numbering().square_at(point).ok().flatten();
        square.map_or_else(|| point.to_string(), |square| square.number.to_string())
    }

    pub(super) fn note(
        &mut self,
        marker: Marker,
        places: impl IntoIterator<Item = Place>,
        text: String,
    ) {
        let places = Vec::from_iter(places);
        match self.notes.iter_mut().find(|note| note.marker == marker && note.text == text) {
            Some(note) => note.places.extend(places),
            None if places.is_empty() => {}
            None => self.notes.push(Note { marker, places, text, is_about_leaving: false }),
        }
    }

    /// Notes how the walk stands after the steps that are drawn, and gives the walkers that are stuck.
    pub(super) fn note_ending(
        &mut self,
        walk: &mut Walk,
        mut dropouts: Dropouts,
        track: &Track,
    ) -> Result<Vec<Stuck>, RenderError> {
        let name = self.prefix(track);
        let steps = walk.steps();
        match walk.ending() {
            Some(Ending { outcome: Outcome::Trapped, .. }) => {
                self.note_trap(walk, &mut dropouts)?
            }
            Some(Ending { last, .. }) => {
                self.focus = Some(Place::new(steps, last.point));
                self.note(
                    Marker::Stop,
                    self.focus,
                    format!("{name}not trapped; stopped on {}", last.number),
                );
            }
            None => {}
        }
        let stuck = dropouts.stuck;
        let trap = |stuck: &Stuck| {
            let number = self.number_at(track, stuck.point);
            if self.colours_walkers() {
                format!("{number} (walker {})", stuck.walker)
            } else {
                number
            }
        };
        let traps: Vec<String> = stuck.iter().take(TRAPS_NAMED).map(trap).collect();
        let more = if stuck.len() > traps.len() { ", …" } else { "" };
        let places = stuck.iter().map(|stuck| Place::new(stuck.after, stuck.point));
        self.note(Marker::Trap, places, format!("{name}trapped on {}{more}", traps.join(", ")));
        let mut squares = walk.setup().numbering().squares();
        if self.tracks.len() == 1
            && walk.ending().is_some()
            && let Some(square) = squares.find(|square| !walk.has_visited(square.point))
        {
            let so_far = if walk.is_complete() { "" } else { " so far" };
            let text = format!("smallest unvisited{so_far}: {}", square.number);
            self.note(Marker::SmallestUnvisited, [Place::new(steps, square.point)], text);
        }
        Ok(stuck)
    }

    fn note_trap(&mut self, walk: &mut Walk, dropouts: &mut Dropouts) -> Result<(), RenderError> {
        // With several walkers, the one that is stuck need not be the one that moved last.
        let why = walk.explain()?;
        let after = walk.steps();
        let walker = why.walker.unwrap_or(1);
        dropouts.pass_to(walker as usize - 1, after);
        dropouts.stuck.push(Stuck { walker, after, point: why.from.point });
        self.focus = Some(Place::new(after, why.from.point));
        let with = |obstacle| {
            let targets =
                why.targets.iter().filter(move |target| target.obstacle == Some(obstacle));
            targets.map(|target| Place::new(after, target.point))
        };
        self.note(
            Marker::Blocker,
            with(Obstacle::Visited),
            "visited squares that block the end".to_owned(),
        );
        self.note(
            Marker::Refused,
            with(Obstacle::Filter),
            "squares that the filter refuses".to_owned(),
        );
        Ok(())
    }

    pub(super) fn note_dots(&mut self, style: &Style) -> Result<(), RenderError> {
        let mark = style.mark.as_ref().filter(|mark| mark.describes_a_choice());
        let exprs: Vec<&Expr> = style.dots.iter().map(|dot| &dot.expr).chain(mark).collect();
        if exprs.is_empty() {
            return Ok(());
        }
        let mut found = self.places_where(&exprs)?;
        let marked = mark.and_then(|_| found.pop());
        self.labels.marked = marked.map(|places| places.iter().map(|place| place.point).collect());
        spread(&mut found);
        for (position, (dot, places)) in style.dots.iter().zip(found).enumerate() {
            let words = dot.caption.clone().unwrap_or_else(|| dot.expr.to_string());
            self.notes.push(Note {
                marker: Marker::Dot(Reverse(position), dot.colour),
                text: format!("{words} ({})", places.len()),
                places,
                is_about_leaving: dot.expr.describes_a_choice(),
            });
        }
        Ok(())
    }

    /// For each expression, the places on the first path where it is not 0.
    fn places_where(&self, exprs: &[&Expr]) -> Result<Vec<Vec<Place>>, RenderError> {
        let mut tour = Tour::new(&self.tracks[0].setup, exprs.iter().copied())?;
        let mut found = vec![Vec::new(); exprs.len()];
        for step in 0..=*self.steps.end() {
            if step > 0 && tour.step()?.is_none() {
                break;
            }
            if step + 1 < *self.steps.start() {
                continue;
            }
            for (expr, places) in exprs.iter().zip(&mut found) {
                if tour.exact_value(expr)? != Fraction::from(0) {
                    places.push(Place::new(step, tour.square().point));
                }
                at_most(
                    places.len() as u64,
                    Dot::MAX_COUNT,
                    "dots",
                    "show a range of steps, or ask for rarer squares",
                )?;
            }
        }
        Ok(found)
    }

    pub(super) fn find_fork(&mut self, first: &Track, second: &Track) -> Result<(), RenderError> {
        let mut paths = [first.points()?, second.points()?];
        let mut shared = None;
        for step in 0.. {
            let next = [paths[0].next().transpose()?, paths[1].next().transpose()?];
            if next == [None, None] {
                break;
            }
            if next[0] == next[1] {
                shared = next[0];
                continue;
            }
            let number = |track, at: Option<Point>| {
                at.map_or("its end".to_owned(), |at| self.number_at(track, at))
            };
            let here = number(first, next[0]);
            let there = number(second, next[1]);
            self.fork = Some(step);
            self.focus = shared.map(|point| Place::new(step, point));
            self.note(
                Marker::Fork,
                self.focus,
                format!("first differing step, {step}: to {here} or {there}"),
            );
            return Ok(());
        }
        self.captions.push("The two paths are the same.".to_owned());
        Ok(())
    }
}

/// Sets dots of several kinds on one square side by side, so that none hides another.
fn spread(kinds: &mut [Vec<Place>]) {
    let mut kinds_on: HashMap<Point, Vec<usize>> = HashMap::new();
    for (kind, places) in kinds.iter().enumerate() {
        for place in places {
            let present = kinds_on.entry(place.point).or_default();
            present.extend((present.last() != Some(&kind)).then_some(kind));
        }
    }
    for (kind, places) in kinds.iter_mut().enumerate() {
        for place in places {
            let present = &kinds_on[&place.point];
            let before = present.iter().filter(|&&other| other < kind).count();
            place.aside = (2 * before + 1) as f64 - present.len() as f64;
        }
    }
}
