//! The released commit, built beside this one so that both can be timed in one run.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::Workspace;

const COMMIT: &str = "dbeb3db";

/// Its xtask, whose `bench --child` times a rule just as ours does.
pub(super) fn xtask(workspace: &Workspace) -> Result<PathBuf> {
    let folder = workspace.path(format!("target/released-{COMMIT}"));
    let (archive, xtask) = (
        folder.join("source.tar"),
        format!("target/release/xtask{}", std::env::consts::EXE_SUFFIX),
    );
    let run = |command: &mut Command| {
        let status = command
            .status()
            .with_context(|| format!("cannot run {}", command.get_program().display()))?;
        ensure!(
            status.success(),
            "cannot build the released commit {COMMIT}; --skip-released leaves it out"
        );
        Ok(())
    };
    if !folder.join(&xtask).exists() {
        std::fs::create_dir_all(&folder)?;
        run(Command::new("git")
            .current_dir(workspace.path(""))
            .args(["archive", COMMIT, "--output"])
            .arg(&archive))?;
        run(Command::new("tar").current_dir(&folder).arg("-xf").arg(&archive))?;
        let build =
            ["build", "--quiet", "--release", "--package", "xtask", "--target-dir", "target"];
        run(Command::new("cargo").current_dir(&folder).args(build))?;
    }
    Ok(folder.join(xtask))
}
