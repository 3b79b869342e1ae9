//! The part of the map that a search has memory for.

use crate::graph::{Grid, Weight};
use crate::model::{Cell, Measure};
use crate::task::Task;

/// A rectangle of cells, numbered in reading order. That of the whole map numbers the ring and the
/// hubs too, as the grid does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    /// The top left and the bottom right of the cells that may get a value.
    inner: [Cell; 2],
    /// The first cell that has a number. So has each neighbour of an inner cell.
    origin: Cell,
    stride: u32,
    pub nodes: usize,
}

impl Frame {
    pub fn whole(grid: &Grid) -> Self {
        let inner = corners(grid);
        Self { inner, origin: Cell::new(-1, -1), stride: grid.stride() as u32, nodes: grid.nodes() }
    }

    /// The cells that a walk over the fastest ground could reach within the budget.
    pub fn within_budget(task: &Task) -> Self {
        let (grid, budget) = (&task.grid, task.order.max_time);
        let is_bounded = task.order.first() == Measure::Time
            && budget.is_finite()
            && task.least_step() > Weight::ZERO
            && grid.links.is_none();
        let Some(&first) = task.sources.first().filter(|_| is_bounded) else {
            return Self::whole(grid);
        };
        // One more cell allows for rounding, and the cast saturates.
        let reach = |step: Weight| (budget.as_f64() / step.as_f64() + 1.0) as i32;
        let (columns, rows) = (reach(grid.walk_time(1, 0)), reach(grid.walk_time(0, 1)));
        let [low, high] = task.sources.iter().fold([first; 2], |[low, high], &cell| {
            [upper_left(low, cell), lower_right(high, cell)]
        });
        let [first, last] = corners(grid);
        let low = Cell::new(low.x.saturating_sub(columns), low.y.saturating_sub(rows));
        let high = Cell::new(high.x.saturating_add(columns), high.y.saturating_add(rows));
        let inner = [lower_right(first, low), upper_left(last, high)];
        let (origin, end) = (inner[0].offset(-1, -1), inner[1].offset(2, 2));
        let stride = end.x.abs_diff(origin.x);
        Self { inner, origin, stride, nodes: stride as usize * end.y.abs_diff(origin.y) as usize }
    }

    /// Whether a cell may get a value.
    #[inline]
    pub fn holds(&self, cell: Cell) -> bool {
        let [first, last] = self.inner;
        (first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y)
    }

    #[inline(always)]
    pub fn node(&self, cell: Cell) -> usize {
        (cell.y - self.origin.y) as usize * self.stride as usize + (cell.x - self.origin.x) as usize
    }

    #[inline(always)]
    pub fn cell(&self, node: usize) -> Cell {
        let Cell { x, y } = Cell::from_index(node, self.stride as usize);
        self.origin.offset(x, y)
    }
}

/// The first and the last cell of the map, or of its ring if it has one.
fn corners(grid: &Grid) -> [Cell; 2] {
    let (world, margin) = (grid.world, i32::from(grid.ring));
    let last = Cell::new(world.width() as i32 - 1, world.height() as i32 - 1);
    [Cell::new(-margin, -margin), last.offset(margin, margin)]
}

fn upper_left(a: Cell, b: Cell) -> Cell {
    Cell::new(a.x.min(b.x), a.y.min(b.y))
}

fn lower_right(a: Cell, b: Cell) -> Cell {
    Cell::new(a.x.max(b.x), a.y.max(b.y))
}
