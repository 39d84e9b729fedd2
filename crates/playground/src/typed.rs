//! The rule that is in the form.

use std::collections::BTreeMap;

use trapped_knight::catalog::Definition;
use trapped_knight::job::{Control, Job, Request};

use crate::Mistake;
use crate::form::{entries, fields};

/// A browser gives WebAssembly at most 4 GB, and a phone far less.
const MAX_MEMORY: u64 = 1_000_000_000;

pub(crate) struct Typed {
    /// It is the entry's job if an entry has this rule, however that is spelled.
    pub(crate) job: Job,
    spelled: Definition,
}

type Options<'a> = [(&'static str, &'a str)];

fn bounded(request: Request) -> Request {
    request.under(Control::default().with_max_memory(MAX_MEMORY))
}

/// The job, if it gets as far as its first step.
fn started(options: &Options) -> Result<Job, Mistake> {
    let request =
        options.iter().fold(Request::default(), |request, (name, text)| request.with(name, text));
    let job = Job::new(bounded(request))?;
    job.sequence().squares_of_path()?.terms()?.take(2).try_for_each(|term| term.map(drop))?;
    Ok(job)
}

/// The last field without which a mistake does not happen.
fn to_blame(options: &Options, message: &str) -> Option<&'static str> {
    let is_needed = |&at: &usize| {
        let rest = [&options[..at], &options[at + 1..]].concat();
        started(&rest).err().is_none_or(|other| other.message != message)
    };
    (0..options.len()).rev().find(is_needed).map(|at| options[at].0)
}

impl Typed {
    /// `options` is a JSON object of texts.
    pub(crate) fn new(options: &str) -> Result<Self, Mistake> {
        let texts: BTreeMap<String, String> = serde_json::from_str(options)?;
        let options: Vec<_> =
            fields().filter_map(|row| Some((row.name, texts.get(row.name)?.as_str()))).collect();
        let job = started(&options)
            .map_err(|mistake| mistake.placed(|message| to_blame(&options, message)))?;
        let spelled = job.definition().respelled()?.without_defaults();
        for entry in entries()? {
            let has_the_same_options =
                entry.definition.clone().without_defaults().options().count()
                    == spelled.options().count();
            if has_the_same_options && entry.definition.respelled()?.without_defaults() == spelled {
                return Ok(Self {
                    job: Job::new(bounded(Request::named(entry.id.to_string())))?,
                    spelled,
                });
            }
        }
        Ok(Self { job, spelled })
    }

    pub(crate) fn entry(&self) -> Option<String> {
        self.job.published_entry().map(|entry| entry.id.to_string())
    }

    /// Does some work, and puts a mistake that comes late under the field whose expression it quotes.
    pub(crate) fn run<T>(
        &self,
        work: impl FnOnce(&Job) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        let quoting = |message: &str| {
            let quoted = message.split("in `").nth(1)?.split('`').next()?;
            self.spelled.options().find(|(_, text)| text.contains(quoted)).map(|(name, _)| name)
        };
        work(&self.job).map_err(|mistake| mistake.placed(quoting).placed(Mistake::field_named_in))
    }
}
