//! Each kind of move as data, and the way in which code says which kinds it is right for.

use std::f64::consts::SQRT_2;

use crate::model::{Cell, Heading, Moves};

/// The steps that lead from a cell to its neighbours.
#[derive(Debug, PartialEq)]
pub(crate) struct Neighbourhood {
    /// Each that some cell has, in the order of [`Heading::ALL`].
    pub headings: &'static [Heading],
    /// What a step depends on that changes both the column and the row.
    slants: Slants,
    /// Whether a step is as long as the line between the two centres. If not, each counts as one.
    pub is_euclidean: bool,
}

#[derive(Debug, PartialEq)]
enum Slants {
    None,
    /// It is a diagonal, which passes the corners of the two cells beside it.
    ByCorners,
    /// It crosses a side of a hexagon, and only some [cells](crate::model::Hexagons) have it.
    ByParity,
}

impl Neighbourhood {
    #[inline]
    pub const fn of(moves: Moves) -> &'static Self {
        const ALL: &[Heading] = &Heading::COMPASS;
        match moves {
            Moves::Four => {
                &Self { headings: &Heading::SIDES, slants: Slants::None, is_euclidean: false }
            }
            Moves::Eight => &Self { headings: ALL, slants: Slants::ByCorners, is_euclidean: false },
            Moves::Octile => &Self { headings: ALL, slants: Slants::ByCorners, is_euclidean: true },
            Moves::Sixteen => {
                &Self { headings: &Heading::ALL, slants: Slants::ByCorners, is_euclidean: true }
            }
            Moves::Hex => &Self { headings: ALL, slants: Slants::ByParity, is_euclidean: false },
        }
    }

    /// Its headings but a knight's. Tools, `within` and `nearest` go by these.
    #[inline]
    pub fn adjacent(&self) -> &'static [Heading] {
        self.headings.get(..Heading::COMPASS.len()).unwrap_or(self.headings)
    }

    /// The others.
    #[inline]
    pub fn knights(&self) -> &'static [Heading] {
        self.headings.get(Heading::COMPASS.len()..).unwrap_or_default()
    }

    /// Whether its cells are squares, with steps between their corners.
    #[inline]
    pub const fn has_diagonals(&self) -> bool {
        matches!(self.slants, Slants::ByCorners)
    }

    /// Whether some step changes both the column and the row: a diagonal, or that of a hexagon.
    #[inline]
    pub const fn has_slants(&self) -> bool {
        !matches!(self.slants, Slants::None)
    }

    /// The two straight runs of a shortest walk over empty squares. Either may have no steps.
    #[inline]
    pub fn direct_runs(&self, from: Cell, to: Cell) -> [(Heading, u32); 2] {
        debug_assert_ne!(self.slants, Slants::ByParity);
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let run = |dx: i32, dy: i32| {
            (
                Heading::toward(dx, dy).unwrap_or(Heading::East),
                dx.unsigned_abs().max(dy.unsigned_abs()),
            )
        };
        if !self.has_diagonals() {
            return [run(dx, 0), run(0, dy)];
        }
        let both = dx.abs().min(dy.abs());
        let (diagonal_x, diagonal_y) = (both * dx.signum(), both * dy.signum());
        [run(diagonal_x, diagonal_y), run(dx - diagonal_x, dy - diagonal_y)]
    }
}

/// The length of a walk between adjacent cells across so many columns and rows of an empty map,
/// counted in cells. On hexagons that also depends on where it begins, and this is a lower bound.
#[inline]
pub(crate) fn distance(moves: Moves, columns: u32, rows: u32) -> f64 {
    let (short, long) = (f64::from(columns.min(rows)), f64::from(columns.max(rows)));
    match moves {
        Moves::Four => long + short,
        Moves::Eight | Moves::Hex => long,
        Moves::Octile | Moves::Sixteen => long + short * (SQRT_2 - 1.0),
    }
}

/// The kinds of move that an engine or a pass is right for. It has no default and no constant for
/// all of them, so a new kind does not compile until each has said whether it takes it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct MoveKinds {
    pub four: bool,
    pub eight: bool,
    pub octile: bool,
    pub hex: bool,
}

impl MoveKinds {
    #[inline]
    pub const fn has(self, moves: Moves) -> bool {
        match moves {
            Moves::Four => self.four,
            Moves::Eight => self.eight,
            // The knight's moves are a feature of their own, which an engine must name too.
            Moves::Octile | Moves::Sixteen => self.octile,
            Moves::Hex => self.hex,
        }
    }
}
