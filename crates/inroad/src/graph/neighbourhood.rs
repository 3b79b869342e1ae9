//! Each kind of move as data, and the way in which code says which kinds it is right for.

use std::f64::consts::SQRT_2;

use crate::model::{Cell, Heading, Moves};

/// The steps that lead from a cell to its neighbours.
#[derive(Debug, PartialEq)]
pub(crate) struct Neighbourhood {
    /// In the order of [`Heading::ALL`].
    pub headings: &'static [Heading],
    /// Whether a step is as long as the line between the two centres. If not, each counts as one.
    pub is_euclidean: bool,
}

impl Neighbourhood {
    #[inline]
    pub const fn of(moves: Moves) -> &'static Self {
        match moves {
            Moves::Four => &Self { headings: &Heading::SIDES, is_euclidean: false },
            Moves::Eight => &Self { headings: &Heading::COMPASS, is_euclidean: false },
            Moves::Octile => &Self { headings: &Heading::COMPASS, is_euclidean: true },
        }
    }

    #[inline]
    pub const fn has_diagonals(&self) -> bool {
        self.headings.len() > Heading::SIDES.len()
    }

    /// The two straight runs of a shortest walk on an empty map. Either may have no steps.
    #[inline]
    pub fn direct_runs(&self, from: Cell, to: Cell) -> [(Heading, u32); 2] {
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

/// The length of a walk across so many columns and rows of an empty map, counted in cells.
#[inline]
pub(crate) fn distance(moves: Moves, columns: u32, rows: u32) -> f64 {
    let (short, long) = (f64::from(columns.min(rows)), f64::from(columns.max(rows)));
    match moves {
        Moves::Four => long + short,
        Moves::Eight => long,
        Moves::Octile => long + short * (SQRT_2 - 1.0),
    }
}

/// The kinds of move that an engine or a pass is right for. It has no default and no constant for
/// all of them, so a new kind does not compile until each has said whether it takes it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct MoveKinds {
    pub four: bool,
    pub eight: bool,
    pub octile: bool,
}

impl MoveKinds {
    #[inline]
    pub const fn has(self, moves: Moves) -> bool {
        match moves {
            Moves::Four => self.four,
            Moves::Eight => self.eight,
            Moves::Octile => self.octile,
        }
    }
}
