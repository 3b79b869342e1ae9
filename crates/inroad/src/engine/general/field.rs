//! A field from the starts. A hasty run gives values, and the proof takes only the cells whose values
//! are above their bounds.

use super::actions::Actions;
use super::bounds::Bounds;
use super::outlook::Outlook;
use super::route::{LONG_TRY, attempt};
use super::search::{Interest, Search};
use super::uses::Policy;
use crate::collections::BitSet;
use crate::graph::Weight;
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, PartialField, Task};

pub(super) fn solve(meter: &mut Meter, task: &Task, field: &mut PartialField) -> Result<(), Stop> {
    let (exact, mut open) = (Policy::exact(meter, task)?, field.take_open(meter, task)?);
    meter.scoped(|meter| {
        let reach = Outlook::at_start(meter, &mut Actions::new(task, exact))?.positions;
        open.0.iter_mut().zip(reach.0).for_each(|(open, reached)| *open &= reached);
        Ok::<_, Stop>(())
    })?;
    if !exact.merges && task.has(Feature::Tools) {
        let hasty = Policy::hasty(task);
        attempt(meter, LONG_TRY, |meter| settle(meter, task, hasty, open.clone(), field))?;
        meter.scoped(|meter| close_by_bounds(meter, task, &mut open, field))?;
    }
    meter.hard(u64::MAX, |meter| settle(meter, task, exact, open, field))
}

/// Lowers the values of the open cells, until the search can lower no more of them.
fn settle(
    meter: &mut Meter,
    task: &Task,
    policy: Policy,
    mut open: BitSet,
    field: &mut PartialField,
) -> Result<(), Stop> {
    let Some(highest) = open.iter().map(|index| field.values[index]).max() else { return Ok(()) };
    let (mut left, no_plans) = (open.iter().count(), &mut Incumbent::new(task));
    let mut search = Search::new(meter, task, policy, (None, None), no_plans)?;
    search.labels.interest = Interest::Everywhere;
    while let Some(label) = search.next(meter)? {
        let tree = &search.labels.tree;
        let index = task.grid.index(tree.state(label).position);
        let value = task.order.first_of(tree.score(label));
        if open.remove(index) {
            field.values[index] = field.values[index].min(value);
            left -= 1;
        }
        if left == 0 || value >= highest {
            break;
        }
        search.pass(meter, label)?;
    }
    Ok(())
}

/// Takes the cells out of `open` whose values meet their bounds, or whose bounds are over budget.
fn close_by_bounds(
    meter: &mut Meter,
    task: &Task,
    open: &mut BitSet,
    field: &PartialField,
) -> Result<(), Stop> {
    let bounds = Bounds::from_starts(meter, task)?;
    let is_proven = |&index: &usize| {
        let (value, least) = (field.values[index], bounds.behind(index));
        let is_enough = |least: Weight| task.has(Feature::Reach) || !least.beats(value);
        !task.order.affords(least) || value.is_finite() && is_enough(task.order.first_of(least))
    };
    let proven: Vec<usize> = open.iter().filter(is_proven).collect();
    for index in proven {
        open.remove(index);
    }
    Ok(())
}
