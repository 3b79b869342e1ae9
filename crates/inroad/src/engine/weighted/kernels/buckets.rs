//! A field of small whole prices by Dijkstra's search, with a bucket for each value.
//!
//! A cell costs the same from every side, so the first time the search touches it is final: each
//! cell is queued once, in the bucket of its value.

use super::HEXAGON;
use super::raster::{AMOUNT, PLAIN, Raster, UNSEEN};
use crate::graph::Grid;
use crate::model::{Heading, Stop};
use crate::platform::prefetch;
use crate::runtime::Meter;
use crate::task::Awaited;

/// The values in reading order, unless the totals are too large. A cell has so many `STEPS`, and a
/// diagonal one needs `CORNERS` plain cells beside it.
pub(super) fn field<const STEPS: usize, const CORNERS: u32>(
    meter: &mut Meter,
    raster: &Raster,
    mut awaited: Awaited,
) -> Result<Option<Vec<u32>>, Stop> {
    let (task, grid) = (raster.task, &raster.task.grid);
    let stride = grid.stride();
    let mut words = raster.words(meter, (stride, grid.world.height() + 2), |word| word)?;
    let mut buckets =
        vec![Vec::<u32>::new(); (raster.highest_price as usize + 1).next_power_of_two()];
    let (last_bucket, mut queued) = (buckets.len() - 1, 0);
    for index in task.sources.iter().map(|&cell| grid.index(cell)) {
        if words[index] & UNSEEN != 0 {
            words[index] &= if raster.backward { !UNSEEN } else { PLAIN };
            meter.push(&mut buckets[(words[index] & AMOUNT) as usize], index as u32)?;
            queued += 1;
        }
    }
    let (mut batch, mut touched, mut value) = (Vec::new(), [0; 256], 0);
    while queued > 0 && u64::from(value) <= raster.horizon() {
        std::mem::swap(&mut batch, &mut buckets[value as usize & last_bucket]);
        if batch.is_empty() {
            value += 1;
            continue;
        }
        if value + raster.highest_price >= AMOUNT {
            return Ok(None);
        }
        if awaited.are_settled(|cell| words[grid.index(cell)] & UNSEEN == 0) {
            break;
        }
        meter.tick(batch.len() as u64)?;
        let chunks = batch.chunks(usize::from(u8::MAX) / STEPS);
        let mut ahead = chunks.clone().skip(1);
        for cells in chunks {
            for soon in ahead.next().unwrap_or_default().iter().map(|&soon| soon as usize) {
                [soon - stride, soon, soon + stride]
                    .into_iter()
                    .for_each(|row| prefetch(&words, row));
            }
            for &index in unseen_neighbours::<STEPS, CORNERS>(&words, grid, cells, &mut touched) {
                let word = &mut words[index as usize];
                // Now and then, two cells of a chunk share a neighbour.
                if *word & UNSEEN != 0 {
                    *word = (*word ^ UNSEEN) + value;
                    meter.push(&mut buckets[*word as usize & last_bucket], index)?;
                    queued += 1;
                }
            }
        }
        queued -= batch.len();
        batch.clear();
    }
    raster.values(meter, words, stride, |_| {}).map(Some)
}

/// Lists them in `room`, for so few cells that a byte can count them. Which they are cannot be
/// foreseen, so nothing here branches on it.
#[inline(always)]
fn unseen_neighbours<'r, const STEPS: usize, const CORNERS: u32>(
    words: &[u32],
    grid: &Grid,
    cells: &[u32],
    room: &'r mut [u32; 256],
) -> &'r [u32] {
    let (stride, mut count) = (grid.stride(), 0_u8);
    if let Some(hexagons) = grid.hexagons.filter(|_| STEPS == HEXAGON) {
        let offset = |heading: Heading| heading.dy() * stride as i32 + heading.dx();
        let offsets = hexagons.steps().map(|steps| steps.map(offset));
        for &index in cells {
            for offset in offsets[hexagons.parity(grid.cell_at(index as usize))] {
                let next = index.wrapping_add_signed(offset);
                room[usize::from(count)] = next;
                count += u8::from(words[next as usize] & UNSEEN != 0);
            }
        }
        return &room[..count.into()];
    }
    for &index in cells {
        let beside = |dx: i32, dy: i32| {
            (index as usize).wrapping_add_signed(dx as isize + dy as isize * stride as isize)
        };
        for heading in &Heading::COMPASS[..STEPS] {
            let next = beside(heading.dx(), heading.dy());
            let mut new = words[next] & UNSEEN != 0;
            if CORNERS > 0 && heading.is_diagonal() {
                let plain = |index: usize| u32::from(words[index] & PLAIN != 0);
                new &= plain(beside(heading.dx(), 0)) + plain(beside(0, heading.dy())) >= CORNERS;
            }
            room[usize::from(count)] = next as u32;
            count += u8::from(new);
        }
    }
    &room[..count.into()]
}
