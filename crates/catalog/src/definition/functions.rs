//! The functions that a definition's expressions may call.

use std::path::{Path, PathBuf};

use trapped_knight_rules::{Scope, UserFunction};

use super::Definition;
use crate::{DefinitionError, function_from_bfile};

fn split(text: &str) -> Result<(&str, &Path), DefinitionError> {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let parts = text.split_once('=').map(|(name, file)| (name.trim(), Path::new(file.trim())));
    parts.filter(|(name, file)| is_name(name) && !file.as_os_str().is_empty()).ok_or_else(|| {
        DefinitionError::BadValue(
            "function",
            format!("expected NAME=FILE, as in `f=b000010.txt`, not `{text:.60}`").into(),
        )
    })
}

impl Definition {
    /// Lets its expressions call this function, which hides any other of its name.
    #[must_use]
    pub fn with_function(mut self, function: UserFunction) -> Self {
        self.functions.push(function);
        self
    }

    /// Takes the files of its functions to be named from this folder, as a rule file's are.
    #[must_use]
    pub fn relative_to(mut self, folder: &Path) -> Self {
        for setting in self.settings.iter_mut().filter(|setting| setting.row.name == "function") {
            if let Ok((name, file)) = split(&setting.text) {
                setting.text = format!("{name}={}", folder.join(file).display());
            }
        }
        self
    }

    /// The files of its functions.
    pub fn files(&self) -> Vec<PathBuf> {
        self.all("function").filter_map(|text| Some(split(text).ok()?.1.to_owned())).collect()
    }

    /// Reads the files of its functions, and gives them together with those that were given as code.
    pub fn functions(&self) -> Result<Vec<UserFunction>, DefinitionError> {
        let mut functions = self.functions.clone();
        let files: Vec<&str> = self.all("function").collect();
        for text in files.into_iter().rev() {
            let (name, file) = split(text)?;
            if functions.iter().all(|known| known.name() != name) {
                functions.insert(0, function_from_bfile(name, file)?);
            }
        }
        Ok(functions)
    }

    pub(super) fn function_names(&self) -> impl Iterator<Item = String> {
        let of_files = self.all("function").filter_map(|text| Some(split(text).ok()?.0));
        of_files.chain(self.functions.iter().map(UserFunction::name)).map(str::to_owned)
    }

    pub(super) fn scope(&self) -> Result<Scope, DefinitionError> {
        Ok(self.functions()?.into_iter().fold(Scope::default(), Scope::with_function))
    }
}
