//! Lower bounds on the effort and time between a position and the goal, or the starts.

use super::actions::{Actions, State};
use super::cuts::Cuts;
use super::walks;
use crate::graph::{Dijkstra, Grid, Score, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Task};

/// So many of the last targets get a table each.
const MOST_TABLES: usize = 8;

/// The default has no tables, and goes by the distance on an empty map.
#[derive(Debug, Default)]
pub(super) struct Bounds {
    /// By index, the time on a map whose doors, locks and schedules are all open: to the goal, to the
    /// last waypoint and on from there, and so on. For a field, it is the time from the starts.
    times: Vec<Vec<Weight>>,
    cuts: Option<Cuts>,
}

impl Bounds {
    pub fn to_goal(meter: &mut Meter, task: &Task) -> Result<Self, Stop> {
        let (grid, mut times) = (&task.grid, Vec::<Vec<Weight>>::new());
        for target in task.targets.iter().rev().take(MOST_TABLES) {
            let onward = |cell| times.last().map_or(Weight::ZERO, |next| next[grid.index(cell)]);
            times.push(relaxed_times(meter, grid, (target.cells(), &onward), true)?);
        }
        let goal = task.goal().filter(|_| has_cuts(task));
        let cuts = goal.map(|goal| Cuts::new(meter, grid, goal.cells(), true)).transpose()?;
        Ok(Self { times, cuts })
    }

    pub fn from_starts(meter: &mut Meter, task: &Task) -> Result<Self, Stop> {
        let times = relaxed_times(meter, &task.grid, (&task.sources, &|_| Weight::ZERO), false)?;
        let cuts = has_cuts(task).then(|| Cuts::new(meter, &task.grid, &task.sources, false));
        Ok(Self { times: vec![times], cuts: cuts.transpose()? })
    }

    /// Makes it ready for another search.
    pub fn forget_travellers(&mut self) {
        self.cuts.iter_mut().for_each(Cuts::forget_travellers);
    }

    /// The least that it takes to finish from a state, unless that cannot be done.
    #[inline]
    pub fn ahead(
        &mut self,
        meter: &mut Meter,
        actions: &Actions,
        state: &State,
    ) -> Result<Option<Score>, Stop> {
        let (task, index) = (actions.task, actions.task.grid.index(state.position));
        let left = task.waypoints().len() - actions.states.collected(state.traveller).waypoints;
        let time = match self.times.get(left).or(self.times.last()) {
            Some(times) => times[index],
            None if task.has(Feature::Ice) => Weight::ZERO,
            None => task.targets[task.waypoints().len()].time_from(&task.grid, state.position),
        };
        if !time.is_finite() {
            return Ok(None);
        }
        if task.has(Feature::Blocks) {
            return Ok(actions.blocks.pushes_left(state.blocks).map(|pushes| Score {
                effort: pushes.into(),
                time: time.max(actions.blocks.time_of_pushes(state.blocks, state.position, pushes)),
            }));
        }
        let uses = match &mut self.cuts {
            Some(cuts) => cuts.ahead(meter, &actions.states, state.traveller, index)?,
            None => Score::default(),
        };
        Ok(Some(uses.delayed(time)))
    }

    /// The least that a plan from the starts takes to the position with this index.
    pub fn behind(&self, index: usize) -> Score {
        let uses = self.cuts.as_ref().map(|cuts| cuts.all_before(index));
        uses.unwrap_or_default().delayed(self.times[0][index])
    }
}

/// A block may do in place of a use.
fn has_cuts(task: &Task) -> bool {
    task.has(Feature::Tools) && !task.has(Feature::Blocks)
}

/// The time of the moves and links from some positions, each with a time of its own, or to them.
fn relaxed_times(
    meter: &mut Meter,
    grid: &Grid,
    (sources, time_at): (&[Cell], &dyn Fn(Cell) -> Weight),
    backward: bool,
) -> Result<Vec<Weight>, Stop> {
    let mut search = Dijkstra::default();
    search.reset(meter, grid.nodes())?;
    for &cell in sources.iter().filter(|&&cell| grid.may_fit(cell)) {
        search.relax(meter, grid.index(cell), time_at(cell), ())?;
    }
    walks::spread(meter, (grid, backward), &mut search, &mut |_, _, _| Ok(true))?;
    Ok(search.into_distances(grid.nodes()))
}
