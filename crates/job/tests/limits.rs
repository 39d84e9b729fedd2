//! Limits stop a walk and never change it, and one question has one answer.

use fastrand::Rng;
use trapped_knight_job::{Cells, Job, Request};

/// One of each kind: leapers, a lopsided piece, a block, riders, and `anywhere`.
const PIECES: [&str; 9] = [
    "knight",
    "king+camel",
    "move(1,0)+move(-1,2)+move(0,-1)",
    "block(3)",
    "queen",
    "nightrider",
    "rook+knight",
    "bishop",
    "anywhere",
];

fn random_request(random: &mut Rng, piece: &str) -> Request {
    let mut request = Request::default().with("piece", piece);
    let is_finite = random.bool();
    let keys: &[&str] = if is_finite {
        &["n", "-n", "sigma(n+1)/(n+1)", "x*y, -dx", "n % 7"]
    } else {
        &["n", "dx^2+dy^2"]
    };
    request = request.with("prefer", random.choice(keys).unwrap());
    if is_finite {
        request = request.with("last-number", random.u32(200..3000));
    }
    let filters = ["1", "is_prime(n)", "n % 3", "gcd(n, from_n) == 1", "n > 40"];
    request.with("only", random.choice(filters).unwrap()).with("start", random.u32(1..200))
}

fn each_random_request(seed: u64, mut test: impl FnMut(Request, &mut Rng)) {
    let mut random = Rng::with_seed(seed);
    for piece in PIECES {
        for _ in 0..6 {
            test(random_request(&mut random, piece), &mut random);
        }
    }
}

fn terms(request: Request) -> Vec<i64> {
    Job::new(request).unwrap().terms().unwrap().value.0
}

#[test]
fn terms_under_default_limits_begin_those_under_far_larger_ones() {
    each_random_request(1, |request, random| {
        // From far out, the best square is further away than a search once looked.
        let far = if request.has("last-number") {
            request.clone()
        } else {
            request.with("start", random.u64(1..1 << 34))
        };
        let job = Job::new(far.with("terms", 25)).unwrap();
        let usual = job.terms().unwrap().value.0;
        let patient = job.setup().unwrap().clone().with_max_steps(None).with_max_search(1 << 27);
        let walk = trapped_knight_walker::Walk::new(&patient).unwrap();
        let longer: Vec<i64> =
            walk.squares().take(usual.len()).map(|square| square.unwrap().number.0).collect();
        assert_eq!(usual, longer, "{}", job.definition());
    });
}

#[test]
fn an_explanation_names_the_move_that_the_walk_makes() {
    each_random_request(2, |request, random| {
        let path = terms(request.clone().with("max-steps", 40));
        for step in [1, random.usize(1..=path.len()), path.len() - 1]
            .into_iter()
            .filter(|step| (1..path.len()).contains(step))
        {
            let job = Job::new(request.clone().with("step", step)).unwrap();
            assert_eq!(
                job.explain().unwrap().to.map(|to| to.number.0),
                Some(path[step]),
                "{}",
                job.definition()
            );
        }
    });
}

#[test]
fn a_fact_is_the_same_from_a_walk_its_facts_and_a_sweep() {
    each_random_request(3, |request, random| {
        let first = random.u8(0..2);
        let request = request
            .with("max-steps", 60)
            .with("offset", random.i8(-1..3))
            .with("print", random.choice(["n", "x"]).unwrap());
        let single = request.clone().with("first-number", first);
        let facts = Job::new(single.clone()).unwrap().facts().unwrap();
        for fact in facts.facts.iter().filter(|fact| fact.value.established().is_some()) {
            let walked =
                Job::new(single.clone().with("report", fact.name)).unwrap().walk().unwrap();
            let swept = request
                .clone()
                .with("first-number", "k")
                .with("over", format!("k={first}..{first}"));
            let swept =
                Job::new(swept.with("report", fact.name).with("at-limit", fact.name)).unwrap();
            let rows = swept.rows().unwrap();
            let column = rows.columns.iter().find(|column| column.heading == "value").unwrap();
            assert_eq!(walked.report[0], fact.value, "{}", fact.name);
            assert_eq!(
                column.cells,
                Cells::Integers(vec![walked.report[0].established().unwrap()]),
                "{}",
                swept.definition()
            );
        }
    });
}
