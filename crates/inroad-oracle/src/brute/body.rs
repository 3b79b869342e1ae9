//! What a body covers, and which way it faces.

use inroad::{Cell, Compass, Moves};

use super::grid::{Grid, Squares, members};

/// The direction of a step, as its angle clockwise from north in units of 15°.
pub type Angle = u8;

impl Grid<'_> {
    pub fn has_body(&self) -> bool {
        self.case.world.rules().body() != (1, 1)
    }

    /// The cells that the traveller covers when it is on this one.
    pub fn footprint(&self, Cell { x, y, .. }: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = self.case.world.rules().body();
        (0..(width * height) as i32)
            .map(move |at| Cell::new(x + at % width as i32, y + at / width as i32))
    }

    /// Their squares, unless one is off the map.
    pub fn covered(&self, cell: Cell) -> Option<Squares> {
        self.footprint(cell).map(|cell| self.index(cell).map(|index| 1 << index)).sum()
    }

    /// All squares that the traveller covers on any of these.
    pub fn covered_from(&self, squares: Squares) -> Squares {
        let cells = members(squares).flat_map(|index| self.footprint(self.squares[index].cell));
        cells.filter_map(|cell| self.index(cell)).fold(0, |all, index| all | 1 << index)
    }

    /// The squares from which a tool may be aimed at one, each with the direction of the aim.
    pub fn users(&self, aim: usize) -> Vec<(usize, Angle)> {
        let target = self.squares[aim].cell;
        if !self.has_body() {
            let users = self.squares[aim].neighbours.iter();
            return users
                .map(|&(user, _)| (user, self.angle(self.squares[user].cell, target)))
                .collect();
        }
        let side = |user: usize| {
            let own: Vec<Cell> = self.footprint(self.squares[user].cell).collect();
            let touches = |cell: &&Cell| cell.x.abs_diff(target.x) + cell.y.abs_diff(target.y) == 1;
            let hand = own.iter().find(touches).filter(|_| !own.contains(&target))?;
            Some((user, self.angle(*hand, target)))
        };
        self.indices().filter_map(side).collect()
    }

    /// The direction from a cell to a neighbour.
    pub fn angle(&self, from: Cell, to: Cell) -> Angle {
        let (across, down) = self.case.offset(from, to);
        let (mut east, mut south) = (f64::from(across), f64::from(down));
        if self.has_hexagons() {
            let [q, r] = [0, 1].map(|axis| f64::from(self.cube(to)[axis] - self.cube(from)[axis]));
            let height = 3_f64.sqrt() / 2.0;
            let shifts_rows = self.case.world.rules().stagger().shifts_rows();
            (east, south) =
                if shifts_rows { (q + r / 2.0, r * height) } else { (q * height, r + q / 2.0) };
        }
        (east.atan2(-south).to_degrees() / 15.0).round().rem_euclid(24.0) as Angle
    }

    /// The angle from one step to the next.
    fn notch(&self) -> Angle {
        match self.case.world.rules().moves() {
            Moves::Four => 6,
            Moves::Hex => 4,
            _ => 3,
        }
    }

    /// The direction of the step that has this name, if there is one.
    pub fn angle_of(&self, facing: Compass) -> Option<Angle> {
        let eighth = Compass::ALL.iter().position(|&other| other == facing)?;
        let shifts_rows = self.case.world.rules().stagger().shifts_rows();
        let angle = match (self.has_hexagons(), shifts_rows) {
            (false, _) => 3 * eighth as Angle,
            (true, true) => [0, 2, 6, 10, 12, 14, 18, 22][eighth],
            (true, false) => [0, 4, 6, 8, 12, 16, 18, 20][eighth],
        };
        let first = if self.has_hexagons() && shifts_rows { 2 } else { 0 };
        (angle % self.notch() == first).then_some(angle)
    }

    pub fn turn_time(&self, from: Angle, to: Angle) -> f64 {
        let angle = from.abs_diff(to).min(24 - from.abs_diff(to));
        self.case.world.rules().turn_time() * f64::from(angle / self.notch())
    }
}
