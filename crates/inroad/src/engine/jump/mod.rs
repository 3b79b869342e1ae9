//! Jump point search, for octile moves that cut no corners where every cell takes the same time.
//!
//! **Why it is exact.** Of all shortest walks, one takes each diagonal step as early as it can.
//! That walk leaves a straight line only just past the corner of an obstacle, and turns toward that
//! side. So only such cells are queued, and from each to the next it goes diagonally, then straight.
//!
//! While the map stays the same, the jumps are remembered and landmarks sharpen the search's bounds.
//! Neither changes the walk that is found. An edit drops both, and mends only the map's bits.

mod graph;
mod grid;
mod ladder;
mod landmarks;
mod lanes;
mod search;

use fearless_simd::Level;
use graph::Graph;
use grid::{Grid, bend};
use landmarks::Landmarks;
use lanes::Lanes;
use search::Frontier;

use crate::model::Heading;
use crate::search::{Board, Hop, Meter, Selector, Sketch, Task};
use crate::vector::vectorized;
use crate::{Cell, Stop};

/// Whether the map is not so thin that its borders would take more room than its cells.
pub(crate) fn fits(board: &Board) -> bool {
    lanes::words(board.world.width()) * lanes::words(board.world.height())
        <= board.area() / 1024 + 256
}

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Jump {
    /// The revision of the world in `grid`, and which of its cells were taken as open.
    packed: Option<(u64, Selector)>,
    grid: Grid,
    graph: Graph,
    landmarks: Landmarks,
    frontier: Frontier,
}

impl Jump {
    pub fn route(
        &mut self,
        meter: &mut Meter,
        level: Level,
        task: &Task,
    ) -> Result<Option<Sketch>, Stop> {
        let (board, start, goal) = (&task.board, task.sources[0], task.targets[0].cells()[0]);
        if !board.kind(goal).walkable {
            return Ok(None);
        }
        self.catch_up(meter, level, board)?;
        let Self { grid, graph, landmarks, frontier, .. } = self;
        if grid.leads_to(start, goal) {
            return Ok(Some(sketch(goal, [start].into_iter())));
        }
        graph.start_at(meter, start, board.area())?;
        landmarks.invest(meter, grid, graph, board.area())?;
        let last =
            vectorized!(level, _simd => frontier.search(meter, grid, graph, landmarks, goal))?;
        Ok(last.map(|last| sketch(goal, frontier.walk(last).map(|node| graph.cell(node)))))
    }

    /// Makes all that is kept true of this board.
    fn catch_up(&mut self, meter: &mut Meter, level: Level, board: &Board) -> Result<(), Stop> {
        let now = (board.world.revision(), Selector::new(board, |kind| kind.walkable));
        if self.packed.as_ref() == Some(&now) {
            return Ok(());
        }
        self.graph.clear();
        self.landmarks = Landmarks::default();
        let packed = self.packed.take().filter(|(_, open)| *open == now.1);
        if let Some(edits) = packed.and_then(|(revision, _)| board.world.edits_since(revision)) {
            edits.for_each(|cell| self.grid.update(board, cell));
        } else {
            self.grid = Grid::default();
            self.grid = Grid(vectorized!(level, simd => Lanes::pack(simd, meter, board, &now.1))?);
        }
        self.packed = Some(now);
        Ok(())
    }
}

/// The walk to `goal` by way of some cells, listed from the last one back to the start.
fn sketch(goal: Cell, cells: impl Iterator<Item = Cell>) -> Sketch {
    let mut sketch = Sketch { start: goal, hops: Vec::with_capacity(64) };
    for cell in cells {
        for from in [bend(cell, sketch.start), cell] {
            let (dx, dy) = (sketch.start.x - from.x, sketch.start.y - from.y);
            if let Some(heading) = Heading::toward(dx, dy) {
                sketch.push(Hop::Walk(heading, dx.abs().max(dy.abs()) as u32));
            }
            sketch.start = from;
        }
    }
    sketch.hops.reverse();
    sketch
}
