//! Straight and diagonal walks over the packed map.
//!
//! A *corner* is an open cell with a blocked diagonal neighbour, where both cells between are open.

use super::gait::Gait;
use super::lanes::Lanes;
use crate::model::{Cell, Heading, Stop};

/// The rows and the columns, and the moves that are made on them.
#[derive(Debug)]
pub(super) struct Bitmap(pub [Lanes; 2], pub Gait);

/// The two sides that a diagonal lies between.
#[inline(always)]
fn sides(diagonal: Heading) -> [Heading; 2] {
    [
        if diagonal.dx() > 0 { Heading::East } else { Heading::West },
        if diagonal.dy() > 0 { Heading::South } else { Heading::North },
    ]
}

impl Bitmap {
    /// Opens or blocks a cell, and returns whether that changes it.
    pub fn set(&mut self, cell: Cell, open: bool) -> bool {
        let changes = self.is_open(cell) != open;
        if changes {
            let [rows, columns] = &mut self.0;
            rows.set(rows.bit(cell.y, cell.x), open);
            columns.set(columns.bit(cell.x, cell.y), open);
        }
        changes
    }

    /// The words of its rows.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.0[0].words()
    }

    /// The one that holds a cell, and the cell's bit.
    #[inline(always)]
    pub fn locate(&self, cell: Cell) -> (usize, u64) {
        let bit = self.0[0].bit(cell.y, cell.x);
        (bit / 64, 1 << (bit % 64))
    }

    pub fn first_cell_of(&self, word: usize) -> Cell {
        let (y, x) = self.0[0].first_of(word);
        Cell::new(x, y)
    }

    #[inline(always)]
    pub fn corners_of(&self, word: usize) -> u64 {
        self.0[0].corners_of(word)
    }

    pub fn count_corners(&self) -> usize {
        (0..self.words()).map(|word| self.corners_of(word).count_ones() as usize).sum()
    }

    #[inline(always)]
    fn is_corner(&self, cell: Cell) -> bool {
        let (word, bit) = self.locate(cell);
        self.corners_of(word) & bit != 0
    }

    #[inline(always)]
    fn is_open(&self, cell: Cell) -> bool {
        self.0[0].is_open(self.0[0].bit(cell.y, cell.x))
    }

    /// One step along a diagonal, if it cuts no corner.
    #[inline(always)]
    fn step_diagonally(&self, cell: Cell, diagonal: Heading) -> Option<Cell> {
        let rows = &self.0[0];
        let (bit, dx) = (rows.bit(cell.y, cell.x), diagonal.dx() as isize);
        let dy = diagonal.dy() as isize * rows.pitch();
        let open = |offset| rows.is_open(bit.wrapping_add_signed(offset));
        (open(dx) & open(dy) & open(dx + dy)).then(|| cell.step(diagonal))
    }

    /// The lanes that a straight walk follows, its position in them, and whether that grows.
    #[inline(always)]
    fn lane(&self, cell: Cell, side: Heading) -> (&Lanes, usize, bool) {
        let vertical = side.dx() == 0;
        let lanes = &self.0[usize::from(vertical)];
        let bit = if vertical { lanes.bit(cell.x, cell.y) } else { lanes.bit(cell.y, cell.x) };
        (lanes, bit, side.dx() + side.dy() > 0)
    }

    #[inline(always)]
    fn scan(&self, cell: Cell, side: Heading) -> usize {
        let (lanes, bit, upward) = self.lane(cell, side);
        lanes.scan(bit, upward)
    }

    /// Whether a walk by way of the [turning point](Gait::turning_point) gets to an open cell with no jump point
    /// on the way.
    #[inline(always)]
    pub fn leads_to(&self, from: Cell, to: Cell) -> bool {
        let turning_point = self.1.turning_point(from, to);
        let is_clear = |from: Cell, to: Cell| {
            let Some(heading) = Heading::toward(to.x - from.x, to.y - from.y) else { return true };
            let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
            match heading.is_diagonal() {
                true => (0..steps)
                    .try_fold(from, |cell, _| self.step_diagonally(cell, heading))
                    .is_some(),
                false => self.scan(from, heading) >= steps as usize,
            }
        };
        self.is_open(turning_point) && is_clear(turning_point, to) && is_clear(from, turning_point)
    }

    /// A bit for each heading on which a walk may leave a jump point: on, or round the obstacle.
    #[inline(always)]
    pub fn turns(&self, cell: Cell, arrival: Heading) -> u8 {
        let (dx, dy, mut headings) = (arrival.dx(), arrival.dy(), 1 << arrival as u8);
        for (side_x, side_y) in [(dy, dx), (-dy, -dx)] {
            let beside = cell.offset(side_x, side_y);
            if self.is_open(beside) && !self.is_open(beside.offset(-dx, -dy)) {
                let turns =
                    [Heading::toward(side_x, side_y), Heading::toward(dx + side_x, dy + side_y)];
                turns.into_iter().flatten().for_each(|turn| headings |= 1 << turn as u8);
            }
        }
        headings
    }

    /// Reports each jump point that a walk on this heading meets first, and the side it then heads
    /// for. A diagonal walk looks along the row and the column from each of its cells.
    #[inline(always)]
    pub fn jump_points(
        &self,
        cell: Cell,
        heading: Heading,
        mut found: impl FnMut(Cell, Heading) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        // One copy for each diagonal, in which the directions of the scans are known.
        match heading {
            Heading::SouthEast => self.jumps_along(cell, Heading::SouthEast, found),
            Heading::SouthWest => self.jumps_along(cell, Heading::SouthWest, found),
            Heading::NorthWest => self.jumps_along(cell, Heading::NorthWest, found),
            Heading::NorthEast => self.jumps_along(cell, Heading::NorthEast, found),
            side => self.jump(cell, side).map_or(Ok(()), |end| found(end, side)),
        }
    }

    #[inline(always)]
    fn jumps_along(
        &self,
        mut cell: Cell,
        heading: Heading,
        mut found: impl FnMut(Cell, Heading) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let [across, down] = sides(heading);
        while let Some(next) = self.step_diagonally(cell, heading) {
            cell = next;
            self.jump(cell, across).map_or(Ok(()), |end| found(end, across))?;
            self.jump(cell, down).map_or(Ok(()), |end| found(end, down))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn jump(&self, cell: Cell, side: Heading) -> Option<Cell> {
        let (lanes, bit, upward) = self.lane(cell, side);
        let steps = lanes.scan(bit, upward);
        lanes
            .is_open(if upward { bit + steps } else { bit - steps })
            .then(|| cell.run(side, steps as u32))
    }

    /// Reports corners that are as near as on an empty map, among them all those to which no
    /// shortest walk passes another corner.
    #[inline(always)]
    pub fn nearest_corners(
        &self,
        from: Cell,
        mut found: impl FnMut(Cell) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut clear = [usize::MAX; 4];
        for side in Heading::SIDES {
            self.next_corner(from, side, &mut clear[side as usize]).map_or(Ok(()), &mut found)?;
        }
        if self.1 == Gait::Four {
            self.corners_beside(from, Heading::South, clear, &mut found)?;
            return self.corners_beside(from, Heading::North, clear, &mut found);
        }
        self.corners_along(from, Heading::SouthEast, clear, &mut found)?;
        self.corners_along(from, Heading::SouthWest, clear, &mut found)?;
        self.corners_along(from, Heading::NorthWest, clear, &mut found)?;
        self.corners_along(from, Heading::NorthEast, clear, &mut found)
    }

    #[inline(always)]
    fn corners_along(
        &self,
        mut cell: Cell,
        diagonal: Heading,
        mut clear: [usize; 4],
        found: &mut impl FnMut(Cell) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let [across, down] = sides(diagonal);
        while let Some(next) = self.step_diagonally(cell, diagonal) {
            cell = next;
            if self.is_corner(cell) {
                return found(cell);
            }
            self.next_corner(cell, across, &mut clear[across as usize])
                .map_or(Ok(()), &mut *found)?;
            self.next_corner(cell, down, &mut clear[down as usize]).map_or(Ok(()), &mut *found)?;
        }
        Ok(())
    }

    /// With four moves, the corners to the east and the west of a column that span an empty
    /// rectangle with its first cell.
    #[inline(always)]
    fn corners_beside(
        &self,
        mut cell: Cell,
        along: Heading,
        mut clear: [usize; 4],
        found: &mut impl FnMut(Cell) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let [east, west] = [Heading::East, Heading::West].map(|side| side as usize);
        for _ in 0..clear[along as usize] {
            cell = cell.step(along);
            if clear[east] > 0 {
                self.next_corner(cell, Heading::East, &mut clear[east])
                    .map_or(Ok(()), &mut *found)?;
            }
            if clear[west] > 0 {
                self.next_corner(cell, Heading::West, &mut clear[west])
                    .map_or(Ok(()), &mut *found)?;
            } else if clear[east] == 0 {
                break;
            }
        }
        Ok(())
    }

    /// The next corner, if it is at most `clear` steps away. Whatever stops the scan shortens later
    /// ones, since what lies beyond is as near by way of a corner.
    #[inline(always)]
    fn next_corner(&self, cell: Cell, side: Heading, clear: &mut usize) -> Option<Cell> {
        let (lanes, bit, upward) = self.lane(cell, side);
        let steps = lanes.scan_to_any(bit, upward);
        if steps > *clear {
            return None;
        }
        *clear = steps - 1;
        Some(cell.run(side, steps as u32)).filter(|&end| self.is_open(end))
    }
}
