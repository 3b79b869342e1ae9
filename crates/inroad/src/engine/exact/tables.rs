//! What one search changes out about the map, and the next can use again.

use super::abstract_graph::AbstractGraph;
use super::effort_heuristic::EffortHeuristic;
use super::placements::Placements;
use super::regions::Regions;
use super::shortcuts::Shortcuts;
use super::time_heuristic::TimeHeuristic;
use super::timing;
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Task};

pub(super) struct Tables<'t> {
    pub task: &'t Task<'t>,
    pub uses_can_wait: bool,
    /// Whether most changes can be forgotten, because no plan needs to come back to them.
    pub forgets: bool,
    pub common_period: u64,
    pub placements: Placements<'t>,
    pub time_heuristic: TimeHeuristic<'t>,
    pub shortcuts: Option<Shortcuts<'t>>,
    pub effort_heuristic: Option<EffortHeuristic<'t>>,
}

impl<'t> Tables<'t> {
    pub fn new(task: &'t Task) -> Self {
        let uses_can_wait = task.uses_can_wait();
        Self {
            task,
            uses_can_wait,
            forgets: uses_can_wait
                && task.tools_agree()
                && !task.has_errands()
                && !task.has(Feature::WideTools),
            common_period: timing::common_period(task),
            placements: Placements::new(task),
            time_heuristic: TimeHeuristic::new(task),
            shortcuts: None,
            effort_heuristic: None,
        }
    }

    pub fn precompute(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let task = self.task;
        self.time_heuristic.precompute(meter)?;
        if !self.uses_can_wait || self.forgets {
            return Ok(());
        }
        let regions = Regions::precompute(meter, task)?;
        // With mean times, a shortcut's first step depends on what a tool has made of its source.
        let are_fixed = !task.order.waits && (!task.has(Feature::MeanTimes) || task.tools_agree());
        self.shortcuts = (are_fixed && regions.suit_shortcuts()).then(|| Shortcuts::new(task));
        if !task.grid.tools.is_empty() {
            let graph = AbstractGraph::build(meter, task, regions, &mut self.placements)?;
            self.effort_heuristic = graph.map(|graph| EffortHeuristic::new(task, graph));
        }
        Ok(())
    }

    pub fn initial_abstract_state(&mut self, meter: &mut Meter, start: Cell) -> Result<u32, Stop> {
        self.effort_heuristic
            .as_mut()
            .map_or(Ok(0), |effort_heuristic| effort_heuristic.initial(meter, start))
    }

    #[inline]
    pub fn abstract_state_after(
        &mut self,
        meter: &mut Meter,
        abstract_state: u32,
        placement: u32,
    ) -> Result<u32, Stop> {
        self.effort_heuristic.as_mut().map_or(Ok(0), |effort_heuristic| {
            effort_heuristic.after(meter, abstract_state, effort_heuristic.breach(placement))
        })
    }

    /// A lower bound on the effort to come, or [`effort_heuristic::INFEASIBLE`].
    #[inline]
    pub fn effort_ahead(
        &mut self,
        meter: &mut Meter,
        abstract_state: u32,
        allowance: u64,
    ) -> Result<u64, Stop> {
        self.effort_heuristic.as_mut().map_or(Ok(0), |effort_heuristic| {
            effort_heuristic.bound(meter, abstract_state, allowance)
        })
    }
}
