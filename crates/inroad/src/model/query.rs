//! What is asked of a world.

use std::collections::BTreeMap;

use super::{Cost, Place, World, named_enum};
use crate::{Error, ErrorKind};

named_enum! {
    /// The kinds of question that a [`Planner`](crate::Planner) answers.
    pub enum Question("question") {
        /// The best plan.
        Route = "route",
        /// Every pair of effort and time that no plan beats.
        Tradeoffs = "tradeoffs",
        /// The best measure for each cell.
        Field = "field",
        /// The cheapest network.
        Connect = "connect",
    }
}

named_enum! {
    /// One of the two measures of a plan or network.
    pub enum Measure("minimize") {
        /// The sum of the effort of its uses.
        Effort = "effort",
        /// The time that it takes.
        Time = "time",
    }
}

named_enum! {
    /// What to minimize.
    pub enum Objective("minimize") {
        /// Effort alone.
        Effort = "effort",
        /// Time alone.
        Time = "time",
        /// Effort, with time to break ties.
        EffortThenTime = "effort,time",
        /// Time, with effort to break ties.
        TimeThenEffort = "time,effort",
    }
}

impl Objective {
    /// The measure that counts most.
    pub const fn first(self) -> Measure {
        match self {
            Self::Effort | Self::EffortThenTime => Measure::Effort,
            Self::Time | Self::TimeThenEffort => Measure::Time,
        }
    }

    /// The measure that breaks ties.
    pub const fn second(self) -> Option<Measure> {
        match self {
            Self::Effort | Self::Time => None,
            Self::EffortThenTime => Some(Measure::Time),
            Self::TimeThenEffort => Some(Measure::Effort),
        }
    }
}

impl From<Measure> for Objective {
    fn from(measure: Measure) -> Self {
        match measure {
            Measure::Effort => Self::Effort,
            Measure::Time => Self::Time,
        }
    }
}

named_enum! {
    /// Which way a field runs.
    #[derive(Default)]
    pub enum Direction("direction") {
        /// From the start to each cell.
        #[default]
        From = "from",
        /// From each cell to the goal.
        To = "to",
    }
}

/// The details of a question. Each [`Question`] ignores the keys that it does not
/// [read](Question::reads).
///
/// ```
/// use inroad::{Objective, Query};
///
/// let query = Query::new().start((0, 0)).via('a').goal("outside").minimize(Objective::Time);
/// assert_eq!(query.via.len(), 1);
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Where a plan may begin. The default is `S`.
    pub start: Place,
    /// Where a plan may end. The default is `G`.
    pub goal: Place,
    /// Places to stand on, in order, before the goal.
    pub via: Vec<Place>,
    /// How far from a goal cell a plan may end, measured as on an empty map.
    pub within: f64,
    /// Whether to give the plan that ends nearest to a goal that is unreachable.
    pub nearest: bool,
    /// What to minimize, if not the question's default.
    pub minimize: Option<Objective>,
    /// The most effort that a plan may take.
    pub max_effort: Option<u64>,
    /// The most time that a plan may take.
    pub max_time: Option<Cost>,
    /// How many of each item are held at the start.
    pub holding: BTreeMap<String, u32>,
    /// The clock at the start.
    pub depart: i64,
    /// Which way a field runs.
    pub direction: Direction,
    /// Whether a field to the goal also gives the [next step](crate::Field::next_step) from each cell.
    pub flow: bool,
    /// The cells that a network must join. The default is `$`.
    pub join: Place,
    /// Whether to leave out the plan or network, which may save time, and give only its cost.
    pub cost_only: bool,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            start: Place::Symbol('S'),
            goal: Place::Symbol('G'),
            via: Vec::new(),
            within: 0.0,
            nearest: false,
            minimize: None,
            max_effort: None,
            max_time: None,
            holding: BTreeMap::new(),
            depart: 0,
            direction: Direction::From,
            flow: false,
            join: Place::Symbol('$'),
            cost_only: false,
        }
    }
}

impl Query {
    /// The name of each field, which is also its key in Python and, but for `cost_only`, in
    /// files and flags.
    pub const KEYS: &'static [&'static str] = &[
        "start",
        "goal",
        "via",
        "within",
        "nearest",
        "minimize",
        "max_effort",
        "max_time",
        "holding",
        "depart",
        "direction",
        "flow",
        "join",
        "cost_only",
    ];

    /// From `S` to `G`, or joining every `$`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets where a plan may begin.
    #[must_use]
    pub fn start(mut self, place: impl Into<Place>) -> Self {
        self.start = place.into();
        self
    }

    /// Sets where a plan may end.
    #[must_use]
    pub fn goal(mut self, place: impl Into<Place>) -> Self {
        self.goal = place.into();
        self
    }

    /// Adds a stop, after those added before.
    #[must_use]
    pub fn via(mut self, place: impl Into<Place>) -> Self {
        self.via.push(place.into());
        self
    }

    /// Sets how far from a goal cell a plan may end.
    #[must_use]
    pub fn within(mut self, distance: f64) -> Self {
        self.within = distance;
        self
    }

    /// Sets whether to give the plan that ends nearest to a goal that is unreachable.
    #[must_use]
    pub fn nearest(mut self, nearest: bool) -> Self {
        self.nearest = nearest;
        self
    }

    /// Sets what to minimize.
    #[must_use]
    pub fn minimize(mut self, objective: impl Into<Objective>) -> Self {
        self.minimize = Some(objective.into());
        self
    }

    /// Sets the most effort that a plan may take.
    #[must_use]
    pub fn max_effort(mut self, effort: u64) -> Self {
        self.max_effort = Some(effort);
        self
    }

    /// Sets the most time that a plan may take.
    #[must_use]
    pub fn max_time(mut self, time: impl Into<Cost>) -> Self {
        self.max_time = Some(time.into());
        self
    }

    /// Sets how many of an item are held at the start.
    #[must_use]
    pub fn holding(mut self, item: impl Into<String>, count: u32) -> Self {
        self.holding.insert(item.into(), count);
        self
    }

    /// Sets the clock at the start.
    #[must_use]
    pub fn depart(mut self, tick: i64) -> Self {
        self.depart = tick;
        self
    }

    /// Sets which way a field runs.
    #[must_use]
    pub fn direction(mut self, direction: Direction) -> Self {
        self.direction = direction;
        self
    }

    /// Sets whether a field to the goal also gives the next step from each cell.
    #[must_use]
    pub fn flow(mut self, flow: bool) -> Self {
        self.flow = flow;
        self
    }

    /// Sets the cells that a network must join.
    #[must_use]
    pub fn join(mut self, place: impl Into<Place>) -> Self {
        self.join = place.into();
        self
    }

    /// Sets whether to leave out the plan or network, and give only its cost.
    #[must_use]
    pub fn cost_only(mut self, cost_only: bool) -> Self {
        self.cost_only = cost_only;
        self
    }

    /// Whether the map gains the ring `outside` for this question.
    pub fn has_ring(&self, question: Question) -> bool {
        let named = |key, place: &Place| question.reads(key, self) && place.names_outside();
        named("start", &self.start)
            || named("goal", &self.goal)
            || named("join", &self.join)
            || self.via.iter().any(|stop| named("via", stop))
    }

    /// What the question minimizes: `minimize`, or else its default in this world.
    pub fn objective(&self, question: Question, world: &World) -> Objective {
        match (question, self.minimize) {
            (Question::Tradeoffs, _) | (Question::Route, None) => Objective::EffortThenTime,
            (_, Some(objective)) => objective,
            (Question::Connect, None) if world.tool_bits_in_play() != 0 => Objective::Effort,
            (Question::Connect | Question::Field, None) => Objective::Time,
        }
    }

    /// Checks all that needs no place to be looked up.
    pub(crate) fn validate(&self, question: Question, world: &World) -> Result<(), Error> {
        let reads = |key| question.reads(key, self);
        let invalid = |key, message: String| Err(Error::query(ErrorKind::Invalid, key, message));
        if reads("within") && !(0.0..).contains(&self.within) {
            return invalid(
                "within",
                format!("{} is no distance: it must be 0 or more", self.within),
            );
        }
        if let Some(time) = self.max_time.filter(|_| reads("max_time"))
            && !(0.0..).contains(&time.as_f64())
        {
            return invalid("max_time", format!("{time} is no time: it must be 0 or more"));
        }
        if reads("nearest") && self.nearest && !self.via.is_empty() {
            return invalid("nearest", "it cannot be combined with `via`".into());
        }
        if reads("flow") && self.flow && self.direction != Direction::To {
            return invalid(
                "flow",
                "next steps lead to the goal: set `direction` to \"to\"".into(),
            );
        }
        let objective = self.objective(question, world);
        if matches!(question, Question::Field | Question::Connect) && objective.second().is_some() {
            return invalid(
                "minimize",
                format!("`{question}` has one measure: \"effort\" or \"time\""),
            );
        }
        world.check_clock()
    }
}

impl Question {
    /// Whether it reads one of the [keys](Query::KEYS) of this query.
    pub fn reads(self, key: &str, query: &Query) -> bool {
        let plans = matches!(self, Self::Route | Self::Tradeoffs);
        let field = (self == Self::Field).then_some(query.direction);
        match key {
            "start" => plans || field == Some(Direction::From),
            "goal" => plans || field == Some(Direction::To),
            "via" | "within" => plans,
            "nearest" => self == Self::Route,
            "minimize" => self != Self::Tradeoffs,
            "max_effort" | "max_time" | "holding" | "depart" => self != Self::Connect,
            "direction" | "flow" => self == Self::Field,
            "join" => self == Self::Connect,
            "cost_only" => matches!(self, Self::Route | Self::Connect),
            _ => false,
        }
    }
}
