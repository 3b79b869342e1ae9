//! Sets of cells that a plan must reach, and the heuristic that leads A* to them.

use std::cell::OnceCell;

use super::link_heuristic::{Exit, LinkHeuristic};
use super::{Grid, Links, Weight};
use crate::model::{Cell, Stop, TOLERANCE};
use crate::runtime::Meter;

/// The cells of a goal or a waypoint.
#[derive(Debug, Clone)]
pub(crate) struct Targets {
    /// In reading order, and never empty.
    cells: Vec<Cell>,
    least: Cell,
    most: Cell,
    /// Made on first use, in a world with links.
    link_heuristic: OnceCell<Box<LinkHeuristic>>,
}

impl Targets {
    /// Up to this many cells are measured one by one, and more by the box around them.
    const FEW: usize = 8;

    pub fn new(cells: Vec<Cell>) -> Self {
        let (mut least, mut most) = (cells[0], cells[0]);
        for cell in &cells {
            least = Cell::new(least.x.min(cell.x), least.y.min(cell.y));
            most = Cell::new(most.x.max(cell.x), most.y.max(cell.y));
        }
        Self { cells, least, most, link_heuristic: OnceCell::new() }
    }

    /// Makes it one cell, and keeps its memory.
    #[inline]
    pub fn move_to(&mut self, cell: Cell) {
        self.cells.clear();
        self.cells.push(cell);
        (self.least, self.most) = (cell, cell);
        self.forget_heuristic();
    }

    /// Drops what was worked out for another grid.
    pub fn forget_heuristic(&mut self) {
        self.link_heuristic.take();
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cell, if there is just one.
    pub fn single(&self) -> Option<Cell> {
        (self.cells.len() == 1).then_some(self.least)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.gap(cell, cell) == (0, 0)
            && (self.fills_box() || self.cells.binary_search(&cell).is_ok())
    }

    #[inline]
    fn fills_box(&self) -> bool {
        let length = |least: i32, most: i32| (most - least + 1) as usize;
        self.cells.len() == length(self.least.x, self.most.x) * length(self.least.y, self.most.y)
    }

    /// The first and the last cell of the box around them.
    #[inline(always)]
    pub fn corners(&self) -> (Cell, Cell) {
        (self.least, self.most)
    }

    /// The columns and rows between a cell and the box around the targets.
    #[inline(always)]
    pub fn gap_from(&self, cell: Cell) -> (u32, u32) {
        self.gap(cell, cell)
    }

    /// Whether that box is as good a guide to them as [`time_from`](Self::time_from) is, or nearly.
    #[inline]
    pub fn is_compact(&self) -> bool {
        let sides = self.most.x.abs_diff(self.least.x) + self.most.y.abs_diff(self.least.y);
        self.cells.len() > Self::FEW || sides as usize <= Self::FEW
    }

    /// The columns and rows between the box around the targets and another box.
    #[inline]
    fn gap(&self, least: Cell, most: Cell) -> (u32, u32) {
        let columns = (self.least.x - most.x).max(least.x - self.most.x).max(0);
        let rows = (self.least.y - most.y).max(least.y - self.most.y).max(0);
        (columns as u32, rows as u32)
    }

    /// The heuristic: no walk from `cell` to a target is faster. No step or link lowers it by more
    /// than its time, so A* need not settle a cell twice. Only with links can it be infinite.
    #[inline(always)]
    pub fn time_from(&self, grid: &Grid, cell: Cell) -> Weight {
        if let Some(links) = &grid.links {
            return self.time_by_links(grid, links, cell);
        }
        self.walk_time_from(grid, cell)
    }

    /// The same for a walk that takes no link.
    #[inline(always)]
    pub fn walk_time_from(&self, grid: &Grid, cell: Cell) -> Weight {
        if (2..=Self::FEW).contains(&self.cells.len()) {
            return self.time_to_each(grid, cell);
        }
        grid.time_to_box(cell, self.corners())
    }

    #[inline(never)]
    fn time_by_links(&self, grid: &Grid, links: &Links, cell: Cell) -> Weight {
        let heuristic = self.link_heuristic.get_or_init(|| {
            let exit = |&cell: &Cell| {
                let few = self.cells.len() <= Self::FEW;
                let (least, most) = if few { (cell, cell) } else { (self.least, self.most) };
                (cell, Exit { least, most, time: Weight::ZERO })
            };
            LinkHeuristic::new(grid, links, self.cells.iter().map(exit)).into()
        });
        heuristic.time_from(grid, links, cell)
    }

    fn time_to_each(&self, grid: &Grid, cell: Cell) -> Weight {
        let time = |&to: &Cell| grid.time_to_box(cell, (to, to));
        self.cells.iter().map(time).min().unwrap_or_default()
    }

    /// No walk from one of these targets to one of the others is faster.
    pub fn time_to(&self, grid: &Grid, other: &Self) -> Weight {
        if grid.links.is_some() {
            return self
                .cells
                .iter()
                .map(|&cell| other.time_from(grid, cell))
                .min()
                .unwrap_or_default();
        }
        let (columns, rows) = self.gap(other.least, other.most);
        grid.walk_time(columns, rows)
    }

    /// The cells at most `radius` from a target.
    pub fn widened(&self, meter: &mut Meter, grid: &Grid, radius: f64) -> Result<Self, Stop> {
        let radius = radius * (1.0 + TOLERANCE);
        let mut cells = Vec::new();
        if (2.0 * radius + 1.0).powi(2) * self.cells.len() as f64 > grid.area() as f64 {
            let distances = self.distances(meter, grid)?;
            for cell in
                grid.cells().filter(|&cell| distances[grid.index(cell)] <= radius.min(f64::MAX))
            {
                meter.push(&mut cells, cell)?;
            }
            return Ok(Self::new(cells));
        }
        let span = -(radius as i32)..=radius as i32;
        for dy in span.clone() {
            let near = |dx: &i32| grid.distance(dx.unsigned_abs(), dy.unsigned_abs()) <= radius;
            for dx in span.clone().filter(near) {
                let shifted = self.cells.iter().map(|&cell| (cell, grid.shifted(cell, dx, dy)));
                let is_near = |&(cell, next): &(Cell, Cell)| {
                    let steps = grid.hexagons.map_or(0, |hexagons| hexagons.distance(cell, next));
                    f64::from(steps) <= radius && is_on_same_floor(grid, cell, next)
                };
                let shifted = shifted.filter(is_near).map(|(_, next)| next);
                meter.reserve(&mut cells, self.cells.len())?;
                cells.extend(shifted.filter(|&cell| grid.holds(cell)));
            }
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(Self::new(cells))
    }

    /// The distance on an empty map from each cell, by index, to the nearest target on its floor.
    pub fn distances(&self, meter: &mut Meter, grid: &Grid) -> Result<Vec<f64>, Stop> {
        let mut distances = meter.filled(grid.area(), f64::INFINITY)?;
        self.cells.iter().for_each(|&cell| distances[grid.index(cell)] = 0.0);
        let mut relax = |cell: Cell| {
            meter.tick(1)?;
            for &heading in grid.neighbourhood.adjacent() {
                let next = grid.beside(cell, heading);
                let is_step = grid.hexagons.is_none_or(|hexagons| hexagons.has_step(cell, heading));
                if is_step && grid.holds(next) && is_on_same_floor(grid, cell, next) {
                    let step = grid.distance(1, heading.is_diagonal().into());
                    let through = distances[grid.index(next)] + step;
                    distances[grid.index(cell)] = distances[grid.index(cell)].min(through);
                }
            }
            Ok::<(), Stop>(())
        };
        // A shortest walk can take its steps in any order, so one pass each way finds it. No straight
        // line may go back and forth in their order, so where columns are shifted they go by columns.
        if grid.hexagons.is_some_and(|hexagons| !hexagons.stagger.shifts_rows()) {
            let (margin, world) = (i32::from(grid.ring), grid.world);
            let column =
                |x| (-margin..world.height() as i32 + margin).map(move |y| Cell::new(x, y));
            let cells = (-margin..world.width() as i32 + margin).flat_map(column);
            cells.clone().chain(cells.rev()).try_for_each(&mut relax)?;
        } else {
            // The order begins anew where a walk crosses joined edges, which it does once at most.
            for _ in 0..=2 * u8::from(grid.wraps()) {
                grid.cells().chain(grid.cells().rev()).try_for_each(&mut relax)?;
            }
        }
        Ok(distances)
    }
}

#[inline]
fn is_on_same_floor(grid: &Grid, a: Cell, b: Cell) -> bool {
    grid.world.floors().is_empty() || grid.world.locate(a).0 == grid.world.locate(b).0
}
