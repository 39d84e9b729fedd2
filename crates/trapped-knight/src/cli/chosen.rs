//! The sequence that a command's options amount to.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::catalog::{Definition, DefinitionError, Entry, Sequence};
use crate::oeis::ANumber;
use crate::walker::Setup;
use anyhow::{Context, Result, anyhow, bail};

use crate::cli::host;
use crate::cli::output::{Files, caution, note};

/// What the flags are laid over.
pub(crate) enum Source {
    Nothing,
    Entry(ANumber),
    File(PathBuf),
}

impl Source {
    pub(crate) fn named(name: &str) -> Result<Self> {
        match (ANumber::named_by(name), Path::new(name)) {
            (Ok(id), _) => Ok(Self::Entry(id)),
            (_, path) if path.exists() || name.contains(['.', '/']) => {
                Ok(Self::File(path.to_owned()))
            }
            (Err(error), _) => bail!("{error}, and there is no rule file of that name"),
        }
    }
}

pub(crate) struct Chosen {
    pub(crate) entry: Option<Entry>,
    /// How the user named it, for captions and messages.
    pub(crate) name: String,
    /// Whether it is a catalog entry with nothing changed.
    pub(crate) is_published: bool,
    pub(crate) is_as_worded: bool,
    pub(crate) definition: Definition,
    pub(crate) sequence: Sequence,
    /// The files that it was read from.
    pub(crate) inputs: Vec<PathBuf>,
}

fn find_entry(id: ANumber) -> Result<Entry> {
    Entry::find(id).map_err(|error| match error {
        DefinitionError::UnknownEntry(_) => {
            anyhow!("{error}; `trapped-knight list` shows the entries")
        }
        error => error.into(),
    })
}

fn read_rule(path: &Path) -> Result<Definition> {
    let read = || anyhow::Ok(Definition::read(File::open(path)?)?);
    let definition =
        read().with_context(|| format!("cannot read the rule file {}", path.display()))?;
    Ok(definition.relative_to(path.parent().unwrap_or(Path::new(""))))
}

impl Chosen {
    pub(crate) fn new(
        source: Source,
        is_as_worded: bool,
        flags: &Definition,
        no_kernels: bool,
    ) -> Result<Self> {
        let entry = if let Source::Entry(id) = source { Some(find_entry(id)?) } else { None };
        let (base, name) = match (&entry, &source) {
            (Some(Entry { id, as_worded, .. }), _) if is_as_worded => {
                let lacks = || format!("{id} has no other reading: its terms follow its wording");
                (as_worded.clone().with_context(lacks)?, format!("{id} as worded"))
            }
            _ if is_as_worded => bail!("`as-worded` needs an A-number"),
            (Some(entry), _) => (entry.definition.clone(), entry.id.to_string()),
            (_, Source::File(path)) => (read_rule(path)?, path.display().to_string()),
            _ if *flags == Definition::default() => {
                (Definition::default(), "the classic knight".to_owned())
            }
            _ => (Definition::default(), "the given rule".to_owned()),
        };
        let definition = base.overlaid(flags);
        let lent = host::with(|host| (host.functions.clone(), host.stop.clone()));
        let sequence = match lent {
            Some((functions, stop)) => {
                let lent =
                    functions.into_iter().fold(definition.clone(), Definition::with_function);
                lent.compile()?.under(&crate::walker::Control::default().stopped_by(stop))
            }
            None => definition.compile()?,
        };
        let mut inputs = definition.files();
        let is_changed = definition != base && !matches!(source, Source::Nothing);
        inputs.extend(if let Source::File(path) = source { Some(path) } else { None });
        Ok(Self {
            is_published: entry.as_ref().is_some_and(|entry| entry.definition == definition),
            name: if is_changed { format!("{name} with changes") } else { name },
            sequence: if no_kernels { sequence.without_kernels() } else { sequence },
            is_as_worded,
            entry,
            definition,
            inputs,
        })
    }

    pub(crate) fn advise(&self) {
        if let Some(Entry { id, erratum: Some(_), .. }) =
            self.entry.as_ref().filter(|_| !self.is_as_worded)
        {
            note(format_args!("{id} has an erratum; see `trapped-knight show {id}`"));
        }
    }

    pub(crate) fn files(&self) -> Files {
        Files::reading(self.inputs.clone())
    }

    /// The one walk, for a command that cannot take a sweep.
    pub(crate) fn setup(&self) -> Result<&Setup> {
        let Some(setup) = self.sequence.setup() else {
            bail!("{} is a sweep of many walks; use `bfile` for its terms, or `sweep`", self.name);
        };
        Ok(setup)
    }
}

pub(crate) fn note_reach(rests_on_reach: bool) {
    if rests_on_reach {
        caution(
            "this rests on the reach of a search: a square further away might change it (see --reach)",
        );
    }
}
