//! A field from elsewhere, put together from its parts.

use super::builder::check_length;
use super::{Cell, Cost, Error, ErrorKind, Field, Heading, Measure, NO_SOURCE, Origin, Values};
use crate::platform::{OutOfMemory, with_capacity};

impl Field {
    /// A field from elsewhere: each cell's value and next step, in reading order. It takes time
    /// linear in the map.
    ///
    /// # Errors
    ///
    /// If the map is empty or too large, or `cells` has another length.
    pub fn new(
        width: usize,
        height: usize,
        measure: Measure,
        cells: impl ExactSizeIterator<Item = (Option<Cost>, Option<Cell>)> + Clone,
    ) -> Result<Self, Error> {
        check_length(width, height, cells.len())?;
        let no_memory = |_| Error::out_of_memory(cells.len());
        let values = Values::of(cells.clone().map(|(cost, _)| cost)).map_err(no_memory)?;
        let mut flow = with_capacity(cells.len()).map_err(no_memory)?;
        flow.extend(
            cells
                .clone()
                .enumerate()
                .map(|(index, (_, next))| heading_to(Cell::from_index(index, width), next?)),
        );
        let flow = flow.iter().any(Option::is_some).then_some(flow);

        let mut field = Self::solved((width, height), measure, values);
        field.flow = flow;
        Ok(field)
    }

    /// A sparse field from elsewhere: each cell that has a value, in reading order, with that value
    /// and its next step. It takes time linear in those cells.
    ///
    /// # Errors
    ///
    /// If the map is empty or too large, or a cell is off it or out of order.
    pub fn from_cells(
        width: usize,
        height: usize,
        measure: Measure,
        cells: impl ExactSizeIterator<Item = (Cell, Cost, Option<Cell>)> + Clone,
    ) -> Result<Self, Error> {
        check_length(width, height, width.saturating_mul(height))?;
        let listed: Vec<Cell> = cells.clone().map(|(cell, ..)| cell).collect();
        if let Some(cell) = listed.iter().find(|cell| cell.index(width, height).is_none()) {
            return Err(invalid(format!("{cell} is off the {width}x{height} field")));
        }
        if let Some(pair) = listed.windows(2).find(|pair| pair[0] >= pair[1]) {
            return Err(invalid(format!("{} is not after {} in reading order", pair[1], pair[0])));
        }
        if let Some((cell, cost, _)) = cells.clone().find(|entry| !entry.1.as_f64().is_finite()) {
            return Err(invalid(format!("the value {cost} of {cell} is no finite number")));
        }
        let values = Values::of(cells.clone().map(|(_, cost, _)| Some(cost)))
            .map_err(|OutOfMemory| Error::out_of_memory(listed.len()))?;
        let flow: Vec<_> = cells.map(|(cell, _, next)| heading_to(cell, next?)).collect();
        let flow = flow.iter().any(Option::is_some).then_some(flow);
        let mut field = Self::solved((width, height), measure, values).listing(listed);
        field.flow = flow;
        Ok(field)
    }

    /// Adds to a field from elsewhere the next steps that are links: the cell, the link's id, and the
    /// end that it is taken to.
    #[must_use]
    pub fn with_next_links(mut self, steps: impl IntoIterator<Item = (Cell, usize, Cell)>) -> Self {
        for (from, link, to) in steps {
            let (Some(slot), slots) = (self.slot(from), self.slots()) else { continue };
            self.flow.get_or_insert_with(|| vec![None; slots])[slot] = None;
            self.links.insert(from, (link, to));
        }
        self
    }

    /// Adds to a field from elsewhere its sources, and for each cell in reading order the position
    /// of the nearest. A sparse field takes one for each of its [cells](Self::cells).
    ///
    /// # Errors
    ///
    /// If `nearest` has another length than the field, or a position that `sources` lacks.
    pub fn with_allocation(
        mut self,
        sources: Vec<Cell>,
        nearest: impl ExactSizeIterator<Item = Option<usize>>,
    ) -> Result<Self, Error> {
        let (given, slots) = (nearest.len(), self.slots());
        if given != slots {
            return Err(invalid(format!(
                "the field has {slots} cells, and its allocation {given}"
            )));
        }
        let number = |position: Option<usize>| match position {
            Some(position) if position >= sources.len() => {
                Err(invalid(format!("there is no source {position}")))
            }
            _ => Ok(position.map_or(NO_SOURCE, |position| position as u32)),
        };
        let allocation = nearest.map(number).collect::<Result<_, _>>()?;
        self.set_allocation(sources, allocation);
        Ok(self)
    }
}

fn heading_to(from: Cell, to: Cell) -> Option<Heading> {
    Heading::of_offset(to.x.checked_sub(from.x)?, to.y.checked_sub(from.y)?)
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, Origin::Map, message)
}
