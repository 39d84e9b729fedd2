use crate::numbering::Square;
use crate::walker::{Explanation, Outcome, Walk};
use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use crate::cli::options::Options;
use crate::cli::output::print;
use crate::cli::values;

/// Show every target of one step, its keys, and why the winner won
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight explain A335844 --step 13
  trapped-knight explain A330189 --step 8 --as-worded
  trapped-knight explain --step 2016        (one past the last step shows the trap)")]
pub(crate) struct Args {
    /// The step, from 1. Step N gives the term after the first N
    #[arg(long, value_name = "N", value_parser = values::count, allow_hyphen_values = true)]
    step: u64,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        ensure!(self.step > 0, "steps count from 1; the start is not a step");
        let mut walk = Walk::new(self.options.resolve()?.setup()?)?;
        if let Some(ending) = walk.advance(self.step - 1)?
            && (ending.outcome != Outcome::Trapped || ending.steps < self.step - 1)
        {
            bail!("there is no step {}: the walk is {ending}", self.step);
        }
        let explanation = walk.explain()?;
        if self.json { print(to_json(&explanation)) } else { print(explanation) }
    }
}

pub(super) fn to_json(explanation: &Explanation) -> Value {
    let square =
        |square: Square| json!({"n": square.number.0, "x": square.point.x, "y": square.point.y});
    let targets = explanation.targets.iter().map(|target| {
        json!({
            "dx": target.offset.dx,
            "dy": target.offset.dy,
            "x": target.point.x,
            "y": target.point.y,
            "n": target.number.map(|number| number.0),
            "legal": target.obstacle.is_none(),
            "keys": target.keys.iter().map(|key| key.whole().map_or(json!(key.to_string()), Value::from)).collect::<Value>(),
            "remark": target.remark,
        })
    });
    json!({
        "step": explanation.step,
        "walker": explanation.walker.unwrap_or(1),
        "from": square(explanation.from),
        "to": explanation.to.map(square),
        "key_names": explanation.key_names,
        "targets": targets.collect::<Vec<_>>(),
        "reason": explanation.reason,
    })
}
