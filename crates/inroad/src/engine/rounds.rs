//! One A* for each number of uses, as in the RAPTOR algorithm for timetables.
//!
//! **Takes** trade-offs, and the best route by one measure within a budget of the other, where all
//! tools take the same effort and no terrain has a rule but its time.
//!
//! **Method.** Each cell keeps its least time so far. Round `k` starts from the uses that the cells
//! of round `k - 1` can make, and walks on wherever that arrives sooner than fewer uses did. It ends
//! at the goal, or where nothing could beat the fastest plan so far.
//!
//! **Cost.** One visit for each label that the label search would settle, but with no lists to
//! compare, and memory for the map and a few rounds rather than for all labels.
//!
//! **Why it is exact.** It is the label search, in the order of effort. An earlier label of a cell
//! never has more effort, so it dominates a later one just if it is no slower.

use super::labels::{Crossings, Move, Pricing, Relaxed};
use crate::collections::{Key, Scratch, Ties};
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Dijkstra, Score, Targets, Weight};
use crate::model::{Cell, Heading, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, Outline, Task, features};

/// Depth first across a plateau, the next cell is mostly in the cache.
const TIES: Ties = Ties::Newest;

/// The last move of a way, and the position of the trail before it. The starts have none.
type Trail = Option<(u32, Move)>;

#[derive(Debug, Clone, Copy)]
struct Arrival {
    cell: Cell,
    time: Weight,
    trail: Trail,
}

/// A use and the step into its aim, which wait for the next round.
#[derive(Debug, Clone, Copy)]
struct Aim {
    cell: Cell,
    time: Weight,
    parent: u32,
    tool: u8,
    heading: Heading,
}

#[derive(Debug, Default)]
pub(crate) struct Rounds {
    /// A node for each cell, by the least time of a plan through it.
    arrivals: Dijkstra<Arrival>,
    /// For each tool and cell, the least time of an aim there, changed so that zero means infinite.
    aim_times: Scratch<u64>,
    aims: Vec<Aim>,
    /// One for each settled arrival that may still be on a plan, each after its parent.
    trails: Vec<Trail>,
    labels: Relaxed,
}

impl Strategy for Rounds {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Rounds,
            reason: "every use takes the same effort, so search once for each number of uses",
            supports: features! {
                Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, Ring, VariedTimes,
                NotPlain, Tools, SeveralTools, WideTools, ToolTimes, SeveralStarts, SeveralGoals,
                LeastEffort, LeastTime, EffortBudget, TimeBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        /// On fewer cells, the label search is never slow.
        const LARGE_MAP: u64 = 1 << 14;
        let (order, area) = (&task.order, task.grid.area() as u64);
        match order.first() {
            _ if !task.has(Feature::Tools) => Ok(Outcome::Declined),
            Measure::Effort if order.front || order.max_time.is_finite() => {
                self.search(&mut context.meter, task, incumbent)
            }
            Measure::Time if task.has(Feature::EffortBudget) && area >= LARGE_MAP => {
                // In the order of time, a search heads straight for the goal if the budget is ample.
                let probe = |context: &mut Context| self.labels.route(context, task, incumbent);
                let probed = context.attempt_for(8 * area, probe);
                probed.unwrap_or_else(|| self.search(&mut context.meter, task, incumbent))
            }
            _ => Ok(Outcome::Declined),
        }
    }
}

impl Rounds {
    fn search(&mut self, meter: &mut Meter, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let (order, is_by_effort) = (&task.order, task.order.first() == Measure::Effort);
        self.arrivals.reset(meter, task.grid.area())?;
        self.arrivals.clear_queue(TIES);
        self.aim_times.reset(meter, task.grid.area() * task.grid.tools.len())?;
        self.aims.clear();
        self.trails.clear();
        // If a plan is known to take the least effort, only faster ones are still wanted.
        let easiest = incumbent
            .best()
            .filter(|best| order.front && Weight::whole(best.effort) == incumbent.bound());
        let mut search = Search {
            memory: self,
            meter,
            task,
            goal: &task.targets[0],
            floor: Weight::ZERO,
            best: easiest.map_or(Weight::INFINITE, |easiest| easiest.time),
        };
        for &cell in &task.sources {
            search.offer(Arrival { cell, time: Weight::ZERO, trail: None })?;
        }
        let (mut crossings, mut scores) = (Crossings::new(task, Pricing::Relaxed), Vec::new());
        let (mut effort, mut compacted) = (0, 0);
        loop {
            if is_by_effort && scores.is_empty() {
                incumbent.raise_bound(Weight::whole(effort));
            }
            if let Some(end) = search.walk()? {
                search.best = end.time;
                scores.push(Score { effort, time: end.time });
                incumbent.add_outline(task, &search.outline(end)?);
            }
            effort += task.grid.tools[0].effort;
            let is_done = is_by_effort && !order.front && !scores.is_empty();
            if is_done || search.memory.aims.is_empty() || effort > order.max_effort {
                return Ok(Outcome::proven_if(
                    scores.iter().all(|&score| incumbent.rules_out(score)),
                ));
            }
            if search.memory.trails.len() > 2 * compacted {
                compacted = search.memory.compact(search.meter)?;
            }
            search.make_uses(&mut crossings)?;
        }
    }

    #[inline]
    fn aim_time(&self, slot: usize) -> Weight {
        Weight::from_bits(u128::from(self.aim_times[slot]) ^ Weight::INFINITE.to_bits())
    }

    /// Drops the trails that lead to no waiting aim. Returns how many are left.
    fn compact(&mut self, meter: &mut Meter) -> Result<usize, Stop> {
        meter.tick(self.trails.len() as u64)?;
        // First whether each trail is needed, and then where it has moved.
        let mut places = meter.scoped(|meter| meter.zeroed::<u32>(self.trails.len()))?;
        self.aims.iter().for_each(|aim| places[aim.parent as usize] = 1);
        for (position, trail) in self.trails.iter().enumerate().rev() {
            if let Some((parent, _)) = *trail {
                places[parent as usize] |= places[position];
            }
        }
        let mut kept = 0;
        for position in 0..self.trails.len() {
            let is_needed = std::mem::replace(&mut places[position], kept);
            self.trails[kept as usize] =
                self.trails[position].map(|(parent, last)| (places[parent as usize], last));
            kept += is_needed;
        }
        self.trails.truncate(kept as usize);
        self.aims.iter_mut().for_each(|aim| aim.parent = places[aim.parent as usize]);
        Ok(self.trails.len())
    }
}

struct Search<'s> {
    memory: &'s mut Rounds,
    meter: &'s mut Meter,
    task: &'s Task<'s>,
    goal: &'s Targets,
    /// The key of the arrival that this round settled last.
    floor: Weight,
    /// The time of the fastest plan so far.
    best: Weight,
}

impl Search<'_> {
    /// Whether a plan of this time is within the budget, and faster than those found.
    #[inline(always)]
    fn is_wanted(&self, time: Weight) -> bool {
        time <= self.task.order.max_time && time.is_less(self.best)
    }

    #[inline(always)]
    fn offer(&mut self, arrival: Arrival) -> Result<(), Stop> {
        let grid = &self.task.grid;
        let (index, least) =
            (grid.index(arrival.cell), arrival.time + self.goal.time_from(grid, arrival.cell));
        // Rounding must not put a key before the one that was settled last.
        let least = least.max(self.floor);
        if least.beats(self.memory.arrivals.distance(index)) && self.is_wanted(least) {
            self.memory.arrivals.relax(self.meter, index, least, arrival)?;
        }
        Ok(())
    }

    /// Settles the arrivals of a round, and notes their aims. Returns the first at the goal.
    fn walk(&mut self) -> Result<Option<Arrival>, Stop> {
        let grid = &self.task.grid;
        while let Some((_, key, here)) = self.memory.arrivals.settle(self.meter)? {
            self.floor = key;
            if self.goal.contains(here.cell) {
                return Ok(Some(here));
            }
            self.meter.tick(5)?;
            let parent = self.memory.trails.len() as u32;
            self.meter.push(&mut self.memory.trails, here.trail)?;
            let near = grid.node(here.cell);
            for &heading in grid.headings().iter().rev() {
                let Some(edge) = grid.edge(near, heading, false) else { continue };
                let cell = edge.far.cell;
                if edge.far.terrain.walkable {
                    let (time, trail) =
                        (here.time + grid.step_time(&edge), Some((parent, Move::Walk(heading))));
                    self.offer(Arrival { cell, time, trail })?;
                }
                for tool in edge.far.terrain.tools() {
                    let Some(edge) = edge.ending_on(grid.node_after(cell, Some(tool))) else {
                        continue;
                    };
                    let time = here.time + grid.tools[tool].time + grid.step_time(&edge);
                    let slot = tool * grid.area() + grid.index(cell);
                    if time.beats(self.memory.aim_time(slot)) {
                        *self.memory.aim_times.get_mut(slot) =
                            (time.to_bits() ^ Weight::INFINITE.to_bits()) as u64;
                        let aim = Aim { cell, time, parent, tool: tool as u8, heading };
                        self.meter.push(&mut self.memory.aims, aim)?;
                    }
                }
            }
        }
        Ok(None)
    }

    /// Begins the next round with the cells that the waiting aims lead to.
    fn make_uses(&mut self, crossings: &mut Crossings) -> Result<(), Stop> {
        let (grid, mut aims) = (&self.task.grid, std::mem::take(&mut self.memory.aims));
        self.memory.arrivals.clear_queue(TIES);
        self.floor = Weight::ZERO;
        for Aim { cell, time, parent, tool, heading } in aims.drain(..) {
            let (id, trail) =
                (usize::from(tool), |dx, dy| Some((parent, Move::Cross { tool, heading, dx, dy })));
            let is_best = self.memory.aim_time(id * grid.area() + grid.index(cell)) == time;
            if !is_best || !self.is_wanted(time + self.goal.time_from(grid, cell)) {
                continue;
            }
            self.offer(Arrival { cell, time, trail: trail(0, 0) })?;
            let landings = crossings.from(self.meter, id, cell)?;
            self.meter.tick(1 + landings.len() as u64)?;
            for landing in landings {
                let cell = cell.offset(landing.dx.into(), landing.dy.into());
                if grid.terrain(cell).changed_by(id) {
                    let trail = trail(landing.dx, landing.dy);
                    self.offer(Arrival { cell, time: time + landing.time, trail })?;
                }
            }
        }
        self.memory.aims = aims;
        Ok(())
    }

    fn outline(&mut self, end: Arrival) -> Result<Outline, Stop> {
        let (mut outline, mut trail) =
            (Outline { start: end.cell, segments: Vec::new() }, end.trail);
        while let Some((parent, last)) = trail {
            self.meter.reserve(&mut outline.segments, 1)?;
            outline.push(last.segment_to(outline.start));
            (outline.start, trail) =
                (last.start_from(outline.start), self.memory.trails[parent as usize]);
        }
        outline.segments.reverse();
        Ok(outline)
    }
}
