use trapped_knight_numbering::{Offset, Square};

use crate::{Chooser, EvalError, Piece, Reasoning, Turn, Variable};

/// The order in which targets are looked at: right before left, wide before tall, up before down.
const SCAN: [(i64, i64); 8] =
    [(2, 1), (2, -1), (1, 2), (1, -2), (-2, 1), (-2, -1), (-1, 2), (-1, -2)];

/// The move that is passed over when it only equals the best count.
const NEVER_TIES: Offset = Offset::new(-2, 1);

/// A procedure that reproduces the published terms of OEIS A330189, for the knight only.
///
/// The entry's wording is "fewest visited neighbors, then lowest number". This procedure collects
/// the best targets in a row of slots and takes the lowest number there, but differs in two ways:
/// a better count restarts the row without emptying it, and one move never counts as a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct A330189;

#[derive(Default)]
struct Slots {
    /// Positions among the targets.
    row: [usize; SCAN.len()],
    /// The slots before this one hold the best count; later filled ones are left over.
    write: usize,
    filled: usize,
    /// The best count, and the target that was passed over with that count.
    best: Option<(u32, Option<usize>)>,
}

impl Slots {
    fn fill(turn: &Turn, targets: &[Square]) -> Self {
        let mut slots = Self::default();
        // Each target's position, in the order of the scan.
        let mut positions = [u8::MAX; SCAN.len()];
        for (position, target) in targets.iter().enumerate() {
            let Offset { dx, dy } = target.point - turn.from.point;
            let place =
                4 * usize::from(dx < 0) + 2 * usize::from(dx % 2 != 0) + usize::from(dy < 0);
            positions[place] = position as u8;
        }
        for (offset, position) in SCAN.map(Offset::from).into_iter().zip(positions) {
            let Some(target) = (position != u8::MAX).then_some(usize::from(position)) else {
                continue;
            };
            let count = turn.neighbors.visited_neighbors(turn.from.point + offset);
            match &mut slots.best {
                Some((best, _)) if count > *best => continue,
                Some((best, passed_over)) if count == *best && offset == NEVER_TIES => {
                    *passed_over = Some(target);
                    continue;
                }
                Some((best, _)) if count == *best => {}
                _ => (slots.best, slots.write) = (Some((count, None)), 0),
            }
            slots.row[slots.write] = target;
            slots.write += 1;
            slots.filled = slots.filled.max(slots.write);
        }
        slots
    }

    fn contents(&self) -> &[usize] {
        &self.row[..self.filled]
    }

    fn winner(&self, targets: &[Square]) -> usize {
        self.contents().iter().copied().min_by_key(|&target| targets[target].number).unwrap_or(0)
    }

    fn remark(&self, target: usize) -> String {
        match self.contents().iter().position(|&held| held == target) {
            Some(slot) if slot < self.write => format!("in slot {}", slot + 1),
            Some(slot) => format!("left over in slot {}", slot + 1),
            None if self.best.is_some_and(|(_, passed_over)| passed_over == Some(target)) => {
                format!("ties, but the move {NEVER_TIES} is passed over")
            }
            None => "in no slot".to_owned(),
        }
    }
}

impl Chooser for A330189 {
    fn name(&self) -> &str {
        "a330189"
    }

    fn supports(&self, piece: &Piece) -> bool {
        *piece == Piece::knight()
    }

    fn is_local(&self) -> bool {
        true
    }

    fn choose(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        Ok(Slots::fill(turn, targets).winner(targets))
    }

    fn explain(&self, turn: &Turn, targets: &[Square]) -> Result<Reasoning, EvalError> {
        let slots = Slots::fill(turn, targets);
        let winner = slots.winner(targets);
        let held: Vec<String> =
            slots.contents().iter().map(|&target| targets[target].number.to_string()).collect();
        let count =
            |target: &Square| vec![i64::from(turn.neighbors.visited_neighbors(target.point))];
        let remark = |target| slots.remark(target) + if target == winner { "; wins" } else { "" };
        Ok(Reasoning {
            winner,
            summary: format!("it is the lowest number in the slots [{}]", held.join(", ")),
            key_names: vec![Variable::VisitedNeighbors.name().to_owned()],
            keys: targets.iter().map(count).collect(),
            remarks: (0..targets.len()).map(remark).collect(),
            shortlist: slots.contents().to_vec(),
        })
    }
}
