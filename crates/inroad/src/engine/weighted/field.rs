//! A field in which each step has one cost, whatever came before.

use fearless_simd::Level;

use super::raster::Raster;
use super::{buckets, delta_stepping, sweeps};
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{MoveKinds, Sense, Walks, Weight};
use crate::model::{CutCorners, Measure, Moves, Stop, Values};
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
            moves: MoveKinds { four: true, eight: true, octile: true },
            supports: features! {
                Field, Diagonals, UnequalSteps, CellSize, MeanTimes, CornerCutting, Ring, WideIds, VariedTimes, Penalties,
                NotPlain, Fragile, OneWay, Links, OneWayLinks, Tools, SeveralTools, ToolTimes,
                VariedEfforts, SeveralStarts, LeastEffort, LeastTime, EffortBudget, TimeBudget,
                Backward, Flow, Seeds,
            },
        }
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        if !has_one_cost(task) {
            return Ok(Outcome::Declined);
        }
        let (Context { meter, level, .. }, mut children) = (context, None);
        if let Some(raster) = Raster::new(task)
            && let Some(values) = meter.scoped(|meter| by_kernels(meter, *level, &raster))?
        {
            if task.has(Feature::Flow) {
                children = Some(vectorized!(*level, _ => raster.children(meter, &values))?);
            }
            field.finished = Some(Values::Small(values));
        } else if let Some(values) = meter.scoped(|meter| delta_stepping::field(meter, task))? {
            field.finished = Some(values);
        } else {
            field.values = by_dijkstra(meter, task)?;
        }
        if task.has(Feature::Flow) || task.wants_allocation() {
            field.grow_tree(meter, task, children)?;
        }
        Ok(Outcome::Proven)
    }
}

/// Whether one number for each cell says all that matters of the best way there.
fn has_one_cost(task: &Task) -> bool {
    let grid = &task.grid;
    // With mean times, the best tool for a cell depends on the step that leaves it.
    let tool_matters_later = task.order.first() == Measure::Time
        && task.has(Feature::MeanTimes)
        && task.has(Feature::SeveralTools);
    // A budget is for the plan alone, so a way with a greater value may be the one that keeps it.
    let starts_late = task.seeds.iter().any(|seed| seed.value > Weight::ZERO);
    let has_budget = task.features().has_any(features! { EffortBudget, TimeBudget });
    !(task.has_other_budget() || tool_matters_later || starts_late && has_budget)
        && (0..grid.tools.len()).all(|tool| !grid.product(tool).fragile)
}

/// The values in reading order, if the totals are small too.
fn by_kernels(meter: &mut Meter, level: Level, raster: &Raster) -> Result<Option<Vec<u32>>, Stop> {
    let grid = &raster.task.grid;
    meter.expect(grid.area() as u64);
    if grid.moves == Moves::Four
        && let Some(values) =
            meter.scoped(|meter| vectorized!(level, simd => sweeps::field(simd, meter, raster)))?
    {
        return Ok(Some(values));
    }
    match (grid.moves, grid.corners) {
        (Moves::Four, _) => buckets::field::<4, 0>(meter, raster),
        (Moves::Eight | Moves::Octile, CutCorners::Always) => buckets::field::<8, 0>(meter, raster),
        (Moves::Eight | Moves::Octile, CutCorners::One) => buckets::field::<8, 1>(meter, raster),
        (Moves::Eight | Moves::Octile, CutCorners::Never) => buckets::field::<8, 2>(meter, raster),
    }
}

/// The values by the grid's indices.
fn by_dijkstra(meter: &mut Meter, task: &Task) -> Result<Vec<Weight>, Stop> {
    let (grid, measure, is_real) = (&task.grid, task.order.first(), task.has_real_values());
    let has_budget = task.features().has_any(features! { EffortBudget, TimeBudget });
    let budget = if has_budget { task.order.first_budget() } else { Weight::INFINITE };
    let affordable = |value: Weight| {
        Some(if is_real { value.to_real() } else { value }).filter(|&value| value <= budget)
    };
    let mut walks = Walks::default();
    walks.reset(meter, grid, if task.backward { Sense::Backward } else { Sense::Forward })?;
    meter.expect(Walks::STEPS_PER_CELL * grid.area() as u64);
    for (position, &cell) in task.sources.iter().enumerate() {
        if let Some(value) = affordable(task.seed(position).value)
            && grid.terrain(cell).passable()
        {
            walks.add_source(meter, grid, cell, value)?;
        }
    }
    walks.fill(
        meter,
        grid,
        #[inline(always)]
        |edge, value| affordable(value + grid.edge_cost(edge, measure)),
    )?;
    Ok(walks.into_distances(grid))
}
