//! Pieces by name, and the name of a piece.

use std::fmt;

use trapped_knight_numbering::{Grid, Offset};

use super::{Piece, PieceError};

/// The short leg and the long one.
type Leap = [i64; 2];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Leaper,
    Rider,
    KnightAndRider,
    Anywhere,
}

struct Named {
    name: &'static str,
    kind: Kind,
    leaps: &'static [Leap],
}

const fn leaper(name: &'static str, leaps: &'static [Leap]) -> Named {
    Named { name, kind: Kind::Leaper, leaps }
}

const fn rider(name: &'static str, leaps: &'static [Leap]) -> Named {
    Named { name, kind: Kind::Rider, leaps }
}

const fn knight_and_rider(name: &'static str, leaps: &'static [Leap]) -> Named {
    Named { name, kind: Kind::KnightAndRider, leaps }
}

const WAZIR: Leap = [0, 1];
const FERZ: Leap = [1, 1];
const DABBABA: Leap = [0, 2];
const KNIGHT: Leap = [1, 2];
const ALFIL: Leap = [2, 2];
const CAMEL: Leap = [1, 3];

/// The names that are read and written.
const COMMON: &[Named] = &[
    leaper("knight", &[KNIGHT]),
    leaper("king", &[WAZIR, FERZ]),
    leaper("wazir", &[WAZIR]),
    leaper("ferz", &[FERZ]),
    leaper("dabbaba", &[DABBABA]),
    leaper("alfil", &[ALFIL]),
    leaper("camel", &[CAMEL]),
    leaper("zebra", &[[2, 3]]),
    leaper("giraffe", &[[1, 4]]),
    rider("rook", &[WAZIR]),
    rider("bishop", &[FERZ]),
    rider("queen", &[WAZIR, FERZ]),
    rider("nightrider", &[KNIGHT]),
    Named { name: "anywhere", kind: Kind::Anywhere, leaps: &[] },
];

/// The names that some entries and other programs use. They are only read, since `knight+camel` says more than `gnu`.
const RARE: &[Named] = &[
    leaper("fers", &[FERZ]),
    leaper("antelope", &[[3, 4]]),
    leaper("flamingo", &[[1, 6]]),
    leaper("gnu", &[KNIGHT, CAMEL]),
    leaper("wildebeest", &[KNIGHT, CAMEL]),
    leaper("kirin", &[FERZ, DABBABA]),
    leaper("priest", &[KNIGHT, FERZ]),
    leaper("carpenter", &[KNIGHT, DABBABA]),
    leaper("squirrel", &[KNIGHT, DABBABA, ALFIL]),
    leaper("leopard", &[KNIGHT, FERZ, ALFIL]),
    leaper("civet", &[KNIGHT, FERZ, DABBABA]),
    leaper("spider", &[KNIGHT, FERZ, DABBABA, ALFIL]),
    leaper("kangaroo", &[KNIGHT, ALFIL]),
    leaper("falafel", &[FERZ, ALFIL]),
    leaper("wizard", &[CAMEL, FERZ]),
    leaper("champion", &[WAZIR, DABBABA, ALFIL]),
    knight_and_rider("archbishop", &[FERZ]),
    knight_and_rider("chancellor", &[WAZIR]),
    knight_and_rider("amazon", &[WAZIR, FERZ]),
];

impl Named {
    fn exists_on(&self, grid: Grid) -> bool {
        grid == Grid::Square || self.leaps == [KNIGHT] || self.kind == Kind::Anywhere
    }
}

impl Piece {
    /// Every name that [`named`](Self::named) takes.
    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        COMMON.iter().chain(RARE).map(|named| named.name)
    }

    /// The piece with this name, such as `knight`, `camel`, `queen` or `anywhere`. Only the knight,
    /// the nightrider and `anywhere` exist on hexagons.
    pub fn named(grid: Grid, name: &str) -> Result<Self, PieceError> {
        let Some(named) = COMMON.iter().chain(RARE).find(|named| named.name == name) else {
            return Err(PieceError::UnknownName(name.to_owned()));
        };
        if !named.exists_on(grid) {
            return Err(PieceError::NotHexagonal(name.to_owned()));
        }
        let leapers = named.leaps.iter().map(|&[a, b]| Self::leaper(grid, a, b));
        let riders = named.leaps.iter().map(|&[a, b]| Self::rider(grid, a, b));
        match named.kind {
            Kind::Leaper => Self::join(leapers),
            Kind::Rider => Self::join(riders),
            Kind::KnightAndRider => Self::join(riders.chain([Ok(Self::knight())])),
            Kind::Anywhere => Ok(Self::anywhere(grid)),
        }
    }

    fn common_name(&self, kind: Kind, leaps: &[Leap]) -> Option<String> {
        let named = COMMON.iter().find(|named| named.kind == kind && named.leaps == leaps)?;
        named.exists_on(self.grid).then(|| named.name.to_owned())
    }

    /// The names for some moves or lines, each of which comes with all its images.
    fn names_of(&self, kind: Kind, offsets: &[Offset]) -> Vec<String> {
        let is_first_image = |offset: &&Offset| 0 <= offset.dx && offset.dx <= offset.dy;
        let leaps: Vec<Leap> =
            offsets.iter().filter(is_first_image).map(|offset| [offset.dx, offset.dy]).collect();
        if let Some(whole) = self.common_name(kind, &leaps) {
            return vec![whole];
        }
        let prefix = if kind == Kind::Rider { "rider" } else { "" };
        let name = |&[a, b]: &Leap| {
            self.common_name(kind, &[[a, b]]).unwrap_or_else(|| format!("{prefix}({a},{b})"))
        };
        leaps.iter().map(name).collect()
    }
}

/// The text that reads back as this piece.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if self.goes_anywhere {
            parts.push("anywhere".to_owned());
        }
        parts.extend(self.names_of(Kind::Rider, &self.lines));
        if self.block > 0 {
            parts.push(format!("block({})", self.block));
        }
        let beyond_block = self.moves.iter().filter(|m| m.dx.abs().max(m.dy.abs()) > self.block);
        let (leaps, single): (Vec<Offset>, Vec<Offset>) =
            beyond_block.partition(|&&offset| self.has_images_of(offset));
        parts.extend(self.names_of(Kind::Leaper, &leaps));
        parts.extend(single.iter().map(|offset| format!("move{offset}")));
        f.write_str(&parts.join("+"))
    }
}
