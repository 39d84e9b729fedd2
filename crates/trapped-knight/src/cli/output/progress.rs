//! A progress bar on stderr. It shows only on a terminal, for work that lasts, and clears itself.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::job::{Control, Progress};

/// Work that is over sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

static SHOWN: Mutex<Option<Shown>> = Mutex::new(None);

struct Shown {
    bar: ProgressBar,
    unit: &'static str,
}

fn shown() -> MutexGuard<'static, Option<Shown>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The same control, with its progress shown if anyone can see it.
pub(crate) fn watching(control: Control) -> Control {
    if !io::stderr().is_terminal() {
        return control;
    }
    let began = Instant::now();
    control.watched_by(move |progress| {
        if began.elapsed() > PATIENCE || progress.total.is_some() {
            show(progress);
        }
    })
}

fn show(progress: Progress) {
    let mut shown = shown();
    if let Some(other) = shown.take_if(|shown| shown.unit != progress.unit) {
        other.bar.finish_and_clear();
    }
    let shown = shown.get_or_insert_with(|| Shown { bar: bar(progress), unit: progress.unit });
    shown.bar.set_position(progress.done);
}

fn bar(Progress { unit, done, total }: Progress) -> ProgressBar {
    let template = match total {
        Some(_) => format!(
            "{{elapsed_precise}} [{{wide_bar}}] {{human_pos}} of {{human_len}} {unit}, {{eta}} left"
        ),
        None => format!("{{elapsed_precise}} {{spinner}} {{human_pos}} {unit}"),
    };
    let style = ProgressStyle::with_template(&template)
        .expect("the template is valid")
        .progress_chars("=> ");
    let bar = total
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_position(done);
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// Hides the bar while something else is written.
pub(super) fn hidden_during<T>(write: impl FnOnce() -> T) -> T {
    let bar = shown().as_ref().map(|shown| shown.bar.clone());
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub(crate) fn clear() {
    if let Some(shown) = shown().take() {
        shown.bar.finish_and_clear();
    }
}
