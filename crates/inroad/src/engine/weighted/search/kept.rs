//! A search that is kept: it runs in slices, hears of edits, and tells what has changed.

use super::costs::{Costs, RankCosts, ValueCosts};
use super::tree::{Search, within};
use crate::model::{Cell, Entry, NO_SOURCE, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Task};

impl Search {
    /// Says that anything about a cell may have changed: its ground, or what it starts with.
    pub fn note_edit(&mut self, meter: &mut Meter, task: &Task, edited: Cell) -> Result<(), Stop> {
        let (grid, frame) = (&task.grid, self.frame);
        self.has_values = false;
        // A diagonal step between two of its neighbours passes its corner, or a knight's move crosses it.
        let around = grid.headings().iter().map(|&heading| grid.beside(edited, heading));
        let links = (0..grid.link_count()).take_while(|_| grid.is_link_end(edited));
        let hubs = links.filter_map(|id| Some(grid.hub(&grid.link(id as u32)?)));
        for cell in around.chain([edited]).filter(|&cell| frame.holds(cell)).chain(hubs) {
            self.values.suspect(meter, frame.node(cell))?;
            self.untold.push(meter, frame.node(cell))?;
            if RankCosts::are_needed(task) {
                self.ranks.suspect(meter, frame.node(cell))?;
            }
        }
        Ok(())
    }

    /// Runs for about so many steps, in which it ranks the cells that it settles. After any limit but
    /// that of memory, a later call goes on from there.
    pub fn advance(&mut self, meter: &mut Meter, task: &Task, steps: u64) -> Result<(), Stop> {
        let (costs, end) = (ValueCosts::new(task), meter.steps().saturating_add(steps));
        if !self.is_ranking {
            // The ranks of some cells take two or three times the steps of their values.
            let share = if RankCosts::are_needed(task) { steps / 4 } else { steps };
            self.has_values = within(meter, share, |meter| self.values.run(meter, &costs))?;
            if self.values.has_doubts() {
                return Ok(());
            }
        }
        within(meter, end.saturating_sub(meter.steps()), |meter| self.rank_changes(meter, costs))?;
        Ok(())
    }

    /// The same, but it ranks no cell before all have their values, which is less work in all.
    pub fn hurry(&mut self, meter: &mut Meter, task: &Task, steps: u64) -> Result<(), Stop> {
        let costs = ValueCosts::new(task);
        let search = |meter: &mut Meter| {
            self.values.run(meter, &costs)?;
            self.has_values = true;
            self.rank_changes(meter, costs)
        };
        within(meter, steps, search).map(drop)
    }

    pub fn is_done(&self) -> bool {
        self.has_values && !self.is_ranking
    }

    /// Brings the ranks up to date with the values so far.
    fn rank_changes(&mut self, meter: &mut Meter, costs: ValueCosts) -> Result<(), Stop> {
        self.is_ranking = true;
        let (task, frame) = (costs.task(), self.frame);
        let (grid, has_ranks) = (&task.grid, RankCosts::are_needed(task));
        while let Some(node) = self.values.log.pop() {
            self.untold.push(meter, node)?;
            if has_ranks {
                self.ranks.suspect(meter, node)?;
            }
            // Each edge out of it may have become tight, or ceased to be.
            if has_ranks && self.ranks.distances.get(node).is_finite() {
                grid.for_each_edge(grid.node(frame.cell(node)), task.backward, |edge| {
                    let is_held = grid.links.is_some() || frame.holds(edge.end());
                    if is_held { self.ranks.suspect(meter, frame.node(edge.end())) } else { Ok(()) }
                })?;
            }
        }
        if has_ranks {
            self.ranks.run(meter, &RankCosts::new(costs, &self.values.distances))?;
        }
        self.is_ranking = false;
        Ok(())
    }

    /// Takes out the cells of the map that may have changed and are final, with the field's `base`
    /// added to their values.
    pub fn take_changes(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        base: f64,
    ) -> Result<Vec<Entry>, Stop> {
        if self.is_ranking || !self.values.log.is_empty() || self.values.has_doubts() {
            return Ok(Vec::new());
        }
        let (grid, frame) = (&task.grid, self.frame);
        while let Some(node) = self.ranks.log.pop() {
            self.untold.push(meter, node)?;
            // The plans that take a link all go on from the parent of its hub.
            if let Some(link) = grid.link_of_hub(frame.cell(node)) {
                let mut ends = grid.landings(&link, task.backward);
                ends.try_for_each(|end| self.untold.push(meter, frame.node(end.cell)))?;
            }
        }
        let costs = RankCosts::new(ValueCosts::new(task), &self.values.distances);
        let mut entries = meter.with_capacity(self.untold.len())?;
        let (mut untold, horizon) = (std::mem::take(&mut self.untold), self.values.horizon());
        untold.retain(|node| {
            let (cell, value) = (frame.cell(node), self.values.distances.get(node));
            let is_final = self.has_values || value.beats(horizon);
            if is_final && grid.world.index(cell).is_some() {
                entries.push(self.entry(&costs, cell, base));
            }
            !is_final
        });
        self.untold = untold;
        Ok(entries)
    }

    #[inline]
    fn entry(&self, costs: &RankCosts, cell: Cell, base: f64) -> Entry {
        let (task, value) = (costs.task(), self.value(cell));
        if !value.is_finite() || !task.shows(cell) {
            return Entry { cell, value: None, next: None, source: NO_SOURCE };
        }
        Entry {
            cell,
            value: Some(if base == 0.0 { value.cost() } else { (value.as_f64() + base).into() }),
            next: if task.has(Feature::Flow) { self.next_step(costs, cell) } else { None },
            source: if task.wants_allocation() { self.source(cell) } else { NO_SOURCE },
        }
    }
}
