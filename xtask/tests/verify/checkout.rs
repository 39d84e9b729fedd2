//! The verdict is about the checkout, wherever it is and however long it takes.

use std::process::Command;

use crate::sandbox::{Sandbox, status_and_text, xtask};

#[test]
fn the_checkout_is_the_one_that_it_is_run_in_and_not_the_one_that_built_it() {
    let copy = Sandbox::of(&["A336208"]);
    copy.write("xtask/Cargo.toml", "");
    copy.write("fixtures/variants/mine.toml", "piece = 'king'\nmax-steps = 20");
    let mut by_cargo = Command::new(xtask());
    by_cargo.env("CARGO_MANIFEST_DIR", copy.path("xtask"));
    let (status, printed) = status_and_text(by_cargo.args(["verify", "mine"]).output().unwrap());
    assert!(status == 1 && printed.contains("CHANGED mine"), "{printed}");

    let mut in_a_subfolder = Command::new(xtask());
    in_a_subfolder.env_remove("CARGO_MANIFEST_DIR").current_dir(copy.path("fixtures"));
    assert!(in_a_subfolder.args(["verify", "mine", "--accept"]).output().unwrap().status.success());
    assert!(copy.path("xtask/snapshots/variant-mine.snap").exists());
}

#[test]
#[cfg_attr(not(unix), ignore = "it sends a signal with `kill`")]
fn a_suspension_longer_than_every_limit_changes_no_verdict() {
    use std::process::Stdio;
    use std::thread::sleep;
    use std::time::Duration;

    // A snapshot that differs sets the clocks going, and the other entries are still being walked when it stops.
    let copy = Sandbox::of(&["A323714", "A328894", "A329520", "A330008", "A335844", "A394388"]);
    copy.edit("xtask/snapshots/A335844.snap", "max_index: 410", "max_index: 411");
    let mut command = copy.command(&[]);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let verify = command.stdout(Stdio::piped()).spawn().unwrap();
    let signal = |name: &str| {
        let script = format!("kill -{name} -{}", verify.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    };
    while !copy.path("xtask/snapshots/A335844.snap.new").exists() {
        sleep(Duration::from_millis(5));
    }
    sleep(Duration::from_millis(400));
    signal("STOP");
    sleep(Duration::from_secs(22));
    signal("CONT");
    let (_, printed) = status_and_text(verify.wait_with_output().unwrap());
    assert!(printed.ends_with("verify: 10 passed, 1 changed, 0 failed\n"), "{printed}");
}
