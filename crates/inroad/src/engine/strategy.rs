//! The contract between the planner and every engine.

use fearless_simd::Level;

use super::report::{Engine, Progress};
use crate::graph::{Bounds, BucketSearch, Landmarks, MoveKinds};
use crate::model::{Connection, Cost, Seal, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Features, Incumbent, Outline, PartialField, Task, Verdict};

/// The ends of a near route are at most so many columns and rows apart.
pub(super) const NEAR: u32 = 32;

/// One way of searching, with the memory that it keeps between queries.
///
/// It is given only tasks whose features it all [supports](Profile::supports), and implements the
/// methods for the questions among those. What it finds goes into the last argument, where a plan
/// or a bound is kept even if a limit then stops it.
pub(crate) trait Strategy: Send {
    fn profile(&self) -> Profile;

    fn route(&mut self, _: &mut Context, _: &Task, _: &mut Incumbent) -> Attempt {
        Ok(Outcome::Declined)
    }

    fn field(&mut self, _: &mut Context, _: &Task, _: &mut PartialField) -> Attempt {
        Ok(Outcome::Declined)
    }

    fn connect(&mut self, _: &mut Context, _: &Task, _: &mut Connection) -> Attempt {
        Ok(Outcome::Declined)
    }

    fn softlock(&mut self, _: &mut Context, _: &Task, _: &mut Verdict) -> Attempt {
        Ok(Outcome::Declined)
    }

    fn seal(&mut self, _: &mut Context, _: &Task, _: &mut Seal) -> Attempt {
        Ok(Outcome::Declined)
    }

    /// Tells it that the engines have taken many steps over a route.
    fn note_long_search(&mut self, _: &Task, _steps: u64) {}

    /// Tells it that a task was proven to have no plan, and in how many steps.
    fn note_unreachable(&mut self, _: &Task, _steps: u64) {}
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Profile {
    pub engine: Engine,
    /// Why it runs, in words for people.
    pub reason: &'static str,
    pub moves: MoveKinds,
    /// Every question and rule that it is right for. A new rule is not among them.
    pub supports: Features,
}

impl Profile {
    #[inline]
    pub fn takes(&self, task: &Task) -> bool {
        task.features().is_within(self.supports) && self.moves.has(task.grid.moves)
    }
}

/// How a strategy ended, or the limit that stopped it.
pub(crate) type Attempt = Result<Outcome, Stop>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// It did nothing: the task's size, or the way in which its rules combine, does not suit it.
    Declined,
    /// What it found is true, but another strategy must finish the proof.
    Open,
    Proven,
}

impl Outcome {
    pub fn proven_if(proven: bool) -> Self {
        if proven { Self::Proven } else { Self::Open }
    }

    /// The end of an exact search that found a best way, or that there is none. A way that cannot
    /// be made into a plan proves nothing.
    pub fn of_best(best: Option<Outline>, task: &Task, incumbent: &mut Incumbent) -> Self {
        Self::proven_if(best.is_none_or(|outline| incumbent.add_outline(task, &outline)))
    }
}

pub(crate) type Observer = Box<dyn FnMut(Progress) + Send>;

/// What one query lends to each strategy.
pub(crate) struct Context<'p> {
    pub meter: Meter,
    /// The vector instructions to use.
    pub level: Level,
    pub observer: Option<&'p mut Observer>,
    pub buckets: &'p mut BucketSearch,
    /// A search of the query itself that has been made in slices, and has found a best walk.
    pub arrived: Option<&'p mut BucketSearch>,
    /// Only a route has them. Other questions may count the steps of their routes as work.
    pub landmarks: Option<&'p mut Landmarks>,
}

impl Context<'_> {
    /// Whether the choice among equal plans may depend on what earlier queries have paid for.
    pub fn may_learn(&self) -> bool {
        self.landmarks.as_ref().is_some_and(|landmarks| landmarks.loan.is_none())
    }

    /// Runs a search for a route, on a long trip with the bounds of the world's landmarks. If it finds
    /// one, it also returns the steps that it took, which go toward the price of those.
    pub fn with_landmarks<T>(
        &mut self,
        task: &Task,
        search: impl FnOnce(&mut Meter, Option<&Bounds>) -> Result<Option<(T, u64)>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let Self { meter, level, landmarks, .. } = self;
        let (grid, start, goal) = (&task.grid, task.sources[0], &task.targets[0]);
        let (columns, rows) = goal.gap_from(start);
        // A slide may be faster than any walk.
        let is_known = !grid.ring && grid.topography.is_none() && !task.has(Feature::Ice);
        let is_guided = columns.max(rows) > NEAR && is_known && !meter.is_hard();
        let mut landmarks = landmarks.as_deref_mut().filter(|_| is_guided);
        let bounds = match &mut landmarks {
            Some(landmarks) => landmarks.bounds(meter, *level, grid, goal, u64::MAX)?,
            None => None,
        };
        let Some((found, steps)) = search(meter, bounds.as_ref())? else { return Ok(None) };
        if let Some(landmarks) = landmarks.filter(|_| !meter.is_bounded()) {
            landmarks.earn(meter, *level, grid.world, start, steps);
        }
        Ok(Some(found))
    }

    /// The meter, and a way to tell the caller of a better cost or bound while it is in use.
    pub fn meter_and_progress(&mut self) -> (&mut Meter, impl FnMut(Option<Cost>, Cost)) {
        let mut observer = self.observer.as_deref_mut();
        (&mut self.meter, move |cost, bound| {
            if let Some(observer) = &mut observer {
                observer(Progress { cost, bound });
            }
        })
    }
}
