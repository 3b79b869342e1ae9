//! A field from the start with wide tools, or with one tool whose uses are limited. It takes time
//! about linear in the map, times the cells of the widest footprint, for each use that is allowed.
//!
//! It is Dijkstra's search over the graph that forgets its holes, in which a use is an edge to each
//! cell that it lets the traveller cross to. With a limit it runs in rounds: the uses that one round
//! offers are made in the next, which visits only the cells that they improve.
//!
//! **Why it is exact.** The graph is that of the [label search](crate::engine::labels), and it takes
//! only tasks for which that is exact. A label there has nothing but its value and its uses, and here
//! a cell is left out of a round only if fewer uses have reached it as soon.

use super::kernels;
use crate::collections::{RadixHeap, Ties};
use crate::engine::labels::{Crossings, Pricing, is_exact};
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{
    Distances, Edge, Fate, MoveKinds, OpenList, Score, Space, Step, Weight, best_first,
};
use crate::model::{Cell, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Awaited, PartialField, Task, features};

const STEPS_PER_CELL: u64 = 6;

#[derive(Debug, Default)]
pub(crate) struct FieldOfUses;

impl Strategy for FieldOfUses {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Weighted,
            reason: "each use leads across its hole at one cost, whatever came before",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: false },
            supports: features! {
                Field, Diagonals, UnequalSteps, CellSize, CornerCutting, Ring, WideIds, VariedTimes,
                Penalties, NotPlain, OneWay, Links, OneWayLinks, Tools, SeveralTools, WideTools,
                ToolTimes, VariedEfforts, SeveralStarts, LeastEffort, LeastTime, EffortBudget,
                TimeBudget,
            },
        }
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        let has_rounds = task.has_other_budget();
        let counts_uses = task.order.first() == Measure::Time && task.grid.tools.len() == 1;
        if has_rounds && !counts_uses || !is_exact(task) {
            return Ok(Outcome::Declined);
        }
        let (meter, mut open) = (&mut context.meter, RadixHeap::default());
        if has_rounds
            && let Some(values) = meter.scoped(|meter| kernels::rounds::field(meter, task))?
        {
            field.values = values;
            return Ok(Outcome::Proven);
        }
        let mut search = Search::new(meter, task, field.wanted.awaited())?;
        open.reset(Ties::Newest);
        for &cell in &task.sources {
            search.offer(meter, &mut open, cell, Weight::ZERO)?;
        }
        while best_first(meter, &mut search, &mut open)?.is_none() && !search.put_off.is_empty() {
            open.reset(Ties::Newest);
            search.next_round(meter, &mut open)?;
        }
        field.values = search.values.into_vec(task.grid.area());
        Ok(Outcome::Proven)
    }
}

/// A use, with the step into the cell that it is aimed at.
#[derive(Debug, Clone, Copy)]
struct Aim {
    cell: Cell,
    tool: usize,
    value: Weight,
}

/// The space: a state is a cell or a hub.
struct Search<'t> {
    task: &'t Task<'t>,
    measure: Measure,
    budget: Weight,
    awaited: Awaited<'t>,
    crossings: Crossings<'t>,
    values: Distances,
    /// For each tool, the least value with which it has been aimed at each cell.
    aims: Vec<Distances>,
    /// With a limit, the rounds after this one.
    rounds_left: Option<u64>,
    /// The uses of the next round.
    put_off: Vec<Aim>,
}

impl<'t> Search<'t> {
    fn new(meter: &mut Meter, task: &'t Task<'t>, awaited: Awaited<'t>) -> Result<Self, Stop> {
        let grid = &task.grid;
        meter.expect(STEPS_PER_CELL * grid.area() as u64);
        let mut distances = || {
            let mut distances = Distances::default();
            distances.reset(meter, grid.nodes()).map(|()| distances)
        };
        Ok(Self {
            task,
            measure: task.order.first(),
            budget: task.order.first_budget(),
            awaited,
            crossings: Crossings::new(task, Pricing::Relaxed),
            values: distances()?,
            aims: grid.tools.iter().map(|_| distances()).collect::<Result<_, _>>()?,
            rounds_left: if task.has_other_budget() { task.most_uses() } else { None },
            put_off: Vec::new(),
        })
    }

    fn next_round(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Weight, Cell>,
    ) -> Result<(), Stop> {
        self.rounds_left = self.rounds_left.map(|rounds| rounds - 1);
        let mut aims = std::mem::take(&mut self.put_off);
        aims.drain(..).try_for_each(|aim| self.cross(meter, open, aim))?;
        self.put_off = aims;
        Ok(())
    }

    #[inline(always)]
    fn offer(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Weight, Cell>,
        cell: Cell,
        value: Weight,
    ) -> Result<(), Stop> {
        let is_better =
            value <= self.budget && self.values.lower(self.task.grid.index(cell), value);
        if is_better { open.push(meter, value, cell) } else { Ok(()) }
    }

    /// Offers each use that clears the way for a step.
    #[inline(always)]
    fn aim(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Weight, Cell>,
        step: &Step,
        value: Weight,
    ) -> Result<(), Stop> {
        let (grid, cell) = (&self.task.grid, step.far.cell);
        for tool in step.far.terrain.tools() {
            let Some(step) = step.ending_on(grid.node_after(cell, Some(tool))) else { continue };
            let value =
                value + grid.tools[tool].cost().delayed(grid.step_time(&step)).get(self.measure);
            if value <= self.budget && self.aims[tool].lower(grid.index(cell), value) {
                match self.rounds_left {
                    None => self.cross(meter, open, Aim { cell, tool, value })?,
                    Some(_) => meter.push(&mut self.put_off, Aim { cell, tool, value })?,
                }
            }
        }
        Ok(())
    }

    /// Offers the cell that a use is aimed at, and those that it lets the traveller cross to.
    #[inline]
    fn cross(
        &mut self,
        meter: &mut Meter,
        open: &mut impl OpenList<Weight, Cell>,
        aim: Aim,
    ) -> Result<(), Stop> {
        self.offer(meter, open, aim.cell, aim.value)?;
        let (grid, landings) = (&self.task.grid, self.crossings.from(meter, aim.tool, aim.cell)?);
        for landing in landings {
            let cell = aim.cell.offset(landing.dx.into(), landing.dy.into());
            let value = aim.value + Score { effort: 0, time: landing.time }.get(self.measure);
            if grid.terrain(cell).changed_by(aim.tool)
                && value <= self.budget
                && self.values.lower(grid.index(cell), value)
            {
                open.push(meter, value, cell)?;
            }
        }
        meter.tick(1 + landings.len() as u64 / 2)
    }
}

impl Space for Search<'_> {
    type Key = Weight;
    type State = Cell;
    type Error = Stop;

    #[inline(always)]
    fn settle(&mut self, meter: &mut Meter, key: Weight, &cell: &Cell) -> Result<Fate, Stop> {
        let value = |cell| self.values.get(self.task.grid.index(cell));
        if key != value(cell) {
            return Ok(Fate::Dropped);
        }
        meter.tick(STEPS_PER_CELL)?;
        // A later round may still lower a cell that is settled in this one.
        let is_last_round = self.rounds_left.is_none_or(|rounds| rounds == 0);
        Ok(Fate::of(is_last_round && self.awaited.are_settled(|cell| value(cell) <= key), true))
    }

    #[inline(always)]
    fn expand(
        &mut self,
        meter: &mut Meter,
        &cell: &Cell,
        open: &mut impl OpenList<Weight, Cell>,
    ) -> Result<(), Stop> {
        let grid = &self.task.grid;
        let value = self.values.get(grid.index(cell));
        grid.for_each_edge(
            grid.node(cell),
            false,
            #[inline(always)]
            |edge| match edge {
                Edge::Step(step) if !step.far.terrain.walkable => match self.rounds_left {
                    Some(0) => Ok(()),
                    _ => self.aim(meter, open, &step, value),
                },
                _ if self.values.get(grid.index(edge.end())) <= value => Ok(()),
                _ => {
                    self.offer(meter, open, edge.end(), value + grid.edge_cost(&edge, self.measure))
                }
            },
        )
    }
}
