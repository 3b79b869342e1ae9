//! The cells from which a field spreads: those within reach of a goal, with their starting values.

use crate::graph::{Clock, Targets, Weight};
use crate::model::{Cell, Direction, Error, Measure, Query, Question, Stop, World};
use crate::runtime::Meter;
use crate::task::{Seed, Task};

/// The cells of the sources, the start or the goal, in the order of the query.
#[derive(Debug, Default)]
pub(super) struct Listing {
    pub cells: Vec<Cell>,
    /// The starting value of each.
    values: Vec<f64>,
}

impl Listing {
    /// It is empty if the cells need not be told apart.
    pub fn of(world: &World, query: &Query) -> Result<Self, Error> {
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
            _ if !query.allocation => {}
            Direction::From => add(&query.start, "start", 0.0)?,
            Direction::To => add(&query.goal, "goal", 0.0)?,
        }
        Ok(listing)
    }

    /// What is taken from every starting value, since a search takes none that is negative.
    pub fn base(&self) -> f64 {
        self.values.iter().copied().fold(0.0, f64::min)
    }

    /// The task whose sources are all the cells on which a plan may end or begin, with their seeds.
    pub fn seed<'w>(&self, meter: &mut Meter, task: &Task<'w>) -> Result<Task<'w>, Stop> {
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
        let (base, is_whole) = (self.base(), self.values.iter().all(|value| value.fract() == 0.0));
        let counts_whole = task.order.first() == Measure::Effort || task.grid.clock == Clock::Whole;
        let clock = if is_whole && counts_whole { Clock::Whole } else { Clock::Real };
        let mut given = meter.with_capacity(self.cells.len())?;
        for (number, (&cell, value)) in (0..).zip(self.cells.iter().zip(&self.values)) {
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
            let cells = meter
                .scoped(|meter| widened(meter, group.iter().map(|&(_, cell)| cell).collect()))?;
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
