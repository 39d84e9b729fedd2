//! An explorer's data on demand, for a page that has the engine at hand.

use serde_json::json;
use trapped_knight_numbering::{Number, Point};
use trapped_knight_walker::Walk;

use super::about::about;
use super::tables::Tables;
use crate::overview::{Labels, Overview};
use crate::{RenderError, Style, Track};

/// A walk is kept at a multiple of this many steps, so that going back a little is quick.
const ANCHOR_SPACING: u64 = 512;
/// The most squares that are given at once.
const MAX_SQUARES: usize = 40_000;

/// The whole path of one walk, and its turns and squares as they are asked for. Its JSON is for the
/// playground's scripts, and changes together with them.
#[doc(hidden)]
#[derive(Debug)]
pub struct Guide {
    /// The walk's title, notes and traps, as JSON.
    pub opening: String,
    /// Five numbers for each step: the x and y that it leaves and reaches, and its walker from 1.
    pub segments: Vec<f64>,
    style: Style,
    labels: Labels,
    anchor: Walk,
}

impl Guide {
    /// Walks the track.
    pub fn new(track: Track, style: Style) -> Result<Self, RenderError> {
        let tracks = [track];
        let [track] = &tracks;
        let overview = Overview::new(&tracks, &style)?;
        let mut segments = Vec::with_capacity(5 * *overview.steps.end() as usize);
        let has_several = track.setup.walkers() > 1;
        track.replay(u64::MAX, |_, walker, from, to| {
            segments.extend([from.x, from.y, to.x, to.y].map(|coordinate| coordinate as f64));
            segments.push(if has_several { walker as f64 + 1.0 } else { 0.0 });
        })?;
        let mut tables = Tables::default();
        let start = track.setup.start()?.point;
        let traps = tables.traps(&track.setup, &overview.fates[0].stuck)?;
        let walk = json!({"name": "", "start": [start.x, start.y], "traps": traps, "turns": []});
        tables.points.insert(start);
        let tables = tables.finish(&overview.labels, &style)?;
        let opening = format!(
            r#"{{"about":{},"tables":{tables},"walks":[{walk}]}}"#,
            about(&overview, &style)
        );
        Ok(Self {
            opening,
            segments,
            labels: overview.labels,
            anchor: Walk::new(&track.setup)?,
            style,
        })
    }

    /// The turn that makes a step, from 1.
    pub fn turn(&mut self, step: u64) -> Result<String, RenderError> {
        let before = step.saturating_sub(1);
        let anchored = before - before % ANCHOR_SPACING;
        if self.anchor.steps() > anchored {
            self.anchor = Walk::new(self.anchor.setup())?;
        }
        self.anchor.advance(anchored - self.anchor.steps())?;
        let mut walk = self.anchor.clone();
        walk.advance(before - anchored)?;
        let mut tables = Tables::default();
        let turn = tables.turn(&walk.explain()?);
        Ok(format!(r#"{{"turn":{turn},"tables":{}}}"#, tables.finish(&self.labels, &self.style)?))
    }

    /// The squares between two corners.
    pub fn squares(&self, low: Point, high: Point) -> Result<String, RenderError> {
        let points = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Point::new(x, y)));
        self.tables_of(points.take(MAX_SQUARES))
    }

    /// The square with a number, if there is one.
    pub fn numbered(&self, number: i64) -> Result<String, RenderError> {
        let square = self.anchor.setup().numbering().square(Number(number));
        self.tables_of(square.map(|square| square.point))
    }

    fn tables_of(&self, points: impl IntoIterator<Item = Point>) -> Result<String, RenderError> {
        let mut tables = Tables::default();
        tables.points.extend(points);
        Ok(format!(r#"{{"tables":{}}}"#, tables.finish(&self.labels, &self.style)?))
    }
}
