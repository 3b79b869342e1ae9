//! Places as tests of a cell, for the keys that a search reads at every step.

use std::cell::RefCell;

use super::{Cell, CellBits, Error, Place, World};
use crate::platform::OutOfMemory;

/// A place that has been looked up, with no search of the map for a terrain and no copy of a large
/// named place. It may have no cell.
#[derive(Debug, Default)]
pub(super) struct Parts<'w> {
    /// The ids of the terrains on the map that are wholly in it.
    pub terrains: Vec<u8>,
    /// A named place, if that is all of it.
    pub named: Option<(&'w [Cell], &'w CellBits)>,
    /// Its other cells. They may repeat.
    pub cells: Vec<Cell>,
}

impl<'w> Parts<'w> {
    /// A named place of so few cells is listed, so that thousands of them need no bitmap each.
    pub const FEW_CELLS: usize = 16;

    pub fn of(
        world: &'w World,
        place: &Place,
        ring: bool,
        key: &'static str,
    ) -> Result<Self, Error> {
        let mut parts = Self::default();
        let place = match place {
            Place::Any(list) if list.len() == 1 => &list[0],
            _ => place,
        };
        if let Some(named) = world.named_place_meant_by(place)
            && named.cells().len() > Self::FEW_CELLS
        {
            let bits = named.bits((world.width(), world.height()));
            parts.named = Some((named.cells(), bits.map_err(|OutOfMemory| world.out_of_memory())?));
            return Ok(parts);
        }
        if let Place::Any(list) = place {
            // A list of cells is the commonest by far, and a short route notices each detour.
            parts.cells.reserve(list.len());
            parts.cells.extend(list.iter().map_while(|part| match *part {
                Place::Cell(cell) if world.has_cell(cell, ring) => Some(cell),
                _ => None,
            }));
            if parts.cells.len() == list.len() {
                return Ok(parts);
            }
        }
        for leaf in place.leaves().map(|leaf| leaf.unwrap_or(place)) {
            if let Some(named) = world.named_place_meant_by(leaf) {
                parts.cells.extend_from_slice(named.cells());
            } else if let Some(id) = world.terrain_meant_by(leaf) {
                parts.terrains.extend(world.has_terrain(id).then_some(id));
            } else if world.is_anywhere(leaf) {
                parts.terrains.extend(world.present_ids().iter().map(|&id| id as u8));
            } else if ring || *leaf != Place::Outside {
                parts.cells.extend(world.resolve_any(leaf, ring, key)?);
            }
        }
        parts.terrains.sort_unstable();
        parts.terrains.dedup();
        Ok(parts)
    }

    pub fn is_empty(&self) -> bool {
        self.terrains.is_empty() && self.named.is_none() && self.cells.is_empty()
    }
}

/// Some cells with their bitmap. That is borrowed from the thread and wiped afterwards, so the cost
/// is that of the cells and not of the map.
#[derive(Debug)]
pub(super) struct Listed {
    cells: Vec<Cell>,
    pub bits: CellBits,
}

thread_local! {
    /// Empty sets. A query needs one for `avoid`, and two for `penalty`.
    static SPARE: RefCell<Vec<CellBits>> = const { RefCell::new(Vec::new()) };
}

impl Listed {
    const MOST_SPARE: usize = 3;

    pub fn new(world: &World, cells: Vec<Cell>) -> Result<Self, Error> {
        let spare = SPARE.try_with(|spare| spare.borrow_mut().pop()).ok().flatten();
        let bits = spare.unwrap_or_default().fitted((world.width(), world.height()));
        let mut bits = bits.map_err(|OutOfMemory| world.out_of_memory())?;
        cells.iter().for_each(|&cell| bits.insert(cell));
        Ok(Self { cells, bits })
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        self.cells.iter().for_each(|&cell| self.bits.remove(cell));
        // A thread that is ending has no use for it.
        let _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            spare.truncate(Self::MOST_SPARE - 1);
            spare.push(std::mem::take(&mut self.bits));
        });
    }
}

/// The cells of a place, as a test that takes constant time.
#[derive(Debug)]
pub(crate) struct Region<'w> {
    world: &'w World,
    terrains: Vec<u8>,
    named: Option<(&'w [Cell], &'w CellBits)>,
    listed: Option<Listed>,
}

impl<'w> Region<'w> {
    /// `None` if the place has no cell.
    pub fn of(
        world: &'w World,
        place: &Place,
        ring: bool,
        key: &'static str,
    ) -> Result<Option<Self>, Error> {
        let parts = Parts::of(world, place, ring, key)?;
        if parts.is_empty() {
            return Ok(None);
        }
        let Parts { terrains, named, cells } = parts;
        let listed = (!cells.is_empty()).then(|| Listed::new(world, cells)).transpose()?;
        Ok(Some(Self { world, terrains, named, listed }))
    }

    /// The ids of the terrains that are wholly in it.
    pub fn terrains(&self) -> &[u8] {
        &self.terrains
    }

    /// Its other cells. They may repeat.
    pub fn cells(&self) -> &[Cell] {
        self.explicit().map_or(&[], |(cells, _)| cells)
    }

    #[inline(always)]
    fn explicit(&self) -> Option<(&[Cell], &CellBits)> {
        self.named.or_else(|| self.listed.as_ref().map(|listed| (&*listed.cells, &listed.bits)))
    }

    /// Whether it has a cell of the map or the ring.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.explicit().is_some_and(|(_, bits)| bits.contains(cell)) || self.has_terrain_of(cell)
    }

    /// A bit for each of the eight cells from this one eastward. Those beyond the ring mean nothing.
    #[inline]
    pub fn run(&self, first: Cell) -> u8 {
        let explicit = self.explicit().map_or(0, |(_, bits)| bits.run(first));
        let of_terrain = |dx| u8::from(self.has_terrain_of(first.offset(dx, 0))) << dx;
        explicit | if self.terrains.is_empty() { 0 } else { (0..8).map(of_terrain).sum() }
    }

    #[inline]
    fn has_terrain_of(&self, cell: Cell) -> bool {
        let has_terrain = |index: usize| self.terrains.contains(&self.world.terrain_ids()[index]);
        !self.terrains.is_empty() && self.world.index(cell).is_some_and(has_terrain)
    }
}
