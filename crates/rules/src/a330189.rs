use trapped_knight_numbering::{Offset, Square};

use crate::{Chooser, EvalError, Fraction, Piece, Reasoning, Turn, Variable};

/// The order in which targets are looked at: right before left, wide before tall, up before down.
const SCAN: [Offset; 8] = [
    Offset::new(2, 1),
    Offset::new(2, -1),
    Offset::new(1, 2),
    Offset::new(1, -2),
    Offset::new(-2, 1),
    Offset::new(-2, -1),
    Offset::new(-1, 2),
    Offset::new(-1, -2),
];

/// The move that is passed over when it only equals the best count.
const NEVER_TIES: Offset = Offset::new(-2, 1);

/// A procedure that reproduces the published terms of OEIS A330189, for the knight only.
///
/// The entry's wording is "fewest visited neighbors, then lowest number". The procedure begins each
/// step with an empty row of slots, and looks at the unvisited targets in a fixed order:
///
/// | The target's count of visited neighbors | What happens |
/// |---|---|
/// | Below the best so far, or the first seen | Writing goes back to the first slot, but the slots are not emptied. The target is written |
/// | Equal to the best | The target is written, unless its move is (-2,1) |
/// | Above the best | Nothing |
///
/// The knight then goes to the lowest number in any filled slot, leftovers included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct A330189;

/// The row of slots. Each holds a position among the targets.
#[derive(Default)]
struct Slots {
    row: [Option<usize>; SCAN.len()],
    /// The slot that is written next. Filled slots from here on are leftovers.
    next: usize,
    /// The target that has the best count, and was not written.
    passed_over: Option<usize>,
}

impl Slots {
    fn fill(turn: &Turn, targets: &[Square]) -> Self {
        let mut slots = Self::default();
        let mut best_count = u32::MAX;
        for offset in SCAN {
            let point = turn.from.point + offset;
            let Some(target) = targets.iter().position(|target| target.point == point) else {
                continue;
            };
            let count = turn.neighbors.visited_neighbors(point);
            if count < best_count {
                best_count = count;
                slots.next = 0;
                slots.passed_over = None;
                slots.write(target);
            } else if count == best_count && offset == NEVER_TIES {
                slots.passed_over = Some(target);
            } else if count == best_count {
                slots.write(target);
            }
        }
        slots
    }

    fn write(&mut self, target: usize) {
        self.row[self.next] = Some(target);
        self.next += 1;
    }

    fn filled(&self) -> impl Iterator<Item = usize> {
        self.row.iter().map_while(|&slot| slot)
    }

    fn winner(&self, targets: &[Square]) -> usize {
        self.filled().min_by_key(|&target| targets[target].number).unwrap_or(0)
    }

    fn remark(&self, target: usize) -> String {
        match self.filled().position(|held| held == target) {
            Some(slot) if slot < self.next => format!("in slot {}", slot + 1),
            Some(slot) => format!("left over in slot {}", slot + 1),
            None if self.passed_over == Some(target) => {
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

    fn description(&self) -> &str {
        "The targets with the fewest visited neighbors so far are written into a row of slots, and \
         the lowest number in any slot wins. A better count starts again at the first slot without \
         emptying the rest, and the move (-2,1) is passed over when it only ties."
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
            slots.filled().map(|target| targets[target].number.to_string()).collect();
        let count = |target: &Square| i64::from(turn.neighbors.visited_neighbors(target.point));
        let remark = |target| slots.remark(target) + if target == winner { "; wins" } else { "" };
        Ok(Reasoning {
            winner,
            summary: format!("it is the lowest number in the slots [{}]", held.join(", ")),
            key_names: vec![Variable::VisitedNeighbors.word().to_owned()],
            keys: targets.iter().map(|target| vec![Fraction::from(count(target))]).collect(),
            remarks: (0..targets.len()).map(remark).collect(),
            shortlist: slots.filled().collect(),
        })
    }
}
