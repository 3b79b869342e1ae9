//! Where only one measure is asked for, looks among the best plans for one that does well in the other.
//!
//! It is for the looks of the plan, and proves nothing. Whatever stops it, the proven plan stands.

use super::dispatch::Dispatcher;
use crate::graph::Score;
use crate::model::Objective;
use crate::task::{Feature, Incumbent, Task};

/// The work for a search that may take exponential time, and the steps for any other.
const MOST_WORK: u64 = 200_000;
const MOST_STEPS: u64 = 100_000_000;

/// Replaces a proven plan by one that is as good, if it finds a better-looking one.
pub(super) fn break_tie(dispatcher: &mut Dispatcher, task: &Task, incumbent: &mut Incumbent) {
    let Some(best) = incumbent.best().filter(|_| !task.order.front) else { return };
    let objective = match task.order.objective {
        // The proof has been a search of the same states, and so would this be.
        _ if task.has(Feature::Blocks) => return,
        Objective::Effort if may_dawdle(task) => Objective::EffortThenTime,
        Objective::Time if best.effort > 0 && may_waste_uses(dispatcher, task, best) => {
            Objective::TimeThenEffort
        }
        _ => return,
    };
    let both = task.derive(|both| both.order.objective = objective);
    let mut better = Incumbent::new(&both);
    better.add_score(best);
    try_route(dispatcher, &both, &mut better);
    if let Some(plan) = better.into_plans().next() {
        *incumbent = Incumbent::new(task);
        incumbent.add(plan);
    }
}

/// By effort alone, any order of errands is as good as another, and so is any wait. A person would
/// see a poor one on a small map.
fn may_dawdle(task: &Task) -> bool {
    const SMALL_MAP: usize = 2048;
    (task.has_errands() || task.order.waits) && task.grid.area() <= SMALL_MAP
}

/// Whether a plan might be as fast with less effort. With few uses, the engines for time alone can
/// rule that out far sooner than those for both measures.
fn may_waste_uses(dispatcher: &mut Dispatcher, task: &Task, best: Score) -> bool {
    const FEW_USES: u64 = 16;
    if task.most_uses().is_none_or(|uses| uses > FEW_USES) {
        return true;
    }
    let sparing = task.derive(|sparing| {
        sparing.order.max_effort = best.effort - 1;
        sparing.order.max_time = task.order.max_time.min(task.grid.clock.budget(best.time.cost()));
    });
    let mut found = Incumbent::new(&sparing);
    try_route(dispatcher, &sparing, &mut found);
    found.best().is_some()
}

fn try_route(dispatcher: &mut Dispatcher, task: &Task, incumbent: &mut Incumbent) {
    let meter = &mut dispatcher.context.meter;
    let outer_end = meter.stop_at(meter.steps().saturating_add(MOST_STEPS));
    let _ =
        dispatcher.aside(|aside| aside.briefly(MOST_WORK, |brief| brief.route(task, incumbent)));
    dispatcher.context.meter.resume(outer_end);
}
