//! The pictures of a walk that has changed.

use anyhow::Result;
use trapped_knight_catalog::Sequence;
use trapped_knight_render::{Format, Picture, Style, Track};
use trapped_knight_walker::{Number, Setup};

use super::finding::Finding;
use crate::Workspace;

/// A picture follows two walks twice as far as the step where they part, and at least this far.
const MIN_STEPS: u64 = 4000;
const SIDE_BY_SIDE_WIDTH: u32 = 700;

/// Removes the pictures of earlier reviews, so that none can pass for this run's.
pub(crate) fn remove_pictures(workspace: &Workspace) -> Result<()> {
    for name in workspace.names("target/verify", ".svg")? {
        let _ = std::fs::remove_file(workspace.path(format!("target/verify/{name}.svg")));
    }
    Ok(())
}

fn steps_drawn(parting: u64) -> u64 {
    (2 * parting).max(MIN_STEPS)
}

/// The terms that a walk used to have, or should have.
pub(super) struct Earlier<'a> {
    pub(super) label: &'a str,
    pub(super) terms: &'a [i64],
    /// How many of them the walk still has.
    pub(super) shared: usize,
}

/// Draws earlier terms against the walk, if they are its squares, and says where the picture is.
pub(super) fn against_terms(
    workspace: &Workspace,
    name: &str,
    sequence: &Sequence,
    earlier: Earlier,
    finding: &mut Finding,
) -> Result<Option<String>> {
    let is_one_path = |setup: &&Setup| sequence.lists_squares() && setup.walkers() == 1;
    let Some(setup) = sequence.setup().filter(is_one_path) else { return Ok(None) };
    let steps = steps_drawn(earlier.shared as u64);
    let numbers = earlier.terms.iter().take(steps as usize + 1);
    let squares = numbers.map_while(|&number| setup.numbering().square(Number(number)));
    let points = squares.map(|square| square.point).collect();
    let before = Track::of_squares(earlier.label, setup.clone(), points);
    let after = setup.clone().within(steps);
    let both = Picture::comparing(Track::of_walk("regenerated", after.clone()), before);
    draw(workspace, name, both, [("regenerated", after)], finding).map(Some)
}

/// Draws two walks that part at `step`, and says where the picture is.
pub(super) fn of_walks(
    workspace: &Workspace,
    name: &str,
    [before, after]: [&Setup; 2],
    step: u64,
    finding: &mut Finding,
) -> Result<String> {
    let cut = |setup: &Setup| setup.clone().within(steps_drawn(step));
    let walks = [("accepted", cut(before)), ("regenerated", cut(after))];
    let [before, after] = walks.clone().map(|(label, setup)| Track::of_walk(label, setup));
    draw(workspace, name, Picture::comparing(after, before), walks, finding)
}

fn draw(
    workspace: &Workspace,
    name: &str,
    both: Picture,
    walks: impl IntoIterator<Item = (&'static str, Setup)>,
    finding: &mut Finding,
) -> Result<String> {
    let mut write = |picture: Picture, file: String, title: String, width| {
        let mut style = Style::default();
        let mut bytes = Vec::new();
        style.title = Some(title);
        style.width = width;
        picture.write(Format::Svg, &style, &mut bytes)?;
        workspace
            .write(&format!("target/verify/{file}"), bytes)
            .map(|()| finding.pictures.push(file))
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
