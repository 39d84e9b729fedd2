use trapped_knight_numbering::{Point, Square};
use trapped_knight_walker::{Outcome, Walk};

use super::require_simple;
use crate::{Certificate, Claim, Endless, NoProof, Number, Offset, Repeat, Setup, check};

/// The walk is first looked at after this many steps, and again each time that they double.
const FIRST_LOOK: u64 = 256;
/// A pattern is tried once it fills the last quarter of the walk, and occurs there this often.
const REPETITIONS: usize = 4;

/// Says why [`prove_endless`] would decline this walk without taking a step, if it would.
pub fn can_prove_endless(setup: &Setup) -> Result<(), NoProof> {
    require_simple(setup)?;
    Ok(check::covers_endless(setup.rule(), setup.numbering())?)
}

/// Proves that a walk is never trapped.
///
/// It gives up at the setup's step limit, or at [`Certificate::MAX_STEPS`] if that comes first.
pub fn prove_endless(setup: &Setup) -> Result<Certificate, NoProof> {
    can_prove_endless(setup)?;
    let rule = setup.rule();
    let numbering = setup.numbering();
    let start = setup.start()?;
    let limit = setup.max_steps().unwrap_or(u64::MAX).min(Certificate::MAX_STEPS);
    let mut walk = Walk::new(&setup.clone().with_max_steps(Some(limit)))?;
    let mut moves = Vec::new();
    let mut at = start.point;
    loop {
        let ending = walk.trace(walk.steps().max(FIRST_LOOK), |_, to| {
            let Offset { dx, dy } = to - std::mem::replace(&mut at, to);
            moves.push([dx as i32, dy as i32]);
        })?;
        if let Some(ending) = ending.filter(|ending| ending.outcome == Outcome::Trapped) {
            return Err(NoProof::Trapped(ending));
        }
        let patterns = [repeating(&moves), counting(setup, walk.square(), &moves)];
        for Pattern { after, repeat } in patterns.into_iter().flatten() {
            let Ok(Some(on)) = numbering.square_at(start.point + sum(&moves[..after])) else {
                continue;
            };
            let claim = Endless { start: start.number, after: after as u64, on: on.number, repeat };
            let max_steps = (4 * walk.steps()).clamp(FIRST_LOOK, Certificate::MAX_STEPS);
            if check::endless(rule, numbering, &claim, max_steps).is_ok() {
                let claim = Claim::Endless(claim);
                return Ok(Certificate { rule: rule.clone(), numbering, claim });
            }
        }
        if let Some(ending) = ending {
            return Err(NoProof::NoPattern(ending));
        }
    }
}

/// A move in half the space, since millions are kept.
type Move = [i32; 2];

struct Pattern {
    /// The steps before it begins.
    after: usize,
    repeat: Option<Repeat>,
}

fn sum(moves: &[Move]) -> Offset {
    moves.iter().fold(Offset::ZERO, |sum, &[dx, dy]| sum + Offset::new(dx.into(), dy.into()))
}

fn repeating(moves: &[Move]) -> Option<Pattern> {
    let tail = &moves[moves.len() - moves.len() / 4..];
    // The longest proper prefix that is also a suffix, for each prefix, as Knuth, Morris and Pratt have it.
    let mut borders = vec![0; tail.len()];
    for at in 1..tail.len() {
        let mut border = borders[at - 1];
        while border > 0 && tail[border] != tail[at] {
            border = borders[border - 1];
        }
        borders[at] = border + usize::from(tail[border] == tail[at]);
    }
    let period =
        Some(tail.len() - borders.last()?).filter(|period| period * REPETITIONS <= tail.len())?;
    let irregular = (0..moves.len() - period).rfind(|&at| moves[at] != moves[at + period]);
    let repeat = Repeat { period: period as u64, shift: sum(&tail[..period]) };
    Some(Pattern { after: irregular.map_or(0, |at| at + 1), repeat: Some(repeat) })
}

fn counting(setup: &Setup, last: Square, moves: &[Move]) -> Option<Pattern> {
    let is_on = |point: Point, number| {
        setup.numbering().square(Number(number)).is_some_and(|square| square.point == point)
    };
    let mut at = last.point;
    let mut after = moves.len();
    while after > 0 {
        at -= sum(&moves[after - 1..after]);
        if !is_on(at, last.number.0 - (moves.len() - after) as i64 - 1) {
            break;
        }
        after -= 1;
    }
    (after < moves.len() - moves.len() / 4).then_some(Pattern { after, repeat: None })
}
