use crate::catalog::Fact;
use crate::walker::Ending;
use anyhow::Result;
use serde_json::{Map, Value};

use crate::cli::chosen::Chosen;
use crate::cli::options::Options;
use crate::cli::output::print;

/// Print what an OEIS entry usually states about a walk
///
/// Beside each fact stands the measure that gives it, which `walk --report` and sweeps take too.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight facts A335844
  trapped-knight facts --prefer 'sigma(n)' --json")]
pub(crate) struct Args {
    /// Print them as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

/// A walk's end, and the value of each fact.
pub(super) struct Facts {
    pub(super) ending: Ending,
    pub(super) values: Vec<(Fact, i64)>,
}

impl Facts {
    pub(super) fn of(chosen: &Chosen) -> Result<Self> {
        chosen.setup()?;
        let facts = chosen.sequence.facts();
        let mut meter = chosen
            .sequence
            .meter(&facts.iter().map(|fact| fact.meaning.clone()).collect::<Vec<_>>())?;
        let ending = meter.finish()?;
        Ok(Self { ending, values: facts.iter().cloned().zip(meter.values()?).collect() })
    }

    pub(super) fn to_json(&self) -> Value {
        let mut object =
            Map::from_iter([("outcome".to_owned(), self.ending.outcome.name().into())]);
        object.extend(
            self.values.iter().map(|(fact, value)| (fact.name.to_owned(), (*value).into())),
        );
        object.insert(
            "rests_on_reach".to_owned(),
            (self.ending.outcome == crate::walker::Outcome::ReachLimit).into(),
        );
        object.into()
    }
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let facts = Facts::of(&self.options.resolve()?)?;
        if self.json {
            return print(facts.to_json());
        }
        let width =
            facts.values.iter().map(|(_, value)| value.to_string().len()).max().unwrap_or(0);
        let line = |(fact, value): &(Fact, i64)| {
            format!("\n{:20} {value:>width$}   {}", fact.name, fact.meaning)
        };
        print(format_args!("{}{}", facts.ending, facts.values.iter().map(line).collect::<String>()))
    }
}
