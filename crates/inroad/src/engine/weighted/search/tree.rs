//! The two layers of a search, and what is read out of them.

use super::Frame;
use super::costs::{Costs, RankCosts, ValueCosts};
use super::edges::Edges;
use super::layer::Layer;
use super::worklist::Worklist;
use crate::graph::{Edge, Weight};
use crate::model::{Action, Cell, NO_SOURCE, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, PartialField, Task, Wanted};

/// It borrows nothing, so each call is given the task again.
#[derive(Debug, Default)]
pub(crate) struct Search {
    pub(super) frame: Frame,
    pub(super) values: Layer,
    pub(super) ranks: Layer,
    /// The cells that may differ from what a kept field has been told of them.
    pub(super) untold: Worklist,
    /// Whether every value is final.
    pub(super) has_values: bool,
    /// Whether the ranks were paused on their way to the values so far.
    pub(super) is_ranking: bool,
}

impl Search {
    /// What the meter counts for each node that a layer looks at.
    pub const STEPS_PER_CELL: u64 = Layer::STEPS_PER_NODE;

    /// Begins a search from the task's sources. To list or keep its field, it needs a log.
    pub fn begin(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        frame: Frame,
        keeps_log: bool,
    ) -> Result<(), Stop> {
        self.reset(meter, task, frame, keeps_log)?;
        self.values.add_sources(meter, &ValueCosts::new(task))
    }

    pub(super) fn reset(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        frame: Frame,
        keeps_log: bool,
    ) -> Result<(), Stop> {
        (self.frame, self.has_values, self.is_ranking) = (frame, false, false);
        self.untold.reset(meter, if keeps_log { frame.nodes } else { 0 })?;
        if RankCosts::are_needed(task) {
            self.ranks.reset(meter, frame, keeps_log)?;
        }
        self.values.reset(meter, frame, keeps_log)
    }

    /// Finishes a field that lists just the cells that it wants, and returns whether so many steps
    /// were enough for their values.
    pub fn list_wanted(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        field: &mut PartialField,
        steps: u64,
    ) -> Result<bool, Stop> {
        /// The steps between two looks at the cells that are wanted.
        const STRETCH: u64 = 1024;
        let (costs, mut awaited) = (ValueCosts::new(task), field.wanted.awaited());
        let end = meter.steps().saturating_add(steps);
        loop {
            let stretch = STRETCH.min(end.saturating_sub(meter.steps()));
            let is_done = within(meter, stretch, |meter| self.values.run(meter, &costs))?;
            if is_done || awaited.are_settled(|cell| self.value(cell) < self.values.horizon()) {
                break;
            } else if meter.steps() >= end {
                return Ok(false);
            }
        }
        let cells = match &field.wanted {
            Wanted::Cells(cells) => cells.clone(),
            _ => self.reached(meter, task)?,
        };
        self.rank_all(meter, task)?;
        self.list(meter, task, cells, field).map(|()| true)
    }

    /// The cells of the log that have a value in the field, in reading order.
    fn reached(&mut self, meter: &mut Meter, task: &Task) -> Result<Vec<Cell>, Stop> {
        let nodes = self.values.log.sorted();
        let mut cells = meter.with_capacity(nodes.len())?;
        let reached = nodes.iter().map(|&node| self.frame.cell(node as usize));
        cells.extend(reached.filter(|&cell| task.shows(cell)));
        Ok(cells)
    }

    /// Makes a field that lists these cells, which are in reading order.
    fn list(
        &self,
        meter: &mut Meter,
        task: &Task,
        cells: Vec<Cell>,
        field: &mut PartialField,
    ) -> Result<(), Stop> {
        let mut values = meter.with_capacity(cells.len())?;
        values.extend(cells.iter().map(|&cell| self.value(cell)));
        field.finished = Some(PartialField::stored(values, task.has_real_values()));
        field.clear_tree(meter, task, cells.len())?;
        self.write_tree(task, cells.iter().copied().enumerate(), field);
        field.listed = Some(cells);
        Ok(())
    }

    /// Gives every node its rank, where none has one yet.
    pub(super) fn rank_all(&mut self, meter: &mut Meter, task: &Task) -> Result<(), Stop> {
        if !RankCosts::are_needed(task) {
            return Ok(());
        }
        let costs = RankCosts::new(ValueCosts::new(task), &self.values.distances);
        self.ranks.add_sources(meter, &costs)?;
        self.ranks.run(meter, &costs)
    }

    /// Writes the next step and the source of some cells, each to its slot in a field.
    pub(super) fn write_tree(
        &self,
        task: &Task,
        cells: impl Iterator<Item = (usize, Cell)>,
        field: &mut PartialField,
    ) {
        field.is_direct = true;
        if !RankCosts::are_needed(task) {
            return;
        }
        let costs = RankCosts::new(ValueCosts::new(task), &self.values.distances);
        for (slot, cell) in cells.filter(|&(_, cell)| task.shows(cell)) {
            if task.has(Feature::Flow) {
                field.set_next(&task.grid, slot, cell, self.next_step(&costs, cell));
            }
            if task.wants_allocation() {
                field.allocation[slot] = self.source(cell);
            }
        }
    }

    /// The least value so far of any cell.
    #[inline]
    pub(super) fn value(&self, cell: Cell) -> Weight {
        match self.frame.holds(cell) {
            true => self.values.distances.get(self.frame.node(cell)),
            false => Weight::INFINITE,
        }
    }

    /// The number of a cell's source.
    pub(super) fn source(&self, cell: Cell) -> u32 {
        let rank = self.ranks.distances.get(self.frame.node(cell));
        rank.as_whole().map_or(NO_SOURCE, |rank| rank as u32)
    }

    /// The first move or link of the plan from a cell.
    #[inline]
    pub(super) fn next_step(&self, costs: &RankCosts, cell: Cell) -> Option<Action> {
        let (edge, parent) = self.parent(costs, cell)?;
        let Edge::Land(_) = edge else { return Some(Action::Move(parent)) };
        Some(costs.task().grid.link_of_hub(parent)?.action(self.parent(costs, parent)?.1))
    }

    /// The first edge that gives a cell or a hub its rank, and where it comes from.
    #[inline]
    fn parent<'c>(&'c self, costs: &'c RankCosts, cell: Cell) -> Option<(Edge<'c>, Cell)> {
        let (task, node, ranks) = (costs.task(), self.frame.node(cell), &self.ranks.distances);
        let rank = Some(ranks.get(node)).filter(|rank| rank.is_finite())?;
        let edges = Edges::of(
            task,
            &self.frame,
            cell,
            #[inline(always)]
            |from| ranks.get(from) <= rank && costs.bound(ranks.get(from), [from, node]) == rank,
        );
        let found = edges.inward(
            #[inline(always)]
            |edge, from| {
                let before = ranks.get(from);
                let gives_rank =
                    before <= rank && costs.extend(before, &edge, [from, node]) == rank;
                if gives_rank { Err((edge, self.frame.cell(from))) } else { Ok(()) }
            },
        );
        found.err()
    }
}

/// Runs a search for about so many steps, and returns whether it came to its end.
pub(super) fn within(
    meter: &mut Meter,
    steps: u64,
    search: impl FnOnce(&mut Meter) -> Result<(), Stop>,
) -> Result<bool, Stop> {
    let end = meter.steps().saturating_add(steps);
    let outer_end = meter.stop_at(end);
    let result = search(meter);
    meter.resume(outer_end);
    match result {
        Err(Stop::Work) if meter.steps() >= end => Ok(false),
        result => result.map(|()| true),
    }
}
