//! A sweep as the text in its journal, and back.

use anyhow::{Context, Result};

use crate::catalog::{Definition, UserFunction};
use crate::sweep::Sweep;
use crate::sweep::journal::{Header, Identity};
use crate::walker::Setup;

/// A sweep's definition for its journal, with the step limit spelled out in case the default changes.
/// The header knows its functions by their terms, so their paths are left out.
pub(crate) fn describe(definition: &Definition) -> Result<String> {
    let mut described = definition.clone().without("function");
    match definition.get("max-steps") {
        None => described.set("max-steps", default_limit())?,
        // The same number typed by the user is part of the question, and must not read back as the default.
        Some(own) if own == default_limit() => described.set("max-steps", format!("({own})"))?,
        Some(_) => {}
    }
    Ok(described.to_string())
}

fn default_limit() -> String {
    Setup::DEFAULT_MAX_STEPS.to_string()
}

/// The sweep that a journal is of. A function that is not among those `given` fails when called.
pub(crate) fn rebuild(header: &Header, given: &[UserFunction]) -> Result<Sweep> {
    let function = |Identity { name, text: identity, .. }: &_| {
        let lack =
            format!("the shards need the file that they had as `{name}`; give it with --function");
        let absent = || UserFunction::new(name, identity, move |_| Err(lack.clone().into()));
        given
            .iter()
            .find(|given| (given.name(), given.identity()) == (name, identity))
            .cloned()
            .unwrap_or_else(absent)
    };
    let mut definition = Definition::from_toml(&header.description)?;
    if definition.get("max-steps") == Some(&default_limit()) {
        definition = definition.without("max-steps");
    }
    let sequence = header
        .identities
        .iter()
        .map(function)
        .fold(definition, Definition::with_function)
        .compile()?;
    sequence.sweep().cloned().context("it does not describe a sweep")
}
