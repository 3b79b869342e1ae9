//! The cells that one query sees otherwise than its world has them.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::TerrainId;
use crate::model::{Cell, MAX_TERRAINS, Region, World};

/// What a view makes of a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Ground {
    /// The terrain with this id in the rules.
    Terrain(u8),
    /// A terrain whose item has been taken.
    Emptied(u8),
    /// The terrain `into`, which a tool has made of the terrain `was`.
    Cleared { into: u8, was: u8 },
    /// A blocked terrain that a plan may begin on. It can be left, but not entered or changed.
    BlockedStart(u8),
    /// A cell that the query avoids. It is rock, which a plan may begin on if it `can_be_left`.
    Avoided { can_be_left: bool },
    /// No part of any floor.
    Hidden,
}

impl Ground {
    /// The id of the terrain that people would call it.
    pub fn terrain(self) -> Option<u8> {
        match self {
            Self::Terrain(id) | Self::Emptied(id) | Self::BlockedStart(id) => Some(id),
            Self::Cleared { into, .. } => Some(into),
            Self::Avoided { .. } | Self::Hidden => None,
        }
    }
}

/// How a query's cells differ from the world's.
#[derive(Debug, Default)]
pub(crate) struct Changes<'w> {
    /// Cells of the map. Of two entries for a cell, the later counts.
    pub cells: Vec<(Cell, Ground)>,
    /// It is rock, but for `cells` and the `starts`.
    pub avoided: Option<Region<'w>>,
    /// The starts that are in `avoided`, in reading order.
    pub starts: Vec<Cell>,
    /// Whether a plan may begin on every solid cell.
    pub all_left: bool,
}

/// Changes with an id for each ground. Making it takes time in their number and that of the
/// terrains, and none in the avoided cells.
#[derive(Debug)]
pub(super) struct Overlay<'w> {
    world: &'w World,
    cells: FxHashMap<Cell, TerrainId>,
    /// A bit for each of those cells, with the map folded to 32×32. It spares most look-ups.
    filter: [u32; 32],
    avoided: Option<(Region<'w>, TerrainId)>,
    starts: Vec<Cell>,
    /// The id of the cells between floors, if the world's filler will not do.
    hidden: Option<TerrainId>,
    all_left: bool,
    /// The grounds that are no terrain of the rules, with their ids.
    added: Vec<(TerrainId, Ground)>,
    /// The ids that some cell may have, in order.
    pub present: Vec<TerrainId>,
    bytes: OnceCell<Vec<u8>>,
}

impl<'w> Overlay<'w> {
    pub fn new(world: &'w World, changes: Changes<'w>) -> Box<Self> {
        let Changes { mut cells, avoided, starts, all_left } = changes;
        let mut present = Vec::with_capacity(world.present_ids().len() + 2);
        present.extend_from_slice(world.present_ids());
        let mut overlay = Box::new(Self {
            world,
            cells: FxHashMap::default(),
            filter: [0; 32],
            avoided: None,
            starts,
            hidden: None,
            all_left,
            added: Vec::new(),
            present,
            bytes: OnceCell::new(),
        });
        cells.reverse();
        cells.sort_by_key(|&(cell, _)| cell);
        cells.dedup_by_key(|&mut (cell, _)| cell);
        overlay.drop_covered(&cells, avoided.as_ref());
        for (cell, ground) in cells {
            let id = overlay.add(ground);
            overlay.cells.insert(cell, id);
            overlay.filter[cell.y as usize % 32] |= 1 << (cell.x % 32);
        }
        overlay.avoided =
            avoided.map(|region| (region, overlay.add(Ground::Avoided { can_be_left: all_left })));
        let hides = !world.has_solid_filler() || all_left && world.floors().len() > 1;
        overlay.hidden = hides.then(|| overlay.add(Ground::Hidden));
        overlay
    }

    /// Takes the terrains of which no cell is left out of those present. Rock stays, since it
    /// calls for no engine and its cells need then not be counted.
    fn drop_covered(&mut self, changed: &[(Cell, Ground)], avoided: Option<&Region>) {
        let world = self.world;
        let id_of = |cell| world.index(cell).map(|index| world.terrain_ids()[index]);
        let mut covered: Vec<u8> = (changed.iter().filter_map(|&(cell, _)| id_of(cell)))
            .filter(|&id| !world.rules().is_solid(id))
            .collect();
        covered.sort_unstable();
        for run in
            covered.chunk_by(u8::eq).filter(|run| run.len() == world.count_of(run[0]) as usize)
        {
            self.present.retain(|&id| id != run[0].into());
        }
        for &terrain in avoided.map_or(&[][..], Region::terrains) {
            if !self.starts.iter().any(|&start| id_of(start) == Some(terrain)) {
                self.present.retain(|&id| id != terrain.into());
            }
        }
    }

    /// The id of a ground, which is present from now on.
    fn add(&mut self, ground: Ground) -> TerrainId {
        let known = match ground {
            Ground::Terrain(id) => Some(id.into()),
            _ => self.added.iter().find(|added| added.1 == ground).map(|added| added.0),
        };
        let id = known.unwrap_or_else(|| {
            // It takes the id of a terrain that is not in play, so that it still fits a byte.
            let (world, tools) = (self.world, self.world.rules().tool_refs());
            let refs = world.rules().terrain_refs();
            let is_filling = |id| {
                let mut terrains = world.rules().blocks().into_iter().flat_map(|_| refs);
                terrains.any(|terrain| terrain.filled == Some(id))
            };
            let is_of_rules = |id| {
                world.has_terrain(id) || tools.iter().any(|tool| tool.into == id) || is_filling(id)
            };
            let first = self.added.last().map_or(0, |&(id, _)| id + 1);
            let id = (first..TerrainId::MAX).find(|&id| !u8::try_from(id).is_ok_and(is_of_rules));
            let id = id.expect("there are fewer grounds than ids");
            self.added.push((id, ground));
            id
        });
        if let Err(position) = self.present.binary_search(&id) {
            self.present.insert(position, id);
        }
        id
    }

    pub fn ground(&self, id: TerrainId) -> Ground {
        match self.added.binary_search_by_key(&id, |&(id, _)| id) {
            Ok(position) => self.added[position].1,
            _ if self.all_left && self.world.rules().is_solid(id as u8) => {
                Ground::BlockedStart(id as u8)
            }
            _ => Ground::Terrain(id as u8),
        }
    }

    /// The id of a cell of the map or the ring, if it is not the world's.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<TerrainId> {
        if self.filter[cell.y as usize % 32] >> (cell.x as u32 % 32) & 1 == 1
            && let Some(&id) = self.cells.get(&cell)
        {
            return Some(id);
        }
        let hidden = self.hidden.filter(|_| self.world.is_hidden(cell));
        hidden.or_else(|| self.avoided.as_ref().filter(|_| self.avoids(cell)).map(|&(_, id)| id))
    }

    #[inline]
    pub fn avoids(&self, cell: Cell) -> bool {
        self.avoided.as_ref().is_some_and(|(region, _)| region.contains(cell))
            && self.starts.binary_search(&cell).is_err()
    }

    /// The avoided cells, if they are listed and nothing else differs from the world.
    pub fn only_avoided(&self) -> Option<Vec<Cell>> {
        let (region, _) = self.avoided.as_ref()?;
        let is_all = self.cells.is_empty() && !self.all_left && region.terrains().is_empty();
        is_all.then(|| region.cells().iter().copied().filter(|&cell| self.avoids(cell)).collect())
    }

    /// A bit for each of the eight cells from this one eastward whose id may not be the world's.
    #[inline]
    pub fn run(&self, first: Cell) -> u8 {
        if self.hidden.is_some() {
            return u8::MAX;
        }
        let changed = self.filter[first.y as usize % 32].rotate_right(first.x as u32 % 32) as u8;
        changed | self.avoided.as_ref().map_or(0, |(region, _)| region.run(first))
    }

    #[inline]
    pub fn moves_ids(&self) -> bool {
        !self.cells.is_empty() || self.hidden.is_some() || self.avoided.is_some()
    }

    /// Whether a byte for each cell of the map says all: every id fits, and any `ring` is whole.
    #[inline]
    pub fn fits_bytes(&self, ring: bool) -> bool {
        let is_on_ring = |&cell: &Cell| self.world.index(cell).is_none();
        self.added.last().is_none_or(|&(id, _)| usize::from(id) < MAX_TERRAINS)
            && !(ring
                && self.avoided.iter().any(|(region, _)| region.cells().iter().any(is_on_ring)))
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.bytes.get_or_init(|| self.lay_over())
    }

    #[cold]
    fn lay_over(&self) -> Vec<u8> {
        let (world, ids) = (self.world, self.world.terrain_ids());
        let mut bytes = ids.to_vec();
        if let Some((region, avoided)) = &self.avoided {
            for &terrain in region.terrains() {
                let pairs = bytes.iter_mut().zip(ids);
                pairs.for_each(|(byte, &id)| {
                    *byte = if id == terrain { *avoided as u8 } else { *byte }
                });
            }
            let indices = |cells| <[Cell]>::iter(cells).filter_map(|&cell| world.index(cell));
            indices(region.cells()).for_each(|index| bytes[index] = *avoided as u8);
            indices(&self.starts).for_each(|index| bytes[index] = ids[index]);
        }
        if let Some(hidden) = self.hidden {
            world.fill_hidden(&mut bytes, hidden as u8);
        }
        for (&cell, &id) in &self.cells {
            bytes[cell.y as usize * world.width() + cell.x as usize] = id as u8;
        }
        bytes
    }
}
