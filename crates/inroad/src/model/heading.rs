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
    EastSouthEast,
    SouthSouthWest,
    WestNorthWest,
    NorthNorthEast,
    SouthSouthEast,
    WestSouthWest,
    NorthNorthWest,
    EastNorthEast,
}

/// A bit for each heading of the [compass](Heading::COMPASS).
pub(crate) type Headings = u8;

/// For each heading, its compass point with north at the top. Each group of four goes round clockwise.
#[rustfmt::skip]
const NAMES: [&str; Heading::ALL.len()] = [
    "east", "south", "west", "north",
    "southeast", "southwest", "northwest", "northeast",
    "east-southeast", "south-southwest", "west-northwest", "north-northeast",
    "south-southeast", "west-southwest", "north-northwest", "east-northeast",
];
/// The columns and the rows by which each heading moves.
const DX: [i32; Heading::ALL.len()] = [1, 0, -1, 0, 1, -1, -1, 1, 2, -1, -2, 1, 1, -2, -1, 2];
const DY: [i32; Heading::ALL.len()] = [0, 1, 0, -1, 1, 1, -1, -1, 1, 2, -1, -2, 2, 1, -2, -1];

impl Heading {
    /// The sides, the diagonals, and then the knight's moves; `heading as usize` indexes it.
    pub const ALL: [Self; 16] = [
        Self::East,
        Self::South,
        Self::West,
        Self::North,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
        Self::NorthEast,
        Self::EastSouthEast,
        Self::SouthSouthWest,
        Self::WestNorthWest,
        Self::NorthNorthEast,
        Self::SouthSouthEast,
        Self::WestSouthWest,
        Self::NorthNorthWest,
        Self::EastNorthEast,
    ];
    /// Those that lead to an adjacent cell.
    pub const COMPASS: [Self; 8] = *Self::ALL.first_chunk().unwrap();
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

    /// The heading of the step between two cells, if they are adjacent.
    #[inline]
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        let near = from.x.abs_diff(to.x) <= 1 && from.y.abs_diff(to.y) <= 1;
        near.then(|| Self::toward(to.x - from.x, to.y - from.y))?
    }

    /// The heading that changes the column and the row by just so much, if one does.
    #[inline]
    pub fn of_offset(dx: i32, dy: i32) -> Option<Self> {
        const BY_OFFSET: [[Option<Heading>; 5]; 5] = {
            let (mut table, mut next) = ([[None; 5]; 5], 0);
            while next < Heading::ALL.len() {
                table[(DY[next] + 2) as usize][(DX[next] + 2) as usize] = Some(Heading::ALL[next]);
                next += 1;
            }
            table
        };
        *BY_OFFSET.get(dy.wrapping_add(2) as usize)?.get(dx.wrapping_add(2) as usize)?
    }

    /// The heading of a move that is known to be one, on a map of this width. If its ends lie farther
    /// apart than any move goes, it crosses the [joined edges](super::Globe::wraps).
    #[inline]
    pub fn of_move(from: Cell, to: Cell, width: usize) -> Option<Self> {
        let dx = to.x - from.x;
        let dx = if dx.abs() > 2 { dx - dx.signum() * width as i32 } else { dx };
        Self::of_offset(dx, to.y - from.y)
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

    /// By how much it changes the index of a cell, in rows of so many.
    #[inline]
    pub const fn offset(self, stride: usize) -> isize {
        self.dy() as isize * stride as isize + self.dx() as isize
    }

    /// The distance between the centres of two adjacent cells of 1 by 1 that lie this way.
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
    pub const fn is_knight(self) -> bool {
        self as usize >= Self::COMPASS.len()
    }

    /// For a knight's move, the columns and rows from its start to each cell that it crosses.
    #[inline]
    pub const fn crossed(self) -> [(i32, i32); 2] {
        let (dx, dy) = (self.dx(), self.dy());
        [(dx / 2, dy / 2), (dx - dx / 2, dy - dy / 2)]
    }

    #[inline]
    pub const fn reversed(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}

impl Cell {
    /// The cell that it is on a map of this width whose left and right edges are joined.
    #[inline]
    pub(crate) const fn wrapped(self, width: usize) -> Self {
        Self::new(self.x.rem_euclid(width as i32), self.y)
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
