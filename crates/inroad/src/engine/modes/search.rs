//! The space of positions and modes, and the ways back through it.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::heuristic::Heuristic;
use crate::collections::{RadixHeap, Scratch, Ties};
use crate::graph::{
    Bounds, Distances, Fate, Grid, LinkEdge, Node, OpenList, Space, Step, Targets, Turns, Weight,
    best_first,
};
use crate::model::{Action, Cell, Compass, Heading, Measure, Plan, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::{Feature, Task};

/// What is kept between queries.
#[derive(Debug, Default)]
pub(super) struct Memory {
    tables: Tables,
    open: RadixHeap<Weight, Arrival>,
}

/// Each has a *slot* for each mode of each position and hub.
#[derive(Debug, Default)]
struct Tables {
    /// The least time from a source to be there in that mode.
    times: Distances,
    /// How the search came there.
    sources: Scratch<u8>,
    /// Where from, if that was by the edge of a link.
    link_sources: FxHashMap<usize, Cell>,
}

/// The search comes to a position or a hub.
#[derive(Debug, Clone, Copy)]
pub(super) struct Arrival {
    cell: Cell,
    /// The place of the traveller's bearing among those of the grid, plus `SLIDING` if it slides.
    notch: u8,
    time: Weight,
}

/// The edge of an arrival.
#[derive(Debug, Clone, Copy)]
enum By {
    Nothing,
    /// From a position in which the traveller stood, or slid.
    Step {
        heading: Heading,
        from_slide: bool,
    },
    Link {
        from: Cell,
    },
}

/// A source is a byte: the notch of the arrival, and above that one of these or the heading of a step.
const NOTCH_BITS: u8 = 3;
const SLIDING: u8 = 1 << NOTCH_BITS;
const FROM_SLIDE: u8 = 1 << 7;
const NO_EDGE: u8 = 0;
const LINK: u8 = 1;
const FIRST_STEP: u8 = 2;

pub(super) struct Search<'s> {
    space: Positions<'s>,
    open: &'s mut RadixHeap<Weight, Arrival>,
}

struct Positions<'s> {
    task: &'s Task<'s>,
    grid: &'s Grid<'s>,
    tables: &'s mut Tables,
    bearings: &'static [Heading],
    turns: Turns,
    least_step: Weight,
    /// The modes of a traveller who stands: just one if turns take no time. On ice, those of one who
    /// slides come after them.
    modes: usize,
    slots_per_node: usize,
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
        let (grid, Memory { tables, open }) = (&task.grid, memory);
        let turns = task.has(Feature::Turning).then(|| Turns::new(grid));
        let bearings = grid.world.bearings();
        let modes = if turns.is_some() { bearings.len() } else { 1 };
        let slots_per_node = modes + if task.has(Feature::Ice) { bearings.len() } else { 0 };
        let slots = grid.nodes().checked_mul(slots_per_node).ok_or(Stop::Memory)?;
        tables.times.reset(meter, slots)?;
        tables.sources.reset(meter, slots)?;
        tables.link_sources.clear();
        let goal = task.goal();
        open.reset(if goal.is_some() { Ties::Newest } else { Ties::Oldest });
        let heuristic = Heuristic::new(task, turns.as_ref());
        let (turns, least_step) = (turns.unwrap_or_default(), grid.least_step_time());

        let mut space = Positions {
            task,
            grid,
            tables,
            bearings,
            turns,
            least_step,
            modes,
            slots_per_node,
            goal,
            heuristic,
        };
        let facing = match grid.view.is_sliding {
            true => space.notch_of(task.query.facing.map(Compass::bearing)).map(|it| it | SLIDING),
            false => space.notch_of(task.facing()).filter(|_| !task.backward),
        };
        for &cell in task.sources.iter().filter(|&&cell| grid.may_fit(cell)) {
            for notch in facing.map_or(0..modes as u8, |notch| notch..notch + 1) {
                space.offer(
                    meter,
                    Arrival { cell, notch, time: Weight::ZERO },
                    By::Nothing,
                    open,
                )?;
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
        while let Some((from, earlier, link)) = self.space.hop_to(cell, notch) {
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
        let space = &self.space;
        let time = |mode: usize| space.tables.times.get(space.slot(cell, 0) + mode);
        let ends = if space.task.may_end_sliding { space.slots_per_node } else { space.modes };
        let least = match space.notch_of(space.task.facing()).filter(|_| space.task.backward) {
            Some(notch) => time(notch.into()),
            None => (0..ends).map(time).min().unwrap_or(Weight::INFINITE),
        };
        // The last turn may go past the budget.
        if least <= space.task.order.max_time { least } else { Weight::INFINITE }
    }

    /// What the best plan from a position begins with, in a search from the goal with no turns.
    pub fn first_action(&self, cell: Cell) -> Option<Action> {
        let (next, _, link) = self.space.hop_to(cell, 0)?;
        Some(link.map_or(Action::Move(next), |link| link.action(next)))
    }
}

impl<'s> Positions<'s> {
    #[inline(always)]
    fn slot(&self, cell: Cell, notch: u8) -> usize {
        let first = if notch < SLIDING { 0 } else { self.modes };
        self.grid.index(cell) * self.slots_per_node + first + usize::from(notch % SLIDING)
    }

    fn notch_of(&self, facing: Option<Heading>) -> Option<u8> {
        let facing = facing?;
        self.bearings.iter().position(|&bearing| bearing == facing).map(|notch| notch as u8)
    }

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
        let (first, own) = (self.slot(cell, 0), self.slot(cell, notch));
        if time >= self.tables.times.get(own) {
            return Ok(());
        }
        let key = match &self.heuristic {
            Some(heuristic) => time + heuristic.time_from(cell, notch),
            None => time,
        };
        if key > self.task.order.max_time || !key.is_finite() {
            return Ok(());
        }
        // The table is larger than the cache, and the neighbours' turn comes next.
        let (node, row) = (self.slots_per_node, self.slots_per_node * self.grid.stride());
        for slot in [first.wrapping_sub(row), first + row, first.wrapping_sub(node), first + node] {
            self.tables.times.prefetch(slot);
        }
        let edge = match by {
            By::Nothing => NO_EDGE,
            By::Link { .. } => LINK << NOTCH_BITS,
            By::Step { heading, from_slide } => {
                (FIRST_STEP + heading as u8) << NOTCH_BITS | if from_slide { FROM_SLIDE } else { 0 }
            }
        };
        if notch >= SLIDING {
            self.tables.times.lower(own, time);
            *self.tables.sources.get_mut(own) =
                edge | if self.modes > 1 { notch % SLIDING } else { 0 };
            return open.push(meter, key, arrival);
        }
        let facing = self.bearings[usize::from(notch)];
        let turned = |&bearing: &Heading| time + self.turns.between(facing, bearing);
        let lowered =
            self.tables.times.lower_all(first, self.bearings[..self.modes].iter().map(turned));
        let sources = self.tables.sources.slice_mut(first, self.modes);
        for (mode, source) in sources.iter_mut().enumerate() {
            *source = select_unpredictable(lowered >> mode & 1 == 1, edge | notch, *source);
        }
        if let By::Link { from } = by {
            for mode in ones(lowered.into()) {
                meter.reserve_entry(&mut self.tables.link_sources)?;
                self.tables.link_sources.insert(first + mode, from);
            }
        }
        open.push(meter, key, arrival)
    }

    /// Whether no step that begins at this time can improve on a position and mode. That is true of
    /// most steps, and cheaper to know than the step itself. On ice, it may end in another mode.
    #[inline(always)]
    fn is_forestalled(&self, far: Cell, notch: u8, ready: Weight) -> bool {
        !self.has_ice()
            && self.grid.holds(far)
            && self.tables.times.get(self.slot(far, notch)) <= ready + self.least_step
    }

    /// The position and mode from which the search came to these, and the link that it took, if any.
    fn hop_to(&self, cell: Cell, notch: u8) -> Option<(Cell, u8, Option<LinkEdge<'s>>)> {
        let slot = self.slot(cell, notch);
        let source = self.tables.sources[slot];
        let notch = source & ((1 << NOTCH_BITS) - 1);
        match (source & !FROM_SLIDE) >> NOTCH_BITS {
            NO_EDGE => None,
            LINK => {
                let from = self.tables.link_sources[&slot];
                let Some(link) = self.grid.link_of_hub(from) else {
                    return Some((from, notch, None));
                };
                self.hop_to(from, notch).map(|(end, notch, _)| (end, notch, Some(link)))
            }
            step => {
                let heading = Heading::ALL[usize::from(step - FIRST_STEP)];
                let from = self.grid.beside(cell, heading.reversed());
                let slid = self.notch_of(Some(self.grid.bearing(from, heading)));
                let slid = slid.filter(|_| source & FROM_SLIDE != 0);
                Some((from, slid.map_or(notch, |notch| notch | SLIDING), None))
            }
        }
    }

    #[inline(always)]
    fn has_ice(&self) -> bool {
        self.slots_per_node > self.modes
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
        let (grid, cell, bearing) = (self.grid, step.far.cell, self.bearings[usize::from(way)]);
        let by = By::Step { heading: step.heading, from_slide };
        let standing = if self.modes > 1 { way } else { 0 };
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
        // An arrival that wins here only by rounding may lose in another mode, which this one must then serve.
        if self.tables.times.get(self.slot(cell, notch)).beats(time) {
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
        &Arrival { cell, notch, time }: &Arrival,
        open: &mut impl OpenList<Weight, Arrival>,
    ) -> Result<(), Stop> {
        let (grid, backward) = (self.grid, self.task.backward);
        let toward = |bearing: Heading| {
            grid.heading_toward(cell, if backward { bearing.reversed() } else { bearing })
        };
        if let Some(way) = notch.checked_sub(SLIDING) {
            let step =
                grid.step(grid.node(cell), toward(self.bearings[usize::from(way)]), backward);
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
        let (near, first) = (grid.first_stance(cell), self.slot(cell, 0));
        let facing = self.bearings[usize::from(notch)];
        for (way, &bearing) in (0..).zip(self.bearings) {
            let notch = if self.modes > 1 { way } else { 0 };
            let ready = time + self.turns.between(facing, bearing);
            // Another arrival faces that way sooner.
            if ready != self.tables.times.get(first + usize::from(notch)) {
                continue;
            }
            let heading = toward(bearing);
            if self.is_forestalled(grid.beside(cell, heading), notch, ready) {
                continue;
            }
            let Some(step) = grid.step_of_body(near, heading, backward) else { continue };
            if self.has_ice() {
                self.step_on_ice(meter, (&step, way, false), ready, open)?;
            } else {
                let time = ready
                    + match grid.body.is_large() {
                        true => grid.step_time(&step),
                        false => grid.step_cost(&step, Measure::Time),
                    };
                let next = Arrival { cell: step.far.cell, notch, time };
                self.offer(meter, next, By::Step { heading, from_slide: false }, open)?;
            }
        }
        Ok(())
    }
}
