//! From a label back to its plan.

use super::search::Search;
use crate::model::{Action, Plan, PlanWriter, Stop, Use};
use crate::runtime::Meter;

impl Search<'_, '_> {
    pub(super) fn plan(&mut self, id: u32) -> Result<Plan, Stop> {
        let last = self.open.label(id);
        // A label on a scheduled cell stands for many arrivals; which one is meant shows only
        // from the end of the plan.
        let (mut label, mut time, mut stages) = (last, last.arrival().time, Vec::new());
        while let Some(parent) = label.parent.map(|id| self.open.label(id)) {
            let mut wait = 0;
            if let Some(lapse) = label.lapse.as_whole().filter(|_| self.task.order.waits) {
                let (leaves, arrival) = (time - lapse, parent.arrival());
                let scheduled = self.footing(&parent).terrain.timetable.is_some();
                time = if scheduled { arrival.last_before(leaves) } else { arrival.time };
                wait = leaves - time;
            }
            self.meter.push(&mut stages, (wait, label))?;
            label = parent;
        }

        let mut meter = Meter::unlimited();
        let mut writer = PlanWriter::new(label.cell, 0);
        for (wait, label) in stages.into_iter().rev() {
            if wait > 0 {
                writer.push(Action::Wait(wait));
            }
            if let Some(shortcuts) =
                self.tables.shortcuts.as_mut().filter(|_| label.approach != writer.here())
            {
                shortcuts
                    .steps(&mut meter, writer.here(), label.approach)?
                    .into_iter()
                    .for_each(|step| writer.run(step, 1));
            }
            if let Some(used) = label.used.map(|id| self.tables.placements.get(id)) {
                writer.push(Action::Use(Use::new(
                    self.task.grid.tools[used.tool].id,
                    used.at,
                    used.aim,
                )));
            }
            if label.cell != label.approach {
                writer.push(Action::Move(label.cell));
            }
        }
        Ok(writer.finish(last.score.effort, last.score.time.cost()))
    }
}
