//! What an earlier release stored gives the results that it gave then.

use sha2::{Digest, Sha256};

use crate::Desk;

/// A desk with a copy of each file that the release wrote.
fn desk_of(release: &str) -> Desk {
    let desk = Desk::new();
    for file in std::fs::read_dir(format!("tests/data/{release}")).unwrap() {
        let file = file.unwrap();
        std::fs::copy(file.path(), desk.0.path().join(file.file_name())).unwrap();
    }
    desk
}

#[test]
fn a_rule_file_and_a_checkpoint_keep_their_rounding_division() {
    let desk = desk_of("9fff265");
    let ending = "trapped after 71 steps on 70 at (-4,-1); the largest square is 328\n";
    assert_eq!(desk.out("walk division.toml"), ending);
    let digest = format!("{:x}", Sha256::digest(desk.out("bfile division.toml")));
    assert_eq!(digest, "18f8760b13291ec3d7b653f013f7facad9e0472465f5c5884212a389ddc3d4ce");
    let resumed = desk.run("walk division.toml --checkpoint division.checkpoint --resume");
    assert!(resumed.out == ending && resumed.err.contains("from step 30"), "{resumed:?}");
    let ratio = "walk --prefer '-ratio(sigma(n), n)' --piece knight+camel --max-steps 300";
    let resumed = desk.out(&format!("{ratio} --checkpoint ratio.checkpoint --resume"));
    assert!(resumed.contains("on 17118") && resumed.ends_with("33570\n"), "{resumed}");
}

#[test]
fn shards_and_a_certificate_keep_their_meaning() {
    let desk = desk_of("9fff265");
    assert_eq!(
        desk.out("merge division-1.shard division-2.shard"),
        "0 31\n1 28\n2 23\n3 22\n4 28\n5 23\n"
    );
    assert_eq!(desk.out("merge hidden-name.shard"), "1 2015\n2 879\n3 2740\n");
    assert!(desk.out("prove check division.certificate").starts_with("proved for"));
}

#[test]
fn a_walk_that_rested_on_the_default_reach_goes_on_under_it_and_says_so() {
    let desk = desk_of("9fff265");
    let resumed = desk
        .run("walk --piece queen --start 1e9 --max-steps 6 --checkpoint reach.checkpoint --resume");
    assert!(
        resumed.out.contains("on 4 at") && resumed.err.contains("as if --reach were 10000"),
        "{resumed:?}"
    );
    let rows = "0 135090000\n1 135090001\n2 135090002\n3 135090003\n";
    let merged = desk.run("merge reach.shard");
    assert!(merged.out == rows && merged.err.contains("stored under the reach"), "{merged:?}");
    let sweep = "sweep --piece queen --start 1e9+k --over k=0..3 --max-steps 1 --at-limit last";
    let resumed = desk.run(&format!("{sweep} -o reach --resume"));
    assert!(
        desk.read("reach") == rows && resumed.err.contains("stored under the reach"),
        "{resumed:?}"
    );
}

#[test]
fn each_file_of_the_latest_release_opens() {
    let desk = desk_of("bc31198");
    assert!(desk.out("walk rule.toml").starts_with("trapped after 528 steps"));
    assert!(
        desk.out("walk rule.toml --walkers 2 --checkpoint two.checkpoint --resume")
            .starts_with("trapped after 581 steps")
    );
    let rider =
        "walk --piece bishop --only n%5 --max-steps 900 --checkpoint rider.checkpoint --resume";
    assert!(desk.out(rider).contains("on 810901 at (-450,-450)"));
    assert_eq!(desk.out("merge 1.shard 2.shard"), "1 0 # step-limit\n2 1\n3 1\n4 0 # step-limit\n");
    desk.out("sweep --piece (1,k) --over k=1..4 --max-steps 1e4 --report trapped --shard 1/2 -o 1.shard --resume");
    assert!(desk.out("prove check endless.certificate").starts_with("proved"));
}
