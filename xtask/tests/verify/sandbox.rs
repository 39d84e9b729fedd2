//! A copy of some of the workspace, which a test may tamper with.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;
use xtask::Workspace;

pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn of(ids: &[&str]) -> Self {
        let copy = Self(TempDir::new().unwrap());
        let own = Workspace::current().unwrap();
        for name in own.names("xtask/snapshots", ".snap").unwrap() {
            let file = format!("xtask/snapshots/{name}.snap");
            if name.starts_with("table-") {
                copy.write(&file, &own.read(&file).unwrap());
            }
        }
        for id in ids {
            let files = [
                format!("crates/catalog/entries/{id}.toml"),
                format!("fixtures/oeis/{id}.toml"),
                format!("fixtures/bfiles/b{}.txt", &id[1..]),
                format!("xtask/snapshots/{id}.snap"),
                format!("xtask/snapshots/{id}-as-worded.snap"),
            ];
            for file in files.iter().filter(|file| own.path(file).exists()) {
                copy.write(file, &fs::read_to_string(own.path(file)).unwrap());
            }
        }
        copy
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    pub(crate) fn edit(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old:?}");
        self.write(file, &text.replacen(old, new, 1));
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(xtask());
        command.arg("verify").arg("--root").arg(self.0.path()).args(args);
        command
    }

    /// The exit status, and what was printed.
    pub(crate) fn verify(&self, args: &[&str], env: &[(&str, &str)]) -> (i32, String) {
        status_and_text(self.command(args).envs(env.iter().copied()).output().unwrap())
    }
}

/// Newer versions of cargo say where it is now, which matters in a copy of a built checkout.
pub(crate) fn xtask() -> PathBuf {
    std::env::var_os("CARGO_BIN_EXE_xtask").unwrap_or(env!("CARGO_BIN_EXE_xtask").into()).into()
}

pub(crate) fn status_and_text(output: Output) -> (i32, String) {
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}
