//! The work lists of a wave.

use rustc_hash::FxHashMap;

use super::tile::{Layout, Planes, Rows};
use crate::search::Meter;
use crate::store::ones;
use crate::{Cell, Stop};

/// The low byte of a tile's flags has a bit for each neighbour that knows that the wave is near.
pub(super) const ANNOUNCED: u16 = 0xff;
pub(super) const PACKED: u16 = 1 << 8;
pub(super) const HAS_GOAL: u16 = 1 << 9;
/// It waits to be flooded.
pub(super) const QUEUED: u16 = 1 << 10;
/// The next level may reach some of its walls, or it has none left: either way, it need not be woken.
pub(super) const AWAKE: u16 = 1 << 11;

/// Tiles in no order, with room for all, so that adding one needs no branch.
#[derive(Debug)]
pub(super) struct List<'a> {
    pub tiles: &'a mut [u32],
    pub len: usize,
}

impl List<'_> {
    #[inline(always)]
    pub fn push_if(&mut self, tile: usize, wanted: bool) {
        self.tiles[self.len] = tile as u32;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(self.tiles[self.len] as usize)
    }
}

/// The memory behind the lists, kept between waves.
#[derive(Debug, Default)]
pub(super) struct Agenda {
    flags: Vec<u16>,
    lists: [Vec<u32>; 4],
    seeds: Planes<1>,
    goals: Goals,
}

/// The lists of one wave.
#[derive(Debug)]
pub(super) struct Lists<'a> {
    pub flags: &'a mut [u16],
    /// To be flooded: those toward the goal, and the others.
    pub ahead: List<'a>,
    pub aside: List<'a>,
    /// To be looked at for the next level.
    pub awake: List<'a>,
    /// The tiles in which the next level begins, and for each of them the cells.
    pub seeded: List<'a>,
    pub seeds: &'a mut [[Rows; 1]],
    pub goals: &'a Goals,
}

impl Lists<'_> {
    #[inline(always)]
    pub fn seed_if(&mut self, tile: usize, cells: Rows, wanted: bool) {
        self.seeds[self.seeded.len] = [cells];
        self.seeded.push_if(tile, wanted);
    }

    #[inline(always)]
    pub fn wake_if(&mut self, tile: usize, wanted: bool) {
        let flags = self.flags[tile];
        self.awake.push_if(tile, wanted & (flags & AWAKE == 0));
        self.flags[tile] = flags | if wanted { AWAKE } else { 0 };
    }
}

impl Agenda {
    /// Empty lists, but for the `sources` as seeds.
    pub fn open(
        &mut self,
        meter: &mut Meter,
        layout: Layout,
        sources: &[Cell],
        goals: &[&[Cell]],
    ) -> Result<Lists<'_>, Stop> {
        self.flags.clear();
        meter.reserve(&mut self.flags, layout.len())?;
        self.flags.resize(layout.len(), 0);
        // A tile that was queued and then flooded as a seed may be queued a second time.
        for list in self.lists.iter_mut().filter(|list| list.len() < 2 * layout.len()) {
            *list = meter.zeroed(2 * layout.len())?;
        }
        self.seeds.provide(meter, layout.len())?;
        let mut starts = Goals::default();
        starts.add(meter, layout, sources)?;
        self.goals.0.clear();
        goals.iter().try_for_each(|cells| self.goals.add(meter, layout, cells))?;
        self.goals.0.keys().for_each(|&tile| self.flags[tile] |= HAS_GOAL);

        let [ahead, aside, awake, seeded] =
            self.lists.each_mut().map(|tiles| List { tiles, len: 0 });
        let (flags, seeds, goals) = (&mut self.flags[..], self.seeds.tiles_mut(), &self.goals);
        let mut lists = Lists { flags, ahead, aside, awake, seeded, seeds, goals };
        for tile in sources.iter().map(|&cell| layout.locate(cell).0) {
            if let Some(cells) = starts.0.remove(&tile) {
                lists.seed_if(tile, cells, true);
            }
        }
        Ok(lists)
    }
}

/// Some cells, by tile.
#[derive(Debug, Default)]
pub(super) struct Goals(FxHashMap<usize, Rows>);

impl Goals {
    fn add(&mut self, meter: &mut Meter, layout: Layout, cells: &[Cell]) -> Result<(), Stop> {
        for &cell in cells {
            let (tile, row, column) = layout.locate(cell);
            meter.reserve_entry(&mut self.0)?;
            self.0.entry(tile).or_default()[row] |= 1 << column;
        }
        Ok(())
    }

    /// The first of some cells of a tile that is a goal.
    #[cold]
    pub fn among(&self, layout: Layout, tile: usize, cells: Rows) -> Option<Cell> {
        let first = |(row, (goals, cells)): (i32, (&u32, u32))| {
            Some((ones((goals & cells).into()).next()?, row))
        };
        let (column, row) = (0..).zip(self.0.get(&tile)?.iter().zip(cells)).find_map(first)?;
        Some(layout.corner(tile).offset(column as i32, row))
    }
}
