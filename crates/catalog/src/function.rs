//! A b-file as a function of the rule language.

use std::fs::File;
use std::path::Path;

use sha2::{Digest, Sha256};
use trapped_knight_oeis::Reader;
use trapped_knight_rules::UserFunction;

use crate::DefinitionError;

/// They take 400 MB.
const MAX_TERMS: usize = 50_000_000;

/// The function whose value at `i` is the file's term with that index. A file without indices counts
/// from 1. Its identity is the digest of its indices and terms, however they are written.
pub fn function_from_bfile(name: &str, path: &Path) -> Result<UserFunction, DefinitionError> {
    let shown = path.display().to_string();
    let unreadable = |cause: &dyn std::fmt::Display| {
        DefinitionError::BadValue("function", format!("cannot read {shown}: {cause}"))
    };
    let file = File::open(path).map_err(|error| unreadable(&error))?;
    let file_name = path.file_name().and_then(|name| name.to_str());
    let (mut first, mut terms, mut descends) = (None, Vec::new(), false);
    for term in Reader::new(file, file_name, None).map_err(|error| unreadable(&error))? {
        let term = term.map_err(|error| unreadable(&error))?;
        if terms.len() == MAX_TERMS {
            return Err(unreadable(&format!("a function may have at most {MAX_TERMS} terms")));
        }
        descends = term.index < first;
        first = if descends { term.index } else { first.or(term.index) };
        terms.push(term.value);
    }
    if descends {
        terms.reverse();
    }
    let first = first.unwrap_or(1);
    let digest = [first]
        .iter()
        .chain(&terms)
        .fold(Sha256::new(), |digest, word| digest.chain_update(word.to_le_bytes()));
    let (called, last) = (name.to_owned(), first + (terms.len() as i64 - 1));
    Ok(UserFunction::new(name, format!("sha256:{:x}", digest.finalize()), move |arguments| {
        let &[index] = arguments else {
            return Err(format!("`{called}` takes one argument").into());
        };
        let term = (first..=last).contains(&index).then(|| terms[index.abs_diff(first) as usize]);
        term.ok_or_else(|| {
            format!("{shown} has the indices {first} to {last}, and {called}({index}) is needed")
                .into()
        })
    }))
}
