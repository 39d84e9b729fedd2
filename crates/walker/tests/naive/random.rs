//! Random walks to try, each described for both the referee and the product.

use std::sync::Arc;

use fastrand::Rng;
use trapped_knight_numbering::{Board, Number, Numbering};
use trapped_knight_rules::{Chooser, EvalError, Piece, Rule, Slide, Square, Turn};
use trapped_knight_walker::{Setup, Until, WhenStuck};

use super::boards::{self, BOARDS};
use super::{Cell, Move, geometry};

/// An expression as text for the product, and as plain Rust for the referee.
pub(crate) type Formula = (&'static str, fn(&Move) -> i64);

fn divisors(n: i64) -> i64 {
    (1..)
        .take_while(|d| d * d <= n)
        .filter(|d| n % d == 0)
        .map(|d| if d * d == n { 1 } else { 2 })
        .sum()
}

fn is_prime(n: i64) -> bool {
    n > 1 && (2..).take_while(|d| d * d <= n).all(|d| n % d != 0)
}

fn shares_a_factor(m: &Move) -> bool {
    (2..=m.n.max(m.from_n)).any(|d| m.n % d == 0 && m.from_n % d == 0)
}

fn binary_digit(mut index: i64) -> i64 {
    if index < 2 {
        return index;
    }
    index -= 2;
    let mut width = 2;
    while index >= width << (width - 1) {
        index -= width << (width - 1);
        width += 1;
    }
    let written = format!("{:b}", (1 << (width - 1)) + index / width);
    i64::from(written.as_bytes()[(index % width) as usize] - b'0')
}

/// The first six read only the two squares, and the next three only the visited neighbors.
pub(crate) const KEYS: [Formula; 12] = [
    ("x^2+y^2", |m| m.to.0 * m.to.0 + m.to.1 * m.to.1),
    ("abs(x)+abs(y)", |m| m.to.0.abs() + m.to.1.abs()),
    ("divisors(n % 5000 + 1)", |m| divisors(m.n % 5000 + 1)),
    ("digit(2)", |m| binary_digit(m.index)),
    ("-(n // 50)", |m| -(m.n / 50)),
    ("(from_x * dy - from_y * dx) % 3", |m| {
        (m.from.0 * (m.to.1 - m.from.1) - m.from.1 * (m.to.0 - m.from.0)).rem_euclid(3)
    }),
    ("visited_neighbors", |m| (m.visited_neighbors)()),
    ("max(visited_neighbors, 6)", |m| (m.visited_neighbors)().max(6)),
    ("-(visited_neighbors // 3)", |m| -((m.visited_neighbors)() / 3)),
    ("(n + step) % 4 == 0", |m| i64::from((m.n + m.step) % 4 == 0)),
    ("dx == prev_dx", |m| i64::from(m.to.0 - m.from.0 == m.previous.0)),
    ("not is_prime(n % 999)", |m| i64::from(!is_prime(m.n % 999))),
];

/// The first two read only the two squares.
pub(crate) const FILTERS: [Formula; 4] = [
    ("n % 17", |m| m.n % 17),
    ("abs(n - from_n) > 2", |m| i64::from((m.n - m.from_n).abs() > 2)),
    ("dx != prev_dx or dy != prev_dy", |m| {
        i64::from((m.to.0 - m.from.0, m.to.1 - m.from.1) != m.previous)
    }),
    ("visited_neighbors < 7", |m| i64::from((m.visited_neighbors)() < 7)),
];

const NEAREST: Formula = ("dx^2+dy^2", |m| (m.to.0 - m.from.0).pow(2) + (m.to.1 - m.from.1).pow(2));
const PRIME: Formula = ("is_prime(n)", |m| i64::from(is_prime(m.n)));

/// A search by number has a short cut for the first three. The others only look like them.
const COMMON_FACTORS: [Formula; 5] = [
    ("gcd(n, from_n) > 1", |m| i64::from(shares_a_factor(m))),
    ("step == 1 or gcd(from_n, n) > 1", |m| i64::from(m.step == 1 || shares_a_factor(m))),
    ("(step == 1 or gcd(n, from_n) > 1) and x != from_x", |m| {
        i64::from((m.step == 1 || shares_a_factor(m)) && m.to.0 != m.from.0)
    }),
    ("step < 4 or gcd(n, from_n) > 1", |m| i64::from(m.step < 4 || shares_a_factor(m))),
    ("gcd(n, from_n) > 1 or x == from_x", |m| i64::from(shares_a_factor(m) || m.to.0 == m.from.0)),
];

/// Any of these is a key or a filter. The last two are for leapers on square cells.
const PATH_FORMULAS: [Formula; 10] = [
    ("not visited_at(x - sign(dx / 2), y - sign(dy))", |m| {
        let behind = (m.to.0 - (m.to.0 - m.from.0).signum(), m.to.1 - (m.to.1 - m.from.1).signum());
        i64::from(!(m.is_visited)(behind))
    }),
    ("not crosses", |m| {
        i64::from(!m.earlier_moves.iter().any(|&earlier| geometry::meet(earlier, (m.from, m.to))))
    }),
    ("unvisited_between < 2", |m| {
        let cells = geometry::between(m.from, m.to).into_iter();
        i64::from(cells.filter(|&cell| (m.is_on_board)(cell) && !(m.is_visited)(cell)).count() < 2)
    }),
    ("xor(n, prev_n) % 3", |m| (m.n ^ m.prev_n) % 3),
    ("if(n % 4 in (0, 3), isqrt(n) % 2, 1)", |m| {
        if [0, 3].contains(&(m.n % 4)) { m.n.isqrt() % 2 } else { 1 }
    }),
    ("not shares_digit(n, from_n)", |m| {
        i64::from(!m.n.to_string().chars().any(|digit| m.from_n.to_string().contains(digit)))
    }),
    ("sigma(n % 300 + 1) % 4", |m| (1..=300).filter(|d| (m.n % 300 + 1) % d == 0).sum::<i64>() % 4),
    ("is_prime(n) and x != from_x", |m| i64::from(is_prime(m.n) && m.to.0 != m.from.0)),
    ("unvisited_neighbors", |m| (m.unvisited_neighbors)()),
    ("open_routes", |m| {
        let routes = geometry::routes(m.from, m.to).into_iter();
        let is_open = |&cell: &Cell| (m.is_on_board)(cell) && !(m.is_visited)(cell);
        routes.filter(|route| route.iter().all(is_open)).count() as i64
    }),
];

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) board: &'static str,
    pub(crate) first: i64,
    pub(crate) last: Option<i64>,
    pub(crate) start: Cell,
    pub(crate) leaps: Vec<Cell>,
    /// A radius, if the product is told that the leaps make a block.
    pub(crate) block: Option<i64>,
    pub(crate) rides: Vec<Cell>,
    pub(crate) goes_anywhere: bool,
    pub(crate) slide: &'static str,
    /// How far the referee looks, and whether the product is told so.
    pub(crate) reach: i64,
    pub(crate) states_reach: bool,
    pub(crate) keys: Vec<Formula>,
    /// Whether the product gets the keys hidden in a local chooser.
    pub(crate) has_chooser: bool,
    pub(crate) filter: Option<Formula>,
    pub(crate) backtrack: bool,
    pub(crate) visits: u32,
    pub(crate) walkers: usize,
    pub(crate) reported: Option<usize>,
    pub(crate) first_stuck: bool,
    pub(crate) max_steps: u64,
}

impl Case {
    /// One walker that takes the lowest number, with leaps up to `reach`.
    pub(crate) fn plain(rng: &mut Rng, reach: i64) -> Self {
        let leaps =
            (0..rng.usize(1..=2)).map(|_| (rng.i64(0..=reach), rng.i64(1..=reach))).collect();
        let mut case = Self {
            board: if rng.u8(..3) == 0 { BOARDS[0] } else { BOARDS[rng.usize(..BOARDS.len())] },
            first: rng.i64(0..=1),
            last: None,
            start: (0, 0),
            leaps,
            block: None,
            rides: Vec::new(),
            goes_anywhere: false,
            slide: "over",
            reach: 0,
            states_reach: false,
            keys: Vec::new(),
            has_chooser: false,
            filter: None,
            backtrack: false,
            visits: 1,
            walkers: 1,
            reported: None,
            first_stuck: false,
            max_steps: rng.u64(..3000),
        };
        // The referee is slow far out on the multi-arm spirals.
        let spread =
            [0, 10, 70, if case.board.contains("arm") { 70 } else { 100_000_000 }][rng.usize(..4)];
        case.move_start(rng, spread);
        if rng.u8(..4) == 0 {
            case.last = Some(case.start_number() + rng.i64(0..20_000));
        }
        case
    }

    /// Short moves, and keys that a local chooser may have.
    pub(crate) fn with_a_local_chooser(rng: &mut Rng) -> Self {
        let mut case = Self::plain(rng, 3);
        let mut keys = KEYS[6..9].to_vec();
        keys.push(("-n", |m| -m.n));
        keys.push(("dx > dy", |m| i64::from(m.to.0 - m.from.0 > m.to.1 - m.from.1)));
        case.keys = (0..rng.usize(..3)).map(|_| keys[rng.usize(..keys.len())]).collect();
        case.has_chooser = true;
        case.backtrack = rng.u8(..4) == 0;
        case
    }

    /// A wide block, which a kernel may search.
    pub(crate) fn block(rng: &mut Rng) -> Self {
        let mut case = Self::any(rng);
        let radius = rng.i64(2..7);
        // A block is made of square cells.
        if case.board == "hex-spiral" {
            case.board = BOARDS[0];
        }
        case.last = None;
        case.move_start(rng, 30);
        case.block = Some(radius);
        case.leaps =
            (1..=radius).flat_map(|long| (0..=long).map(move |short| (short, long))).collect();
        case.keys = [vec![], vec![NEAREST], case.keys][rng.usize(..3)].clone();
        case.filter = rng.choice([case.filter, Some(PRIME)]).unwrap();
        case.max_steps /= 8;
        case
    }

    /// Any combination of options.
    pub(crate) fn any(rng: &mut Rng) -> Self {
        let reach = rng.i64(1..=5);
        let mut case = Self::plain(rng, reach);
        case.keys = (0..rng.usize(..3)).map(|_| KEYS[rng.usize(..KEYS.len())]).collect();
        case.filter = rng.choice(FILTERS).filter(|_| rng.u8(..3) == 0);
        case.backtrack = rng.u8(..3) == 0;
        case.first_stuck = rng.bool();
        case.visits = rng.u32(..5).saturating_sub(1).max(1);
        case.walkers = rng.usize(..5).saturating_sub(1).max(1);
        case.reported = Some(rng.usize(1..=case.walkers)).filter(|_| rng.bool());
        case.max_steps /= 3;
        case
    }

    /// Riders, `anywhere` and the names that read the path, with any other options.
    pub(crate) fn far_reaching(rng: &mut Rng) -> Self {
        let mut case = Self::any(rng);
        case.move_start(rng, 12);
        case.first = [0, 1, 41][rng.usize(..3)];
        case.last = case.last.map(|_| case.start_number() + rng.i64(0..2000));
        match rng.u8(..4) {
            0 => (case.goes_anywhere, case.leaps) = (true, Vec::new()),
            1 => {}
            _ => {
                case.rides =
                    (0..rng.usize(1..=2)).map(|_| (rng.i64(0..=1), rng.i64(1..=2))).collect();
                case.leaps.truncate(usize::from(rng.u8(..4) == 0));
                case.slide = rng.choice(["over", "to-first", "clear"]).unwrap();
            }
        }
        case.reach = rng.i64(1..9);
        case.max_steps = rng.u64(..150);
        case.states_reach = case.goes_anywhere || !case.rides.is_empty();
        let formulas =
            &PATH_FORMULAS[..if case.states_reach || case.board == "hex-spiral" { 8 } else { 10 }];
        case.keys.extend(rng.choice(formulas).filter(|_| rng.bool()));
        case.filter = rng.choice(formulas).copied().filter(|_| rng.bool()).or(case.filter);
        if case.states_reach {
            // The first two orders let a search stop early.
            case.keys =
                [vec![], vec![NEAREST], [vec![NEAREST], case.keys.clone()].concat(), case.keys]
                    [rng.usize(..4)]
                .clone();
            case.keys.retain(|key| !key.0.contains("neighbors"));
            case.filter = rng
                .choice([case.filter, Some(PRIME)])
                .unwrap()
                .filter(|filter| !filter.0.contains("neighbors"));
        }
        case
    }

    /// A search with no reach, of which these walks need no more than the referee has.
    pub(crate) fn unbounded(rng: &mut Rng) -> Self {
        let mut case = Self::plain(rng, 1);
        case.board = BOARDS[rng.usize(..2)];
        case.last = None;
        case.leaps = Vec::new();
        case.move_start(rng, 4);
        case.goes_anywhere = rng.bool();
        case.reach = 60;
        case.max_steps = 120;
        case.rides = if case.goes_anywhere { vec![] } else { vec![(0, 1), (1, 1)] };
        case.keys.extend(rng.bool().then_some(NEAREST));
        case.filter = Some(if case.goes_anywhere { PRIME } else { FILTERS[0] });
        case
    }

    /// A rider to the lowest number, with no reach, on a board so small that the referee sees all of it.
    pub(crate) fn rider_to_the_lowest(rng: &mut Rng) -> Self {
        let mut case = Self::any(rng);
        case.move_start(rng, 6);
        case.last = Some(case.start_number() + rng.i64(300..1500));
        case.rides = (0..rng.usize(1..=2)).map(|_| (rng.i64(0..=2), rng.i64(1..=3))).collect();
        case.leaps.truncate(usize::from(rng.u8(..4) == 0));
        case.slide = if rng.u8(..4) == 0 { "clear" } else { "over" };
        case.reach = 120;
        case.keys = Vec::new();
        case.filter = rng.choice([None, None, Some(PRIME), Some(FILTERS[0])]).unwrap();
        case.max_steps = 150;
        case
    }

    /// One walker near the origin that takes the fewest divisors, for which a kernel has its own way.
    pub(crate) fn with_fewest_divisors(rng: &mut Rng) -> Self {
        let mut case = Self::any(rng);
        case.keys = vec![("divisors(n)", |m| divisors(m.n))];
        case.first = 1;
        case.last = None;
        case.walkers = 1;
        case.reported = None;
        case.max_steps = 300;
        case.move_start(rng, 30);
        case
    }

    /// To anywhere with a common factor, on a board so small that the referee sees all of it.
    pub(crate) fn with_a_common_factor(rng: &mut Rng) -> Self {
        let mut case = Self::any(rng);
        case.move_start(rng, 2);
        case.last = Some(case.start_number() + rng.i64(20..120));
        case.leaps = Vec::new();
        case.goes_anywhere = true;
        case.reach = 22;
        case.keys = Vec::new();
        case.filter = rng.choice(COMMON_FACTORS);
        case.max_steps = 80;
        case
    }

    /// Starts within `spread` of the origin, often beside a diagonal or an axis.
    pub(crate) fn move_start(&mut self, rng: &mut Rng, spread: i64) {
        loop {
            let a = rng.i64(-spread..=spread);
            let b = rng.i64(-spread..=spread);
            self.start =
                [(a, b), (a, a + b % 9), (a, -a + b % 9), (a, b % 9), (b % 9, a)][rng.usize(..5)];
            if boards::index(self.board, self.start).is_some() {
                return;
            }
        }
    }

    pub(crate) fn start_number(&self) -> i64 {
        boards::index(self.board, self.start).unwrap() + self.first
    }
}

/// A local chooser that a kernel cannot see into.
#[derive(Debug)]
struct HiddenKeys(Rule);

impl Chooser for HiddenKeys {
    fn name(&self) -> &str {
        "hidden-keys"
    }

    fn is_local(&self) -> bool {
        true
    }

    fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        self.0.choose(turn, targets)
    }
}

/// The same walk in the product's terms.
pub(crate) fn setup(case: &Case) -> Setup {
    let board = Board::from_name(case.board).unwrap();
    let leapers = case.leaps.iter().map(|&(a, b)| Piece::leaper(board.grid(), a, b).unwrap());
    let grid = board.grid();
    let leapers = leapers.chain(case.block.map(|radius| Piece::block(radius).unwrap()));
    let riders = case.rides.iter().map(|&(a, b)| Piece::rider(grid, a, b).unwrap());
    let parts = leapers.chain(riders).chain(case.goes_anywhere.then(|| Piece::anywhere(grid)));
    let rule = Rule::new(parts.reduce(|a, b| a.union(&b).unwrap()).unwrap())
        .sliding(Slide::ALL.into_iter().find(|slide| slide.name() == case.slide).unwrap())
        .prefer(case.keys.iter().map(|key| key.0.parse().unwrap()));
    let hidden = Rule::new(rule.piece().clone()).chosen_by(Arc::new(HiddenKeys(rule.clone())));
    let rule = if case.has_chooser { hidden } else { rule };
    let rule = if case.states_reach { rule.with_reach(case.reach as u64) } else { rule };
    let rule =
        case.filter.into_iter().fold(rule, |rule, filter| rule.only(filter.0.parse().unwrap()));
    let numbering = Numbering::new(board).counting_from(Number(case.first)).unwrap();
    let setup = Setup::new(rule)
        .on(case.last.map(Number).into_iter().fold(numbering, Numbering::ending_at))
        .starting_at(Number(case.start_number()))
        .when_stuck(if case.backtrack { WhenStuck::Backtrack } else { WhenStuck::Stop })
        .with_visits(case.visits)
        .with_walkers(
            case.walkers as u32,
            if case.first_stuck { Until::FirstStuck } else { Until::AllStuck },
        )
        .with_max_steps(Some(case.max_steps));
    case.reported.into_iter().fold(setup, |setup, walker| setup.reporting_walker(walker as u32))
}
