//! From a label back to its plan.

use super::expand::Search;
use crate::model::{Action, Plan, PlanWriter, Stop, Use};
use crate::runtime::{Limits, Meter};

impl Search<'_, '_> {
    pub(super) fn plan(&mut self, id: u32) -> Result<Plan, Stop> {
        let last = self.frontier.label(id);
        // A label on a scheduled cell stands for many arrivals; which one is meant shows only
        // from the end of the plan.
        let (mut label, mut time, mut stages) = (last, last.score.time, Vec::new());
        while let Some(parent) = label.parent.map(|id| self.frontier.label(id)) {
            let mut wait = 0;
            if self.task.order.waits {
                let leaves = time - label.lapse;
                let scheduled = self.footing(&parent).timetable.is_some();
                time = if scheduled {
                    parent.arrival().last_before(leaves)
                } else {
                    parent.score.time
                };
                wait = leaves - time;
            }
            self.meter.push(&mut stages, (wait, label))?;
            label = parent;
        }

        // A plan that was found is worth finishing, even past a limit.
        let mut meter = Meter::new(&Limits::new());
        let mut writer = PlanWriter::new(label.cell, 0);
        for (wait, label) in stages.into_iter().rev() {
            if wait > 0 {
                writer.push(Action::Wait(wait));
            }
            if let Some(legs) =
                self.guides.legs.as_mut().filter(|_| label.approach != writer.here())
            {
                legs.steps(&mut meter, writer.here(), label.approach)?
                    .into_iter()
                    .for_each(|step| writer.run(step, 1));
            }
            if let Some(used) = label.used.map(|id| self.guides.placements.get(id)) {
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
        Ok(writer.finish(last.score.effort, self.task.order.clock.cost(last.score.time)))
    }
}
