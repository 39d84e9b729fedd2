//! Checks the subjects on all cores, the costliest first.

use std::cmp::Reverse;
use std::sync::{Mutex, mpsc};

use anyhow::Result;
use trapped_knight_catalog::{List, Sequence};
use trapped_knight_sweep::thread_count;

use super::kernels::{self, Disagreement};
use super::output::step_cost;
use super::report::Report;
use super::subject::{Snapshot, Subject};
use super::summary::Summary;
use super::walks::Walks;
use super::{evidence, overview};
use crate::Workspace;

/// A subject whose snapshots have yet to be compared with the accepted ones.
pub(super) struct Checked {
    pub(super) report: Report,
    pub(super) summaries: Vec<(Snapshot, Summary)>,
}

/// Subjects that one thread checks in turn, because they are one sweep printed in several ways.
struct Group<'a> {
    subjects: Vec<&'a Subject>,
    /// That of the first. `None` if it has none, or one that does not compile.
    sequence: Option<Sequence>,
}

impl Group<'_> {
    fn has_only_entries(&self) -> bool {
        self.subjects.iter().all(|subject| matches!(subject, Subject::Entry(_)))
    }

    /// A guess in steps, from the definition alone. Only the order of the work depends on it.
    fn cost(&self) -> u64 {
        let Some(sequence) = &self.sequence else { return 0 };
        let steps = match sequence.list() {
            None => evidence::SWEEP_BUDGET,
            Some(List::Path | List::Unvisited) => sequence.term_limit().unwrap_or(0),
            Some(_) => 1000 * sequence.term_limit().unwrap_or(0),
        };
        steps.saturating_mul(step_cost(sequence).pow(2))
    }
}

fn groups<'a>(workspace: &Workspace, subjects: &'a [Subject]) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for subject in subjects {
        let snapshots = subject.snapshots(workspace).unwrap_or_default();
        let sequence = snapshots.first().and_then(|snapshot| snapshot.runnable().compile().ok());
        let sweep = sequence.as_ref().and_then(Sequence::sweep);
        let has_its_walks = |group: &&mut Group| {
            let other = group.sequence.as_ref().and_then(Sequence::sweep);
            other.zip(sweep).is_some_and(|(other, sweep)| other.has_the_records_of(sweep))
        };
        match groups.iter_mut().find(has_its_walks) {
            Some(group) => group.subjects.push(subject),
            None => groups.push(Group { subjects: vec![subject], sequence }),
        }
    }
    groups.sort_by_cached_key(|group| Reverse(group.cost()));
    groups
}

/// Gives `take` each subject as it is done, on this thread.
pub(super) fn check_all(
    workspace: &Workspace,
    subjects: &[Subject],
    is_full: bool,
    mut take: impl FnMut(Checked),
) {
    let groups = groups(workspace, subjects);
    // A sweep that has the machine to itself, or that takes minutes, should use all of it.
    let sweeps_use_all_cores = is_full || groups.len() == 1;
    let queue = Mutex::new(groups.into_iter());
    let next_group = || queue.lock().expect("taking a group cannot panic").next();
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in vec![sender; thread_count(None)] {
            scope.spawn(move || {
                while let Some(group) = next_group() {
                    let mut walks = Walks::new(sweeps_use_all_cores);
                    walks.is_reined = !is_full && group.has_only_entries();
                    let checked = group
                        .subjects
                        .iter()
                        .map(|subject| check(workspace, subject, is_full, &mut walks));
                    checked.for_each(|checked| {
                        sender.send(checked).expect("the receiver outlives this")
                    });
                }
            });
        }
        receiver.into_iter().for_each(&mut take);
    });
}

fn check(workspace: &Workspace, subject: &Subject, is_full: bool, walks: &mut Walks) -> Checked {
    let mut checked = Checked { report: Report::new(subject.to_string()), summaries: Vec::new() };
    if let Subject::Entry(id) = *subject {
        let evidence = evidence::check(workspace, id, is_full, walks, &mut checked.report);
        checked.report.is_unchecked = evidence.is_err();
        checked.report.take(evidence);
    }
    let summarized = summarize(workspace, subject, walks, &mut checked);
    checked.report.take(summarized);
    checked
}

fn summarize(
    workspace: &Workspace,
    subject: &Subject,
    walks: &mut Walks,
    checked: &mut Checked,
) -> Result<()> {
    let report = &mut checked.report;
    for snapshot in subject.snapshots(workspace)? {
        if report.traits.is_empty() {
            report.traits = overview::traits(&snapshot.definition);
        }
        if let Err(error) = kernels::check(&snapshot.runnable()) {
            report.is_unchecked = true;
            report.wrong_kernel = error.downcast_ref::<Disagreement>().map(|wrong| wrong.kernel);
            report.take(Err(error));
        }
        let summary = Summary::of(&snapshot, walks)?;
        if matches!(subject, Subject::Variant(_)) {
            let figures = ["b-file", "walk"].into_iter().filter_map(|name| summary.fact(name));
            report.figures = figures.collect::<Vec<_>>().join(", ");
            report.basis = "its snapshot only".to_owned();
            report.is_variant = true;
        }
        checked.summaries.push((snapshot, summary));
    }
    Ok(())
}
