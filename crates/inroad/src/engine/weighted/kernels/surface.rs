//! The times of moves over a raster, in forms that compile to vector code: four headings of one cell, or
//! one heading of a row of cells.

use std::array::from_fn;
use std::hint::select_unpredictable;

use fearless_simd::{f64x4, prelude::*};

use super::penalties::near_charged;
use crate::collections::BitSet;
use crate::graph::{Grid, Metric, Slopes, knight_time};
use crate::model::{Cell, CutCorners, Heading, Hexagons, Lengths, Moves, Stop};
use crate::platform::prefetch;
use crate::runtime::Meter;

/// A number for each of the sides, the diagonals, and two groups of knight's moves.
pub(super) type ByHeading = [[f64; 4]; 4];
const SIDES: usize = 0;
const DIAGONALS: usize = 1;

/// The value of a cell that no move enters. Every comparison with it fails.
pub(super) const BLOCKED: f64 = f64::NAN.abs();

/// A map's times, heights and lengths. All that goes by cells is in reading order.
pub(super) struct Surface<'s, T, F> {
    /// Of these, `time` gives the cells' times.
    codes: &'s [T],
    time: F,
    pub width: usize,
    /// How much a step pays of the time of the cell that the search leaves, and of the one it comes to.
    shares: (f64, f64),
    /// Those of each row, or of all.
    lengths: Vec<Lengths>,
    /// It is empty unless the `slopes` count.
    heights: &'s [f64],
    slopes: Slopes,
    /// It is -1 if the traveller goes against the headings, and else 1.
    sense: f64,
    corners: CutCorners,
    hexagons: Option<&'s Hexagons>,
    pub near_charged: Option<BitSet>,
    pub groups: usize,
}

impl<'s, T: Copy, F: Fn(T) -> f64> Surface<'s, T, F> {
    pub fn new(
        meter: &mut Meter,
        grid: &'s Grid,
        backward: bool,
        codes: &'s [T],
        time: F,
    ) -> Result<Self, Stop> {
        let metric = Metric::new(grid.world.rules());
        let topography = grid.topography.as_deref();
        let flat = || vec![Heading::ALL.map(|heading| metric.length(heading))];
        Ok(Self {
            codes,
            time,
            width: grid.world.width(),
            shares: match (metric.mean, backward) {
                (true, _) => (0.5, 0.5),
                (false, false) => (0.0, 1.0),
                (false, true) => (1.0, 0.0),
            },
            lengths: topography.map_or_else(flat, |it| it.lengths.to_vec()),
            heights: topography.map_or(&[], |it| it.heights),
            slopes: topography.map_or(Slopes::LEVEL, |it| it.slopes),
            sense: if backward { -1.0 } else { 1.0 },
            corners: if grid.moves == Moves::Hex { CutCorners::Always } else { grid.corners },
            hexagons: grid.hexagons.as_ref(),
            near_charged: near_charged(meter, grid)?,
            groups: grid.headings().len().div_ceil(4),
        })
    }

    /// How far the moves of so many groups go.
    const fn reach(groups: usize) -> usize {
        groups.div_ceil(2)
    }

    /// Asks for the memory that the moves of a cell will read.
    #[inline(always)]
    pub fn prefetch<const GROUPS: usize>(&self, values: &[f64], index: usize) {
        let reach = Self::reach(GROUPS);
        for row in 0..=2 * reach {
            let near = (index + row * self.width).wrapping_sub(reach * self.width);
            prefetch(values, near);
            prefetch(self.codes, near);
            if !self.heights.is_empty() {
                prefetch(self.heights, near);
            }
        }
    }

    /// Writes what a cell `offers` to each neighbour, and returns a bit for each whose value that would lower.
    /// It gives `None` at the border of the map or near a penalty, where only the grid knows the moves.
    #[inline(always)]
    pub fn offer<S: Simd, const GROUPS: usize>(
        &self,
        simd: S,
        (values, index): (&[f64], usize),
        offers: &mut ByHeading,
    ) -> Option<u16> {
        let (width, reach) = (self.width, Self::reach(GROUPS));
        let (row, column) = (index as u32 / width as u32, index as u32 % width as u32);
        let is_inside = (reach..width.saturating_sub(reach)).contains(&(column as usize));
        if !is_inside || self.near_charged.as_ref().is_some_and(|cells| cells.contains(index)) {
            return None;
        }
        let corner = index.checked_sub(reach * (width + 1))?;
        let around = Around {
            values: Window::new(values, corner, width, reach)?,
            codes: Window::new(self.codes, corner, width, reach)?,
            heights: Window::new(self.heights, corner, width, reach),
            lengths: self.lengths_of(row as usize),
        };
        let mut lower = self.offer_group::<S, SIDES>(simd, &around, offers);
        if GROUPS > 1 {
            lower |= self.offer_group::<S, DIAGONALS>(simd, &around, offers);
        }
        if GROUPS > 2 {
            lower |= self.offer_group::<S, 2>(simd, &around, offers);
            lower |= self.offer_group::<S, 3>(simd, &around, offers);
        }
        let clear = match self.hexagons {
            Some(hexagons) => hexagons.headings(Cell::new(column as i32, row as i32)).into(),
            None => self.clear_ways(simd, &around.values),
        };
        Some(lower & clear)
    }

    /// The same for one group, whatever lies beside the way.
    #[inline(always)]
    fn offer_group<S: Simd, const GROUP: usize>(
        &self,
        simd: S,
        Around { values, codes, heights, lengths }: &Around<T>,
        offers: &mut ByHeading,
    ) -> u16 {
        let lengths = lengths.as_chunks::<4>().0[GROUP];
        let (own, far) = ((self.time)(codes.middle()), codes.group(GROUP).map(&self.time));
        let mut times: [f64; 4] = if GROUP > DIAGONALS {
            // A knight's move crosses a diagonal, and the side before it or the one after.
            let sides = codes.group(SIDES).map(&self.time);
            let diagonals = codes.group(DIAGONALS).map(&self.time);
            from_fn(|way| {
                knight_time([own, far[way]], [sides[(way + GROUP % 2) % 4], diagonals[way]])
            })
        } else {
            far.map(|far| self.step_time(own, far))
        };
        times = from_fn(|way| times[way] * lengths[way]);
        if let Some(heights) = heights {
            let climbs = heights.group(GROUP).map(|far| self.sense * (far - heights.middle()));
            times = self.over_slopes(times, lengths, climbs);
        }
        let offered = f64x4::simd_from(simd, times) + values.middle();
        offers[GROUP] = offered.into();
        let theirs = f64x4::simd_from(simd, values.group(GROUP)).abs();
        (offered.simd_lt(theirs).to_bitmask() as u16) << (4 * GROUP)
    }

    /// A bit for each heading that no blocked cell beside the way rules out.
    #[inline(always)]
    fn clear_ways<S: Simd>(&self, simd: S, values: &Window<f64>) -> u16 {
        let sides = !f64x4::simd_from(simd, values.group(SIDES)).is_nan().to_bitmask() as u16 & 0xf;
        let diagonals =
            !f64x4::simd_from(simd, values.group(DIAGONALS)).is_nan().to_bitmask() as u16;
        let next_sides = (sides >> 1 | sides << 3) & 0xf;
        let corners = match self.corners {
            CutCorners::Always => 0xf,
            CutCorners::One => sides | next_sides,
            CutCorners::Never => sides & next_sides,
        };
        0xf | corners << 4 | (sides & diagonals) << 8 | (next_sides & diagonals) << 12
    }

    /// Appends the times of the cells in a row.
    #[inline(always)]
    pub fn extend_with_row(&self, times: &mut Vec<f64>, y: usize) {
        times.extend(
            self.codes[y * self.width..][..self.width].iter().map(|&code| (self.time)(code)),
        );
    }

    /// Writes the `times` of the steps by which the search comes to some cells of a row, from their neighbours
    /// with one heading. `near` are the times of those cells, the `first` of which has that index.
    #[inline(always)]
    pub fn arrivals(
        &self,
        first: usize,
        heading: Heading,
        [near, far]: [&[f64]; 2],
        times: &mut [f64],
    ) {
        let length = self.lengths_of(first / self.width)[heading as usize];
        for (time, (&near, &far)) in times.iter_mut().zip(near.iter().zip(far)) {
            *time = self.step_time(far, near) * length;
        }
        if !self.heights.is_empty() {
            let far = first.wrapping_add_signed(heading.offset(self.width));
            let heights = self.heights[first..].iter().zip(&self.heights[far..]);
            for (time, (near, far)) in times.iter_mut().zip(heights) {
                [*time] = self.over_slopes([*time], [length], [self.sense * (near - far)]);
            }
        }
    }

    /// What a step pays for each unit of length, by the times of the cells that the search leaves and comes to.
    #[inline(always)]
    fn step_time(&self, left: f64, reached: f64) -> f64 {
        left * self.shares.0 + reached * self.shares.1
    }

    /// A move that is too steep takes for ever.
    #[inline(always)]
    fn over_slopes<const N: usize>(
        &self,
        level: [f64; N],
        lengths: [f64; N],
        climbs: [f64; N],
    ) -> [f64; N] {
        let times = self.slopes.times(level, lengths, climbs);
        from_fn(|at| {
            let is_steep = self.slopes.is_too_steep(lengths[at], climbs[at]);
            select_unpredictable(is_steep, f64::INFINITY, times[at])
        })
    }

    #[inline(always)]
    fn lengths_of(&self, row: usize) -> &Lengths {
        &self.lengths[row.min(self.lengths.len() - 1)]
    }

    /// The times of the steps east from a sample of the cells that are not blocked, and the length of a step.
    pub fn sample(&self, values: &[f64]) -> (Vec<f64>, f64) {
        const SAMPLE: usize = 1021;
        let lengths = &self.lengths[self.lengths.len() / 4];
        let length = lengths[Heading::East as usize].min(lengths[Heading::South as usize]);
        let climb = |index: usize| Some(self.heights.get(index + 1)? - self.heights[index]);
        let time = |index: usize| {
            let level = (self.time)(self.codes[index]) * length;
            self.slopes.time(level, length, climb(index).unwrap_or(0.0))
        };
        let indices = (0..values.len()).step_by((values.len() / SAMPLE) | 1);
        (indices.filter(|&index| !values[index].is_nan()).map(time).collect(), length)
    }
}

/// What the moves of one cell read.
struct Around<'a, T> {
    values: Window<'a, f64>,
    codes: Window<'a, T>,
    heights: Option<Window<'a, f64>>,
    lengths: &'a Lengths,
}

/// The square of cells that lie within `reach` of its middle one.
struct Window<'w, T> {
    rows: [&'w [T]; 5],
    reach: usize,
}

impl<'w, T: Copy> Window<'w, T> {
    /// It gives `None` if the `cells` end too soon.
    #[inline(always)]
    fn new(cells: &'w [T], corner: usize, width: usize, reach: usize) -> Option<Self> {
        let (mut rows, side) = ([&cells[..0]; 5], 2 * reach + 1);
        let mut rest = cells.get(corner..)?;
        for row in &mut rows[..side - 1] {
            let (first, others) = rest.split_at_checked(width)?;
            (*row, rest) = (first.get(..side)?, others);
        }
        rows[side - 1] = rest.get(..side)?;
        Some(Self { rows, reach })
    }

    #[inline(always)]
    fn middle(&self) -> T {
        self.rows[self.reach][self.reach]
    }

    #[inline(always)]
    fn beside(&self, heading: Heading) -> T {
        let reach = self.reach as i32;
        self.rows[(reach + heading.dy()) as usize][(reach + heading.dx()) as usize]
    }

    #[inline(always)]
    fn group(&self, group: usize) -> [T; 4] {
        let [a, b, c, d] = Heading::ALL.as_chunks().0[group];
        [self.beside(a), self.beside(b), self.beside(c), self.beside(d)]
    }
}
