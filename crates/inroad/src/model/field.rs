//! A value for each cell.

use std::collections::BTreeMap;

use super::builder::check_length;
use super::{Cell, Cost, Error, Heading, Measure, Status, Stop};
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
    pub(super) link_flow: LinkFlow,
}

/// For each cell whose best plan begins with a link, that link's id and where it is taken to.
pub(crate) type LinkFlow = BTreeMap<Cell, (usize, Cell)>;

/// The values in reading order, as the engine left them. The greatest of each type means none.
#[derive(Debug, Clone)]
pub(crate) enum Values {
    Small(Vec<u32>),
    Whole(Vec<u64>),
    Real(Vec<f64>),
}

impl Values {
    #[inline]
    pub fn get(&self, index: usize) -> Option<Cost> {
        match self {
            Self::Small(values) => {
                let value = values.get(index).filter(|&&value| value != u32::MAX)?;
                Some(u64::from(*value).into())
            }
            Self::Whole(values) => {
                values.get(index).filter(|&&it| it != u64::MAX).map(|&it| it.into())
            }
            Self::Real(values) => {
                values.get(index).filter(|it| it.is_finite()).map(|&it| it.into())
            }
        }
    }
}

impl Field {
    pub(crate) fn solved(
        (width, height): (usize, usize),
        measure: Measure,
        values: Values,
        flow: Option<Vec<Option<Heading>>>,
    ) -> Self {
        Self {
            status: Status::Optimal,
            measure,
            stopped: None,
            width,
            height,
            values,
            flow,
            link_flow: LinkFlow::new(),
        }
    }

    pub(crate) fn with_link_flow(self, link_flow: LinkFlow) -> Self {
        Self { link_flow, ..self }
    }

    pub(crate) fn unknown(size: (usize, usize), measure: Measure, stop: Stop) -> Self {
        let empty = Self::solved(size, measure, Values::Small(Vec::new()), None);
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

        Ok(Self::solved((width, height), measure, values, flow))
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

    /// Whether the field has next steps: see [`Query::flow`](crate::Query::flow).
    pub fn has_flow(&self) -> bool {
        self.flow.is_some()
    }

    /// The cell to which a best plan from this one goes first: a neighbour, which it may have to
    /// clear, or the far end of the [next link](Self::next_link).
    /// It is `None` on a goal, where there is no plan, and without [`Query::flow`](crate::Query::flow).
    pub fn next_step(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = cell.into();
        let step = || Some(cell.step(self.flow.as_ref()?[cell.index(self.width, self.height)?]?));
        self.link_flow.get(&cell).map(|&(_, to)| to).or_else(step)
    }

    /// The id of the link by which a best plan from this cell makes its [next step](Self::next_step),
    /// if it makes it by one.
    pub fn next_link(&self, cell: impl Into<Cell>) -> Option<usize> {
        self.link_flow.get(&cell.into()).map(|&(link, _)| link)
    }

    /// Each cell that has a [next link](Self::next_link), in reading order, with that link's id and
    /// the cell that it is taken to.
    pub fn next_links(&self) -> impl Iterator<Item = (Cell, usize, Cell)> + '_ {
        self.link_flow.iter().map(|(&from, &(link, to))| (from, link, to))
    }

    /// Gives a field from elsewhere its [next links](Self::next_links).
    #[must_use]
    pub fn with_next_links(mut self, links: impl IntoIterator<Item = (Cell, usize, Cell)>) -> Self {
        for (from, link, to) in links {
            let Some(index) = from.index(self.width, self.height) else { continue };
            self.flow.get_or_insert_with(|| vec![None; self.width * self.height])[index] = None;
            self.link_flow.insert(from, (link, to));
        }
        self
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        let outline = |field: &Self| (field.status, field.measure, field.width, field.height);
        outline(self) == outline(other)
            && self.values().eq(other.values())
            && self.flow == other.flow
            && self.link_flow == other.link_flow
    }
}
