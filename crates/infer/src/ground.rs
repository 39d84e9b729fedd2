//! The boards and pieces under which some squares are a legal path.

use std::collections::HashSet;

use trapped_knight_walker::{Board, Grid, Number, Numbering, Offset, Piece, Point, Rule, Setup};

/// A union of more leapers than this is not taken for a piece.
const MAX_LEAPS: usize = 6;
/// Any few numbers are the path of some union, so each leap must be seen this often on average.
const STEPS_PER_LEAP: usize = 4;
/// The same for a rider.
const STEPS_PER_RIDER: usize = 10;
/// The riders that are tried, each before those that have its moves too.
const RIDERS: [&str; 4] = ["rook", "bishop", "nightrider", "queen"];
/// More readings than this are only other views of a very regular path.
const MAX_GROUNDS: usize = 4;

/// Each is a walk with no keys. The pieces with the fewest moves come first.
pub(crate) fn grounds(squares: &[i64]) -> Vec<Setup> {
    let Some(&least) = squares.iter().min() else { return Vec::new() };
    if squares.iter().collect::<HashSet<_>>().len() < squares.len() {
        return Vec::new();
    }
    let mut first_numbers = vec![1, 0];
    first_numbers.extend((least > 1).then_some(least));
    let mut grounds = Vec::new();
    for first in first_numbers {
        for &board in Board::ALL {
            let numbering = Numbering::new(board).counting_from(Number(first));
            grounds.extend(numbering.and_then(|numbering| ground_on(numbering, squares)));
        }
    }
    grounds.sort_by_key(|ground| {
        let piece = ground.rule().piece();
        [piece.lines().len(), piece.moves().len()]
    });
    grounds.truncate(MAX_GROUNDS);
    grounds
}

fn ground_on(numbering: Numbering, squares: &[i64]) -> Option<Setup> {
    let point = |&number: &i64| Some(numbering.square(Number(number))?.point);
    let points: Vec<Point> = squares.iter().map(point).collect::<Option<_>>()?;
    let moves: Vec<Offset> = points.windows(2).map(|two| two[1] - two[0]).collect();
    let grid = numbering.layout().grid();
    let piece = leapers(grid, &moves).or_else(|| rider(grid, &moves))?;
    Some(Setup::new(Rule::new(piece)).on(numbering).starting_at(Number(squares[0])))
}

fn leapers(grid: Grid, moves: &[Offset]) -> Option<Piece> {
    let most = MAX_LEAPS.min(moves.len() / STEPS_PER_LEAP);
    let mut piece = None::<Piece>;
    let mut leaps = 0;
    for step in moves {
        if piece.as_ref().is_some_and(|piece| piece.moves().contains(step)) {
            continue;
        }
        leaps += 1;
        let leaper = Piece::leaper(grid, step.dx, step.dy).ok().filter(|_| leaps <= most)?;
        piece = Some(piece.map_or(Ok(leaper.clone()), |piece| piece.union(&leaper)).ok()?);
    }
    piece
}

fn rider(grid: Grid, moves: &[Offset]) -> Option<Piece> {
    let makes_all = |piece: &Piece| {
        let rule = Rule::new(piece.clone());
        moves.len() >= STEPS_PER_RIDER && moves.iter().all(|&step| rule.can_move(step))
    };
    RIDERS.iter().filter_map(|name| Piece::named(grid, name).ok()).find(makes_all)
}
