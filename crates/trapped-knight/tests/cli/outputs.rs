//! No output destroys another file, and no signal or damage leaves a wrong one.

use std::fs;
use std::io::Read;
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;
use std::process::{Child, Command, Stdio};

use crate::{Desk, finish, heed_ctrl_c, signal, wait_until};

const SWEEP: &str = "sweep --start k --over k=1..3";

impl Desk {
    /// Runs a shell script, in which `tk` is the command.
    fn shell(&self, script: &str) -> Child {
        let mut shell = Command::new("sh");
        shell.args(["-c", &script.replace("tk ", "\"$0\" "), &crate::program()]);
        shell.current_dir(self.path("")).stdin(Stdio::null());
        shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(self.path("")).unwrap().count()
    }
}

#[test]
fn a_damaged_journal_is_walked_again_with_a_note() {
    let desk = Desk::new();
    let sweep = "sweep --start k --over k=1..100000";
    let mut child = desk.spawn(&format!("{sweep} -o j"));
    wait_until(|| {
        desk.path("j.journal").exists() && desk.read("j.journal").contains(" 2015 2084 ")
    });
    child.kill().unwrap();
    child.wait().unwrap();
    desk.write(
        "j.journal",
        desk.read("j.journal").replace(" 2015 2084 ", " 2014 2084 ") + "99 trap",
    );
    let resumed = desk.run(&format!("{sweep} -o j --resume"));
    assert!(resumed.status == 0 && resumed.err.contains("damaged"), "{resumed:?}");
    assert!(desk.read("j") == desk.out(sweep));
}

#[test]
fn a_journal_cut_inside_its_header_starts_again() {
    let desk = Desk::new();
    let shard = desk.out(&format!("{SWEEP} --shard 1/1"));
    for (cut, resume) in [(0, ""), (9, ""), (9, "--resume"), (45, ""), (45, "--resume")] {
        desk.write("j.journal", &shard[..cut]);
        desk.out(&format!("{SWEEP} -o j {resume}"));
        assert_eq!(desk.read("j"), desk.out(SWEEP));
        fs::remove_file(desk.path("j")).unwrap();
    }
}

#[test]
#[cfg_attr(windows, ignore = "making a link needs a privilege")]
fn an_output_that_is_another_file_of_the_command_is_refused_under_any_name() {
    let desk = Desk::new();
    desk.write("r.toml", "piece = 'camel'");
    desk.write("f.txt", "1 1\n");
    symlink("r.toml", desk.path("soft.svg")).unwrap();
    fs::hard_link(desk.path("r.toml"), desk.path("hard")).unwrap();
    (1..=2).for_each(|part| drop(desk.out(&format!("{SWEEP} --shard {part}/2 -o s{part}"))));
    let contents = || ["r.toml", "f.txt", "s1"].map(|name| desk.read(name));
    let before = (contents(), desk.file_count());
    for line in [
        "bfile --rule r.toml -o r.toml",
        "bfile r.toml -o ./hard",
        "draw r.toml -o soft.svg",
        "draw --versus r.toml -o soft.svg",
        "walk r.toml --checkpoint hard",
        "prove ends r.toml -o hard",
        "bfile --function f=f.txt -o f.txt",
        &format!("{SWEEP} -o new --summary ./new"),
        &format!("{SWEEP} -o new --summary new.journal"),
        "merge s1 s2 -o s1",
        "merge s1 s2 --summary s1",
    ] {
        desk.assert_refuses(line, "the same file");
    }
    assert_eq!((contents(), desk.file_count()), before);
}

#[test]
#[cfg_attr(not(unix), ignore = "it needs /dev/fd")]
fn a_descriptor_is_written_to_and_not_replaced() {
    let desk = Desk::new();
    for (name, descriptor) in [("stdout", 1), ("fd/1", 1), ("stderr", 2), ("fd/3", 3)] {
        let script = format!(
            "echo a >log; {{ tk bfile --terms 2 -o /dev/{name}; echo b >&{descriptor}; }} {descriptor}>>log"
        );
        finish(desk.shell(&script));
        assert_eq!(desk.read("log"), "a\n1 1\n2 10\nb\n", "{name}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "making a link needs a privilege")]
fn a_link_to_nothing_gets_its_target() {
    for line in ["bfile -o link", "walk --checkpoint link", &format!("{SWEEP} -o link")] {
        let desk = Desk::new();
        symlink("target", desk.path("link")).unwrap();
        desk.out(line);
        assert!(desk.path("link").is_symlink() && desk.path("target").is_file(), "{line}");
    }
}

#[test]
fn a_checkpoint_or_a_journal_has_one_writer() {
    for line in [
        "walk A323763 --checkpoint c",
        "sweep --piece ferz --max-steps 1e6 --start k --over k=1..1e6 --threads 1 --resume -o c",
    ] {
        let desk = Desk::new();
        desk.out("walk A323763 --max-steps 9 --checkpoint c");
        if line.starts_with("sweep") {
            fs::remove_file(desk.path("c")).unwrap();
        }
        // Each does these things only once it has the lock.
        let mut first = desk.spawn(line);
        if line.starts_with("sweep") {
            wait_until(|| desk.path("c.journal").exists());
        } else {
            first.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        }
        desk.assert_refuses(line, "another command is writing");
        first.kill().unwrap();
        first.wait().unwrap();
    }
}

#[test]
fn the_null_device_is_written_to_and_leaves_no_file() {
    let desk = Desk::new();
    desk.out(if cfg!(windows) { "bfile -o NUL" } else { "bfile -o /dev/null" });
    assert_eq!(desk.file_count(), 0);
}

#[test]
fn names_that_differ_only_in_case_are_one_file_on_windows_and_macos() {
    let desk = Desk::new();
    let sweep = format!("{SWEEP} -o new --summary NEW");
    if cfg!(any(windows, target_os = "macos")) {
        desk.assert_refuses(&sweep, "the same file");
    } else {
        desk.out(&sweep);
        assert_eq!(desk.read("new"), desk.out(SWEEP));
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "it sends a signal with `kill`")]
fn an_interrupted_bfile_says_that_it_kept_the_old_file() {
    heed_ctrl_c();
    let desk = Desk::new();
    desk.write("b", "old");
    let child = desk.spawn("bfile A323763 --terms 1e9 -o b");
    let has_terms = |file: fs::DirEntry| file.metadata().is_ok_and(|file| file.len() > 3);
    wait_until(|| fs::read_dir(desk.path("")).unwrap().flatten().any(has_terms));
    signal(&child, "INT");
    let stopped = finish(child);
    assert!(stopped.status != 0 && stopped.err.contains("b is as it was"), "{stopped:?}");
    assert_eq!((desk.read("b"), desk.file_count()), ("old".to_owned(), 1));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux tells which signals are ignored")]
fn a_walk_keeps_its_checkpoint_to_itself_and_outlasts_an_ignored_hang_up() {
    let desk = Desk::new();
    let walk = "walk A323763 --checkpoint c --checkpoint-every 0";
    let mut child = desk.shell(&format!("trap '' HUP; exec tk {walk}"));
    wait_until(|| desk.path("c").exists());
    desk.assert_refuses(walk, "another command is writing");
    signal(&child, "HUP");
    for _ in 0..4 {
        let before = fs::read(desk.path("c")).unwrap();
        wait_until(|| {
            fs::read(desk.path("c")).unwrap() != before || child.try_wait().unwrap().is_some()
        });
    }
    assert_eq!(child.try_wait().unwrap(), None);
    signal(&child, "TERM");
    assert_eq!((finish(child).status, desk.file_count()), (130, 1));
}

#[test]
#[cfg_attr(not(unix), ignore = "it sends a signal with `kill`")]
fn a_signal_leaves_no_temporary_file() {
    heed_ctrl_c();
    for name in ["INT", "TERM"] {
        let desk = Desk::new();
        let child = desk.spawn("bfile A323763 --terms 1e9 -o b");
        let has_text = |file: fs::DirEntry| file.metadata().is_ok_and(|file| file.len() > 0);
        wait_until(|| fs::read_dir(desk.path("")).unwrap().flatten().any(has_text));
        signal(&child, name);
        assert_ne!(finish(child).status, 0);
        assert_eq!(desk.file_count(), 0);
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_verdict() {
    let desk = Desk::new();
    desk.write("terms", "1, 10, 4");
    for line in ["check terms", "identify 9,9,9,1", "prove endless"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(finish(desk.command(line).stdout(writer).spawn().unwrap()).status, 1, "{line}");
    }
}

#[test]
fn resuming_a_finished_sweep_says_why_it_has_no_summary() {
    let desk = Desk::new();
    desk.out(&format!("{SWEEP} -o z"));
    desk.assert_refuses(
        &format!("{SWEEP} -o z --resume --summary z.json"),
        "no summary for z.json",
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux enforces `ulimit -d`")]
fn two_million_distinct_values_fit_in_little_memory() {
    let sweep = "sweep --start k --over k=1..2e6 --max-steps 3 --at-limit k --distinct --threads 1";
    // About 120 MB are the values. The rest allows for the walks running as far ahead as they may.
    let ran = finish(
        Desk::new().shell(&format!("ulimit -d 280000; tk {sweep} --max-memory 280M | tail -n 1")),
    );
    assert_eq!(ran.out, "2000000 2000000\n", "{ran:?}");
}
