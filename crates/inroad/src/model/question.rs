//! The kinds of question, and what they minimize.

use super::named_enum;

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
        /// The best measure from each of some points to each other.
        Matrix = "matrix",
        /// Whether the traveller can get stuck.
        Softlock = "softlock",
        /// The cheapest walls that keep the traveller out.
        Seal = "seal",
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
        /// From the start through each cell to the goal: a corridor.
        Through = "through",
    }
}
