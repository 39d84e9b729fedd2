use trapped_knight_numbering::Point;
use trapped_knight_walker::{Setup, Walk, WalkError};

/// One of the two paths in [`Picture::comparing`](crate::Picture::comparing).
#[derive(Clone, Debug)]
pub struct Track {
    pub(crate) name: String,
    /// The walk; for a fixed path, only its board and piece count.
    pub(crate) setup: Setup,
    pub(crate) fixed: Option<Vec<Point>>,
    /// No more steps than this are drawn, and nothing is said of how a longer walk ends.
    pub(crate) most_steps: u64,
}

type Points<'a> = Box<dyn Iterator<Item = Result<Point, WalkError>> + 'a>;

impl Track {
    /// A walk, and its name in the legend.
    pub fn of_walk(name: impl Into<String>, setup: Setup) -> Self {
        Self { name: name.into(), setup, fixed: None, most_steps: u64::MAX }
    }

    /// Given squares of the board of `like`, the start first. Nothing is said of how they end.
    pub fn of_squares(name: impl Into<String>, like: Setup, squares: Vec<Point>) -> Self {
        Self { name: name.into(), setup: like, fixed: Some(squares), most_steps: u64::MAX }
    }

    /// The same, cut after this many steps if it has more. The caption then says that it goes on.
    #[must_use]
    pub fn cut_after(self, most_steps: u64) -> Self {
        Self { most_steps: most_steps.min(self.most_steps), ..self }
    }

    /// The step after which it is cut, or `u64::MAX`.
    pub fn most_steps(&self) -> u64 {
        self.most_steps
    }

    pub(crate) fn points(&self) -> Result<Points<'_>, WalkError> {
        if let Some(points) = &self.fixed {
            return Ok(Box::new(points.iter().copied().map(Ok)));
        }
        let walk = Walk::new(&self.setup)?;
        let start = walk.square().point;
        Ok(Box::new(
            [Ok(start)].into_iter().chain(
                walk.take(self.most_steps.try_into().unwrap_or(usize::MAX))
                    .map(|step| Ok(step?.to.point)),
            ),
        ))
    }

    /// Tells `visit` of each step up to step `last`: its number, its walker from 0, and where it
    /// goes from and to. Returns the walk as it then stands, unless the path is fixed.
    #[inline]
    pub(crate) fn replay(
        &self,
        last: u64,
        mut visit: impl FnMut(u64, usize, Point, Point),
    ) -> Result<Option<Walk>, WalkError> {
        if let Some(points) = &self.fixed {
            (1..=last)
                .zip(points.windows(2))
                .for_each(|(step, pair)| visit(step, 0, pair[0], pair[1]));
            return Ok(None);
        }
        let mut walk = Walk::new(&self.setup)?;
        let mut places = vec![walk.square().point; self.setup.walkers() as usize];
        let mut step = 0;
        walk.trace(last.min(self.most_steps), |walker, to| {
            let walker = walker as usize - 1;
            step += 1;
            visit(step, walker, std::mem::replace(&mut places[walker], to), to);
        })?;
        Ok(Some(walk))
    }
}
