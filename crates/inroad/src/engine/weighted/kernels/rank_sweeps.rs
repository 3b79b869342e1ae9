//! Ranks the cells of a field by sweeps over square tiles, a row at a time.
//!
//! **Why it is exact.** As in [`sweeps`](super::sweeps), each rank is always that of some chain of
//! tight steps, and the search ends only when no such step lowers any.

use fearless_simd::{Simd, prelude::*, u8x16, u16x16};

use super::parents::{Parents, Rank, Root};
use super::tiles::{PRICE_OF_VISIT, Queue, SIDE};
use crate::model::{Heading, Stop};
use crate::platform::prefetch;
use crate::runtime::Meter;

const NONE: u16 = <u16 as Rank>::NONE;

/// The ranks by the indices of `parents`, unless they are too large or it gives up. Each of the
/// first `STEPS` headings adds `step`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn ranks<S: Simd, const STEPS: usize>(
    simd: S,
    meter: &mut Meter,
    (parents, (columns, rows)): (&Parents, (usize, usize)),
    roots: &[Root],
    step: u16,
) -> Result<Option<Vec<u16>>, Stop> {
    let stride = parents.stride;
    let mut ranks = meter.filled(parents.bits.len(), NONE)?;
    let mut queue = Queue::new(meter, columns * rows)?;
    for &Root { cell, rank } in roots {
        let Some(rank) = u16::try_from(rank).ok().filter(|&rank| rank < NONE) else {
            return Ok(None);
        };
        ranks[parents.index(cell)] = rank;
        queue.offer(meter, cell.y as usize / SIDE * columns + cell.x as usize / SIDE, 0)?;
    }
    let corner = |tile: usize| tile / columns * SIDE * stride + tile % columns * SIDE;
    let (mut tile, mut visits) = (Tile::<STEPS>::new(), 0);
    while let Some((number, _)) = queue.pop() {
        for row in
            queue.peek().iter().flat_map(|&next| (corner(next)..).step_by(stride).take(SIDE + 2))
        {
            prefetch(&ranks, row + SIDE / 2);
            prefetch(&parents.bits, row + SIDE / 2);
        }
        let (framed, bits) = (&mut ranks[corner(number)..], &parents.bits[corner(number)..]);
        tile.load(simd, framed, bits, stride);
        let mut sweeps = 0;
        while tile.sweep::<S, true>(simd, step) && tile.sweep::<S, false>(simd, step) {
            sweeps += 2;
        }
        let greatest = tile.store(simd, framed, stride);
        visits += 1;
        let offers = tile.offers(simd, bits, stride, step);
        for &heading in &Heading::COMPASS[..STEPS] {
            let offer = offers[heading as usize];
            if offer < NONE {
                let offset = heading.offset(columns);
                // The numbers of sources say nothing of the order, so those spread breadth-first.
                let turn = if step == 0 { visits } else { offer.into() };
                queue.offer(meter, number.wrapping_add_signed(offset), turn)?;
            }
        }
        meter.tick(2 * (PRICE_OF_VISIT + sweeps))?;
        if !queue.count_visit(sweeps) || greatest.plus(step) == NONE {
            return Ok(None);
        }
    }
    Ok(Some(ranks))
}

/// A tile while it is swept, with the ranks of the cells that frame it.
#[repr(align(64))]
struct Tile<const STEPS: usize> {
    /// The tile's own begin at `FIRST`, so that they are aligned.
    ranks: [[u16; 3 * SIDE]; SIDE + 2],
    /// For each row and heading, all ones where no parent lies that way.
    barred: [[[u16; SIDE]; STEPS]; SIDE],
}

const FIRST: usize = SIDE;
const LAST: usize = FIRST + SIDE - 1;

/// Three rows, each moved one cell west, not at all, and east.
type Surroundings<S> = [[u16x16<S>; 3]; 3];

impl<const STEPS: usize> Tile<STEPS> {
    fn new() -> Self {
        Self { ranks: [[0; _]; _], barred: [[[0; _]; _]; _] }
    }

    /// The ranks of a row's neighbours to the west, its own, and those to the east.
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, y: usize) -> [u16x16<S>; 3] {
        around(simd, &self.ranks[y][FIRST - 1..])
    }

    /// Reads the cells that begin at the top left of the frame.
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, framed: &[u16], bits: &[u8], stride: usize) {
        for (y, ranks) in self.ranks.iter_mut().enumerate() {
            let row = &framed[y * stride..][..SIDE + 2];
            u16x16::from_slice(simd, &row[1..=SIDE]).store_slice(&mut ranks[FIRST..=LAST]);
            (ranks[FIRST - 1], ranks[LAST + 1]) = (row[0], row[SIDE + 1]);
        }
        for (y, barred) in self.barred.iter_mut().enumerate() {
            let bits = widened(simd, &bits[(y + 1) * stride + 1..]);
            for &heading in &Heading::COMPASS[..STEPS] {
                barrier(bits, heading).store_array(&mut barred[heading as usize]);
            }
        }
    }

    /// Tries a step into each cell from each parent, row by row. Returns whether any rank fell.
    #[inline(always)]
    fn sweep<S: Simd, const DOWNWARD: bool>(&mut self, simd: S, step: u16) -> bool {
        let nth = |turn: usize| if DOWNWARD { turn } else { SIDE + 1 - turn };
        let (mut before, mut here) = (self.row(simd, nth(0)), self.row(simd, nth(1)));
        let (mut changes, step) = (u16x16::splat(simd, 0), u16x16::splat(simd, step));
        // The row just swept comes last, so that the others need not wait for it.
        let behind = if DOWNWARD { Heading::North } else { Heading::South };
        for turn in 1..=SIDE {
            let (y, after) = (nth(turn), self.row(simd, nth(turn + 1)));
            let rows: Surroundings<S> =
                if DOWNWARD { [before, here, after] } else { [after, here, before] };
            let barred = &self.barred[y - 1];
            let mut least = u16x16::splat(simd, NONE);
            for &heading in &Heading::COMPASS[..STEPS] {
                if heading != behind {
                    least = least.min(offered(&rows, barred, heading));
                }
            }
            least = least.min(offered(&rows, barred, behind));
            let lowered = here[1].min(least.saturating_add(step));
            lowered.store_slice(&mut self.ranks[y][FIRST..=LAST]);
            changes |= lowered ^ here[1];
            (before, here) = ([here[0], lowered, here[2]], after);
        }
        changes.simd_eq(0).any_false()
    }

    /// Writes the ranks back, and returns the greatest.
    #[inline(always)]
    fn store<S: Simd>(&self, simd: S, framed: &mut [u16], stride: usize) -> u16 {
        // One more turns no rank into zero.
        let mut greatest = u16x16::splat(simd, 1);
        for y in 1..=SIDE {
            let ranks = self.row(simd, y)[1];
            ranks.store_slice(&mut framed[y * stride + 1..][..SIDE]);
            greatest = greatest.max(ranks + 1);
        }
        greatest.reduce_max() - 1
    }

    /// For each heading, the least rank to which a step out lowers a cell of the tile that lies that
    /// way; or none.
    #[inline(always)]
    fn offers<S: Simd>(&self, simd: S, bits: &[u8], stride: usize, step: u16) -> [u16; STEPS] {
        use Heading::*;
        let mut offers = [NONE; STEPS];
        for (side, inner, outer, ways) in [
            (North, 1, 0, [SouthWest, South, SouthEast]),
            (South, SIDE, SIDE + 1, [NorthWest, North, NorthEast]),
        ] {
            let frame = (self.row(simd, outer)[1], widened(simd, &bits[outer * stride + 1..]));
            offers[side as usize] = Self::least_offer(self.row(simd, inner), frame, ways, step);
        }
        for (side, inner, outer, ways) in [
            (West, 1, 0, [NorthEast, East, SouthEast]),
            (East, SIDE, SIDE + 1, [NorthWest, West, SouthWest]),
        ] {
            let (mut edge, mut ranks, mut parents) = ([0; SIDE + 2], [0; SIDE + 2], [0; SIDE + 2]);
            for y in 0..SIDE + 2 {
                (edge[y], ranks[y]) =
                    (self.ranks[y][FIRST - 1 + inner], self.ranks[y][FIRST - 1 + outer]);
                parents[y] = bits[y * stride + outer];
            }
            let frame = (around(simd, &ranks)[1], widened(simd, &parents[1..]));
            offers[side as usize] = Self::least_offer(around(simd, &edge), frame, ways, step);
        }
        for &corner in &Heading::COMPASS[Heading::SIDES.len()..STEPS] {
            let lines = |change: i32| if change < 0 { (1, 0) } else { (SIDE, SIDE + 1) };
            let ((x, outer_x), (y, outer_y)) = (lines(corner.dx()), lines(corner.dy()));
            let offer = self.ranks[y][FIRST - 1 + x].plus(step);
            let is_child = bits[outer_y * stride + outer_x] >> corner.reversed() as u8 & 1 == 1;
            let is_lower = offer < self.ranks[outer_y][FIRST - 1 + outer_x];
            offers[corner as usize] = if is_child & is_lower { offer } else { NONE };
        }
        offers
    }

    /// The same for one side of the frame, whose cells have their parents these `ways` in the `edge`.
    #[inline(always)]
    fn least_offer<S: Simd>(
        edge: [u16x16<S>; 3],
        (ranks, bits): (u16x16<S>, u16x16<S>),
        ways: [Heading; 3],
        step: u16,
    ) -> u16 {
        let none = u16x16::splat(ranks.simd, NONE);
        let mut least = none;
        for shift in 0..3 {
            if (ways[shift] as usize) < STEPS {
                least = least.min(edge[shift] | barrier(bits, ways[shift]));
            }
        }
        let offers = least.saturating_add(u16x16::splat(ranks.simd, step));
        offers.simd_lt(ranks).select(offers, none).reduce_min()
    }
}

/// The ranks of the parents that lie one way from a row.
#[inline(always)]
fn offered<S: Simd>(rows: &Surroundings<S>, barred: &[[u16; SIDE]], heading: Heading) -> u16x16<S> {
    let ranks = rows[(1 + heading.dy()) as usize][(1 + heading.dx()) as usize];
    ranks | u16x16::load_array_ref(ranks.simd, &barred[heading as usize])
}

#[inline(always)]
fn around<S: Simd>(simd: S, line: &[u16]) -> [u16x16<S>; 3] {
    [
        u16x16::from_slice(simd, &line[..SIDE]),
        u16x16::from_slice(simd, &line[1..][..SIDE]),
        u16x16::from_slice(simd, &line[2..][..SIDE]),
    ]
}

#[inline(always)]
fn widened<S: Simd>(simd: S, bits: &[u8]) -> u16x16<S> {
    let (low, high) = u8x16::from_slice(simd, &bits[..SIDE]).widen();
    low.combine(high)
}

/// All ones for each cell that has no parent that way.
#[inline(always)]
fn barrier<S: Simd>(bits: u16x16<S>, heading: Heading) -> u16x16<S> {
    let (all, none) = (u16x16::splat(bits.simd, u16::MAX), u16x16::splat(bits.simd, 0));
    (bits & (1_u16 << heading as u8)).simd_eq(0).select(all, none)
}
