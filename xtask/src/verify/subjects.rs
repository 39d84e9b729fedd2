//! What there is to verify: the entries and the variants, and the snapshots that each has.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use trapped_knight_catalog::Definition;
use trapped_knight_oeis::ANumber;

use crate::workspace::{ENTRIES, FIXTURES, VARIANTS, Workspace};

/// Something to verify.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Entry(ANumber),
    /// A user's rule file, by its name within `fixtures/variants/`.
    Variant(String),
}

/// What one snapshot is of.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub(super) name: String,
    /// As it is written, with no path of this machine in it.
    pub(super) definition: Definition,
    /// Where the files of its functions are named from.
    pub(super) folder: PathBuf,
    /// Whether it is an entry's, and not a variant's.
    pub(super) is_entry: bool,
}

impl Snapshot {
    /// The most steps of a single walk, and the most terms, that it covers.
    pub(super) fn extent(&self) -> u64 {
        if self.is_entry { ENTRY_EXTENT } else { VARIANT_EXTENT }
    }

    /// The steps that it has for terms that take many each, as a sweep's do.
    pub(super) fn budget(&self) -> u64 {
        10 * self.extent()
    }

    /// Its definition, with the full paths of the files that it names.
    pub(super) fn runnable(&self) -> Definition {
        self.definition.clone().relative_to(&self.folder)
    }
}

pub(super) const ENTRY_EXTENT: u64 = 120_000;
/// A variant has no evidence to check its later steps, so its snapshot goes further.
const VARIANT_EXTENT: u64 = 1_000_000;

impl Subject {
    /// An entry counts if it has a definition or a fixture, so that the lack of either shows.
    pub(super) fn all(workspace: &Workspace) -> Result<Vec<Self>> {
        let mut subjects = BTreeSet::new();
        for folder in [ENTRIES, FIXTURES] {
            for name in workspace.names(folder, ".toml")? {
                subjects.insert(Self::Entry(name.parse().with_context(|| format!("in {folder}"))?));
            }
        }
        subjects.extend(workspace.names(VARIANTS, ".toml")?.into_iter().map(Self::Variant));
        ensure!(
            !subjects.is_empty(),
            "there is nothing to verify in {}",
            workspace.path("").display()
        );
        Ok(subjects.into_iter().collect())
    }

    pub(super) fn select(workspace: &Workspace, names: &[String]) -> Result<Vec<Self>> {
        let all = Self::all(workspace)?;
        let find = |name: &String| {
            let stem =
                name.trim_start_matches(VARIANTS).trim_start_matches('/').trim_end_matches(".toml");
            let found =
                all.iter().find(|subject| subject.to_string().eq_ignore_ascii_case(stem)).cloned();
            found.with_context(|| {
                format!("`{name}` is neither an entry in the catalog nor a file in {VARIANTS}")
            })
        };
        let mut seen = BTreeSet::new();
        let named: Vec<Self> = names.iter().map(find).collect::<Result<_>>()?;
        Ok(if names.is_empty() {
            all
        } else {
            named.into_iter().filter(|subject| seen.insert(subject.clone())).collect()
        })
    }

    pub(super) fn snapshots(&self, workspace: &Workspace) -> Result<Vec<Snapshot>> {
        match self {
            // A geometry entry has no definition. If another lacks one, its evidence fails.
            Self::Entry(id) if !workspace.path(format!("{ENTRIES}/{id}.toml")).exists() => {
                Ok(Vec::new())
            }
            Self::Entry(id) => {
                let entry = workspace.entry(*id)?;
                let as_worded =
                    entry.as_worded.map(|definition| (format!("{id}-as-worded"), definition));
                let snapshot = |(name, definition)| Snapshot {
                    name,
                    definition,
                    folder: workspace.path(ENTRIES),
                    is_entry: true,
                };
                Ok([(id.to_string(), entry.definition)]
                    .into_iter()
                    .chain(as_worded)
                    .map(snapshot)
                    .collect())
            }
            Self::Variant(name) => {
                let file = format!("{VARIANTS}/{name}.toml");
                let definition = Definition::read(File::open(workspace.path(&file))?)
                    .with_context(|| format!("in {file}"))?;
                let name = format!("variant-{}", name.replace('/', "__"));
                let folder = workspace.path(&file).with_file_name("");
                Ok(vec![Snapshot { name, definition, folder, is_entry: false }])
            }
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entry(id) => id.fmt(f),
            Self::Variant(name) => name.fmt(f),
        }
    }
}
