//! The contract between the planner and every engine.

use fearless_simd::Level;

use super::report::{Engine, Progress};
use crate::graph::{BucketSearch, Landmarks, MoveKinds};
use crate::model::{Connection, Cost, Seal, Stop};
use crate::runtime::Meter;
use crate::task::{Features, Incumbent, Outline, PartialField, Task, Verdict};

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
