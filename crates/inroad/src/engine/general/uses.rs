//! When a search must try a use, and what a use changes.
//!
//! A blast is the same from whichever of its cells it is aimed at. So a use can be *put off* until
//! just before the first move that needs one of its cells, and aimed the way of that move. That adds
//! no turn, and leaves more in hand until then. It fails if the use is made for the item that it
//! gives, needs an item that may be gone by then, or bears on the clock, a gate, a slide or a block.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::graph::{Blast, CompiledTool, Grid, Placement, item_bit};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Task, features};

/// Which uses a search tries. Each set has a bit for each tool.
#[derive(Debug, Clone, Copy)]
pub(super) struct Policy {
    /// Those that are used just before a move, on a cell in its way.
    pub on_demand: u16,
    /// Those that are used wherever they change something.
    pub anywhere: u16,
    /// Those that are also used wherever they change a [corner](Grid::is_corner).
    pub on_corners: u16,
    /// Whether states that differ only in the cells that they have changed count as one.
    pub merges: bool,
}

impl Policy {
    /// The one that tries least, and loses no best plan.
    pub fn exact(meter: &mut Meter, task: &Task) -> Result<Self, Stop> {
        let (all, on_demand) = (tools_where(task, |_| true), can_be_put_off(task));
        let on_corners = if task.grid.has_corners(meter)? { on_demand } else { 0 };
        let merges = all == on_demand
            && on_corners == 0
            && !task.has(Feature::Blocks)
            && task.tools_agree()
            && (uses_are_free(task) || never_comes_back(task));
        Ok(Self { on_demand, anywhere: all & !on_demand, on_corners, merges })
    }

    /// The one for a first plan.
    pub fn hasty(task: &Task) -> Self {
        let anywhere = tools_where(task, |tool| tool.gives.is_some());
        Self { on_demand: tools_where(task, |_| true), anywhere, on_corners: 0, merges: true }
    }

    /// The one that tries every use that could be a mistake.
    #[cfg(feature = "softlocks")]
    pub fn foolish(meter: &mut Meter, task: &Task) -> Result<Self, Stop> {
        let (exact, anywhere) = (Self::exact(meter, task)?, tools_where(task, |_| true));
        let every_use = Self { on_demand: 0, anywhere, on_corners: 0, merges: false };
        Ok(if exact.merges && uses_are_free(task) { exact } else { every_use })
    }
}

fn tools_where(task: &Task, test: impl Fn(&CompiledTool) -> bool) -> u16 {
    task.grid.tools.iter().enumerate().map(|(id, tool)| u16::from(test(tool)) << id).sum()
}

fn can_be_put_off(task: &Task) -> u16 {
    // A use may be what turns the traveller, before a link to a cell that is about to close.
    let can_wait = task.uses_can_wait()
        && !(task.order.waits && task.has(Feature::Turning))
        && !task.features().has_any(features! { Ice, Blocks });
    let spent = task.grid.tools.iter().fold(0, |spent, tool| spent | item_bit(tool.spends));
    let is_switched = |tool: &CompiledTool| {
        task.has(Feature::Switches) && tool.needs | item_bit(tool.spends) != 0
    };
    tools_where(task, |tool| {
        can_wait && tool.gives.is_none() && tool.needs & spent == 0 && !is_switched(tool)
    })
}

/// Whether a cell can be cleared anew whenever it is needed, at no cost that counts.
fn uses_are_free(task: &Task) -> bool {
    let has_measures = !task.features().has_any(features! { Reach, Softlock });
    let counts = |least, budget| has_measures && task.has(least) || task.has(budget);
    let (effort_counts, time_counts) = (
        counts(Feature::LeastEffort, Feature::EffortBudget),
        counts(Feature::LeastTime, Feature::TimeBudget),
    );
    let tools = &task.grid.tools;
    !(effort_counts && tools.iter().any(|tool| tool.effort > 0)
        || time_counts && task.has(Feature::ToolTimes)
        || (0..tools.len()).any(|tool| task.can_run_out(tool)))
}

/// Whether some best plan needs no hole twice. A loop turns at least as far as a turn on the spot
/// would, but a body may cover a cell again from another side.
fn never_comes_back(task: &Task) -> bool {
    !task.has_errands() && !task.features().has_any(features! { Body, WideTools, Schedules })
}

/// A place for the footprint of a tool, and the indices of the cells that it works on from there.
pub(super) type Effect = (Cell, Box<[u32]>);

/// The distinct effects of each tool with each aim, from when they are first asked for.
#[derive(Debug, Default)]
pub(super) struct Effects {
    known: FxHashMap<(usize, Cell), Rc<[Effect]>>,
    blast: Blast,
}

impl Effects {
    pub fn of(
        &mut self,
        meter: &mut Meter,
        grid: &Grid,
        tool: usize,
        aim: Cell,
    ) -> Result<Rc<[Effect]>, Stop> {
        if let Some(effects) = self.known.get(&(tool, aim)) {
            return Ok(effects.clone());
        }
        let (mut effects, size) = (Vec::new(), grid.tools[tool].width * grid.tools[tool].height);
        for Placement { at, .. } in Placement::aimed_at(grid, tool, aim) {
            meter.tick(8 + size as u64)?;
            self.blast.spread(grid, tool, at, aim);
            let changed = self.blast.cells().filter(|&cell| grid.terrain(cell).changed_by(tool));
            let indices: Box<[u32]> = changed.map(|cell| grid.index(cell) as u32).collect();
            if !indices.is_empty() {
                meter.charge_small(2 * size_of::<Effect>() + size_of_val(&*indices))?;
                effects.push((at, indices));
            }
        }
        effects.sort_by(|a, b| a.1.cmp(&b.1));
        effects.dedup_by(|a, b| a.1 == b.1);
        meter.reserve_entry(&mut self.known)?;
        Ok(self.known.entry((tool, aim)).or_insert(effects.into()).clone())
    }
}
