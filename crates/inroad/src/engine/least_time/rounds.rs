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

use crate::collections::{RadixHeap, Ties};
use crate::engine::labels::{Crossings, Move, Pricing};
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{
    Distances, Fate, MoveKinds, OpenList, Score, Space, Targets, Weight, best_first,
};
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
    memory: Memory,
    open: RadixHeap<Weight, Arrival>,
}

#[derive(Debug, Default)]
struct Memory {
    /// For each cell, the least time of a plan through it.
    keys: Distances,
    /// For each tool and cell, the least time of an aim there.
    aim_times: Distances,
    aims: Vec<Aim>,
    /// One for each settled arrival that may still be on a plan, each after its parent.
    trails: Vec<Trail>,
}

const PROFILE: Profile = Profile {
    engine: Engine::Rounds,
    reason: "every use takes the same effort, so search once for each number of uses",
    moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
    supports: features! {
        Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, Ring, WideIds, VariedTimes, Penalties,
        NotPlain, Tools, SeveralTools, WideTools, ToolTimes, SeveralStarts, SeveralGoals,
        LeastEffort, LeastTime, EffortBudget, TimeBudget,
    },
};

impl Strategy for Rounds {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let is_by_effort = task.order.first() == Measure::Effort;
        let has_two_measures = task.order.front || task.order.max_time.is_finite();
        if task.has(Feature::Tools) && is_by_effort && has_two_measures
            || is_by_time_on_large_map(task)
        {
            self.search(&mut context.meter, task, incumbent)
        } else {
            Ok(Outcome::Declined)
        }
    }
}

fn is_by_time_on_large_map(task: &Task) -> bool {
    /// On fewer cells, the label search is never slow.
    const LARGE_MAP: usize = 1 << 14;
    task.order.first() == Measure::Time
        && task.has(Feature::EffortBudget)
        && task.grid.area() >= LARGE_MAP
}

impl Rounds {
    /// The steps that the label search should get first, if this one takes the task. In the order of
    /// time, that search heads straight for the goal if the budget of effort is ample.
    pub fn head_start(task: &Task) -> Option<u64> {
        (is_by_time_on_large_map(task) && PROFILE.takes(task)).then(|| 8 * task.grid.area() as u64)
    }

    fn search(&mut self, meter: &mut Meter, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let (order, is_by_effort) = (&task.order, task.order.first() == Measure::Effort);
        let Self { memory, open } = self;
        memory.keys.reset(meter, task.grid.area())?;
        memory.aim_times.reset(meter, task.grid.area() * task.grid.tools.len())?;
        memory.aims.clear();
        memory.trails.clear();
        open.reset(TIES);
        // If a plan is known to take the least effort, only faster ones are still wanted.
        let easiest = incumbent
            .best()
            .filter(|best| order.front && Weight::whole(best.effort) == incumbent.bound());
        let mut search = Round {
            memory,
            task,
            goal: &task.targets[0],
            floor: Weight::ZERO,
            best: easiest.map_or(Weight::INFINITE, |easiest| easiest.time),
        };
        for &cell in &task.sources {
            search.offer(meter, open, Arrival { cell, time: Weight::ZERO, trail: None })?;
        }
        let (mut crossings, mut scores) = (Crossings::new(task, Pricing::Relaxed), Vec::new());
        let (mut effort, mut compacted) = (0, 0);
        loop {
            if is_by_effort && scores.is_empty() {
                incumbent.raise_bound(Weight::whole(effort));
            }
            if let Some((_, end)) = best_first(meter, &mut search, open)? {
                search.best = end.time;
                scores.push(Score { effort, time: end.time });
                incumbent.add_outline(task, &search.outline(meter, end)?);
            }
            effort += task.grid.tools[0].effort;
            let is_done = is_by_effort && !order.front && !scores.is_empty();
            if is_done || search.memory.aims.is_empty() || effort > order.max_effort {
                return Ok(Outcome::proven_if(
                    scores.iter().all(|&score| incumbent.rules_out(score)),
                ));
            }
            if search.memory.trails.len() > 2 * compacted {
                compacted = search.memory.compact(meter)?;
            }
            open.reset(TIES);
            search.make_uses(meter, open, &mut crossings)?;
        }
    }
}

impl Memory {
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

/// The space of one round: a state is a cell, and uses wait for the next.
struct Round<'s> {
    memory: &'s mut Memory,
    task: &'s Task<'s>,
    goal: &'s Targets,
    /// The key of the arrival that this round settled last.
    floor: Weight,
    /// The time of the fastest plan so far.
    best: Weight,
}

impl Space for Round<'_> {
    type Key = Weight;
    type State = Arrival;
    type Error = Stop;

    #[inline(always)]
    fn settle(&mut self, _: &mut Meter, key: Weight, here: &Arrival) -> Result<Fate, Stop> {
        if key != self.memory.keys.get(self.task.grid.index(here.cell)) {
            return Ok(Fate::Dropped);
        }
        self.floor = key;
        Ok(if self.goal.contains(here.cell) { Fate::Found } else { Fate::Expanded })
    }

    /// Offers the walks from an arrival, and notes its aims.
    #[inline(always)]
    fn expand(
        &mut self,
        meter: &mut Meter,
        here: &Arrival,
        open: &mut impl OpenList<Weight, Arrival>,
    ) -> Result<(), Stop> {
        meter.tick(5)?;
        let (grid, parent) = (&self.task.grid, self.memory.trails.len() as u32);
        meter.push(&mut self.memory.trails, here.trail)?;
        let near = grid.node(here.cell);
        for &heading in grid.headings().iter().rev() {
            let Some(step) = grid.step(near, heading, false) else { continue };
            let cell = step.far.cell;
            if step.far.terrain.walkable {
                let (time, trail) =
                    (here.time + grid.step_time(&step), Some((parent, Move::Walk(heading))));
                self.offer(meter, open, Arrival { cell, time, trail })?;
            }
            for tool in step.far.terrain.tools() {
                let Some(step) = step.ending_on(grid.node_after(cell, Some(tool))) else {
                    continue;
                };
                let time = here.time + grid.tools[tool].time + grid.step_time(&step);
                let slot = tool * grid.area() + grid.index(cell);
                if time.beats(self.memory.aim_times.get(slot)) {
                    self.memory.aim_times.set(slot, time);
                    let aim = Aim { cell, time, parent, tool: tool as u8, heading };
                    meter.push(&mut self.memory.aims, aim)?;
                }
            }
        }
        Ok(())
    }
}

impl Round<'_> {
    /// Whether a plan of this time is within the budget, and faster than those found.
    #[inline(always)]
    fn is_wanted(&self, time: Weight) -> bool {
        time <= self.task.order.max_time && time.is_less(self.best)
    }

    #[inline(always)]
    fn offer(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Weight, Arrival>,
        arrival: Arrival,
    ) -> Result<(), Stop> {
        let grid = &self.task.grid;
        let (index, least) =
            (grid.index(arrival.cell), arrival.time + self.goal.time_from(grid, arrival.cell));
        // Rounding must not put a key before the one that was settled last.
        let least = least.max(self.floor);
        if least.beats(self.memory.keys.get(index)) && self.is_wanted(least) {
            self.memory.keys.set(index, least);
            open.push(meter, least, arrival)?;
        }
        Ok(())
    }

    /// Begins the next round with the cells that the waiting aims lead to.
    fn make_uses(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Weight, Arrival>,
        crossings: &mut Crossings,
    ) -> Result<(), Stop> {
        let (grid, mut aims) = (&self.task.grid, std::mem::take(&mut self.memory.aims));
        self.floor = Weight::ZERO;
        for Aim { cell, time, parent, tool, heading } in aims.drain(..) {
            let (id, trail) =
                (usize::from(tool), |dx, dy| Some((parent, Move::Cross { tool, heading, dx, dy })));
            let is_best = self.memory.aim_times.get(id * grid.area() + grid.index(cell)) == time;
            if !is_best || !self.is_wanted(time + self.goal.time_from(grid, cell)) {
                continue;
            }
            self.offer(meter, open, Arrival { cell, time, trail: trail(0, 0) })?;
            let landings = crossings.from(meter, id, cell)?;
            meter.tick(1 + landings.len() as u64)?;
            for landing in landings {
                let cell = cell.offset(landing.dx.into(), landing.dy.into());
                if grid.terrain(cell).changed_by(id) {
                    let trail = trail(landing.dx, landing.dy);
                    self.offer(meter, open, Arrival { cell, time: time + landing.time, trail })?;
                }
            }
        }
        self.memory.aims = aims;
        Ok(())
    }

    fn outline(&self, meter: &mut Meter, end: Arrival) -> Result<Outline, Stop> {
        let mut trail = end.trail;
        Outline::trace_back(meter, end.cell, |to| {
            let (parent, last) = trail?;
            trail = self.memory.trails[parent as usize];
            Some((last.segment_to(to), last.start_from(to)))
        })
    }
}
