//! Jump point search, for octile moves that cut no corners where every cell takes the same time.
//!
//! **Why it is exact.** Of all shortest walks, one takes each diagonal step as early as it can.
//! That walk leaves a straight line only just past the corner of an obstacle, and turns toward that
//! side. So only such cells are queued, and from each to the next it goes diagonally, then straight.
//!
//! While the map stays the same, the jumps are remembered and landmarks sharpen the search's bounds.
//! Neither changes the walk that is found. An edit drops both, and mends only the map's bits.

mod bitmap;
mod graph;
mod landmarks;
mod lanes;
mod search;

use bitmap::{Bitmap, bend};
use fearless_simd::Level;
use graph::Graph;
use landmarks::Landmarks;
use lanes::Lanes;
use search::Frontier;

use crate::graph::{Grid, Selector};
use crate::model::{Cell, Heading, Stop};
use crate::platform::vectorized;
use crate::runtime::Meter;
use crate::task::{Outline, Segment, Task};

/// Whether the map is not so thin that its borders would take more room than its cells.
pub(crate) fn fits(grid: &Grid) -> bool {
    lanes::words(grid.world.width()) * lanes::words(grid.world.height()) <= grid.area() / 1024 + 256
}

/// The memory that is kept between searches.
#[derive(Debug, Default)]
pub(crate) struct Jump {
    /// The revision of the world in `bitmap`, and which of its cells were taken as open.
    packed: Option<(u64, Selector)>,
    bitmap: Bitmap,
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
    ) -> Result<Option<Outline>, Stop> {
        let (grid, start, goal) = (&task.grid, task.sources[0], task.targets[0].cells()[0]);
        if !grid.terrain(goal).walkable {
            return Ok(None);
        }
        self.catch_up(meter, level, grid)?;
        let Self { bitmap, graph, landmarks, frontier, .. } = self;
        if bitmap.leads_to(start, goal) {
            return Ok(Some(outline(goal, [start].into_iter())));
        }
        graph.start_at(meter, start, grid.area())?;
        landmarks.invest(meter, bitmap, graph, grid.area())?;
        let last =
            vectorized!(level, _simd => frontier.search(meter, bitmap, graph, landmarks, goal))?;
        Ok(last.map(|last| outline(goal, frontier.walk(last).map(|node| graph.cell(node)))))
    }

    /// Makes all that is kept true of this grid.
    fn catch_up(&mut self, meter: &mut Meter, level: Level, grid: &Grid) -> Result<(), Stop> {
        let now = (grid.world.revision(), Selector::new(grid, |terrain| terrain.walkable));
        if self.packed.as_ref() == Some(&now) {
            return Ok(());
        }
        self.graph.clear();
        self.landmarks = Landmarks::default();
        let packed = self.packed.take().filter(|(_, open)| *open == now.1);
        if let Some(edits) = packed.and_then(|(revision, _)| grid.world.edits_since(revision)) {
            edits.for_each(|cell| self.bitmap.update(grid, cell));
        } else {
            self.bitmap = Bitmap::default();
            self.bitmap =
                Bitmap(vectorized!(level, simd => Lanes::pack(simd, meter, grid, &now.1))?);
        }
        self.packed = Some(now);
        Ok(())
    }
}

/// The walk to `goal` by way of some cells, listed from the last one back to the start.
fn outline(goal: Cell, cells: impl Iterator<Item = Cell>) -> Outline {
    let mut outline = Outline { start: goal, segments: Vec::with_capacity(64) };
    for cell in cells {
        for from in [bend(cell, outline.start), cell] {
            let (dx, dy) = (outline.start.x - from.x, outline.start.y - from.y);
            if let Some(heading) = Heading::toward(dx, dy) {
                outline.push(Segment::Walk(heading, dx.abs().max(dy.abs()) as u32));
            }
            outline.start = from;
        }
    }
    outline.segments.reverse();
    outline
}
