//! Jump point search (Harabor and Grastien) on rows of bits, with landmarks.
//!
//! **Takes** the fastest route with octile moves that cut no corners, and one time everywhere.
//!
//! **Method.** A* queues only jump points, which it finds by scanning 64 cells at a time. While the
//! map stays the same, the jumps are remembered and landmarks sharpen the heuristic. Neither changes
//! the walk that is found. An edit that opens or blocks a cell drops both, and mends only the map's
//! bits. Cells that a task bars are blocked for its search alone, which keeps the landmarks.
//!
//! **Cost.** One pass over the map to pack it; then a query takes time in the corners that it meets.
//!
//! **Why it is exact.** Of all shortest walks, one takes each diagonal step as early as it can.
//! That walk leaves a straight line only just past the corner of an obstacle, and turns toward that
//! side. So only such cells are queued, and from each to the next it goes diagonally, then straight.

mod bitmap;
mod graph;
mod landmarks;
mod lanes;
mod map;
mod search;
mod survey;

use bitmap::{Bitmap, turning_point};
use fearless_simd::Level;
use graph::Graph;
use map::{Map, Maps};
use search::{Destination, Search};

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Cache, MoveKinds};
use crate::model::{Cell, Heading, Stop};
use crate::platform::vectorized;
use crate::runtime::Meter;
use crate::task::{Incumbent, Outline, Segment, Task, features};

#[derive(Debug, Default)]
pub(crate) struct Jump {
    maps: Cache<(), Maps>,
    search: Search,
    /// The jumps of a search round barred cells.
    detours: Graph,
}

impl Strategy for Jump {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Jump,
            reason: "moves are octile, and every cell takes the same time",
            moves: MoveKinds { four: false, eight: false, octile: true },
            supports: features! { Route, Tradeoffs, Diagonals, UnequalSteps, LeastTime, TimeBudget, BarredCells },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if !is_worthwhile(task) {
            return Ok(Outcome::Declined);
        }
        Ok(Outcome::of_best(self.search(&mut context.meter, context.level, task)?, task, incumbent))
    }
}

/// The tables and scans grow with the map, which a short trip would not repay. On a very thin map,
/// their borders would take more room than its cells.
fn is_worthwhile(task: &Task) -> bool {
    let (world, area, (start, goal)) = (task.grid.world, task.grid.area(), task.ends());
    let trip = u64::from(start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y))) + 16;
    (64 * trip).saturating_pow(2) >= area as u64
        && lanes::words(world.width()) * lanes::words(world.height()) <= area / 1024 + 256
}

impl Jump {
    fn search(
        &mut self,
        meter: &mut Meter,
        level: Level,
        task: &Task,
    ) -> Result<Option<Outline>, Stop> {
        let (grid, (start, goal), Self { maps, search, detours }) = (&task.grid, task.ends(), self);
        if !grid.terrain(goal).walkable {
            return Ok(None);
        }
        let maps = maps.get(grid.view, (), |maps, (), edits| {
            maps.mend(grid, edits);
            Ok(())
        })?;
        let Map { bitmap, graph, landmarks, survey, .. } = maps.of(meter, level, grid)?;
        if task.barred.is_empty() && bitmap.leads_to(start, goal) {
            return Ok(Some(outline(goal, [start].into_iter())));
        }
        graph.start_at(meter, bitmap, start)?;
        survey.carry_on(meter, (bitmap, graph), landmarks)?;
        let bounds = vectorized!(level, _simd => landmarks.toward(meter, bitmap, graph, goal))?;
        let (walk, expansions) = if task.barred.is_empty() {
            let destination = Destination { cell: goal, bounds, numbering: None };
            shortest_walk(search, (meter, level), bitmap, graph, &destination)?
        } else {
            detours.clear();
            detours.start_at(meter, bitmap, start)?;
            let destination = Destination { cell: goal, bounds, numbering: Some(graph) };
            let mut blocked = task.barred.clone();
            blocked.retain(|&cell| bitmap.set(cell, false));
            let found = shortest_walk(search, (meter, level), bitmap, detours, &destination);
            for cell in blocked {
                bitmap.set(cell, true);
            }
            found?
        };
        survey.earn(expansions);
        Ok(walk)
    }
}

/// The walk from the graph's start, and the expansions that it took.
fn shortest_walk(
    search: &mut Search,
    (meter, level): (&mut Meter, Level),
    bitmap: &Bitmap,
    graph: &mut Graph,
    destination: &Destination,
) -> Result<(Option<Outline>, usize), Stop> {
    let (last, expansions) =
        vectorized!(level, _simd => search.run(meter, bitmap, graph, destination))?;
    let cells = last.map(|last| search.walk(last).map(|node| graph.cell(node)));
    Ok((cells.map(|cells| outline(destination.cell, cells)), expansions))
}

/// The walk to `goal` by way of some cells, listed from the last one back to the start.
fn outline(goal: Cell, cells: impl Iterator<Item = Cell>) -> Outline {
    let mut outline = Outline { start: goal, segments: Vec::with_capacity(64) };
    for cell in cells {
        for from in [turning_point(cell, outline.start), cell] {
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
