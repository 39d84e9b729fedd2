use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use indicatif::DecimalBytes;
use serde_json::json;
use trapped_knight::walker::{Ending, Setup, Walk};

use crate::options::Options;
use crate::output::{self, note, print};
use crate::{progress, values};

/// What the process needs beside the walk.
const BASE_MEMORY: u64 = 8_000_000;
/// More than any step adds to a walk's memory, on average over a few.
const MEMORY_PER_STEP: u64 = 1024;
/// The walk runs in slices of about this length, and is looked after between them.
const SLICE: Duration = Duration::from_millis(40);
/// The status that shells give a command ended by Ctrl-C.
const INTERRUPTED_STATUS: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Run one walk and say how it ends
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight walk A335844
  trapped-knight walk --piece giraffe --prefer 'x^2+y^2' --json
  trapped-knight walk A323763 --checkpoint long.checkpoint --max-memory 2G")]
pub(crate) struct Args {
    /// Print outcome, steps, last, x, y and largest as JSON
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

fn save(walk: &mut Walk, path: &Path) -> Result<()> {
    output::write_to(Some(path), |out| Ok(walk.save(out)?))
}

impl Args {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let mut walk = self.open(self.options.resolve()?.setup()?)?;
        let stop = self.drive(&mut walk)?;
        if let Stop::Ended(ending) = stop {
            self.report(ending, &walk)?;
        }
        let unused_name = || {
            (1..).map(|n| PathBuf::from(format!("walk-{n}.checkpoint"))).find(|path| !path.exists())
        };
        let checkpoint = self
            .checkpoint
            .clone()
            .or_else(|| unused_name().filter(|_| matches!(stop, Stop::OutOfMemory(_))));
        let Some(path) = checkpoint else { return Ok(ExitCode::SUCCESS) };
        save(&mut walk, &path)?;
        let saved = format!(
            "not trapped after {} steps; add `--checkpoint {}` to go on",
            walk.steps(),
            path.display()
        );
        match stop {
            Stop::Ended(_) => Ok(ExitCode::SUCCESS),
            Stop::OutOfMemory(limit) => {
                bail!("the memory limit of {} is reached: {saved} with more", DecimalBytes(limit))
            }
            Stop::Interrupted => {
                note(format_args!("interrupted and saved: {saved}"));
                Ok(ExitCode::from(INTERRUPTED_STATUS))
            }
        }
    }

    fn open(&self, setup: &Setup) -> Result<Walk> {
        let Some(path) = &self.checkpoint else { return Ok(Walk::new(setup)?) };
        let restore = || match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && !self.resume => anyhow::Ok(None),
            file => Ok(Some(Walk::restore(setup, file?)?)),
        };
        let restored =
            restore().with_context(|| format!("cannot resume from {}", path.display()))?;
        output::check_writable(path)?;
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
        let Some(walk) = restored else { return Ok(Walk::new(setup)?) };
        note(format_args!("resuming from step {}", walk.steps()));
        Ok(walk)
    }

    fn drive(&self, walk: &mut Walk) -> Result<Stop> {
        // The step limit is only a bound, so it gives no honest estimate of the time left.
        let bar = progress::bar("steps", walk.steps(), || None);
        let (mut slice, mut saved_at) = (16, Instant::now());
        loop {
            let began = Instant::now();
            if let Some(ending) = walk.advance(slice)? {
                return Ok(Stop::Ended(ending));
            }
            slice = if began.elapsed() < SLICE { slice * 2 } else { slice.div_ceil(2) };
            let used = BASE_MEMORY + walk.memory() as u64;
            match self.max_memory {
                Some(limit) if used >= limit => return Ok(Stop::OutOfMemory(limit)),
                Some(limit) => slice = slice.min(1 + (limit - used) / MEMORY_PER_STEP),
                None => {}
            }
            if INTERRUPTED.load(Ordering::Relaxed) {
                return Ok(Stop::Interrupted);
            }
            if let Some(path) = self
                .checkpoint
                .as_ref()
                .filter(|_| saved_at.elapsed().as_secs() >= self.checkpoint_every)
            {
                save(walk, path)?;
                saved_at = Instant::now();
            }
            bar.set_position(walk.steps());
            bar.set_message(format!("in {}", DecimalBytes(used)));
        }
    }

    fn report(&self, ending: Ending, walk: &Walk) -> Result<()> {
        let (Ending { outcome, steps, last, .. }, largest) = (ending, walk.largest());
        if !self.json {
            return print(format_args!("{ending}; the largest square is {largest}"));
        }
        let (outcome, x, y) = (outcome.name(), last.point.x, last.point.y);
        print(
            json!({"outcome": outcome, "steps": steps, "last": last.number.0, "x": x, "y": y, "largest": largest.0}),
        )
    }
}
