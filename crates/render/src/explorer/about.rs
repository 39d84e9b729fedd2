//! What the explorer says and draws, apart from the path. `explorer/model.js` has the types.

use serde_json::{Value, json};
use trapped_knight_numbering::{Grid, Point};

use crate::marker::Marker;
use crate::overview::{Note, Overview, glossary};
use crate::palette::{BANDS, Palette, WALKER_COLOURS};
use crate::{Style, Theme};

fn note(note: &Note, palette: &Palette) -> Value {
    let places = note
        .places
        .iter()
        .map(|place| json!([place.point.x, place.point.y, place.step, place.aside]));
    json!({
        "text": note.text,
        "colour": note.marker.colour().to_string(),
        "edge": note.marker.edge_colour(palette).map(|colour| colour.to_string()),
        "outline": note.marker.outline(),
        "isDot": note.marker.is_dot(),
        "isAboutLeaving": note.is_about_leaving,
        "isFork": note.marker == Marker::Fork,
        "lasts": !matches!(note.marker, Marker::Blocker | Marker::Refused),
        "places": places.collect::<Value>(),
    })
}

fn colours(overview: &Overview, palette: &Palette) -> Value {
    let walkers = (0..WALKER_COLOURS).filter(|_| overview.colours_walkers());
    json!({
        "paper": palette.paper.to_string(),
        "ink": palette.ink.to_string(),
        "faint": palette.faint_ink.to_string(),
        "neutral": palette.neutral.to_string(),
        "mark": palette.mark.to_string(),
        "tints": palette.tints.map(|colour| colour.to_string()),
        "pair": palette.pair.map(|colour| colour.to_string()),
        "walkers": walkers.map(|walker| Palette::walker(walker).to_string()).collect::<Value>(),
        "bands": (0..BANDS).map(|band| palette.band(band).to_string()).collect::<Value>(),
    })
}

pub(super) fn about(overview: &Overview, style: &Style) -> Value {
    let Overview { lattice, frame, .. } = *overview;
    let palette = Palette::of(style.theme);
    let in_cells = |length: f64| length / lattice.pitch() as f64;
    let up = lattice.place(Point::new(0, 1));
    let edges = [frame.low.x, frame.low.y, frame.high.x, frame.high.y];
    let line_keys = overview
        .line_keys(&palette)
        .into_iter()
        .map(|(colour, text)| json!([colour.to_string(), text]));
    let glossary = glossary(overview.tracks.iter().map(|track| &track.setup), style);
    let endings: Vec<&String> = overview.fates.iter().flat_map(|fate| &fate.sentence).collect();
    let boards = std::iter::once(&overview.captions).chain(&overview.second_board_captions);
    let captions: Vec<Vec<&String>> = boards
        .map(|captions| captions.iter().filter(|caption| !endings.contains(caption)).collect())
        .collect();
    json!({
        "title": overview.title,
        "endings": endings,
        "captions": captions,
        "glossary": glossary.iter().map(|gloss| json!([gloss.word, gloss.meaning])).collect::<Value>(),
        "isDark": style.theme == Theme::Dark,
        "shades": if lattice.0 == Grid::Hex { 3 } else { 2 },
        "up": ([up.x, up.y].map(|length| in_cells(length as f64))),
        "cell": lattice.outline().iter().map(|&(x, y)| json!([in_cells(x), in_cells(y)])).collect::<Value>(),
        "dotSpots": lattice.dot_spots(),
        "frame": edges.map(|edge| in_cells(edge as f64)),
        "firstStep": overview.steps.start(),
        "fork": overview.fork,
        "lineKeys": line_keys.collect::<Value>(),
        "label": style.label.as_ref().map(ToString::to_string),
        "mark": style.mark.as_ref().map(ToString::to_string),
        "notes": overview.notes.iter().map(|each| note(each, &palette)).collect::<Value>(),
        "colours": colours(overview, &palette),
    })
}
