//! The penalties of a query, added up for each cell.

use rustc_hash::FxHashMap;

use super::region::{Listed, Parts};
use super::times::{check_time, is_fraction};
use super::{Cell, CellBits, Error, ErrorKind, Penalty, World};

/// Making it takes time in the cells that the query lists, not in those of the map.
#[derive(Debug)]
pub(crate) struct PenaltyTable<'w> {
    world: &'w World,
    /// By id, or empty if no terrain is charged.
    of_terrains: Vec<f64>,
    of_named: Vec<(&'w CellBits, f64)>,
    /// The first long list. Most queries have at most one, whose cells then need no hashing.
    of_list: Option<(Listed, f64)>,
    of_cells: FxHashMap<Cell, f64>,
    /// The keys of `of_cells`, which spare most cells the look-up.
    listed: Option<Listed>,
    /// No move is charged more.
    pub most: f64,
    /// Whether every charge is a whole number.
    pub is_whole: bool,
}

impl<'w> PenaltyTable<'w> {
    /// `None` if no move is charged.
    pub fn new(world: &'w World, entries: &[Penalty], ring: bool) -> Result<Option<Self>, Error> {
        let error = |(kind, message): (_, String)| Error::query(kind, "penalty", message);
        let (of_terrains, of_named, of_list, of_cells) = Default::default();
        let mut table = Self {
            world,
            of_terrains,
            of_named,
            of_list,
            of_cells,
            listed: None,
            most: 0.0,
            is_whole: true,
        };
        for Penalty { at, time } in entries {
            check_time(*time).map_err(error)?;
            let parts = Parts::of(world, at, ring, "penalty")?;
            if *time > 0.0 && !parts.is_empty() {
                table.add(parts, *time)?;
            }
        }
        table.most = table.of_terrains.iter().copied().fold(0.0, f64::max)
            + table.sets().map(|(_, time)| time).sum::<f64>()
            + table.of_cells.values().copied().fold(0.0, f64::max);
        check_time(table.most)
            .map_err(|(kind, message)| error((kind, format!("the times add up, and {message}"))))?;
        if !table.is_whole
            && let Some(terrain) = world.scheduled_terrain()
        {
            let message = format!("times must be whole, because {:?} has a schedule", terrain.name);
            return Err(error((ErrorKind::Invalid, message)));
        }
        if !table.of_cells.is_empty() {
            table.listed = Some(Listed::new(world, table.of_cells.keys().copied().collect())?);
        }
        Ok(Some(table).filter(|table| table.most > 0.0))
    }

    fn add(
        &mut self,
        Parts { terrains, named, mut cells }: Parts<'w>,
        time: f64,
    ) -> Result<(), Error> {
        self.is_whole &= !is_fraction(time);
        if self.of_list.is_none() && terrains.is_empty() && cells.len() > Parts::FEW_CELLS {
            self.of_list = Some((Listed::new(self.world, cells)?, time));
            return Ok(());
        }
        self.of_named.extend(named.map(|(_, bits)| (bits, time)));
        for &id in &terrains {
            self.of_terrains.resize(self.world.rules().terrains().len(), 0.0);
            self.of_terrains[usize::from(id)] += time;
        }
        // An entry is charged once, however often it names a cell.
        cells.sort_unstable();
        cells.dedup();
        let (world, ids) = (self.world, self.world.terrain_ids());
        cells.retain(|&cell| world.index(cell).is_none_or(|index| !terrains.contains(&ids[index])));
        self.of_cells.reserve(cells.len());
        cells.into_iter().for_each(|cell| *self.of_cells.entry(cell).or_default() += time);
        Ok(())
    }

    /// The entries that have a bitmap of their own.
    #[inline]
    fn sets(&self) -> impl Iterator<Item = (&CellBits, f64)> {
        let list = self.of_list.iter().map(|(listed, time)| (&listed.bits, *time));
        list.chain(self.of_named.iter().copied())
    }

    /// What a move that ends on a cell is charged.
    pub fn at(&self, cell: Cell) -> f64 {
        if !self.world.holds(cell, true) {
            return 0.0;
        }
        let is_listed = self.listed.as_ref().is_some_and(|listed| listed.bits.contains(cell));
        let own = self.of_terrain(cell) + if is_listed { self.of_cells[&cell] } else { 0.0 };
        self.sets().filter(|(bits, _)| bits.contains(cell)).fold(own, |sum, (_, time)| sum + time)
    }

    /// A bit for each of the eight cells from this one eastward that is charged. Those beyond the
    /// ring mean nothing.
    #[inline]
    pub fn run(&self, first: Cell) -> u8 {
        let listed = self.listed.iter().map(|listed| &listed.bits);
        let all = listed.chain(self.sets().map(|(bits, _)| bits));
        let explicit = all.fold(0, |run, bits| run | bits.run(first));
        let of_terrain = |dx| u8::from(self.of_terrain(first.offset(dx, 0)) > 0.0) << dx;
        explicit | if self.of_terrains.is_empty() { 0 } else { (0..8).map(of_terrain).sum() }
    }

    #[inline]
    fn of_terrain(&self, cell: Cell) -> f64 {
        let index = self.world.index(cell).filter(|_| !self.of_terrains.is_empty());
        index.map_or(0.0, |index| self.of_terrains[usize::from(self.world.terrain_ids()[index])])
    }
}
