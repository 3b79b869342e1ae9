//! What one search works out about the map, and the next can use again.

use std::ops::Range;
use std::rc::Rc;

use super::abstract_graph::AbstractGraph;
use super::effort_heuristic::EffortHeuristic;
use super::shortcuts::{Outgoing, Shortcuts};
use super::time_heuristic::TimeHeuristic;
use super::timing;
use super::tour_heuristic::TourHeuristic;
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::state::{Keep, Placements, RoomGraph};
use crate::task::{Feature, Task};

pub(super) struct Tables<'t> {
    pub task: &'t Task<'t>,
    /// Whether each use is made just before the step into its aim.
    pub uses_can_wait: bool,
    /// Whether most changes can be forgotten, because no plan needs to come back to them.
    pub forgets: bool,
    pub common_period: u64,
    pub placements: Placements<'t>,
    pub time_heuristic: TimeHeuristic<'t>,
    pub tour: Option<TourHeuristic>,
    pub shortcuts: Option<Shortcuts<'t>>,
    effort_heuristic: Option<EffortHeuristic<'t>>,
    /// What searches have added to the tables, which is not freed when they end.
    pub bytes: usize,
}

impl<'t> Tables<'t> {
    pub fn new(task: &'t Task) -> Self {
        let is_direct = !task.has_errands() && !task.has(Feature::WideTools);
        // Whoever clears a cell can step into it at once, and wait there for as long as any other
        // way to it would have taken. So even a use that takes time need not be made early.
        let can_wait_inside = is_direct && task.tools_make_plain() && !task.has(Feature::OneWay);
        let uses_can_wait = can_wait_inside || task.uses_can_wait();
        // Where tools differ, a cell that one clears needlessly is lost to the other.
        let keep = if task.tools_agree() { Keep::Largest } else { Keep::Distinct };
        Self {
            task,
            uses_can_wait,
            forgets: uses_can_wait && is_direct && task.tools_agree(),
            common_period: timing::common_period(task),
            placements: Placements::new(&task.grid, keep),
            time_heuristic: TimeHeuristic::new(task),
            tour: None,
            shortcuts: None,
            effort_heuristic: None,
            bytes: 0,
        }
    }

    pub fn precompute(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let task = self.task;
        self.time_heuristic.precompute(meter)?;
        if !self.uses_can_wait || self.forgets {
            return Ok(());
        }
        let rooms = RoomGraph::connected(meter, &task.grid, |terrain| terrain.walkable)?;
        // With mean times, a shortcut's first step depends on what a tool has made of its source.
        let are_fixed = !task.order.waits && (!task.has(Feature::MeanTimes) || task.tools_agree());
        if are_fixed && Shortcuts::are_few(meter, task, &rooms)? {
            self.shortcuts = Some(Shortcuts::new(task));
        }
        if !task.grid.tools.is_empty() {
            let graph = AbstractGraph::build(meter, task, rooms, &mut self.placements)?;
            self.effort_heuristic = graph.map(|graph| EffortHeuristic::new(task, graph));
        }
        Ok(())
    }

    #[inline]
    pub fn placements_at(&mut self, meter: &mut Meter, aim: Cell) -> Result<Range<u32>, Stop> {
        counting(&mut self.bytes, meter, |meter| self.placements.aimed_at(meter, aim))
    }

    /// There are none if the search moves cell by cell.
    #[inline]
    pub fn shortcuts_from(
        &mut self,
        meter: &mut Meter,
        cell: Cell,
    ) -> Result<Option<Rc<Outgoing>>, Stop> {
        let Some(shortcuts) = &mut self.shortcuts else { return Ok(None) };
        counting(&mut self.bytes, meter, |meter| shortcuts.from(meter, cell)).map(Some)
    }

    pub fn initial_abstract_state(&mut self, meter: &mut Meter, start: Cell) -> Result<u32, Stop> {
        let Some(heuristic) = &mut self.effort_heuristic else { return Ok(0) };
        counting(&mut self.bytes, meter, |meter| heuristic.initial(meter, start))
    }

    #[inline]
    pub fn abstract_state_after(
        &mut self,
        meter: &mut Meter,
        state: u32,
        placement: u32,
    ) -> Result<u32, Stop> {
        let Some(heuristic) = &mut self.effort_heuristic else { return Ok(0) };
        let breach = heuristic.breach(placement);
        counting(&mut self.bytes, meter, |meter| heuristic.after(meter, state, breach))
    }

    /// A lower bound on the effort to come, or [`INFEASIBLE`](super::effort_heuristic::INFEASIBLE).
    #[inline]
    pub fn effort_ahead(
        &mut self,
        meter: &mut Meter,
        state: u32,
        allowance: u64,
    ) -> Result<u64, Stop> {
        let Some(heuristic) = &mut self.effort_heuristic else { return Ok(0) };
        counting(&mut self.bytes, meter, |meter| heuristic.bound(meter, state, allowance))
    }
}

/// Adds to `bytes` what a call allocates.
#[inline]
fn counting<T>(bytes: &mut usize, meter: &mut Meter, call: impl FnOnce(&mut Meter) -> T) -> T {
    let before = meter.bytes();
    let result = call(meter);
    *bytes += meter.bytes() - before;
    result
}
