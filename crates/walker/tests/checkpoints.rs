//! Checkpoints that must be refused, and released ones that must still open.

use trapped_knight_numbering::{Number, Numbering};
use trapped_knight_rules::Rule;
use trapped_knight_walker::{CheckpointError, Setup, Until, Walk, WhenStuck};

/// Uses every part of the format, and every clause of the text that identifies a setup.
fn setup() -> Setup {
    let rule = Rule::default()
        .prefer(["max(x^2+y^2, 9)".parse().unwrap()])
        .only("n != 7".parse().unwrap());
    Setup::new(rule)
        .on(Numbering::default().counting_from_zero().ending_at(Number(9000)))
        .starting_at(Number(5))
        .when_stuck(WhenStuck::Backtrack)
        .with_visits(2)
        .with_walkers(2, Until::FirstStuck)
        .reporting_walker(2)
}

const VERSION_1: &[u8] = include_bytes!("data/version-1.checkpoint");

#[test]
fn version_1_resumes_to_the_same_end() {
    let mut restored = Walk::restore(&setup(), VERSION_1).unwrap();
    assert_eq!(restored.steps(), 300);
    assert_eq!(restored.finish(), Walk::new(&setup()).unwrap().finish());
}

#[test]
fn version_2_resumes_to_the_same_end() {
    let rule =
        Rule::new("queen".parse().unwrap()).only("not crosses and is_prime(n)".parse().unwrap());
    let setup =
        Setup::new(rule.with_reach(20)).when_stuck(WhenStuck::Backtrack).with_max_steps(Some(200));
    let mut restored =
        Walk::restore(&setup, &include_bytes!("data/version-2.checkpoint")[..]).unwrap();
    assert_eq!(restored.steps(), 30);
    assert_eq!(restored.finish(), Walk::new(&setup).unwrap().finish());
}

#[test]
fn every_truncation_is_refused() {
    for len in 0..VERSION_1.len() {
        assert!(
            matches!(Walk::restore(&setup(), &VERSION_1[..len]), Err(CheckpointError::Truncated)),
            "{len}"
        );
    }
}

#[test]
fn any_damage_is_refused() {
    let mut rng = fastrand::Rng::with_seed(1);
    for at in 0..VERSION_1.len() {
        let mut damaged = VERSION_1.to_vec();
        damaged[at] ^= rng.u8(1..);
        assert!(Walk::restore(&setup(), &damaged[..]).is_err(), "{at}");
    }
    assert!(matches!(
        Walk::restore(&setup(), &[VERSION_1, b"x"].concat()[..]),
        Err(CheckpointError::Damaged)
    ));
}

#[test]
fn other_walks_versions_and_limits_are_refused() {
    let restore = |setup: Setup, bytes: &[u8]| Walk::restore(&setup, bytes).unwrap_err();
    assert!(matches!(restore(setup().with_visits(3), VERSION_1), CheckpointError::OtherWalk(_)));
    assert!(matches!(
        restore(setup().with_max_steps(Some(299)), VERSION_1),
        CheckpointError::PastLimit(300)
    ));
    assert!(matches!(
        restore(setup(), b"trapped-knight checkpoint 4\n"),
        CheckpointError::NewerVersion
    ));
    assert!(matches!(restore(setup(), b"1 1\n"), CheckpointError::NotACheckpoint));
}
