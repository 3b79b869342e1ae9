//! The few places around which a plan's time is bounded: where it must go, and where it restocks.

use super::relaxed_times::{Crossings, RelaxedTimes};
use crate::graph::{Weight, item_bit};
use crate::model::{Cell, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::state::{Collected, States};
use crate::task::Task;

/// With more crossings than this, a limit seldom lengthens a leg.
const MOST_CROSSINGS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Goal,
    Waypoint(usize),
    Visit,
    /// An item without which some other errand is out of reach.
    Key(u8),
    /// One more use of the scarce tool. Only these may be left out of a plan.
    Supply,
}

#[derive(Debug)]
pub(super) struct Errand {
    pub purpose: Purpose,
    /// Any one of them will do.
    pub cells: Vec<Cell>,
    /// A bit for each errand that must be done no later.
    pub after: usize,
}

impl Errand {
    fn new(purpose: Purpose, cells: &[Cell]) -> Self {
        Self { purpose, cells: cells.to_vec(), after: 0 }
    }

    pub fn is_done(&self, states: &States, collected: &Collected) -> bool {
        match self.purpose {
            Purpose::Goal => false,
            Purpose::Waypoint(position) => collected.waypoints > position,
            Purpose::Key(item) => collected.keys >> item & 1 == 1,
            Purpose::Visit | Purpose::Supply => states.has_taken(collected, self.cells[0]),
        }
    }
}

#[derive(Debug)]
pub(super) struct Errands {
    /// The goal is the last.
    pub all: Vec<Errand>,
    /// The scarce tool, and its uses once every supply is taken.
    pub crossings: Option<Crossings>,
    /// Its uses with no supply taken.
    pub initial_uses: usize,
}

impl Errands {
    /// Chooses at most `most` beside the goal. To leave one out only weakens the bound.
    pub fn choose(meter: &mut Meter, task: &Task, most: usize) -> Result<Self, Stop> {
        let mut all = Vec::new();
        for (position, waypoint) in task.waypoints().iter().enumerate().take(most) {
            let errand = Errand::new(Purpose::Waypoint(position), waypoint.cells());
            all.push(Errand { after: (1 << position) - 1, ..errand });
        }
        let count = (most - all.len()).min(task.visits.len());
        let spaced = (0..count).map(|visit| task.visits[visit * task.visits.len() / count]);
        all.extend(spaced.map(|cell| Errand::new(Purpose::Visit, &[cell])));
        let goal = Errand::new(Purpose::Goal, task.goal().map_or(&[], |goal| goal.cells()));

        // A key that is added is asked in its turn which keys it lies behind.
        let mut asked = 0;
        keys_before(meter, task, &goal.cells, &mut all, most)?;
        while asked < all.len() {
            let cells = all[asked].cells.clone();
            all[asked].after |= keys_before(meter, task, &cells, &mut all, most)?;
            asked += 1;
        }
        let required = (1 << all.len()) - 1;

        let (mut crossings, mut initial_uses) = (None, 0);
        if let Some((tool, uses, supplies)) = scarce_tool(task)
            && uses + supplies.len() <= MOST_CROSSINGS
            && all.len() + supplies.len() <= most
        {
            (crossings, initial_uses) =
                (Some(Crossings { tool, most: uses + supplies.len() }), uses);
            all.extend(supplies.iter().map(|&cell| Errand::new(Purpose::Supply, &[cell])));
        }
        all.push(Errand { after: required, ..goal });
        Ok(Self { all, crossings, initial_uses })
    }
}

/// Adds the keys without which none of some cells can be reached, and gives a bit for each.
fn keys_before(
    meter: &mut Meter,
    task: &Task,
    cells: &[Cell],
    all: &mut Vec<Errand>,
    most: usize,
) -> Result<usize, Stop> {
    let (grid, mut before) = (&task.grid, 0);
    let by_links = grid.links.map_or(0, |links| links.needs());
    let needed =
        grid.terrains_present().fold(by_links, |all, terrain| all | item_bit(terrain.needs));
    for item in ones(needed & !task.items_held()).map(|item| item as u8) {
        let ends = cells.iter().map(|&cell| (cell, Weight::ZERO));
        let times = meter.scoped(|meter| RelaxedTimes::new(meter, grid, ends, None, Some(item)))?;
        if times.least(grid, &task.sources, 0).is_finite() {
            continue;
        }
        let known = all.iter().position(|errand| errand.purpose == Purpose::Key(item));
        if known.is_none() && all.len() == most {
            continue;
        }
        before |= 1 << known.unwrap_or(all.len());
        if known.is_none() {
            all.push(Errand::new(Purpose::Key(item), &givers(task, item)));
        }
    }
    Ok(before)
}

/// A one-cell tool that runs out, its uses at the start, and the cells that each give one more.
fn scarce_tool(task: &Task) -> Option<(usize, usize, Vec<Cell>)> {
    let tools = &task.grid.tools;
    (0..tools.len()).filter(|&tool| !tools[tool].is_wide()).find_map(|tool| {
        let limits = task.limits.iter().filter(|limit| limit.binds(tool));
        let budget = task.order.max_effort.checked_div(tools[tool].effort);
        let most = limits.map(|limit| limit.capacity.into()).chain(budget).min();
        let few = |uses: u64| (uses <= MOST_CROSSINGS as u64).then_some(uses as usize);
        most.and_then(few).map(|uses| (tool, uses, Vec::new())).or_else(|| {
            let item = tools[tool].spends?;
            Some((tool, few(task.holding[usize::from(item)].into())?, givers(task, item)))
        })
    })
}

fn givers(task: &Task, item: u8) -> Vec<Cell> {
    task.grid.cells().filter(|&cell| task.grid.terrain(cell).gives == Some(item)).collect()
}
