//! The squares that a picture points out: ends, dots, and where two walks part.

use std::cmp::Reverse;

use trapped_knight_measure::Tour;
use trapped_knight_numbering::Point;
use trapped_knight_rules::Expr;
use trapped_knight_walker::{Obstacle, Outcome, Setup, Walk, WalkError};

use super::Survey;
use crate::error::at_most;
use crate::marker::Marker;
use crate::{Dot, RenderError, Style, Track};

/// A square, and the step from which there is something to say about it.
type Place = (u64, Point);

/// A marker, its squares, and its words in the legend.
pub(crate) struct Note {
    pub(crate) marker: Marker,
    pub(crate) places: Vec<Place>,
    pub(crate) text: String,
}

/// Finds the walkers that got stuck on the way, by the turns that they miss.
pub(super) struct Dropouts {
    /// Each walker's latest step. It is empty unless several are shown.
    latest: Vec<Place>,
    is_out: Vec<bool>,
    next: usize,
}

impl Dropouts {
    pub(super) fn new(setup: &Setup) -> Result<Self, WalkError> {
        let walkers = if setup.walkers() > 1 && setup.reported().is_none() {
            setup.walkers() as usize
        } else {
            0
        };
        Ok(Self {
            latest: vec![(0, setup.start()?.point); walkers],
            is_out: vec![false; walkers],
            next: 0,
        })
    }

    #[inline]
    pub(super) fn step(&mut self, step: u64, walker: usize, to: Point) {
        if !self.latest.is_empty() {
            self.pass_to(walker);
            (self.latest[walker], self.next) = ((step, to), (walker + 1) % self.latest.len());
        }
    }

    fn pass_to(&mut self, walker: usize) {
        while self.next != walker && !self.latest.is_empty() {
            (self.is_out[self.next], self.next) = (true, (self.next + 1) % self.latest.len());
        }
    }
}

impl Survey<'_> {
    pub(super) fn number_at(&self, track: &Track, point: Point) -> String {
        let square = track.setup.numbering().square_at(point).ok().flatten();
        square.map_or_else(|| point.to_string(), |square| square.number.to_string())
    }

    pub(super) fn note(&mut self, marker: Marker, places: Vec<Place>, text: String) {
        match self.notes.iter_mut().find(|note| note.marker == marker && note.text == text) {
            Some(note) => note.places.extend(places),
            None if places.is_empty() => {}
            None => self.notes.push(Note { marker, places, text }),
        }
    }

    pub(super) fn note_ending(
        &mut self,
        walk: &mut Walk,
        mut dropouts: Dropouts,
        track: &Track,
        name: &str,
    ) -> Result<(), RenderError> {
        let (ending, steps, mut traps) = (walk.ending(), walk.steps(), Vec::new());
        match ending {
            Some(ending) if ending.outcome == Outcome::Trapped => {
                // With several walkers, the one that is stuck need not be the one that moved last.
                let why = walk.explain()?;
                dropouts.pass_to(why.walker.unwrap_or(1) as usize - 1);
                self.focus = Some((steps, why.from.point));
                traps.push((steps, why.from.point));
                let with = |obstacle| {
                    why.targets
                        .iter()
                        .filter(|target| target.obstacle == Some(obstacle))
                        .map(|target| (steps, target.point))
                        .collect()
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
            }
            Some(ending) => {
                self.focus = Some((steps, ending.last.point));
                self.note(
                    Marker::Stop,
                    vec![(steps, ending.last.point)],
                    format!("{name}not trapped; stopped on {}", ending.last.number),
                );
            }
            None => {}
        }
        traps.splice(
            0..0,
            dropouts
                .latest
                .iter()
                .zip(dropouts.is_out)
                .filter(|(_, is_out)| *is_out)
                .map(|(&place, _)| place),
        );
        let numbers: Vec<String> =
            traps.iter().take(8).map(|&(_, point)| self.number_at(track, point)).collect();
        let more = if traps.len() > numbers.len() { ", …" } else { "" };
        self.note(Marker::Trap, traps, format!("{name}trapped on {}{more}", numbers.join(", ")));
        let mut squares = walk.setup().numbering().squares();
        if self.tracks.len() == 1
            && ending.is_some()
            && let Some(square) = squares.find(|square| !walk.has_visited(square.point))
        {
            self.note(
                Marker::SmallestUnvisited,
                vec![(steps, square.point)],
                format!("smallest unvisited: {}", square.number),
            );
        }
        Ok(())
    }

    pub(super) fn note_dots(&mut self, style: &Style) -> Result<(), RenderError> {
        let mark = style.mark.as_ref().filter(|mark| mark.describes_a_choice());
        let exprs: Vec<&Expr> = style.dots.iter().map(|dot| &dot.expr).chain(mark).collect();
        if exprs.is_empty() {
            return Ok(());
        }
        let (mut tour, mut found) = (
            Tour::new(&self.tracks[0].setup, exprs.iter().copied())?,
            vec![Vec::new(); exprs.len()],
        );
        for step in 0..=*self.steps.end() {
            if step > 0 && tour.step()?.is_none() {
                break;
            }
            for (expr, places) in
                exprs.iter().zip(&mut found).filter(|_| step + 1 >= *self.steps.start())
            {
                places.extend((tour.value(expr)? != 0).then_some((step, tour.square().point)));
                at_most(
                    places.len() as u64,
                    Dot::MAX_COUNT,
                    "dots",
                    "show a range of steps, or ask for rarer squares",
                )?;
            }
        }
        self.marked = mark
            .and_then(|_| found.pop())
            .map(|places| places.into_iter().map(|(_, point)| point).collect());
        for (place, (dot, places)) in style.dots.iter().zip(found).enumerate() {
            let text = format!("{} ({})", dot.expr, places.len());
            self.notes.push(Note { marker: Marker::Dot(Reverse(place), dot.colour), places, text });
        }
        Ok(())
    }

    pub(super) fn find_fork(&mut self, first: &Track, second: &Track) -> Result<(), RenderError> {
        let (mut a, mut b, mut shared) = (first.points()?, second.points()?, None);
        for step in 0.. {
            match (a.next().transpose()?, b.next().transpose()?) {
                (None, None) => break,
                (here, there) if here == there => shared = here,
                (here, there) => {
                    let [here, there] = [here, there]
                        .map(|at| at.map_or("its end".to_owned(), |at| self.number_at(first, at)));
                    (self.fork, self.focus) = (Some(step), shared.map(|at| (step, at)));
                    self.note(
                        Marker::Fork,
                        self.focus.into_iter().collect(),
                        format!("first differing step, {step}: to {here} or {there}"),
                    );
                    return Ok(());
                }
            }
        }
        self.captions.push("The two paths are the same.".to_owned());
        Ok(())
    }
}
