//! Whatever a default limit cuts short, every integer and every verdict is that of the whole walk.

use fastrand::Rng;
use serde_json::Value;
use trapped_knight_job::{Cell, Cells, Control, Input, Job, Request, TermFormat, survey};

/// A request as it is, and under a default limit that cuts many of its walks short.
struct Pair {
    whole: Request,
    cut: Request,
}

fn pairs(seed: u64, mut test: impl FnMut(&dyn Fn(&[(&str, &str)]) -> Pair, &mut Rng)) {
    let mut random = Rng::with_seed(seed);
    for _ in 0..12 {
        // On a finite board every walk is trapped, so the whole of each is known.
        let base = Request::default()
            .with("piece", random.choice(["knight", "camel", "zebra", "king", "bishop"]).unwrap())
            .with("prefer", random.choice(["n", "divisors(n)", "x^2+y^2", "digit_sum(n)"]).unwrap())
            .with("last-number", random.u32(300..900));
        let control = Control::default().with_default_max_steps(random.u64(30..250));
        let with = |options: &[(&str, &str)]| {
            let whole =
                options.iter().fold(base.clone(), |request, (name, text)| request.with(name, text));
            Pair { cut: whole.clone().under(control.clone()), whole }
        };
        test(&with, &mut random);
    }
}

/// What was written, as far as the writing came.
fn written(request: &Request, format: TermFormat) -> String {
    let mut bytes = Vec::new();
    let _ = Job::new(request.clone()).unwrap().write_terms(format, &mut bytes);
    String::from_utf8(bytes).unwrap()
}

/// Each term's place and text. A mark or an empty cell stands for one that is open.
fn terms(text: &str, format: TermFormat) -> Vec<(String, String)> {
    let is_a_sweep = text.contains("outcome");
    let of_line = |line: &str| match format {
        TermFormat::JsonLines => {
            let row: Value = serde_json::from_str(line).unwrap();
            (row["index"].to_string(), row[if is_a_sweep { "value" } else { "n" }].to_string())
        }
        _ => {
            let cells: Vec<&str> = line.split([' ', ',']).collect();
            (cells[0].to_owned(), cells[if is_a_sweep { 2 } else { 1 }].to_owned())
        }
    };
    match format {
        TermFormat::Data => (0..)
            .zip(text.trim().split(", "))
            .map(|(at, term)| (format!("{at}"), term.to_owned()))
            .collect(),
        _ => text.lines().filter(|line| !line.starts_with('#')).map(of_line).collect(),
    }
}

const SWEEP: [(&str, &str); 2] = [("start", "k"), ("over", "k=1..12")];

#[test]
fn every_integer_that_is_written_is_true() {
    let lists = ["path", "unvisited", "records", "arrivals"].map(|list| vec![("list", list)]);
    let extras = [
        ("report", "steps"),
        ("report", "trapped"),
        ("report", "x"),
        ("report", "count(is_prime(n))"),
        ("report", "min_unvisited"),
        ("where", "steps > 100"),
        ("where", "trapped and last % 2"),
        ("distinct", "true"),
    ];
    let sweeps = extras.map(|extra| [&SWEEP[..], &[extra]].concat());
    let mut integers = 0;
    let mut open = 0;
    pairs(1, |with, _| {
        for options in lists.iter().chain(&sweeps) {
            let Pair { whole, cut } = with(options);
            for format in
                [TermFormat::BFile, TermFormat::Data, TermFormat::Csv, TermFormat::JsonLines]
            {
                let truth = terms(&written(&whole, format), format);
                let told = terms(&written(&cut, format), format);
                open += usize::from(told != truth);
                for term in told.iter().filter(|(_, text)| text.parse::<i64>().is_ok()) {
                    // After a row that may or may not be kept, the rows have no index.
                    let has_no_place = ["", "null"].contains(&&*term.0);
                    let is_true = truth
                        .iter()
                        .any(|(place, text)| *text == term.1 && (has_no_place || *place == term.0));
                    assert!(is_true, "{term:?} as {format:?} of {cut:?}");
                    integers += 1;
                }
            }
        }
    });
    assert!(integers > 1000 && open > 100, "{integers} and {open}");
}

#[test]
fn every_fact_and_every_verdict_is_true_or_open() {
    let mut open = 0;
    pairs(2, |with, random| {
        let job = |request: &Request| Job::new(request.clone()).unwrap();
        let Pair { whole, cut } = with(&[("report", "steps, trapped, last, highest(n)")]);
        for (told, truth) in
            job(&cut).walk().unwrap().report.iter().zip(&job(&whole).walk().unwrap().report)
        {
            assert!(told.established().is_none() || told == truth, "{cut:?}");
        }
        let Pair { whole, cut } = with(&[]);
        // The steps taken are stated with the outcome that says how to read them.
        for (told, truth) in
            job(&cut).facts().unwrap().facts.iter().zip(&job(&whole).facts().unwrap().facts).skip(1)
        {
            assert!(
                told.value.established().is_none() || told == truth,
                "{} of {cut:?}",
                told.name
            );
        }

        let versus = format!("--only 'step < {}'", random.u32(20..400));
        let Pair { whole, cut } = with(&[("versus", &versus)]);
        let same = job(&cut).diff().unwrap().same;
        assert!(
            same.established().is_none() || same == job(&whole).diff().unwrap().same,
            "{cut:?}"
        );
        open += usize::from(same.established().is_none());

        for options in [&[][..], &SWEEP] {
            let Pair { whole, cut } = with(options);
            let mut values = job(&whole).terms().unwrap().value.0;
            for is_right in [true, false] {
                let text: String =
                    (1..).zip(&values).map(|(index, value)| format!("{index} {value}\n")).collect();
                let agrees = job(&cut).check(Input::text(text)).unwrap().agrees.established();
                assert_ne!(agrees, Some(!is_right), "{cut:?}");
                open += usize::from(agrees.is_none());
                *random.choice(&mut values).unwrap() += 1;
            }
        }
    });
    assert!(open > 5);
}

#[test]
fn a_survey_reports_only_what_is_true() {
    pairs(3, |with, _| {
        let Pair { whole, cut } = with(&[("each", "start=1;2;30"), ("report", "last + 1")]);
        let [truth, told] = [whole, cut].map(|request| {
            match survey(&request).unwrap().value.columns.swap_remove(5).cells {
                Cells::Integers(values) => values.into_iter().map(Cell::Integer).collect(),
                Cells::Mixed(cells) => cells,
            }
        });
        assert!(
            told.iter().zip(&truth).all(|(told, truth)| told == truth || *told == Cell::Unknown)
        );
    });
}
