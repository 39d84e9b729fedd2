//! A progress bar on stderr. It shows only on a terminal, and clears itself.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// `total` is asked for only if the bar will be seen.
pub(crate) fn bar(unit: &str, done: u64, total: impl FnOnce() -> Option<u64>) -> ProgressBar {
    if !io::stderr().is_terminal() || crate::cli::host::is_present() {
        return ProgressBar::hidden();
    }
    let total = total();
    let template = match total {
        Some(_) => format!(
            "{{elapsed_precise}} [{{wide_bar}}] {{human_pos}} of {{human_len}} {unit}, {{eta}} left {{msg}}"
        ),
        None => format!("{{elapsed_precise}} {{spinner}} {{human_pos}} {unit} {{msg}}"),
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
    bar.with_finish(ProgressFinish::AndClear)
}
