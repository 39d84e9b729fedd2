//! Under default settings, no term is written that is not the rule's own.

use crate::Desk;

#[test]
fn division_is_exact() {
    let desk = Desk::new();
    assert!(
        desk.out("walk --prefer sigma(n)/n").starts_with("trapped after 2403 steps on 1787936")
    );
    assert!(desk.out("walk --only 'sigma(n)/n > 1'").starts_with("trapped after 2015 steps"));
    assert_eq!(desk.out("walk --prefer 0.5*n"), desk.out("walk"));
    desk.assert_refuses("walk --prefer sqrt(x^2+y^2)", "x^2");
    desk.assert_refuses("bfile --print n/2", "not whole");
}

#[test]
fn a_search_goes_as_far_as_it_must() {
    let desk = Desk::new();
    let queen = "--piece queen --start 1e9";
    assert_eq!(
        desk.out(&format!("bfile {queen} --terms 4 --format data")),
        "1000000000, 11309770, 2, 1\n"
    );
    desk.write("false", "1000000000, 135090000");
    assert_eq!(desk.run(&format!("check false {queen}")).status, 1);
    assert!(desk.out(&format!("bfile {queen} --terms 2 --reach 10000")).ends_with("2 135090000\n"));
    let palindromes = desk.out("bfile --piece rook --only 'n == digit_reverse(n)' --terms 907");
    assert!(palindromes.ends_with("907 477090774\n"), "{:?}", palindromes.lines().last());
    let explained = desk.json("explain --piece anywhere --last-number 5000 --prefer=-n --step 1");
    assert_eq!(explained["to"]["n"], 5000);
}

#[test]
fn a_default_step_limit_is_an_error_or_a_mark() {
    let desk = Desk::new();
    let long = "--piece (497,52)";
    desk.assert_refuses(&format!("bfile {long} --list unvisited --terms 8"), "--max-steps");
    assert_eq!(desk.out(&format!("walk {long} --report min_unvisited")), "step-limit\n");
    assert!(desk.json(&format!("facts {long}"))["min_unvisited"].is_null());
    assert_eq!(desk.out(&format!("walk {long} --report steps")), "step-limit\n");
    let rows = desk.out("sweep --piece (497,j) --over j=51..53 --report j --where 'steps > 15e6'");
    assert!(rows.contains("52 step-limit"), "{rows}");
    assert!(desk.out("bfile --piece king --print choices --max-steps 5").ends_with("6 5\n"));
}

#[test]
fn an_entrys_limits_hold_only_for_the_entry() {
    let desk = Desk::new();
    assert_eq!(desk.out("sweep A324274 --over k=125252..125252"), "125252 1507\n");
    assert_eq!(desk.out("sweep A394364 --over k=1e10..1e10"), "10000000000 18\n");
    assert_eq!(desk.out("bfile A323763 --piece knight").lines().count(), 2016);
}

#[test]
fn a_fact_does_not_change_in_a_sweep() {
    let desk = Desk::new();
    for (walk, fact, value) in [("A316328", "max_index", "1970"), ("A326413", "max_term", "9")] {
        assert_eq!(desk.out(&format!("walk {walk} --report {fact}")), format!("{value}\n"));
        let swept = desk.out(&format!("sweep {walk} --visits k --over k=1..1 --report {fact}"));
        assert_eq!(swept, format!("1 {value}\n"));
    }
    assert_eq!(desk.out("sweep --first-number k --over k=0..0 --report primes_visited"), "0 314\n");
    desk.assert_refuses(
        "sweep --start crosses --over crosses=1..2 --only 'not crosses'",
        "another name",
    );
}

#[test]
fn a_file_is_neither_misread_nor_lost() {
    let desk = Desk::new();
    desk.out("sweep --start k --over k=1..5 --where k%2 -o odd");
    assert_eq!(desk.out("walk --function f=odd --report f(3)"), "2740\n");
    desk.assert_refuses("walk --function f=odd --report f(2)", "gap");
    desk.write("odd", desk.read("odd") + "# mine\n");
    desk.assert_refuses(
        "sweep --start k --over k=1..5 --where k%2 -o odd --resume",
        "changed since",
    );
    assert!(desk.read("odd").ends_with("# mine\n"));
    let line = desk.out("bfile --format data");
    assert_eq!((line.trim_end().len(), line.split(", ").count()), (258, 66));
}

#[test]
fn every_command_that_walks_keeps_to_its_memory() {
    let desk = Desk::new();
    let greedy = "--piece (30,1) --prefer -n --max-memory 40M";
    for command in [
        "facts",
        "bfile -o b",
        "sweep --start k --over k=1..2",
        "explain --step 9e6",
        "draw -o a.png",
        "diff --versus A316667",
    ] {
        desk.assert_refuses(&format!("{command} {greedy}"), "--max-memory");
    }
    let measured = desk.run(&format!("walk {greedy} --report count(n%2)"));
    assert!(measured.status == 2 && !measured.err.contains("--checkpoint"), "{measured:?}");
    desk.out(
        "walk --piece anywhere --start 1e17 --only 'not crosses' --max-steps 2 --max-memory 100M",
    );
    let crowded =
        desk.run("explain --piece anywhere --reach 300 --prefer=-n --step 1 --max-memory 100M");
    assert!(crowded.status == 0 && crowded.out.lines().count() < 100);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux enforces `ulimit -v`")]
fn memory_is_bounded_by_default() {
    let script = "ulimit -v 600000 && exec \"$0\" walk --piece '(30,1)' --prefer -n";
    let run =
        std::process::Command::new("sh").args(["-c", script, &crate::program()]).output().unwrap();
    let message = String::from_utf8_lossy(&run.stderr);
    assert!(
        run.status.code() == Some(2) && message.contains("the memory limit of 307 MB"),
        "{message}"
    );
}

#[test]
fn a_sweep_says_when_the_prover_declines() {
    let ran =
        Desk::new().run("sweep --prefer sigma(n) --start k --over k=1..2 --prove --max-steps 1e4");
    assert!(ran.err.contains("the prover declines"), "{ran:?}");
}
