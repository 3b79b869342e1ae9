//! What a traveller does.

use std::fmt;

use super::{Cell, Cost, Heading, Measure};

/// One use of a tool.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Use {
    /// The tool's id: its position in [`Rules::tools`](crate::Rules::tools).
    pub tool: usize,
    /// The top left corner of the footprint.
    pub at: Cell,
    /// The neighbour of the user, inside the footprint, from which the change spreads.
    pub aim: Cell,
}

impl Use {
    /// A use with its footprint `at` a cell. A one-cell tool is aimed at that same cell.
    pub const fn new(tool: usize, at: Cell, aim: Cell) -> Self {
        Self { tool, at, aim }
    }
}

/// One thing that a traveller does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Action {
    /// Step to this neighbour.
    Move(Cell),
    /// Stay for this many ticks.
    Wait(u64),
    /// Use a tool.
    Use(Use),
    /// Take a link.
    Link {
        /// The link's id: its position in [`Rules::links`](crate::Rules::links).
        link: usize,
        /// The end that it is taken to.
        to: Cell,
    },
}

impl Action {
    /// The cell that it takes the traveller to, if it is a move or a link.
    pub const fn destination(self) -> Option<Cell> {
        match self {
            Self::Move(to) | Self::Link { to, .. } => Some(to),
            Self::Wait(_) | Self::Use(_) => None,
        }
    }
}

impl From<Use> for Action {
    fn from(used: Use) -> Self {
        Self::Use(used)
    }
}

/// Actions as they are stored: a straight run of moves is one leg, however long.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leg {
    Run(Heading, u32),
    /// Anything but a move to an adjacent cell.
    Other(Action),
}

/// A start, the actions from there, and their two measures.
///
/// [`check::plan`](crate::check::plan) replays one.
///
/// ```
/// # use inroad::{Planner, Query, Rules, World};
/// let world = World::from_text("S.+G", Rules::default())?;
/// let plan = Planner::new().route(&world, &Query::new())?.plan.unwrap();
/// let text = "effort 1, time 3: start on (0, 0), east 1, use tool 0 at (2, 0), east 2";
/// assert_eq!((plan.cells().count(), plan.to_string()), (4, text.into()));
/// # Ok::<(), inroad::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    start: Cell,
    end: Cell,
    legs: Vec<Leg>,
    effort: u64,
    time: Cost,
    /// The cells of its straight line, and the time of that.
    line: Option<Box<(Vec<Cell>, Cost)>>,
}

impl Plan {
    /// A plan from elsewhere, with the measures that it claims. Nothing is checked.
    pub fn new(
        start: Cell,
        actions: impl IntoIterator<Item = Action>,
        effort: u64,
        time: Cost,
    ) -> Self {
        let mut writer = PlanWriter::new(start, 0);
        actions.into_iter().for_each(|action| writer.push(action));
        writer.finish(effort, time)
    }

    /// The cell on which it begins.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The cell on which it ends.
    pub fn end(&self) -> Cell {
        self.end
    }

    /// The sum of the effort of its uses.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// The ticks from its departure to its end.
    pub fn time(&self) -> Cost {
        self.time
    }

    /// Its effort or its time.
    pub fn cost(&self, measure: Measure) -> Cost {
        match measure {
            Measure::Effort => self.effort.into(),
            Measure::Time => self.time,
        }
    }

    /// Its actions, in order.
    pub fn actions(&self) -> impl Iterator<Item = Action> + '_ {
        let mut here = self.start;
        let repeats = |leg: &Leg| if let Leg::Run(_, steps) = *leg { steps as usize } else { 1 };
        let singles = self.legs.iter().flat_map(move |leg| std::iter::repeat_n(leg, repeats(leg)));
        singles.map(move |leg| {
            let action = match *leg {
                Leg::Run(heading, _) => Action::Move(here.step(heading)),
                Leg::Other(action) => action,
            };
            here = action.destination().unwrap_or(here);
            action
        })
    }

    /// The cells that it stands on, in order, from the start.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        std::iter::once(self.start).chain(self.actions().filter_map(Action::destination))
    }

    /// Its uses of tools, in order.
    pub fn uses(&self) -> impl Iterator<Item = Use> + '_ {
        self.legs.iter().filter_map(|leg| match *leg {
            Leg::Other(Action::Use(used)) => Some(used),
            _ => None,
        })
    }

    /// With [`smooth`](crate::Query::smooth), some of its cells, from its first to its last. A unit
    /// that goes straight from each centre to the next keeps to plain ground, and misses no wait,
    /// use, link, item or stop.
    ///
    /// ```
    /// # use inroad::{Cell, Planner, Query, Rules, World};
    /// let world = World::from_text("S....\n.....\n.....\n....G", Rules::default())?;
    /// let plan = Planner::new().route(&world, &Query::new().smooth(true))?.plan.unwrap();
    /// assert_eq!(plan.line(), Some(&[Cell::new(0, 0), Cell::new(4, 3)][..]));
    /// assert_eq!((plan.time(), plan.line_time()), (7.into(), Some(5.into())));
    /// # Ok::<(), inroad::Error>(())
    /// ```
    pub fn line(&self) -> Option<&[Cell]> {
        self.line.as_deref().map(|(cells, _)| &cells[..])
    }

    /// Its time along its [line](Self::line). A planner gives none that is above its own time.
    pub fn line_time(&self) -> Option<Cost> {
        self.line.as_deref().map(|&(_, time)| time)
    }

    /// The same plan with a line, and the time that this claims. Nothing is checked.
    #[must_use]
    pub fn with_line(self, cells: Vec<Cell>, time: Cost) -> Self {
        Self { line: Some(Box::new((cells, time))), ..self }
    }

    pub(crate) fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// Its straight runs of moves, in order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Heading, u32)> + '_ {
        self.legs.iter().filter_map(|leg| match *leg {
            Leg::Run(heading, steps) => Some((heading, steps)),
            Leg::Other(_) => None,
        })
    }

    /// Lets `replace` put another walk between the same cells in place of each unbroken series of
    /// runs. It is given their first cell, and returns how many of the legs it has used.
    pub(crate) fn with_walks_replaced(
        mut self,
        mut replace: impl FnMut(Cell, &mut [Leg]) -> usize,
    ) -> Self {
        let (mut here, mut first, mut kept) = (self.start, 0, 0);
        while first < self.legs.len() {
            let (from, mut end) = (here, first);
            while let Some(&Leg::Run(heading, steps)) = self.legs.get(end) {
                (here, end) = (here.run(heading, steps), end + 1);
            }
            let used = match self.legs[first] {
                Leg::Run(..) if end - first > 1 => replace(from, &mut self.legs[first..end]),
                Leg::Other(Action::Move(to) | Action::Link { to, .. }) => {
                    here = to;
                    1
                }
                _ => 1,
            };
            if kept < first {
                self.legs.copy_within(first..first + used, kept);
            }
            (first, kept) = (end.max(first + 1), kept + used);
        }
        self.legs.truncate(kept);
        self
    }

    pub(crate) fn with_time(self, time: Cost) -> Self {
        Self { time, ..self }
    }
}

/// One line, in which a straight run of moves is its direction and length.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "effort {}, time {}: start on {}", self.effort, self.time, self.start)?;
        self.legs.iter().try_for_each(|leg| match *leg {
            Leg::Run(heading, steps) => write!(f, ", {} {steps}", heading.name()),
            Leg::Other(Action::Move(to)) => write!(f, ", move to {to}"),
            Leg::Other(Action::Link { link, to }) => write!(f, ", take link {link} to {to}"),
            Leg::Other(Action::Wait(ticks)) => write!(f, ", wait {ticks}"),
            Leg::Other(Action::Use(Use { tool, at, aim })) => {
                write!(f, ", use tool {tool} at {at}")?;
                if aim == at { Ok(()) } else { write!(f, " aimed at {aim}") }
            }
        })
    }
}

/// Collects the actions of a [`Plan`].
#[derive(Debug)]
pub(crate) struct PlanWriter {
    start: Cell,
    here: Cell,
    legs: Vec<Leg>,
}

impl PlanWriter {
    /// A writer with room for so many legs.
    pub fn new(start: Cell, legs: usize) -> Self {
        Self { start, here: start, legs: Vec::with_capacity(legs) }
    }

    /// The cell that the actions so far end on.
    pub fn here(&self) -> Cell {
        self.here
    }

    #[inline]
    pub fn run(&mut self, heading: Heading, steps: u32) {
        self.here = self.here.run(heading, steps);
        match self.legs.last_mut() {
            _ if steps == 0 => {}
            Some(Leg::Run(last, length)) if *last == heading => *length += steps,
            _ => self.legs.push(Leg::Run(heading, steps)),
        }
    }

    #[inline]
    pub fn push(&mut self, action: Action) {
        if let Action::Move(to) = action
            && let Some(heading) = Heading::between(self.here, to)
        {
            return self.run(heading, 1);
        }
        self.here = action.destination().unwrap_or(self.here);
        self.legs.push(Leg::Other(action));
    }

    pub fn finish(self, effort: u64, time: Cost) -> Plan {
        Plan { start: self.start, end: self.here, legs: self.legs, effort, time, line: None }
    }
}
