//! Hexagons on a map of columns and rows.
//!
//! Every other row, or column, is shifted by half a cell. A hexagon then touches the four cells at
//! its sides and two of those at its corners, so each step is still one [`Heading`]: a change of
//! column and row. Its *bearing* is the compass point that it has on the ground.

use super::{Cell, Heading, Headings, named_enum};

named_enum! {
    /// Which rows or columns of hexagons are shifted by half a cell. Each floor counts its own from 0.
    ///
    /// ```
    /// use inroad::{Cell, Stagger};
    ///
    /// assert_eq!(Stagger::OddR.to_axial((2, 3)), (1, 3));
    /// assert_eq!(Stagger::OddR.from_axial((1, 3)), Cell::new(2, 3));
    /// ```
    #[derive(Default)]
    pub enum Stagger("stagger") {
        /// Odd rows are shifted right, and a corner of each hexagon points up.
        #[default]
        OddR = "odd-r",
        /// Even rows are shifted right.
        EvenR = "even-r",
        /// Odd columns are shifted down, and a side of each hexagon faces up.
        OddQ = "odd-q",
        /// Even columns are shifted down.
        EvenQ = "even-q",
    }
}

impl Stagger {
    /// Whether it shifts rows, and not columns.
    #[inline]
    pub const fn shifts_rows(self) -> bool {
        matches!(self, Self::OddR | Self::EvenR)
    }

    /// Whether a cell is in a row or column that is shifted.
    #[inline]
    pub fn shifts(self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        let line = if self.shifts_rows() { cell.y } else { cell.x };
        (line & 1 == 1) == matches!(self, Self::OddR | Self::OddQ)
    }

    /// The axial coordinates `(q, r)` of a cell, in which the six neighbours of every hexagon lie at
    /// the same offsets. The cell `(0, 0)` has `(0, 0)`.
    pub fn to_axial(self, cell: impl Into<Cell>) -> (i32, i32) {
        let Cell { x, y } = cell.into();
        match self.shifts_rows() {
            true => (x.wrapping_sub(self.skew(y)), y),
            false => (x, y.wrapping_sub(self.skew(x))),
        }
    }

    /// The cell with these [axial coordinates](Self::to_axial).
    pub fn from_axial(self, (q, r): (i32, i32)) -> Cell {
        match self.shifts_rows() {
            true => Cell::new(q.wrapping_add(self.skew(r)), r),
            false => Cell::new(q, r.wrapping_add(self.skew(q))),
        }
    }

    /// How many cells the slanted axis has drifted by at a row or column.
    const fn skew(self, line: i32) -> i32 {
        match self {
            Self::OddR | Self::OddQ => line >> 1,
            Self::EvenR | Self::EvenQ => (line >> 1) + (line & 1),
        }
    }
}

/// The six steps of a hexagon, clockwise.
#[derive(Debug, PartialEq)]
struct Compass {
    bearings: [Heading; 6],
    /// The heading of each, from a cell that is not shifted and from one that is.
    steps: [[Heading; 6]; 2],
    /// The same as sets.
    sets: [Headings; 2],
}

impl Compass {
    const ROWS: Self = {
        use Heading::*;
        Self::new(
            [East, SouthEast, SouthWest, West, NorthWest, NorthEast],
            [East, South, SouthWest, West, NorthWest, North],
            [East, SouthEast, South, West, North, NorthEast],
        )
    };
    const COLUMNS: Self = {
        use Heading::*;
        Self::new(
            [SouthEast, South, SouthWest, NorthWest, North, NorthEast],
            [East, South, West, NorthWest, North, NorthEast],
            [SouthEast, South, SouthWest, West, North, East],
        )
    };

    const fn new(bearings: [Heading; 6], unshifted: [Heading; 6], shifted: [Heading; 6]) -> Self {
        const fn set_of(headings: &[Heading]) -> Headings {
            match headings {
                [] => 0,
                [first, rest @ ..] => 1 << *first as u8 | set_of(rest),
            }
        }
        Self { bearings, steps: [unshifted, shifted], sets: [set_of(&unshifted), set_of(&shifted)] }
    }
}

/// The hexagons of one world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Hexagons {
    compass: &'static Compass,
    pub stagger: Stagger,
    /// The rows from one floor to the next, if that changes which rows of the map are shifted, or 0.
    odd_pitch: i32,
}

impl Hexagons {
    /// Those of a world of so many floors, each of this height.
    #[inline]
    pub(super) fn new(stagger: Stagger, floors: usize, floor_height: usize) -> Self {
        let pitch = floor_height as i32 + 1;
        let alternates = stagger.shifts_rows() && floors > 1 && pitch % 2 == 1;
        let compass = if stagger.shifts_rows() { &Compass::ROWS } else { &Compass::COLUMNS };
        Self { compass, stagger, odd_pitch: if alternates { pitch } else { 0 } }
    }

    /// Whether a cell is shifted, as an index.
    #[inline(always)]
    pub fn parity(&self, cell: Cell) -> usize {
        let floor = if self.odd_pitch > 0 { cell.y.max(0) / self.odd_pitch } else { 0 };
        self.stagger.shifts(Cell::new(cell.x, cell.y ^ floor)).into()
    }

    /// For each parity, the headings of a cell's steps.
    #[inline]
    pub fn steps(&self) -> &'static [[Heading; 6]; 2] {
        &self.compass.steps
    }

    /// A bit for the heading of each step from a cell.
    #[inline(always)]
    pub fn headings(&self, cell: Cell) -> Headings {
        self.compass.sets[self.parity(cell)]
    }

    #[inline(always)]
    pub fn has_step(&self, cell: Cell, heading: Heading) -> bool {
        self.headings(cell) >> heading as u8 & 1 == 1
    }

    /// The six compass points, clockwise.
    #[inline]
    pub fn bearings(&self) -> &'static [Heading] {
        &self.compass.bearings
    }

    /// The compass point of a step from a cell, if it has that step.
    #[inline]
    pub fn bearing(&self, cell: Cell, heading: Heading) -> Option<Heading> {
        let notch = self.steps()[self.parity(cell)].iter().position(|&step| step == heading)?;
        Some(self.compass.bearings[notch])
    }

    /// The step from a cell toward a compass point, if that is one of the six.
    #[inline]
    pub fn heading_toward(&self, cell: Cell, bearing: Heading) -> Option<Heading> {
        let notch = self.bearings().iter().position(|&point| point == bearing)?;
        Some(self.steps()[self.parity(cell)][notch])
    }

    /// No walk from a cell into the box between two corners has fewer steps, and no step lowers this
    /// by more than one. For a box of one cell on the same floor it is exact.
    #[inline(always)]
    pub fn steps_to_box(&self, cell: Cell, (least, most): (Cell, Cell)) -> u32 {
        let rows = self.stagger.shifts_rows();
        let split = |Cell { x, y }| if rows { (x as i64, y as i64) } else { (y as i64, x as i64) };
        let ((along, line), (first, first_line), (last, last_line)) =
            (split(cell), split(least), split(most));
        // Along the lines, positions are in half cells. Of several lines, some are shifted.
        let shifts = if first_line == last_line { [self.parity(least) as i64; 2] } else { [0, 1] };
        let along = 2 * along + self.parity(cell) as i64;
        let halves = along.max(2 * first + shifts[0]) - along.min(2 * last + shifts[1]);
        let lines = line.max(first_line) - line.min(last_line);
        lines.max((halves + lines + 1) >> 1) as u32
    }

    /// The two straight runs of a shortest walk between two cells of one floor, by their bearings.
    /// Either may have no steps.
    pub fn direct_runs(&self, from: Cell, to: Cell) -> [(Heading, u32); 2] {
        let rows = self.stagger.shifts_rows();
        let (east, south) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
        let (along, lines) = if rows { (east, south) } else { (south, east) };
        let halves = 2 * along + self.parity(to) as i64 - self.parity(from) as i64;
        let run = |along: i64, across: i64, steps: i64| {
            let (dx, dy) = if rows { (along, across) } else { (across, along) };
            let bearing = Heading::toward(dx.signum() as i32, dy.signum() as i32);
            (bearing.unwrap_or(Heading::East), steps as u32)
        };
        // Each step to the next line goes half a cell along, forward or back.
        let spare = (halves.abs() - lines.abs()) / 2;
        match spare >= 0 {
            true => [run(halves, lines, lines.abs()), run(halves, 0, spare)],
            false => [1, -1].map(|way| run(way, lines, (lines.abs() + way * halves) / 2)),
        }
    }

    /// The steps between two cells of one floor, on an empty map.
    #[inline]
    pub fn distance(&self, from: Cell, to: Cell) -> u32 {
        self.steps_to_box(from, (to, to))
    }
}
