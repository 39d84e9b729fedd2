//! The first pass over a picture's walks: how far they reach, and what there is to point out.

mod dropouts;
mod glossary;
mod labels;
mod notes;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use dropouts::Dropouts;
pub(crate) use dropouts::Stuck;
pub(crate) use glossary::glossary;
pub(crate) use labels::Labels;
pub(crate) use notes::{Note, Place};
use trapped_knight_walker::{Walk, WalkError};

use crate::marker::Marker;
use crate::palette::{Colour, Palette, WALKER_COLOURS};
use crate::view::{Bounds, Lattice};
use crate::{RenderError, Style, Track};

pub(crate) struct Overview<'a> {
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
    pub(crate) focus: Option<Place>,
    pub(crate) notes: Vec<Note>,
    /// One for each track.
    pub(crate) fates: Vec<Fate>,
    pub(crate) title: String,
    pub(crate) captions: Vec<String>,
    /// What they are instead while the explorer shows the numbers of a second board.
    pub(crate) second_board_captions: Option<Vec<String>>,
    pub(crate) labels: Labels,
}

/// What becomes of a track.
#[derive(Default)]
pub(crate) struct Fate {
    /// Its steps, as far as they are known.
    steps: u64,
    /// How it ends or that it goes on, as a sentence. A fixed path has none.
    pub(crate) sentence: Option<String>,
    /// The walkers that are stuck within the steps that are drawn.
    pub(crate) stuck: Vec<Stuck>,
}

fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

fn whose_numbers(track: &Track) -> String {
    format!(
        "Each walk is told in its own board’s numbers. The squares show those of {}.",
        track.name
    )
}

impl<'a> Overview<'a> {
    pub(crate) fn new(tracks: &'a [Track], style: &Style) -> Result<Self, RenderError> {
        let mut overview = Self::before_walking(tracks, style)?;
        let crop = style.crop_bounds().map(|crop| overview.lattice.frame(crop));
        let mut reached = None;
        for track in tracks.iter().rev() {
            let fate = overview.follow(track, crop, &mut reached)?;
            overview.fates.insert(0, fate);
        }
        let longest = overview.fates.iter().map(|fate| fate.steps).max().unwrap_or(0);
        let first = *overview.steps.start();
        let last = longest.min(*overview.steps.end());
        if style.steps.is_some() && first > last {
            return Err(RenderError::NoSteps(longest));
        }
        overview.steps = first..=last;
        overview
            .captions
            .extend(style.steps.as_ref().map(|_| format!("Steps {first} to {last} are shown.")));
        let label_caption = style.label.as_ref().map(|label| {
            let meaning = glossary::names(label)
                .next()
                .map(|name| format!(" {}: {}.", name.usage, name.meaning));
            format!(
                "The squares show {label}, and not their numbers.{}",
                meaning.unwrap_or_default()
            )
        });
        overview.captions.extend(label_caption.clone());
        overview.note_dots(style)?;
        if let [first, second] = tracks {
            overview.find_fork(first, second)?;
            if first.setup.numbering() != second.setup.numbering() {
                // A label is what the first walk prints, so the second board has none.
                let mut others = overview.captions.clone();
                others.retain(|caption| Some(caption) != label_caption.as_ref());
                others.push(whose_numbers(second));
                overview.second_board_captions = Some(others);
                overview.captions.push(whose_numbers(first));
            }
        }
        overview.frame = overview.choose_frame(crop, reached.unwrap_or(overview.frame));
        overview.notes.sort_by_key(|note| Reverse((note.marker == Marker::Start, note.marker)));
        Ok(overview)
    }

    fn before_walking(tracks: &'a [Track], style: &Style) -> Result<Self, RenderError> {
        let setup = &tracks[0].setup;
        let layout = setup.numbering().layout();
        let lattice = Lattice(layout.grid());
        if tracks.iter().any(|track| track.setup.numbering().layout().grid() != lattice.0) {
            return Err(RenderError::Unsupported(
                "a walk on squares and one on hexagons cannot share a picture",
            ));
        }
        for expr in style.mark.iter().chain(&style.label) {
            setup.rule().check_names(expr).map_err(WalkError::from)?;
        }
        let wanted = style.steps.clone().unwrap_or(1..=u64::MAX);
        let plain_title = || capitalized(&format!("{} on the {layout}", setup.rule().piece()));
        Ok(Self {
            tracks,
            lattice,
            frame: Bounds::around(lattice.place(setup.start()?.point)),
            steps: (*wanted.start()).max(1)..=*wanted.end(),
            steps_in_frame: 0,
            fork: None,
            focus: None,
            notes: Vec::new(),
            fates: Vec::new(),
            title: style.title.clone().unwrap_or_else(plain_title),
            captions: Vec::new(),
            second_board_captions: None,
            labels: Labels { walk: Walk::new(setup)?, marked: None },
        })
    }

    /// What stands before words about a track, if there are two.
    fn prefix(&self, track: &Track) -> String {
        if self.tracks.len() > 1 { format!("{}: ", track.name) } else { String::new() }
    }

    /// Runs one track to its end.
    fn follow(
        &mut self,
        track: &Track,
        crop: Option<Bounds>,
        reached: &mut Option<Bounds>,
    ) -> Result<Fate, RenderError> {
        let lattice = self.lattice;
        let first = *self.steps.start();
        let mut latest = None;
        let mut dropouts = Dropouts::new(&track.setup)?;
        let walk = track.replay(*self.steps.end(), |step, walker, from, to| {
            dropouts.step(step, walker, to);
            latest = Some(Place::new(step, to));
            if step >= first {
                let [from, to] = [from, to].map(|point| lattice.place(point));
                *reached =
                    Some(reached.unwrap_or(Bounds::around(to)).including(from).including(to));
                self.steps_in_frame += u64::from(crop.is_none_or(|crop| crop.contains(to)));
            }
        })?;
        if let Some(start) = track.points()?.next().transpose()?.filter(|_| first == 1) {
            let has_one_board =
                self.tracks.iter().all(|other| other.setup.numbering() == track.setup.numbering());
            let owner = if has_one_board { String::new() } else { self.prefix(track) };
            self.note(
                Marker::Start,
                [Place::new(0, start)],
                format!("{owner}start: {}", self.number_at(track, start)),
            );
        }
        let name = self.prefix(track);
        let Some(mut walk) = walk else {
            let steps = latest.map_or(0, |place| place.step);
            self.note(Marker::Stop, latest, format!("{name}step {steps}"));
            return Ok(Fate { steps, ..Fate::default() });
        };
        let stuck = self.note_ending(&mut walk, dropouts, track)?;
        let ending = match walk.ending() {
            None => walk.clone().advance(track.most_steps - walk.steps())?,
            ending => ending,
        };
        let goes_on =
            || format!("the walk goes on, and only its first {} steps are drawn", track.most_steps);
        let sentence = capitalized(&format!(
            "{name}{}.",
            ending.map_or_else(goes_on, |ending| ending.to_string())
        ));
        self.captions.splice(0..0, [sentence.clone(), format!("Rule: {}.", track.setup)]);
        self.labels.walk = walk;
        Ok(Fate {
            steps: ending.map_or(track.most_steps, |ending| ending.steps),
            sentence: Some(sentence),
            stuck,
        })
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
        let near = lattice.padded(reached, 2 * self.tracks[0].setup.rule().piece().longest_leap());
        let noted =
            self.notes.iter().flat_map(|note| &note.places).map(|place| lattice.place(place.point));
        let whole = noted.filter(|&place| near.contains(place)).fold(reached, Bounds::including);
        let frame = crop.unwrap_or(lattice.padded(whole, 1));
        for note in &mut self.notes {
            if !note.places.is_empty()
                && !note.places.iter().any(|place| frame.contains(lattice.place(place.point)))
            {
                note.text += " (out of view)";
            }
        }
        frame
    }
}
