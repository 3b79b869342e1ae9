//! Times as whole numbers, whose sums do not depend on their order.
//!
//! The fastest step weighs at least 2⁴⁰, and each step weighs up to 200 more for its length on the
//! ground. So of two equal times the shorter line is the lighter, and a weight is within two parts
//! in 10¹⁰ of its time. Two times that are whole never change places: see [`Scale::MOST`].

use std::hint::select_unpredictable;

use fearless_simd::{Simd, f64x4, i64x4, prelude::*};

use super::tiles::BLOCKED;
use crate::graph::{Grid, Metric, Weight};
use crate::model::Heading;

/// Added to a number below it, it leaves the nearest whole one in the low bits.
const ROUNDER: f64 = (1u64 << 52) as f64;
const LEAST_STEP: f64 = (1u64 << 40) as f64;
/// No time of 1 weighs less, for a length of 1 or for the shortest step.
const LEAST_UNIT: f64 = (1u64 << 36) as f64;
/// Half the weight of the longer side of a cell. A diagonal gets 99, which is √2 times that.
const SIDE: f64 = 70.0;

/// The steps of one length.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Stride {
    /// Half the weight of a time of 1.
    factor: f64,
    /// Half the weight of its length, plus [`ROUNDER`].
    bias: f64,
}

impl Stride {
    /// No step that may be taken.
    const NONE: Self = Self { factor: 0.0, bias: BLOCKED };
    /// That of a cell to itself.
    const FREE: Self = Self { factor: 0.0, bias: ROUNDER };

    /// The weight of a step, given its time for a length of 1. It is even. From 2⁵³ on it is too
    /// low, and for a blocked cell it is above every label.
    #[inline(always)]
    pub fn weight(self, time: f64) -> i64 {
        2 * ((time * self.factor + self.bias).to_bits() as i64 - ROUNDER.to_bits() as i64)
    }
}

/// The strides of a cell's [block](crate::graph::Block), as vectors.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lanes<S: Simd> {
    pub simd: S,
    pub share_left: f64x4<S>,
    /// For the rows above and below, and for the cell's own.
    factors: [f64x4<S>; 2],
    biases: [f64x4<S>; 2],
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn new(simd: S, scale: &Scale) -> Self {
        let Scale { across, down, diagonal, .. } = *scale;
        let (free, none) = (Stride::FREE, Stride::NONE);
        Self {
            simd,
            share_left: f64x4::splat(simd, scale.share_left),
            factors: [
                f64x4::load_array(
                    simd,
                    [diagonal.factor, down.factor, diagonal.factor, none.factor],
                ),
                f64x4::load_array(simd, [across.factor, free.factor, across.factor, none.factor]),
            ],
            biases: [
                f64x4::load_array(simd, [diagonal.bias, down.bias, diagonal.bias, none.bias]),
                f64x4::load_array(simd, [across.bias, free.bias, across.bias, none.bias]),
            ],
        }
    }

    /// What [`Stride::weight`] gives for the steps between a cell and one of the rows of its block.
    #[inline(always)]
    pub fn weights(&self, row: usize, times: f64x4<S>) -> i64x4<S> {
        let bits: i64x4<S> = (times * self.factors[row % 2] + self.biases[row % 2]).bitcast();
        let half = bits - ROUNDER.to_bits() as i64;
        half + half
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Scale {
    /// The weight of a time of 1. It is a power of two.
    pub unit: f64,
    /// 1 if a step pays for the cell that it leaves too, and otherwise 0.
    pub share_left: f64,
    pub across: Stride,
    pub down: Stride,
    pub diagonal: Stride,
    /// The least weight of a step across and of one down, and what a diagonal saves on the two.
    least: [i64; 3],
    /// The low bits in which the keys of one bucket differ.
    pub bucket_bits: u32,
}

impl Scale {
    /// A search gives up beyond this weight. That is a time of 2²⁴ at most, which is off by under 0.01.
    pub const MOST: i64 = 1 << 60;

    /// `None` if some step takes no time, or if the times and lengths are too far apart. Unless it
    /// `counts_length`, walks of equal time weigh the same.
    pub fn of(grid: &Grid, counts_length: bool) -> Option<Self> {
        let metric = grid.metric.unwrap_or_else(|| Metric::of_unit_cells(grid.moves));
        let [across, down, diagonal] =
            [Heading::East, Heading::South, Heading::SouthEast].map(|way| metric.length(way));
        let (least_time, shortest) = (grid.least_time.as_f64(), across.min(down));
        let unit = (LEAST_STEP / (least_time * shortest)).max(LEAST_UNIT / shortest.min(1.0));
        if unit > LEAST_STEP * ROUNDER {
            return None;
        }
        let unit = next_power_of_two(unit);

        let (share_left, share) = if metric.mean { (1.0, 0.5) } else { (0.0, 1.0) };
        let (longest, side) = (across.max(down), if counts_length { SIDE } else { 0.0 });
        let stride = |length: f64, on_ground: f64| Stride {
            // A whole factor makes the weights of whole times add up as those do.
            factor: round_up(unit * length * share / 2.0),
            bias: ROUNDER + side * on_ground / longest,
        };
        let corner_to_corner =
            if grid.hexagons.is_some() { across } else { (across * across + down * down).sqrt() };
        let strides =
            [stride(across, across), stride(down, down), stride(diagonal, corner_to_corner)];
        let [east, south, both] = strides.map(|stride| stride.weight(least_time / share));
        let saving = if grid.neighbourhood.has_slants() { (east + south - both).max(0) } else { 0 };

        let span = (grid.world.width() + grid.world.height()) as i64;
        let fits = east.max(south).checked_mul(span).is_some_and(|most| most < 2 * Self::MOST);
        (fits && both < ROUNDER as i64).then(|| Self {
            unit,
            share_left,
            across: strides[0],
            down: strides[1],
            diagonal: if grid.neighbourhood.has_slants() { strides[2] } else { Stride::NONE },
            least: [east, south, saving],
            bucket_bits: east.min(south).ilog2() - u32::from(metric.mean),
        })
    }

    #[inline(always)]
    pub fn stride(&self, heading: Heading) -> Stride {
        match heading {
            Heading::East | Heading::West => self.across,
            Heading::North | Heading::South => self.down,
            _ => self.diagonal,
        }
    }

    /// No walk across so many columns and rows weighs less.
    #[inline(always)]
    pub fn least_weight(&self, columns: u32, rows: u32) -> i64 {
        let [across, down, saving] = self.least;
        let both = select_unpredictable(columns < rows, columns, rows);
        columns as i64 * across + rows as i64 * down - both as i64 * saving
    }

    /// The bucket of a key. One beyond the `limit` goes to a bucket that is never taken.
    #[inline(always)]
    pub fn level_of(&self, key: i64, limit: i64) -> u64 {
        (key as u64 >> self.bucket_bits) + (key > limit) as u64
    }

    /// The even weight of a penalty, which is too low if that is huge.
    pub fn weight_of(&self, time: Weight) -> i64 {
        ((time.as_f64() * self.unit) as i64).min(Self::MOST / 4) & !1
    }

    /// No walk that keeps to a budget of time has a greater label.
    pub fn limit_of(&self, budget: Weight) -> i64 {
        let weight = (budget.as_f64() * self.unit) as i64;
        weight.saturating_add(2 * Self::slack(weight) + 1)
    }

    /// At most so much of a label is not time, but length and rounding.
    #[inline]
    pub fn slack(label: i64) -> i64 {
        label >> 32
    }
}

fn next_power_of_two(number: f64) -> f64 {
    const FRACTION: u64 = (1 << 52) - 1;
    f64::from_bits((number.to_bits() + FRACTION) & !FRACTION)
}

/// Like `ceil`, which is a call on many processors.
fn round_up(number: f64) -> f64 {
    let nearest = number + ROUNDER - ROUNDER;
    if nearest < number { nearest + 1.0 } else { nearest }
}
