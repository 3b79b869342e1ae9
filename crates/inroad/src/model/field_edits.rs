//! Changes to a field that is kept, or that is made sparse.

use super::{Action, Cell, Cost, Field, NO_SOURCE, Values, note_next};
use crate::platform::{OutOfMemory, with_capacity};

/// What a field has for one cell.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry {
    pub cell: Cell,
    pub value: Option<Cost>,
    pub next: Option<Action>,
    /// A position in the field's sources, or [`NO_SOURCE`].
    pub source: u32,
}

impl Field {
    /// The same field, made sparse.
    pub(crate) fn into_sparse(mut self) -> Result<Self, OutOfMemory> {
        if !self.is_sparse() {
            self.list_values()?;
        }
        Ok(self)
    }

    /// Takes in entries for different cells of the map, and returns the cells that they change. A
    /// sparse field takes time in all its cells.
    pub(crate) fn update(&mut self, entries: &[Entry]) -> Result<Vec<Cell>, OutOfMemory> {
        if let Some(listed) = self.listed.as_ref().filter(|_| !entries.is_empty()) {
            let mut cells = with_capacity(listed.len() + entries.len())?;
            cells.extend(listed.iter().copied().chain(entries.iter().map(|entry| entry.cell)));
            cells.sort_unstable();
            cells.dedup();
            self.list(cells)?;
        }
        let mut changed = with_capacity(entries.len())?;
        for &Entry { cell, value, next, source } in entries {
            let Some(slot) = self.slot(cell) else { continue };
            let state = |field: &Self| {
                let next = (field.next_step(cell), field.next_link(cell));
                (field.values.get(slot), next, field.nearest_source(cell))
            };
            let before = state(self);
            self.values.set(slot, value)?;
            let width = self.width();
            if let Some(flow) = &mut self.flow {
                flow[slot] = note_next(&mut self.links, (cell, next), width);
            }
            if let Some(allocation) = &mut self.allocation {
                allocation[slot] = source;
            }
            changed.extend((state(self) != before).then_some(cell));
        }
        if self.is_sparse() && entries.iter().any(|entry| entry.value.is_none()) {
            self.list_values()?;
        }
        Ok(changed)
    }

    pub(crate) fn set_sources(&mut self, sources: Vec<Cell>) {
        self.sources = sources;
    }

    /// Keeps a slot for just the cells that have a value.
    fn list_values(&mut self) -> Result<(), OutOfMemory> {
        let mut cells = with_capacity(self.cells().count())?;
        cells.extend(self.cells().map(|(cell, _)| cell));
        self.list(cells)
    }

    /// Keeps a slot for just these cells, which are in reading order.
    fn list(&mut self, cells: Vec<Cell>) -> Result<(), OutOfMemory> {
        let values = match &self.values {
            Values::Small(values) => Values::Small(self.gather(&cells, values, u32::MAX)?),
            Values::Whole(values) => Values::Whole(self.gather(&cells, values, u64::MAX)?),
            Values::Real(values) => Values::Real(self.gather(&cells, values, f64::INFINITY)?),
        };
        let flow = self.flow.as_ref().map(|flow| self.gather(&cells, flow, None)).transpose()?;
        let numbers =
            self.allocation.as_ref().map(|numbers| self.gather(&cells, numbers, NO_SOURCE));
        (self.allocation, self.flow) = (numbers.transpose()?, flow);
        (self.values, self.listed) = (values, Some(cells));
        Ok(())
    }

    fn gather<T: Copy>(&self, cells: &[Cell], slots: &[T], none: T) -> Result<Vec<T>, OutOfMemory> {
        let mut items = with_capacity(cells.len())?;
        items.extend(cells.iter().map(|&cell| self.slot(cell).map_or(none, |slot| slots[slot])));
        Ok(items)
    }
}
