//! The store and the segments against the plainest ways to keep the same facts.

use std::collections::HashMap;

use fastrand::Rng;
use trapped_knight_visited::{Offset, Point, Segments, Stencil, Visited};

fn offset(rng: &mut Rng, reach: i64) -> Offset {
    Offset::new(rng.i64(-reach..=reach), rng.i64(-reach..=reach))
}

#[test]
fn visits_in_any_order_with_or_without_focus() {
    let mut rng = Rng::with_seed(1);
    for round in 0..40 {
        let reach = [1, 3, 9, 70][round % 4];
        let allowed = rng.u8(1..4);
        let mut offsets: Vec<Offset> = (0..20).map(|_| offset(&mut rng, reach)).collect();
        offsets.sort();
        offsets.dedup();
        let stencil = &Stencil::covering(&offsets)[0];
        let mut visited = Visited::for_moves_up_to(reach, allowed);
        let mut map = HashMap::new();
        let mut at = Point::ORIGIN + offset(&mut rng, [0, 1 << 33][round / 4 % 2]);
        let mut times_in_focus = 0;
        for step in 0..6000 {
            let length = if step % 500 == 499 { 300 } else { reach };
            at += offset(&mut rng, length);
            if rng.u8(..8) > 0 {
                visited.focus(at, step);
            }
            let point = at + offset(&mut rng, if step % 7 == 0 { 200 } else { 0 });
            visited.visit(point);
            *map.entry(point).or_insert(0u32) += 1;
            if step % 50 == 0 {
                let point = at + offset(&mut rng, 100);
                let bits = rng.u64(..) & rng.u64(..);
                visited.visit_block(point, bits);
                for bit in (0..64).filter(|bit| bits >> bit & 1 == 1) {
                    let corner = Point::new(point.x.div_euclid(8) * 8, point.y.div_euclid(8) * 8);
                    *map.entry(corner + Offset::new(bit % 8, bit / 8)).or_insert(0) += 1;
                }
            }
            if step % 2500 == 2499 {
                let mut words = Vec::new();
                visited
                    .save(|word| {
                        words.push(word);
                        Ok::<_, ()>(())
                    })
                    .unwrap();
                let mut words = words.into_iter();
                visited.restore(|| words.next().ok_or(())).unwrap();
            }
            let centre = at + offset(&mut rng, 40);
            let visits = || offsets.iter().map(|&m| map.get(&(centre + m)).copied().unwrap_or(0));
            let is_blocked = visited.blocked_round(centre, reach);
            let in_focus = visited.blocked_in_focus(centre, reach);
            for (&offset, count) in offsets.iter().zip(visits()) {
                let point = centre + offset;
                let expected = count >= allowed.into();
                assert_eq!(is_blocked(point), expected);
                assert!(in_focus.as_ref().is_none_or(|is_blocked| is_blocked(point) == expected));
            }
            times_in_focus += usize::from(in_focus.is_some());
            assert_eq!(
                visited.count_round(centre, stencil) as usize,
                visits().filter(|&count| count > 0).count()
            );
        }
        assert!(times_in_focus > 0);
        assert!(map.keys().all(|&point| visited.is_visited(point)));
        assert!(!visited.is_visited(at + Offset::new(1 << 38, 0)));
    }
}

#[test]
fn only_an_end_of_both_is_no_crossing() {
    let mut path = Segments::new(2);
    path.push(Point::new(0, 0), Point::new(4, 2));
    let cases = [
        ((0, 2), (4, 0), true),
        ((2, 5), (2, 1), true),
        ((4, -3), (4, 9), true),
        ((4, 2), (2, 1), true),
        ((4, 2), (0, 0), true),
        ((4, 2), (6, 3), false),
        ((0, 0), (5, 2), false),
        ((0, 1), (4, 3), false),
        ((2, 1), (2, 1), false),
    ];
    for (from, to, crosses) in cases {
        assert_eq!(path.crosses(from.into(), to.into()), crosses, "{from:?} {to:?}");
    }
}

#[test]
fn small_cells_find_what_one_large_cell_does() {
    let mut rng = Rng::with_seed(2);
    let mut crossings = 0;
    for round in 0..300 {
        let mut filed = Segments::new(2);
        let mut together = Segments::new(1 << 20);
        for _ in 0..30 {
            let from = Point::new(1000, 1000) + offset(&mut rng, 40);
            let to = from + offset(&mut rng, [3, 12, 90][round % 3]);
            assert_eq!(filed.crosses(from, to), together.crosses(from, to));
            crossings += u32::from(filed.crosses(from, to));
            filed.push(from, to);
            together.push(from, to);
        }
    }
    assert!((1000..8000).contains(&crossings), "{crossings}");
}
