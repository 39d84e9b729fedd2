use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::cli::options::{Asks, Options};
use crate::cli::output::{Files, Output, note, print_answer, signals};
use crate::cli::spelling::with_flags;
use crate::cli::status::Status;
use crate::job::{Diagnose, Job, Question, parse_count};
use crate::measure::{MeasureError, Meter};
use crate::walker::{Setup, Walk, WalkError};

/// The walk runs in slices of about this length, and is looked after between them.
const SLICE: Duration = Duration::from_millis(40);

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
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_count, requires = "checkpoint")]
    checkpoint_every: u64,
    /// Insist that the checkpoint exists
    #[arg(long, requires = "checkpoint")]
    resume: bool,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Args {
    const QUESTION: Question = Question::Walk;
}

enum Stop {
    Ended,
    Interrupted,
    OutOfMemory(WalkError),
}

impl Args {
    pub(crate) fn run(self) -> Result<Status> {
        let job = self.options.job()?;
        let mut files = Files::reading(job.inputs());
        files.claim(None)?;
        let checkpoint =
            self.checkpoint.as_deref().map(|path| files.claim(Some(path))).transpose()?;
        let _lock = checkpoint.as_ref().map(Output::lock).transpose()?;
        let mut meter = self.open(&job)?;
        match self.drive(&mut meter, checkpoint.as_ref())? {
            Stop::Ended => {
                // Each is of use even if the other fails.
                let printed = self.print(&job, &mut meter);
                checkpoint.iter().try_for_each(|checkpoint| save(&mut meter, checkpoint))?;
                printed.map(|()| Status::Success)
            }
            Stop::Interrupted => {
                let checkpoint = checkpoint.expect("only a walk with a checkpoint defers signals");
                note(format_args!(
                    "interrupted and saved: {}",
                    save_to_go_on(&mut meter, &checkpoint)?
                ));
                Ok(Status::Interrupted)
            }
            Stop::OutOfMemory(error) => {
                let error = with_flags(&error.mistake().message);
                // Only a user who has set a limit expects a file that was not asked for.
                let is_expected = meter.can_resume() && self.options.request().has("max-memory");
                let checkpoint = match checkpoint {
                    Some(checkpoint) => checkpoint,
                    None if is_expected => files.claim(unused_name().as_deref())?,
                    None => bail!("{error}: not trapped after {} steps", meter.walk().steps()),
                };
                bail!("{error}: {} with more", save_to_go_on(&mut meter, &checkpoint)?)
            }
        }
    }

    fn print(&self, job: &Job, meter: &mut Meter) -> Result<()> {
        print_answer(&job.finish(meter)?, self.json)
    }

    fn open(&self, job: &Job) -> Result<Meter> {
        let Some(path) = &self.checkpoint else { return Ok(job.meter()?) };
        let setup = job.setup()?;
        let restored = self
            .restore(setup, path)
            .with_context(|| format!("cannot resume from {}", path.display()))?;
        signals::defer();
        restored.iter().for_each(|walk| note(format_args!("resuming from step {}", walk.steps())));
        Ok(job.resumable_meter(restored.map_or_else(|| Walk::new(setup), Ok)?)?)
    }

    fn restore(&self, setup: &Setup, path: &Path) -> Result<Option<Walk>> {
        match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && !self.resume => Ok(None),
            file => Ok(Some(Walk::restore(setup, file?)?)),
        }
    }

    fn drive(&self, meter: &mut Meter, checkpoint: Option<&Output>) -> Result<Stop> {
        let mut slice = 16;
        let mut saved_at = Instant::now();
        loop {
            let began = Instant::now();
            match meter.advance(slice) {
                Ok(Some(_)) => return Ok(Stop::Ended),
                Ok(None) => {}
                Err(MeasureError::Walk(error @ WalkError::OutOfMemory(_))) => {
                    return Ok(Stop::OutOfMemory(error));
                }
                Err(MeasureError::Walk(WalkError::Stopped)) if checkpoint.is_some() => {
                    return Ok(Stop::Interrupted);
                }
                Err(error) => return Err(error.into()),
            }
            slice = if began.elapsed() < SLICE { slice * 2 } else { slice.div_ceil(2) };
            let Some(checkpoint) = checkpoint else { continue };
            if saved_at.elapsed().as_secs() >= self.checkpoint_every {
                save(meter, checkpoint)?;
                saved_at = Instant::now();
            }
        }
    }
}

fn save(meter: &mut Meter, checkpoint: &Output) -> Result<()> {
    checkpoint.write(|out| Ok(meter.save(out)?))
}

/// Saves the walk, and says how to go on.
fn save_to_go_on(meter: &mut Meter, checkpoint: &Output) -> Result<String> {
    save(meter, checkpoint)?;
    Ok(format!(
        "not trapped after {} steps; add `--checkpoint {}` to go on",
        meter.walk().steps(),
        shlex::try_quote(&checkpoint.name)?
    ))
}

fn unused_name() -> Option<PathBuf> {
    (1..)
        .map(|number| PathBuf::from(format!("walk-{number}.checkpoint")))
        .find(|path| !path.exists())
}
