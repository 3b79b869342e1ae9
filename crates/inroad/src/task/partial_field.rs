//! A field that the engines are still working out.

use super::{Feature, Task};
use crate::collections::BitSet;
use crate::graph::{Clock, Grid, Weight};
use crate::model::{Action, Cell, Field, Heading, LinkFlow, Measure, Stop, Values};
use crate::runtime::Meter;

/// Its vectors go by the grid's indices, and are empty until an engine needs them.
#[derive(Debug, Default)]
pub(crate) struct PartialField {
    /// The measure of the best plan found for each cell.
    pub values: Vec<Weight>,
    /// If a flow is wanted, the first step of that plan.
    pub flow: Vec<Option<Heading>>,
    /// The link that it begins with instead.
    pub link_flow: LinkFlow,
    /// A lower bound for each cell, if there is one.
    pub bounds: Vec<Weight>,
    /// The cells whose values are not proven, once some are.
    pub open: Option<BitSet>,
    /// The whole answer in reading order, from an engine that needs none of the above. Its flow is
    /// then in reading order too.
    pub finished: Option<Values>,
}

impl PartialField {
    /// Gives every cell no plan.
    pub fn clear(&mut self, meter: &mut Meter, task: &Task) -> Result<(), Stop> {
        let area = task.grid.area();
        self.flow = meter.filled(if task.has(Feature::Flow) { area } else { 0 }, None)?;
        self.values = meter.filled(area, Weight::INFINITE)?;
        self.link_flow.clear();
        Ok(())
    }

    /// Gives a cell a plan that measures `value`, and whose first move or link is `next`.
    pub fn set(&mut self, grid: &Grid, cell: Cell, value: Weight, next: Option<Action>) {
        let index = grid.index(cell);
        self.values[index] = value;
        if let Some(step) = self.flow.get_mut(index) {
            self.link_flow.remove(&cell);
            *step = match next {
                Some(Action::Link { link, to }) => {
                    self.link_flow.insert(cell, (link, to));
                    None
                }
                _ => next.and_then(Action::destination).and_then(|to| Heading::between(cell, to)),
            };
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

    /// The field, once every value is proven.
    pub fn into_field(self, task: &Task) -> Field {
        let (grid, has_flow) = (&task.grid, task.has(Feature::Flow));
        let (values, flow) = match self.finished {
            Some(values) => (values, has_flow.then_some(self.flow)),
            None => {
                let values = Self::values_of(task, without_ring(grid, self.values));
                (values, has_flow.then(|| without_ring(grid, self.flow)))
            }
        };
        Field::solved((grid.world.width(), grid.world.height()), task.order.first(), values, flow)
            .with_link_flow(self.link_flow)
    }

    /// The distances of a search as a field stores them, in the same memory.
    pub fn values_of(task: &Task, distances: Vec<Weight>) -> Values {
        let distances = distances.into_iter();
        if task.order.first() == Measure::Time && task.grid.clock == Clock::Real {
            return Values::Real(distances.map(Weight::as_f64).collect());
        }
        Values::Whole(distances.map(|value| value.as_whole().unwrap_or(u64::MAX)).collect())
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
