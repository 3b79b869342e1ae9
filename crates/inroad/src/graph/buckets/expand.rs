//! The steps out of a batch of cells: the hottest loop of the search.
//!
//! A cell and its neighbours are three vectors of four lanes, of which the last is idle. Whether a
//! label falls is close to random, so no branch depends on it.
//!
//! The lowest bit of a label is set while its cell waits to be expanded. Weights are even, so a
//! new label has that bit, and is lower than the old one only if its weight is.

use fearless_simd::{Simd, f64x4, i64x4, prelude::*};

use super::scale::{Lanes, Scale};
use super::tiles::flag;
use super::window::{Outgrown, UNREACHED, Window};
use crate::collections::Shortlist;
use crate::graph::compiled::Timing;
use crate::graph::{Block, Grid};
use crate::model::{CutCorners, Heading, Headings};

pub(super) const WAITING: i64 = 1;

/// What keeps the diagonals of a row from lowering a label, by a bit for each that is allowed.
static BARS: [[i64; 4]; 4] =
    [[UNREACHED, 0, UNREACHED, 0], [0, 0, UNREACHED, 0], [UNREACHED, 0, 0, 0], [0; 4]];

/// What the steps to the corners of a cell's block depend on, as a constant of the loop.
mod slants {
    pub const NOTHING: u8 = 0;
    pub const CORNERS: u8 = 1;
    pub const PARITY: u8 = 2;
}

/// The heading to the west or east end of the first or last row of a block.
#[inline(always)]
fn slant(dx: i32, row: usize) -> Heading {
    Heading::toward(dx, row as i32 - 1).unwrap_or(Heading::East)
}

impl Window {
    /// Expands a batch of cells, and lists those whose labels fall.
    #[inline(always)]
    pub fn expand<S: Simd>(
        &mut self,
        (grid, scale, lanes): (&Grid, &Scale, &Lanes<S>),
        batch: &[u32],
        lowered: &mut Shortlist,
    ) -> Result<(), Outgrown> {
        let corners =
            if grid.neighbourhood.has_diagonals() { grid.corners } else { CutCorners::Always };
        let (mut sets, mut done) = ([0; Shortlist::BATCH], 0);
        let frame = self.frame;
        let penalty_at = |here: u32| scale.weight_of(grid.penalty(frame.cell(here as usize)));
        let headings_at =
            |here: u32| grid.hexagons.map_or(0, |cells| cells.headings(frame.cell(here as usize)));
        loop {
            let (rest, ask) = ((&batch[done..], &mut sets[done..]), (penalty_at, headings_at));
            let either = corners == CutCorners::One;
            done += match corners {
                CutCorners::Always if grid.hexagons.is_some() => {
                    self.expand_regular::<S, { slants::PARITY }>(lanes, false, rest, ask)
                }
                CutCorners::Always => {
                    self.expand_regular::<S, { slants::NOTHING }>(lanes, false, rest, ask)
                }
                _ => self.expand_regular::<S, { slants::CORNERS }>(lanes, either, rest, ask),
            };
            let Some(&here) = batch.get(done) else { break };
            if !self.copy_around(grid, here as usize)? {
                sets[done] = self.expand_irregular(grid, scale, here as usize);
                done += 1;
            }
        }
        self.frame.block().list(lanes.simd, batch, &sets, lowered);
        Ok(())
    }

    /// Expands cells until it comes to one that is not among regular cells that have been copied,
    /// and returns their number. For each it gives the set of neighbours whose labels fall. With
    /// `CORNERS`, a diagonal step needs both of the cells beside it to be plain, or `either`.
    #[inline(always)]
    fn expand_regular<S: Simd, const SLANTS: u8>(
        &mut self,
        lanes: &Lanes<S>,
        either: bool,
        (batch, sets): (&[u32], &mut [u8]),
        (penalty_at, headings_at): (impl Fn(u32) -> i64, impl Fn(u32) -> Headings),
    ) -> usize {
        const REGULAR: u32 = u32::from_le_bytes([flag::REGULAR, flag::REGULAR, flag::REGULAR, 0]);
        const PLAIN: u32 = flag::PLAIN as u32;
        let (simd, block, either) = (lanes.simd, self.frame.block(), if either { 3 } else { 0 });
        // Slices of one length need only one test of their bounds.
        let labels = &mut self.labels[..];
        let (times, flags) = (&self.times[..labels.len()], &self.flags[..labels.len()]);
        let sets = &mut sets[..batch.len()];
        for done in 0..batch.len() {
            let here = batch[done];
            let (times, flags) = (block.around(times, here), block.around(flags, here));
            let flags = [
                u32::from_le_bytes(*block.row(flags, 0)),
                u32::from_le_bytes(*block.row(flags, 1)),
                u32::from_le_bytes(*block.row(flags, 2)),
            ];
            if flags[0] & flags[1] & flags[2] & REGULAR != REGULAR {
                return done;
            }
            let labels = block.around_mut(labels, here);
            let (own, mut penalty) = (labels[block.centre()] | WAITING, 0);
            if (flags[1] >> 8) as u8 & flag::PENALTY != 0 {
                penalty = penalty_at(here);
            }
            let label = i64x4::splat(simd, own + penalty);
            let time_left = f64x4::splat(simd, times[block.centre()]) * lanes.share_left;
            let sides = (flags[1] / PLAIN) & 1 | (flags[1] >> 16) & PLAIN;
            let headings = if SLANTS == slants::PARITY { headings_at(here) } else { 0 };
            let mut lower = [0; 3];
            for row in 0..3 {
                let time = time_left + f64x4::load_array_ref(simd, block.row(times, row));
                let mut offered = label + lanes.weights(row, time);
                if row == 1 {
                    // The cell's step to itself weighs nothing, and so ends its wait.
                    offered -= i64x4::splat(simd, penalty + WAITING)
                        & i64x4::load_array(simd, [0, !0, 0, 0]);
                } else if SLANTS == slants::PARITY {
                    let has = |dx| headings >> slant(dx, row) as u8 & 1;
                    offered |=
                        i64x4::load_array_ref(simd, &BARS[usize::from(has(-1) | has(1) << 1)]);
                } else if SLANTS == slants::CORNERS {
                    let is_plain = (flags[row] >> 8) & PLAIN != 0;
                    let allowed =
                        std::hint::select_unpredictable(is_plain, sides | either, sides & either);
                    offered |= i64x4::load_array_ref(simd, &BARS[allowed as usize % 4]);
                }
                let labels = block.row_mut(labels, row);
                let known = i64x4::load_array_ref(simd, labels);
                let is_lower = offered.simd_lt(known);
                is_lower.select(offered, known).store_array(labels);
                lower[row] = is_lower.to_bitmask() as u8;
            }
            // The last lane is never lower, and the cell itself is left out.
            sets[done] = lower[0] | (lower[1] & 1) << 3 | (lower[1] & 4) << 2 | lower[2] << 5;
        }
        batch.len()
    }

    /// Expands a cell by the general move model, and returns the set of neighbours whose labels fall.
    #[inline(never)]
    pub fn expand_irregular(&mut self, grid: &Grid, scale: &Scale, here: usize) -> u8 {
        self.labels[here] &= !WAITING;
        let (label, mut set) = ((self.labels[here] | WAITING) + self.penalty(grid, scale, here), 0);
        for &heading in grid.headings() {
            let to = self.frame.step(here, heading);
            let offered = self.weight(grid, scale, here, heading).map(|weight| label + weight);
            if let Some(lower) = offered.filter(|&offered| offered < self.labels[to]) {
                self.labels[to] = lower;
                set |= Block::bit(heading);
            }
        }
        set
    }

    /// The weight of a step between two cells that have been copied, unless it is forbidden.
    #[inline(always)]
    pub fn weight(&self, grid: &Grid, scale: &Scale, from: usize, heading: Heading) -> Option<i64> {
        let (to, block) = (self.frame.step(from, heading), self.frame.block());
        let ([one, other], corner) = (block.beside(heading), from - block.centre());
        let may_cut = !heading.is_diagonal()
            || grid.hexagons.is_none()
                && (grid.corners == CutCorners::Always
                    || self.flags[corner + one] & self.flags[corner + other] & flag::PLAIN != 0);
        let mut time_left = self.times[from];
        if !may_cut || self.flags[from] & self.flags[to] & flag::REGULAR == 0 {
            let step = grid.step(grid.node(self.frame.cell(from)), heading, false)?;
            if step.near.terrain.timing == Timing::Borrowed {
                time_left = step.far.time.as_f64();
            }
        }
        Some(scale.stride(heading).weight(time_left * scale.share_left + self.times[to]))
    }

    /// The weight of a cell's penalty. Every step into the cell pays the same, so its label leaves
    /// that out, and each step out of it pays instead.
    #[inline(always)]
    pub fn penalty(&self, grid: &Grid, scale: &Scale, position: usize) -> i64 {
        if self.flags[position] & flag::PENALTY == 0 {
            return 0;
        }
        scale.weight_of(grid.penalty(self.frame.cell(position)))
    }
}
