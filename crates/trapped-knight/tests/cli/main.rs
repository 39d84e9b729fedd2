//! The command, run as users run it.

mod browser;
mod checking;
mod drawing;
mod explorer;
mod explorer_clicks;
mod explorer_marks;
mod explorer_truth;
mod long_walks;
mod measuring;
mod open_results;
mod outputs;
mod playground;
mod playground_delays;
mod playground_edits;
mod playground_use;
mod proving;
mod riders;
mod rules;
mod stored;
mod surveying;
mod sweeping;
mod true_terms;
mod walking;

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// A folder to run the command in.
struct Desk(TempDir);

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

/// Splits at spaces, except within single quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts
        .flat_map(
            |(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}

/// The command. Newer versions of cargo say where it is now, which matters in a copy of a built checkout.
fn program() -> String {
    let built = env!("CARGO_BIN_EXE_trapped-knight");
    std::env::var("CARGO_BIN_EXE_trapped-knight").unwrap_or(built.to_owned())
}

/// Polls until `condition` holds. The bound only turns a hang into a failure.
fn wait_until(mut condition: impl FnMut() -> bool) {
    let mut polls = (0..60_000).inspect(|_| std::thread::sleep(Duration::from_millis(2)));
    assert!(polls.any(|_| condition()), "it never happened");
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(program());
        command.args(words(line)).current_dir(self.0.path()).stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn spawn(&self, line: &str) -> Child {
        self.command(line).spawn().unwrap()
    }

    fn run(&self, line: &str) -> Ran {
        finish(self.spawn(line))
    }

    /// The stdout of a run that must succeed.
    fn out(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {ran:?}");
        ran.out
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json")).out).unwrap()
    }

    fn assert_refuses(&self, line: &str, message: &str) {
        let Ran { status, err, .. } = self.run(line);
        assert!(
            status == 2 && err.contains(message) && err.len() < 2000,
            "{line:.100}: status {status}: {err:.2000}"
        );
    }
}

fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// A test run that was started in the background ignores Ctrl-C, and its children would inherit
/// that. A handler is not inherited.
fn heed_ctrl_c() {
    let is_fatal = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, is_fatal).unwrap();
}

fn signal(child: &Child, name: &str) {
    let script = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}
