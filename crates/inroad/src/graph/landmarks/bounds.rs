//! What the landmarks say of the way to one goal.

use fearless_simd::{Simd, prelude::*, u16x16};

use super::flood::{LANDMARKS, Row};
use super::relaxed::{BLOCKED, Relaxed};
use crate::graph::{Clock, Targets, Weight};
use crate::model::Cell;
use crate::platform::{ones, prefetch};

/// Lower bounds on the time from each cell to one goal.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bounds<'t> {
    rows: &'t [Row],
    stride: usize,
    /// A walk to the goal must lose all nearness above this.
    ahead: Row,
    /// And it must gain all that it lacks of this.
    behind: Row,
    units_per_time: f64,
    /// Whether each move takes as long backward.
    is_symmetric: bool,
    /// Whether at least half of the landmarks have a part in them.
    pub are_sharp: bool,
}

impl<'t> Bounds<'t> {
    /// Those from the landmarks that have a bit in `ready`.
    #[inline]
    pub(super) fn new(map: &Relaxed, rows: &'t [Row], ready: u16, goal: &Targets) -> Self {
        let (mut ahead, mut behind) = ([0; LANDMARKS], [u16::MAX; LANDMARKS]);
        for &cell in goal.cells() {
            let position = Relaxed::position(map.stride, cell);
            if map.quanta(position) == BLOCKED {
                continue;
            }
            let (row, asymmetry) = (&rows[position], map.asymmetry(map.quanta(position)));
            for landmark in 0..LANDMARKS {
                ahead[landmark] = ahead[landmark].max(row[landmark]);
                behind[landmark] = behind[landmark].min(row[landmark].saturating_sub(asymmetry));
            }
        }
        for landmark in ones((!ready).into()) {
            (ahead[landmark], behind[landmark]) = (u16::MAX, 0);
        }
        Self {
            rows,
            stride: map.stride,
            ahead,
            behind,
            units_per_time: map.units_per_time,
            is_symmetric: map.is_symmetric(),
            are_sharp: 2 * ready.count_ones() as usize >= LANDMARKS,
        }
    }

    /// A bound on the time from a cell of the map that no move lowers by more than its own time, for
    /// a search that settles each cell once.
    #[inline(always)]
    pub fn consistent_time_from(&self, clock: Clock, cell: Cell) -> Weight {
        let row = row_of(self.rows, self.stride, cell);
        let (mut ahead, mut behind) = (0, 0);
        for (landmark, &own) in row.iter().enumerate() {
            ahead = ahead.max(own.saturating_sub(self.ahead[landmark]));
            behind = behind.max(self.behind[landmark].saturating_sub(own));
        }
        let behind = if self.is_symmetric { behind } else { 0 };
        clock.weight(f64::from(ahead.max(behind)) / self.units_per_time)
    }

    /// The bounds as vectors, for a search in which a time of 1 has this weight.
    #[inline(always)]
    pub fn in_lanes<S: Simd>(&self, simd: S, weight_of_time: f64) -> LaneBounds<'t, S> {
        LaneBounds {
            rows: self.rows,
            stride: self.stride,
            ahead: u16x16::load_array_ref(simd, &self.ahead),
            behind: u16x16::load_array_ref(simd, &self.behind),
            weight_of_unit: ((weight_of_time / self.units_per_time) as i64).min(1 << 45),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct LaneBounds<'t, S: Simd> {
    rows: &'t [Row],
    stride: usize,
    ahead: u16x16<S>,
    behind: u16x16<S>,
    weight_of_unit: i64,
}

impl<S: Simd> LaneBounds<'_, S> {
    /// The bound for an open cell of the map.
    #[inline(always)]
    pub fn weight_from(&self, cell: Cell) -> i64 {
        let row = u16x16::load_array_ref(self.ahead.simd, row_of(self.rows, self.stride, cell));
        let units = row.saturating_sub(self.ahead).max(self.behind.saturating_sub(row));
        units.reduce_max() as i64 * self.weight_of_unit
    }
}

#[inline(always)]
fn row_of(rows: &[Row], stride: usize, cell: Cell) -> &Row {
    let position = Relaxed::position(stride, cell);
    // A search soon comes to the neighbours, and a table is larger than the cache.
    prefetch(rows, position - stride);
    prefetch(rows, position + stride);
    prefetch(rows, position - 1);
    prefetch(rows, position + 1);
    &rows[position]
}
