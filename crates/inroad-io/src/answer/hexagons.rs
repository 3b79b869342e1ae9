//! Where hexagons lie, for text and pictures.

use inroad::{Cell, Moves, Stagger, World};

/// The hexagons of a world.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hexagons {
    pub stagger: Stagger,
    /// The rows from the top of one floor to that of the next, if there are floors.
    floor_pitch: Option<i32>,
}

impl Hexagons {
    /// `None` for a world of squares.
    pub fn of(world: &World) -> Option<Self> {
        let floor_pitch = (!world.floors().is_empty()).then(|| world.floor_height() as i32 + 1);
        let stagger = world.rules().stagger();
        (world.rules().moves() == Moves::Hex).then_some(Self { stagger, floor_pitch })
    }

    pub fn is_shifted(self, cell: Cell) -> bool {
        self.stagger.shifts((cell.x, self.floor_pitch.map_or(cell.y, |pitch| cell.y % pitch)))
    }

    /// How many half cells one cell lies east and south of another.
    pub fn halves(self, from: Cell, to: Cell) -> [i32; 2] {
        let shift = i32::from(self.is_shifted(to)) - i32::from(self.is_shifted(from));
        let double = |from: i32, to: i32| to.saturating_sub(from).saturating_mul(2);
        let (east, south) = (double(from.x, to.x), double(from.y, to.y));
        match self.stagger.shifts_rows() {
            true => [east.saturating_add(shift), south],
            false => [east, south.saturating_add(shift)],
        }
    }

    /// Whether two cells that are at most one column and one row apart share a side.
    pub fn touch(self, from: Cell, to: Cell) -> bool {
        self.halves(from, to).iter().all(|halves| halves.abs() <= 2)
    }
}

/// Which way one cell lies from another on the ground: east and south, in some unit. All steps along
/// one straight line have the same.
pub(crate) fn course(hexagons: Option<Hexagons>, from: Cell, to: Cell) -> [i32; 2] {
    let on_squares = [to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y)];
    hexagons.map_or(on_squares, |hexagons| hexagons.halves(from, to))
}
