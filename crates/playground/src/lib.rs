//! What the playground's workers can ask. A rule is a JSON object of options as text, and every
//! failure is the JSON of a [`Mistake`].

mod form;
mod mistake;
mod typed;

use std::io::{self, Write};

use mistake::Mistake;
use serde::Serialize;
use trapped_knight::job::{Job, Outcome, PictureFormat, Request, TermFormat};
use trapped_knight::render::{Guide, Picture, Point, Track};
use wasm_bindgen::prelude::*;

/// A b-file is held in memory, and `terms` can be set to anything.
const MAX_FILE_BYTES: usize = 400_000_000;
/// As many as an SVG takes.
const MAX_PICTURE_STEPS: u32 = 1_000_000;

/// The form's fields, the language's names and the entries.
#[wasm_bindgen]
pub fn catalog() -> Result<String, Mistake> {
    json(&form::Form::new()?)
}

fn json(value: &impl Serialize) -> Result<String, Mistake> {
    serde_json::to_string(value).map_err(Mistake::plain)
}

/// The walk, cut after so many steps unless an entry's published range cuts it first.
fn track(job: &Job, most_steps: u32) -> Result<Track, Mistake> {
    Ok(job.track()?.cut_after(most_steps.into()))
}

/// A walk that is on the board.
#[wasm_bindgen]
pub struct Shown {
    guide: Guide,
    entry: Option<String>,
    numbers: String,
}

#[wasm_bindgen]
impl Shown {
    /// Reads a rule, and takes up to this many of its steps.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, most_steps: u32) -> Result<Self, Mistake> {
        let job = typed::job(options)?;
        let guide = Guide::new(track(&job, most_steps)?, job.style()?)?;
        let mut board = Request::default().with("radius", 2).with("lines", true);
        for (name, text) in
            job.definition().options().filter(|(name, _)| ["board", "first-number"].contains(name))
        {
            board = board.with(name, text);
        }
        Ok(Self {
            guide,
            entry: typed::entry(&job),
            numbers: Job::new(board)?.board()?.to_string(),
        })
    }

    /// The entry that has this rule.
    pub fn entry(&self) -> Option<String> {
        self.entry.clone()
    }

    /// The middle of its board, as text.
    pub fn numbers(&self) -> String {
        self.numbers.clone()
    }

    /// Its title, notes and traps.
    pub fn opening(&self) -> String {
        self.guide.opening.clone()
    }

    /// Its path, which it gives up.
    pub fn segments(&mut self) -> Vec<f64> {
        std::mem::take(&mut self.guide.segments)
    }

    /// The turn that makes a step.
    pub fn turn(&mut self, step: u32) -> Result<String, Mistake> {
        Ok(self.guide.turn(step.into())?)
    }

    /// The squares between two corners.
    pub fn squares(&self, left: f64, bottom: f64, right: f64, top: f64) -> Result<String, Mistake> {
        Ok(self.guide.squares(
            Point::new(left as i64, bottom as i64),
            Point::new(right as i64, top as i64),
        )?)
    }

    /// The square with a number.
    pub fn numbered(&self, number: &str) -> Result<String, Mistake> {
        Ok(self.guide.numbered(number.parse().unwrap_or(-1))?)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Told {
    ending: String,
    steps: u64,
    /// Whether the walk has ended, or has come to a limit that the rule sets.
    is_whole: bool,
    /// In words, and as text, since a number in JavaScript has only 53 bits.
    facts: Vec<[String; 2]>,
    erratum: Option<String>,
}

/// How the whole walk ends, its facts, and the entry's erratum if it has one.
#[wasm_bindgen]
pub fn facts(options: &str) -> Result<String, Mistake> {
    let job = typed::job(options)?;
    let facts = job.facts()?;
    let told = Told {
        ending: facts.ending.to_string(),
        steps: facts.ending.steps,
        is_whole: facts.ending.outcome != Outcome::StepLimit || job.setup()?.has_own_limit(),
        facts: facts.facts.iter().map(|fact| [fact.words.to_owned(), fact.shown()]).collect(),
        erratum: job.published_entry().and_then(|entry| entry.erratum.clone()),
    };
    json(&told)
}

/// A file to save.
#[wasm_bindgen(getter_with_clone)]
pub struct Download {
    /// Its name.
    pub name: String,
    /// A sentence, if it holds less than the whole.
    pub note: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

/// A file in memory that refuses to grow without end.
struct Held(Vec<u8>);

impl Write for Held {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() > MAX_FILE_BYTES {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                "a download holds at most 400 MB; ask for fewer terms",
            ));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The b-file for `txt`, the rule file for `toml`, or the picture for `svg`. A walk that goes on past
/// what an SVG takes is drawn for its first `steps_if_long`.
#[wasm_bindgen]
pub fn download(options: &str, extension: &str, steps_if_long: u32) -> Result<Download, Mistake> {
    let job = typed::job(options)?;
    let mut file = Held(Vec::new());
    let mut note = String::new();
    match extension {
        "txt" => {
            let cautions = job.write_terms(TermFormat::BFile, &mut file)?.cautions;
            note.extend(
                cautions
                    .into_iter()
                    .map(|caution| format!("Note: {}.", caution.without_pointers())),
            );
        }
        "toml" => write!(file, "{}", job.definition())?,
        _ => {
            let tried = if job.sequence().searches() { steps_if_long } else { MAX_PICTURE_STEPS };
            let has_an_end = job.meter()?.advance(tried.into())?.is_some();
            let track = track(&job, if has_an_end { tried } else { steps_if_long })?;
            if !has_an_end {
                let steps = track.most_steps();
                note =
                    format!("The picture shows only the start of this long walk: {steps} steps.");
            }
            Picture::of_track(track).write(PictureFormat::Svg, &job.style()?, &mut file)?;
        }
    }
    let stem = match (typed::entry(&job), extension) {
        (Some(id), "txt") => id.replace('A', "b"),
        (Some(id), _) => id,
        (None, "txt") => "b-file".to_owned(),
        (None, _) => "walk".to_owned(),
    };
    Ok(Download { name: format!("{stem}.{extension}"), note, bytes: file.0 })
}
