//! Whether there is any plan, and where one can go, decided on a graph of rooms.
//!
//! It takes items and tools that run out, on maps where every step can be taken back and time is no
//! object. Walking is then free, so the traveller may as well pick up all that is in reach, and the
//! only choices are which passages to dig. The search over those is exponential in the rooms, but
//! does not grow with the map.
//!
//! **When it is exact.** What it finds can always be done. It misses a plan only if that digs one
//! tunnel to three rooms, or with two tools. The [graph](graph::PassageGraph) marks the rooms
//! near which that is possible, and nothing is ruled out if one of those is reached.

mod graph;
mod plan;
mod search;

use graph::PassageGraph;
use search::Search;

use crate::collections::BitSet;
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{MoveKinds, Weight};
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, PartialField, Task, features};

/// The exact search takes over from one that is longer than this.
const MOST_STEPS: u64 = 2_000_000;

#[derive(Debug, Default)]
pub(crate) struct Passages;

impl Strategy for Passages {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Passages,
            reason: "what can be reached depends only on which passages between rooms are dug",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: features! {
                Route, Tradeoffs, Reach, Diagonals, UnequalSteps, CornerCutting, Ring, WideIds,
                CellSize, MeanTimes, VariedTimes, Penalties, NotPlain, Items, Tools, SeveralTools, WideTools,
                ToolTimes, VariedEfforts, UseLimits, Waypoints, Visits, SeveralStarts, SeveralGoals,
                LeastEffort, LeastTime, EffortBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if incumbent.best().is_some() {
            return Ok(Outcome::Declined);
        }
        with_graph(&mut context.meter, task, |meter, graph| {
            let Some(targets) = graph.targets() else { return Ok(Outcome::Open) };
            let mut search = Search::new(task, graph);
            let is_done = |rooms: u64| targets.iter().all(|target| target & rooms != 0);
            let Some(end) = search.run(meter, is_done)? else {
                return Ok(Outcome::proven_if(search.reached & graph.unsure == 0));
            };
            // The plan wanders, so it would be of no help in finding the best.
            if meter.wants_any_plan()
                && let Some(plan) = plan::follow(meter, task, graph, search.history(end))?
            {
                incumbent.add(plan);
            }
            Ok(Outcome::Open)
        })
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        // The flood before this has left open all that might be reached.
        let Some(open) = &mut field.open else { return Ok(Outcome::Declined) };
        with_graph(&mut context.meter, task, |meter, graph| {
            let (grid, mut search) = (&task.grid, Search::new(task, graph));
            search.run(meter, |_| false)?;
            let mut reach = |index: usize| {
                open.remove(index);
                field.values[index] = Weight::ZERO;
            };
            let is_reached = |room: usize| search.reached >> room & 1 == 1;
            let walked = grid.cells().filter(|&cell| graph.room(cell).is_some_and(is_reached));
            walked.for_each(|cell| reach(grid.index(cell)));
            let dug = graph
                .digs
                .iter()
                .filter(|dig| dig.uses <= search.most_uses(dig.room, dig.placement.tool));
            dug.for_each(|dig| reach(grid.index(dig.cell)));
            if search.reached & graph.unsure == 0 {
                // A passage may be a head start toward a cell that is near both of its ends.
                let is_near_two =
                    |index| (graph.rooms_near(index) & search.reached).count_ones() > 1;
                let is_open = |index| open.contains(index) && is_near_two(index);
                *open = BitSet::from_fn(meter, grid.area(), is_open)?;
            }
            Ok(Outcome::proven_if(open.iter().next().is_none()))
        })
    }
}

fn with_graph(
    meter: &mut Meter,
    task: &Task,
    solve: impl FnOnce(&mut Meter, &PassageGraph) -> Attempt,
) -> Attempt {
    const MOST_AREA: usize = 1 << 16;
    let suits = task.has_errands() && task.has(Feature::Tools) && task.grid.area() <= MOST_AREA;
    if !(suits && is_reversible(task)) {
        return Ok(Outcome::Declined);
    }
    let result = meter.hard(MOST_STEPS, |meter| match PassageGraph::new(meter, task)? {
        Some(graph) => solve(meter, &graph),
        None => Ok(Outcome::Declined),
    });
    if result == Err(Stop::Work) { Ok(Outcome::Open) } else { result }
}

/// Whether a cell that could be entered once always can: no key to a lock is ever spent.
fn is_reversible(task: &Task) -> bool {
    let is_spent = |item| task.grid.tools.iter().any(|tool| tool.spends == Some(item));
    task.tools_make_plain()
        && !task.grid.terrains_present().any(|terrain| terrain.needs.is_some_and(is_spent))
}
