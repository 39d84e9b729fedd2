//! What the OEIS publishes for an entry. `fixtures/README.md` describes the fields. Nothing in
//! xtask writes these files.

#![allow(missing_docs, reason = "`fixtures/README.md` describes the fields")]

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use toml::Table;
use trapped_knight_oeis::ANumber;

use crate::workspace::{FIXTURES, Workspace};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Walk,
    Sweep,
    Geometry,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixture {
    id: String,
    pub author: String,
    #[serde(default)]
    pub kind: Kind,
    pub board: String,
    pub offset: i64,
    pub data: Vec<i64>,
    pub finite: bool,
    /// Whether the terms are said to be the last squares from every start that there is.
    #[serde(default)]
    pub every_start: bool,
    pub bfile: Option<BFile>,
    #[serde(default)]
    pub facts: Table,
    #[serde(default)]
    pub as_worded: Table,
    #[serde(default)]
    pub remarks: Table,
    #[serde(default)]
    pub errata: Table,
    /// For some remarks, the changes to the definition that make the remark its first term.
    #[serde(default)]
    pub checks: BTreeMap<String, Table>,
    /// How many terms the definition reaches, if the entry lists more.
    pub reachable_terms: Option<usize>,
    #[serde(rename = "rule")]
    _rule: Option<String>,
    #[serde(rename = "note")]
    _note: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BFile {
    pub first: i64,
    pub last: i64,
    pub bytes: Option<usize>,
    pub sha256: Option<String>,
    pub layout: Option<String>,
    /// Whether `fixtures/bfiles/` has the file.
    #[serde(default)]
    stored: bool,
}

pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

impl BFile {
    pub(crate) fn len(&self) -> usize {
        (self.last + 1 - self.first) as usize
    }

    /// The line feeds after the official file's last term, if its layout is known.
    pub fn final_line_feeds(&self) -> Result<Option<usize>> {
        let count = |layout: &str| match layout {
            "lf-unended" => Some(0),
            "lf" => Some(1),
            _ => Some(
                1 + usize::from(
                    layout.strip_prefix("lf+")?.strip_suffix("blank")?.parse::<u8>().ok()?,
                ),
            ),
        };
        self.layout
            .as_deref()
            .map(|layout| count(layout).with_context(|| format!("unknown layout `{layout}`")))
            .transpose()
    }

    pub fn is_official(&self, len: usize, digest: &str) -> bool {
        self.bytes == Some(len) && self.sha256.as_deref() == Some(digest)
    }
}

impl Fixture {
    pub fn load(workspace: &Workspace, id: ANumber) -> Result<Self> {
        let name = format!("{FIXTURES}/{id}.toml");
        ensure!(workspace.path(&name).exists(), "the fixture {name} is missing");
        let fixture: Self =
            toml::from_str(&workspace.read(&name)?).with_context(|| format!("in {name}"))?;
        ensure!(fixture.id == id.to_string(), "{name} is the fixture of {}", fixture.id);
        ensure!(!fixture.data.is_empty(), "{name} lists no terms");
        Ok(fixture)
    }

    /// The terms of the stored b-file, if there is one, once it has matched its digest.
    pub fn stored_terms(&self, workspace: &Workspace, id: ANumber) -> Result<Option<Vec<i64>>> {
        let name = format!("fixtures/bfiles/{}", id.bfile_name());
        if !workspace.path(&name).exists() && !self.bfile.as_ref().is_some_and(|bfile| bfile.stored)
        {
            return Ok(None);
        }
        let file = std::fs::read(workspace.path(&name))
            .with_context(|| format!("the stored b-file {name} is missing"))?;
        let is_official =
            self.bfile.as_ref().is_some_and(|bfile| bfile.is_official(file.len(), &sha256(&file)));
        ensure!(
            is_official,
            "the stored b-file {name} does not match its official digest and size"
        );
        // An official file is plain, so the product's reader of all layouts need not be trusted here.
        let mut terms = Vec::new();
        for line in std::str::from_utf8(&file)?.lines() {
            if let Some((_, value)) = line.split_once(' ').filter(|_| !line.starts_with('#')) {
                terms.push(value.trim().parse().with_context(|| format!("in {name}: {line}"))?);
            }
        }
        Ok(Some(terms))
    }
}
