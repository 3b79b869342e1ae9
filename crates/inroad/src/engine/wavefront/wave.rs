//! One wave, level by level.
//!
//! Which tile has work cannot be foreseen, so the loops here take the same few steps in every tile
//! of a list and do not branch. The processor then works on several tiles at once.

use fearless_simd::{Simd, prelude::*, u32x8};

use super::dilation;
use super::flood::{self, Border, Flood};
use super::probe::GreedyProbe;
use super::record::Record;
use super::source::{Footprint, TileSource};
use super::straightaway::Straightaway;
use super::tile::{Bits, Columns, Layout, SIDE, any, include, load};
use super::wide_uses::WideUses;
use super::work_list::{ACTIVE, FLOODED, HAS_GOAL, ListMemory, Lists, NOTIFIED, PACKED, Unseen};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::Awaited;

/// The strides of a flood in one visit: beside the walls that were just cleared, and further on.
const STRIDES: (usize, usize) = (1, 3);
/// Every so many levels, the tiles that gain nothing leave the active list.
const PRUNE_INTERVAL: u32 = 32;
/// A level that has taken this many visits for each tile that it began in is worth a [`GreedyProbe`].
const PROBE_AFTER: usize = 24;
/// Once one in so many tiles is packed, the rest are too: the map is much faster to read in order.
const PACK_ALL_AFTER: usize = 6;

/// Where a wave begins, and when it ends.
#[derive(Debug, Clone, Copy)]
pub(super) struct Request<'m> {
    pub sources: &'m [Cell],
    pub goals: &'m [&'m [Cell]],
    pub last_level: u32,
    /// If not, it ends soon after it meets a goal; if so, a whole level later.
    pub one_more_level: bool,
    /// How many binary digits of each cell's level to keep.
    pub digits: usize,
    /// It also ends with the level in which it has seen all of these.
    pub awaited: Awaited<'m>,
}

/// Runs a wave. Returns the first goal cell that it met, with its level.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn run<S: Simd, const TRACE: bool>(
    simd: S,
    meter: &mut Meter,
    (record, memory): (&mut Record, &mut ListMemory),
    map: &TileSource,
    request: &Request,
) -> Result<Option<(Cell, u32)>, Stop> {
    let layout = Layout::of(map.grid);
    record.reset(meter, layout, TRACE)?;
    let Record { seen, steps, digits, groups, .. } = record;
    let (lists, unseen) = memory.open(meter, layout, request.sources, request.goals)?;
    let offsets = layout.offsets();
    let mut wave = Wave::<S, TRACE> {
        simd,
        map,
        layout,
        seen: &mut seen.plane_mut()[..layout.len()],
        steps: &mut steps.tiles_mut()[..if TRACE { layout.len() } else { 0 }],
        groups,
        lists,
        unseen,
        met: None,
        offsets: &offsets,
    };
    // The sources are the first seeds. They must leave the open cells, which seeds otherwise never are.
    for position in 0..wave.lists.round.len {
        let tile = wave.lists.round.tiles[position] as usize;
        wave.pack(tile);
        let open = &mut wave.unseen.open[tile];
        (load(simd, open) & !load(simd, &wave.lists.seeds[position])).store_array(open);
    }
    let (target, mut wide_uses) =
        ((!request.one_more_level).then(|| request.goals[0][0]), WideUses::default());
    // Each pass floods one level from its seeds, and then finds the seeds of the next.
    let (mut met, mut last_level, mut awaited) = (None, request.last_level, request.awaited);
    for level in 0.. {
        let mut ones = digits.ones_of(meter, layout, level, request.digits)?;
        wave.flood(meter, &mut ones, target)?;
        if let (None, Some(cell)) = (met, wave.met) {
            met = Some((cell, level));
            last_level = last_level.min(level + u32::from(request.one_more_level));
        }
        let is_seen = |cell| {
            let (tile, column, row) = layout.locate(cell);
            wave.seen[tile][column] >> row & 1 == 1
        };
        if level == last_level || awaited.are_settled(is_seen) {
            break;
        }
        let prunes = level % PRUNE_INTERVAL == PRUNE_INTERVAL - 1;
        match (map.footprint == Footprint::TwoByTwo, map.has_diagonals && !TRACE) {
            (false, false) => wave.advance::<false, false>(prunes),
            (false, true) => wave.advance::<false, true>(prunes),
            (true, false) => wave.advance::<true, false>(prunes),
            (true, true) => wave.advance::<true, true>(prunes),
        }
        if map.footprint == Footprint::Any {
            wave.clear_around_aims(meter, &mut wide_uses)?;
        }
        if wave.lists.round.len == 0 {
            break;
        }
    }
    Ok(met)
}

struct Wave<'w, S: Simd, const TRACE: bool> {
    simd: S,
    map: &'w TileSource<'w>,
    layout: Layout,
    seen: &'w mut [Columns],
    steps: &'w mut [[Columns; 4]],
    groups: &'w mut Vec<u32>,
    lists: Lists<'w>,
    unseen: Unseen<'w>,
    met: Option<Cell>,
    offsets: &'w [[u32; 8]; 32],
}

impl<S: Simd, const TRACE: bool> Wave<'_, S, TRACE> {
    /// A wave that is traced must have none.
    #[inline(always)]
    fn has_diagonals(&self) -> bool {
        !TRACE && self.map.has_diagonals
    }

    /// A tile, the four beside it, and the four at its corners.
    #[inline(always)]
    fn around(&self, tile: usize) -> [usize; 9] {
        let (above, below) = (tile - self.layout.columns, tile + self.layout.columns);
        [tile, tile - 1, tile + 1, above, below, above - 1, below - 1, above + 1, below + 1]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(&mut self, tile: usize) {
        if self.pack_group(tile - tile % Layout::GROUP)
            && self.groups.len() == self.layout.len() / Layout::GROUP / PACK_ALL_AFTER
        {
            for first in self.layout.groups_on_map(self.map.grid) {
                self.pack_group(first);
            }
        }
    }

    /// Returns whether it was still to be packed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack_group(&mut self, first: usize) -> bool {
        if self.lists.flags[first] & PACKED != 0 {
            return false;
        }
        self.lists.flags[first] |= PACKED;
        self.groups.push(first as u32);
        let (group, corner) = (first..first + Layout::GROUP, self.layout.corner(first));
        if TRACE {
            self.steps[group.clone()].fill(Default::default());
        }
        let unseen = Unseen {
            open: &mut self.unseen.open[group.clone()],
            walls: &mut self.unseen.walls[group.clone()],
            open_rows: &mut self.unseen.open_rows[group],
        };
        self.map.pack(self.simd, corner, unseen);
        true
    }

    /// Reaches the seeds, and all that can be walked to from them. With a `target`, it stops once it
    /// has met a goal.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn flood(
        &mut self,
        meter: &mut Meter,
        digits: &mut [&mut [Columns]],
        target: Option<Cell>,
    ) -> Result<(), Stop> {
        let seeded = self.lists.round.len;
        meter.tick(seeded as u64)?;
        self.mark_seeds(digits);
        let (mut probe, mut visits) =
            (target.map(|target| GreedyProbe::new(self.layout, target)), 0);
        while target.is_none() || self.met.is_none() {
            if let Some(greedy) = probe.as_mut().filter(|_| visits > PROBE_AFTER * seeded) {
                let round = &mut self.lists.round;
                let goes_on;
                (round.len, goes_on) = greedy.choose(meter, round.tiles, round.len)?;
                probe.take_if(|_| !goes_on);
            }
            let count = self.lists.round.len;
            if count == 0 {
                break;
            }
            let lone = self.lists.round.tiles[0] as usize;
            for position in 0..count {
                let tile = self.lists.round.tiles[position] as usize;
                if visits == 0 {
                    self.spread::<{ STRIDES.0 }>(tile, digits);
                } else {
                    self.spread::<{ STRIDES.1 }>(tile, digits);
                }
            }
            for position in 0..count {
                self.notify(self.lists.round.tiles[position] as usize);
            }
            if self.has_diagonals() {
                self.step_diagonally(digits);
            } else {
                self.queue_next_round();
            }
            visits += count;
            // One tile that leads to just one other may be the start of a straightaway.
            if (count, self.lists.round.len) == (1, 1) && !self.has_diagonals() {
                meter.tick(self.follow(lone, digits))?;
            }
            meter.tick(count as u64)?;
        }
        Ok(())
    }

    /// Sees the seeds, and keeps in the round those tiles from which a flood may go on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_seeds(&mut self, digits: &mut [&mut [Columns]]) {
        for position in 0..std::mem::take(&mut self.lists.round.len) {
            let tile = self.lists.round.tiles[position] as usize;
            let seeds = load(self.simd, &self.lists.seeds[position]);
            include(&mut self.seen[tile], seeds);
            for digit in &mut *digits {
                include(&mut digit[tile], seeds);
            }
            let flags = self.lists.flags[tile];
            self.lists.round.push_if(tile, flags & (NOTIFIED | FLOODED) != NOTIFIED | FLOODED);
        }
    }

    /// Floods a tile a few steps further.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn spread<const STRIDES: usize>(&mut self, tile: usize, digits: &mut [&mut [Columns]]) {
        let simd = self.simd;
        let [[_, north, _], [west, before, east], [_, south, _]] =
            self.layout.block(self.seen, tile);
        let before = load(simd, before);
        let mut flood = Flood::<S, TRACE>::new(before, load(simd, &self.unseen.open[tile]));
        let border = Border {
            west: west[SIDE - 1],
            east: east[0],
            north: load(simd, north),
            south: load(simd, south),
        };
        flood.enter(border, self.unseen.open_rows[tile]);
        for _ in 0..STRIDES {
            flood.stride();
        }
        flood.seen.store_array(&mut self.seen[tile]);
        (flood.room ^ flood.seen).store_array(&mut self.unseen.open[tile]);
        self.lists.queued[tile] = 0;
        if TRACE {
            for heading in 0..4 {
                include(&mut self.steps[tile][heading], flood.steps[heading]);
            }
        }
        for digit in digits {
            include(&mut digit[tile], flood.seen ^ before);
        }
    }

    /// A bit for each of the first five tiles [around](Self::around) one, in which a seen cell of
    /// that one touches an open cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn exits(&self, tile: usize) -> u32 {
        let (simd, edges, last) = (self.simd, &self.seen[tile], SIDE - 1);
        let [[_, north, _], [west, here, east], [_, south, _]] =
            self.layout.block(self.unseen.open, tile);
        let seen = load(simd, edges);
        u32::from(any(flood::beside(seen) & load(simd, here)))
            | u32::from(edges[0] & west[last] != 0) << 1
            | u32::from(edges[last] & east[0] != 0) << 2
            | u32::from(any(seen << last as u32 & load(simd, north))) << 3
            | u32::from(any(seen >> last as u32 & load(simd, south))) << 4
    }

    /// Makes the next round of the exits of this one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn queue_next_round(&mut self) {
        let mut count = 0;
        for &tile in self.lists.round.as_slice() {
            let exits = self.exits(tile as usize);
            let tiles = u32x8::load_array_ref(self.simd, &self.offsets[exits as usize]) + tile;
            tiles.store_slice(&mut self.lists.candidates[count..][..8]);
            count += exits.count_ones() as usize;
        }
        self.lists.round.len = 0;
        for &tile in &self.lists.candidates[..count] {
            self.lists.round.enqueue(tile as usize, self.lists.queued);
        }
    }

    /// Takes one step in all eight directions from the tiles of this round, and makes the next round
    /// of the tiles that gain by it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step_diagonally(&mut self, digits: &mut [&mut [Columns]]) {
        let count = std::mem::take(&mut self.lists.round.len);
        self.lists.candidates[..count].copy_from_slice(&self.lists.round.tiles[..count]);
        for position in 0..count {
            for tile in self.around(self.lists.candidates[position] as usize) {
                let near =
                    dilation::by_square::<S, false>(self.simd, self.layout.block(self.seen, tile));
                let open = load(self.simd, &self.unseen.open[tile]);
                if any(near & open) {
                    (open & !near).store_array(&mut self.unseen.open[tile]);
                    include(&mut self.seen[tile], near & open);
                    for digit in &mut *digits {
                        include(&mut digit[tile], near & open);
                    }
                    self.lists.round.enqueue(tile, self.lists.queued);
                }
            }
        }
    }

    /// Follows a [`Straightaway`] that leads from a tile into the only one of the round, and leaves its
    /// last tile in the round instead. Returns how many it passed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow(&mut self, from: usize, digits: &mut [&mut [Columns]]) -> u64 {
        let (simd, first) = (self.simd, self.lists.round.tiles[0] as usize);
        let Some(side) = self.around(from)[1..5].iter().position(|&next| next == first) else {
            return 0;
        };
        let heading = [Heading::West, Heading::East, Heading::North, Heading::South][side];
        let straightaway =
            Straightaway::new(simd, heading, &self.seen[from], &self.unseen.open[first]);
        let (mut last, mut next, mut passed) = (first, first, 0);
        while straightaway.crosses(load(simd, &self.unseen.open[next])) {
            let open = &mut self.unseen.open[next];
            (load(simd, open) ^ straightaway.cells).store_array(open);
            include(&mut self.seen[next], straightaway.cells);
            if TRACE {
                include(&mut self.steps[next][heading as usize], straightaway.cells);
            }
            for digit in &mut *digits {
                include(&mut digit[next], straightaway.cells);
            }
            self.notify(next);
            (last, next, passed) = (next, (next + first).wrapping_sub(from), passed + 1);
            if straightaway.is_on_edge && self.exits(last) != 2 << side {
                break;
            }
        }
        (self.lists.queued[first], self.lists.round.len) = (0, 0);
        self.lists.round.enqueue(last, self.lists.queued);
        passed
    }

    /// Looks for a goal in a tile, and activates those that are within one use of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn notify(&mut self, tile: usize) {
        if self.lists.flags[tile] & NOTIFIED != 0 {
            return;
        } else if self.lists.flags[tile] & HAS_GOAL == 0 {
            self.lists.flags[tile] |= NOTIFIED;
        } else if self.met.is_none() {
            self.met = self.lists.goals.among(self.layout, tile, &self.seen[tile]);
        }
        let beside = if self.has_diagonals() { 9 } else { 5 };
        let count = if self.map.footprint == Footprint::TwoByTwo { 9 } else { beside };
        for &neighbour in &self.around(tile)[..count] {
            if self.lists.flags[neighbour] & ACTIVE == 0 {
                self.lists.flags[neighbour] |= ACTIVE;
                self.lists.active.push_if(neighbour, true);
                self.pack(neighbour);
            }
        }
        let mut open = Bits::splat(self.simd, 0);
        for &neighbour in &self.around(tile)[..beside] {
            open |= load(self.simd, &self.unseen.open[neighbour]);
        }
        self.lists.flags[tile] |= if any(open) { 0 } else { FLOODED };
    }

    /// Makes seeds of the walls that one use reaches from the cells seen. If it `prunes`, a tile that
    /// gains nothing is inactive until a neighbour is visited again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance<const WIDE: bool, const DIAGONALS: bool>(&mut self, prunes: bool) {
        for position in 0..std::mem::take(&mut self.lists.active.len) {
            let tile = self.lists.active.tiles[position] as usize;
            let walls = load(self.simd, &self.unseen.walls[tile]);
            let seen = self.layout.block(self.seen, tile);
            let seeds = walls
                & if DIAGONALS {
                    dilation::by_square::<S, WIDE>(self.simd, seen)
                } else if WIDE {
                    dilation::by_two_by_two(self.simd, seen)
                } else {
                    dilation::by_one_cell(self.simd, seen)
                };
            let (grows, unfinished) = (any(seeds), any(walls ^ seeds));
            (walls ^ seeds).store_array(&mut self.unseen.walls[tile]);
            self.lists.seed_if(tile, seeds.to_array(), grows);
            if prunes && !grows && unfinished {
                self.lists.flags[tile] &= !ACTIVE;
                for neighbour in self.around(tile) {
                    self.lists.flags[neighbour] &= !NOTIFIED;
                }
            } else {
                self.lists.active.push_if(tile, unfinished);
            }
        }
    }

    /// Takes the seeds as aims, and puts the walls that they clear in their place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn clear_around_aims(
        &mut self,
        meter: &mut Meter,
        wide_uses: &mut WideUses,
    ) -> Result<(), Stop> {
        let mut aims = meter.scoped(|meter| meter.with_capacity(self.lists.round.len))?;
        for position in 0..std::mem::take(&mut self.lists.round.len) {
            let corner = self.layout.corner(self.lists.round.tiles[position] as usize);
            aims.push((corner, self.lists.seeds[position]));
        }
        for (corner, pair) in wide_uses.cleared(self.simd, meter, self.map.grid, &aims)? {
            for (tile, cleared) in (self.layout.locate(corner).0..).zip(pair) {
                self.pack(tile);
                let seeds = load(self.simd, &cleared) & !load(self.simd, &self.seen[tile]);
                let walls = &mut self.unseen.walls[tile];
                (load(self.simd, walls) & !seeds).store_array(walls);
                self.lists.seed_if(tile, seeds.to_array(), any(seeds));
            }
        }
        Ok(())
    }
}
