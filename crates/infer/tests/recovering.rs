//! Rules are recovered from their terms alone. This crate does not know the catalog.

use trapped_knight_catalog::{Definition, Entry, Sequence};
use trapped_knight_infer::infer;

fn first_terms(sequence: &Sequence, count: usize) -> Vec<i64> {
    sequence.terms().unwrap().take(count).map(|term| term.unwrap().value).collect()
}

fn compiled(toml: &str) -> Sequence {
    Definition::from_toml(&format!("version = 2\n{toml}")).unwrap().compile().unwrap()
}

#[test]
fn simple_rules_come_back_as_they_were_typed() {
    for toml in [
        "prefer = 'digit_sum(n)'",
        "prefer = 'sigma(n)'",
        "start = 5",
        "piece = 'zebra'\nprefer = 'x^2+y^2'",
        "piece = 'camel'\nprefer = 'divisors(n)'",
        "board = 'hex-spiral'\nprefer = '-phi(n)'",
        "board = 'quadrant-zigzag'\nfirst-number = 0\npiece = 'knight+ferz'\nstart = 7",
        "prefer = 'distinct_primes(n), -x'",
        "piece = 'queen'\nonly = 'is_prime(n) == 1'",
    ] {
        let sequence = compiled(toml);
        let found = infer(&first_terms(&sequence, 70)).expect(toml);
        let typed = sequence.setup().unwrap().to_string();
        let rules: Vec<String> = found.fitting.iter().map(ToString::to_string).collect();
        assert!(rules.contains(&typed), "{typed} is not among {rules:#?}");
    }
}

#[test]
fn nine_in_ten_simple_entries_are_recovered() {
    let mut missed = Vec::new();
    let mut tried = 0;
    for entry in Entry::all().unwrap() {
        let sequence = entry.definition.compile().unwrap();
        let Some(setup) = sequence.setup().filter(|_| sequence.lists_squares()) else { continue };
        let rule = setup.rule();
        let is_plain = setup.walkers() == 1 && setup.visits() == 1 && !setup.backtracks();
        let has_few_keys = rule.keys().is_some_and(|keys| keys.len() <= 2);
        if !(is_plain
            && has_few_keys
            && rule.piece().is_leaper()
            && rule.piece().block_radius().is_none())
        {
            continue;
        }
        tried += 1;
        if infer(&first_terms(&sequence, 70)).is_none_or(|found| found.fitting.is_empty()) {
            missed.push(entry.id.to_string());
        }
    }
    println!("recovered {} of {tried}; missed {missed:?}", tried - missed.len());
    assert!(tried >= 30 && 10 * missed.len() <= tried, "{missed:?} of {tried}");
}

#[test]
fn the_wording_of_a330189_is_its_nearest_rule() {
    let found = infer(&first_terms(&compiled("chooser = 'a330189'"), 81)).unwrap();
    let nearest = found.nearest.unwrap();
    assert_eq!(nearest.setup.rule().to_string(), "piece knight; prefer visited_neighbors");
    assert_eq!(nearest.unexplained[0], 8);
}

#[test]
fn rules_that_fit_alike_are_told_apart() {
    let found = infer(&first_terms(&compiled("prefer = 'divisors(n)'"), 10)).unwrap();
    assert!(found.fitting.len() > 1 && found.partings[0].is_none());
    assert!(found.partings.iter().flatten().all(|&term| term > 10));
    assert!(found.partings.iter().any(Option::is_some));
}

#[test]
fn random_numbers_get_no_rule() {
    let mut random = fastrand::Rng::with_seed(1);
    for most in [100, 10_000, i64::MAX] {
        let mut numbers: Vec<i64> = (0..200).map(|_| random.i64(1..most)).collect();
        numbers.sort_unstable();
        numbers.dedup();
        random.shuffle(&mut numbers);
        assert!(infer(&numbers[..70]).is_none());
    }
    assert!(infer(&[]).is_none() && infer(&[-1, 5, i64::MIN]).is_none());
}
