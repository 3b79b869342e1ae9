//! The work lists of a wave, and the cells that it has yet to see.

use rustc_hash::FxHashMap;

use super::tile::{Columns, Layout, Planes, first_cell};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

/// Its cells are in [`Unseen`]. Only the first tile of a [group](Layout::GROUP) has this flag.
pub(super) const PACKED: u8 = 1;
/// The next level may reach some of its walls, or it has none left: either way, it need not be listed.
pub(super) const ACTIVE: u8 = 2;
/// It has no goal, and its neighbours are packed and active, so a visit need not look at them.
pub(super) const NOTIFIED: u8 = 4;
pub(super) const HAS_GOAL: u8 = 8;
/// Neither it nor a tile beside it has an open cell left.
pub(super) const FLOODED: u8 = 16;

/// The tiles between two planes, so that they do not compete for the same place in the cache.
const PADDING: usize = 22;

/// Tiles in no order, with room for all, so that adding one needs no branch.
#[derive(Debug)]
pub(super) struct List<'a> {
    pub tiles: &'a mut [u32],
    pub len: usize,
}

impl List<'_> {
    #[inline(always)]
    pub fn as_slice(&self) -> &[u32] {
        &self.tiles[..self.len]
    }

    #[inline(always)]
    pub fn push_if(&mut self, tile: usize, wanted: bool) {
        self.tiles[self.len] = tile as u32;
        self.len += usize::from(wanted);
    }

    /// Adds a tile unless it is `queued` already, which it is afterwards.
    #[inline(always)]
    pub fn enqueue(&mut self, tile: usize, queued: &mut [u8]) {
        self.push_if(tile, std::mem::replace(&mut queued[tile], 1) == 0);
    }
}

/// The cells of packed tiles that are not seen yet. What other tiles hold is never read.
#[derive(Debug)]
pub(super) struct Unseen<'a> {
    pub open: &'a mut [Columns],
    /// Those that some tool changes.
    pub walls: &'a mut [Columns],
    /// A bit for each row of a tile that was all open at first.
    pub open_rows: &'a mut [u16],
}

/// The memory behind the lists, kept between waves.
#[derive(Debug, Default)]
pub(super) struct ListMemory {
    flags: Vec<u8>,
    queued: Vec<u8>,
    lists: [Vec<u32>; 2],
    candidates: Vec<u32>,
    /// The seeds and the two planes of [`Unseen`].
    planes: Planes<1>,
    open_rows: Vec<u16>,
    goals: TileSet,
}

/// The lists of one wave.
#[derive(Debug)]
pub(super) struct Lists<'a> {
    pub flags: &'a mut [u8],
    /// For each tile, 1 if it waits for a visit.
    pub queued: &'a mut [u8],
    /// To be visited in this round.
    pub round: List<'a>,
    /// Room for the tiles of the next round, before duplicates are dropped.
    pub candidates: &'a mut [u32],
    /// For each tile of a level's first round, the cells in which the level begins.
    pub seeds: &'a mut [Columns],
    /// To be looked at for the next level.
    pub active: List<'a>,
    pub goals: &'a TileSet,
}

impl Lists<'_> {
    #[inline(always)]
    pub fn seed_if(&mut self, tile: usize, cells: Columns, wanted: bool) {
        self.seeds[self.round.len] = cells;
        self.round.push_if(tile, wanted);
    }
}

impl ListMemory {
    /// Empty lists, but for the `sources` as seeds.
    #[inline(always)]
    pub fn open(
        &mut self,
        meter: &mut Meter,
        layout: Layout,
        sources: &[Cell],
        goals: &[&[Cell]],
    ) -> Result<(Lists<'_>, Unseen<'_>), Stop> {
        let (tiles, starts) = (layout.len(), self.reset(meter, layout, sources, goals)?);
        // With one length for all, one check of a tile's number serves them all.
        let [round, active] = &mut self.lists;
        let (seeds, rest) = self.planes.plane_mut().split_at_mut(tiles + PADDING);
        let (open, walls) = rest.split_at_mut(tiles + PADDING);
        let mut lists = Lists {
            flags: &mut self.flags[..tiles],
            queued: &mut self.queued[..tiles],
            round: List { tiles: &mut round[..tiles], len: 0 },
            candidates: &mut self.candidates,
            seeds: &mut seeds[..tiles],
            active: List { tiles: &mut active[..tiles], len: 0 },
            goals: &self.goals,
        };
        starts.into_iter().for_each(
            #[inline(always)]
            |(tile, cells)| lists.seed_if(tile, cells, true),
        );
        let (open, walls) = (&mut open[..tiles], &mut walls[..tiles]);
        Ok((lists, Unseen { open, walls, open_rows: &mut self.open_rows[..tiles] }))
    }

    /// Makes room and clears the flags. Returns the sources by tile, in order.
    fn reset(
        &mut self,
        meter: &mut Meter,
        layout: Layout,
        sources: &[Cell],
        goals: &[&[Cell]],
    ) -> Result<Vec<(usize, Columns)>, Stop> {
        let tiles = layout.len();
        for bytes in [&mut self.flags, &mut self.queued] {
            bytes.clear();
            meter.reserve(bytes, tiles)?;
            bytes.resize(tiles, 0);
        }
        for list in self.lists.iter_mut().filter(|list| list.len() < tiles) {
            *list = meter.zeroed(tiles)?;
        }
        if self.open_rows.len() < tiles {
            self.candidates = meter.zeroed(5 * tiles)?;
            self.open_rows = meter.zeroed(tiles)?;
        }
        self.planes.provide(meter, 3 * (tiles + PADDING))?;
        self.goals.0.clear();
        goals.iter().try_for_each(|cells| self.goals.add(meter, layout, cells))?;
        self.goals.0.keys().for_each(|&tile| self.flags[tile] |= HAS_GOAL);

        let mut by_tile = TileSet::default();
        by_tile.add(meter, layout, sources)?;
        let mut starts = meter.with_capacity(by_tile.0.len())?;
        starts.extend(by_tile.0);
        starts.sort_unstable_by_key(|&(tile, _)| tile);
        Ok(starts)
    }
}

/// Some cells, by tile.
#[derive(Debug, Default)]
pub(super) struct TileSet(FxHashMap<usize, Columns>);

impl TileSet {
    fn add(&mut self, meter: &mut Meter, layout: Layout, cells: &[Cell]) -> Result<(), Stop> {
        for &cell in cells {
            let (tile, column, row) = layout.locate(cell);
            meter.reserve_entry(&mut self.0)?;
            self.0.entry(tile).or_default()[column] |= 1 << row;
        }
        Ok(())
    }

    /// The first of some cells of a tile that is a goal.
    #[cold]
    pub fn among(&self, layout: Layout, tile: usize, cells: &Columns) -> Option<Cell> {
        let goals = self.0.get(&tile)?;
        first_cell(layout.corner(tile), std::array::from_fn(|column| goals[column] & cells[column]))
    }
}
