//! A field that the engines are still working out.

use super::path_tree::{self, PathTree};
use super::{Feature, Task};
use crate::collections::BitSet;
use crate::graph::{Clock, Grid, Score, Weight};
use crate::model::{Action, Cell, Field, Heading, LinkFlow, NO_SOURCE, Stop, Values};
use crate::runtime::Meter;

/// Its vectors go by the grid's indices, and are empty until an engine needs them.
#[derive(Debug, Default)]
pub(crate) struct PartialField {
    /// The measure of the best plan found for each cell.
    pub values: Vec<Weight>,
    /// The same in reading order, in place of `values`, from an engine that has proven them all.
    pub finished: Option<Values>,
    /// If a flow is wanted, the first step of that plan.
    pub flow: Vec<Option<Heading>>,
    pub links: LinkFlow,
    /// If a flow by effort is wanted, the moves of that plan.
    moves: Vec<u32>,
    /// If an allocation is wanted, the number of that plan's source.
    pub allocation: Vec<u32>,
    /// Whether the flow is known to take the fewest moves.
    is_direct: bool,
    /// A lower bound for each cell, if there is one.
    pub bounds: Vec<Weight>,
    /// The cells whose values are not proven, once some are.
    pub open: Option<BitSet>,
}

impl PartialField {
    /// Gives every cell no plan.
    pub fn clear(&mut self, meter: &mut Meter, task: &Task) -> Result<(), Stop> {
        let area_if = |wanted| if wanted { task.grid.area() } else { 0 };
        self.flow = meter.filled(area_if(task.has(Feature::Flow)), None)?;
        self.links.clear();
        self.moves = meter.zeroed(area_if(task.has(Feature::Flow) && task.order.ignores_time()))?;
        self.allocation = meter.filled(area_if(task.wants_allocation()), NO_SOURCE)?;
        self.values = meter.filled(task.grid.area(), Weight::INFINITE)?;
        Ok(())
    }

    /// The value of a cell of the map or the ring.
    #[inline(always)]
    pub fn value(&self, grid: &Grid, cell: Cell) -> Weight {
        let Some(finished) = &self.finished else { return self.values[grid.index(cell)] };
        grid.world.index(cell).map_or(Weight::INFINITE, |index| match finished {
            Values::Real(values) => Weight::real(values[index]),
            _ => finished.get(index).map_or(Weight::INFINITE, |value| Clock::Whole.exact(value)),
        })
    }

    /// Gives a cell a plan that measures `value`, and whose first move or link is `next`.
    pub fn set(&mut self, grid: &Grid, cell: Cell, value: Weight, next: Option<Action>) {
        let index = grid.index(cell);
        self.values[index] = value;
        if let Some(step) = self.flow.get_mut(index) {
            self.links.remove(&cell);
            *step = match next {
                Some(Action::Link { link, to }) => {
                    self.links.insert(cell, (link, to));
                    None
                }
                _ => next.and_then(Action::destination).and_then(|to| Heading::between(cell, to)),
            };
        }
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
        self.open.take().map_or_else(|| BitSet::from_fn(meter, task.grid.area(), is_passable), Ok)
    }

    /// Works out the flow and the allocation from values that each follow from a neighbour's by one
    /// step. The `children` of each cell may be known: see [`PathTree`].
    pub fn grow_tree(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        children: Option<Vec<u16>>,
    ) -> Result<(), Stop> {
        let (grid, value) = (&task.grid, |cell| self.value(&task.grid, cell));
        let values = path_tree::Values { task, value, is_real: task.has_real_values() };
        let children = children.map_or_else(|| values.children(meter), Ok)?;
        // An engine that gave blocked cells no value has said where its plans enter them.
        let mut breaches = Vec::new();
        for (index, &heading) in self.flow.iter().enumerate() {
            if heading
                .is_some_and(|heading| !grid.terrain(grid.cell_at(index).step(heading)).walkable)
            {
                meter.push(
                    &mut breaches,
                    (self.moves.get(index).copied().unwrap_or(0), index, heading),
                )?;
            }
        }
        let tree = PathTree::grow(meter, &values, children, breaches)?;
        if task.has(Feature::Flow) {
            tree.write_flow(meter, grid, &mut self.flow, &mut self.links)?;
        }
        (self.allocation, self.is_direct) = (tree.allocation, true);
        Ok(())
    }

    /// Gives the flow of any engine the fewest moves, where a walk can be joined to any best plan.
    pub fn shorten_flow(&mut self, meter: &mut Meter, task: &Task) -> Result<(), Stop> {
        let is_needed = task.has(Feature::Flow) && !self.is_direct && !task.has_other_budget();
        if is_needed { self.grow_tree(meter, task, None) } else { Ok(()) }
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
        let mut flow = task.has(Feature::Flow).then(|| without_ring(grid, flow));
        let mut allocation = task.wants_allocation().then(|| without_ring(grid, allocation));
        let mut values = match self.finished.take_if(|_| base == 0.0) {
            Some(values) => values,
            None => Self::stored(self.into_weights(grid), base != 0.0 || task.has_real_values()),
        };
        if let (Values::Real(values), true) = (&mut values, base != 0.0) {
            values.iter_mut().for_each(|value| *value += base);
        }
        // A search from the goal passes through blocked cells, but no plan starts on one.
        if task.backward && !grid.tools.is_empty() {
            let cells = grid.cells().filter(|&cell| !grid.terrain(cell).walkable);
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
            field.set_flow(flow, std::mem::take(&mut links));
        }
        if let Some(allocation) = allocation {
            field.set_allocation(sources, allocation);
        }
        field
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
