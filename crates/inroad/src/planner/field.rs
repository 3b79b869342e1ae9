//! `field`: the best measure for every cell.

use super::dispatch::Dispatcher;
use crate::graph::{Targets, Weight};
use crate::model::Error;
use crate::model::{Action, Cell, Field, Objective, Query, Question, Stop, World};
use crate::task::{Feature, Incumbent, PartialField, Task};

pub(super) fn field(
    dispatcher: &mut Dispatcher,
    world: &World,
    query: &Query,
) -> Result<Field, Error> {
    let task = Task::new(world, query, Question::Field)?;
    Ok(match solve(dispatcher, &task) {
        Ok(field) => field.into_field(&task),
        Err(stop) => Field::unknown((world.width(), world.height()), task.order.first(), stop),
    })
}

/// The cells, those of the ring too, on which some plan can end, in reading order.
pub(super) fn reachable(dispatcher: &mut Dispatcher, task: &Task) -> Result<Vec<Cell>, Stop> {
    let task = task.derive(|task| {
        (task.question, task.order.objective) = (Feature::Reach, Objective::Effort);
        task.targets.clear();
        task.visits.clear();
    });
    let (field, mut cells) = (solve(dispatcher, &task)?, Vec::new());
    for cell in task.grid.cells().filter(|&cell| field.values[task.grid.index(cell)].is_finite()) {
        dispatcher.context.meter.push(&mut cells, cell)?;
    }
    Ok(cells)
}

fn solve(dispatcher: &mut Dispatcher, task: &Task) -> Result<PartialField, Stop> {
    let mut field = PartialField::default();
    if !dispatcher.try_each(task, |strategy, context| strategy.field(context, task, &mut field))? {
        if !task.has(Feature::Backward) {
            return Err(Stop::Work);
        }
        settle_by_routes(dispatcher, task, &mut field)?;
    }
    Ok(field)
}

/// The true state cannot be searched backward, so each open cell gets a route of its own.
fn settle_by_routes(
    dispatcher: &mut Dispatcher,
    task: &Task,
    field: &mut PartialField,
) -> Result<(), Stop> {
    let (grid, mut open) = (&task.grid, field.take_open(&mut dispatcher.context.meter, task)?);
    let mut forward = task.derive(|forward| {
        forward.question = Feature::Route;
        forward.targets = vec![Targets::new(forward.sources.split_off(0))];
    });
    let mut route_from = |cell: Cell| -> Result<Incumbent, Stop> {
        forward.sources = vec![cell];
        let (mut incumbent, began) = (Incumbent::new(task), dispatcher.context.meter.steps());
        dispatcher.route(&forward, &mut incumbent)?;
        // Each route may be easy, but so many of them are not.
        dispatcher.context.meter.count_as_work(began).map(|()| incumbent)
    };
    let is_walkable = |&cell: &Cell| grid.terrain(cell).walkable;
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
        let steps: Vec<_> = plan.cells().zip(moves).take_while(is_peer).collect();
        // A plan may come back to a cell after a use; its last step from there counts.
        for (cell, next) in steps {
            open.remove(grid.index(cell));
            field.set(grid, cell, value, Some(next));
        }
    }
    Ok(())
}
