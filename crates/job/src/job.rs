//! A request that has been read and checked.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use trapped_knight_catalog::{
    Control, Definition, DefinitionError, Entry, Message, Pace, Sequence,
};
use trapped_knight_oeis::ANumber;
use trapped_knight_sweep::Sweep;
use trapped_knight_walker::Setup;

use crate::request::Source;
use crate::settings::Settings;
use crate::{JobError, Request};

/// A request that has been read and checked. Each question is a method.
#[derive(Clone, Debug)]
pub struct Job {
    pub(crate) request: Request,
    pub(crate) settings: Settings,
    pub(crate) source: Source,
    pub(crate) entry: Option<Entry>,
    /// The options that were laid over the source.
    pub(crate) changes: Definition,
    pub(crate) is_as_worded: bool,
    pub(crate) name: String,
    pub(crate) definition: Definition,
    pub(crate) sequence: Sequence,
    pub(crate) control: Control,
}

impl Job {
    /// Reads the rule file and the b-files that the request names, and checks its definition.
    pub fn new(request: Request) -> Result<Self, JobError> {
        let (settings, changes) = Settings::split(&request)?;
        let source = source_of(&request, &settings)?;
        let entry = match source {
            Source::Entry(id) => Some(find_entry(id)?),
            _ => None,
        };
        let is_as_worded = settings.is_on("as-worded")?;
        let base = base_definition(&source, entry.as_ref(), is_as_worded)?;
        let definition = base.overlaid(&changes);
        let name = name_of(&source, is_as_worded, definition != base);
        let control = match settings.max_memory()? {
            Some(bytes) => request.control.clone().with_max_memory(bytes),
            None => request.control.clone(),
        };
        let mut sequence = request.lent_to(&definition).compile()?.under(&control);
        if settings.is_on("no-kernels")? {
            sequence = sequence.at_pace(Pace::Definition);
        }
        Ok(Self {
            request,
            settings,
            source,
            entry,
            changes,
            is_as_worded,
            name,
            definition,
            sequence,
            control,
        })
    }

    /// What it is called in captions and messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its definition: the source's, with the options laid over it.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The same, compiled.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// The catalog entry that it is, if nothing was changed.
    pub fn published_entry(&self) -> Option<&Entry> {
        self.entry.as_ref().filter(|entry| entry.definition == self.definition)
    }

    /// The files that it reads, those of a second walk included.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = self.definition.files();
        if let Source::File(path) = &self.source {
            inputs.push(path.clone());
        }
        inputs.extend(self.versus().ok().flatten().iter().flat_map(Self::inputs));
        inputs
    }

    /// The files that a request names for its first walk, whether or not it is valid.
    pub(crate) fn inputs_of(request: &Request) -> Vec<PathBuf> {
        let Ok((settings, changes)) = Settings::split(request) else { return Vec::new() };
        let mut inputs = changes.files();
        if let Ok(Source::File(path)) = source_of(request, &settings) {
            inputs.extend(read_rule(&path).iter().flat_map(Definition::files));
            inputs.push(path);
        }
        inputs
    }

    /// A pointer to the entry's erratum, if it has one. It goes with answers that it bears on.
    pub(crate) fn erratum_note(&self) -> Option<String> {
        let entry =
            self.entry.as_ref().filter(|entry| entry.erratum.is_some() && !self.is_as_worded)?;
        Some(format!("{0} has an erratum; see `trapped-knight show {0}`", entry.id))
    }

    /// The same, if the erratum is that the entry's terms do not follow its wording.
    pub(crate) fn wording_note(&self) -> Option<String> {
        self.erratum_note()
            .filter(|_| self.entry.as_ref().is_some_and(|entry| entry.as_worded.is_some()))
    }

    /// The one walk. It is an error if this is a sweep.
    pub fn setup(&self) -> Result<&Setup, JobError> {
        let advice = "is a sweep of many walks; use `bfile` for its terms, or `sweep`";
        self.sequence.setup().ok_or_else(|| JobError::unsuitable(format!("{} {advice}", self.name)))
    }

    /// The sweep. It is an error if this is one walk.
    pub fn sweep(&self) -> Result<&Sweep, JobError> {
        if self.changes.has("terms") {
            return Err(JobError::misused("terms", " cuts a b-file; a sweep runs its whole range"));
        }
        let example = Message::from("a sweep needs a range, as in ").setting("start", "k");
        let needs_a_range =
            || JobError::Misused("over", example.then(" with ").setting("over", "k=1..1000"));
        self.sequence.sweep().ok_or_else(needs_a_range)
    }

    /// How many threads were asked for.
    pub fn threads(&self) -> Result<Option<NonZeroUsize>, JobError> {
        self.settings.threads()
    }

    /// Whether the request says which walk is meant, and not only how far to follow it.
    pub fn names_a_walk(&self) -> bool {
        !matches!(self.source, Source::Nothing)
            || self.changes.options().any(|(name, _)| name != "max-steps")
    }

    /// The command that writes its b-file, for a reader to copy.
    pub(crate) fn bfile_command(&self) -> String {
        let source = match &self.source {
            Source::Nothing => String::new(),
            Source::Entry(id) => id.to_string(),
            Source::File(path) => {
                shlex::try_quote(&path.to_string_lossy()).unwrap_or_default().into_owned()
            }
        };
        let reading = if self.is_as_worded { "--as-worded" } else { "" };
        let words = ["trapped-knight bfile", &source, reading, &self.changes.to_flags()];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// The second walk, if `versus` names one.
    pub(crate) fn versus(&self) -> Result<Option<Self>, JobError> {
        let Some(text) = self.settings.text("versus").map(str::trim) else { return Ok(None) };
        let first = self.request.clone().without("versus");
        if text == "as-worded" {
            let second = Self::new(first.with("as-worded", true))?;
            return Ok(Some(Self { name: "as worded".to_owned(), ..second }));
        }
        if text.starts_with("--") {
            let second =
                first.with_flags(text).and_then(|second| Self::new(second.without("versus")));
            let second = second.map_err(|error| JobError::Within("versus", Box::new(error)))?;
            return Ok(Some(Self { name: format!("the same with {text}"), ..second }));
        }
        // A walk with a name of its own takes none of the first one's options.
        let second = Request { name: Some(text.to_owned()), options: Vec::new(), ..first };
        let second = second.with("no-kernels", self.settings.is_on("no-kernels")?);
        Self::new(second.under(self.control.clone())).map(Some)
    }
}

fn source_of(request: &Request, settings: &Settings) -> Result<Source, JobError> {
    match (&request.name, settings.text("rule")) {
        (Some(_), Some(_)) => Err(JobError::misused(
            "rule",
            " takes the place of a named walk, so give only one of them",
        )),
        (Some(name), None) => Source::named(name),
        (None, Some(path)) => Ok(Source::File(path.into())),
        (None, None) => Ok(Source::Nothing),
    }
}

fn find_entry(id: ANumber) -> Result<Entry, JobError> {
    Entry::find(id).map_err(|error| match error {
        DefinitionError::UnknownEntry(_) => {
            JobError::unsuitable(format!("{error}; `trapped-knight list` shows the entries"))
        }
        error => error.into(),
    })
}

fn base_definition(
    source: &Source,
    entry: Option<&Entry>,
    is_as_worded: bool,
) -> Result<Definition, JobError> {
    match (entry, source) {
        (Some(entry), _) if is_as_worded => entry.as_worded.clone().ok_or_else(|| {
            JobError::unsuitable(format!(
                "{} has no other reading: its terms follow its wording",
                entry.id
            ))
        }),
        _ if is_as_worded => Err(JobError::misused("as-worded", " needs an A-number")),
        (Some(entry), _) => Ok(entry.definition.clone()),
        (None, Source::File(path)) => read_rule(path),
        _ => Ok(Definition::default()),
    }
}

fn read_rule(path: &Path) -> Result<Definition, JobError> {
    let unreadable = |cause| JobError::File(format!("the rule file {}", path.display()), cause);
    let file = File::open(path).map_err(|error| unreadable(error.into()))?;
    let definition = Definition::read(file).map_err(|error| unreadable(error.into()))?;
    Ok(definition.relative_to(path.parent().unwrap_or(Path::new(""))))
}

fn name_of(source: &Source, is_as_worded: bool, is_changed: bool) -> String {
    let name = match source {
        Source::Nothing if is_changed => return "the given rule".to_owned(),
        Source::Nothing => "the classic knight".to_owned(),
        Source::Entry(id) if is_as_worded => format!("{id} as worded"),
        Source::Entry(id) => id.to_string(),
        Source::File(path) => path.display().to_string(),
    };
    if is_changed { format!("{name} with changes") } else { name }
}
