//! The entry point: it owns the memory that queries reuse, and chooses their engines.

mod context;
mod report;

use std::fmt;

use fearless_simd::Level;

pub(crate) use context::Context;
use context::Observer;
pub use report::{Engine, Progress, Stage};

use crate::search::Meter;
use crate::{
    Connection, Error, ErrorKind, Field, Limits, Query, Question, Route, Tradeoffs, WhyNot, World,
};

/// Answers questions about worlds.
///
/// Keep one for each thread: it reuses its memory, so that a short query on a huge map costs what
/// it visits. It may serve any number of worlds, edited or not.
pub struct Planner {
    limits: Limits,
    level: Level,
    disabled: Vec<Engine>,
    observer: Option<Observer>,
    stages: Vec<Stage>,
}

impl Planner {
    /// A planner with the default [`Limits`]. It allocates nothing until it is asked.
    pub fn new() -> Self {
        Self {
            limits: Limits::new(),
            level: Level::new(),
            disabled: Vec::new(),
            observer: None,
            stages: Vec::new(),
        }
    }

    /// Sets what each later query may spend.
    pub fn set_limits(&mut self, limits: Limits) -> &mut Self {
        self.limits = limits;
        self
    }

    /// Calls `observer` whenever a search for a network improves its cost or its bound.
    pub fn set_progress(&mut self, observer: impl FnMut(Progress) + Send + 'static) -> &mut Self {
        self.observer = Some(Box::new(observer));
        self
    }

    /// Sets whether to search without vector instructions. The answers are the same.
    pub fn set_portable(&mut self, portable: bool) -> &mut Self {
        self.level = if portable { Level::fallback() } else { Level::new() };
        self
    }

    /// Turns these engines off and all others on, to test or measure one against another.
    pub fn set_disabled(&mut self, engines: &[Engine]) -> &mut Self {
        self.disabled = engines.to_vec();
        self
    }

    /// The engines that the latest query ran, and why.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The best plan.
    ///
    /// # Errors
    ///
    /// If the query does not fit the world.
    pub fn route(&mut self, _: &World, _: &Query) -> Result<Route, Error> {
        Err(Error::query(ErrorKind::Refused, "question", "`route` has no engine yet"))
    }

    /// One plan for each pair of effort and time that no plan beats.
    ///
    /// # Errors
    ///
    /// If the query does not fit the world.
    pub fn tradeoffs(&mut self, _: &World, _: &Query) -> Result<Tradeoffs, Error> {
        Err(Error::query(ErrorKind::Refused, "question", "`tradeoffs` has no engine yet"))
    }

    /// The measure of the best plan for each cell.
    ///
    /// # Errors
    ///
    /// If the query does not fit the world.
    pub fn field(&mut self, _: &World, _: &Query) -> Result<Field, Error> {
        Err(Error::query(ErrorKind::Refused, "question", "`field` has no engine yet"))
    }

    /// Why no route exists, or `None` unless that is proven.
    ///
    /// # Errors
    ///
    /// If the query does not fit the world.
    pub fn why_not(&mut self, _: &World, _: &Query) -> Result<Option<WhyNot>, Error> {
        Err(Error::query(ErrorKind::Refused, "question", "`why_not` has no engine yet"))
    }

    /// The cheapest network that joins every cell of [`Query::join`].
    ///
    /// With one-cell tools and up to three groups of cells it takes about linear time. Beyond that
    /// the problem is NP-hard: a good network and a bound come first, then a search for the proof
    /// until a [limit](Limits) stops it.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, World};
    ///
    /// let world = World::from_text("$+.+$\n**+**\n**$**", Rules::default())?;
    /// let network = Planner::new().connect(&world, &Query::new())?.network.unwrap();
    /// assert_eq!(network.effort(), 3);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `join` has no cell, or one that is not plain. Networks are not defined for limits, items
    /// or octile moves, nor for wide tools when the measure is time.
    pub fn connect(&mut self, world: &World, query: &Query) -> Result<Connection, Error> {
        query.validate(Question::Connect, world)?;
        crate::network::connect(&mut self.context(), world, query)
    }

    fn context(&mut self) -> Context<'_> {
        self.stages.clear();
        Context {
            meter: Meter::new(&self.limits),
            level: self.level,
            disabled: &self.disabled,
            stages: &mut self.stages,
            observer: self.observer.as_mut(),
        }
    }
}

impl Default for Planner {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("limits", &self.limits).finish_non_exhaustive()
    }
}
