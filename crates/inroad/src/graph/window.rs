//! The surroundings of one aim of a wide tool: what it can clear, and how fast that is crossed.

use super::blast::{corners_over, flood_rows};
use super::{Distances, Fate, Grid, Node, OpenList, Space, Step, Weight, best_first};
use crate::collections::{RadixHeap, Ties};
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
    /// By [slot](Self::slot), the time of the fastest walk, and its last step.
    times: Distances,
    arrivals: Vec<Heading>,
    /// It is boxed so that it can be lent to a search of the window.
    open: Option<Box<RadixHeap<Weight, Cell>>>,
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
        corners_over((self.width, self.height), self.aim, cell)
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

    /// Finds the fastest walks from the aim, or if `backward` to it, through the window and a rim
    /// of one cell around it. `node_of` gives the cells that may be entered. Corners hinder no step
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
        self.times.reset(meter, slots)?;
        self.times.set(slots / 2, Weight::ZERO);
        let mut open = self.open.take().unwrap_or_default();
        open.reset(Ties::Oldest);
        open.push(meter, Weight::ZERO, self.aim)?;
        let mut crossing = Crossing { window: self, grid, backward, node_of, time: Weight::ZERO };
        best_first(meter, &mut crossing, &mut *open)?;
        self.open = Some(open);
        Ok(())
    }

    /// A number for each cell of the window and its rim.
    #[inline]
    fn slot(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x - self.aim.x + self.width, cell.y - self.aim.y + self.height);
        let inside = (0..=2 * self.width).contains(&x) && (0..=2 * self.height).contains(&y);
        inside.then(|| (y * (2 * self.width + 1) + x) as usize)
    }

    /// The time of the fastest walk found to a cell, which is infinite if there is none.
    pub fn time_to(&self, cell: Cell) -> Weight {
        self.slot(cell).map_or(Weight::INFINITE, |slot| self.times.get(slot))
    }

    /// The steps of that walk, from the last to the first.
    pub fn steps_to(&self, mut cell: Cell) -> impl Iterator<Item = Heading> {
        std::iter::from_fn(move || {
            if cell == self.aim {
                return None;
            }
            let heading = self.arrivals[self.slot(cell)?];
            cell = cell.step(heading.reversed());
            Some(heading)
        })
    }
}

/// The space of a [walk](Window::walk). Its steps are not the map's: the rim may lie off the map,
/// and a hole is crossed as what the tool will make of it.
struct Crossing<'s, F> {
    window: &'s mut Window,
    grid: &'s Grid<'s>,
    backward: bool,
    node_of: F,
    /// That of the cell that was settled last.
    time: Weight,
}

impl<'g, F: Fn(&Window, Cell) -> Option<Node<'g>>> Space for Crossing<'_, F> {
    type Key = Weight;
    type State = Cell;
    type Error = Stop;

    #[inline(always)]
    fn settle(&mut self, _: &mut Meter, time: Weight, &cell: &Cell) -> Result<Fate, Stop> {
        self.time = time;
        Ok(if time == self.window.time_to(cell) { Fate::Expanded } else { Fate::Dropped })
    }

    #[inline(always)]
    fn expand(
        &mut self,
        meter: &mut Meter,
        &cell: &Cell,
        open: &mut impl OpenList<Weight, Cell>,
    ) -> Result<(), Stop> {
        let Self { ref mut window, grid, backward, ref node_of, time } = *self;
        let Some(near) = node_of(window, cell) else { return Ok(()) };
        for &heading in grid.neighbourhood.adjacent() {
            let next = cell.step(heading);
            let Some(slot) = window.slot(next).filter(|&slot| window.times.get(slot) > time) else {
                continue;
            };
            let Some(far) = node_of(window, next) else { continue };
            if window.covers(cell) && window.covers(next) && !grid.has_way(cell, heading) {
                continue;
            }
            // A step onto the rim stands for one that ends elsewhere, where there may be no penalty.
            let step = Step { near, far, heading, backward };
            let arrival = match window.covers(step.entered().cell) {
                true => time + grid.step_time(&step),
                false => time + grid.time_before_penalty(&step),
            };
            if window.times.lower(slot, arrival) {
                window.arrivals[slot] = heading;
                open.push(meter, arrival, next)?;
            }
        }
        Ok(())
    }
}
