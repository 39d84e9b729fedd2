//! A board, a function and a chooser of your own: walked, explained, swept and drawn.

use std::fs::File;
use std::sync::Arc;

use trapped_knight::numbering::{CustomBoard, Index, Numbering, Offset, Point, Square};
use trapped_knight::render::{Format, Picture, Style};
use trapped_knight::rules::{Chooser, EvalError, Expr, Rule, Scope, Turn, UserFunction};
use trapped_knight::sweep::{Range, Sweep, Template};
use trapped_knight::walker::{Setup, Walk};

/// Twelve squares wide and endlessly high, numbered row by row.
static STRIP: CustomBoard = CustomBoard::new(
    "strip",
    |Index(index)| Point::new((index % 12) as i64, (index / 12) as i64),
    |Point { x, y }| ((0..12).contains(&x) && y >= 0).then(|| Index((12 * y + x) as u64)),
);

/// Prefers a target that stands on a visited square, and then the lowest number.
#[derive(Debug)]
struct Stacker;

impl Chooser for Stacker {
    fn name(&self) -> &str {
        "stacker"
    }

    fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        let floats =
            |to: Square| turn.neighbors.is_visited(to.point + Offset::new(0, -1)) != Some(true);
        Ok((0..targets.len()).min_by_key(|&at| (floats(targets[at]), targets[at])).unwrap_or(0))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ones = UserFunction::new("ones", "binary weight", |arguments| match arguments {
        [n] => Ok(n.count_ones().into()),
        _ => Err("`ones` takes one argument".into()),
    });
    let filter = Scope::default().with_square().with_function(ones).expr("ones(n) != 6")?;
    let rule = Rule::default().chosen_by(Arc::new(Stacker)).only(filter.clone());
    let setup = Setup::new(rule).on(Numbering::from(&STRIP)).with_max_steps(Some(300));
    println!("{}\nIt is {}.", Walk::new(&setup)?.explain()?, Walk::new(&setup)?.finish()?);

    let mut template = Template::default();
    template.own_board = Some((&STRIP).into());
    template.only = Some(filter);
    template.chooser = Some(Arc::new(Stacker));
    template.max_steps = Some(300.into());
    template.start = Some(Expr::parameter(0, "k"));
    for record in Sweep::new(template, vec![Range::new("k", 1, 4)])?.records(None)? {
        println!("{} steps", record?.steps);
    }

    Ok(Picture::of_walk(setup).write(Format::Png, &Style::default(), File::create("strip.png")?)?)
}
