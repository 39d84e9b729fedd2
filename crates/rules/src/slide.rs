/// Which squares of its lines a rider can go to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slide {
    /// Every one, whatever lies between.
    #[default]
    Over,
    /// On each line only the nearest that passes the filter. A square that has had all its visits
    /// closes the line.
    ToFirst,
    /// On each line every square before the first that has had all its visits.
    Clear,
}

impl Slide {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Over, Self::ToFirst, Self::Clear];

    /// Its word in a rule file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Over => "over",
            Self::ToFirst => "to-first",
            Self::Clear => "clear",
        }
    }
}
