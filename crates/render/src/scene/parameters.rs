//! A map over two parameters, with its axes.

use std::collections::BTreeMap;

use super::USE_PNG;
use super::axes::{Axes, shrunk};
use super::axis::Axis;
use crate::canvas::{Canvas, Font};
use crate::error::at_most;
use crate::palette::{Colour, Palette};
use crate::view::Area;
use crate::{ParameterMap, RenderError};

pub(super) fn paint<C: Canvas>(
    map: &ParameterMap,
    room: Area,
    font: &Font,
    palette: &Palette,
    unit: f64,
    canvas: &mut C,
) -> Result<(), RenderError> {
    at_most(map.cells.len() as u64, C::CAPACITY.unwrap_or(u64::MAX), "walks", USE_PNG)?;
    let values = |axis: usize| map.cells.iter().map(move |cell| cell.parameters[axis]);
    let ranges = [0, 1].map(|axis| Axis::linear(values(axis)));
    let mut axes = Axes::new(ranges, map.names.clone(), room, font, palette, unit);
    let width = axes.frame.width / cells_along(values(0));
    let height = axes.frame.height / cells_along(values(1));
    axes.field = shrunk(axes.frame, [width, height, width, height].map(|side| side / 2.0));
    axes.paint(canvas);

    // Edges on whole pixels leave no seams between cells.
    let span = |centre: f64, side: f64| {
        let low = (centre - side / 2.0).round();
        [low, ((centre + side / 2.0).round() - low).max(1.0)]
    };
    let mut areas: BTreeMap<Colour, Vec<Area>> = BTreeMap::new();
    for (cell, colour) in map.coloured(palette) {
        let [left, width] = span(axes.x(cell.parameters[0].into()), width);
        let [top, height] = span(axes.y(cell.parameters[1].into()), height);
        areas.entry(colour).or_default().push(Area { left, top, width, height });
    }
    for (colour, areas) in areas {
        canvas.rectangles(&areas, colour);
    }
    Ok(())
}

/// How many cells fit from the least value to the greatest, at the least distance between two.
fn cells_along(values: impl Iterator<Item = i64>) -> f64 {
    let mut values: Vec<i64> = values.collect();
    values.sort_unstable();
    values.dedup();
    match values.windows(2).map(|two| two[1].abs_diff(two[0])).min() {
        Some(stride) => values[values.len() - 1].abs_diff(values[0]) as f64 / stride as f64 + 1.0,
        // An axis leaves room on both sides of a lone value.
        None => 3.0,
    }
}
