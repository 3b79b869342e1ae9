//! The fastest route, by A*, with at most one tool.
//!
//! Cells are settled in order of time, so one is worth settling again only with fewer uses. Every
//! scheduled cell is fragile: one can wait before each, and the earliest arrival is the best.

use crate::collections::{RadixHeap, Scratch, Ties};
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{Node, Weight};
use crate::model::{Cell, Heading, Moves, Stop};
use crate::runtime::Meter;
use crate::task::{Incumbent, Outline, Segment, Task, features};

/// The most uses that can be counted.
const MOST_USES: u64 = u16::MAX as u64 - 1;

const NO_PARENT: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
struct Arrival {
    time: Weight,
    cell: Cell,
    /// A position in `settled`, or for a start `NO_PARENT`.
    parent: u32,
    /// One more than the uses that are left.
    credit: u16,
    heading: Option<Heading>,
}

#[derive(Debug, Default)]
pub(crate) struct AStar {
    /// The most credit with which each cell has been settled.
    credits: Scratch<u16>,
    /// The parent of each settled arrival, and the step from there.
    settled: Vec<(u32, Option<Heading>)>,
    /// The positions in `settled` of the hubs and the ends of links, with their cells.
    at_links: Vec<(u32, Cell)>,
    queue: RadixHeap<Weight, Arrival>,
}

impl Strategy for AStar {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Weighted,
            reason: "only time counts, and one can wait before each scheduled cell",
            supports: features! {
                Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, Ring, VariedTimes,
                CellSize, MeanTimes,
                NotPlain, OneWay, Links, OneWayLinks, Fragile, Schedules, Tools, ToolTimes, VariedEfforts, UseLimits,
                SeveralStarts, SeveralGoals, LeastTime, EffortBudget, TimeBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if task.uses_race_the_clock() || task.most_uses() > Some(MOST_USES) {
            return Ok(Outcome::Declined);
        }
        Ok(Outcome::of_best(self.search(&mut context.meter, task)?, task, incumbent))
    }
}

impl AStar {
    pub fn search(&mut self, meter: &mut Meter, task: &Task) -> Result<Option<Outline>, Stop> {
        let (grid, goal, most_uses) = (&task.grid, &task.targets[0], task.most_uses());
        let (credit, toll) = (most_uses.unwrap_or(0) as u16 + 1, u16::from(most_uses.is_some()));
        self.credits.reset(meter, grid.nodes())?;
        self.settled.clear();
        self.at_links.clear();
        self.queue.reset(Ties::Newest);
        for &cell in &task.sources {
            let start =
                Arrival { time: Weight::ZERO, cell, parent: NO_PARENT, credit, heading: None };
            self.queue.push(meter, goal.time_from(grid, cell), start)?;
        }
        while let Some((least, here)) = self.queue.pop(meter)? {
            let index = grid.index(here.cell);
            if self.credits[index] >= here.credit {
                continue;
            }
            *self.credits.get_mut(index) = here.credit;
            meter.push(&mut self.settled, (here.parent, here.heading))?;
            meter.tick(3)?;
            if least > task.order.max_time {
                break;
            }
            if goal.contains(here.cell) {
                return self.trace(meter, task, here.cell).map(Some);
            }
            if grid.links.is_some() && self.follow_links(meter, task, &here)? {
                continue;
            }
            let node = grid.node(here.cell);
            let from = (
                &here,
                if node.terrain.walkable { node } else { grid.node_after(here.cell, Some(0)) },
            );
            // Each heading has code of its own, so that its branches are predicted on their own.
            // The last is tried first.
            if grid.moves != Moves::Four {
                self.step(meter, task, from, Heading::NorthEast, toll)?;
                self.step(meter, task, from, Heading::NorthWest, toll)?;
                self.step(meter, task, from, Heading::SouthWest, toll)?;
                self.step(meter, task, from, Heading::SouthEast, toll)?;
            }
            self.step(meter, task, from, Heading::North, toll)?;
            self.step(meter, task, from, Heading::West, toll)?;
            self.step(meter, task, from, Heading::South, toll)?;
            self.step(meter, task, from, Heading::East, toll)?;
        }
        Ok(None)
    }

    /// Queues the hubs that the arrival settled last leads to, or if it is a hub the landings.
    /// Returns whether it is one.
    #[inline]
    fn follow_links(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        from: &Arrival,
    ) -> Result<bool, Stop> {
        let (grid, parent) = (&task.grid, self.settled.len() as u32 - 1);
        let hub = grid.link_of_hub(from.cell);
        if hub.is_none() && !grid.is_link_end(from.cell) {
            return Ok(false);
        }
        meter.push(&mut self.at_links, (parent, from.cell))?;
        let landings = hub.iter().flat_map(|link| grid.landings(link, false));
        let links = grid.links_at(from.cell, false).map(|link| (grid.hub(&link), link.time));
        for (cell, time) in landings.map(|end| (end.cell, Weight::ZERO)).chain(links) {
            let arrival = Arrival { time: from.time + time, cell, parent, heading: None, ..*from };
            self.queue.push(
                meter,
                arrival.time + task.targets[0].time_from(grid, cell),
                arrival,
            )?;
        }
        Ok(hub.is_some())
    }

    /// Queues a step from the arrival that was settled last. A use takes `toll` from its credit.
    #[inline(always)]
    fn step(
        &mut self,
        meter: &mut Meter,
        task: &Task,
        (from, node): (&Arrival, Node),
        heading: Heading,
        toll: u16,
    ) -> Result<(), Stop> {
        let grid = &task.grid;
        let Some(edge) = grid.edge(node, heading, false) else { return Ok(()) };
        let cell = edge.far.cell;
        let (edge, ready, credit) = if edge.far.terrain.walkable {
            (Some(edge), from.time, from.credit)
        } else {
            let cleared = edge.ending_on(grid.node_after(cell, Some(0)));
            (cleared, from.time + grid.tools[0].time, from.credit - toll)
        };
        let Some(edge) = edge.filter(|_| self.credits[grid.index(cell)] < credit) else {
            return Ok(());
        };
        let (time, parent) = (grid.arrival(&edge, ready), self.settled.len() as u32 - 1);
        let least = time + task.targets[0].time_from(grid, cell);
        self.queue.push(
            meter,
            least,
            Arrival { time, cell, parent, credit, heading: Some(heading) },
        )
    }

    /// The way to the cell that was settled last.
    fn trace(&self, meter: &mut Meter, task: &Task, end: Cell) -> Result<Outline, Stop> {
        let mut outline = Outline { start: end, segments: Vec::new() };
        let mut position = self.settled.len() - 1;
        let cell_at =
            |position: u32| self.at_links[self.at_links.partition_point(|it| it.0 < position)].1;
        while let (parent, heading) = self.settled[position]
            && parent != NO_PARENT
        {
            let (to, walkable) = (outline.start, task.grid.terrain(outline.start).walkable);
            meter.reserve(&mut outline.segments, 1)?;
            if let Some(heading) = heading {
                outline.push(Segment::step(heading, to, !walkable));
                outline.start = to.step(heading.reversed());
            } else {
                outline.start = cell_at(parent);
                let link = task.grid.link_of_hub(outline.start);
                outline.segments.extend(link.map(|link| Segment::Link { id: link.id, to }));
            }
            position = parent as usize;
        }
        outline.segments.reverse();
        Ok(outline)
    }
}
