//! Every spiral in every orientation, against a pen that draws it cell by cell.

use trapped_knight_spiral::{Heading, Index, Offset, Point, Spiral, Turn};

const SPIRALS: [Spiral; 5] =
    [Spiral::SQUARE, Spiral::TWO_ARM, Spiral::FOUR_ARM, Spiral::DIAMOND, Spiral::HEX];

fn orientations() -> impl Iterator<Item = Spiral> {
    SPIRALS
        .into_iter()
        .flat_map(|spiral| [spiral, spiral.with_turn(Turn::Clockwise)])
        .flat_map(|spiral| (0..6).map(move |turns| spiral.rotated(turns)))
}

/// The cells that a pen enters when it starts along +x and turns left after each leg.
fn pen(legs: impl Iterator<Item = i64>) -> Vec<Point> {
    let mut at = Point::ORIGIN;
    let mut heading = Offset::new(1, 0);
    let mut cells = Vec::new();
    for leg in legs.take(60) {
        for _ in 0..leg {
            at += heading;
            cells.push(at);
        }
        heading = Offset::new(-heading.dy, heading.dx);
    }
    cells
}

fn assert_drawn(spiral: Spiral, drawn: Vec<Point>) {
    assert_eq!(spiral.points().skip(1).take(drawn.len()).collect::<Vec<_>>(), drawn);
}

#[test]
fn square_spirals_follow_the_pen() {
    let quarter = |p: Point| Point::new(-p.y, p.x);
    let half = |p| quarter(quarter(p));
    assert_drawn(Spiral::SQUARE, pen((2..).map(|leg| leg / 2)));
    let arm = pen((0..).map(|leg| leg / 2 * 2 + 1));
    assert_drawn(Spiral::TWO_ARM, arm.into_iter().flat_map(|p| [p, half(p)]).collect());
    let arm = pen((0..).map(|leg| (2 * leg).max(1)));
    let turns = |p| [p, quarter(p), half(p), quarter(half(p))];
    assert_drawn(Spiral::FOUR_ARM, arm.into_iter().flat_map(turns).collect());
}

#[test]
fn hex_spiral_follows_the_pen() {
    let mut drawn = Vec::new();
    for ring in 1..30 {
        let mut at = Point::new(ring, -ring);
        for (dx, dy) in [(0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0)] {
            for _ in 0..ring {
                at += Offset::new(dx, dy);
                drawn.push(at);
            }
        }
    }
    assert_drawn(Spiral::HEX, drawn);
}

#[test]
fn indices_round_trip_up_to_the_last() {
    let powers = (11..64).flat_map(|bits| (1u64 << bits) - 3..(1 << bits) + 3);
    let indices: Vec<u64> = (0..2000).chain(powers).chain(u64::MAX - 5..=u64::MAX).collect();
    for spiral in orientations() {
        for &index in &indices {
            assert_eq!(spiral.index(spiral.point(Index(index))), Some(Index(index)), "{spiral:?}");
        }
    }
}

#[test]
fn far_rings_join_without_a_gap() {
    for spiral in orientations() {
        for ring in (0..31).map(|bits| 1 << bits) {
            let last = spiral.ring(ring).unwrap().next_back().unwrap();
            let next = spiral.ring(ring + 1).unwrap().next().unwrap();
            assert_eq!((spiral.ring_of(last), spiral.ring_of(next)), (Some(ring), Some(ring + 1)));
            assert_eq!(spiral.index(last).unwrap().0 + 1, spiral.index(next).unwrap().0);
        }
    }
}

#[test]
fn points_out_of_range_have_no_index() {
    for spiral in orientations() {
        for far in [i64::MAX, i64::MIN, 1 << 32, -(1 << 32), 3_100_000_000] {
            for point in [Point::new(far, 0), Point::new(0, far), Point::new(far, far)] {
                assert_eq!((spiral.index(point), spiral.ring_of(point)), (None, None));
            }
        }
        assert!(spiral.ring(1 << 32).is_none() && spiral.ring(u64::MAX).is_none());
        assert_eq!(spiral.points_from(Index(u64::MAX - 1)).count(), 2);
    }
    assert_eq!(Index::from_number(0), None);
}

#[test]
fn heading_and_turn_are_independent() {
    let headings = [
        (Heading::East, 1, 0),
        (Heading::North, 0, 1),
        (Heading::West, -1, 0),
        (Heading::South, 0, -1),
    ];
    for spiral in SPIRALS {
        for (heading, x, y) in headings {
            for (turn, sign) in [(Turn::Counterclockwise, 1), (Turn::Clockwise, -1)] {
                let spiral = spiral.with_turn(turn).with_heading(heading);
                assert_eq!(spiral.point(Index(1)), Point::new(x, y));
                let bend = spiral.points().map(|p| x * p.y - y * p.x).find(|&side| side != 0);
                assert_eq!(bend, Some(sign), "{spiral:?}");
            }
        }
    }
}

#[test]
fn rings_tile_the_spiral() {
    for spiral in orientations() {
        let by_ring: Vec<Point> = (0..12).flat_map(|ring| spiral.ring(ring).unwrap()).collect();
        assert_eq!(by_ring, spiral.points().take(by_ring.len()).collect::<Vec<_>>());
    }
    assert_eq!(Spiral::SQUARE.ring(1000).unwrap().size_hint(), (8000, Some(8000)));
}

#[test]
fn points_and_offsets_compute_convert_and_parse() {
    let mut point = Point::from((3, -4));
    let offset = trapped_knight_spiral::Offset::from((1, 2));
    point += offset * 3 - offset;
    point -= -1 * offset;
    point *= 2;
    assert_eq!(<(i64, i64)>::from(-(point - offset)), (-11, -2));
    for text in ["(12,4)", " ( 12 , +4 ) ", "12,4"] {
        assert_eq!(text.parse(), Ok(point), "{text}");
    }
    for text in ["(12,4", "12", "(1,2,3)", "(1.5,2)", ""] {
        assert!(text.parse::<Point>().is_err(), "{text}");
    }
}

#[test]
fn the_square_spiral_is_the_same_on_both_sides_of_its_shortcut() {
    for ring in (1 << 30) - 2..(1i64 << 30) + 2 {
        for (x, y) in [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (0, 1), (-1, 0), (0, -1)] {
            let point = Point::new(x * ring, y * ring);
            assert_eq!(Spiral::SQUARE.point(Spiral::SQUARE.index(point).unwrap()), point);
        }
    }
}

#[test]
fn the_end_of_a_huge_ring_is_found_without_going_round_it() {
    let ring = || Spiral::SQUARE.ring(1_000_000_000).unwrap();
    assert_eq!(ring().count(), 8_000_000_000);
    assert_eq!(ring().last(), Some(Point::new(1_000_000_000, -1_000_000_000)));
    assert_eq!(ring().nth_back(7_999_999_999), ring().next());
}

#[test]
fn points_are_padded_as_text_is_and_indices_convert() {
    for point in [Point::new(3, -4), Point::ORIGIN, Point::new(i64::MIN, 10)] {
        let text = point.to_string();
        let padded = format!("{point:>8}|{point:9}|{point:*^11}|{point:>30}");
        assert_eq!(padded, format!("{text:>8}|{text:9}|{text:*^11}|{text:>30}"));
    }
    assert_eq!("2083".parse(), Ok(Index::from(2083)));
    assert!("-1".parse::<Index>().is_err());
}
