//! The rule that is in the form.

use std::collections::BTreeMap;

use trapped_knight::job::{Control, Job, Request};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Mistake;
use crate::form::{entries, fields};

/// A browser gives WebAssembly at most 4 GB, and a phone far less.
const MAX_MEMORY: u64 = 1_000_000_000;

/// The job for a JSON object of texts. It is an entry's job if an entry has this rule, however that is
/// spelled.
pub(crate) fn job(options: &str) -> Result<Job, Mistake> {
    let texts: BTreeMap<String, String> = serde_json::from_str(options).map_err(Mistake::plain)?;
    let mut request = Request::default();
    for field in fields() {
        if let Some(text) = texts.get(field.name) {
            request = request.with(field.name, text);
        }
    }
    let job = bounded(request)?;
    let spelled = job.definition().respelled()?.without_defaults();
    for entry in entries()? {
        let count = entry.definition.clone().without_defaults().options().count();
        if count == spelled.options().count()
            && entry.definition.respelled()?.without_defaults() == spelled
        {
            return bounded(Request::named(entry.id.to_string()));
        }
    }
    Ok(job)
}

#[wasm_bindgen]
extern "C" {
    /// The worker's script defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(steps: f64);
}

fn bounded(request: Request) -> Result<Job, Mistake> {
    let control = Control::default().watched_by(|progress| report_progress(progress.done as f64));
    Ok(Job::new(request.under(control.with_max_memory(MAX_MEMORY)))?)
}

/// The A-number of the entry that has the job's rule.
pub(crate) fn entry(job: &Job) -> Option<String> {
    job.published_entry().map(|entry| entry.id.to_string())
}
