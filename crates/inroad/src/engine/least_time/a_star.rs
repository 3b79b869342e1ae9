//! A* in the order of time, with at most one one-cell tool. It takes time about linear in the cells
//! visited. On a long trip, the world's landmarks sharpen its heuristic.

use crate::collections::{RadixHeap, Scratch, Ties};
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{
    Bounds, Fate, Grid, MoveKinds, Node, OpenList, Space, Targets, Weight, best_first,
};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Incumbent, Outline, Segment, Task, features};

/// The most uses that can be counted.
const MOST_USES: u64 = u16::MAX as u64 - 1;

const NO_PARENT: u32 = u32::MAX;
/// For a start, and for the edges of a link.
const NO_HEADING: u16 = u16::MAX;

#[derive(Debug, Clone, Copy)]
struct Arrival {
    time: Weight,
    /// A cell or a hub.
    cell: Cell,
    /// A position in the trail, or for a start `NO_PARENT`.
    parent: u32,
    credit: u16,
    /// That of its last edge, as a position in `Heading::ALL`, or else `NO_HEADING`. An enum would
    /// lend its spare values to the queue's `Option`, which is then copied in pieces: a third slower.
    heading: u16,
}

#[derive(Debug, Default)]
pub(crate) struct AStar {
    closed: Closed,
    open: RadixHeap<Weight, Arrival>,
}

#[derive(Debug, Default)]
struct Closed {
    /// The most credit with which each cell has been settled.
    credits: Scratch<u16>,
    /// The parent of each settled arrival, and the step from there.
    trail: Vec<(u32, u16)>,
    /// The positions in the trail of the hubs and the ends of links, with their cells.
    at_links: Vec<(u32, Cell)>,
}

impl Strategy for AStar {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Weighted,
            reason: "only time counts, and one can wait before each scheduled cell",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: features! {
                Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, Ring, WideIds, VariedTimes, Penalties,
                CellSize, MeanTimes, NotPlain, OneWay, Links, OneWayLinks, Fragile, Schedules,
                Tools, ToolTimes, VariedEfforts, UseLimits, SeveralStarts, SeveralGoals, LeastTime,
                EffortBudget, TimeBudget, Knights, Relief, Cliffs, Wraps,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if task.uses_race_the_clock() || task.most_uses() > Some(MOST_USES) {
            return Ok(Outcome::Declined);
        }
        let best = context.with_landmarks(task, |meter, bounds| {
            let best = self.search(meter, task, bounds)?;
            Ok(best.map(|best| (best, self.closed.trail.len() as u64)))
        })?;
        Ok(Outcome::of_best(best, task, incumbent))
    }
}

impl AStar {
    fn search(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        bounds: Option<&Bounds>,
    ) -> Result<Option<Outline>, Stop> {
        let (grid, goal, most_uses) = (&task.grid, &task.targets[0], task.most_uses());
        self.closed.credits.reset(meter, grid.nodes())?;
        self.closed.trail.clear();
        self.closed.at_links.clear();
        self.open.reset(Ties::Newest);
        let credit = most_uses.unwrap_or(0) as u16 + 1;
        for &cell in &task.sources {
            let start = Arrival {
                time: Weight::ZERO,
                cell,
                parent: NO_PARENT,
                credit,
                heading: NO_HEADING,
            };
            self.open.push(meter, goal.time_from(grid, cell), start)?;
        }
        let (max_time, toll) = (task.order.max_time, u16::from(most_uses.is_some()));
        let (closed, hubs) = (&mut self.closed, &bounds_of_hubs(meter, grid, bounds)?);
        let mut space = Arrivals { closed, grid, goal, bounds, hubs, max_time, toll };
        match best_first(meter, &mut space, &mut self.open)? {
            Some((least, end)) if least <= max_time => {
                self.closed.outline(meter, grid, end.cell).map(Some)
            }
            _ => Ok(None),
        }
    }
}

/// For each direction of a link, the least bound of the ends that it leads to.
fn bounds_of_hubs(
    meter: &mut Meter,
    grid: &Grid,
    bounds: Option<&Bounds>,
) -> Result<Vec<Weight>, Stop> {
    let Some(bounds) = bounds else { return Ok(Vec::new()) };
    let mut hubs = meter.with_capacity(grid.link_count())?;
    hubs.extend((0..grid.link_count() as u32).map(|id| {
        let ends = grid.link(id).into_iter().flat_map(|link| link.to);
        ends.map(|&end| bounds.consistent_time_from(grid.clock, end)).min().unwrap_or_default()
    }));
    Ok(hubs)
}

struct Arrivals<'s> {
    closed: &'s mut Closed,
    grid: &'s Grid<'s>,
    goal: &'s Targets,
    bounds: Option<&'s Bounds<'s>>,
    /// The [bounds of the hubs](bounds_of_hubs), if the cells have any.
    hubs: &'s [Weight],
    max_time: Weight,
    /// What a use takes from the credit: nothing, unless uses are limited.
    toll: u16,
}

impl Space for Arrivals<'_> {
    type Key = Weight;
    type State = Arrival;
    type Error = Stop;

    #[inline(always)]
    fn settle(&mut self, meter: &mut Meter, least: Weight, here: &Arrival) -> Result<Fate, Stop> {
        let index = self.grid.index(here.cell);
        if self.closed.credits[index] >= here.credit {
            return Ok(Fate::Dropped);
        }
        *self.closed.credits.get_mut(index) = here.credit;
        meter.push(&mut self.closed.trail, (here.parent, here.heading))?;
        meter.tick(3)?;
        let is_last = least > self.max_time || self.goal.contains(here.cell);
        Ok(if is_last { Fate::Found } else { Fate::Expanded })
    }

    #[inline(always)]
    fn expand(
        &mut self,
        meter: &mut Meter,
        here: &Arrival,
        open: &mut impl OpenList<Weight, Arrival>,
    ) -> Result<(), Stop> {
        let grid = self.grid;
        if grid.links.is_some() && self.follow_links(meter, here, open)? {
            return Ok(());
        }
        let node = grid.node(here.cell);
        let node = if node.terrain.walkable { node } else { grid.node_after(here.cell, Some(0)) };
        grid.for_each_heading_unrolled(
            #[inline(always)]
            |heading| match self.step(here, node, heading) {
                Some(next) => open.push(meter, next.time + self.time_from(next.cell), next),
                None => Ok(()),
            },
        )
    }
}

impl Arrivals<'_> {
    /// The heuristic for a cell.
    #[inline(always)]
    fn time_from(&self, cell: Cell) -> Weight {
        let direct = self.goal.time_from(self.grid, cell);
        self.bounds
            .map_or(direct, |bounds| direct.max(bounds.consistent_time_from(self.grid.clock, cell)))
    }

    /// The arrival by a step from the one that was settled last, unless that is dominated.
    #[inline(always)]
    fn step(&self, from: &Arrival, node: Node, heading: Heading) -> Option<Arrival> {
        let grid = self.grid;
        let step = grid.step(node, heading, false)?;
        let cell = step.far.cell;
        let (step, ready, credit) = if step.far.terrain.walkable {
            (step, from.time, from.credit)
        } else {
            let cleared = step.ending_on(grid.node_after(cell, Some(0)))?;
            (cleared, from.time + grid.tools[0].time, from.credit - self.toll)
        };
        if self.closed.credits[grid.index(cell)] >= credit {
            return None;
        }
        let (time, parent) = (grid.arrival(&step, ready), self.closed.trail.len() as u32 - 1);
        Some(Arrival { time, cell, parent, credit, heading: heading as u16 })
    }

    /// Offers the edges of links from the arrival that was settled last. Returns whether it is a hub.
    #[inline]
    fn follow_links(
        &mut self,
        meter: &mut Meter,
        from: &Arrival,
        open: &mut impl OpenList<Weight, Arrival>,
    ) -> Result<bool, Stop> {
        let (grid, parent) = (self.grid, self.closed.trail.len() as u32 - 1);
        if !grid.is_link_end(from.cell) && grid.link_of_hub(from.cell).is_none() {
            return Ok(false);
        }
        meter.push(&mut self.closed.at_links, (parent, from.cell))?;
        grid.for_each_link_edge(from.cell, false, |edge| {
            let (cell, time) = (edge.end(), from.time + grid.edge_time(&edge));
            let arrival = Arrival { time, cell, parent, heading: NO_HEADING, ..*from };
            let onward = match grid.link_of_hub(cell) {
                Some(link) => {
                    let bound = self.hubs.get(link.id as usize).copied().unwrap_or_default();
                    bound.max(self.goal.time_from(grid, cell))
                }
                None => self.time_from(cell),
            };
            open.push(meter, time + onward, arrival)
        })
    }
}

impl Closed {
    /// The way to the cell that was settled last.
    fn outline(&self, meter: &mut Meter, grid: &Grid, end: Cell) -> Result<Outline, Stop> {
        let cell_at = |position: u32| {
            self.at_links[self.at_links.partition_point(|&(other, _)| other < position)].1
        };
        let mut position = self.trail.len() as u32 - 1;
        Outline::trace_back(meter, end, |to| {
            let (parent, heading) = self.trail[position as usize];
            position = Some(parent).filter(|&parent| parent != NO_PARENT)?;
            if let Some(&heading) = Heading::ALL.get(usize::from(heading)) {
                let step = Segment::step(heading, to, !grid.terrain(to).walkable);
                return Some((step, grid.beside(to, heading.reversed())));
            }
            let link = grid.link_of_hub(cell_at(parent))?;
            position = self.trail[parent as usize].0;
            Some((Segment::Link { id: link.id, to }, cell_at(position)))
        })
    }
}
