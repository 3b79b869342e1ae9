//! The cells from which a field spreads: those within reach of a goal, with their starting values.

use std::borrow::Cow;
use std::ops::Range;

use super::solve::solve;
use crate::graph::{Clock, Targets, Weight};
use crate::model::{Cell, Direction, Error, Field, Measure, Query, Question, Stop, Values, World};
use crate::planner::dispatch::Dispatcher;
use crate::runtime::Meter;
use crate::task::{Feature, PartialField, Seed, Task, Wanted};

/// The field from the cells of a listing, or if that is empty from the task's own.
pub(super) fn spread(
    dispatcher: &mut Dispatcher,
    task: &Task,
    listing: Listing,
) -> Result<Field, Stop> {
    let seeded = listing.seed(&mut dispatcher.context.meter, task)?;
    let wanted = if task.query.sparse { Wanted::Reached } else { Wanted::Map };
    let (field, base) = match &listing.tiers(task)[..] {
        [only] => (solve_seeded(dispatcher, &seeded, wanted)?, only.start),
        tiers => {
            let mut field = PartialField::default();
            field.clear(&mut dispatcher.context.meter, &seeded)?;
            solve_by_tiers(dispatcher, task, &listing, tiers, &mut field)?;
            (field, 0.0)
        }
    };
    Ok(field.into_field(&seeded, base, listing.cells))
}

fn solve_seeded(
    dispatcher: &mut Dispatcher,
    task: &Task,
    wanted: Wanted,
) -> Result<PartialField, Stop> {
    if task.has(Feature::Flow) && task.order.ignores_time() {
        // Time breaks the ties of every search by effort, and a flow wants the fewest moves.
        return solve(dispatcher, &task.derive(|task| task.grid.count_moves()), wanted);
    }
    solve(dispatcher, task, wanted)
}

/// Finishes `best` with the best of one field for each tier. Its flow has no circle, since along it
/// the values never rise, and they fall where it comes to a later tier.
fn solve_by_tiers(
    dispatcher: &mut Dispatcher,
    task: &Task,
    listing: &Listing,
    tiers: &[Range<f64>],
    best: &mut PartialField,
) -> Result<(), Stop> {
    let grid = &task.grid;
    let mut least =
        dispatcher.context.meter.filled(grid.world.terrain_ids().len(), f64::INFINITY)?;
    for tier in tiers {
        let task = listing.seed_tier(&mut dispatcher.context.meter, task, tier)?;
        if task.sources.is_empty() {
            continue;
        }
        let field = dispatcher.scoped(|dispatcher| solve_seeded(dispatcher, &task, Wanted::Map))?;
        dispatcher.context.meter.tick(least.len() as u64)?;
        for (position, least) in least.iter_mut().enumerate() {
            let cell = grid.world.cell_at(position);
            let (index, value) = (grid.index(cell), field.value(grid, cell).as_f64() + tier.start);
            if value < *least {
                *least = value;
                if let Some(step) = best.flow.get_mut(index) {
                    *step = field.flow[index];
                    best.links.remove(&cell);
                    best.links.extend(field.links.get_key_value(&cell));
                }
                if let Some(number) = best.allocation.get_mut(index) {
                    *number = field.allocation[index];
                }
            }
        }
    }
    best.finished = Some(Values::Real(least));
    Ok(())
}

/// The cells of the sources, the start or the goal, in the order of the query.
#[derive(Debug, Default)]
pub(in crate::planner) struct Listing {
    pub cells: Vec<Cell>,
    /// The starting value of each.
    values: Vec<f64>,
}

impl Listing {
    /// It is empty if the cells need not be told apart.
    pub fn of(world: &World, query: &Query) -> Result<Self, Error> {
        if query.source.is_empty() && !query.allocation {
            return Ok(Self::default());
        }
        let (mut listing, ring) = (Self::default(), query.has_ring(Question::Field));
        let mut add = |place, key, value| {
            listing.cells.extend(world.resolve_in_order(place, ring, key)?);
            listing.values.resize(listing.cells.len(), value);
            Ok::<_, Error>(())
        };
        match query.direction {
            Direction::Through => {}
            _ if !query.source.is_empty() => {
                query.source.iter().try_for_each(|(place, value)| add(place, "source", value))?
            }
            Direction::From => add(&query.start, "start", 0.0)?,
            Direction::To => add(&query.goal, "goal", 0.0)?,
        }
        Ok(listing)
    }

    /// What is taken from every starting value, since a search takes none that is negative.
    fn base(&self) -> f64 {
        self.values.iter().copied().fold(0.0, f64::min)
    }

    fn clock(&self, task: &Task) -> Clock {
        let counts_whole = task.order.first() == Measure::Effort || task.grid.clock == Clock::Whole;
        let is_whole = counts_whole && self.values.iter().all(|value| value.fract() == 0.0);
        if is_whole { Clock::Whole } else { Clock::Real }
    }

    /// Ranges of starting values that can share a search, each with its own base as its start. A
    /// base that dwarfs another source's values would leave them little but rounding.
    fn tiers(&self, task: &Task) -> Vec<Range<f64>> {
        const MOST_RATIO: f64 = 65_536.0;
        let (mut base, mut tiers) = (self.base(), Vec::new());
        let least_step = least_step(task);
        let size = |value: f64| if value == 0.0 { least_step } else { value.abs() };
        let is_exact = self.clock(task) == Clock::Whole;
        while base < 0.0 && !is_exact {
            let blurred = self
                .values
                .iter()
                .filter(|&&value| value > base && -base > MOST_RATIO * size(value));
            let Some(next) = blurred.copied().reduce(f64::min) else { break };
            tiers.push(base..next.min(0.0));
            base = next.min(0.0);
        }
        tiers.push(base..f64::INFINITY);
        tiers
    }

    /// The task whose sources are all the cells on which a plan may end or begin, with their seeds.
    pub fn seed<'t, 'w>(
        &self,
        meter: &mut Meter,
        task: &'t Task<'w>,
    ) -> Result<Cow<'t, Task<'w>>, Stop> {
        if self.cells.is_empty() && (!task.backward || task.query.within == 0.0) {
            return Ok(Cow::Borrowed(task));
        }
        self.seed_tier(meter, task, &(self.base()..f64::INFINITY)).map(Cow::Owned)
    }

    /// What is to be added to the values of that task, if one search will do for all the sources.
    pub fn common_base(&self, task: &Task) -> Option<f64> {
        (self.tiers(task).len() == 1).then(|| self.base())
    }

    /// The same for the cells whose starting values are in a range, and counted from its start.
    fn seed_tier<'w>(
        &self,
        meter: &mut Meter,
        task: &Task<'w>,
        tier: &Range<f64>,
    ) -> Result<Task<'w>, Stop> {
        let within = if task.backward { task.query.within } else { 0.0 };
        let widened = |meter: &mut Meter, cells: Vec<Cell>| match within {
            ..0.5 => Ok(cells),
            _ => Ok::<_, Stop>(
                Targets::new(cells).widened(meter, &task.grid, within)?.cells().to_vec(),
            ),
        };
        if self.cells.is_empty() {
            let sources = widened(meter, task.sources.clone())?;
            return Ok(task.derive(|task| task.sources = sources));
        }
        let (base, clock) = (tier.start, self.clock(task));
        let mut given = meter.with_capacity(self.cells.len())?;
        let listed = (0..).zip(self.cells.iter().zip(&self.values));
        for (number, (&cell, value)) in listed.filter(|(_, (_, value))| tier.contains(value)) {
            let (value, number) =
                (clock.weight(value - base), number * u32::from(task.query.allocation));
            // The task has left out the starts that cannot be stood on.
            given.extend(
                task.sources.binary_search(&cell).ok().map(|_| (Seed { value, number }, cell)),
            );
        }
        given.sort_unstable();
        given.dedup();
        let mut seeded: Vec<(Cell, Seed)> = Vec::new();
        for group in given.chunk_by(|a, b| a.0 == b.0) {
            let mut cells = group.iter().map(|&(_, cell)| cell).collect();
            if task.backward {
                cells = task.grid.world.positions_over(cells);
            }
            let cells = meter.scoped(|meter| widened(meter, cells))?;
            meter.tick(cells.len() as u64)?;
            meter.reserve(&mut seeded, cells.len())?;
            seeded.extend(cells.into_iter().map(|cell| (cell, group[0].0)));
        }
        // Of a cell's seeds, the least makes the others needless.
        seeded.sort_unstable();
        seeded.dedup_by_key(|&mut (cell, _)| cell);
        let are_alike =
            !task.query.allocation && seeded.iter().all(|(_, seed)| seed.value == Weight::ZERO);
        Ok(task.derive(|task| {
            (task.sources, task.seeds) = seeded.into_iter().unzip();
            task.seeds.retain(|_| !are_alike);
        }))
    }
}

/// No move or link that adds to a value adds less.
fn least_step(task: &Task) -> f64 {
    let grid = &task.grid;
    match task.order.first() {
        Measure::Effort => 1.0,
        Measure::Time => {
            let by_link = grid.links.map_or(f64::INFINITY, |links| links.table.least_time);
            task.least_step().as_f64().min(by_link)
        }
    }
}
