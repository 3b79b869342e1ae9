//! What a line may run through, and what that takes.
//!
//! A cell is *open* if it was plain at the start of the game. It is *even* if it is also as fast as
//! any, has no penalty, and can hold no event.

use fearless_simd::{Level, Simd, prelude::*, u8x64};

use crate::graph::{CompiledTerrain, Grid, Selector, Weight};
use crate::model::{Cell, CutCorners, Heading, Moves};
use crate::task::{Feature, Task, features};

/// The first and the last of some columns.
pub(super) type Span = (i32, i32);

pub(super) struct Ground<'t> {
    task: &'t Task<'t>,
    grid: &'t Grid<'t>,
    pub level: Level,
    /// The even cells, where their terrains alone tell them.
    even: Option<Selector>,
    /// Whether stretches are pulled taut.
    tightens: bool,
    /// How many of the two cells at a corner must be open for a line to pass it.
    open_corners: usize,
}

impl<'t> Ground<'t> {
    pub fn new(task: &'t Task<'t>, level: Level) -> Self {
        let grid = &task.grid;
        let mut terrains = grid.world.present_terrains();
        let has_events = task.has_errands() || terrains.any(|(_, terrain)| terrain.gives.is_some());
        let is_by_terrain = !has_events
            && grid.view.is_plain()
            && !grid.ring
            && (grid.uniform || grid.cell_times().is_none());
        let is_even = |terrain: &CompiledTerrain| {
            terrain.plain && (grid.uniform || terrain.time == grid.least_time)
        };
        let (is_line_faster, corners) = match grid.moves {
            Moves::Four => (true, CutCorners::Never),
            Moves::Octile => (true, grid.corners),
            // A line that leans is longer than its moves. Hexagons are refused.
            Moves::Eight | Moves::Hex => (false, grid.corners),
            // A walk along the line could not take the knight's moves of the plan.
            Moves::Sixteen => (false, grid.corners),
        };
        Self {
            task,
            grid,
            level,
            even: is_by_terrain.then(|| Selector::new(grid, is_even)),
            // To arrive earlier could miss a schedule.
            tightens: is_line_faster && !task.has(Feature::Schedules),
            open_corners: match corners {
                CutCorners::Never => 2,
                CutCorners::One => 1,
                CutCorners::Always => 0,
            },
        }
    }

    /// Whether each step of a plan that uses no tool [can be tightened](Self::can_tighten).
    pub fn is_all_even(&self) -> bool {
        let odd = features! { NotPlain, VariedTimes, CornerCutting };
        self.tightens && self.even.is_some() && !self.task.features().has_any(odd)
    }

    /// Whether a step, and all cells that it touches, are on even ground.
    pub fn can_tighten(&self, from: Cell, heading: Heading) -> bool {
        let to = from.step(heading);
        let touched = [from, to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        let count = if heading.is_diagonal() { 4 } else { 2 };
        self.tightens && touched[..count].iter().all(|&cell| self.is_even(cell))
    }

    fn is_even(&self, cell: Cell) -> bool {
        self.open_time(cell) == Some(self.grid.least_time)
            && self.grid.penalty(cell) == Weight::ZERO
            && !self.gives_or_is_visited(cell)
            && !self.task.waypoints().iter().any(|waypoint| waypoint.contains(cell))
    }

    /// Whether the first arrival on a cell is an event.
    pub fn gives_or_is_visited(&self, cell: Cell) -> bool {
        // The grid has dropped the items that no plan needs.
        self.grid.world.terrain(cell).is_some_and(|terrain| terrain.gives.is_some())
            || self.task.visits.binary_search(&cell).is_ok()
    }

    /// The time of a cell, if it is open.
    #[inline(always)]
    fn open_time(&self, cell: Cell) -> Option<Weight> {
        let node = self.grid.node(cell);
        // The view has the cells that an earlier plan has cleared.
        let was_plain = || self.grid.world.terrain(cell).is_none_or(|terrain| terrain.is_plain());
        (node.terrain.plain && (self.grid.view.standing.is_none() || was_plain()))
            .then_some(node.time)
    }

    /// The unbroken run of even cells that an even cell is in, as far as some `columns` go.
    #[inline(always)]
    pub fn span<S: Simd>(&self, simd: S, cell: Cell, columns: Span) -> Span {
        if let Some(even) = &self.even
            && let Some(span) = self.span_by_bits(simd, even, cell, columns)
        {
            return span;
        }
        self.span_by_cells(cell, columns)
    }

    /// It reads on into the next rows, and so gives `None` near the first and the last cell of the map.
    #[inline(always)]
    fn span_by_bits<S: Simd>(
        &self,
        simd: S,
        even: &Selector,
        cell: Cell,
        (first, last): Span,
    ) -> Option<Span> {
        let (ids, row) = (self.grid.world.terrain_ids(), cell.y as usize * self.grid.world.width());
        let (mut west, mut east) = (cell.x, cell.x);
        loop {
            let cells = u8x64::load_array_ref(simd, ids[..row + west as usize].last_chunk()?);
            let more = even.select(cells).leading_ones() as i32;
            west -= more;
            if more < 64 || west <= first {
                break;
            }
        }
        loop {
            let cells = u8x64::load_array_ref(simd, ids[row + east as usize + 1..].first_chunk()?);
            let more = even.select(cells).trailing_ones() as i32;
            east += more;
            if more < 64 || east >= last {
                return Some((west.max(first), east.min(last)));
            }
        }
    }

    #[inline(never)]
    fn span_by_cells(&self, cell: Cell, (first, last): Span) -> Span {
        let is_even = |&x: &i32| self.is_even(Cell::new(x, cell.y));
        let west = (first..cell.x).rev().take_while(is_even).last();
        let east = (cell.x + 1..=last).take_while(is_even).last();
        (west.unwrap_or(cell.x), east.unwrap_or(cell.x))
    }

    /// The time of a straight segment over even ground.
    #[inline]
    pub fn even_time(&self, from: Cell, to: Cell) -> f64 {
        self.grid.least_time.as_f64() * self.length(from, to)
    }

    #[inline]
    fn length(&self, from: Cell, to: Cell) -> f64 {
        let (width, height) = self.grid.world.rules().cell_size();
        let (across, down) = (f64::from(to.x - from.x) * width, f64::from(to.y - from.y) * height);
        // Unlike `hypot`, this gives the same bits on every system.
        let (short, long) = (across.abs().min(down.abs()), across.abs().max(down.abs()));
        long * (1.0 + (short / long).powi(2)).sqrt()
    }

    /// The time of a straight segment between two cells, if a line may have it.
    pub fn segment_time(&self, from: Cell, to: Cell) -> Option<f64> {
        let (columns, rows) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let (dx, dy) = ((to.x - from.x).signum(), (to.y - from.y).signum());
        // Positions along it are whole numbers, in a unit in which every border of a cell has one.
        let (column, row) = (2 * rows.max(1), 2 * columns.max(1));
        let end = column * columns.max(1);
        let mut next_column = if columns == 0 { u64::MAX } else { column / 2 };
        let mut next_row = if rows == 0 { u64::MAX } else { row / 2 };
        let (mut cell, mut entered, mut sum) = (from, 0, 0.0);
        loop {
            let left = next_column.min(next_row).min(end);
            let time = self.open_time(cell)?.as_f64() + self.grid.penalty(cell).as_f64();
            sum += time * (left - entered) as f64;
            if left == end {
                return Some(sum / end as f64 * self.length(from, to));
            }
            if next_column == next_row {
                let beside = [cell.offset(dx, 0), cell.offset(0, dy)];
                let open = beside.into_iter().filter_map(|cell| self.open_time(cell));
                (open.count() >= self.open_corners).then_some(())?;
            }
            if next_column == left {
                (cell.x, next_column) = (cell.x + dx, next_column + column);
            }
            if next_row == left {
                (cell.y, next_row) = (cell.y + dy, next_row + row);
            }
            entered = left;
        }
    }
}
