//! Everything that the explorer shows, as JSON. `explorer/model.js` has the types.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use serde_json::{Value, json};
use trapped_knight_numbering::{Grid, Offset, Point};
use trapped_knight_walker::{Explanation, Obstacle, Outcome, Search, Walk};

use crate::error::at_most;
use crate::marker::Marker;
use crate::palette::{BANDS, Palette, WALKER_COLOURS};
use crate::survey::Survey;
use crate::{RenderError, Style, Theme, Track};

const MAX_STEPS: u64 = 500_000;
const MAX_TARGETS: u64 = 6_000_000;
/// Up to this many, every square of the frame has its number; otherwise only the targets do.
const MAX_FRAME_CELLS: u64 = 500_000;
const ADVICE: &str = "show a range of steps, or draw a PNG";

/// Things that come again and again, each listed once and known by its place.
#[derive(Default)]
struct Listed<T> {
    places: HashMap<T, usize>,
    list: Vec<T>,
}

impl<T: Clone + Eq + Hash> Listed<T> {
    fn place(&mut self, item: T) -> usize {
        *self.places.entry(item).or_insert_with_key(|item| {
            self.list.push(item.clone());
            self.list.len() - 1
        })
    }
}

#[derive(Default)]
struct Gathered {
    /// Integers go here too, because JavaScript would round the large ones.
    texts: Listed<String>,
    moves: Listed<(i64, i64)>,
    points: BTreeSet<Point>,
}

pub(crate) fn gather(survey: &Survey, style: &Style) -> Result<String, RenderError> {
    let (first, last) = (*survey.steps.start(), *survey.steps.end());
    at_most(last + 1 - first, MAX_STEPS, "steps", ADVICE)?;
    let (mut gathered, mut walks) = (Gathered::default(), Vec::new());
    for track in survey.tracks {
        let piece = track.setup.rule().piece();
        let targets =
            if piece.block_radius().is_some() { Search::RIVALS } else { piece.moves().len() };
        at_most((last + 1 - first) * targets as u64, MAX_TARGETS, "targets", ADVICE)?;
        walks.push(gathered.walk(track, first, last)?);
    }
    if survey.lattice.cell_count(survey.frame) <= MAX_FRAME_CELLS {
        gathered.points.extend(survey.lattice.cells(survey.frame));
    }
    let mut squares = Vec::new();
    for square in gathered.points.into_iter().filter_map(|point| survey.square_at(point)) {
        let (Point { x, y }, is_marked) =
            (square.point, u8::from(survey.is_marked(style, square)?));
        let label = style.label.as_ref().map(|_| survey.label(style, square)).transpose()?;
        let label = label.map(|label| format!(",\"{label}\"")).unwrap_or_default();
        squares.push(format!("[{x},{y},\"{}\",{is_marked}{label}]", square.number));
    }
    let (about, texts, moves) =
        (about(survey, style), json!(gathered.texts.list), json!(gathered.moves.list));
    Ok(format!(
        r#"{{"about":{about},"texts":{texts},"moves":{moves},"walks":[{}],"squares":[{}]}}"#,
        walks.join(","),
        squares.join(",")
    ))
}

impl Gathered {
    fn walk(&mut self, track: &Track, first: u64, last: u64) -> Result<String, RenderError> {
        let (mut turns, mut key_names, mut walk) =
            (Vec::new(), Vec::new(), Walk::new(&track.setup)?);
        if track.fixed.is_some() {
            track.replay(last, |step, _, from, to| {
                turns.extend((step >= first).then(|| self.given_turn(from, to).to_string()))
            })?;
        } else {
            walk.advance(first - 1)?;
            self.points.insert(walk.square().point);
        }
        // A walk that is trapped has one turn more than it has steps.
        while track.fixed.is_none()
            && walk.steps() + 1 >= first
            && walk
                .advance(0)?
                .map_or(walk.steps() < last, |ending| ending.outcome == Outcome::Trapped)
        {
            let explanation = walk.explain()?;
            turns.push(self.turn(&explanation).to_string());
            if key_names.is_empty() {
                key_names = explanation.key_names;
            }
            if walk.next().transpose()?.is_none() {
                break;
            }
        }
        let (name, key_names, ending) = (
            json!(track.name),
            json!(key_names),
            json!(walk.ending().map(|ending| ending.to_string())),
        );
        Ok(format!(
            r#"{{"name":{name},"keyNames":{key_names},"ending":{ending},"turns":[{}]}}"#,
            turns.join(",")
        ))
    }

    fn row(
        &mut self,
        from: Point,
        Offset { dx, dy }: Offset,
        state: usize,
        cells: Vec<String>,
    ) -> Vec<usize> {
        self.points.extend([from, from + Offset::new(dx, dy)]);
        [self.moves.place((dx, dy)), state]
            .into_iter()
            .chain(cells.into_iter().map(|cell| self.texts.place(cell)))
            .collect()
    }

    fn given_turn(&mut self, from: Point, to: Point) -> Value {
        let row = self.row(from, to - from, 1, vec![String::new()]);
        json!([from.x, from.y, 0, 0, self.texts.place("the given path does".to_owned()), [row]])
    }

    fn turn(&mut self, explanation: &Explanation) -> Value {
        let (Explanation { to, targets, .. }, from) = (explanation, explanation.from.point);
        let mut rows = Vec::new();
        for target in targets {
            let state = target
                .obstacle
                .map_or(1, |obstacle| if obstacle == Obstacle::Filter { 2 } else { 0 });
            let cells = [target.remark.clone()]
                .into_iter()
                .chain(target.keys.iter().map(ToString::to_string));
            rows.push(self.row(from, target.offset, state, cells.collect()));
        }
        let mut winner =
            targets.iter().position(|target| to.is_some_and(|to| to.point == target.point));
        if let (None, Some(back)) = (winner, to) {
            // A piece that searches does not list the square that it retreats to.
            winner = Some(rows.len());
            rows.push(self.row(from, back.point - from, 0, vec!["visited".to_owned()]));
        }
        let reason = self.texts.place(explanation.reason.clone());
        json!([
            from.x,
            from.y,
            explanation.walker.unwrap_or(0),
            winner.map_or(-1, |at| at as i64),
            reason,
            rows
        ])
    }
}

fn about(survey: &Survey, style: &Style) -> Value {
    let (palette, frame, pitch) =
        (Palette::of(style.theme), survey.frame, survey.lattice.pitch() as f64);
    let up = survey.lattice.place(Point::new(0, 1));
    let notes = survey.notes.iter().map(|note| {
        json!({
            "text": note.text,
            "colour": note.marker.colour().to_string(),
            "outline": note.marker.outline(),
            "isDot": note.marker.is_dot(),
            "lasts": !matches!(note.marker, Marker::Blocker | Marker::Refused),
            "places": note.places.iter().map(|(step, point)| json!([point.x, point.y, step])).collect::<Vec<_>>(),
        })
    });
    json!({
        "captions": survey.captions,
        "isDark": style.theme == Theme::Dark,
        "shades": if survey.lattice.0 == Grid::Hex { 3 } else { 2 },
        "up": [up.x as f64 / pitch, up.y as f64 / pitch],
        "cell": survey.lattice.outline().iter().map(|(x, y)| [x / pitch, y / pitch]).collect::<Vec<_>>(),
        "frame": ([frame.low.x, frame.low.y, frame.high.x, frame.high.y].map(|edge| edge as f64 / pitch)),
        "firstStep": survey.steps.start(),
        "fork": survey.fork,
        "title": survey.title,
        "lineKeys": survey.line_keys(&palette).iter().map(|(colour, text)| [colour.to_string(), text.clone()]).collect::<Vec<_>>(),
        "label": style.label.as_ref().map(ToString::to_string),
        "mark": style.mark.as_ref().map(ToString::to_string),
        "notes": notes.collect::<Vec<_>>(),
        "colours": {
            "paper": palette.paper.to_string(),
            "ink": palette.ink.to_string(),
            "faint": palette.faint_ink.to_string(),
            "neutral": palette.neutral.to_string(),
            "mark": palette.mark.to_string(),
            "tints": palette.tints.map(|colour| colour.to_string()),
            "pair": palette.pair.map(|colour| colour.to_string()),
            "walkers": (0..WALKER_COLOURS).filter(|_| survey.colours_walkers()).map(|walker| Palette::walker(walker).to_string()).collect::<Vec<_>>(),
            "bands": (0..BANDS).map(|band| palette.band(band).to_string()).collect::<Vec<_>>(),
        },
    })
}
