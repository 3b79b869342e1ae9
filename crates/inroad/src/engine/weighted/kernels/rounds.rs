//! A field of time with a few uses of one tool, for four moves and small whole times.
//!
//! It has the [rounds](crate::engine::weighted::uses) of the general search. But each finds all its
//! uses at once, by passes over the rows that compile to vector code, and then walks on from those.

use crate::collections::BucketQueue;
use crate::graph::{Clock, Grid, Weight};
use crate::model::{Moves, Stop};
use crate::runtime::Meter;
use crate::task::{Task, features};

/// No value or price. The sum of three still fits.
const NONE: u32 = 1 << 30;
/// Each round pays for the whole map, though late ones change little of it.
const MOST_USES: u64 = 32;
/// The queue takes a word for each value up to the greatest.
const MOST_PRICE: u64 = 16;

/// The value of each index, if it takes a task whose first measure is time.
pub(in crate::engine::weighted) fn field(
    meter: &mut Meter,
    task: &Task,
) -> Result<Option<Vec<Weight>>, Stop> {
    let grid = &task.grid;
    let others = features! { CellSize, Ring, Penalties, OneWay, Links, SeveralTools, TimeBudget };
    let suits = grid.moves == Moves::Four
        && grid.clock == Clock::Whole
        && grid.area() as u64 * MOST_PRICE < u64::from(NONE / 2)
        && !task.features().has_any(others);
    let Some(uses @ ..=MOST_USES) = task.most_uses().filter(|_| suits) else { return Ok(None) };
    let Some(mut rounds) = Rounds::new(meter, grid)? else { return Ok(None) };
    meter.expect(2 * (uses + 1) * grid.area() as u64);
    for index in task.sources.iter().map(|&cell| grid.index(cell)) {
        rounds.values[index] = 0;
        rounds.queue.push(meter, 0, index as u32)?;
    }
    rounds.walk(meter)?;
    for _ in 0..uses {
        if !rounds.make_uses(meter)? {
            break;
        }
        rounds.walk(meter)?;
    }
    let weight = |&value: &u32| match value {
        NONE => Weight::INFINITE,
        _ => Weight::whole(value.into()),
    };
    let mut values = meter.with_capacity(grid.area())?;
    values.extend(rounds.values.iter().map(weight));
    Ok(Some(values))
}

/// All its arrays are by [index](Grid::index).
struct Rounds<'g> {
    grid: &'g Grid<'g>,
    /// What it takes to step into a walkable cell, and to clear a wall and step into it.
    step_prices: Vec<u32>,
    use_prices: Vec<u32>,
    values: Vec<u32>,
    /// What one more use offers each cell, and room to work that out.
    offers: [Vec<u32>; 2],
    queue: BucketQueue,
}

impl<'g> Rounds<'g> {
    /// There are none unless all prices are small.
    fn new(meter: &mut Meter, grid: &'g Grid) -> Result<Option<Self>, Stop> {
        let mut blank = || meter.filled(grid.area(), NONE);
        let (mut step_prices, mut use_prices) = (blank()?, blank()?);
        let (values, offers) = (blank()?, [blank()?, blank()?]);
        let use_price = grid.tools.first().map(|tool| tool.time + grid.product(0).time);
        meter.tick(grid.area() as u64 / 2)?;
        for node in grid.cells().map(|cell| grid.node(cell)) {
            let (prices, price) = match use_price {
                _ if node.terrain.walkable => (&mut step_prices, node.time),
                Some(price) if node.terrain.changed_by(0) => (&mut use_prices, price),
                _ => continue,
            };
            let Some(price @ ..=MOST_PRICE) = price.as_whole() else { return Ok(None) };
            prices[grid.index(node.cell)] = price as u32;
        }
        let queue = BucketQueue::default();
        Ok(Some(Self { grid, step_prices, use_prices, values, offers, queue }))
    }

    /// Dijkstra's search from the cells in the queue, over those that it reaches sooner.
    fn walk(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let stride = self.grid.stride();
        while let Some((value, here)) = self.queue.pop() {
            if value != self.values[here] as usize {
                continue;
            }
            meter.tick(1)?;
            for next in [here - stride, here - 1, here + 1, here + stride] {
                let offered = value as u32 + self.step_prices[next];
                if offered < self.values[next] {
                    self.values[next] = offered;
                    self.queue.push(meter, offered as usize, next as u32)?;
                }
            }
        }
        Ok(())
    }

    /// Queues the walls that one more use reaches sooner, and returns whether there are any.
    fn make_uses(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let (Self { grid, use_prices, values, offers: [offers, spare], queue, .. }, mut gains) =
            (self, false);
        let Some(tool) = grid.tools.first() else { return Ok(false) };
        let stride = grid.stride();
        offers.fill(NONE);
        for distance in [1, stride] {
            lower_by_shifts(offers, values, distance, 0);
        }
        for (offer, &price) in offers.iter_mut().zip(&*use_prices) {
            *offer = NONE.min(*offer + price);
        }
        // A wide tool comes here only if its hole is crossed as on an empty map: along a row, and
        // then along a column.
        let step = grid.least_time.as_whole().unwrap_or_default() as u32;
        spare.copy_from_slice(offers);
        for (row, aims) in spare.chunks_mut(stride).zip(offers.chunks(stride)) {
            for steps in 1..tool.width as u32 {
                lower_by_shifts(row, aims, steps as usize, steps * step);
            }
        }
        offers.copy_from_slice(spare);
        for steps in 1..tool.height as u32 {
            lower_by_shifts(offers, spare, steps as usize * stride, steps * step);
        }
        meter.tick(grid.area() as u64 * (8 + tool.width + tool.height) as u64 / 32)?;

        queue.clear();
        for (index, (&offer, value)) in offers.iter().zip(values).enumerate() {
            if (offer < *value) & (use_prices[index] != NONE) {
                (*value, gains) = (offer, true);
                queue.push(meter, offer as usize, index as u32)?;
            }
        }
        Ok(gains)
    }
}

/// Lowers each of the `values` to a `price` more than the `others` that lie so far before and after it.
fn lower_by_shifts(values: &mut [u32], others: &[u32], distance: usize, price: u32) {
    let lower = |values: &mut [u32], others: &[u32]| {
        for (value, other) in values.iter_mut().zip(others) {
            *value = (other + price).min(*value);
        }
    };
    let distance = distance.min(values.len());
    lower(&mut values[distance..], others);
    lower(values, &others[distance..]);
}
