//! Runs the engines for one field, and finishes what they leave.

use crate::engine::weighted::shorten_flow;
use crate::graph::{Targets, Weight};
use crate::model::{Action, Cell, Objective, Stop};
use crate::planner::dispatch::Dispatcher;
use crate::planner::relax::with_free_uses_made;
use crate::task::{Feature, Incumbent, PartialField, Seed, Task, Wanted};

/// Lists the cells, those of the ring too, on which some plan can end, in reading order. If the work
/// runs out, it lists those that it has found.
pub(in crate::planner) fn reachable(
    dispatcher: &mut Dispatcher,
    task: &Task,
    cells: &mut Vec<Cell>,
) -> Result<(), Stop> {
    let task = task.derive(|task| {
        (task.question, task.order.objective) = (Feature::Reach, Objective::Effort);
        task.targets.clear();
        task.visits.clear();
        task.cover.clear();
    });
    let mut field = PartialField::default();
    let result =
        dispatcher.prove(&task, |strategy, context| strategy.field(context, &task, &mut field));
    // Any other limit may strike while the values are still those of a relaxation.
    if matches!(result, Ok(()) | Err(Stop::Work | Stop::MissingFeature)) && !field.values.is_empty()
    {
        let is_reached = |&cell: &Cell| field.values[task.grid.index(cell)].is_finite();
        let mut reached = task.grid.cells().filter(is_reached);
        reached.try_for_each(|cell| dispatcher.context.meter.push(cells, cell))?;
    }
    result
}

pub(super) fn solve(
    dispatcher: &mut Dispatcher,
    task: &Task,
    wanted: Wanted,
) -> Result<PartialField, Stop> {
    let cleared = with_free_uses_made(task).filter(|_| dispatcher.relaxes());
    let (task, mut field) = (cleared.as_ref().unwrap_or(task), PartialField::wanting(wanted));
    let on_eroded = |dispatcher: &mut Dispatcher, task: &Task| {
        solve(dispatcher, task, std::mem::take(&mut field.wanted))
    };
    if let Some(field) = dispatcher.on_eroded_map(task, on_eroded) {
        return field;
    }
    if !dispatcher.try_each(task, |strategy, context| strategy.field(context, task, &mut field))? {
        if task.has(Feature::Seeds) {
            return solve_by_seeds(dispatcher, task);
        } else if !task.backward {
            return Err(dispatcher.give_up(task));
        }
        settle_by_routes(dispatcher, task, &mut field)?;
    }
    shorten_flow(&mut dispatcher.context.meter, task, &mut field)?;
    Ok(field)
}

/// The best of one field for each seed, which any engine can make. Its flow has no circle: along it
/// the values never rise, and where they tie, the seeds never come later in this order.
fn solve_by_seeds(dispatcher: &mut Dispatcher, task: &Task) -> Result<PartialField, Stop> {
    let (grid, is_real, mut best) = (&task.grid, task.has_real_values(), PartialField::default());
    best.clear(&mut dispatcher.context.meter, task)?;
    let mut seeds: Vec<(Seed, Cell)> =
        task.seeds.iter().copied().zip(task.sources.iter().copied()).collect();
    seeds.sort_unstable();
    let unseeded = task.derive(|task| (task.sources, task.seeds) = Default::default());
    for group in seeds.chunk_by(|a, b| a.0 == b.0) {
        let (seed, began) = (group[0].0, dispatcher.context.meter.steps());
        let alone =
            unseeded.derive(|task| task.sources.extend(group.iter().map(|&(_, cell)| cell)));
        let field = dispatcher.scoped(|dispatcher| solve(dispatcher, &alone, Wanted::Map))?;
        dispatcher.context.meter.tick(grid.area() as u64)?;
        // Each field may be easy, but so many of them are not.
        dispatcher.context.meter.count_as_work(began)?;
        for cell in grid.cells() {
            let (index, value) = (grid.index(cell), field.value(grid, cell) + seed.value);
            let value = if is_real { value.to_real() } else { value };
            if value.beats(best.values[index]) {
                best.set(grid, cell, value, None);
                if let Some(step) = best.flow.get_mut(index) {
                    *step = field.flow[index];
                }
                best.links.extend(field.links.get_key_value(&cell));
                if let Some(number) = best.allocation.get_mut(index) {
                    *number = seed.number;
                }
            }
        }
    }
    Ok(best)
}

/// The true state cannot be searched backward, so each open cell gets a route of its own.
fn settle_by_routes(
    dispatcher: &mut Dispatcher,
    task: &Task,
    field: &mut PartialField,
) -> Result<(), Stop> {
    let (grid, mut open) = (&task.grid, field.take_open(&mut dispatcher.context.meter, task)?);
    let mut forward = task.derive(|forward| {
        (forward.question, forward.backward) = (Feature::Route, false);
        forward.targets = vec![Targets::new(forward.sources.split_off(0))];
    });
    let mut route_from = |cell: Cell| -> Result<Incumbent, Stop> {
        forward.sources = vec![cell];
        let (mut incumbent, began) = (Incumbent::new(task), dispatcher.context.meter.steps());
        dispatcher.route(&forward, &mut incumbent)?;
        // Each route may be easy, but so many of them are not.
        dispatcher.context.meter.count_as_work(began).map(|()| incumbent)
    };
    let is_walkable = |&cell: &Cell| grid.fits(cell);
    let cells: Vec<_> = open.iter().map(|index| grid.cell_at(index)).filter(is_walkable).collect();
    for &cell in &cells {
        let best = route_from(cell)?.best();
        field.set(
            grid,
            cell,
            best.map_or(Weight::INFINITE, |best| task.order.first_of(best)),
            None,
        );
    }
    // The flow ends on the goal, even where a plan that costs no more goes on over it.
    for &goal in &task.sources {
        open.remove(grid.index(goal));
    }
    // Cells of equal value follow one plan, since the first steps of several could go in a circle.
    for &start in cells.iter().filter(|_| task.has(Feature::Flow)) {
        if !open.contains(grid.index(start)) {
            continue;
        }
        let Some(plan) = route_from(start)?.into_plans().next() else { continue };
        let value = field.values[grid.index(start)];
        let is_peer = |&(cell, _): &(Cell, Action)| {
            field.values[grid.index(cell)] == value && open.contains(grid.index(cell))
        };
        let moves = plan.actions().filter(|action| action.destination().is_some());
        // A plan may slide over a cell in a way that one from there would not go.
        let most = if task.has(Feature::Ice) { 1 } else { usize::MAX };
        let steps: Vec<_> = plan.cells().zip(moves).take_while(is_peer).take(most).collect();
        // A plan may come back to a cell after a use; its last step from there counts.
        for (cell, next) in steps {
            open.remove(grid.index(cell));
            field.set(grid, cell, value, Some(next));
        }
    }
    Ok(())
}
