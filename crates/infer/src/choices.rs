//! The choices along a path: each step's targets, and the value of every feature on them.

use trapped_knight_rules::{Turn, Variable};
use trapped_knight_walker::{Expr, Fraction, Number, Offset, Piece, Setup, Square, Walk};

use crate::features::features;

/// Steps are looked at until they have this many targets in all. Walking a guess checks the rest.
const MAX_TARGETS: usize = 6000;
/// How many leaps along each of a rider's lines are looked at.
const RIDER_LEAPS: i64 = 24;

pub(crate) struct Choices {
    pub(crate) start: Square,
    /// Those that have a value on every target.
    pub(crate) features: Vec<Expr>,
    pub(crate) steps: Vec<Choice>,
}

pub(crate) struct Choice {
    pub(crate) taken: Target,
    /// The other unvisited squares that were one move away.
    pub(crate) others: Vec<Target>,
}

pub(crate) struct Target {
    pub(crate) number: Number,
    /// One for each feature.
    values: Vec<Option<Fraction>>,
}

impl Target {
    pub(crate) fn value(&self, feature: usize) -> Fraction {
        self.values[feature].unwrap_or_default()
    }
}

impl Choices {
    /// `None` if the path cannot be followed.
    pub(crate) fn along(ground: &Setup, squares: &[i64]) -> Option<Self> {
        let numbering = ground.numbering();
        let path: Vec<Square> = squares
            .iter()
            .map(|&number| numbering.square(Number(number)))
            .collect::<Option<_>>()?;
        let mut features = features(numbering.first() == Number(0));
        features.retain(|feature| ground.rule().check_names(feature).is_ok());
        let moves = moves(ground.rule().piece());
        let mut walk =
            Walk::new(&ground.clone().prepared_for(&Variable::Crosses.into()).ok()?).ok()?;
        let mut steps = Vec::new();
        let mut previous = Offset::ZERO;
        for two in path.windows(2).take(MAX_TARGETS / moves.len()) {
            let [from, to] = [two[0], two[1]];
            let turn = Turn::new(from, previous, steps.len() as u64 + 1, &walk);
            let target = |square: Square| Target {
                number: square.number,
                values: features
                    .iter()
                    .map(|feature| feature.eval_exact(&turn, &square).ok())
                    .collect(),
            };
            let reached =
                moves.iter().filter_map(|&step| numbering.square_at(from.point + step).ok()?);
            let others = reached.filter(|&square| square != to && !walk.has_visited(square.point));
            steps.push(Choice { taken: target(to), others: others.map(target).collect() });
            walk.follow(to.number).ok()?;
            previous = to.point - from.point;
        }
        let mut choices = Self { start: path[0], features, steps };
        choices.drop_useless_features();
        Some(choices)
    }

    /// A feature is of no use if it fails somewhere, or never tells two targets apart.
    fn drop_useless_features(&mut self) {
        let is_useful = |feature: usize| {
            let mut tells_apart = false;
            for Choice { taken, others } in &self.steps {
                if others.iter().chain([taken]).any(|target| target.values[feature].is_none()) {
                    return false;
                }
                tells_apart |=
                    others.iter().any(|other| other.values[feature] != taken.values[feature]);
            }
            tells_apart
        };
        let useful: Vec<usize> =
            (0..self.features.len()).filter(|&feature| is_useful(feature)).collect();
        self.features = useful.iter().map(|&feature| self.features[feature].clone()).collect();
        for Choice { taken, others } in &mut self.steps {
            for target in others.iter_mut().chain([taken]) {
                target.values = useful.iter().map(|&feature| target.values[feature]).collect();
            }
        }
    }
}

fn moves(piece: &Piece) -> Vec<Offset> {
    let along = |&line: &Offset| (1..=RIDER_LEAPS).map(move |leaps| line * leaps);
    piece.lines().iter().flat_map(along).chain(piece.moves().iter().copied()).collect()
}
