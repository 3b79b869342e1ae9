//! A field on ice where there are four moves and all take the same time: a breadth-first search with
//! one byte for each cell, and no branch in its steps.

use crate::model::{Moves, Stop, Values};
use crate::runtime::Meter;
use crate::task::{Feature, Task, features};

/// A state is the index of a cell, and in these low bits its mode: a direction of sliding, or `STANDING`.
const MODE_BITS: u32 = 3;
const STANDING: u32 = 4;
/// A cell's byte has a bit for each mode in which it is still to be reached, and these.
const ICE: u8 = 1 << 5;
const WALKABLE: u8 = 1 << 6;
const UNREACHED: u8 = WALKABLE | 0b1_1111;

/// The time of each move, if the task suits this search.
pub(super) fn move_time(task: &Task) -> Option<u32> {
    let grid = &task.grid;
    let time = grid.least_time.as_whole().filter(|_| !task.has_real_values())?;
    let known = features! { Field, Ice, NotPlain, SeveralStarts, LeastTime, TimeBudget, Backward };
    let slides_alike =
        |terrain| grid.mechanism(terrain).slide_time.is_none_or(|own| own == time as f64);
    let suits = task.features().is_within(known)
        && task.has(Feature::LeastTime)
        && grid.moves == Moves::Four
        && grid.terrains_in_play().all(slides_alike)
        && (2 * grid.area() as u64).saturating_mul(time.max(1)) >> (u32::BITS - MODE_BITS) == 0;
    suits.then_some(time as u32)
}

pub(super) fn field(meter: &mut Meter, task: &Task, move_time: u32) -> Result<Values, Stop> {
    let (grid, width) = (&task.grid, task.grid.world.width());
    let mut kinds = [0; 256];
    for (id, terrain) in grid.byte_terrains().filter(|(_, terrain)| terrain.walkable) {
        kinds[usize::from(id)] = UNREACHED | if grid.is_slippery(terrain) { ICE } else { 0 };
    }
    let stride = grid.stride();
    // A second row of rock on each side lets a step look two cells ahead.
    let mut rink =
        Rink { cells: meter.zeroed(grid.area() + 2 * stride)?, next: Vec::new(), count: 0 };
    for (row, ids) in
        rink.cells[2 * stride..].chunks_mut(stride).zip(grid.view.bytes().chunks(width))
    {
        row[1..].iter_mut().zip(ids).for_each(|(cell, &id)| *cell = kinds[usize::from(id)]);
    }
    let mut times = meter.filled(rink.cells.len(), u32::MAX)?;
    rink.make_room(meter, task.sources.len())?;
    task.sources.iter().for_each(|&cell| rink.offer(grid.index(cell) + stride, STANDING, true));

    let steps = [1, stride, 1_usize.wrapping_neg(), stride.wrapping_neg()];
    let (mut front, mut time) = (Vec::new(), 0);
    while rink.count > 0 && grid.clock.weight(time.into()) <= task.order.max_time {
        std::mem::swap(&mut front, &mut rink.next);
        let states = &front[..std::mem::take(&mut rink.count)];
        meter.tick(2 * states.len() as u64)?;
        rink.make_room(meter, 8 * states.len())?;
        for &state in states {
            let (index, mode) = ((state >> MODE_BITS) as usize, state % (1 << MODE_BITS));
            if mode == STANDING {
                times[index] = time;
                (0..).zip(steps).for_each(|way| rink.step(index, way, false, task.backward));
            } else {
                rink.step(index, (mode, steps[mode as usize]), true, task.backward);
            }
        }
        time += move_time;
    }
    for y in 0..grid.world.height() {
        let first = (y + 2) * stride + 1;
        times.copy_within(first..first + width, y * width);
    }
    times.truncate(width * grid.world.height());
    Ok(Values::Small(times))
}

struct Rink {
    cells: Vec<u8>,
    /// Its first `count` states are those that one more move reaches.
    next: Vec<u32>,
    count: usize,
}

impl Rink {
    fn make_room(&mut self, meter: &mut Meter, states: usize) -> Result<(), Stop> {
        let more = (states + 1).saturating_sub(self.next.len());
        meter.reserve(&mut self.next, more)?;
        self.next.resize(self.next.len() + more, 0);
        Ok(())
    }

    /// Follows a move in one direction out of a cell, or if `backward` into it.
    #[inline(always)]
    fn step(&mut self, index: usize, (way, step): (u32, usize), is_sliding: bool, backward: bool) {
        let slides_on =
            |at: usize| (self.cells[at] & ICE != 0) & (self.cells[at.wrapping_add(step)] != 0);
        if backward {
            let (from, ends_so) = (index.wrapping_sub(step), is_sliding || !slides_on(index));
            self.offer(from, STANDING, ends_so);
            self.offer(from, way, ends_so & (self.cells[from] & ICE != 0));
        } else {
            let to = index.wrapping_add(step);
            self.offer(to, if slides_on(to) { way } else { STANDING }, true);
        }
    }

    #[inline(always)]
    fn offer(&mut self, index: usize, mode: u32, is_possible: bool) {
        let fresh = self.cells[index] & u8::from(is_possible) << mode;
        self.cells[index] ^= fresh;
        self.next[self.count] = (index as u32) << MODE_BITS | mode;
        self.count += usize::from(fresh != 0);
    }
}
