//! The last lines of a run: what the verdict rests on.

use std::time::Duration;

use super::page::PAGE;
use super::report::{Report, say};

pub(super) fn print(reports: &[Report], elapsed: Duration) {
    let count = |test: fn(&Report) -> bool| reports.iter().filter(|report| test(report)).count();
    let passed = count(Report::has_passed);
    let failed = count(|report| !report.failures.is_empty());
    let terms: usize = reports.iter().map(|report| report.terms_checked).sum();
    let bases = [
        (count(|report| report.has_official_digest), "with an official digest that matches"),
        (
            count(|report| report.terms_checked > 0 && !report.has_official_digest),
            "resting on listed terms only, or on a part of the b-file",
        ),
        (count(|report| report.rests_on_limit), "with terms that rest on a step limit"),
        (
            count(|report| report.is_partial),
            "with costly facts or terms skipped, which `cargo xtask verify --full` checks",
        ),
        (count(|report| report.is_variant), "with a snapshot only, as variants have"),
    ];
    say("");
    for (count, basis) in bases.into_iter().filter(|&(count, _)| count > 0) {
        say(&format!("{count:4} {basis}"));
    }
    say(&format!(
        "{terms} published terms were checked in {elapsed:.1?}. The b-files are in target/verify/."
    ));
    if passed < reports.len() {
        say(&format!("Every detail, with the pictures side by side, is in {PAGE}."));
    }
    if failed > 0 {
        say("Accepting snapshots cannot mend what FAILED.");
    }
    if count(|report| !report.changes.is_empty()) > 0 {
        say("Snapshots changed. Review them with `cargo insta review`, or take them all with \
             `cargo xtask verify --accept`.");
    }
    let changed = reports.len() - passed - failed;
    say(&format!("verify: {passed} passed, {changed} changed, {failed} failed"));
}
