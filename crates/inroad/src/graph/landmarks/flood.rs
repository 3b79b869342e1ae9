//! Lowers the distances from one landmark until no step can: Dial's search, which can pause.
//!
//! From the landmark alone it builds them. From the cells around an edit it repairs them.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, prelude::*, u16x16};

use super::relaxed::{BLOCKED, Relaxed, weight};
use crate::collections::{Ring, Shortlist};
use crate::graph::Block;
use crate::model::{CutCorners, Stop};
use crate::platform::prefetch;
use crate::runtime::Meter;

pub(super) const LANDMARKS: usize = 16;

/// The *nearness* of a cell to each landmark: what its distance lacks of 2¹⁶ − 1, or else zero. So
/// zeroed memory is a table in which nothing has been reached.
pub(super) type Row = [u16; LANDMARKS];

#[derive(Debug, Default)]
pub(super) struct Flood {
    /// The landmark that it works on, unless it is done.
    pub landmark: Option<usize>,
    ring: Ring,
    /// The low bits in which the distances in one bucket differ.
    bucket_bits: u32,
    /// Of the cells expanded, the least nearness to any landmark, and then that cell's position.
    loneliest: u64,
}

impl Flood {
    /// Begins from those cells at these positions that the landmark has reached.
    pub fn begin(
        &mut self,
        meter: &mut Meter,
        (map, rows): (&Relaxed, &[Row]),
        landmark: usize,
        seeds: impl Iterator<Item = usize> + Clone,
    ) -> Result<(), Stop> {
        (self.landmark, self.loneliest) = (Some(landmark), u64::MAX);
        self.bucket_bits = map.least_weight().max(1).ilog2();
        let seeds = seeds.filter(|&position| rows[position][landmark] > 0);
        let level = |position: usize| u64::from(!rows[position][landmark]) >> self.bucket_bits;
        self.ring.reset(seeds.clone().map(level).min().unwrap_or(0));
        for position in seeds {
            self.ring.push(meter, level(position), position as u32)?;
        }
        Ok(())
    }

    /// The position of the cell expanded that is farthest from all landmarks, and its nearness.
    pub fn loneliest(&self) -> (usize, u16) {
        (self.loneliest as u32 as usize, (self.loneliest >> 32) as u16)
    }

    /// Goes on until it is done, or the meter has come to `last_step`.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        meter: &mut Meter,
        (map, rows): (&Relaxed, &mut [Row]),
        last_step: u64,
    ) -> Result<(), Stop> {
        let Some(landmark) = self.landmark.map(|landmark| landmark % LANDMARKS) else {
            return Ok(());
        };
        let (mut batch, mut lowered) = (Shortlist::default(), Shortlist::default());
        let mut levels = [0; Shortlist::MOST];
        while meter.steps() < last_step {
            if self.ring.is_level_done() && !self.ring.advance(meter)? {
                self.landmark = None;
                break;
            }
            self.take_batch(simd, rows, landmark, &mut batch);
            let sets = match map.has_diagonals {
                true => expand::<true>(map, rows, landmark, batch.as_slice()),
                false => expand::<false>(map, rows, landmark, batch.as_slice()),
            };
            lowered.clear();
            Block { stride: map.stride as u32 }.list(simd, batch.as_slice(), &sets, &mut lowered);
            let (lowered, bucket_bits) = (lowered.as_slice(), self.bucket_bits);
            for next in 0..lowered.len() {
                let position = lowered[next] as usize;
                prefetch(rows, position - map.stride);
                prefetch(rows, position + map.stride);
                prefetch(rows, position - 1);
                prefetch(rows, position + 1);
                levels[next] = !rows[position][landmark] as u64 >> bucket_bits;
            }
            self.ring.push_all(meter, lowered, &levels)?;
            meter.tick(batch.as_slice().len() as u64)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn take_batch<S: Simd>(
        &mut self,
        simd: S,
        rows: &[Row],
        landmark: usize,
        batch: &mut Shortlist,
    ) {
        batch.clear();
        let (least, mut batch) = (self.ring.level() << self.bucket_bits, batch.writer());
        for &position in self.ring.take_oldest(Shortlist::BATCH) {
            let row = &rows[position as usize];
            // A cell whose distance has fallen since it was queued has been expanded already.
            batch.push_if(!row[landmark] as u64 >= least, position);
            let nearness = u16x16::load_array_ref(simd, row).reduce_max();
            self.loneliest = self.loneliest.min((nearness as u64) << 32 | position as u64);
        }
    }
}

/// Takes the steps out of a batch of cells, and gives for each the set of neighbours that come nearer.
#[inline(always)]
fn expand<const DIAGONALS: bool>(
    map: &Relaxed,
    rows: &mut [Row],
    landmark: usize,
    batch: &[u32],
) -> [u8; Shortlist::BATCH] {
    let (block, cells) = (Block { stride: map.stride as u32 }, map.cells());
    let ([across, down, diagonal], mask_left) = (map.factors, map.mask_left());
    let open_sides = match map.corners {
        CutCorners::Never => 2,
        CutCorners::One => 1,
        CutCorners::Always => 0,
    };
    let mut sets = [0; Shortlist::BATCH];
    for done in 0..batch.len().min(sets.len()) {
        let (here, mut set) = (batch[done], 0);
        let (rows, cells) = (block.around_mut(rows, here), block.around(cells, here));
        let nearness = rows[block.centre()][landmark] as i64;
        let left = (!cells[block.centre()] & mask_left) as u64;
        Block::for_each_heading::<DIAGONALS>(
            #[inline(always)]
            |heading| {
                let mut quanta = !cells[block.toward(heading)];
                let mut factor = if heading.dy() == 0 { across } else { down };
                if heading.is_diagonal() {
                    let [one, other] = block.beside(heading);
                    let open = (!cells[one] != BLOCKED) as u32 + (!cells[other] != BLOCKED) as u32;
                    (quanta, factor) =
                        (select_unpredictable(open >= open_sides, quanta, BLOCKED), diagonal);
                }
                let offered = nearness - weight(left + quanta as u64, factor) as i64;
                let known = &mut rows[block.toward(heading)][landmark];
                let is_nearer = offered > *known as i64;
                *known = select_unpredictable(is_nearer, offered, *known as i64) as u16;
                set |= is_nearer as u8 * Block::bit(heading);
            },
        );
        sets[done] = set;
    }
    sets
}
