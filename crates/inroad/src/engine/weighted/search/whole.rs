//! A search of the whole map in one go, and one that takes over the values of another engine.

use super::costs::{Costs, RankCosts, ValueCosts};
use super::{Frame, Search};
use crate::graph::{Edge, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Features, PartialField, Task};

impl Search {
    /// Finishes a field of the whole map.
    pub fn fill(meter: &mut Meter, task: &Task, field: &mut PartialField) -> Result<(), Stop> {
        let (grid, mut search) = (&task.grid, Self::default());
        let layers = 1 + u64::from(RankCosts::are_needed(task));
        meter.expect(layers * Self::STEPS_PER_CELL * grid.area() as u64);
        search.begin(meter, task, Frame::whole(grid), false)?;
        search.values.run(meter, &ValueCosts::new(task))?;
        search.grow_tree(meter, task, field)?;
        field.values = search.values.distances.into_vec(grid.area());
        Ok(())
    }

    /// Gives a kernel's field its flow and its allocation, if the kernel has left those out.
    pub fn add_tree(meter: &mut Meter, task: &Task, field: &mut PartialField) -> Result<(), Stop> {
        if field.is_direct || !RankCosts::are_needed(task) {
            return Ok(());
        }
        let mut search = Self::default();
        search.load_values(meter, task, field, false)?;
        search.grow_tree(meter, task, field)
    }

    fn grow_tree(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        field: &mut PartialField,
    ) -> Result<(), Stop> {
        let grid = &task.grid;
        self.rank_all(meter, task)?;
        field.clear_tree(meter, task, grid.area())?;
        self.write_tree(task, grid.cells().map(|cell| (grid.index(cell), cell)), field);
        Ok(())
    }

    /// Becomes the finished search of a kernel's field, which has its ranks.
    pub fn take_over(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        field: &PartialField,
    ) -> Result<(), Stop> {
        self.load_values(meter, task, field, true)?;
        self.has_values = true;
        let per_move = RankCosts::per_move(task);
        for node in 0..if RankCosts::are_needed(task) { task.grid.area() } else { 0 } {
            if self.values.distances.get(node).is_finite() {
                let part = |of: &[u32]| of.get(node).copied().map_or(0, u64::from);
                let rank = per_move * part(&field.moves) + part(&field.allocation);
                self.ranks.distances.set(node, Weight::whole(rank));
            }
        }
        Ok(())
    }

    fn load_values(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        field: &PartialField,
        keeps_log: bool,
    ) -> Result<(), Stop> {
        let (grid, costs) = (&task.grid, ValueCosts::new(task));
        self.reset(meter, task, Frame::whole(grid), keeps_log)?;
        meter.tick(grid.area() as u64 / 4)?;
        let values = &mut self.values.distances;
        grid.cells().for_each(|cell| values.set(grid.index(cell), field.value(grid, cell)));
        for link in (0..grid.link_count()).filter_map(|id| grid.link(id as u32)) {
            let (hub, time, needs) = (grid.hub(&link), link.time, link.needs);
            for end in grid.landings(&link, !task.backward) {
                let ends = [grid.index(end.cell), grid.index(hub)];
                let value =
                    costs.extend(values.get(ends[0]), &Edge::Board { hub, time, needs }, ends);
                values.lower(ends[1], value);
            }
        }
        Ok(())
    }
}

/// Gives the flow of any engine the fewest moves, where a walk can be joined to any best plan.
pub(crate) fn shorten_flow(
    meter: &mut Meter,
    task: &Task,
    field: &mut PartialField,
) -> Result<(), Stop> {
    let is_modal = task.features().has_any(Features::MODAL);
    if !task.has(Feature::Flow) || field.is_direct || task.has_other_budget() || is_modal {
        return Ok(());
    }
    let (grid, mut search) = (&task.grid, Search::default());
    search.load_values(meter, task, field, false)?;
    // The engine gave blocked cells no value, but has said where its plans enter them.
    let breaches = |field: &PartialField, cell: Cell| {
        let next = field.flow[grid.index(cell)].map(|heading| grid.beside(cell, heading));
        next.is_some_and(|next| !grid.terrain(next).walkable)
            && task.sources.binary_search(&cell).is_err()
    };
    for cell in grid.cells().filter(|&cell| breaches(field, cell)) {
        let moves = field.moves.get(grid.index(cell)).copied().unwrap_or(0);
        search.ranks.offer(meter, cell, Weight::whole(moves.into()))?;
    }
    search.rank_all(meter, task)?;
    let costs = RankCosts::new(ValueCosts::new(task), &search.values.distances);
    for (index, cell) in grid.cells().map(|cell| (grid.index(cell), cell)) {
        let (next, rank) = (search.next_step(&costs, cell), search.ranks.distances.get(index));
        if next.is_some() || rank.is_finite() && !breaches(field, cell) {
            field.set_next(grid, index, cell, next);
        }
    }
    Ok(())
}
