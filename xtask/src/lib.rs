//! `cargo xtask verify`, as a library so that tests and the other chores can call it too.

#![forbid(unsafe_code)]

pub mod fixture;
pub mod verify;
mod workspace;

use std::process::ExitCode;

pub use workspace::Workspace;

/// The status of a task, or 2 after printing its error.
pub fn exit_code(status: anyhow::Result<u8>) -> ExitCode {
    ExitCode::from(status.unwrap_or_else(|error| {
        eprintln!("error: {}", in_words(&error));
        2
    }))
}

/// An error and its causes. Many of the product's errors quote their cause, which is not said again.
fn in_words(error: &anyhow::Error) -> String {
    let mut words = error.to_string();
    for cause in error.chain().map(ToString::to_string) {
        if !words.contains(&cause) {
            words += &format!(": {cause}");
        }
    }
    words
}
