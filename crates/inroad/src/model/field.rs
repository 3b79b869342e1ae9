//! A value for each cell.

use std::collections::BTreeMap;

use super::builder::check_length;
use super::{Cell, Cost, Error, ErrorKind, Heading, Measure, Origin, Status, Stop, Values};
use crate::platform::{OutOfMemory, with_capacity};

/// The answer of [`Planner::field`](crate::Planner::field): for each cell of the map, the measure
/// of the best plan that ends there, or that starts there.
///
/// ```
/// # use inroad::{Direction, Planner, Query, Rules, World};
/// let world = World::from_text("*.3G", Rules::default())?;
/// let field = Planner::new().field(&world, &Query::new().direction(Direction::To).flow(true))?;
/// assert_eq!((field.get((0, 0)), field.get((1, 0))), (None, Some(4.into())));
/// assert_eq!(field.next_step((1, 0)), Some((2, 0).into()));
/// # Ok::<(), inroad::Error>(())
/// ```
///
/// A [sparse](Self::is_sparse) field stores only the cells that have a value. Every method gives the
/// same of it as of the whole field.
#[derive(Debug, Clone)]
pub struct Field {
    /// [`Status::Optimal`], or [`Status::Unknown`], in which case no cell has a value.
    pub status: Status,
    /// What the values measure.
    pub measure: Measure,
    /// The limit that ended the search, if one did.
    pub stopped: Option<Stop>,
    width: usize,
    height: usize,
    /// If it is sparse, the cells that have a value, in reading order. The vectors below have a
    /// *slot* for each of these, and otherwise one for each cell of the map.
    listed: Option<Vec<Cell>>,
    values: Values,
    pub(super) flow: Option<Vec<Option<Heading>>>,
    pub(super) links: LinkFlow,
    sources: Vec<Cell>,
    /// For each slot a position in `sources`, or [`NO_SOURCE`].
    allocation: Option<Vec<u32>>,
}

/// The cells from which the next step is a link, with its id and the end that it is taken to.
pub(crate) type LinkFlow = BTreeMap<Cell, (usize, Cell)>;

pub(crate) const NO_SOURCE: u32 = u32::MAX;

impl Field {
    pub(crate) fn solved(
        (width, height): (usize, usize),
        measure: Measure,
        values: Values,
    ) -> Self {
        Self {
            status: Status::Optimal,
            measure,
            stopped: None,
            width,
            height,
            listed: None,
            values,
            flow: None,
            links: LinkFlow::new(),
            sources: Vec::new(),
            allocation: None,
        }
    }

    /// Makes it sparse: its values, and its flow and allocation, are those of these cells.
    pub(crate) fn listing(self, cells: Vec<Cell>) -> Self {
        Self { listed: Some(cells), ..self }
    }

    pub(crate) fn set_flow(&mut self, flow: Vec<Option<Heading>>, links: LinkFlow) {
        (self.flow, self.links) = (Some(flow), links);
    }

    pub(crate) fn set_allocation(&mut self, sources: Vec<Cell>, allocation: Vec<u32>) {
        (self.sources, self.allocation) = (sources, Some(allocation));
    }

    pub(crate) fn unknown(size: (usize, usize), measure: Measure, stop: Stop) -> Self {
        let empty = Self::solved(size, measure, Values::Small(Vec::new()));
        Self { status: Status::Unknown, stopped: Some(stop), ..empty }
    }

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
                .map(|(index, (_, next))| Heading::between(Cell::from_index(index, width), next?)),
        );
        let flow = flow.iter().any(Option::is_some).then_some(flow);

        Ok(Self { flow, ..Self::solved((width, height), measure, values) })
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
        let flow: Vec<_> = cells.map(|(cell, _, next)| Heading::between(cell, next?)).collect();
        let flow = flow.iter().any(Option::is_some).then_some(flow);
        Ok(Self { flow, ..Self::solved((width, height), measure, values) }.listing(listed))
    }

    /// The same field, made sparse.
    pub(crate) fn into_sparse(self) -> Result<Self, OutOfMemory> {
        if self.is_sparse() {
            return Ok(self);
        }
        let has_value = |&slot: &usize| self.values.get(slot).is_some();
        let mut slots = with_capacity(self.cells().count())?;
        slots.extend((0..self.slots()).filter(has_value));
        let values = match &self.values {
            Values::Small(values) => Values::Small(gather(&slots, |slot| values[slot])?),
            Values::Whole(values) => Values::Whole(gather(&slots, |slot| values[slot])?),
            Values::Real(values) => Values::Real(gather(&slots, |slot| values[slot])?),
        };
        let listed = Some(gather(&slots, |slot| self.cell_of(slot))?);
        let flow = self.flow.map(|flow| gather(&slots, |slot| flow[slot])).transpose()?;
        let allocation = self.allocation.map(|all| gather(&slots, |slot| all[slot])).transpose()?;
        Ok(Self { listed, values, flow, allocation, ..self })
    }

    fn slots(&self) -> usize {
        self.listed.as_ref().map_or(self.width * self.height, Vec::len)
    }

    #[inline]
    fn slot(&self, cell: Cell) -> Option<usize> {
        match &self.listed {
            Some(cells) => cells.binary_search(&cell).ok(),
            None => cell.index(self.width, self.height),
        }
    }

    #[inline]
    fn cell_of(&self, slot: usize) -> Cell {
        self.listed.as_ref().map_or_else(|| Cell::from_index(slot, self.width), |cells| cells[slot])
    }

    /// Writes what each slot stands for to its cell's place in `out`, and `none` to all others.
    #[inline(always)]
    fn write<S: Copy, T: Copy>(&self, out: &mut [T], slots: &[S], none: T, item: impl Fn(S) -> T) {
        let Some(cells) = &self.listed else {
            out.iter_mut().zip(slots).for_each(|(place, &slot)| *place = item(slot));
            return out.iter_mut().skip(slots.len()).for_each(|place| *place = none);
        };
        out.fill(none);
        for (cell, &slot) in cells.iter().zip(slots) {
            if let Some(place) = out.get_mut(cell.y as usize * self.width + cell.x as usize) {
                *place = item(slot);
            }
        }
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

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The value of a cell, or `None` if it has no plan or is off the map.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<Cost> {
        self.values.get(self.slot(cell.into())?)
    }

    /// Whether it stores only the cells that have a value, as [`Query::sparse`](crate::Query::sparse) asks.
    pub fn is_sparse(&self) -> bool {
        self.listed.is_some()
    }

    /// The cells that have a value, with that value, in reading order. In a sparse field it takes
    /// time only in those cells.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Cost)> + Clone + '_ {
        let entry = |slot| self.values.get(slot).map(|value| (self.cell_of(slot), value));
        (0..self.slots()).filter_map(entry)
    }

    /// The value of each cell, in reading order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<Cost>> + Clone + '_ {
        (0..self.width * self.height).map(|index| match self.listed {
            Some(_) => self.get(Cell::from_index(index, self.width)),
            None => self.values.get(index),
        })
    }

    /// Writes the values in reading order, with infinity where there is none, as far as `out`
    /// goes. It is much faster than [`values`](Self::values).
    pub fn write_f64(&self, out: &mut [f64]) {
        const NONE: f64 = f64::INFINITY;
        match &self.values {
            Values::Small(values) => self.write(out, values, NONE, |value| match value {
                u32::MAX => NONE,
                _ => value.into(),
            }),
            Values::Whole(values) => self.write(out, values, NONE, |value| match value {
                u64::MAX => NONE,
                _ => value as f64,
            }),
            Values::Real(values) => self.write(out, values, NONE, |value| value),
        }
    }

    /// Takes out what [`write_f64`](Self::write_f64) would write, if the field stores just that. No
    /// cell then has a value.
    #[doc(hidden)] // For the bindings alone.
    pub fn take_f64(&mut self) -> Option<Vec<f64>> {
        let (Values::Real(values), None) = (&mut self.values, &self.listed) else { return None };
        Some(std::mem::take(values))
    }

    /// Whether the field has next steps: see [`Query::flow`](crate::Query::flow).
    pub fn has_flow(&self) -> bool {
        self.flow.is_some()
    }

    /// The cell to which a best plan from this one goes first: a neighbour, which it may have to
    /// clear, or the other end of a link. Of the best plans, it is one with the fewest moves.
    ///
    /// It is `None` on a goal, where there is no plan, and without [`Query::flow`](crate::Query::flow).
    pub fn next_step(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = cell.into();
        match self.flow.as_ref()?[self.slot(cell)?] {
            Some(heading) => Some(cell.step(heading)),
            None => self.links.get(&cell).map(|&(_, to)| to),
        }
    }

    /// The id of the link by which a best plan from this cell makes its [next step](Self::next_step),
    /// if it makes it by one.
    pub fn next_link(&self, cell: impl Into<Cell>) -> Option<usize> {
        self.links.get(&cell.into()).map(|&(link, _)| link)
    }

    /// The next steps that are links, in reading order: the cell, the link's id, and the end that it
    /// is taken to.
    pub fn next_links(&self) -> impl ExactSizeIterator<Item = (Cell, usize, Cell)> + Clone + '_ {
        self.links.iter().map(|(&from, &(link, to))| (from, link, to))
    }

    /// Writes the change of column and row of each next move in reading order, with zeros where
    /// there is none, as far as `out` goes. It is much faster than [`next_step`](Self::next_step).
    pub fn write_flow(&self, out: &mut [[i8; 2]]) {
        // Unlike a look-up in a table, these comparisons compile to vector instructions.
        let step = |heading: Option<Heading>| {
            let code = heading.map_or(u8::MAX, |heading| heading as u8);
            let change = |of: fn(Heading) -> i32| {
                let own = |way: &Heading| if code == *way as u8 { of(*way) as i8 } else { 0 };
                Heading::ALL.iter().fold(0, |change, way| change | own(way))
            };
            [change(Heading::dx), change(Heading::dy)]
        };
        self.write(out, self.flow.as_deref().unwrap_or_default(), [0; 2], step);
    }

    /// Whether the field tells the nearest source of each cell: see
    /// [`Query::allocation`](crate::Query::allocation).
    pub fn has_allocation(&self) -> bool {
        self.allocation.is_some()
    }

    /// With an allocation, the cells of the start, the goal or the sources: in the order of the
    /// query's list, and those of one place in reading order.
    pub fn sources(&self) -> &[Cell] {
        &self.sources
    }

    /// The position in [`sources`](Self::sources) of one that gives a cell its value. It is `None`
    /// where there is no value, and without [`Query::allocation`](crate::Query::allocation).
    ///
    /// ```
    /// # use inroad::{Planner, Query, Rules, World};
    /// let world = World::from_text(".9...", Rules::default())?;
    /// let query = Query::new().start([(4, 0), (0, 0)]).allocation(true);
    /// let field = Planner::new().field(&world, &query)?;
    /// assert_eq!((field.nearest_source((2, 0)), field.nearest_source((1, 0))), (Some(0), Some(1)));
    /// # Ok::<(), inroad::Error>(())
    /// ```
    pub fn nearest_source(&self, cell: impl Into<Cell>) -> Option<usize> {
        let position = self.allocation.as_ref()?[self.slot(cell.into())?];
        (position != NO_SOURCE).then_some(position as usize)
    }

    /// Writes each cell's nearest source in reading order, with -1 where there is none, as far as
    /// `out` goes. It is much faster than [`nearest_source`](Self::nearest_source).
    pub fn write_allocation(&self, out: &mut [i32]) {
        self.write(out, self.allocation.as_deref().unwrap_or_default(), -1, u32::cast_signed);
    }
}

fn gather<T>(slots: &[usize], item: impl Fn(usize) -> T) -> Result<Vec<T>, OutOfMemory> {
    let mut items = with_capacity(slots.len())?;
    items.extend(slots.iter().map(|&slot| item(slot)));
    Ok(items)
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::Invalid, Origin::Map, message)
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        let outline = |field: &Self| (field.status, field.measure, field.width, field.height);
        outline(self) == outline(other)
            && self.listed == other.listed
            && self.cells().eq(other.cells())
            && (&self.flow, &self.links) == (&other.flow, &other.links)
            && (&self.sources, &self.allocation) == (&other.sources, &other.allocation)
    }
}
