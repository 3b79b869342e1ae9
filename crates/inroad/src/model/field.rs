//! A value for each cell.

use std::collections::BTreeMap;

use super::{Action, Cell, Cost, Heading, Measure, Status, Stop, Values};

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
    /// [`Status::Optimal`], or [`Status::Unknown`], in which case no cell has a value. Only a
    /// [`FieldSearch`](crate::FieldSearch) that is not done shows what it has so far.
    pub status: Status,
    /// What the values measure.
    pub measure: Measure,
    /// The limit that ended the search, if one did.
    pub stopped: Option<Stop>,
    width: usize,
    height: usize,
    /// If it is sparse, the cells that have a value, in reading order. The vectors below have a
    /// *slot* for each of these, and otherwise one for each cell of the map.
    pub(super) listed: Option<Vec<Cell>>,
    pub(super) values: Values,
    pub(super) flow: Option<Vec<Option<Heading>>>,
    pub(super) links: LinkFlow,
    /// Whether a step off the left or right edge comes in at the other.
    pub(super) wraps: bool,
    pub(super) sources: Vec<Cell>,
    /// For each slot a position in `sources`, or [`NO_SOURCE`].
    pub(super) allocation: Option<Vec<u32>>,
}

/// The cells from which the next step is a link, with its id and the end that it is taken to.
pub(crate) type LinkFlow = BTreeMap<Cell, (usize, Cell)>;

/// Notes whether the `next` step from a cell is a link, and returns its heading if it is a move on a
/// map of this width.
#[inline]
pub(crate) fn note_next(
    links: &mut LinkFlow,
    (cell, next): (Cell, Option<Action>),
    width: usize,
) -> Option<Heading> {
    if let Some(Action::Link { link, to }) = next {
        links.insert(cell, (link, to));
        return None;
    }
    links.remove(&cell);
    Heading::of_move(cell, next?.destination()?, width)
}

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
            wraps: false,
            sources: Vec::new(),
            allocation: None,
        }
    }

    /// Makes it sparse: its values, and its flow and allocation, are those of these cells.
    pub(crate) fn listing(self, cells: Vec<Cell>) -> Self {
        Self { listed: Some(cells), ..self }
    }

    pub(crate) fn set_flow(&mut self, flow: Vec<Option<Heading>>, links: LinkFlow, wraps: bool) {
        (self.flow, self.links, self.wraps) = (Some(flow), links, wraps);
    }

    pub(crate) fn set_allocation(&mut self, sources: Vec<Cell>, allocation: Vec<u32>) {
        (self.sources, self.allocation) = (sources, Some(allocation));
    }

    pub(crate) fn unknown(size: (usize, usize), measure: Measure, stop: Stop) -> Self {
        let empty = Self::solved(size, measure, Values::Small(Vec::new()));
        Self { status: Status::Unknown, stopped: Some(stop), ..empty }
    }

    pub(super) fn slots(&self) -> usize {
        self.listed.as_ref().map_or(self.width * self.height, Vec::len)
    }

    #[inline]
    pub(super) fn slot(&self, cell: Cell) -> Option<usize> {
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
            let (places, rest) = out.split_at_mut(slots.len().min(out.len()));
            let slots = &slots[..places.len()];
            for index in 0..places.len() {
                places[index] = item(slots[index]);
            }
            return rest.fill(none);
        };
        out.fill(none);
        for (cell, &slot) in cells.iter().zip(slots) {
            if let Some(place) = out.get_mut(cell.y as usize * self.width + cell.x as usize) {
                *place = item(slot);
            }
        }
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

    /// The cell to which a best plan from this one goes first: one move away, which it may have to
    /// clear, or the other end of a link. Of the best plans, it is one with the fewest moves.
    ///
    /// It is `None` on a goal, where there is no plan, and without [`Query::flow`](crate::Query::flow).
    pub fn next_step(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = cell.into();
        match self.flow.as_ref()?[self.slot(cell)?] {
            Some(heading) if self.wraps => Some(cell.step(heading).wrapped(self.width)),
            Some(heading) => Some(cell.step(heading)),
            None => self.links.get(&cell).map(|&(_, to)| to),
        }
    }

    /// The change of column and of row that the [next step](Self::next_step) from a cell makes,
    /// which by a link is none. Across joined edges it is that of the short way.
    #[doc(hidden)] // For the project's own file formats.
    pub fn next_offset(&self, cell: Cell) -> Option<[i32; 2]> {
        match self.flow.as_ref()?[self.slot(cell)?] {
            Some(heading) => Some([heading.dx(), heading.dy()]),
            None => self.next_link(cell).map(|_| [0, 0]),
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
        self.write(out, self.flow.as_deref().unwrap_or_default(), [0; 2], change_of);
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

/// The change of column and row of a move. Unlike a look-up, this compiles to vector instructions.
#[inline(always)]
fn change_of(heading: Option<Heading>) -> [i8; 2] {
    let (code, mut change) = (heading.map_or(u8::MAX, |heading| heading as u8), [0; 2]);
    for &way in &Heading::ALL {
        let mask = -i8::from(code == way as u8);
        change = [change[0] | way.dx() as i8 & mask, change[1] | way.dy() as i8 & mask];
    }
    change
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
