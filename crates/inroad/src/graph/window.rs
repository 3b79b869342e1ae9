//! The surroundings of one aim of a wide tool: what it can clear, and how fast that is crossed.

use super::blast::flood_rows;
use super::{Dijkstra, Grid, Node, Step, Weight};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;

/// A bit for each cell of a window, a row at a time.
pub(crate) type Rows = Vec<u128>;

/// Every cell that a footprint over one aim can cover.
#[derive(Debug, Default)]
pub(crate) struct Window {
    aim: Cell,
    /// The footprint's size.
    width: i32,
    height: i32,
    carriers: Rows,
    /// Over the cells of the window and its rim, with the last step into each.
    search: Dijkstra<Cell>,
    arrivals: Vec<Heading>,
}

impl Window {
    pub fn load(&mut self, grid: &Grid, tool: usize, aim: Cell) {
        let (width, height) = (grid.tools[tool].width, grid.tools[tool].height);
        (self.aim, self.width, self.height) = (aim, width, height);
        let corner = self.corner();
        let carrier = |x, y| u128::from(grid.terrain(corner.offset(x, y)).carries(tool)) << x;
        let row = |y| (0..2 * width - 1).map(|x| carrier(x, y)).sum::<u128>();
        self.carriers.clear();
        self.carriers.extend((0..2 * height - 1).map(row));
    }

    fn corner(&self) -> Cell {
        self.aim.offset(1 - self.width, 1 - self.height)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (aim, width, height) = (self.aim, self.width, self.height);
        (1 - height..height)
            .flat_map(move |dy| (1 - width..width).map(move |dx| aim.offset(dx, dy)))
    }

    /// Whether a cell is in the window.
    pub fn covers(&self, cell: Cell) -> bool {
        (cell.x - self.aim.x).abs() < self.width && (cell.y - self.aim.y).abs() < self.height
    }

    pub fn has(&self, rows: &Rows, cell: Cell) -> bool {
        let corner = self.corner();
        self.covers(cell) && rows[(cell.y - corner.y) as usize] >> (cell.x - corner.x) & 1 == 1
    }

    /// The blast of the use whose footprint is `at` a cell.
    pub fn blast(&self, at: Cell) -> Rows {
        let (left, top) = (at.x - self.corner().x, (at.y - self.corner().y) as usize);
        let inside = |row: &u128| (row >> left) as u64 & u64::MAX >> (64 - self.width);
        let open: Vec<u64> =
            self.carriers[top..][..self.height as usize].iter().map(inside).collect();
        let mut flooded = vec![0; open.len()];
        flooded[(self.aim.y - at.y) as usize] = 1 << (self.aim.x - at.x);
        flood_rows(&mut flooded, &open);
        let mut rows = vec![0; self.carriers.len()];
        rows[top..].iter_mut().zip(flooded).for_each(|(row, bits)| *row = u128::from(bits) << left);
        rows
    }

    /// The corners of the footprints that cover both the aim and `cell`.
    pub fn placements_over(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let span = |a: i32, b: i32, size: i32| (a.max(b) - size + 1..=a.min(b)).rev();
        let columns = span(self.aim.x, cell.x, self.width);
        let rows = span(self.aim.y, cell.y, self.height);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// The union of the blasts of all uses with this aim.
    pub fn reach(&self) -> Rows {
        // Only a carrier that touches the reach so far can show that a footprint adds to it.
        let mut reach = vec![0; self.carriers.len()];
        reach[self.height as usize - 1] = 1 << (self.width - 1);
        let (dx, dy) = (self.width - 1, self.height - 1);
        let corners = [(0, 0), (dx, 0), (0, dy), (dx, dy)].map(|(x, y)| self.corner().offset(x, y));
        for at in corners.into_iter().chain(self.placements_over(self.aim)) {
            let (left, top) = (at.x - self.corner().x, (at.y - self.corner().y) as usize);
            let columns = u128::from(u64::MAX >> (64 - self.width)) << left;
            let beside = |y: usize| reach.get(y).copied().unwrap_or(0);
            let grows = (top..top + self.height as usize).any(|y| {
                let near =
                    beside(y.wrapping_sub(1)) | beside(y + 1) | reach[y] << 1 | reach[y] >> 1;
                near & self.carriers[y] & !reach[y] & columns != 0
            });
            if grows {
                reach.iter_mut().zip(self.blast(at)).for_each(|(row, more)| *row |= more);
            }
        }
        reach
    }

    /// Finds the fastest walks from the aim, or if `backward` to it, through the window and a rim of
    /// one cell around it. `node_of` gives the cells that may be entered. Corners hinder no step
    /// that touches the rim.
    pub fn walk<'g>(
        &mut self,
        meter: &mut Meter,
        grid: &Grid,
        backward: bool,
        node_of: impl Fn(&Self, Cell) -> Option<Node<'g>>,
    ) -> Result<(), Stop> {
        let slots = ((2 * self.width + 1) * (2 * self.height + 1)) as usize;
        self.arrivals.resize(slots, Heading::East);
        self.search.reset(meter, slots)?;
        self.search.relax(meter, slots / 2, Weight::ZERO, self.aim)?;
        while let Some((_, time, cell)) = self.search.settle(meter)? {
            let Some(near) = node_of(self, cell) else { continue };
            for &heading in grid.headings() {
                let next = cell.step(heading);
                let (Some(slot), Some(far)) = (self.slot(next), node_of(self, next)) else {
                    continue;
                };
                if self.covers(cell) && self.covers(next) && !grid.has_neighbour(cell, heading) {
                    continue;
                }
                let arrival = time + grid.step_time(&Step { near, far, heading, backward });
                if self.search.relax(meter, slot, arrival, next)? {
                    self.arrivals[slot] = heading;
                }
            }
        }
        Ok(())
    }

    fn slot(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x - self.aim.x + self.width, cell.y - self.aim.y + self.height);
        let inside = (0..=2 * self.width).contains(&x) && (0..=2 * self.height).contains(&y);
        inside.then(|| (y * (2 * self.width + 1) + x) as usize)
    }

    /// The time of the fastest walk found to a cell, which is infinite if there is none.
    pub fn time_to(&self, cell: Cell) -> Weight {
        self.slot(cell).map_or(Weight::INFINITE, |slot| self.search.distance(slot))
    }

    /// The steps of that walk, from the last to the first.
    pub fn steps_to(&self, mut cell: Cell) -> impl Iterator<Item = Heading> {
        std::iter::from_fn(move || {
            let heading = self.arrivals[self.slot(cell).filter(|_| cell != self.aim)?];
            cell = cell.step(heading.reversed());
            Some(heading)
        })
    }
}
