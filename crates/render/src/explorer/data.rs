//! The JSON of an explorer that holds every turn. `explorer/tables.js` has the types.

use serde_json::json;
use trapped_knight_walker::{Search, Walk};

use super::about::about;
use super::tables::Tables;
use crate::error::at_most;
use crate::overview::Overview;
use crate::{RenderError, Style, Track};

const MAX_STEPS: u64 = 500_000;
const MAX_TARGETS: u64 = 6_000_000;
/// Up to this many, every square of the frame has its number; otherwise only the targets do.
const MAX_FRAME_CELLS: u64 = 500_000;
const ADVICE: &str = "show a range of steps, or draw a PNG";

pub(super) fn gather(overview: &Overview, style: &Style) -> Result<String, RenderError> {
    let first = *overview.steps.start();
    let last = *overview.steps.end();
    let steps = last + 1 - first;
    at_most(steps, MAX_STEPS, "steps", ADVICE)?;
    let mut tables = Tables::default();
    let mut walks = Vec::new();
    for (track, fate) in overview.tracks.iter().zip(&overview.fates) {
        let piece = track.setup.rule().piece();
        let targets =
            if piece.block_radius().is_some() { Search::RIVALS } else { piece.moves().len() };
        at_most(steps * targets as u64, MAX_TARGETS, "targets", ADVICE)?;
        let turns = turns(&mut tables, track, first, last)?.join(",");
        let traps = tables.traps(&track.setup, &fate.stuck)?;
        let start = track.setup.start()?.point;
        let name = json!(track.name);
        walks.push(format!(
            r#"{{"name":{name},"start":[{},{}],"traps":{traps},"turns":[{turns}]}}"#,
            start.x, start.y
        ));
    }
    if overview.lattice.cell_count(overview.frame) <= MAX_FRAME_CELLS {
        tables.points.extend(overview.lattice.cells(overview.frame));
    }
    let second_board = match overview.tracks {
        [first, second] if first.setup.numbering() != second.setup.numbering() => {
            let labels = overview.labels.on_the_board_of(Walk::new(&second.setup)?);
            // A label is what the first walk prints.
            tables.squares(&labels, &Style { label: None, ..style.clone() })?
        }
        _ => "null".to_owned(),
    };
    let tables = tables.finish(&overview.labels, style)?;
    Ok(format!(
        r#"{{"about":{},"tables":{tables},"secondBoard":{second_board},"walks":[{}]}}"#,
        about(overview, style),
        walks.join(",")
    ))
}

/// Each as text, which takes far less memory than a tree of values.
fn turns(
    tables: &mut Tables,
    track: &Track,
    first: u64,
    last: u64,
) -> Result<Vec<String>, RenderError> {
    let mut turns = Vec::new();
    if track.fixed.is_some() {
        track.replay(last, |step, _, from, to| {
            turns.extend((step >= first).then(|| tables.given_turn(from, to).to_string()));
        })?;
        return Ok(turns);
    }
    let mut walk = Walk::new(&track.setup)?;
    walk.advance(first - 1)?;
    while walk.steps() < last.min(track.most_steps) && walk.advance(0)?.is_none() {
        turns.push(tables.turn(&walk.explain()?).to_string());
        walk.next().transpose()?;
    }
    Ok(turns)
}
