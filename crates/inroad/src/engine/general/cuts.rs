//! A bound on the uses between a position and some sources, from disjoint cuts.
//!
//! A flood from the sources goes as far as it can with no use. Every way out covers a position on its
//! rim, and so clears at least as many cells as the cheapest of those has blocked. All that a use
//! there could change then counts as clear, and the flood goes on to the next cut. No use serves two
//! cuts, so their counts add up. Where doors part rooms, the bound is exact even for a large body.

use rustc_hash::FxHashMap;

use crate::collections::BitSet;
use crate::graph::{Grid, Score};
use crate::model::{Body, Cell, Stop};
use crate::runtime::Meter;
use crate::state::{States, TravellerState};

#[derive(Debug)]
pub(super) struct Cuts {
    /// For each position and hub, how many cuts lie between it and the sources, its own included.
    depths: Vec<u32>,
    /// For each blocked cell, the number from 1 of the cut that has it, or 0.
    cut_of: Vec<u32>,
    /// For each depth, the uses that the cuts up to there take.
    uses: Vec<u32>,
    /// No use takes less effort, or less time.
    cheapest: Score,
    /// For a traveller's changes and a depth, the uses that are still to be made.
    known: FxHashMap<(u32, u32), u32>,
}

impl Cuts {
    pub fn new(
        meter: &mut Meter,
        grid: &Grid,
        sources: &[Cell],
        backward: bool,
    ) -> Result<Self, Stop> {
        let cheapest = grid
            .tools
            .iter()
            .map(|tool| tool.cost())
            .reduce(|a, b| Score { effort: a.effort.min(b.effort), time: a.time.min(b.time) });
        let mut cuts = Self {
            depths: meter.zeroed(grid.nodes())?,
            cut_of: meter.zeroed(grid.area())?,
            uses: vec![0],
            cheapest: cheapest.unwrap_or_default(),
            known: FxHashMap::default(),
        };
        let (mut seen, mut pending) = (BitSet::new(meter, grid.nodes())?, Vec::new());
        for &cell in sources.iter().filter(|&&cell| grid.may_fit(cell)) {
            seen.insert(grid.index(cell));
            meter.push(&mut pending, cell)?;
        }
        let mut rim = Vec::new();
        while !pending.is_empty() {
            while let Some(position) = pending.pop() {
                meter.tick(4 + 4 * u64::from(grid.body.area()))?;
                if cuts.blocked_under(grid, position).next().is_some() {
                    meter.push(&mut rim, position)?;
                    continue;
                }
                cuts.depths[grid.index(position)] = cuts.uses.len() as u32 - 1;
                grid.for_each_edge_of_body(position, backward, |edge| {
                    let is_new = seen.insert(grid.index(edge.end()));
                    if is_new { meter.push(&mut pending, edge.end()) } else { Ok(()) }
                })?;
            }
            cuts.add(meter, grid, &rim)?;
            std::mem::swap(&mut pending, &mut rim);
        }
        Ok(cuts)
    }

    /// The cells of a position that are blocked, and in no cut so far.
    fn blocked_under(&self, grid: &Grid, position: Cell) -> impl Iterator<Item = Cell> {
        let is_blocked =
            |&cell: &Cell| grid.terrain(cell).tools != 0 && self.cut_of[grid.index(cell)] == 0;
        grid.body.covered(position).filter(is_blocked)
    }

    /// Makes a cut of the positions on the rim of the flood.
    fn add(&mut self, meter: &mut Meter, grid: &Grid, rim: &[Cell]) -> Result<(), Stop> {
        let widest = grid
            .tools
            .iter()
            .fold((1, 1), |(width, height), tool| (tool.width.max(width), tool.height.max(height)));
        let fewest = rim.iter().map(|&position| self.blocked_under(grid, position).count()).min();
        let uses = (fewest.unwrap_or(0) as u32).div_ceil((widest.0 * widest.1) as u32);
        let (cut, before) = (self.uses.len() as u32, self.uses[self.uses.len() - 1]);
        meter.push(&mut self.uses, before + uses)?;
        // All that shares a footprint with a cell of a position.
        let (across, down) = (widest.0 - 1, widest.1 - 1);
        let around = Body(grid.body.0 + 2 * across as u32, grid.body.1 + 2 * down as u32);
        for &position in rim {
            meter.tick(around.area().into())?;
            for cell in around.covered(position.offset(-across, -down)) {
                if grid.terrain(cell).tools != 0 && self.cut_of[grid.index(cell)] == 0 {
                    self.cut_of[grid.index(cell)] = cut;
                }
            }
        }
        Ok(())
    }

    /// The least that the uses take between the sources and a position, on the map as it was.
    pub fn all_before(&self, index: usize) -> Score {
        self.cost(self.uses[self.depths[index] as usize])
    }

    /// The same, less what a traveller has cleared of each cut.
    #[inline]
    pub fn ahead(
        &mut self,
        meter: &mut Meter,
        states: &States,
        traveller: TravellerState,
        index: usize,
    ) -> Result<Score, Stop> {
        let depth = self.depths[index];
        if let Some(&uses) = self.known.get(&(traveller.changes, depth)) {
            return Ok(self.cost(uses));
        }
        let mut cleared = states.changed_cells(traveller);
        meter.tick(8 + 2 * cleared.len() as u64)?;
        cleared.iter_mut().for_each(|cell| *cell = self.cut_of[*cell as usize]);
        cleared.retain(|cut| (1..=depth).contains(cut));
        cleared.sort_unstable();
        let saved = cleared.chunk_by(u32::eq).map(|cells| {
            let cut = cells[0] as usize;
            (self.uses[cut] - self.uses[cut - 1]).min(cells.len() as u32)
        });
        let uses = self.uses[depth as usize] - saved.sum::<u32>();
        meter.reserve_entry(&mut self.known)?;
        self.known.insert((traveller.changes, depth), uses);
        Ok(self.cost(uses))
    }

    /// Each search numbers its changes anew.
    pub fn forget_travellers(&mut self) {
        self.known = FxHashMap::default();
    }

    #[inline]
    fn cost(&self, uses: u32) -> Score {
        Score {
            effort: self.cheapest.effort * u64::from(uses),
            time: self.cheapest.time.times(uses),
        }
    }
}
