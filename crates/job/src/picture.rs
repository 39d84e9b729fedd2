//! Pictures of a walk, of two walks, and of a sweep.

use std::ops::RangeInclusive;

use trapped_knight_catalog::List;
use trapped_knight_numbering::Point;
use trapped_knight_render::{Dot, Format, Picture, Style, Theme, Track};
use trapped_knight_rules::{Expr, Scope, Variable};
use trapped_knight_walker::{Outcome, Setup, Walk};

use crate::maps::varies_the_start;
use crate::settings::{parse_count, parse_integer};
use crate::{Answer, Job, JobError};

/// How far an entry's walk is followed to see whether it ends, for a leaper and for a piece that
/// searches.
const LEAPS_TRIED: u64 = Setup::DEFAULT_MAX_STEPS;
const SEARCHES_TRIED: u64 = 20_000;

impl Job {
    /// The bytes of a picture: of the walk, of it and the one that `versus` names, of a sweep over
    /// starts or over two parameters as a map, or with `plot` of the terms. Its caption says if a limit stopped a walk.
    pub fn picture(&self, format: Format) -> Result<Answer<Vec<u8>>, JobError> {
        let style = self.style()?;
        let is_plot = self.settings.is_on("plot")?;
        let other = self.versus()?;
        if matches!(format, Format::Html | Format::Gif)
            && (is_plot || self.sequence.sweep().is_some())
        {
            return Err(JobError::unsuitable(
                "the explorer and an animation show walks; draw a map or a plot as SVG or PNG",
            ));
        }
        let mut canvas = self.control.lease();
        let canvas_bytes = format.canvas_bytes(&style);
        if canvas.hold(canvas_bytes).is_err() {
            let megabytes = canvas_bytes.div_ceil(1_000_000);
            let complaint =
                format!("such a picture takes {megabytes} MB, which is over the memory limit");
            return Err(JobError::bad_value("size", complaint));
        }
        let picture = match (self.sequence.sweep(), other) {
            _ if is_plot => self.plot()?.map(Picture::of_plot),
            (Some(sweep), None) if sweep.ranges().len() == 2 && !varies_the_start(sweep) => {
                self.parameter_map(sweep)?.map(Picture::of_parameters)
            }
            (Some(sweep), None) => self.start_map(sweep)?.map(Picture::of_map),
            (_, Some(other)) => Answer::new(Picture::comparing(self.track()?, other.track()?)),
            (None, None) => Answer::new(Picture::of_track(self.track()?)),
        };
        let mut bytes = Vec::new();
        picture.write(format, &style, &mut bytes)?;
        Ok(picture.map(|_| bytes))
    }

    /// The walk as it is drawn. An entry that shows no sign of ending is cut at its published range,
    /// unless the request says how many steps it wants.
    pub fn track(&self) -> Result<Track, JobError> {
        let setup = self.setup()?;
        let track = Track::of_walk(&self.name, setup.clone());
        let is_left_open = self.published_entry().is_some()
            && !setup.has_own_limit()
            && self.settings.text("steps").is_none();
        let Some(terms) = self.sequence.term_limit().filter(|_| is_left_open) else {
            return Ok(track);
        };
        let steps = match self.sequence.list() {
            Some(List::Path) => {
                terms.div_ceil(self.sequence.columns().len() as u64).saturating_sub(1)
            }
            _ => SEARCHES_TRIED,
        };
        let tried = if self.sequence.searches() { SEARCHES_TRIED } else { LEAPS_TRIED };
        let ending = Walk::new(setup)?.advance(tried.max(steps))?;
        let has_an_end = ending.is_some_and(|ending| ending.outcome != Outcome::StepLimit);
        Ok(if has_an_end { track } else { track.cut_after(steps) })
    }

    /// How its pictures look. A published entry brings its title and its dots.
    pub fn style(&self) -> Result<Style, JobError> {
        let settings = &self.settings;
        let entry = self.published_entry();
        let scope = self.sequence.scope().clone().with_choices();
        let mut style = Style::default();
        if let Some(size) = settings.parsed("size", size)? {
            style.width = size.width;
            style.height = size.height;
        }
        if settings.word("theme")? == Some("dark") {
            style.theme = Theme::Dark;
        }
        let own_title = entry.map(|entry| format!("{}: {}", entry.id, entry.title));
        style.title = settings.text("title").map(str::to_owned).or(own_title);
        style.crop = settings.parsed("crop", corners)?;
        style.steps = settings.parsed("steps", steps)?;
        style.mark = settings.parsed("mark", |text| mark(text, &scope))?;
        let mut dots: Vec<&str> = settings.all("dot").collect();
        if dots.is_empty() && settings.text("versus").is_none() {
            dots.extend(entry.iter().flat_map(|entry| &entry.dots).map(String::as_str));
        }
        for text in dots.into_iter().filter(|text| *text != "none") {
            let dot = Dot::parse(text, &scope);
            style.dots.push(dot.map_err(|error| JobError::bad_value("dot", error.to_string()))?);
        }
        let label = self.sequence.columns().first().filter(|&label| *label != Variable::N.into());
        style.label =
            label.filter(|label| !label.describes_a_move() && !label.describes_a_choice()).cloned();
        style.check()?;
        Ok(style)
    }
}

struct Size {
    width: u32,
    height: Option<u32>,
}

fn size(text: &str) -> Result<Size, String> {
    // Whatever is too large for a `u32` is refused with the others that are too large.
    let pixels = |text| parse_count(text).map(|pixels| u32::try_from(pixels).unwrap_or(u32::MAX));
    match text.split_once(['x', 'X', ',']) {
        Some((width, height)) => Ok(Size { width: pixels(width)?, height: Some(pixels(height)?) }),
        None => Ok(Size { width: pixels(text)?, height: None }),
    }
}

fn corners(text: &str) -> Result<(Point, Point), String> {
    match text.split(',').map(parse_integer).collect::<Result<Vec<_>, _>>()?[..] {
        [radius] if radius >= 0 => Ok((Point::new(-radius, -radius), Point::new(radius, radius))),
        [x1, y1, x2, y2] => Ok((Point::new(x1, y1), Point::new(x2, y2))),
        _ => Err("expected a radius, or two corners as X1,Y1,X2,Y2".to_owned()),
    }
}

fn steps(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").ok_or("expected a range such as 1..100")?;
    let end =
        |text: &str, otherwise| if text.is_empty() { Ok(otherwise) } else { parse_count(text) };
    Ok(end(first, 1)?..=end(last, u64::MAX)?)
}

fn mark(text: &str, scope: &Scope) -> Result<Expr, String> {
    let mark = scope.expr(text).map_err(|error| error.to_string())?;
    if mark.describes_a_move() && !mark.describes_a_choice() {
        return Err("a mark describes a square, not a move; a dot takes either".to_owned());
    }
    Ok(mark)
}
