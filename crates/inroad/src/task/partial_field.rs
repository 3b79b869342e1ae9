//! A field that the engines are still working out.

use super::{Feature, Task, Wanted};
use crate::collections::BitSet;
use crate::graph::{Clock, Grid, Score, Weight};
use crate::model::{Action, Cell, Field, Heading, LinkFlow, NO_SOURCE, Stop, Values, note_next};
use crate::runtime::Meter;

/// Its vectors go by the grid's indices, and are empty until an engine needs them.
#[derive(Debug, Default)]
pub(crate) struct PartialField {
    pub wanted: Wanted,
    /// The cells that an engine has listed, in reading order, if it has left out the others.
    /// `finished`, `flow` and `allocation` then go by this list.
    pub listed: Option<Vec<Cell>>,
    /// The measure of the best plan found for each cell.
    pub values: Vec<Weight>,
    /// The same in reading order, in place of `values`, from an engine that has proven them all.
    pub finished: Option<Values>,
    /// If a flow is wanted, the first step of that plan.
    pub flow: Vec<Option<Heading>>,
    pub links: LinkFlow,
    /// If a flow by effort is wanted, or the ranks are, the moves of that plan.
    pub moves: Vec<u32>,
    /// If an allocation is wanted, the number of that plan's source.
    pub allocation: Vec<u32>,
    /// Whether the flow is known to take the fewest moves.
    pub is_direct: bool,
    /// A lower bound for each cell, if there is one.
    pub bounds: Vec<Weight>,
    /// The cells whose values are not proven, once some are.
    pub open: Option<BitSet>,
}

impl PartialField {
    pub fn wanting(wanted: Wanted) -> Self {
        Self { wanted, ..Self::default() }
    }

    /// Gives every cell no plan.
    pub fn clear(&mut self, meter: &mut Meter, task: &Task) -> Result<(), Stop> {
        let (area, counts_moves) =
            (task.grid.area(), task.has(Feature::Flow) && task.order.ignores_time());
        self.clear_tree(meter, task, area)?;
        self.moves = meter.zeroed(if counts_moves { area } else { 0 })?;
        self.values = meter.filled(area, Weight::INFINITE)?;
        Ok(())
    }

    /// Gives so many cells no next step and no source.
    pub fn clear_tree(&mut self, meter: &mut Meter, task: &Task, cells: usize) -> Result<(), Stop> {
        let cells_if = |wanted| if wanted { cells } else { 0 };
        self.flow = meter.filled(cells_if(task.has(Feature::Flow)), None)?;
        self.links.clear();
        self.allocation = meter.filled(cells_if(task.wants_allocation()), NO_SOURCE)?;
        Ok(())
    }

    /// The value of a cell of the map or the ring.
    #[inline(always)]
    pub fn value(&self, grid: &Grid, cell: Cell) -> Weight {
        let Some(finished) = &self.finished else { return self.values[grid.index(cell)] };
        let slot = match &self.listed {
            Some(cells) => cells.binary_search(&cell).ok(),
            None => grid.world.index(cell),
        };
        slot.map_or(Weight::INFINITE, |slot| match finished {
            Values::Real(values) => Weight::real(values[slot]),
            _ => finished.get(slot).map_or(Weight::INFINITE, |value| Clock::Whole.exact(value)),
        })
    }

    /// Gives a cell a plan that measures `value`, and whose first move or link is `next`.
    pub fn set(&mut self, grid: &Grid, cell: Cell, value: Weight, next: Option<Action>) {
        self.values[grid.index(cell)] = value;
        if !self.flow.is_empty() {
            self.set_next(grid, grid.index(cell), cell, next);
        }
    }

    /// Sets that move or link alone, for a cell at this position in the flow.
    #[inline]
    pub fn set_next(&mut self, grid: &Grid, slot: usize, cell: Cell, next: Option<Action>) {
        self.flow[slot] = note_next(&mut self.links, (cell, next), grid.world.width());
    }

    /// The same for a plan with this score.
    pub fn set_score(&mut self, task: &Task, cell: Cell, score: Score, next: Option<Action>) {
        self.set(&task.grid, cell, task.order.first_of(score), next);
        if let Some(moves) = self.moves.get_mut(task.grid.index(cell)) {
            *moves = score.time.as_f64() as u32;
        }
    }

    /// Takes out the cells that are still to be proven, which at first are all that could be stood on.
    pub fn take_open(&mut self, meter: &mut Meter, task: &Task) -> Result<BitSet, Stop> {
        if self.values.is_empty() {
            self.clear(meter, task)?;
        }
        let is_passable = |index| task.grid.terrain(task.grid.cell_at(index)).passable();
        let mut open = self
            .open
            .take()
            .map_or_else(|| BitSet::from_fn(meter, task.grid.area(), is_passable), Ok)?;
        self.wanted.narrow(&task.grid, &mut open);
        Ok(open)
    }

    /// The values in reading order.
    pub fn into_weights(self, grid: &Grid) -> Vec<Weight> {
        let whole =
            |value: u64, none| if value == none { Weight::INFINITE } else { Weight::whole(value) };
        match self.finished {
            None => without_ring(grid, self.values),
            Some(Values::Real(values)) => values.into_iter().map(Weight::real).collect(),
            Some(Values::Whole(values)) => {
                values.into_iter().map(|value| whole(value, u64::MAX)).collect()
            }
            Some(Values::Small(values)) => {
                values.into_iter().map(|value| whole(value.into(), u32::MAX.into())).collect()
            }
        }
    }

    /// Weights in reading order as a field stores them, in the same memory.
    pub fn stored(weights: Vec<Weight>, is_real: bool) -> Values {
        let weights = weights.into_iter();
        if is_real {
            return Values::Real(weights.map(Weight::as_f64).collect());
        }
        Values::Whole(weights.map(|value| value.as_whole().unwrap_or(u64::MAX)).collect())
    }

    /// The field, once every value is proven. Each is raised by `base`, and an allocation's numbers
    /// are positions in `sources`.
    pub fn into_field(mut self, task: &Task, base: f64, sources: Vec<Cell>) -> Field {
        let grid = &task.grid;
        let (flow, mut links) = (std::mem::take(&mut self.flow), std::mem::take(&mut self.links));
        let allocation = std::mem::take(&mut self.allocation);
        let listed = self.listed.take();
        let (mut flow, mut allocation) = (
            task.has(Feature::Flow).then_some(flow),
            task.wants_allocation().then_some(allocation),
        );
        if listed.is_none() {
            flow = flow.map(|flow| without_ring(grid, flow));
            allocation = allocation.map(|allocation| without_ring(grid, allocation));
        }
        let mut values = match self.finished.take_if(|_| base == 0.0) {
            Some(values) => values,
            None => Self::stored(self.into_weights(grid), base != 0.0 || task.has_real_values()),
        };
        if let (Values::Real(values), true) = (&mut values, base != 0.0) {
            values.iter_mut().for_each(|value| *value += base);
        }
        if task.backward && !grid.tools.is_empty() && listed.is_none() {
            let cells = grid.cells().filter(|&cell| !task.shows(cell));
            for index in cells.filter_map(|cell| grid.world.index(cell)) {
                values.remove(index);
                if let Some(flow) = &mut flow {
                    flow[index] = None;
                }
                if let Some(allocation) = &mut allocation {
                    allocation[index] = NO_SOURCE;
                }
            }
        }
        let mut field =
            Field::solved((grid.world.width(), grid.world.height()), task.order.first(), values);
        if let Some(flow) = flow {
            field.set_flow(flow, std::mem::take(&mut links), grid.wraps());
        }
        if let Some(allocation) = allocation {
            field.set_allocation(sources, allocation);
        }
        match listed {
            Some(cells) => field.listing(cells),
            None => field,
        }
    }
}

/// Turns values by the grid's indices into those of the map, in reading order.
fn without_ring<T: Copy>(grid: &Grid, mut values: Vec<T>) -> Vec<T> {
    let (width, height) = (grid.world.width(), grid.world.height());
    for y in 0..height {
        let first = grid.index(Cell::new(0, y as i32));
        values.copy_within(first..first + width, y * width);
    }
    values.truncate(width * height);
    values
}
