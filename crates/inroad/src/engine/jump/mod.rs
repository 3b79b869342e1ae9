//! Jump point search (Harabor and Grastien) on rows of bits, with landmarks.
//!
//! **Takes** the fastest route with one time everywhere, and four moves or octile ones that cut no
//! corners.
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
//!
//! With four moves it searches the subgoal graph (Uras and Koenig), which joins two corners if they
//! span a rectangle with no other corner or blocked cell. A direct walk across any other rectangle
//! can be pushed aside until it touches a corner, and cut there.

mod bitmap;
mod gait;
mod graph;
mod landmarks;
mod lanes;
mod map;
mod search;
mod survey;

use bitmap::Bitmap;
use fearless_simd::Level;
use gait::Gait;
use graph::Graph;
use map::{Forgone, Map, Maps};
use search::{Destination, Search};

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Cache, Grid, MoveKinds};
use crate::model::{Cell, Heading, Moves, Stop};
use crate::platform::vectorized;
use crate::runtime::Meter;
use crate::task::{Incumbent, Outline, Segment, Task, features};

/// With four moves, other engines first spend so many steps. Then they spend so many for each corner,
/// but no more than one for each cell.
const LEAST_PRICE: u64 = 20_000;
const PRICE_OF_A_CORNER: u64 = 24;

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
            reason: "every cell takes the same time, so a walk turns only at corners",
            moves: MoveKinds { four: true, eight: false, octile: true, hex: false },
            supports: features! { Route, Tradeoffs, Diagonals, UnequalSteps, LeastTime, TimeBudget, BarredCells },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if !is_worthwhile(task)
            || task.grid.moves == Moves::Four && !self.is_paid_for(context, task)?
        {
            return Ok(Outcome::Declined);
        }
        Ok(Outcome::of_best(self.search(&mut context.meter, context.level, task)?, task, incumbent))
    }

    fn note_long_search(&mut self, task: &Task, steps: u64) {
        let is_missed = task.grid.moves == Moves::Four && self.profile().takes(task);
        if is_missed && let Ok(maps) = mended(&mut self.maps, &task.grid) {
            maps.forgone.steps += steps;
            maps.forgone.searches += 1;
        }
    }
}

fn mended<'m>(maps: &'m mut Cache<(), Maps>, grid: &Grid) -> Result<&'m mut Maps, Stop> {
    maps.get(grid.view, (), |maps, (), edits| {
        maps.mend(grid, edits);
        Ok(())
    })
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
    /// With four moves, a search that must scan each corner's edges is slower than the other
    /// engines. So it waits until those have spent more than all the edges would cost, and stays out
    /// where corners are so many that even a search of known edges would be slower.
    fn is_paid_for(&mut self, context: &mut Context, task: &Task) -> Result<bool, Stop> {
        if !context.may_learn() {
            return Ok(false);
        }
        let maps = mended(&mut self.maps, &task.grid)?;
        let Forgone { steps, searches } = maps.forgone;
        let area = task.grid.area() as u64;
        // Even counting the corners must be paid for.
        if steps < area / 8 + LEAST_PRICE {
            return Ok(false);
        }
        let Map { bitmap, survey, .. } = maps.of(&mut context.meter, context.level, &task.grid)?;
        let corners = survey.corners(bitmap) as u64;
        let price = LEAST_PRICE + area.min(PRICE_OF_A_CORNER * corners);
        Ok(steps >= price && 4 * steps / searches >= corners && 4 * corners < area)
    }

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
        let Map { bitmap, graph, landmarks, survey, .. } =
            mended(maps, grid)?.of(meter, level, grid)?;
        if task.barred.is_empty() && bitmap.leads_to(start, goal) {
            return Ok(Some(outline(bitmap.1, goal, [start].into_iter())));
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
    Ok((cells.map(|cells| outline(bitmap.1, destination.cell, cells)), expansions))
}

/// The walk to `goal` by way of some cells, listed from the last one back to the start.
fn outline(gait: Gait, goal: Cell, cells: impl Iterator<Item = Cell>) -> Outline {
    let mut outline = Outline { start: goal, segments: Vec::with_capacity(64) };
    for cell in cells {
        for from in [gait.turning_point(cell, outline.start), cell] {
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
