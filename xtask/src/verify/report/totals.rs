//! The last lines of a run: what the verdict rests on.

use std::time::Duration;

use super::overview::counted;
use super::page::PAGE;
use super::say;
use crate::verify::findings::{Finding, Kind, Status};

pub(super) fn print(findings: &[Finding], stale_paths: usize, elapsed: Duration) {
    let count =
        |test: fn(&Finding) -> bool| findings.iter().filter(|finding| test(finding)).count();
    let passed = count(Finding::has_passed);
    let failed = count(|finding| finding.status() == Status::Failed);
    let terms: usize = findings.iter().map(|finding| finding.terms_checked).sum();
    let bases = [
        (count(|finding| finding.has_official_digest), "with an official digest that matches"),
        (
            count(|finding| finding.terms_checked > 0 && !finding.has_official_digest),
            "resting on listed terms only, or on a part of the b-file",
        ),
        (count(|finding| finding.rests_on_limit), "with terms that rest on a step limit"),
        (
            count(|finding| finding.is_partial),
            "with costly facts or terms skipped, which `cargo xtask verify --full` checks",
        ),
        (
            count(|finding| finding.kind != Kind::Entry),
            "with a snapshot only, as variants and the tables of names have",
        ),
    ];
    say("");
    for (count, basis) in bases.into_iter().filter(|&(count, _)| count > 0) {
        say(&format!("{count:4} {basis}"));
    }
    say(&format!(
        "{terms} published terms were checked in {elapsed:.1?}. The b-files are in target/verify/."
    ));
    if passed < findings.len() {
        say(&format!("The table of them all, each review and the pictures are in {PAGE}."));
    }
    if failed > 0 {
        say("Accepting snapshots cannot mend what FAILED.");
    }
    if count(|finding| !finding.changes.is_empty()) > 0 {
        say(
            "Snapshots changed. Take them all with `cargo xtask verify --accept`, or go through them with\n\
             `cargo insta review --workspace`, which needs `cargo install cargo-insta` once.",
        );
    }
    let changed = count(|finding| finding.status() == Status::Changed);
    let mut verdict = format!("verify: {passed} passed, {changed} changed, {failed} failed");
    let not_checked = count(|finding| finding.status() == Status::NotChecked);
    if not_checked > 0 {
        verdict += &format!(", {not_checked} not checked");
    }
    if stale_paths > 0 {
        verdict += &format!("; {}", counted(stale_paths, "stale fast path", "stale fast paths"));
    }
    say(&verdict);
}
