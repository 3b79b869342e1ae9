//! A value for each cell.

use std::collections::BTreeMap;

use super::builder::check_length;
use super::{Cell, Cost, Error, ErrorKind, Heading, Measure, Origin, Status, Stop};
use crate::platform::with_capacity;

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
    values: Values,
    pub(super) flow: Option<Vec<Option<Heading>>>,
    pub(super) links: LinkFlow,
    sources: Vec<Cell>,
    /// For each cell a position in `sources`, or [`NO_SOURCE`].
    allocation: Option<Vec<u32>>,
}

/// The cells from which the next step is a link, with its id and the end that it is taken to.
pub(crate) type LinkFlow = BTreeMap<Cell, (usize, Cell)>;

pub(crate) const NO_SOURCE: u32 = u32::MAX;

/// The values in reading order, as the engine left them. The greatest of each type means none.
#[derive(Debug, Clone)]
pub(crate) enum Values {
    Small(Vec<u32>),
    Whole(Vec<u64>),
    Real(Vec<f64>),
}

impl Values {
    /// Leaves a cell without a value.
    #[inline]
    pub fn remove(&mut self, index: usize) {
        match self {
            Self::Small(values) => values[index] = u32::MAX,
            Self::Whole(values) => values[index] = u64::MAX,
            Self::Real(values) => values[index] = f64::INFINITY,
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Cost> {
        match self {
            Self::Small(values) => {
                let value = values.get(index).filter(|&&value| value != u32::MAX)?;
                Some(u64::from(*value).into())
            }
            Self::Whole(values) => {
                values.get(index).filter(|&&value| value != u64::MAX).map(|&value| value.into())
            }
            Self::Real(values) => {
                values.get(index).filter(|value| value.is_finite()).map(|&value| value.into())
            }
        }
    }
}

impl Field {
    pub(crate) fn solved(
        (width, height): (usize, usize),
        measure: Measure,
        values: Values,
    ) -> Self {
        let (status, (stopped, flow, links, sources, allocation)) =
            (Status::Optimal, Default::default());
        Self { status, measure, stopped, width, height, values, flow, links, sources, allocation }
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
        let whole =
            cells.clone().all(|(cost, _)| cost.is_none_or(|cost| cost.as_whole().is_some()));
        let costs = cells.clone().map(|(cost, _)| cost);
        let values = if whole {
            let mut values = with_capacity(cells.len()).map_err(no_memory)?;
            values.extend(costs.map(|cost| cost.and_then(Cost::as_whole).unwrap_or(u64::MAX)));
            Values::Whole(values)
        } else {
            let mut values = with_capacity(cells.len()).map_err(no_memory)?;
            values.extend(costs.map(|cost| cost.map_or(f64::INFINITY, Cost::as_f64)));
            Values::Real(values)
        };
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

    /// Adds to a field from elsewhere the next steps that are links: the cell, the link's id, and the
    /// end that it is taken to.
    #[must_use]
    pub fn with_next_links(mut self, steps: impl IntoIterator<Item = (Cell, usize, Cell)>) -> Self {
        for (from, link, to) in steps {
            let Some(index) = from.index(self.width, self.height) else { continue };
            self.flow.get_or_insert_with(|| vec![None; self.width * self.height])[index] = None;
            self.links.insert(from, (link, to));
        }
        self
    }

    /// Adds to a field from elsewhere its sources, and for each cell in reading order the position
    /// of the nearest.
    ///
    /// # Errors
    ///
    /// If `nearest` has another length than the field, or a position that `sources` lacks.
    pub fn with_allocation(
        mut self,
        sources: Vec<Cell>,
        nearest: impl ExactSizeIterator<Item = Option<usize>>,
    ) -> Result<Self, Error> {
        check_length(self.width, self.height, nearest.len())?;
        let number = |position: Option<usize>| match position {
            Some(position) if position >= sources.len() => {
                let message = format!("there is no source {position}");
                Err(Error::new(ErrorKind::Invalid, Origin::Map, message))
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
        self.values.get(cell.into().index(self.width, self.height)?)
    }

    /// The value of each cell, in reading order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<Cost>> + Clone + '_ {
        (0..self.width * self.height).map(|index| self.values.get(index))
    }

    /// Writes the values in reading order, with infinity where there is none, as far as `out`
    /// goes. It is much faster than [`values`](Self::values).
    pub fn write_f64(&self, out: &mut [f64]) {
        fn convert<T: Copy + PartialEq>(
            out: &mut [f64],
            values: &[T],
            none: T,
            real: impl Fn(T) -> f64,
        ) {
            for (slot, &value) in out.iter_mut().zip(values) {
                *slot = if value == none { f64::INFINITY } else { real(value) };
            }
            out.iter_mut().skip(values.len()).for_each(|slot| *slot = f64::INFINITY);
        }
        match &self.values {
            Values::Small(values) => convert(out, values, u32::MAX, f64::from),
            Values::Whole(values) => convert(out, values, u64::MAX, |whole| whole as f64),
            Values::Real(values) => convert(out, values, f64::INFINITY, |real| real),
        }
    }

    /// Takes out what [`write_f64`](Self::write_f64) would write, if the field stores just that. No
    /// cell then has a value.
    #[doc(hidden)] // For the bindings alone.
    pub fn take_f64(&mut self) -> Option<Vec<f64>> {
        let Values::Real(values) = &mut self.values else { return None };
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
        match self.flow.as_ref()?[cell.index(self.width, self.height)?] {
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
        let (flow, mut steps) = (self.flow.as_deref().unwrap_or_default(), [[0; 2]; 9]);
        for heading in Heading::ALL {
            steps[heading as usize] = [heading.dx() as i8, heading.dy() as i8];
        }
        for (slot, heading) in out.iter_mut().zip(flow) {
            *slot = steps[heading.map_or(8, |heading| heading as usize)];
        }
        out.iter_mut().skip(flow.len()).for_each(|slot| *slot = [0; 2]);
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
        let position = self.allocation.as_ref()?[cell.into().index(self.width, self.height)?];
        (position != NO_SOURCE).then_some(position as usize)
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        let outline = |field: &Self| (field.status, field.measure, field.width, field.height);
        outline(self) == outline(other)
            && self.values().eq(other.values())
            && (&self.flow, &self.links) == (&other.flow, &other.links)
            && (&self.sources, &self.allocation) == (&other.sources, &other.allocation)
    }
}
