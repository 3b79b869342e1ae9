//! Positions, and the steps between them.

use std::fmt;

/// A position: column, then row, from 0 at the top left. The ring `outside` lies at -1, and at
/// the map's width and height.
///
/// Cells sort in reading order. Wherever a cell or a place is wanted, `[x, y]` of any integer type
/// will do. A tuple must be of `i32`, so that the compiler can infer its type.
///
/// ```
/// let (x, y): (usize, usize) = (3, 4);
/// let cell = inroad::Cell::from([x, y]);
/// assert_eq!(cell, (3, 4).into());
/// assert_eq!(cell.try_into(), Ok([x, y]));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell at a position in reading order, on a map of this width.
    #[inline]
    pub(crate) const fn from_index(index: usize, width: usize) -> Self {
        // A map's indices fit in 32 bits, which divide faster.
        let (index, width) = (index as u32, width as u32);
        Self::new((index % width) as i32, (index / width) as i32)
    }

    /// Its position in reading order on a map of this size, or `None` off the map.
    #[inline]
    pub(super) fn index(self, width: usize, height: usize) -> Option<usize> {
        // A negative coordinate becomes one that is too large.
        let (x, y) = (self.x as u32 as usize, self.y as u32 as usize);
        (x < width && y < height).then(|| y * width + x)
    }

    #[inline]
    pub(crate) const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    #[inline]
    pub(crate) const fn step(self, heading: Heading) -> Self {
        self.offset(heading.dx(), heading.dy())
    }

    #[inline]
    pub(crate) const fn run(self, heading: Heading, steps: u32) -> Self {
        self.offset(heading.dx() * steps as i32, heading.dy() * steps as i32)
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// One of the eight directions of a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(crate) enum Heading {
    East,
    South,
    West,
    North,
    SouthEast,
    SouthWest,
    NorthWest,
    NorthEast,
}

impl Heading {
    /// The sides, then the diagonals; `heading as usize` indexes it.
    pub const ALL: [Self; 8] = [
        Self::East,
        Self::South,
        Self::West,
        Self::North,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
        Self::NorthEast,
    ];
    pub const SIDES: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The heading with the signs of `dx` and `dy`, unless both are zero.
    #[inline]
    pub const fn toward(dx: i32, dy: i32) -> Option<Self> {
        const BY_SIGNS: [[Option<Heading>; 3]; 3] = [
            [Some(Heading::NorthWest), Some(Heading::North), Some(Heading::NorthEast)],
            [Some(Heading::West), None, Some(Heading::East)],
            [Some(Heading::SouthWest), Some(Heading::South), Some(Heading::SouthEast)],
        ];
        BY_SIGNS[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize]
    }

    /// The heading of the single step between two cells, if they are one step apart.
    #[inline]
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let near = from.x.abs_diff(to.x) <= 1 && from.y.abs_diff(to.y) <= 1;
        near.then(|| Self::toward(to.x - from.x, to.y - from.y))?
    }

    /// Its compass point, with north at the top.
    pub const fn name(self) -> &'static str {
        ["east", "south", "west", "north", "southeast", "southwest", "northwest", "northeast"]
            [self as usize]
    }

    #[inline]
    pub const fn dx(self) -> i32 {
        const DX: [i32; 8] = [1, 0, -1, 0, 1, -1, -1, 1];
        DX[self as usize]
    }

    #[inline]
    pub const fn dy(self) -> i32 {
        const DY: [i32; 8] = [0, 1, 0, -1, 1, 1, -1, -1];
        DY[self as usize]
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    #[inline]
    pub const fn reversed(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}
