//! Measures, facts, forks, formats, and functions from files.

use crate::Desk;

#[test]
fn measures_give_what_an_entry_states() {
    let desk = Desk::new();
    assert_eq!(
        desk.out("walk A335844 --report 'count(is_prime(n)), peak(n), highest(n)'"),
        "198 410 3656\n"
    );
    assert_eq!(desk.json("facts A335844")["primes_visited"], 198);
    assert_eq!(
        desk.out("sweep --prefer divisors(n) --start k --over k=1..1 --report count(is_prime(n))"),
        "1 198\n"
    );
    desk.assert_refuses("walk --prefer count(n)", "measure");
    desk.assert_refuses("walk --report count(highest(n))", "measure");
    desk.assert_refuses("walk --report first_unvisited(0)", "first_unvisited");
}

#[test]
fn a_kept_version_2_shard_merges_with_its_measures() {
    let desk = Desk::new();
    desk.write("shard", include_bytes!("../data/version-2.shard"));
    let sweep = "sweep A330189 --start k --over k=20..23 --report count(is_prime(n)) --prove";
    assert_eq!(desk.out("merge shard"), desk.out(sweep));
}

#[test]
fn diff_explains_both_sides_of_the_fork() {
    let ran = Desk::new().run("diff A330189 --versus as-worded");
    assert!(ran.status == 1 && ran.out.matches("Step 8").count() == 2, "{ran:?}");
}

#[test]
fn every_table_that_is_written_reads_back() {
    let desk = Desk::new();
    assert_eq!(desk.out("bfile --terms 3 --format data"), "1, 10, 3\n");
    for walk in ["A335844", "A335844 --print 'n, x, y'", "--start k --over k=1..20"] {
        for format in ["bfile", "data", "csv", "jsonl"] {
            desk.out(&format!("bfile {walk} --format {format} -o table"));
            desk.out(&format!("check table {walk}"));
        }
    }
}

#[test]
fn a_b_file_is_a_function() {
    let desk = Desk::new();
    let divisors = |last: usize| {
        let line = |n: usize| format!("{n} {}\n", (1..=n).filter(|d| n.is_multiple_of(*d)).count());
        (1..=last).map(line).collect::<String>()
    };
    desk.write("d.txt", divisors(4500));
    desk.write("short.txt", divisors(100));
    assert_eq!(desk.out("bfile --function f=d.txt --prefer f(n)"), desk.out("bfile A335844"));
    desk.assert_refuses("walk --function f=short.txt --prefer f(n)", "short.txt");
    desk.out("walk --function f=d.txt --prefer f(n) --max-steps 9 --checkpoint c");
    desk.out("walk --function f=d.txt --prefer f(n) --max-steps 19 --checkpoint c --no-kernels");
    desk.assert_refuses("walk --function f=short.txt --prefer f(n) --checkpoint c", "another rule");
}
