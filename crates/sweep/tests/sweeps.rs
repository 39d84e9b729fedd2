//! Order, errors, shards and journals.

use std::num::NonZeroUsize;

use trapped_knight_rules::{Expr, PiecePattern, Scope, UserFunction};
use trapped_knight_sweep::journal::{
    Header, JournalError, JournalReader, JournalWriter, Seal, merge,
};
use trapped_knight_sweep::{
    Done, Format, Range, Record, Row, Shard, Sweep, SweepError, Template, in_order,
};
use trapped_knight_walker::Walk;

fn k() -> Expr {
    Expr::parameter(0, "k")
}

fn starts(start: Expr, first: i64, last: i64, max_steps: i64) -> Result<Sweep, SweepError> {
    let mut template = Template::default();
    template.start = Some(start);
    template.max_steps = Some(max_steps.into());
    Sweep::new(template, vec![Range::new("k", first, last)])
}

fn rows(sweep: &Sweep, threads: usize) -> Vec<Row> {
    sweep.rows(NonZeroUsize::new(threads)).unwrap().map(Result::unwrap).collect()
}

fn shard_file(sweep: &Sweep, shard: Shard) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer =
        JournalWriter::new(&mut file, &Header::new(sweep, "a\nb\n".into(), shard, Format::Csv))
            .unwrap();
    for record in in_order(sweep.run(None, Done::nothing_of(shard)).unwrap(), shard) {
        writer.write(&record.unwrap()).unwrap();
    }
    writer.seal(Seal::Complete).unwrap();
    file
}

fn merged(sweep: &Sweep, files: &[&[u8]]) -> Result<Vec<Row>, SweepError> {
    let readers = files.iter().copied().map(JournalReader::new).collect::<Result<_, _>>()?;
    sweep.tabulate(merge(readers)?).collect()
}

#[test]
fn nested_ranges_match_single_walks_for_any_thread_count() {
    let mut template = Template::default();
    template.piece = PiecePattern::leaper(k(), Expr::parameter(1, "j"));
    let sweep =
        Sweep::new(template.clone(), vec![Range::new("k", 1, 6), Range::new("j", 1, k() - 1)])
            .unwrap();
    let pairs: Vec<[i64; 2]> = (2..=6).flat_map(|k| (1..k).map(move |j| [k, j])).collect();
    assert_eq!(sweep.walk_count(), Some(15));
    for threads in [1, 2, 5] {
        let found = rows(&sweep, threads)
            .into_iter()
            .map(|row| (row.index, row.parameters.to_vec(), row.value.integer_or_mark().ok()));
        let alone = (1..).zip(&pairs).map(|(index, pair)| {
            let steps = Walk::new(&template.setup(pair).unwrap()).unwrap().finish().unwrap().steps;
            (Some(index), pair.to_vec(), Some(steps as i64))
        });
        assert_eq!(found.collect::<Vec<_>>(), alone.collect::<Vec<_>>());
    }
}

#[test]
fn a_range_far_longer_than_the_lead_stays_in_order() {
    let sweep = starts(k() % 50 + 1, 1, i64::MAX, 3).unwrap();
    let indices = sweep.rows(NonZeroUsize::new(3)).unwrap().map(|row| row.unwrap().index.unwrap());
    assert!(indices.take(200_000).eq(1..=200_000));
}

#[test]
fn the_earliest_error_comes_after_every_earlier_row() {
    let sweep = starts(Expr::from(40) - k(), 1, 100, 5000).unwrap();
    for threads in [1, 4] {
        let results: Vec<_> = sweep.rows(NonZeroUsize::new(threads)).unwrap().collect();
        assert_eq!(results.iter().position(Result::is_err), Some(39));
        assert!(
            results
                .last()
                .unwrap()
                .as_ref()
                .unwrap_err()
                .to_string()
                .starts_with("at k=40: the start, 0")
        );
    }
}

#[test]
fn pointless_sweeps_are_refused() {
    assert!(matches!(starts(k(), 5, 4, 1), Err(SweepError::EmptyRange(_))));
    assert!(matches!(starts(1.into(), 1, 4, 1), Err(SweepError::UnusedParameter(_))));
    let never = vec![Range::new("k", 1, i64::MAX), Range::new("j", k(), 0)];
    assert!(
        matches!(Sweep::new(Template::default(), never), Err(SweepError::EmptyRange(name)) if name == "j")
    );
}

#[test]
fn only_what_is_not_done_runs_again() {
    let sweep = starts(k(), 1, 9, 10).unwrap();
    let mut done = Done::nothing_of(Shard::WHOLE);
    let records: Vec<Record> = rows(&sweep, 1).iter().map(|row| row.record).collect();
    [5, 0, 1, 8].iter().for_each(|&at| done.insert(&records[at]).unwrap());
    assert!(done.insert(&records[5]).is_err());
    let mut again: Vec<u64> =
        sweep.run(None, done).unwrap().map(|record| record.unwrap().position).collect();
    again.sort();
    assert_eq!(again, [2, 3, 4, 6, 7]);
}

#[test]
fn shards_merge_to_the_whole_and_nothing_less() {
    let sweep = starts(k(), 1, 100, 2500).unwrap();
    let files: Vec<Vec<u8>> =
        (1..=7).map(|number| shard_file(&sweep, Shard::new(number, 7).unwrap())).collect();
    let all: Vec<&[u8]> = files.iter().rev().map(Vec::as_slice).collect();
    assert_eq!(merged(&sweep, &all).unwrap(), rows(&sweep, 2));
    for file in &all {
        let reader = JournalReader::new(*file).unwrap();
        assert_eq!(reader.header().shard.share_of(100), reader.count() as u64);
    }
    let refusal = |sweep: &Sweep, files: &[&[u8]]| merged(sweep, files).unwrap_err().to_string();
    assert!(refusal(&sweep, &all[1..]).contains("7/7 is missing"));
    assert!(refusal(&sweep, &[&all[..], &all[..1]].concat()).contains("given twice"));
    assert!(refusal(&sweep, &[all[0], &shard_file(&sweep, Shard::WHOLE)]).contains("differently"));
    assert!(
        refusal(&sweep, &[&[&all[0][..all[0].len() - 1]], &all[1..]].concat())
            .contains("unfinished")
    );
    assert!(refusal(&starts(k(), 1, 101, 2500).unwrap(), &all).contains("gap"));
    assert!(refusal(&starts(k(), 1, 99, 2500).unwrap(), &all).contains("overlap"));
}

#[test]
fn shards_share_a_periodic_cost() {
    let sweep = starts(k(), 1, 600, 0).unwrap();
    let records = sweep.run(None, Done::nothing_of(Shard::new(1, 2).unwrap())).unwrap();
    let even = records.filter(|record| record.as_ref().unwrap().position % 2 == 0).count();
    assert!((140..=160).contains(&even), "{even}");
}

#[test]
fn a_cut_journal_keeps_its_whole_lines_and_a_damaged_one_is_refused() {
    let sweep = starts(k(), 1, 6, 2500).unwrap();
    let file = shard_file(&sweep, Shard::WHOLE);
    let header_len = JournalReader::new(&file[..]).unwrap().whole_len() as usize;
    for len in header_len..file.len() {
        let mut reader = JournalReader::new(&file[..len]).unwrap();
        let whole_lines = file[header_len..len].iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(reader.by_ref().map(Result::unwrap).count(), whole_lines);
        let merging = merge(vec![JournalReader::new(&file[..len]).unwrap()]).unwrap();
        assert_eq!(merging.take(99).filter(Result::is_err).count(), 1);
        assert_eq!((reader.seal(), file[reader.whole_len() as usize - 1]), (None, b'\n'));
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= rng.u8(1..32);
        assert!(merged(&sweep, &[&damaged]).is_err(), "{at}");
    }
    assert!(matches!(
        JournalReader::new(&b"trapped-knight sweep 4\n"[..]),
        Err(JournalError::NewerVersion)
    ));
    assert!(matches!(
        JournalReader::new(std::io::BufReader::new(std::io::repeat(0))),
        Err(JournalError::NotAJournal)
    ));
}

#[test]
fn no_flipped_bit_in_a_growing_journal_gives_a_wrong_record() {
    let measures = Scope::default().with_measures().expr("count(x > 0) + peak(n)").unwrap();
    let sweep = starts(k(), 1, 6, 2500).unwrap().reporting(measures);
    let whole = shard_file(&sweep, Shard::WHOLE);
    let file = &whole[..whole.len() - "end 00000000\n".len()];
    let sound = JournalReader::new(file).unwrap();
    let header = sound.header().clone();
    let header_len = sound.whole_len() as usize;
    let records: Vec<Record> = sound.map(Result::unwrap).collect();
    assert_eq!(records[0].measures().len(), 2);
    for (at, bit) in (0..file.len()).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
        let mut damaged = file.to_vec();
        damaged[at] ^= 1 << bit;
        let Ok(reader) = JournalReader::new(&damaged[..]) else {
            assert!(at < header_len);
            continue;
        };
        assert_eq!(*reader.header(), header);
        let kept: Vec<Record> = reader.skipping_damage().map(Result::unwrap).collect();
        assert!(
            (4..6).contains(&kept.len()) && kept.iter().all(|record| records.contains(record)),
            "{at} {bit}"
        );
    }
    for len in 0..header_len {
        assert!(matches!(JournalReader::new(&file[..len]), Err(JournalError::CutHeader)), "{len}");
    }
}

#[test]
fn distinct_rows_are_the_first_of_each_value() {
    let scope = trapped_knight_sweep::RESULTS
        .iter()
        .fold(Scope::default().with_parameter("k").with_measures(), |scope, name| {
            scope.with_parameter(name)
        });
    let sweep = starts(k(), 1, 300, 2500)
        .unwrap()
        .reporting(scope.expr("lowest(x) + largest % 2").unwrap())
        .at_limit((-k()) % 3);
    let mut expected = rows(&sweep, 2);
    expected.sort_by_key(|row| row.value.integer_or_mark().ok());
    expected.dedup_by_key(|row| row.value.integer_or_mark().ok());
    let essentials = |rows: Vec<Row>| {
        rows.iter().map(|row| (row.value, row.record, row.parameters)).collect::<Vec<_>>()
    };
    assert_eq!(essentials(rows(&sweep.distinct(), 2)), essentials(expected));
}

#[test]
fn shards_of_different_functions_do_not_merge() {
    let header = |identity: &str, number| {
        let f = UserFunction::new("f", identity, |arguments| Ok(arguments[0]));
        let sweep = starts(f.call([k()]), 1, 9, 10).unwrap();
        let header =
            Header::new(&sweep, String::new(), Shard::new(number, 2).unwrap(), Format::Csv);
        let mut file = Vec::new();
        JournalWriter::new(&mut file, &header).unwrap().seal(Seal::Complete).unwrap();
        JournalReader::new(std::io::Cursor::new(file)).unwrap()
    };
    assert!(merge(vec![header("one\n", 1), header("one\n", 2)]).is_ok());
    assert!(matches!(
        merge(vec![header("one", 1), header("two", 2)]),
        Err(JournalError::MixedIdentities(..))
    ));
}
