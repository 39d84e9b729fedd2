//! Everything that the explorer shows, as JSON. `explorer/model.js` has the types.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};
use trapped_knight_numbering::{Grid, Offset, Point};
use trapped_knight_walker::{Explanation, Outcome, Walk};

use crate::error::at_most;
use crate::palette::{BANDS, Palette};
use crate::survey::Survey;
use crate::{RenderError, Style, Theme};

const MAX_STEPS: u64 = 500_000;
const MAX_TARGETS: u64 = 6_000_000;
/// Up to this many, every square of the frame has its number; otherwise only the targets do.
const MAX_FRAME_CELLS: u64 = 500_000;
const ADVICE: &str = "show a range of steps, or draw a PNG";

/// Texts by number. Integers go here too, because JavaScript would round the large ones.
#[derive(Default)]
struct Texts {
    numbers: HashMap<String, usize>,
    list: Vec<String>,
}

impl Texts {
    fn number(&mut self, text: String) -> usize {
        *self.numbers.entry(text).or_insert_with_key(|text| {
            self.list.push(text.clone());
            self.list.len() - 1
        })
    }
}

pub(super) fn gather(survey: &Survey, style: &Style) -> Result<String, RenderError> {
    let (setup, first, last) =
        (&survey.tracks[0].setup, *survey.steps.start(), *survey.steps.end());
    let (moves, shown) = (setup.rule().piece().moves(), last + 1 - first);
    at_most(shown, MAX_STEPS, "steps", ADVICE)?;
    at_most(shown * moves.len() as u64, MAX_TARGETS, "targets", ADVICE)?;
    let mut walk = Walk::new(setup)?;
    walk.advance(first - 1)?;
    let (mut texts, mut turns, mut key_names) = (Texts::default(), Vec::new(), Vec::new());
    let mut points = BTreeSet::from([walk.square().point]);
    // A walk that is trapped has one turn more than it has steps.
    while walk.steps() < last && walk.advance(0)?.is_none() || is_trapped(&mut walk)? {
        let explanation = walk.explain()?;
        points.extend(
            explanation.targets.iter().map(|target| target.point).chain([explanation.from.point]),
        );
        turns.push(turn(&explanation, moves, &mut texts).to_string());
        if key_names.is_empty() {
            key_names = explanation.key_names;
        }
        if walk.next().transpose()?.is_none() {
            break;
        }
    }
    let mut other = Vec::new();
    if let Some(track) = survey.tracks.get(1) {
        track.replay(last, |step, _, from, to| {
            other.extend((step >= first).then_some([from.x, from.y, to.x, to.y]))
        })?;
        points.extend(other.iter().map(|&[.., x, y]| Point::new(x, y)));
    }
    if survey.lattice.cell_count(survey.frame) <= MAX_FRAME_CELLS {
        points.extend(survey.lattice.cells(survey.frame));
    }
    let mut squares = Vec::new();
    for square in points.into_iter().filter_map(|point| survey.square_at(point)) {
        let (Point { x, y }, is_marked) =
            (square.point, u8::from(survey.is_marked(style, square)?));
        let label = style.label.as_ref().map(|_| survey.label(style, square)).transpose()?;
        let label = label.map(|label| format!(",\"{label}\"")).unwrap_or_default();
        squares.push(format!("[{x},{y},\"{}\",{is_marked}{label}]", square.number));
    }
    let about = about(survey, style, &key_names);
    let (other, texts) = (json!(other), json!(texts.list));
    Ok(format!(
        r#"{{"about":{about},"texts":{texts},"other":{other},"turns":[{}],"squares":[{}]}}"#,
        turns.join(","),
        squares.join(",")
    ))
}

fn is_trapped(walk: &mut Walk) -> Result<bool, RenderError> {
    Ok(walk.advance(0)?.is_some_and(|ending| ending.outcome == Outcome::Trapped))
}

fn turn(explanation: &Explanation, moves: &[Offset], texts: &mut Texts) -> Value {
    let Explanation { from, to, targets, .. } = explanation;
    let rows: Vec<Vec<usize>> = targets
        .iter()
        .map(|target| {
            let position = moves.partition_point(|&offset| offset < target.offset);
            let cells =
                [target.remark.clone()].into_iter().chain(target.keys.iter().map(i64::to_string));
            [position, target.obstacle.is_none().into()]
                .into_iter()
                .chain(cells.map(|cell| texts.number(cell)))
                .collect()
        })
        .collect();
    let winner = targets.iter().position(|target| to.is_some_and(|to| to.point == target.point));
    let (walker, reason) =
        (explanation.walker.unwrap_or(0), texts.number(explanation.reason.clone()));
    json!([from.point.x, from.point.y, walker, winner.map_or(-1, |at| at as i64), reason, rows])
}

fn about(survey: &Survey, style: &Style, key_names: &[String]) -> Value {
    let (palette, frame, pitch) =
        (Palette::of(style.theme), survey.frame, survey.lattice.pitch() as f64);
    let up = survey.lattice.place(Point::new(0, 1));
    let notes = survey.notes.iter().map(|note| {
        json!({
            "text": note.text,
            "colour": note.marker.colour().to_string(),
            "outline": note.marker.outline(),
            "squares": note.points.iter().map(|point| [point.x, point.y]).collect::<Vec<_>>(),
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
        "names": survey.tracks.iter().map(|track| &track.name).collect::<Vec<_>>(),
        "moves": survey.tracks[0].setup.rule().piece().moves().iter().map(|m| [m.dx, m.dy]).collect::<Vec<_>>(),
        "keyNames": key_names,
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
            "bands": (0..BANDS).map(|band| palette.band(band).to_string()).collect::<Vec<_>>(),
        },
    })
}
