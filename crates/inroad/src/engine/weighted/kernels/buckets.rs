//! A field of small whole prices by Dijkstra's search, with a bucket for each value.
//!
//! A cell costs the same from every side, so the first time the search touches it is final: each
//! cell is queued once, in the bucket of its value.

use super::raster::{AMOUNT, HEXAGON, PLAIN, Raster, UNSEEN};
use crate::model::{Cell, Heading, Hexagons, Stop};
use crate::platform::prefetch;
use crate::runtime::Meter;
use crate::task::Awaited;

/// Hexagons have no corners to cut, so with them this bit of a word tells that its cell is shifted.
const SHIFTED: u32 = PLAIN;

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
    let sides = grid.hexagons.map(|hexagons| mark_shifted(&mut words, stride, hexagons));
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
            let unseen = match &sides {
                Some(sides) if STEPS == HEXAGON => {
                    unseen_hexagons(&words, sides, cells, &mut touched)
                }
                _ => unseen_neighbours::<STEPS, CORNERS>(&words, stride, cells, &mut touched),
            };
            for &index in unseen {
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
    stride: usize,
    cells: &[u32],
    room: &'r mut [u32; 256],
) -> &'r [u32] {
    let mut count = 0_u8;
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

/// Sets [`SHIFTED`] in the words, and returns the offsets of the neighbours without it and with it.
fn mark_shifted(words: &mut [u32], stride: usize, hexagons: Hexagons) -> [[i32; HEXAGON]; 2] {
    for (y, row) in (-1..).zip(words.chunks_mut(stride)) {
        let [first, second] = [-1, 0].map(|x| SHIFTED * hexagons.parity(Cell::new(x, y)) as u32);
        for (column, word) in row.iter_mut().enumerate() {
            *word = *word & !SHIFTED | if column % 2 == 0 { first } else { second };
        }
    }
    hexagons.steps().map(|steps| steps.map(|step| step.offset(stride) as i32))
}

/// What [`unseen_neighbours`] is for squares.
#[inline(always)]
fn unseen_hexagons<'r>(
    words: &[u32],
    sides: &[[i32; HEXAGON]; 2],
    cells: &[u32],
    room: &'r mut [u32; 256],
) -> &'r [u32] {
    let mut count = 0_u8;
    for &index in cells {
        for &offset in &sides[usize::from(words[index as usize] & SHIFTED != 0)] {
            let next = index.wrapping_add_signed(offset);
            room[usize::from(count)] = next;
            count += u8::from(words[next as usize] & UNSEEN != 0);
        }
    }
    &room[..count.into()]
}
