//! The pictures of a walk that has changed.

use anyhow::Result;
use trapped_knight_catalog::Sequence;
use trapped_knight_render::{Format, Picture, Style, Track};
use trapped_knight_walker::Number;
use trapped_knight_walker::Setup;

use super::report::Report;
use crate::Workspace;

/// A picture follows a walk twice as far as what it is compared with, and at least this far.
const MIN_STEPS: u64 = 4000;
const SIDE_BY_SIDE_WIDTH: u32 = 700;

fn cut(setup: &Setup, steps: u64) -> Setup {
    setup
        .clone()
        .with_max_steps(Some(setup.max_steps().unwrap_or(u64::MAX).min((2 * steps).max(MIN_STEPS))))
}

/// Draws earlier terms against the walk, if they are its squares, and says where the picture is.
pub(super) fn against_terms(
    workspace: &Workspace,
    name: &str,
    sequence: &Sequence,
    (label, terms): (&str, &[i64]),
    report: &mut Report,
) -> Result<Option<String>> {
    let Some(setup) =
        sequence.setup().filter(|setup| sequence.lists_squares() && setup.walkers() == 1)
    else {
        return Ok(None);
    };
    let squares = terms.iter().map_while(|&number| setup.numbering().square(Number(number)));
    let before =
        Track::of_squares(label, setup.clone(), squares.map(|square| square.point).collect());
    let after = cut(setup, terms.len() as u64);
    let both = Picture::comparing(Track::of_walk("regenerated", after.clone()), before);
    draw(workspace, name, both, [("regenerated", after)], report).map(Some)
}

/// Draws two walks that part at `step`, and says where the picture is.
pub(super) fn of_walks(
    workspace: &Workspace,
    name: &str,
    [before, after]: [&Setup; 2],
    step: u64,
    report: &mut Report,
) -> Result<String> {
    let walks = [("accepted", cut(before, step)), ("regenerated", cut(after, step))];
    let [before, after] = walks.clone().map(|(label, setup)| Track::of_walk(label, setup));
    draw(workspace, name, Picture::comparing(after, before), walks, report)
}

fn draw(
    workspace: &Workspace,
    name: &str,
    both: Picture,
    walks: impl IntoIterator<Item = (&'static str, Setup)>,
    report: &mut Report,
) -> Result<String> {
    let mut write = |picture: Picture, file: String, title: String, width| {
        let mut style = Style::default();
        let mut bytes = Vec::new();
        style.title = Some(title);
        style.width = width;
        picture.write(Format::Svg, &style, &mut bytes)?;
        workspace
            .write(&format!("target/verify/{file}"), bytes)
            .map(|()| report.pictures.push(file))
    };
    for (label, setup) in walks {
        write(
            Picture::of_walk(setup),
            format!("{name}-{label}.svg"),
            format!("{name}: {label}"),
            SIDE_BY_SIDE_WIDTH,
        )?;
    }
    // Walks on cells of different shapes have no picture in common.
    Ok(
        match write(
            both,
            format!("{name}.svg"),
            format!("{name}: where the paths part"),
            Style::default().width,
        ) {
            Ok(()) => format!("Both paths are drawn in target/verify/{name}.svg."),
            Err(error) => format!("The paths are not drawn together: {error}."),
        },
    )
}
