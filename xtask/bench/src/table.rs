//! One row of the table that the benchmark prints.

use crate::measured::Measured;

pub(super) enum Target {
    /// At least this many times as fast per step as the reference.
    Speed(f64),
    /// Under this many megabytes.
    Memory(u64),
}

pub(super) fn row(
    workload: &str,
    ours: Measured,
    reference: Option<Measured>,
    target: Option<Target>,
) {
    let ratio = reference.map(|reference| reference.nanos_per_step / ours.nanos_per_step);
    let megabytes = ours.peak_bytes.map(|bytes| bytes as f64 / 1e6);
    let verdict = target.map(|target| {
        let (target, is_met) = match target {
            Target::Speed(least) => (format!("{least:.2}×"), ratio.map(|ratio| ratio >= least)),
            Target::Memory(most) => {
                (format!("under {most} MB"), megabytes.map(|used| used < most as f64))
            }
        };
        format!(
            "{target}: {}",
            is_met.map_or("not measured", |is_met| if is_met { "met" } else { "MISSED" })
        )
    });
    let shown = |value: Option<f64>, places: usize| {
        value.map(|value| format!("{value:.places$}")).unwrap_or_default()
    };
    println!(
        "| {workload} | {} | {:.2} | {} | {} | {} | {} |",
        ours.tally.steps,
        ours.nanos_per_step,
        shown(reference.map(|reference| reference.nanos_per_step), 2),
        shown(ratio, 2),
        shown(megabytes, 0),
        verdict.unwrap_or_default(),
    );
}
