//! The list of kernels.

/// The name of a kernel. The first lines of its source say which rules it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// One walk of any piece that only leaps.
    AnyLeaper,
    /// One walk of a piece with short moves.
    Rows,
    /// Walks of single leapers to the lowest number on the square spiral.
    Leaper,
    /// Many walks of one rule for a piece that reaches 2 squares.
    Table,
    /// Many walks of one rule, for longer moves or with counts of neighbors.
    Ranking,
    /// Many starts of one rule, most of which join an earlier walk.
    Sharing,
}

impl Kernel {
    /// Its name in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::AnyLeaper => "any-leaper",
            Self::Rows => "rows",
            Self::Leaper => "leaper",
            Self::Table => "table",
            Self::Ranking => "ranking",
            Self::Sharing => "sharing",
        }
    }

    /// Whether this processor can run it.
    pub fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if crate::cpu::Cpu::detect().is_some() {
            return true;
        }
        matches!(self, Self::AnyLeaper | Self::Rows | Self::Sharing)
    }
}
