//! Best-first search over the true state: cell, clock, items, stops and changes. It is right for
//! every mix of rules, and may take exponential time.
//!
//! What keeps it small, none of which loses a best plan:
//!
//! - It moves between points of interest, by [legs](legs) that are measured once.
//! - A use is put off until its hole is entered, where the rules allow that, and is dropped if the
//!   same cell was reached as well without it.
//! - An [outlook](outlook) bounds the effort to come, and a [compass](compass) the time.
//! - One label stands for all [repeats](timing) of an arrival on a scheduled cell.

mod chart;
mod compass;
mod expand;
mod frontier;
mod legs;
mod outlook;
mod placements;
mod state;
mod timing;
mod trace;
mod zones;

use chart::Chart;
use compass::Compass;
use expand::{Search, Style};
use legs::Legs;
use outlook::Outlook;
use placements::Placements;
use zones::Zones;

use crate::model::{Cell, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Incumbent, Score, Task};

/// The steps after which the search for a proof stops to look for any good plan.
const FIRST_TRY: u64 = 1_000_000;
/// The most steps of any other search that may come to nothing.
const LONG_TRY: u64 = 40_000_000;
/// How a search ends that [wants any plan](Meter::wants_any_plan) and has one: `Ok` would claim a
/// proof. Only `why_not` wants that, and it reports no stop for a route that has a plan.
const SATISFIED: Stop = Stop::Work;

/// Improves `incumbent` until they are proven, or a limit is met.
pub(crate) fn route(meter: &mut Meter, task: &Task, incumbent: &mut Incumbent) -> Result<(), Stop> {
    let mut guides = Guides::new(task);
    guides.survey(meter)?;
    if meter.wants_any_plan() {
        if incumbent.best().is_none() {
            attempt(meter, &mut guides, incumbent, Style::Hasty(task.order.max_effort), LONG_TRY)?;
        }
        if incumbent.best().is_some() {
            return Err(SATISFIED);
        }
    } else if attempt(meter, &mut guides, incumbent, Style::Thorough, FIRST_TRY)? {
        return Ok(());
    }
    let least_effort = incumbent.bound();
    if task.order.first() == Measure::Effort
        && incumbent.best().is_none_or(|best| best.effort > least_effort)
    {
        attempt(meter, &mut guides, incumbent, Style::Hasty(least_effort), LONG_TRY)?;
    }
    if incumbent.best().is_none() && !meter.wants_any_plan() {
        attempt(meter, &mut guides, incumbent, Style::Hasty(task.order.max_effort), LONG_TRY)?;
    }
    search(&mut guides, meter, incumbent, Style::Thorough)
}

/// Searches for about as long as one look at each cell would take. Returns whether that was enough.
pub(crate) fn route_nearby(
    meter: &mut Meter,
    task: &Task,
    incumbent: &mut Incumbent,
) -> Result<bool, Stop> {
    let steps = (4 * task.grid.area() as u64).min(LONG_TRY);
    attempt(meter, &mut Guides::new(task), incumbent, Style::Thorough, steps)
}

/// Calls `settle` for each cell with a plan, first with the best, until it returns that it is done.
pub(crate) fn field(
    meter: &mut Meter,
    task: &Task,
    mut settle: impl FnMut(Cell, Score) -> bool,
) -> Result<(), Stop> {
    let (mut guides, mut incumbent) = (Guides::new(task), Incumbent::new(task.order));
    let mut search = Search::start(&mut guides, meter, &mut incumbent, Style::Thorough)?;
    while let Some(turn) = search.frontier.pop() {
        let label = search.frontier.label(turn.id);
        if settle(label.cell, label.score) {
            return Ok(());
        }
        search.expand(turn)?;
    }
    if search.cut_short { Err(Stop::Work) } else { Ok(()) }
}

/// Returns whether the search ended within so many steps.
fn attempt(
    meter: &mut Meter,
    guides: &mut Guides,
    incumbent: &mut Incumbent,
    style: Style,
    steps: u64,
) -> Result<bool, Stop> {
    match meter.hard(steps, |meter| search(guides, meter, incumbent, style)) {
        Err(Stop::Work) => Ok(false),
        result => result.map(|()| true),
    }
}

fn search(
    guides: &mut Guides,
    meter: &mut Meter,
    incumbent: &mut Incumbent,
    style: Style,
) -> Result<(), Stop> {
    let task = guides.task;
    let mut search = Search::start(guides, meter, incumbent, style)?;
    while let Some(turn) = search.frontier.pop() {
        if style == Style::Thorough && !search.cut_short {
            search.incumbent.raise_bound((turn.key >> 64) as u64);
        }
        let best = search.incumbent.best();
        let beyond = |best| turn.key >= task.order.key(best) && task.order.is_done(best, turn.key);
        if style == Style::Thorough && best.is_some_and(beyond) || search.incumbent.meet_bound() {
            break;
        }
        let label = search.frontier.label(turn.id);
        if search.least_score(&label, 0).is_none() {
            continue;
        }
        let stops_made = search.states.gains[label.gains].stops == task.stops().len();
        if stops_made && task.goal().is_some_and(|goal| goal.contains(label.cell)) {
            let plan = search.plan(turn.id)?;
            search.incumbent.add(plan);
            if style != Style::Thorough {
                break;
            }
        } else {
            search.expand(turn)?;
        }
    }
    // What lies past the horizon is slower than any plan found, but may take less effort.
    let beaten = search
        .incumbent
        .best()
        .is_some_and(|best| task.order.first() == Measure::Time || best.effort == 0);
    if search.cut_short && !beaten { Err(Stop::Work) } else { Ok(()) }
}

/// What one search learns about the map that the next can use.
struct Guides<'t> {
    task: &'t Task<'t>,
    uses_can_wait: bool,
    /// Whether most changes can be forgotten, because no plan needs to come back to them.
    forgets: bool,
    common_period: u64,
    placements: Placements<'t>,
    compass: Compass<'t>,
    legs: Option<Legs<'t>>,
    outlook: Option<Outlook<'t>>,
}

impl<'t> Guides<'t> {
    fn new(task: &'t Task) -> Self {
        let uses_can_wait = task.uses_can_wait();
        Self {
            task,
            uses_can_wait,
            forgets: uses_can_wait
                && task.tools_agree()
                && !task.has_errands()
                && !task.has_wide_tool(),
            common_period: timing::common_period(task),
            placements: Placements::new(task),
            compass: Compass::new(task),
            legs: None,
            outlook: None,
        }
    }

    fn survey(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let task = self.task;
        self.compass.survey(meter)?;
        if !self.uses_can_wait || self.forgets {
            return Ok(());
        }
        let zones = Zones::survey(meter, task)?;
        self.legs = (!task.order.waits && zones.suit_legs()).then(|| Legs::new(task));
        if !task.grid.tools.is_empty() {
            let chart = Chart::draw(meter, task, zones, &mut self.placements)?;
            self.outlook = chart.map(|chart| Outlook::new(task, chart));
        }
        Ok(())
    }

    fn initial_prospect(&mut self, meter: &mut Meter, start: Cell) -> Result<u32, Stop> {
        let index = self.task.grid.index(start);
        self.outlook.as_mut().map_or(Ok(0), |outlook| outlook.initial(meter, index))
    }

    #[inline]
    fn prospect_after(
        &mut self,
        meter: &mut Meter,
        prospect: u32,
        placement: u32,
    ) -> Result<u32, Stop> {
        self.outlook
            .as_mut()
            .map_or(Ok(0), |outlook| outlook.after(meter, prospect, outlook.breach(placement)))
    }

    /// A lower bound on the effort to come, or [`outlook::HOPELESS`].
    #[inline]
    fn effort_ahead(
        &mut self,
        meter: &mut Meter,
        prospect: u32,
        allowance: u64,
    ) -> Result<u64, Stop> {
        self.outlook.as_mut().map_or(Ok(0), |outlook| outlook.bound(meter, prospect, allowance))
    }
}
