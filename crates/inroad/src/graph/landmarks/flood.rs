//! Lowers the distances from one landmark until no step can: Dial's search, which can pause.
//!
//! From the landmark alone it builds them. From the cells around an edit it repairs them.

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd};

use super::links::OpenLinks;
use super::relaxed::{BLOCKED, Relaxed, weight};
use crate::collections::{Ring, Shortlist};
use crate::graph::Block;
use crate::model::{CutCorners, Stop};
use crate::platform::vectorized;
use crate::runtime::Meter;

pub(super) const LANDMARKS: usize = 16;

/// The *nearness* of a cell to each landmark: what its distance lacks of 2¹⁶ − 1, or else zero. So
/// zeroed memory is a table in which nothing has been reached.
pub(super) type Row = [u16; LANDMARKS];

/// It works on one column of rows of any length: a landmark is built in a table of its own, which
/// fits the cache, and repaired in that of all.
#[derive(Debug, Default)]
pub(super) struct Flood {
    /// The column that it works on, unless it is done.
    pub column: Option<usize>,
    /// The cells that it has expanded.
    pub steps: u64,
    ring: Ring,
    /// The low bits in which the distances in one bucket differ.
    bucket_bits: u32,
    /// The greatest nearness with which it has taken each hub.
    hubs: Vec<u16>,
}

impl Flood {
    /// Begins from those cells at these positions that the landmark has reached.
    pub fn begin<const N: usize>(
        &mut self,
        meter: &mut Meter,
        (map, rows): (&Relaxed, &[[u16; N]]),
        column: usize,
        seeds: impl Iterator<Item = usize> + Clone,
    ) -> Result<(), Stop> {
        (self.column, self.steps) = (Some(column), 0);
        self.bucket_bits = map.least_weight().max(1).ilog2();
        self.hubs = meter.zeroed(map.links.as_ref().map_or(0, |links| links.hubs.len()))?;
        let seeds = seeds.filter(|&position| rows[position][column] > 0);
        let level = |position: usize| u64::from(!rows[position][column]) >> self.bucket_bits;
        self.ring.reset(seeds.clone().map(level).min().unwrap_or(0));
        for position in seeds {
            self.ring.push(meter, level(position), position as u32)?;
        }
        Ok(())
    }

    /// About the distance that it has come to.
    pub fn radius(&self) -> u64 {
        self.ring.level() << self.bucket_bits
    }

    /// Goes on until it is done, or the meter has come to `last_step`.
    #[inline(never)]
    pub fn run<const N: usize>(
        &mut self,
        meter: &mut Meter,
        level: Level,
        table: (&Relaxed, &mut [[u16; N]]),
        last_step: u64,
    ) -> Result<(), Stop> {
        vectorized!(level, simd => self.take_batches(simd, meter, table, last_step))
    }

    #[inline(always)]
    fn take_batches<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        meter: &mut Meter,
        (map, rows): (&Relaxed, &mut [[u16; N]]),
        last_step: u64,
    ) -> Result<(), Stop> {
        // The remainder shows the compiler that the column is in bounds.
        let column = self.column.unwrap_or_default() % N;
        let (mut batch, mut lowered) = (Shortlist::default(), Shortlist::default());
        let (mut levels, bucket_bits) = ([0; Shortlist::MOST], self.bucket_bits);
        while meter.steps() < last_step {
            if self.ring.is_level_done() && !self.ring.advance(meter)? {
                self.column = None;
                break;
            }
            let (least, mut waiting) = (self.ring.level() << bucket_bits, batch.rewrite());
            for &position in self.ring.take_oldest(Shortlist::BATCH) {
                // A cell whose distance has fallen since it was queued has been expanded already.
                waiting.push_if(!rows[position as usize][column] as u64 >= least, position);
            }
            drop(waiting);
            let batch = batch.as_slice();
            let sets = match map.has_slants {
                true => expand::<true, N>(map, rows, column, batch),
                false => expand::<false, N>(map, rows, column, batch),
            };
            Block { stride: map.stride as u32 }.list(simd, batch, &sets, &mut lowered);
            let lowered = lowered.as_slice();
            for next in 0..lowered.len() {
                levels[next] = !rows[lowered[next] as usize][column] as u64 >> bucket_bits;
            }
            self.ring.push_all(meter, lowered, &levels)?;
            if let Some(links) = &map.links {
                self.take_links(meter, (map, links), rows, batch)?;
            }
            self.steps += batch.len() as u64;
            meter.tick(batch.len() as u64)?;
        }
        Ok(())
    }

    /// Takes the links out of a batch of cells, and queues the ends that come nearer.
    #[inline(never)]
    fn take_links<const N: usize>(
        &mut self,
        meter: &mut Meter,
        (map, links): (&Relaxed, &OpenLinks),
        rows: &mut [[u16; N]],
        batch: &[u32],
    ) -> Result<(), Stop> {
        let column = self.column.unwrap_or_default();
        for &here in batch {
            for number in links.hubs_at(here) {
                let hub = &links.hubs[number];
                let weight = (hub.time * map.units_per_time) as u16;
                let offered = rows[here as usize][column].saturating_sub(weight);
                if offered <= self.hubs[number] {
                    continue;
                }
                self.hubs[number] = offered;
                for end in hub.ends[1].iter().map(|&end| Relaxed::position(map.stride, end)) {
                    if offered > rows[end][column] {
                        rows[end][column] = offered;
                        self.ring.push(
                            meter,
                            u64::from(!offered) >> self.bucket_bits,
                            end as u32,
                        )?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Takes the steps out of a batch of cells, and gives for each the set of neighbours that come nearer.
#[inline(always)]
fn expand<const DIAGONALS: bool, const N: usize>(
    map: &Relaxed,
    rows: &mut [[u16; N]],
    column: usize,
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
        let nearness = rows[block.centre()][column] as i64;
        let left = (!cells[block.centre()] & mask_left) as u64;
        let headings = if DIAGONALS { map.headings(here) } else { 0 };
        Block::for_each_heading::<DIAGONALS>(
            #[inline(always)]
            |heading| {
                let mut quanta = !cells[block.toward(heading)];
                let mut factor = if heading.dy() == 0 { across } else { down };
                if heading.is_diagonal() {
                    let [one, other] = block.beside(heading);
                    let open = (!cells[one] != BLOCKED) as u32 + (!cells[other] != BLOCKED) as u32;
                    let is_step = (open >= open_sides) & (headings >> heading as u8 & 1 == 1);
                    (quanta, factor) = (select_unpredictable(is_step, quanta, BLOCKED), diagonal);
                }
                let offered = nearness - weight(left + quanta as u64, factor) as i64;
                let known = &mut rows[block.toward(heading)][column];
                let is_nearer = offered > *known as i64;
                *known = select_unpredictable(is_nearer, offered, *known as i64) as u16;
                set |= is_nearer as u8 * Block::bit(heading);
            },
        );
        sets[done] = set;
    }
    sets
}
