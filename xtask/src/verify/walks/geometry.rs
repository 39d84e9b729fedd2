//! The entries that describe a spiral alone, computed straight from the spiral crate.

use anyhow::{Result, bail};
use trapped_knight_oeis::ANumber;
use trapped_knight_spiral::{Point, Spiral};

pub(crate) fn terms(id: ANumber, count: usize) -> Result<Vec<i64>> {
    let square = Spiral::SQUARE.points();
    let number = |x| Some(Spiral::SQUARE.index(Point::new(x, 0))?.number()? as i64);
    let terms: Box<dyn Iterator<Item = i64>> = match id.to_string().as_str() {
        "A054552" => Box::new((0..).map_while(number)),
        "A174344" => Box::new(square.map(|point| point.x)),
        "A214526" => Box::new(square.map(|point| point.x.abs() + point.y.abs())),
        "A274923" => Box::new(square.map(|point| point.y)),
        "A296030" => Box::new(square.flat_map(|point| [point.x, point.y])),
        "A305258" => Box::new(Spiral::DIAMOND.points().map(|point| point.y)),
        _ => bail!("xtask/src/verify/walks/geometry.rs does not say what {id} is"),
    };
    Ok(terms.take(count).collect())
}
