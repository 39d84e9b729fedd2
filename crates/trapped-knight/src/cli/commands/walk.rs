use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::catalog::Meter;
use crate::walker::{Ending, Outcome, Walk};
use anyhow::{Context, Result, bail};
use indicatif::DecimalBytes;
use serde_json::json;

use crate::cli::chosen::{Chosen, note_reach};
use crate::cli::options::Options;
use crate::cli::output::{Output, caution, note, print, signals};
use crate::cli::{progress, values};

/// What the process needs beside the walk.
const BASE_MEMORY: u64 = 8_000_000;
/// More than any step adds to a walk's memory, on average over a few.
const MEMORY_PER_STEP: u64 = 1024;
/// The walk runs in slices of about this length, and is looked after between them.
const SLICE: Duration = Duration::from_millis(40);
/// The status that shells give a command ended by Ctrl-C.
const INTERRUPTED_STATUS: u8 = 130;

/// Run one walk and say how it ends
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight walk A335844
  trapped-knight walk A335844 --report 'count(is_prime(n)), peak(n), highest(n)'
  trapped-knight walk --piece giraffe --prefer 'x^2+y^2' --json
  trapped-knight walk A323763 --checkpoint long.checkpoint --max-memory 2G")]
pub(crate) struct Args {
    /// Print outcome, steps, last, x, y and largest as JSON, and `report` if there is one
    #[arg(long)]
    json: bool,
    /// Save the walk here periodically, on Ctrl-C and at the end; resume from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Seconds between checkpoints
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::count, requires = "checkpoint")]
    checkpoint_every: u64,
    /// Insist that the checkpoint exists
    #[arg(long, requires = "checkpoint")]
    resume: bool,
    /// Stop with a checkpoint rather than use more than this, such as 512M or 2G
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    max_memory: Option<u64>,
    #[command(flatten)]
    options: Options,
}

enum Stop {
    Ended(Ending),
    Interrupted,
    OutOfMemory(u64),
}

fn save(meter: &mut Meter, checkpoint: &Output) -> Result<()> {
    checkpoint.write(|out| Ok(meter.save(out)?))
}

impl Args {
    pub(crate) fn run(self) -> Result<u8> {
        let chosen = self.options.resolve()?;
        let mut files = chosen.files();
        files.claim(None)?;
        let mut checkpoint =
            self.checkpoint.as_deref().map(|path| files.claim(Some(path))).transpose()?;
        let _lock = checkpoint.as_ref().map(Output::lock).transpose()?;
        let mut meter = self.open(&chosen)?;
        let stop = self.drive(&mut meter, checkpoint.as_ref())?;
        let reported =
            if let Stop::Ended(ending) = stop { self.report(ending, &meter) } else { Ok(()) };
        if checkpoint.is_none() && matches!(stop, Stop::OutOfMemory(_)) {
            let unused = (1..)
                .map(|n| PathBuf::from(format!("walk-{n}.checkpoint")))
                .find(|path| !path.exists());
            checkpoint = Some(files.claim(unused.as_deref())?);
        }
        let Some(checkpoint) = checkpoint else { return reported.map(|()| 0) };
        save(&mut meter, &checkpoint)?;
        let saved = format!(
            "not trapped after {} steps; add `--checkpoint {}` to go on",
            meter.walk().steps(),
            checkpoint.name
        );
        match stop {
            Stop::Ended(_) => reported.map(|()| 0),
            Stop::OutOfMemory(limit) => {
                bail!("the memory limit of {} is reached: {saved} with more", DecimalBytes(limit))
            }
            Stop::Interrupted => {
                note(format_args!("interrupted and saved: {saved}"));
                Ok(INTERRUPTED_STATUS)
            }
        }
    }

    fn open(&self, chosen: &Chosen) -> Result<Meter> {
        let (setup, sequence) = (chosen.setup()?, &chosen.sequence);
        let Some(path) = &self.checkpoint else { return Ok(sequence.meter(sequence.report())?) };
        let restore = |path: &Path| match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && !self.resume => anyhow::Ok(None),
            file => Ok(Some(Walk::restore(setup, file?)?)),
        };
        let restored =
            restore(path).with_context(|| format!("cannot resume from {}", path.display()))?;
        signals::defer();
        restored.iter().for_each(|walk| note(format_args!("resuming from step {}", walk.steps())));
        let walk = restored.map_or_else(|| Walk::new(setup), Ok)?;
        Ok(Meter::resuming(walk, sequence.report(), sequence.offset().unwrap_or(1))?)
    }

    fn drive(&self, meter: &mut Meter, checkpoint: Option<&Output>) -> Result<Stop> {
        // The step limit is only a bound, so it gives no honest estimate of the time left.
        let bar = progress::bar("steps", meter.walk().steps(), || None);
        let (mut slice, mut saved_at) = (16, Instant::now());
        loop {
            let began = Instant::now();
            if let Some(ending) = meter.advance(slice)? {
                return Ok(Stop::Ended(ending));
            }
            slice = if began.elapsed() < SLICE { slice * 2 } else { slice.div_ceil(2) };
            let used = BASE_MEMORY + meter.walk().memory() as u64;
            match self.max_memory {
                Some(limit) if used >= limit => return Ok(Stop::OutOfMemory(limit)),
                Some(limit) => slice = slice.min(1 + (limit - used) / MEMORY_PER_STEP),
                None => {}
            }
            if signals::is_interrupted() {
                return Ok(Stop::Interrupted);
            }
            if let Some(checkpoint) =
                checkpoint.filter(|_| saved_at.elapsed().as_secs() >= self.checkpoint_every)
            {
                save(meter, checkpoint)?;
                saved_at = Instant::now();
            }
            bar.set_position(meter.walk().steps());
            bar.set_message(format!("in {}", DecimalBytes(used)));
        }
    }

    fn report(&self, ending: Ending, meter: &Meter) -> Result<()> {
        let values = meter.values()?;
        if self.json {
            return print(to_json(ending, meter.walk(), &values));
        } else if values.is_empty() {
            return print(format_args!(
                "{ending}; the largest square is {}",
                meter.walk().largest()
            ));
        } else if ending.outcome != Outcome::Trapped {
            caution(format_args!(
                "not trapped after {} steps, so the values rest on that limit (see --max-steps)",
                ending.steps
            ));
        }
        note_reach((ending.outcome == crate::walker::Outcome::ReachLimit));
        print(values.iter().map(i64::to_string).collect::<Vec<_>>().join(" "))
    }
}

/// `report` and `rests_on_reach` are there only when they say something.
pub(crate) fn to_json(ending: Ending, walk: &Walk, report: &[i64]) -> serde_json::Value {
    let Ending { outcome, steps, last, .. } = ending;
    let rests_on_reach = outcome == Outcome::ReachLimit;
    let (outcome, x, y, largest) = (outcome.name(), last.point.x, last.point.y, walk.largest().0);
    let mut object = json!({"outcome": outcome, "steps": steps, "last": last.number.0, "x": x, "y": y, "largest": largest});
    if rests_on_reach {
        object["rests_on_reach"] = true.into();
    }
    if !report.is_empty() {
        object["report"] = report.into();
    }
    object
}
