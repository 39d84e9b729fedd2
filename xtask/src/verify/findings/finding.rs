//! What was found about one subject.

use trapped_knight_catalog::Definition;
use trapped_knight_walker::{Ending, Outcome};

use crate::verify::supervisor::{Cut, Failure};
use crate::verify::walks::Taken;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Ok,
    /// A snapshot differs, which can be accepted.
    Changed,
    /// The evidence differs, or the subject cannot be walked.
    Failed,
    /// A walk of it was cut short, or its evidence needs the fast paths and they cannot be used.
    NotChecked,
}

/// What a finding is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Entry,
    Variant,
    Table,
}

#[derive(Debug, Default)]
pub(crate) struct Finding {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    /// The terms, the steps and the last square.
    pub(crate) figures: String,
    /// What the match rests on.
    pub(crate) basis: String,
    pub(crate) has_official_digest: bool,
    /// Whether something was left for `--full`.
    pub(crate) is_partial: bool,
    pub(crate) rests_on_limit: bool,
    /// How many published terms it was found to have.
    pub(crate) terms_checked: usize,
    /// What the entry gets wrong, in a line that is shown even in a short verdict.
    pub(crate) erratum: Option<String>,
    pub(crate) notes: Vec<String>,
    /// What `--accept` has done.
    pub(crate) actions: Vec<String>,
    pub(crate) failures: Vec<String>,
    pub(crate) changes: Vec<Change>,
    /// What was cut short, and the evidence that the definition could not afford.
    pub(crate) unchecked: Vec<String>,
    /// Why a walk of it was cut short, if one was.
    pub(crate) cut: Option<Cut>,
    /// Whether its snapshot shows a change of path that its terms do not.
    pub(super) has_another_path: bool,
    /// Whether it could not be walked or its evidence read, so that nothing of it may be accepted.
    pub(super) forbids_accepting: bool,
    /// The first step or term that leaves the published ones, if a failure explains it.
    pub(super) departure: Option<String>,
    /// Files in `target/verify/`.
    pub(crate) pictures: Vec<String>,
    /// Phrases such as `piece = camel`, for saying what the changed subjects share.
    pub(crate) traits: Vec<String>,
}

/// A snapshot that differs from the accepted one, or is new.
#[derive(Debug, Default)]
pub(crate) struct Change {
    /// The name of the snapshot.
    pub(crate) name: String,
    /// Whether it is of an entry's walk as worded, and not of its published one.
    pub(crate) is_as_worded: bool,
    /// Whether its rule is as it was, so that the code must have changed.
    pub(crate) is_from_the_code: bool,
    /// Whether it is the change of a word, which explains the changes of the walks that use that word.
    pub(crate) is_a_cause: bool,
    /// What kind of change it is, as a heading for all that have changed alike.
    pub(crate) symptom: String,
    /// The first step or term that differs, if that is known.
    pub(crate) first_difference: Option<String>,
    /// How the accepted walk ends, and how this one does.
    pub(crate) before: String,
    pub(crate) after: String,
    pub(crate) review: String,
}

impl Finding {
    pub(super) fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// Records an error as a failure.
    pub(super) fn take(&mut self, result: anyhow::Result<()>) {
        let failure = result.err().map(|error| crate::in_words(&error));
        self.failures.extend(failure.filter(|failure| !self.failures.contains(failure)));
    }

    /// Records that there is no result for `what`. Nothing of the subject may then be accepted.
    pub(super) fn take_failure(&mut self, what: &str, failure: &Failure) {
        self.forbids_accepting = true;
        match failure {
            Failure::Error(error) => self.take(Err(anyhow::anyhow!("{error}"))),
            Failure::CutShort(cut) => self.take_cut(what, *cut),
        }
    }

    pub(super) fn take_cut(&mut self, what: &str, cut: Cut) {
        self.unchecked.push(format!("{what}, because {cut}"));
        self.cut = Some(cut);
    }

    /// Records how a snapshot's walk went. The first gives the figures, until the evidence has more.
    pub(super) fn take_walk(&mut self, taken: &Taken) {
        let is_first = self.traits.is_empty();
        if is_first {
            self.traits = traits(&taken.snapshot.definition);
        }
        match &taken.walked {
            Ok(walked) if is_first => {
                let ending = walked.single.as_ref().map(|single| single.ending);
                let is_counted = !walked.is_cut || ending.is_none();
                self.set_figures(is_counted.then_some(walked.terms.values.len()), ending);
            }
            Ok(_) => {}
            Err(Failure::Error(error)) => {
                self.take_failure(
                    "its walk",
                    &Failure::Error(format!("it cannot be walked: {error}")),
                );
            }
            Err(cut_short) => self.take_failure("its walk", cut_short),
        }
        if let Err(cut) = taken.stale {
            self.take_cut("its kernel", cut);
        }
    }

    /// `terms` is `None` where it was only verify that stopped counting them.
    pub(super) fn set_figures(&mut self, terms: Option<usize>, ending: Option<Ending>) {
        let terms = terms.map(|terms| format!("{terms} terms"));
        let figures: Vec<String> = terms.into_iter().chain(ending.map(figures_of)).collect();
        self.figures = figures.join(", ");
    }

    pub(crate) fn status(&self) -> Status {
        if !self.failures.is_empty() {
            Status::Failed
        } else if !self.changes.is_empty() {
            Status::Changed
        } else if !self.unchecked.is_empty() {
            Status::NotChecked
        } else {
            Status::Ok
        }
    }

    pub(crate) fn has_passed(&self) -> bool {
        self.status() == Status::Ok
    }
}

pub(super) fn figures_of(Ending { outcome, steps, last, .. }: Ending) -> String {
    match outcome {
        Outcome::Trapped => format!("{steps} steps, last square {}", last.number),
        _ => format!("not trapped after {steps} steps"),
    }
}

fn traits(definition: &Definition) -> Vec<String> {
    let mut traits = Vec::new();
    for (name, default) in [("board", "square-spiral"), ("piece", "knight")] {
        if !definition.has(name) {
            traits.push(format!("{name} = {default}"));
        }
    }
    traits.extend(definition.options().map(|(name, text)| format!("{name} = {text}")));
    traits.extend(definition.has("prefer").then(|| "keys of their own".to_owned()));
    traits
}
