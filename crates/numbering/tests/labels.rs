//! Labels against their definitions.

use std::collections::{HashMap, VecDeque};

use trapped_knight_numbering::{Index, Point, labels};

#[test]
fn digits_match_the_written_string() {
    let binary: String = (0..2000).map(|n| format!("{n:b}")).collect();
    let decimal: String = (0..2000).map(|n| format!("{n}")).collect();
    for (base, text) in [(2, binary), (10, decimal)] {
        for (index, digit) in (0..).zip(text.bytes()) {
            assert_eq!(labels::digit(Index(index), base), Some(u64::from(digit - b'0')));
        }
    }
    // 10^10 begins after 1 + 9 + 180 + … + 90,000,000,000 digits.
    let around = [98_888_888_889, 98_888_888_890, 98_888_888_891];
    assert_eq!(around.map(|index| labels::digit(Index(index), 10)), [Some(9), Some(1), Some(0)]);
    assert_eq!(labels::digit(Index(5), 1), None);
    assert_eq!(labels::digit(Index(u64::MAX - 1), u64::MAX), Some(u64::MAX - 1));
    assert!(labels::digit(Index(u64::MAX), 2).is_some_and(|digit| digit < 2));
}

#[test]
fn the_lists_are_laid_from_the_first_square() {
    let first = |label: fn(Index) -> Option<u64>| (0..8).map(Index).filter_map(label);
    assert!(first(labels::factor).eq([1, 2, 3, 2, 2, 5, 2, 3]));
    assert!(first(labels::divisor).eq([1, 1, 2, 1, 3, 1, 2, 4]));
    assert_eq!(labels::factor(labels::LISTING_LIMIT), None);
}

#[test]
fn knight_distance_matches_a_search() {
    let mut distances = HashMap::from([((0i64, 0i64), 0)]);
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((x, y)) = queue.pop_front() {
        let distance = distances[&(x, y)];
        assert_eq!(labels::knight_distance(Point::new(x, y)), distance, "({x},{y})");
        for (dx, dy) in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)] {
            if distance < 25 && !distances.contains_key(&(x + dx, y + dy)) {
                distances.insert((x + dx, y + dy), distance + 1);
                queue.push_back((x + dx, y + dy));
            }
        }
    }
}
