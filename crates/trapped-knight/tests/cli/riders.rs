//! Pieces that search: those that a visited square blocks, and searches that find nothing.

use crate::Desk;

const HORSE: &str = "--only 'not visited_at(from_x + dx - sign(dx), from_y + dy - sign(dy))'";

#[test]
fn blocked_pieces_end_as_elsewhere_and_work_in_every_command() {
    let desk = Desk::new();
    for (rule, steps, last) in [
        ("--piece nightrider --slide clear", 509, 499),
        ("--piece archbishop --slide clear", 6386, 5487),
        (HORSE, 62, 59),
    ] {
        let ending = format!("trapped after {steps} steps on {last} ");
        assert!(desk.out(&format!("walk {rule}")).starts_with(&ending), "{rule}");
        assert!(desk.out(&format!("explain {rule} --step {}", steps + 1)).contains("visited"));
        let rows = desk.out(&format!("sweep {rule} --start k --over k=1..40 --max-steps 1e4"));
        assert!(rows.starts_with(&format!("1 {steps}\n")));
        assert_eq!(
            rows,
            desk.out(&format!(
                "sweep {rule} --start k --over k=1..40 --max-steps 1e4 --no-kernels"
            ))
        );
        desk.out(&format!("draw {rule} -o walk.html"));
        desk.out(&format!("walk {rule} --max-steps 40 --checkpoint saved-{steps}"));
        assert!(
            desk.out(&format!("walk {rule} --checkpoint saved-{steps} --resume"))
                .starts_with(&ending)
        );
    }
    desk.assert_refuses("walk --piece nightrider --checkpoint saved-509", "another rule");
    desk.assert_refuses("program --piece archbishop --slide clear", "a rider");
    assert!(desk.out(&format!("program {HORSE}")).contains("def visited_at"));
    assert_ne!(desk.run("prove endless --piece wazir --only 'not visited_at(900, 900)'").status, 0);
}

#[test]
fn each_named_piece_is_its_parts() {
    let desk = Desk::new();
    for (name, parts) in [
        ("archbishop", "knight+bishop"),
        ("chancellor", "knight+rook"),
        ("amazon", "knight+queen"),
        ("kangaroo", "knight+alfil"),
        ("falafel", "ferz+alfil"),
        ("wizard", "camel+ferz"),
        ("champion", "wazir+dabbaba+alfil"),
    ] {
        let terms = |piece| desk.out(&format!("bfile --piece {piece} --start 77 --terms 200"));
        assert_eq!(terms(name), terms(parts), "{name}");
    }
}

#[test]
#[cfg_attr(not(unix), ignore = "it sends a signal with `kill`")]
fn a_signal_stops_a_search_with_its_checkpoint_or_its_terms() {
    use std::io::Read;

    // This search is not bounded, and takes hours.
    let endless = "--piece rook --reach 1e6 --only 'step < 9000 or unvisited_between < 0'";
    let desk = Desk::new();
    crate::heed_ctrl_c();
    for name in ["INT", "TERM"] {
        let child = desk.spawn(&format!("walk {endless} --checkpoint {name} --checkpoint-every 0"));
        crate::wait_until(|| desk.path(name).exists());
        std::thread::sleep(std::time::Duration::from_millis(500));
        crate::signal(&child, name);
        let stopped = crate::finish(child);
        assert!(
            stopped.status == 130 && stopped.err.contains("interrupted and saved"),
            "{stopped:?}"
        );

        let mut child = desk.spawn(&format!("bfile {endless}"));
        let mut first_byte = [0];
        child.stdout.as_mut().unwrap().read_exact(&mut first_byte).unwrap();
        let mut rest = child.stdout.take().unwrap();
        let reader = std::thread::spawn(move || std::io::read_to_string(&mut rest).unwrap());
        std::thread::sleep(std::time::Duration::from_millis(500));
        crate::signal(&child, name);
        assert!(!child.wait().unwrap().success());
        let written = format!("1{}", reader.join().unwrap());
        assert!(
            written.ends_with('\n')
                && desk.out("bfile --piece rook --terms 9000").starts_with(&written)
        );
    }
}
