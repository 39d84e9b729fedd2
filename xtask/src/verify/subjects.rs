//! What there is to verify: the tables of names, the entries and the variants, and the snapshots that each has.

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
    Table(Table),
}

/// A table of names. Each may rest on those before it, so the first that changes is the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Table {
    Operators,
    Functions,
    Boards,
    Pieces,
    Variables,
}

impl Table {
    const ALL: [Self; 5] =
        [Self::Operators, Self::Functions, Self::Boards, Self::Pieces, Self::Variables];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Operators => "operators",
            Self::Functions => "functions",
            Self::Boards => "boards",
            Self::Pieces => "pieces",
            Self::Variables => "variables",
        }
    }

    pub(super) fn snapshot_name(self) -> String {
        format!("table-{}", self.name())
    }
}

/// What the snapshot of a walk is of.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub(super) name: String,
    /// As it is written, with no path of this machine in it.
    pub(super) definition: Definition,
    /// Where the files of its functions are named from.
    pub(super) folder: PathBuf,
    /// Whether it is an entry's, and not a variant's.
    pub(super) is_entry: bool,
    /// The text that was last accepted. `None` if the snapshot is new.
    pub(super) accepted: Option<String>,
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
        subjects.extend(Table::ALL.map(Self::Table));
        Ok(subjects.into_iter().collect())
    }

    pub(super) fn select(workspace: &Workspace, names: &[String]) -> Result<Vec<Self>> {
        let all = Self::all(workspace)?;
        if names.is_empty() {
            return Ok(all);
        }
        let mut selected = Vec::new();
        for name in names {
            let stem =
                name.trim_start_matches(VARIANTS).trim_start_matches('/').trim_end_matches(".toml");
            let is_named = |subject: &&Self| subject.to_string().eq_ignore_ascii_case(stem);
            ensure!(
                all.iter().any(|subject| is_named(&subject)),
                "`{name}` is no entry in the catalog, no file in {VARIANTS} and no table of names"
            );
            for subject in all.iter().filter(is_named) {
                if !selected.contains(subject) {
                    selected.push(subject.clone());
                }
            }
        }
        Ok(selected)
    }

    /// The snapshots of its walks.
    pub(super) fn snapshots(&self, workspace: &Workspace) -> Result<Vec<Snapshot>> {
        match self {
            Self::Table(_) => Ok(Vec::new()),
            // A geometry entry has no definition. If another lacks one, its evidence fails.
            Self::Entry(id) if !workspace.path(format!("{ENTRIES}/{id}.toml")).exists() => {
                Ok(Vec::new())
            }
            Self::Entry(id) => {
                let entry = workspace.entry(*id)?;
                let as_worded =
                    entry.as_worded.map(|definition| (format!("{id}-as-worded"), definition));
                let snapshot = |(name, definition): (String, _)| Snapshot {
                    accepted: workspace.accepted(&name),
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
                let accepted = workspace.accepted(&name);
                Ok(vec![Snapshot { name, definition, folder, is_entry: false, accepted }])
            }
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entry(id) => id.fmt(f),
            Self::Variant(name) => name.fmt(f),
            Self::Table(table) => table.name().fmt(f),
        }
    }
}
