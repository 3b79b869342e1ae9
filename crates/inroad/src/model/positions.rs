//! From cells to the positions in which a body covers them, and back.

use super::{Body, Cell, World};

impl World {
    /// The positions on the map in which the body covers any of these cells, in reading order. For
    /// a body of one cell, they are the cells as they are given.
    #[inline]
    pub(crate) fn positions_over(&self, cells: Vec<Cell>) -> Vec<Cell> {
        let body = self.rules().parts().body;
        if body.is_large() { self.dilated(cells, body) } else { cells }
    }

    fn dilated(&self, mut cells: Vec<Cell>, body: Body) -> Vec<Cell> {
        cells.retain(|&cell| self.visible_index(cell).is_some());
        // The commonest place by far, in queries that are short enough for this to count.
        if let [cell] = cells[..] {
            let on_floor = if self.floors().is_empty() { cell } else { self.locate(cell).1 };
            let clipped = Body(body.0.min(cell.x as u32 + 1), body.1.min(on_floor.y as u32 + 1));
            let mut positions = Vec::with_capacity(clipped.area() as usize);
            clipped.positions_over(cell).for_each(|position| positions.push(position));
            return positions;
        }
        let cells = extended_back(cells, body.0, |_| 0);
        // The columns are the rows of the transposed map. No position reaches into another floor.
        let transposed = |cell: Cell| Cell::new(cell.y, cell.x);
        let top_of_floor = |cell: Cell| cell.x - self.locate(transposed(cell)).1.y;
        let cells =
            extended_back(cells.into_iter().map(transposed).collect(), body.1, top_of_floor);
        let mut cells: Vec<Cell> = cells.into_iter().map(transposed).collect();
        cells.sort_unstable();
        cells
    }

    /// The cells that the body covers in any of these positions, in reading order.
    pub(crate) fn cells_under(&self, positions: &[Cell]) -> Vec<Cell> {
        let body = self.rules().parts().body;
        let far_corner = |position: &Cell| position.offset(body.0 as i32 - 1, body.1 as i32 - 1);
        self.positions_over(positions.iter().map(far_corner).collect())
    }
}

/// Makes each cell the end of a run of `length` in its row, which begins in no column before `first`.
fn extended_back(mut cells: Vec<Cell>, length: u32, first: impl Fn(Cell) -> i32) -> Vec<Cell> {
    cells.sort_unstable();
    let mut runs: Vec<Cell> = Vec::with_capacity(cells.len() + length as usize);
    for cell in cells {
        let listed = runs.last().filter(|last| last.y == cell.y).map_or(0, |last| last.x + 1);
        let from = (cell.x + 1 - length as i32).max(first(cell)).max(listed);
        runs.extend((from..=cell.x).map(|x| Cell::new(x, cell.y)));
    }
    runs
}
