//! A field by Dijkstra's search, for any prices.

use fearless_simd::Level;

use super::raster;
use crate::collections::RadixHeap;
use crate::graph::{Clock, CompiledTerrain, NEVER};
use crate::model::{Cell, Heading, Measure, Stop, Values};
use crate::runtime::Meter;
use crate::task::Task;

/// What it takes to step into a cell, in the task's measure.
#[derive(Debug)]
pub(super) struct Prices<'t> {
    pub task: &'t Task<'t>,
    pub clock: Clock,
    /// The most that a plan may take.
    pub budget: u64,
}

impl<'t> Prices<'t> {
    fn new(task: &'t Task) -> Self {
        match task.order.first() {
            Measure::Effort => Self { task, clock: Clock::Whole, budget: task.order.max_effort },
            Measure::Time => Self { task, clock: task.grid.clock, budget: task.order.max_time },
        }
    }

    /// The price of a step into a cell that takes `time` if it is walkable, or [`NEVER`].
    #[inline]
    pub fn of(&self, terrain: &CompiledTerrain, time: u64, heading: Heading) -> u64 {
        let grid = &self.task.grid;
        let price = |effort, using, entering| match self.task.order.first() {
            Measure::Effort => effort,
            Measure::Time => self.clock.add(using, grid.step_time(entering, heading)),
        };
        let cleared = |tool: usize| {
            price(grid.tools[tool].effort, grid.tools[tool].time, grid.product(tool).time)
        };
        if terrain.walkable {
            price(0, 0, time)
        } else {
            terrain.tools().map(cleared).min().unwrap_or(NEVER)
        }
    }
}

/// The values of a map without a ring, and if `flow` the first step of each cell's plan.
pub(crate) fn field(
    meter: &mut Meter,
    level: Level,
    task: &Task,
    flow: bool,
) -> Result<(Values, Vec<Option<Heading>>), Stop> {
    let prices = Prices::new(task);
    if !flow && let Some(values) = meter.scoped(|meter| raster::field(meter, level, &prices))? {
        return Ok((Values::Small(values), Vec::new()));
    }
    let (grid, world) = (&task.grid, task.grid.world);
    let area = world.terrain_ids().len();
    let mut values = meter.filled(area, NEVER)?;
    let mut steps = meter.filled(if flow { area } else { 0 }, None)?;
    let mut queue = RadixHeap::<u64, Cell>::default();
    queue.clear();
    let index = |cell: Cell| cell.y as usize * world.width() + cell.x as usize;
    for &cell in task.sources.iter().filter(|&&cell| grid.terrain(cell).passable()) {
        values[index(cell)] = 0;
        queue.push(meter, 0, cell)?;
    }
    while let Some((value, cell)) = queue.pop(meter)? {
        meter.tick(4)?;
        if value > values[index(cell)] {
            continue;
        }
        let here = grid.terrain(cell);
        for (heading, next, there) in grid.neighbours(cell) {
            let known = &mut values[index(next)];
            if *known <= value {
                continue;
            }
            let (entered, terrain) = if task.backward { (cell, here) } else { (next, there) };
            let through =
                prices.clock.add(value, prices.of(terrain, grid.time(entered, terrain), heading));
            if through < *known && through <= prices.budget {
                *known = through;
                queue.push(meter, through, next)?;
                if flow {
                    steps[index(next)] = Some(heading.reversed());
                }
            }
        }
    }
    if task.backward {
        let blocked =
            world.terrain_ids().iter().map(|&id| !grid.terrains[usize::from(id)].walkable);
        for (index, _) in blocked.enumerate().filter(|&(_, blocked)| blocked) {
            values[index] = NEVER;
            steps.get_mut(index).map(Option::take);
        }
    }
    Ok((
        if prices.clock == Clock::Real { Values::Real(values) } else { Values::Whole(values) },
        steps,
    ))
}
