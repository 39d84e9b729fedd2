//! What every board must satisfy.

use trapped_knight_numbering::{
    Board, CustomBoard, Index, Layout, Number, Numbering, Offset, Point, Spiral, Turn,
};

fn near_points() -> impl Iterator<Item = Point> + Clone {
    (-40..=40).flat_map(|x| (-40..=40).map(move |y| Point::new(x, y)))
}

#[test]
fn indices_round_trip_and_shells_never_shrink() {
    let powers = (13..64).flat_map(|bits| (1u64 << bits) - 2..(1 << bits) + 2);
    let indices: Vec<u64> = (0..5000).chain(powers).chain(u64::MAX - 3..=u64::MAX).collect();
    for &board in Board::ALL {
        assert_eq!(board.point(Index(0)), Point::ORIGIN);
        for index in indices.iter().copied().map(Index) {
            assert_eq!(board.index(board.point(index)), Ok(Some(index)), "{board}");
        }
        assert!(indices.iter().map(|&index| board.shell(Index(index))).is_sorted(), "{board}");
    }
}

#[test]
fn far_shell_boundaries_round_trip() {
    for &board in Board::ALL {
        for shell in [1 << 25, (1 << 26) + 1, 1_000_000_007] {
            let Index(middle) = board.index(Point::new(shell, 0)).unwrap().unwrap();
            for index in (middle - 3..middle + 3).map(Index) {
                assert_eq!(board.index(board.point(index)), Ok(Some(index)), "{board}");
            }
        }
    }
}

#[test]
fn exactly_the_region_is_numbered() {
    for &board in Board::ALL {
        for point in near_points() {
            let inside = match board.name().split('-').next() {
                Some("quadrant") => point.x >= 0 && point.y >= 0,
                Some("halfplane") => point.y >= 0,
                _ => true,
            };
            let back = board.index(point).unwrap().map(|index| board.point(index));
            assert_eq!(back, inside.then_some(point), "{board}");
        }
    }
}

#[test]
fn overflow_is_an_error_unless_the_board_ends_first() {
    for &board in Board::ALL {
        let numbering = Numbering::new(board);
        let last = numbering.square(Number(i64::MAX)).unwrap();
        assert_eq!(numbering.square_at(last.point), Ok(Some(last)));
        for point in [board.point(Index(last.index.0 + 1)), Point::new(i64::MAX, i64::MAX)] {
            assert_eq!(numbering.square_at(point).unwrap_err().point, point);
            assert_eq!(numbering.ending_at(Number(100)).square_at(point), Ok(None));
        }
    }
}

#[test]
fn first_and_last_numbers_bound_the_board() {
    for &board in Board::ALL {
        assert_eq!(Board::from_name(board.name()), Some(board));
        assert_eq!(Numbering::new(board).square(Number(0)), None);
        let small = Numbering::new(board).counting_from_zero().ending_at(Number(9));
        assert_eq!(
            small.squares().map(|square| square.number.0).collect::<Vec<_>>(),
            [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
        );
        assert_eq!(small.square_at(board.point(Index(10))), Ok(None));
    }
}

#[test]
fn outlines_predict_shells_and_order() {
    let cross = |a: Offset, b: Offset| a.dx * b.dy - a.dy * b.dx;
    for &board in Board::ALL {
        for side in board.outline().unwrap_or_default().windows(2) {
            let mut inside = Vec::new();
            for point in near_points() {
                let ray = point - Point::ORIGIN;
                let past = cross(side[0], ray);
                let short = cross(ray, side[1]);
                if past > 0 && short > 0 {
                    let index = board.index(point).unwrap().unwrap();
                    let shell = (past + short) / cross(side[0], side[1]);
                    assert_eq!(board.shell(index), shell as u64, "{board}");
                    inside.push((shell, past, index));
                }
            }
            inside.sort();
            assert!(inside.len() > 100 && inside.iter().map(|cell| cell.2).is_sorted(), "{board}");
        }
    }
}

fn rows<const WIDTH: u64>(Index(index): Index) -> Point {
    Point::new((index % WIDTH) as i64, (index / WIDTH) as i64)
}

fn in_rows<const WIDTH: u64>(Point { x, y }: Point) -> Option<Index> {
    ((0..WIDTH as i64).contains(&x) && y >= 0).then(|| Index(y as u64 * WIDTH + x as u64))
}

#[test]
fn custom_boards_are_told_apart_by_their_squares() {
    static EIGHT: CustomBoard = CustomBoard::new("rows", rows::<8>, in_rows::<8>);
    static AGAIN: CustomBoard = CustomBoard::new("rows", rows::<8>, in_rows::<8>);
    static NINE: CustomBoard = CustomBoard::new("rows", rows::<9>, in_rows::<9>);
    static CHESS: CustomBoard = CustomBoard::new("rows", rows::<8>, in_rows::<8>).with_len(64);
    let [eight, again, nine, chess] = [&EIGHT, &AGAIN, &NINE, &CHESS].map(Layout::from);
    assert_eq!((eight, eight.identity()), (again, again.identity()));
    for other in [nine, chess] {
        assert!(eight != other && eight.identity() != other.identity());
    }
    assert_eq!(Numbering::new(chess).squares().count(), 64);
    assert_eq!(Numbering::new(chess).square_at(Point::new(0, 8)), Ok(None));
    assert_eq!(Numbering::new(eight).square(Number(i64::MAX)), None);
    assert!(Numbering::new(eight).square_at(Point::new(0, 1 << 40)).is_err());
}

#[test]
fn any_spiral_and_any_first_number_make_a_numbering() {
    assert_eq!(Layout::from(Spiral::HEX).named(), "Hex-Spiral".parse().ok());
    let clockwise = Numbering::from(Spiral::SQUARE.with_turn(Turn::Clockwise));
    assert_eq!(clockwise.layout().to_string(), "square-spiral clockwise");
    let euler = clockwise.counting_from(Number(41)).unwrap();
    assert_eq!(euler.square(Number(43)).unwrap().point, Point::new(1, -1));
    assert!(euler.squares().take(50).is_sorted());
    assert_eq!((euler.square(Number(40)), euler.counting_from(Number(-1))), (None, None));
}

#[test]
fn shells_of_points_are_those_of_their_indices() {
    for &board in Board::ALL {
        for point in near_points() {
            let shell = board.index(point).unwrap().map(|index| board.shell(index));
            assert_eq!(board.shell_of(point), shell, "{board}");
        }
    }
}

#[test]
fn squares_and_boards_survive_serde() {
    let pair = (Board::HexSpiral, Numbering::default().square(Number(10)).unwrap());
    let text = serde_json::to_string(&pair).unwrap();
    assert_eq!(text, r#"["hex-spiral",{"point":{"x":2,"y":-1},"index":9,"number":10}]"#);
    assert_eq!(serde_json::from_str(&text).ok(), Some(pair));
}

#[test]
fn skipping_squares_takes_no_time() {
    for &board in Board::ALL {
        let numbering = Numbering::new(board);
        assert_eq!(numbering.squares().nth(1 << 60), numbering.square(Number((1 << 60) + 1)));
        assert_eq!(numbering.ending_at(Number(9)).squares().nth(9), None);
    }
}
