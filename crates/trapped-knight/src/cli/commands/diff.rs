use crate::measure::Fork;
use crate::walker::{Outcome, Square};
use anyhow::Result;
use serde_json::json;

use super::explain;
use super::facts::Facts;
use crate::cli::options::Options;
use crate::cli::output::print;

/// Show where two walks part, why each goes its way, and their facts side by side
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight diff A335844 --versus A330008
  trapped-knight diff A330189 --versus as-worded
  trapped-knight diff --only 'n != 2084' --versus A316667")]
pub(crate) struct Args {
    /// The second walk: an A-number, a rule file or `as-worded`. The options change only the first
    #[arg(long, value_name = "WALK")]
    versus: String,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub(crate) fn run(self) -> Result<u8> {
        let first = self.options.resolve()?;
        let second = self.options.flags.choose_other(&self.versus, &first)?;
        let fork = Fork::between(first.setup()?, second.setup()?)?;
        let (names, facts) =
            ([&*first.name, &*second.name], [Facts::of(&first)?, Facts::of(&second)?]);
        if self.json {
            let walk = |side: usize| {
                json!({
                    "name": names[side],
                    "to": fork.as_ref().and_then(|fork| Some(fork.to[side]?.number.0)),
                    "explanation": fork.as_ref().and_then(|fork| Some(explain::to_json(&fork.explanations.as_ref()?[side]))),
                    "facts": facts[side].to_json(),
                })
            };
            print(
                json!({"same": fork.is_none(), "step": fork.as_ref().map(|fork| fork.step), "walks": [walk(0), walk(1)]}),
            )?;
        } else {
            let term = |fork: &Fork| {
                i128::from(first.sequence.offset().unwrap_or(1)) + i128::from(fork.step)
            };
            let parting = fork
                .as_ref()
                .map_or_else(|| sameness(&facts), |fork| parting(fork, term(fork), names));
            print(format_args!("{parting}\n\n{}", side_by_side(names, &facts)))?;
        }
        Ok(u8::from(fork.is_some()))
    }
}

fn sameness([first, second]: &[Facts; 2]) -> String {
    let steps = first.ending.steps.min(second.ending.steps);
    match (first.ending.outcome, second.ending.outcome) {
        (Outcome::Trapped, Outcome::Trapped) => {
            format!("The two paths are the same, for all {steps} steps.")
        }
        _ => format!(
            "The two paths are the same for {steps} steps, where a step limit stops the comparison."
        ),
    }
}

fn parting(fork: &Fork, term: i128, names: [&str; 2]) -> String {
    let Some(explanations) = &fork.explanations else {
        let [first, second] =
            fork.to.map(|start| start.map(|start| start.to_string()).unwrap_or_default());
        return format!(
            "They part at once: {} starts on {first}, and {} on {second}.",
            names[0], names[1]
        );
    };
    let way = |to: Option<Square>| {
        to.map_or("is trapped".to_owned(), |to| format!("goes to {}", to.number))
    };
    format!(
        "They part at step {}, which gives term {term}: {} {}, and {} {}.\n\n{}:\n{}\n\n{}:\n{}",
        fork.step,
        names[0],
        way(fork.to[0]),
        names[1],
        way(fork.to[1]),
        names[0],
        explanations[0],
        names[1],
        explanations[1]
    )
}

fn side_by_side(names: [&str; 2], [first, second]: &[Facts; 2]) -> String {
    let outcomes = [first, second].map(|facts| facts.ending.outcome.name().to_owned());
    let values = first
        .values
        .iter()
        .zip(&second.values)
        .map(|((fact, a), (_, b))| (fact.name, [a, b].map(i64::to_string)));
    let rows: Vec<_> =
        [("", names.map(str::to_owned)), ("outcome", outcomes)].into_iter().chain(values).collect();
    let [left, right] = [0, 1].map(|side| {
        rows.iter().map(|(_, cells)| cells[side].chars().count()).max().unwrap_or(0).min(200)
    });
    rows.iter()
        .map(|(name, [a, b])| format!("{name:20} {a:>left$}  {b:>right$}"))
        .collect::<Vec<_>>()
        .join("\n")
}
