//! One walk for each combination of some options.

mod choices;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use choices::Choices;
use trapped_knight_catalog::{CatalogWalks, Control};
use trapped_knight_measure::Fork;
use trapped_knight_sweep::{Sweep, add_heading, thread_count};
use trapped_knight_walker::{Ending, Outcome, Progress, Setup, Standing};

use crate::settings::Settings;
use crate::table::Filling;
use crate::{Answer, Cell, Diagnose, Job, JobError, Message, Request, Table};

const RESULT_HEADINGS: [&str; 4] = ["outcome", "steps", "last", "largest"];
const LAST_HEADINGS: [&str; 3] = ["entries", "same_as", "error"];

/// A walk that did not fail.
struct Surveyed {
    setup: Setup,
    ending: Ending,
    largest: i64,
    report_names: Vec<String>,
    report: Vec<Standing<i64>>,
    entries: Vec<String>,
}

type Row = Result<Surveyed, JobError>;

/// Walks every combination of the values that the option `each` gives, on all cores.
///
/// The table has a column for each varied option, and then `outcome`, `steps`, `last`, `largest`,
/// those of `report`, and three more. `entries` has the catalog's A-numbers for the same walk,
/// `same_as` the values of the first earlier row with the same walk, and `error` why a row failed.
pub fn survey(request: &Request) -> Result<Answer<Table>, JobError> {
    let (settings, _) = Settings::split(request)?;
    let choices = Choices::read(&settings)?;
    let wanted =
        if request.control.stays_on_one_thread() { 1 } else { thread_count(settings.threads()?) };
    let threads = wanted.min(choices.count()).min(Sweep::MAX_THREADS);
    let control = match settings.max_memory()? {
        Some(bytes) => request.control.clone().with_max_memory(bytes),
        None => request.control.clone(),
    };
    // All the rows share one bound on memory, and the survey reports its own progress.
    let base = request
        .clone()
        .without("max-memory")
        .under(control.clone().unwatched().for_one_of(threads));
    let catalog = CatalogWalks::new()?;
    let mut rows = in_parallel(choices.count(), threads, &control, |row| {
        walk(choices.request(&base, row), &catalog)
    });
    control.check()?;
    // One mistake in every row is a mistake in the request.
    let mistake = |row: &Row| row.as_ref().err().map(Diagnose::mistake);
    if mistake(&rows[0]).is_some() && rows.iter().all(|row| mistake(row) == mistake(&rows[0])) {
        rows.swap_remove(0)?;
    }
    // The caller must get back what a function that it lent has raised.
    let is_the_callers = |row: &Row| mistake(row).is_some_and(|mistake| mistake.is_in_a_function);
    if !request.functions.is_empty()
        && let Some(failed) = rows.iter().position(is_the_callers)
    {
        rows.swap_remove(failed)?;
    }
    let answer = Answer::new(table(&choices, &rows, &control)?);
    Ok(answer.with_cautions(cautions(&rows)))
}

/// The files that a survey reads.
pub fn survey_inputs(request: &Request) -> Result<Vec<PathBuf>, JobError> {
    let choices = Choices::read(&Settings::split(request)?.0)?;
    let mut inputs = BTreeSet::new();
    for row in 0..choices.count() {
        inputs.extend(Job::inputs_of(&choices.request(request, row)));
    }
    Ok(inputs.into_iter().collect())
}

fn in_parallel(
    count: usize,
    threads: usize,
    control: &Control,
    work: impl Fn(usize) -> Row + Sync,
) -> Vec<Row> {
    let next = AtomicUsize::new(0);
    let done = AtomicUsize::new(0);
    let take_rows = || {
        let mut rows = Vec::new();
        while let row = next.fetch_add(1, Ordering::Relaxed)
            && row < count
            && control.check().is_ok()
        {
            rows.push((row, work(row)));
            let done = done.fetch_add(1, Ordering::Relaxed) as u64 + 1;
            control.report(Progress { unit: "walks", done, total: Some(count as u64) });
        }
        rows
    };
    control.report(Progress { unit: "walks", done: 0, total: Some(count as u64) });
    let mut rows = thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        let helpers: Vec<_> = (1..threads)
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, take_rows).ok())
            .collect();
        let mut rows = take_rows();
        for helper in helpers {
            rows.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        rows
    });
    rows.sort_by_key(|(row, _)| *row);
    rows.into_iter().map(|(_, row)| row).collect()
}

fn walk(request: Request, catalog: &CatalogWalks) -> Row {
    let job = Job::new(request)?;
    let mut meter = job.meter()?;
    let ending = meter.finish()?;
    let setup = job.setup()?.clone();
    Ok(Surveyed {
        ending,
        largest: meter.walk().largest().0,
        report_names: job.sequence.report_names().to_vec(),
        report: meter.standings()?,
        entries: catalog
            .with_the_path_of(&setup, ending.steps)
            .iter()
            .map(ToString::to_string)
            .collect(),
        setup,
    })
}

fn table(choices: &Choices, rows: &[Row], control: &Control) -> Result<Table, JobError> {
    let mut headings: Vec<String> =
        choices.names().chain(RESULT_HEADINGS).map(str::to_owned).collect();
    let reports = rows.iter().flatten().next().map_or(&[][..], |walk| &walk.report_names);
    for name in reports {
        add_heading(&mut headings, name, &LAST_HEADINGS);
    }
    headings.extend(LAST_HEADINGS.map(str::to_owned));
    let mut filling = Filling::new(&headings, control);
    for (position, row) in rows.iter().enumerate() {
        let mut cells: Vec<Cell> =
            choices.values(position).map(|value| value.to_owned().into()).collect();
        match row {
            Ok(walk) => {
                let Ending { outcome, steps, last, .. } = walk.ending;
                let twin = rows[..position]
                    .iter()
                    .position(|earlier| earlier.as_ref().is_ok_and(|earlier| walk.is(earlier)));
                let twin = twin.map(|twin| choices.values(twin).collect::<Vec<_>>().join("; "));
                cells.push(outcome.name().into());
                cells.extend([steps as i64, last.number.0, walk.largest].map(Cell::Integer));
                cells.extend(walk.report.iter().map(|value| Cell::from(value.established())));
                cells.push(Cell::List(walk.entries.clone().into()));
                cells.extend([twin.map_or(Cell::Unknown, Cell::from), Cell::Unknown]);
            }
            Err(error) => {
                cells.push("error".into());
                cells.resize(headings.len() - LAST_HEADINGS.len(), Cell::Unknown);
                let first_line =
                    error.mistake().message.lines().next().unwrap_or_default().to_owned();
                cells.extend([Cell::List([].into()), Cell::Unknown, first_line.into()]);
            }
        }
        filling.add(cells)?;
    }
    control.check()?;
    Ok(filling.table)
}

impl Surveyed {
    /// Whether the two have one path, as far as they went.
    fn is(&self, other: &Self) -> bool {
        self.ending == other.ending
            && self.largest == other.largest
            && Fork::between(&self.setup, &other.setup).is_ok_and(|fork| fork.is_none())
    }
}

fn cautions(rows: &[Row]) -> Vec<Message> {
    let limited =
        rows.iter().flatten().filter(|walk| walk.ending.outcome != Outcome::Trapped).count();
    let failed = rows.iter().filter(|row| row.is_err()).count();
    let caution = |walks: usize, what: &str| {
        (walks > 0).then(|| Message::from(format!("{walks} of the walks {what}")))
    };
    let limited = caution(limited, "stopped at a limit, so their rows cover only those steps");
    let failed = caution(failed, "failed; the column `error` says why");
    limited.map(|caution| caution.see("max-steps")).into_iter().chain(failed).collect()
}
