//! The directions of a step.

use super::Cell;

/// One of the directions of a step.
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

/// A bit for each heading.
pub(crate) type Headings = u8;
const _: () = assert!(Heading::ALL.len() <= Headings::BITS as usize);

/// For each heading, its compass point with north at the top. Each group of four goes round clockwise.
const NAMES: [&str; Heading::ALL.len()] =
    ["east", "south", "west", "north", "southeast", "southwest", "northwest", "northeast"];
/// The columns and the rows by which each heading moves.
const DX: [i32; Heading::ALL.len()] = [1, 0, -1, 0, 1, -1, -1, 1];
const DY: [i32; Heading::ALL.len()] = [0, 1, 0, -1, 1, 1, -1, -1];

impl Heading {
    /// Every heading; `heading as usize` indexes it.
    pub const ALL: [Self; 8] = Self::COMPASS;
    /// The sides, then the diagonals.
    pub const COMPASS: [Self; 8] = [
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

    pub const fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    #[inline]
    pub const fn dx(self) -> i32 {
        DX[self as usize]
    }

    #[inline]
    pub const fn dy(self) -> i32 {
        DY[self as usize]
    }

    /// The distance between the centres of two cells of 1 by 1 that lie this way from each other.
    #[inline]
    pub const fn length(self) -> f64 {
        if self.is_diagonal() { std::f64::consts::SQRT_2 } else { 1.0 }
    }

    /// Whether it changes both the column and the row.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize >= Self::SIDES.len()
    }

    #[inline]
    pub const fn reversed(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}

impl Cell {
    #[inline]
    pub(crate) const fn step(self, heading: Heading) -> Self {
        self.offset(heading.dx(), heading.dy())
    }

    #[inline]
    pub(crate) const fn run(self, heading: Heading, steps: u32) -> Self {
        self.offset(heading.dx() * steps as i32, heading.dy() * steps as i32)
    }
}
