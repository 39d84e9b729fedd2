//! Checkpoints, interruptions and the memory limit.

use std::fs;
use std::time::Duration;

use crate::{Desk, wait_until};

#[test]
fn a_walk_killed_at_random_moments_resumes_to_the_same_end() {
    let desk = Desk::new();
    // The folder is asked, since Windows may refuse to replace a file that the test has open.
    let saved_at = || {
        let mut files = fs::read_dir(desk.path("")).unwrap().flatten();
        files.find(|file| file.file_name() == "saved")?.metadata().ok()?.modified().ok()
    };
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..4 {
        let before = saved_at();
        let mut child = desk.spawn("walk A398965 --checkpoint saved --checkpoint-every 0");
        wait_until(|| saved_at().is_some() && saved_at() != before);
        std::thread::sleep(Duration::from_millis(rng.u64(..60)));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let resumed = desk.run("walk A398965 --max-steps 4e7 --checkpoint saved --resume");
    assert!(resumed.err.contains("resuming from step"), "{resumed:?}");
    assert_eq!(resumed.out, desk.out("walk A398965 --max-steps 4e7"));
}

#[test]
#[cfg_attr(not(unix), ignore = "it sends a signal with `kill`")]
fn ctrl_c_saves_the_walk() {
    crate::heed_ctrl_c();
    let desk = Desk::new();
    let child =
        desk.spawn("walk --piece ferz --max-steps none --checkpoint saved --checkpoint-every 0");
    wait_until(|| desk.path("saved").exists());
    crate::signal(&child, "INT");
    let stopped = crate::finish(child);
    let steps = stopped.err.split_whitespace().find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(stopped.status, 130);
    assert!(
        desk.run(&format!("walk --piece ferz --max-steps {steps} --checkpoint saved"))
            .err
            .contains(&format!("from step {steps}\n"))
    );
}

#[test]
fn a_truncated_or_foreign_checkpoint_is_refused_and_left_alone() {
    let desk = Desk::new();
    desk.out("walk --max-steps 1000 --checkpoint whole");
    let whole = fs::read(desk.path("whole")).unwrap();
    desk.write("cut", &whole[..whole.len() - 9]);
    desk.assert_refuses("walk --checkpoint cut", "truncated");
    desk.assert_refuses("walk --piece camel --checkpoint whole", "another rule");
    desk.assert_refuses("walk --checkpoint absent --resume", "cannot resume");
    assert_eq!(fs::read(desk.path("cut")).unwrap(), whole[..whole.len() - 9]);
    assert_eq!(fs::read(desk.path("whole")).unwrap(), whole);
    assert_eq!(desk.out("walk A316667 --checkpoint whole"), desk.out("walk"));
}

#[test]
fn the_memory_limit_ends_with_a_checkpoint() {
    let desk = Desk::new();
    let walk = "walk --piece (1,999) --prefer -n --max-steps 2e5";
    desk.assert_refuses(&format!("{walk} --max-memory 9M"), "memory limit of 9 MB is reached");
    assert_eq!(
        desk.out(&format!("{walk} --checkpoint walk-1.checkpoint --resume")),
        desk.out(walk)
    );
}

#[test]
fn the_hint_to_resume_can_be_pasted() {
    let walk = "walk --piece (1,999) --prefer -n --max-memory 9M --checkpoint 'my walk.ck'";
    Desk::new().assert_refuses(walk, "add `--checkpoint 'my walk.ck'` to go on");
}

#[test]
fn a_canvas_counts_against_the_memory_limit() {
    let desk = Desk::new();
    for name in ["walk.png", "walk.gif"] {
        let draw = format!("draw A328794 --max-memory 50M -o {name}");
        desk.assert_refuses(&format!("{draw} --size 3000"), "over the memory limit");
        assert!(!desk.path(name).exists());
        desk.out(&format!("{draw} --size 300"));
    }
}
