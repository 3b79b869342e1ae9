//! A field in which each step has one cost, whatever came before.

use fearless_simd::Level;

use super::raster::Raster;
use super::{buckets, sweeps};
use crate::collections::BitSet;
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Dijkstra, Weight};
use crate::model::{Cell, CutCorners, Measure, Moves, Stop, Values};
use crate::platform::vectorized;
use crate::runtime::Meter;
use crate::task::{Feature, PartialField, Task, features};

#[derive(Debug, Default)]
pub(crate) struct DistanceField;

impl Strategy for DistanceField {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Weighted,
            reason: "each step has one cost, whatever came before",
            supports: features! {
                Field, Diagonals, UnequalSteps, CornerCutting, VariedTimes, NotPlain, OneWay, Links, OneWayLinks, Tools,
                CellSize, MeanTimes,
                SeveralTools, ToolTimes, VariedEfforts, SeveralStarts, LeastEffort, LeastTime,
                EffortBudget, TimeBudget, Backward, Flow,
            },
        }
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        let other_budget = match task.order.first() {
            Measure::Effort => Feature::TimeBudget,
            Measure::Time => Feature::EffortBudget,
        };
        // With mean times, the best tool for a cell depends on the step that leaves it.
        let tool_matters_later = task.has(Feature::MeanTimes) && task.has(Feature::SeveralTools);
        if task.has(other_budget) || tool_matters_later && task.order.first() == Measure::Time {
            return Ok(Outcome::Declined);
        }
        let Context { meter, level, .. } = context;
        field.finished = Some(match meter.scoped(|meter| by_kernels(meter, *level, task))? {
            Some(values) => Values::Small(values),
            None => PartialField::values_of(task, by_dijkstra(meter, task, field)?),
        });
        Ok(Outcome::Proven)
    }
}

/// The values in reading order, if the costs and the totals are small whole numbers.
fn by_kernels(meter: &mut Meter, level: Level, task: &Task) -> Result<Option<Vec<u32>>, Stop> {
    if task.features().has_any(features! { OneWay, Links }) {
        return Ok(None);
    }
    let Some(raster) = Raster::new(task) else { return Ok(None) };
    if task.grid.moves == Moves::Four
        && let Some(values) =
            meter.scoped(|meter| vectorized!(level, simd => sweeps::field(simd, meter, &raster)))?
    {
        return Ok(Some(values));
    }
    match (task.grid.moves, task.grid.corners) {
        (Moves::Four, _) => buckets::field::<4, 0>(meter, &raster),
        (_, CutCorners::Always) => buckets::field::<8, 0>(meter, &raster),
        (_, CutCorners::One) => buckets::field::<8, 1>(meter, &raster),
        (_, CutCorners::Never) => buckets::field::<8, 2>(meter, &raster),
    }
}

/// The values in reading order, and if the task wants it the first step of each cell's plan.
fn by_dijkstra(
    meter: &mut Meter,
    task: &Task,
    PartialField { flow, link_flow, .. }: &mut PartialField,
) -> Result<Vec<Weight>, Stop> {
    let (grid, world, backward) = (&task.grid, task.grid.world, task.has(Feature::Backward));
    let (area, measure, budget) =
        (world.terrain_ids().len(), task.order.first(), task.order.first_budget());
    let index = |cell: Cell| cell.y as usize * world.width() + cell.x as usize;
    let mut search = Dijkstra::default();
    search.reset(meter, area)?;
    *flow = meter.filled(if task.has(Feature::Flow) { area } else { 0 }, None)?;
    for &cell in task.sources.iter().filter(|&&cell| grid.terrain(cell).passable()) {
        search.relax(meter, index(cell), Weight::ZERO, cell)?;
    }
    let mut taken = BitSet::new(meter, grid.link_count())?;
    while let Some((_, distance, cell)) = search.settle(meter)? {
        meter.tick(4)?;
        for edge in grid.edges(grid.node(cell), backward) {
            let next = index(edge.far.cell);
            if search.distance(next) > distance
                && let through = distance + grid.step_cost(&edge, measure)
                && through <= budget
                && search.relax(meter, next, through, edge.far.cell)?
                && let Some(step) = flow.get_mut(next)
            {
                *step = Some(edge.heading.reversed());
            }
        }
        for link in grid.links_at(cell, backward).filter(|link| taken.insert(link.id as usize)) {
            let through = if measure == Measure::Time { distance + link.time } else { distance };
            for end in
                grid.landings(&link, backward).map(|end| end.cell).filter(|_| through <= budget)
            {
                if search.relax(meter, index(end), through, end)?
                    && let Some(step) = flow.get_mut(index(end))
                {
                    *step = None;
                    link_flow.insert(end, (link.link, cell));
                }
            }
        }
    }
    // A step may have beaten a link since.
    link_flow.retain(|&cell, _| flow[index(cell)].is_none());
    let mut values = search.into_distances(area);
    // A search from the goal passes through blocked cells, but no plan starts on one.
    for (index, &id) in world.terrain_ids().iter().enumerate().take_while(|_| backward) {
        if !grid.terrains[usize::from(id)].walkable {
            values[index] = Weight::INFINITE;
            flow.get_mut(index).map(Option::take);
        }
    }
    Ok(values)
}
