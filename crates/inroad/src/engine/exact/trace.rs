//! From a label back to its plan.

use rustc_hash::FxHashSet;

use super::label::Last;
use super::search::Search;
use crate::model::{Action, Plan, PlanWriter, Stop, Use};
use crate::runtime::Meter;

/// There is none if the label clears a cell twice, which it can where changes are forgotten. The
/// same way without that loop has fewer uses, and so is found as well.
pub(super) fn plan(meter: &mut Meter, search: &mut Search, id: u32) -> Result<Option<Plan>, Stop> {
    let (grid, end) = (&search.task.grid, search.frontier.labels.get(id));
    // A label on a scheduled cell stands for many arrivals; which one is meant shows only from the
    // end of the plan.
    let (mut label, mut time, mut stages) = (end, end.arrival().time, Vec::new());
    let mut cleared = FxHashSet::default();
    while label.last != Last::Start {
        if matches!(label.last, Last::Breach(..)) && !cleared.insert(label.cell) {
            return Ok(None);
        }
        let (parent, mut wait) = (search.frontier.labels.get(label.parent), 0);
        if search.task.order.waits
            && let Some(lapse) = label.lapse.as_whole()
        {
            let (leaves, arrival) = (time - lapse, parent.arrival());
            let scheduled = search.footing(&parent).terrain.timetable.is_some();
            time = if scheduled { arrival.last_before(leaves) } else { arrival.time };
            wait = leaves - time;
        }
        meter.push(&mut stages, (wait, label))?;
        label = parent;
    }

    let (mut writer, meter) = (PlanWriter::new(label.cell, 0), &mut meter.for_finishing());
    for (wait, label) in stages.into_iter().rev() {
        if wait > 0 {
            writer.push(Action::Wait(wait));
        }
        if let Last::Step(heading) | Last::Breach(heading, _) = label.last
            && let approach = label.cell.step(heading.reversed())
            && let Some(shortcuts) = &mut search.tables.shortcuts
            && approach != writer.here()
        {
            let steps = shortcuts.steps(meter, writer.here(), approach)?;
            steps.into_iter().for_each(|step| writer.run(step, 1));
        }
        if let Last::Breach(_, used) | Last::Use(used) = label.last {
            let used = search.tables.placements.get(used);
            writer.push(Action::Use(Use::new(grid.tools[used.tool].id, used.at, used.aim)));
        }
        match label.last {
            Last::Step(heading) | Last::Breach(heading, _) => writer.run(heading, 1),
            Last::Link(id) => {
                if let Some(link) = grid.link(id) {
                    writer.push(link.action(label.cell));
                }
            }
            Last::Start | Last::Use(_) => {}
        }
    }
    Ok(Some(writer.finish(end.score.effort, end.score.time.cost())))
}
