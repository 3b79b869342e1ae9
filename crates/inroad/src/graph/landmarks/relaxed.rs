//! The relaxed map of which landmarks are made: a copy of each cell's time, which only ever falls.

use super::links::OpenLinks;
use crate::graph::{Grid, Metric};
use crate::model::{Cell, CutCorners, Heading, Headings, Hexagons, Stop};
use crate::runtime::Meter;

/// The fastest cell takes from so many quanta to twice as many.
const LEAST_QUANTA: f64 = 4096.0;
/// A slower cell counts as this slow, which is far below a blocked one.
const MOST_QUANTA: u32 = 1 << 26;
pub(super) const BLOCKED: u32 = u32::MAX;
/// Units for a straight step with which a diagonal one loses little by being rounded down.
const OCTILE_UNITS: [f64; 5] = [10.0, 22.0, 34.0, 58.0, 116.0];

/// Times are counted in *quanta*, and the weights of steps in the far coarser *units* of the table.
/// Both are rounded down.
#[derive(Debug)]
pub(super) struct Relaxed {
    /// The complement of each cell's quanta, so that zero is a blocked cell. One such lies between two rows.
    cells: Vec<u32>,
    pub stride: usize,
    /// The rows that have been copied.
    pub rows: usize,
    quanta_per_time: f64,
    /// The least and the most quanta that any cell has had.
    extremes: (u32, u32),
    /// The sum of the quanta of the cells that were open when they were copied, and their number.
    census: (u64, u64),
    metric: Metric,
    pub has_slants: bool,
    hexagons: Option<Hexagons>,
    pub corners: CutCorners,
    pub links: Option<OpenLinks>,
    pub units_per_time: f64,
    /// For a step across, down and diagonally: 2³² times its weight for one quantum.
    pub factors: [u64; 3],
}

impl Relaxed {
    /// One with no row copied yet.
    pub fn new(meter: &mut Meter, grid: &Grid) -> Result<Self, Stop> {
        let stride = grid.world.width() + 1;
        let least_time = grid.least_time.as_f64().max(1e-30);
        Ok(Self {
            cells: meter.zeroed(stride * (grid.world.height() + 2) + 2)?,
            stride,
            rows: 0,
            quanta_per_time: LEAST_QUANTA / power_of_two_below(least_time),
            extremes: (u32::MAX, 0),
            census: (0, 0),
            metric: grid.metric.unwrap_or_else(|| Metric::of_unit_cells(grid.moves)),
            has_slants: grid.neighbourhood.has_slants(),
            hexagons: grid.hexagons,
            corners: grid.corners,
            links: OpenLinks::of(meter, grid, |cell| Self::position(stride, cell))?,
            units_per_time: 0.0,
            factors: [0; 3],
        })
    }

    /// How many cells were open when they were copied.
    pub fn open_cells(&self) -> u64 {
        self.census.1
    }

    pub fn positions(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub fn position(stride: usize, cell: Cell) -> usize {
        (cell.y as usize + 1) * stride + cell.x as usize + 1
    }

    #[inline(always)]
    pub fn quanta(&self, position: usize) -> u32 {
        !self.cells[position]
    }

    /// A bit for each heading in which the cell at a position may have a neighbour.
    #[inline(always)]
    pub fn headings(&self, position: u32) -> Headings {
        let Some(hexagons) = &self.hexagons else { return Headings::MAX };
        let (index, stride) = (position - 1, self.stride as u32);
        hexagons.headings(Cell::new((index % stride) as i32, (index / stride) as i32 - 1))
    }

    /// The complement of the quanta at each position.
    #[inline(always)]
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// The quanta that a cell has on the grid.
    #[inline(always)]
    pub fn quanta_on(&self, grid: &Grid, cell: Cell) -> u32 {
        let node = grid.node(cell);
        let quanta = ((node.time.as_f64() * self.quanta_per_time) as u32).min(MOST_QUANTA);
        if node.terrain.passable() { quanta } else { BLOCKED }
    }

    #[inline(always)]
    pub fn set(&mut self, position: usize, quanta: u32) {
        self.cells[position] = !quanta;
        self.extremes = (self.extremes.0.min(quanta), self.extremes.1.max(quanta));
    }

    pub fn copy_next_row(&mut self, grid: &Grid) {
        let y = self.rows as i32;
        for cell in (0..self.stride - 1).map(|x| Cell::new(x as i32, y)) {
            let quanta = self.quanta_on(grid, cell);
            if quanta != BLOCKED {
                self.set(Self::position(self.stride, cell), quanta);
                self.census = (self.census.0 + u64::from(quanta), self.census.1 + 1);
            }
        }
        self.rows += 1;
    }

    /// Chooses the finest units in which 16 bits hold `laps` times the way round the map's edge.
    pub fn choose_units(&mut self, laps: f64) {
        let lengths = self.lengths();
        let shortest = lengths[0].min(lengths[1]);
        let lap =
            2.0 * (self.stride as f64 * lengths[0] + self.rows as f64 * lengths[1]) / shortest;
        let mean = (self.census.0 as f64 / self.census.1.max(1) as f64 / LEAST_QUANTA).max(1.0);
        // These are the units of the shortest step over the fewest quanta.
        let most = (f64::from(u16::MAX) / (laps * lap * mean)).clamp(1.0 / 8.0, 128.0);
        let listed = OCTILE_UNITS.into_iter().rfind(|&units| units <= most);
        let units = listed.filter(|_| !self.has_equal_steps()).unwrap_or(power_of_two_below(most));

        let share = if self.metric.mean { 0.5 } else { 1.0 };
        let per_quantum = units / LEAST_QUANTA * share * (1u64 << 32) as f64;
        self.factors =
            lengths.map(|length| ((per_quantum * (length / shortest)) as u64).min(1 << 30));
        self.units_per_time = units / LEAST_QUANTA * self.quanta_per_time / shortest;
    }

    /// All bits if a step pays for the cell that it leaves too, and otherwise none.
    #[inline]
    pub fn mask_left(&self) -> u32 {
        if self.metric.mean { u32::MAX } else { 0 }
    }

    /// The weight of the lightest step.
    pub fn least_weight(&self) -> u64 {
        let quanta = u64::from(self.extremes.0) + u64::from(self.extremes.0 & self.mask_left());
        weight(quanta, self.factors[0].min(self.factors[1]))
    }

    /// Whether each move weighs as much backward.
    #[inline]
    pub fn is_symmetric(&self) -> bool {
        (self.metric.mean || self.extremes.0 == self.extremes.1)
            && self.links.as_ref().is_none_or(|links| !links.one_way)
    }

    /// No walk to a cell of so many quanta weighs this much less than the same walk backward.
    #[inline]
    pub fn asymmetry(&self, quanta: u32) -> u16 {
        let most = self.extremes.1;
        if self.is_symmetric() {
            0
        } else if self.has_equal_steps() && self.links.is_none() {
            // The two ways pay for the same cells, but for the ends.
            let [slowest, end] =
                [most, quanta].map(|quanta| weight(quanta.into(), self.factors[0]));
            (slowest - end).try_into().unwrap_or(u16::MAX)
        } else {
            u16::MAX
        }
    }

    fn has_equal_steps(&self) -> bool {
        let [across, down, diagonal] = self.lengths();
        across == down && (across == diagonal || !self.has_slants)
    }

    fn lengths(&self) -> [f64; 3] {
        [Heading::East, Heading::South, Heading::SouthEast].map(|way| self.metric.length(way))
    }
}

/// The weight of a step that pays for so many quanta. It is 2¹⁶ or more if they are [`BLOCKED`].
#[inline(always)]
pub(super) fn weight(quanta: u64, factor: u64) -> u64 {
    (quanta * factor) >> 32
}

fn power_of_two_below(number: f64) -> f64 {
    f64::from_bits(number.to_bits() >> 52 << 52)
}
