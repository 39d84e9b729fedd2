//! Lines between squares, for the referee.

use super::Cell;

fn turn(a: Cell, b: Cell, c: Cell) -> i64 {
    ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).signum()
}

/// The cells strictly between two others on their segment.
pub(super) fn between(a: Cell, b: Cell) -> Vec<Cell> {
    let dx = b.0 - a.0;
    let dy = b.1 - a.1;
    let parts = dx.abs().max(dy.abs());
    let whole = (1..parts).filter(|at| dx * at % parts == 0 && dy * at % parts == 0);
    whole.map(|at| (a.0 + dx * at / parts, a.1 + dy * at / parts)).collect()
}

/// Whether two segments share any point that is not an end of both.
pub(super) fn meet((a, b): (Cell, Cell), (c, d): (Cell, Cell)) -> bool {
    let is_inside =
        |cell, p: Cell, q: Cell| turn(p, q, cell) == 0 && p.min(q) < cell && cell < p.max(q);
    turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0
        || [(a, c, d), (b, c, d), (c, a, b), (d, a, b)]
            .iter()
            .any(|&(cell, p, q)| is_inside(cell, p, q))
        || (a.min(b), a.max(b)) == (c.min(d), c.max(d))
}

/// The cells that each L-shaped route passes over.
pub(super) fn routes(a: Cell, b: Cell) -> [Vec<Cell>; 2] {
    [(a.0, b.1), (b.0, a.1)].map(|corner| {
        let cells = [between(a, corner), vec![corner], between(corner, b)].concat();
        cells.into_iter().filter(|&cell| cell != a && cell != b).collect()
    })
}
