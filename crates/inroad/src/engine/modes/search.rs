//! The space of positions and modes.

use super::heuristic::Heuristic;
use super::labels::{Arrival, By, Labels, SLIDING, Tables, heading_of_search};
use crate::collections::{RadixHeap, Ties};
use crate::graph::{Bounds, Fate, Grid, Node, OpenList, Space, Step, Targets, Weight, best_first};
use crate::model::{Action, Cell, Compass, Heading, Measure, Plan, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::Task;

/// What is kept between queries.
#[derive(Debug, Default)]
pub(super) struct Memory {
    tables: Tables,
    open: RadixHeap<Weight, Arrival>,
}

pub(super) struct Search<'s> {
    space: Positions<'s>,
    open: &'s mut RadixHeap<Weight, Arrival>,
}

struct Positions<'s> {
    task: &'s Task<'s>,
    grid: &'s Grid<'s>,
    labels: Labels<'s>,
    goal: Option<&'s Targets>,
    heuristic: Option<Heuristic<'s>>,
}

impl<'s> Search<'s> {
    pub fn new(
        meter: &mut Meter,
        task: &'s Task,
        memory: &'s mut Memory,
        bounds: Option<&'s Bounds>,
    ) -> Result<Self, Stop> {
        let (grid, goal, Memory { tables, open }) = (&task.grid, task.goal(), memory);
        let labels = Labels::new(meter, task, tables)?;
        let heuristic = Heuristic::new(task, &labels.turns);
        open.reset(if goal.is_some() { Ties::Newest } else { Ties::Oldest });
        let facing = match grid.view.is_sliding {
            true => labels.notch_of(task.query.facing.map(Compass::bearing)).map(|it| it | SLIDING),
            false => labels.notch_of(task.facing()).filter(|_| !task.backward),
        };
        let notches = facing.map_or(0..labels.modes as u8, |notch| notch..notch + 1);

        let mut space = Positions { task, grid, labels, goal, heuristic };
        for &cell in task.sources.iter().filter(|&&cell| grid.may_fit(cell)) {
            for notch in notches.clone() {
                let start = Arrival { cell, notch, time: Weight::ZERO };
                space.offer(meter, start, By::Nothing, open)?;
            }
        }
        // They come after the starts, since they know nothing of one that is blocked.
        if let Some(heuristic) = &mut space.heuristic {
            heuristic.landmarks = bounds;
        }
        Ok(Self { space, open })
    }

    /// The fastest plan to the goal, if there is one.
    pub fn route(&mut self, meter: &mut Meter) -> Result<Option<Plan>, Stop> {
        let Some((_, end)) = best_first(meter, &mut self.space, self.open)? else {
            return Ok(None);
        };
        let (mut cell, mut notch, mut actions) = (end.cell, end.notch, Vec::new());
        while let Some((from, earlier, link)) = self.space.labels.hop_to(cell, notch) {
            meter.push(&mut actions, link.map_or(Action::Move(cell), |link| link.action(cell)))?;
            (cell, notch) = (from, earlier);
        }
        Ok(Some(Plan::new(cell, actions.into_iter().rev(), 0, end.time.cost())))
    }

    /// Settles every position, for a field.
    pub fn spread(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        meter.expect(self.space.grid.area() as u64 * 8);
        best_first(meter, &mut self.space, self.open).map(drop)
    }

    /// The time of the best plan that ends on a position, or in a search from the goal begins there.
    pub fn time(&self, cell: Cell) -> Weight {
        let Positions { task, labels, .. } = &self.space;
        let least = match labels.notch_of(task.facing()).filter(|_| task.backward) {
            Some(notch) => labels.time(cell, notch),
            None => labels.least_time(cell, task.may_end_sliding),
        };
        // The last turn may go past the budget.
        if least <= task.order.max_time { least } else { Weight::INFINITE }
    }

    /// What the best plan from a position begins with, in a search from the goal with no turns.
    pub fn first_action(&self, cell: Cell) -> Option<Action> {
        let (next, _, link) = self.space.labels.hop_to(cell, 0)?;
        Some(link.map_or(Action::Move(next), |link| link.action(next)))
    }
}

impl Positions<'_> {
    /// Queues an arrival, unless the traveller can already be there as soon in that mode.
    #[inline(always)]
    fn offer(
        &mut self,
        meter: &mut Meter,
        arrival: Arrival,
        by: By,
        open: &mut impl OpenList<Weight, Arrival>,
    ) -> Result<(), Stop> {
        let Arrival { cell, notch, time } = arrival;
        if time >= self.labels.time(cell, notch) {
            return Ok(());
        }
        let key = match &self.heuristic {
            Some(heuristic) => time + heuristic.time_from(cell, notch),
            None => time,
        };
        if key > self.task.order.max_time || !key.is_finite() {
            return Ok(());
        }
        self.labels.record(meter, arrival, by)?;
        open.push(meter, key, arrival)
    }

    /// Whether a traveller who moves onto a node with this bearing slides on.
    #[inline(always)]
    fn slides_on(&self, node: Node, bearing: Heading) -> bool {
        let grid = self.grid;
        grid.is_slippery(node.terrain)
            && grid.step(node, grid.heading_toward(node.cell, bearing), false).is_some()
    }

    /// Offers the arrivals that a step leads to on a map with ice. `way` is the notch of its bearing.
    #[inline(always)]
    fn step_on_ice(
        &mut self,
        meter: &mut Meter,
        (step, way, from_slide): (&Step, u8, bool),
        time: Weight,
        open: &mut impl OpenList<Weight, Arrival>,
    ) -> Result<(), Stop> {
        let (grid, cell, bearing) =
            (self.grid, step.far.cell, self.labels.bearings[usize::from(way)]);
        let by = By::Step { heading: step.heading, from_slide };
        let standing = self.labels.standing(way);
        if !step.backward {
            let time = time + if from_slide { grid.slide_time(step) } else { grid.step_time(step) };
            let notch = if self.slides_on(step.far, bearing) { way | SLIDING } else { standing };
            return self.offer(meter, Arrival { cell, notch, time }, by, open);
        } else if self.slides_on(step.near, bearing) != from_slide {
            return Ok(());
        } else if grid.is_slippery(step.far.terrain) {
            let slid = Arrival { cell, notch: way | SLIDING, time: time + grid.slide_time(step) };
            self.offer(meter, slid, by, open)?;
        }
        self.offer(
            meter,
            Arrival { cell, notch: standing, time: time + grid.step_time(step) },
            by,
            open,
        )
    }
}

impl Space for Positions<'_> {
    type Key = Weight;
    type State = Arrival;
    type Error = Stop;

    #[inline(always)]
    fn settle(&mut self, meter: &mut Meter, _: Weight, arrival: &Arrival) -> Result<Fate, Stop> {
        let Arrival { cell, notch, time } = *arrival;
        // One that is sooner here only by rounding may be later in another mode, and leave that to this one.
        if self.labels.time(cell, notch).beats(time) {
            return Ok(Fate::Dropped);
        }
        meter.tick(2 + 3 * u64::from(self.grid.body.area()))?;
        let may_end = notch < SLIDING || self.task.may_end_sliding;
        Ok(Fate::of(may_end && self.goal.is_some_and(|goal| goal.contains(cell)), true))
    }

    #[inline(always)]
    fn expand(
        &mut self,
        meter: &mut Meter,
        arrival @ &Arrival { cell, notch, time }: &Arrival,
        open: &mut impl OpenList<Weight, Arrival>,
    ) -> Result<(), Stop> {
        let (grid, backward) = (self.grid, self.task.backward);
        if let Some(way) = notch.checked_sub(SLIDING) {
            let heading =
                heading_of_search(self.task, cell, self.labels.bearings[usize::from(way)]);
            let step = grid.step(grid.node(cell), heading, backward);
            return step
                .map_or(Ok(()), |step| self.step_on_ice(meter, (&step, way, true), time, open));
        }
        if grid.links.is_some() {
            let is_hub = grid.for_each_link_edge(cell, backward, |edge| {
                let next = Arrival { cell: edge.end(), notch, time: time + grid.edge_time(&edge) };
                self.offer(meter, next, By::Link { from: cell }, open)
            })?;
            if is_hub {
                return Ok(());
            }
        }
        let (near, facing) = (grid.first_stance(cell), self.labels.bearings[usize::from(notch)]);
        for way in ones(self.labels.promising_ways(arrival)) {
            let (way, bearing) = (way as u8, self.labels.bearings[way]);
            let (ready, heading) = (
                time + self.labels.turns.between(facing, bearing),
                heading_of_search(self.task, cell, bearing),
            );
            let Some(step) = grid.step_of_body(near, heading, backward) else { continue };
            if self.labels.has_ice() {
                self.step_on_ice(meter, (&step, way, false), ready, open)?;
            } else {
                let time = ready
                    + match grid.body.is_large() {
                        true => grid.step_time(&step),
                        false => grid.step_cost(&step, Measure::Time),
                    };
                let next = Arrival { cell: step.far.cell, notch: self.labels.standing(way), time };
                self.offer(meter, next, By::Step { heading, from_slide: false }, open)?;
            }
        }
        Ok(())
    }
}
