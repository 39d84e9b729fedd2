use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use trapped_knight_catalog::Entry;
use trapped_knight_oeis::ANumber;

/// Where the workspace keeps its files.
#[derive(Clone, Debug)]
pub struct Workspace(PathBuf);

pub(crate) const ENTRIES: &str = "crates/catalog/entries";
pub(crate) const FIXTURES: &str = "fixtures/oeis";
pub(crate) const VARIANTS: &str = "fixtures/variants";
pub(crate) const SNAPSHOTS: &str = "xtask/snapshots";

impl Workspace {
    /// The workspace that cargo runs this program in, or else the one round the current folder.
    ///
    /// It is never the folder of the build, because a built checkout may be copied or moved.
    pub fn current() -> Result<Self> {
        let start = match std::env::var_os("CARGO_MANIFEST_DIR") {
            Some(package) => PathBuf::from(package),
            None => std::env::current_dir()?,
        };
        let root = start.ancestors().find(|folder| folder.join("xtask/Cargo.toml").exists());
        let root = root.with_context(|| format!("{} is in no checkout", start.display()))?;
        Ok(Self::at(root.to_owned()))
    }

    /// The workspace in the folder given with `--root`, or else the current one.
    pub fn chosen(root: Option<PathBuf>) -> Result<Self> {
        root.map_or_else(Self::current, |root| Ok(Self::at(root)))
    }

    /// The workspace in this folder.
    pub fn at(root: PathBuf) -> Self {
        Self(std::path::absolute(&root).unwrap_or(root))
    }

    /// The full path of a file that is named from the root.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join(name)
    }

    /// The text of a file.
    pub fn read(&self, name: &str) -> Result<String> {
        fs::read_to_string(self.path(name)).with_context(|| format!("cannot read {name}"))
    }

    /// Replaces a file whole, and makes its folder if need be.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(name);
        let new = self.path(format!("{name}.partial"));
        let write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(&new, contents)?;
            fs::rename(&new, &path)
        };
        write().with_context(|| format!("cannot write {name}"))
    }

    /// The files under a folder that end in `suffix`, in order, named from there and without it.
    pub fn names(&self, folder: &str, suffix: &str) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for file in fs::read_dir(self.path(folder)).into_iter().flatten() {
            let (file, name) =
                file.map(|file| (file.path(), file.file_name().to_string_lossy().into_owned()))?;
            if file.is_dir() {
                let inner = self.names(&format!("{folder}/{name}"), suffix)?;
                names.extend(inner.iter().map(|inner| format!("{name}/{inner}")));
            } else if !name.starts_with('.') {
                names.extend(name.strip_suffix(suffix).map(str::to_owned));
            }
        }
        names.sort();
        Ok(names)
    }

    /// The text of the accepted snapshot with this name, if there is one.
    pub(crate) fn accepted(&self, name: &str) -> Option<String> {
        self.snapshot(&format!("{SNAPSHOTS}/{name}.snap"))
    }

    /// The text of a snapshot's file, without insta's heading.
    pub(crate) fn snapshot(&self, file: &str) -> Option<String> {
        Some(insta::Snapshot::from_file(&self.path(file)).ok()?.as_text()?.to_string())
    }

    /// A catalog entry, from the file that the catalog is built from.
    pub fn entry(&self, id: ANumber) -> Result<Entry> {
        let name = format!("{ENTRIES}/{id}.toml");
        Entry::from_toml(id, &self.read(&name)?).with_context(|| format!("in {name}"))
    }
}
