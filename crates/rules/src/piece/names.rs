//! Pieces by name, and the name of a piece.

use std::fmt;

use trapped_knight_numbering::{Grid, Offset};

use super::{Piece, PieceError};

type Leap = (i64, i64);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Leaper,
    Rider,
    Anywhere,
}

const KNIGHT: &[Leap] = &[(1, 2)];

pub(crate) const NAMED: [(&str, Kind, &[Leap]); 14] = [
    ("knight", Kind::Leaper, KNIGHT),
    ("king", Kind::Leaper, &[(0, 1), (1, 1)]),
    ("wazir", Kind::Leaper, &[(0, 1)]),
    ("ferz", Kind::Leaper, &[(1, 1)]),
    ("dabbaba", Kind::Leaper, &[(0, 2)]),
    ("alfil", Kind::Leaper, &[(2, 2)]),
    ("camel", Kind::Leaper, &[(1, 3)]),
    ("zebra", Kind::Leaper, &[(2, 3)]),
    ("giraffe", Kind::Leaper, &[(1, 4)]),
    ("rook", Kind::Rider, &[(0, 1)]),
    ("bishop", Kind::Rider, &[(1, 1)]),
    ("queen", Kind::Rider, &[(0, 1), (1, 1)]),
    ("nightrider", Kind::Rider, KNIGHT),
    ("anywhere", Kind::Anywhere, &[]),
];

fn exists_on(grid: Grid, leaps: &[Leap]) -> bool {
    grid == Grid::Square || leaps == KNIGHT || leaps.is_empty()
}

impl Piece {
    /// The `knight`, `king`, `wazir`, `ferz`, `dabbaba`, `alfil`, `camel`, `zebra`, `giraffe`,
    /// `rook`, `bishop`, `queen`, `nightrider` or `anywhere`. Only the knight, the nightrider and
    /// `anywhere` exist on hexagons.
    pub fn named(grid: Grid, name: &str) -> Result<Self, PieceError> {
        let Some(&(_, kind, leaps)) = NAMED.iter().find(|(known, ..)| *known == name) else {
            return Err(PieceError::UnknownName(name.to_owned()));
        };
        match kind {
            _ if !exists_on(grid, leaps) => Err(PieceError::NotHexagonal(name.to_owned())),
            Kind::Leaper => Self::join(leaps.iter().map(|&(a, b)| Self::leaper(grid, a, b))),
            Kind::Rider => Self::join(leaps.iter().map(|&(a, b)| Self::rider(grid, a, b))),
            Kind::Anywhere => Ok(Self::anywhere(grid)),
        }
    }

    /// The names for some moves or lines, each of which comes with all its images.
    fn names(&self, kind: Kind, offsets: &[Offset]) -> Vec<String> {
        let is_first_image = |offset: &&Offset| 0 <= offset.dx && offset.dx <= offset.dy;
        let leaps: Vec<Leap> = offsets.iter().filter(is_first_image).map(|&m| m.into()).collect();
        let name = |leaps: &[Leap]| {
            let named = NAMED.iter().find(|&&(_, of, known)| (of, known) == (kind, leaps));
            named.filter(|_| exists_on(self.grid, leaps)).map(|(name, ..)| (*name).to_owned())
        };
        let prefix = if kind == Kind::Rider { "rider" } else { "" };
        let part = |&(a, b): &Leap| name(&[(a, b)]).unwrap_or_else(|| format!("{prefix}({a},{b})"));
        name(&leaps).map_or_else(|| leaps.iter().map(part).collect(), |whole| vec![whole])
    }
}

/// The text that reads back as this piece.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let beyond_block = self.moves.iter().filter(|m| m.dx.abs().max(m.dy.abs()) > self.block);
        let (leaps, single): (Vec<Offset>, Vec<Offset>) =
            beyond_block.partition(|&&offset| self.has_images_of(offset));
        let parts = (self.goes_anywhere.then(|| "anywhere".to_owned()).into_iter())
            .chain(self.names(Kind::Rider, &self.lines))
            .chain((self.block > 0).then(|| format!("block({})", self.block)))
            .chain(self.names(Kind::Leaper, &leaps))
            .chain(single.iter().map(|offset| format!("move{offset}")));
        f.write_str(&parts.collect::<Vec<_>>().join("+"))
    }
}
