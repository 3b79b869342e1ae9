//! `field`: the best measure for every cell.

use super::{Context, Engine, choice, route};
use crate::collections::BitSet;
use crate::engine::labels::{Halt, Mode, Pricing};
use crate::engine::{exact, keys, weighted};
use crate::graph::{Clock, Grid, NEVER, Targets};
use crate::model::Error;
use crate::model::{
    Cell, Field, Heading, Measure, Objective, Plan, Query, Question, Stop, Values, World,
};
use crate::runtime::Meter;
use crate::task::{Incumbent, Task};

pub(super) fn field(context: &mut Context, world: &World, query: &Query) -> Result<Field, Error> {
    let task = Task::new(world, query, Question::Field)?;
    let (size, measure) = ((world.width(), world.height()), task.order.first());
    let solved = if context.allows(Engine::Weighted) && choice::suits_weighted_field(&task) {
        context.run(Engine::Weighted, "each step has one price, whatever came before", |context| {
            weighted::field(&mut context.meter, context.level, &task, query.flow)
        })
    } else {
        survey(context, &task, query.flow).map(|Canvas { values, flow }| {
            let values = crop(&task.grid, values);
            let real = measure == Measure::Time && task.grid.clock == Clock::Real;
            let values = if real { Values::Real(values) } else { Values::Whole(values) };
            (values, if query.flow { crop(&task.grid, flow) } else { flow })
        })
    };
    Ok(match solved {
        Ok((values, flow)) => Field::solved(size, measure, values, query.flow.then_some(flow)),
        Err(stop) => Field::unknown(size, measure, stop),
    })
}

/// The cells, those of the ring too, on which some plan can end, in reading order.
pub(super) fn reachable(context: &mut Context, task: &Task) -> Result<Vec<Cell>, Stop> {
    let mut task = task.clone();
    task.order.objective = Objective::Effort;
    let reached = if keys::is_exact(&task) && context.allows(Engine::Keys) {
        flood(context, &task)?
    } else {
        let canvas = survey(context, &task, false)?;
        indices_where(&mut context.meter, &task.grid, |index| canvas.values[index] != NEVER)?
    };
    let mut cells = Vec::new();
    reached
        .iter()
        .try_for_each(|index| context.meter.push(&mut cells, task.grid.cell_at(index)))?;
    Ok(cells)
}

/// A field in the making, by the grid's indices.
struct Canvas {
    values: Vec<u64>,
    /// Empty unless it is wanted.
    flow: Vec<Option<Heading>>,
}

impl Canvas {
    fn blank(meter: &mut Meter, grid: &Grid, flow: bool) -> Result<Self, Stop> {
        let flow = meter.filled(if flow { grid.area() } else { 0 }, None)?;
        Ok(Self { values: meter.filled(grid.area(), NEVER)?, flow })
    }

    fn paint(&mut self, grid: &Grid, cell: Cell, value: u64, next: Option<Cell>) {
        let index = grid.index(cell);
        self.values[index] = value;
        if let Some(step) = self.flow.get_mut(index) {
            *step = next.and_then(|next| Heading::between(cell, next));
        }
    }
}

/// Drops the ring from values by the grid's indices.
fn crop<T: Copy>(grid: &Grid, mut values: Vec<T>) -> Vec<T> {
    let (width, height) = (grid.world.width(), grid.world.height());
    for y in 0..height {
        let first = grid.index(Cell::new(0, y as i32));
        values.copy_within(first..first + width, y * width);
    }
    values.truncate(width * height);
    values
}

fn indices_where(
    meter: &mut Meter,
    grid: &Grid,
    holds: impl Fn(usize) -> bool,
) -> Result<BitSet, Stop> {
    let mut indices = BitSet::new(meter, grid.area())?;
    for index in (0..grid.area()).filter(|&index| holds(index)) {
        indices.insert(index);
    }
    Ok(indices)
}

fn flood(context: &mut Context, task: &Task) -> Result<BitSet, Stop> {
    let reason = "a flood shows which cells can be reached";
    context.run(Engine::Keys, reason, |context| keys::reach(&mut context.meter, task))
}

/// Settles what cells it can by bounds, and leaves the rest to the exact engine.
fn survey(context: &mut Context, task: &Task, flow: bool) -> Result<Canvas, Stop> {
    let grid = &task.grid;
    let forgets =
        context.allows(Engine::Labels) && !task.has_errands() && !task.uses_race_the_clock();
    if forgets && let Some(lower) = by_labels(context, task, Pricing::Hopeful, flow)? {
        if choice::forgetting_is_exact(task) {
            return Ok(lower);
        }
        let honest = if task.tools_agree() {
            by_labels(context, task, Pricing::Honest, flow)?
        } else {
            None
        };
        let upper = honest.map_or_else(|| Canvas::blank(&mut context.meter, grid, flow), Ok)?;
        let clock = if task.order.first() == Measure::Time { grid.clock } else { Clock::Whole };
        let differs = |index: usize| clock.less(lower.values[index], upper.values[index]);
        let open = indices_where(&mut context.meter, grid, differs)?;
        return settle(context, task, upper, open);
    }

    let mut canvas = Canvas::blank(&mut context.meter, grid, flow)?;
    if !context.allows(Engine::Keys) {
        let passable = |index| grid.terrain(grid.cell_at(index)).passable();
        let open = indices_where(&mut context.meter, grid, passable)?;
        return settle(context, task, canvas, open);
    }
    let reached = flood(context, task)?;
    let free =
        task.order.first() == Measure::Effort && grid.tools.iter().all(|tool| tool.effort == 0);
    if free && keys::is_exact(task) && !task.backward {
        reached.iter().for_each(|index| canvas.values[index] = 0);
        return Ok(canvas);
    }
    settle(context, task, canvas, reached)
}

/// The field by labels, unless schedules touch.
fn by_labels(
    context: &mut Context,
    task: &Task,
    pricing: Pricing,
    flow: bool,
) -> Result<Option<Canvas>, Stop> {
    let reason = match pricing {
        Pricing::Hopeful => "with no items, changes can be forgotten",
        Pricing::Honest => "holes are priced as they are, to see where that meets the bound",
    };
    context.run(Engine::Labels, reason, |Context { meter, caches, .. }| {
        let mut canvas = Canvas::blank(meter, &task.grid, flow)?;
        let mut search = |meter: &mut Meter| {
            caches.labels.field(
                meter,
                task,
                Mode { pricing, schedules: true },
                |cell, score, next| {
                    if canvas.values[task.grid.index(cell)] == NEVER {
                        canvas.paint(&task.grid, cell, task.order.first_of(score), next);
                    }
                },
            )
        };
        match if pricing == Pricing::Honest { meter.hard(u64::MAX, search) } else { search(meter) }
        {
            Ok(()) => Ok(Some(canvas)),
            Err(Halt::TouchingSchedules) => Ok(None),
            Err(Halt::Stopped(stop)) => Err(stop),
        }
    })
}

/// Finds the true values of the `open` cells.
fn settle(
    context: &mut Context,
    task: &Task,
    mut canvas: Canvas,
    mut open: BitSet,
) -> Result<Canvas, Stop> {
    let mut left = open.iter().count();
    if task.backward {
        settle_by_routes(context, task, &mut canvas, open)?;
    } else if left > 0 {
        let search = |meter: &mut Meter| {
            exact::field(meter, task, |cell, score| {
                if open.remove(task.grid.index(cell)) {
                    canvas.paint(&task.grid, cell, task.order.first_of(score), None);
                    left -= 1;
                }
                left == 0
            })
        };
        let reason = "the state of the map, the items or the clock must be remembered";
        context.run(Engine::Exact, reason, |context| context.meter.hard(u64::MAX, search))?;
    }
    Ok(canvas)
}

/// The true state cannot be searched backward, so each open cell gets a route of its own.
fn settle_by_routes(
    context: &mut Context,
    task: &Task,
    canvas: &mut Canvas,
    mut open: BitSet,
) -> Result<(), Stop> {
    let grid = &task.grid;
    let mut forward =
        Task { backward: false, targets: vec![Targets::new(task.sources.clone())], ..task.clone() };
    let mut plan_from = |cell: Cell| -> Result<Option<Plan>, Stop> {
        forward.sources = vec![cell];
        let (mut incumbent, began) = (Incumbent::new(task.order), context.meter.steps());
        route::solve(context, &forward, &mut incumbent)?;
        // Each route may be easy, but so many of them are not.
        context.meter.count_as_work(began)?;
        Ok(incumbent.into_plans().next())
    };
    let all = open.clone();
    let cells =
        || all.iter().map(|index| grid.cell_at(index)).filter(|&cell| grid.terrain(cell).walkable);
    for cell in cells() {
        let value =
            plan_from(cell)?.map_or(NEVER, |plan| task.order.first_of(task.order.score(&plan)));
        canvas.paint(grid, cell, value, None);
    }
    // Cells of equal value follow one plan, since the first steps of several could go in a circle.
    for start in cells().filter(|_| !canvas.flow.is_empty()).collect::<Vec<_>>() {
        let value = canvas.values[grid.index(start)];
        let Some(plan) =
            open.contains(grid.index(start)).then(|| plan_from(start)).transpose()?.flatten()
        else {
            continue;
        };
        let is_peer = |&(cell, _): &(Cell, Cell)| {
            let index = grid.index(cell);
            canvas.values[index] == value && open.contains(index)
        };
        let steps: Vec<_> = plan.cells().zip(plan.cells().skip(1)).take_while(is_peer).collect();
        // A plan may come back to a cell after a use; its last step from there counts.
        for (cell, next) in steps {
            open.remove(grid.index(cell));
            canvas.paint(grid, cell, value, Some(next));
        }
    }
    Ok(())
}
