//! A world as one query sees it.
//!
//! A blocked start, and the state that a plan has left, differ from the world in a few cells and
//! numbers. A view holds just those differences, so making one costs nothing by the size of the map.
//! Places and the ends of links are still read from the world, as the rules ask.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::TerrainId;
use crate::model::{Cell, Cost, MAX_TERRAINS, Shelf, Tool, World};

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
    /// No part of any floor.
    Hidden,
}

impl Ground {
    /// The id of the terrain that people would call it.
    pub fn terrain(self) -> Option<u8> {
        match self {
            Self::Terrain(id) | Self::Emptied(id) | Self::BlockedStart(id) => Some(id),
            Self::Cleared { into, .. } => Some(into),
            Self::Hidden => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct View<'w> {
    pub world: &'w World,
    /// The tools of the rules, in their order, with the limits that are left.
    tools: Cow<'w, [Tool]>,
    /// Where a plan has ended, if this is the state that it has left. Every plan begins there.
    pub standing: Option<Cell>,
    /// The time that it took.
    pub elapsed: Cost,
    overlay: Option<Cow<'w, Overlay>>,
    /// Where its tables go, if they are not those of the world.
    shelf: Option<Shelf>,
}

/// The cells that differ from the world's.
#[derive(Debug, Clone)]
struct Overlay {
    cells: FxHashMap<Cell, TerrainId>,
    /// A bit for each of those cells, with the map folded to 64×64. It spares most look-ups.
    filter: [u64; 64],
    /// The id of the cells between floors, if the world's filler will not do.
    hidden: Option<TerrainId>,
    /// By id.
    grounds: Vec<Ground>,
    /// The ids that some cell has, in order.
    present: Vec<TerrainId>,
    bytes: OnceCell<Vec<u8>>,
}

impl<'w> View<'w> {
    /// The world as it is.
    #[inline]
    pub fn of(world: &'w World) -> Self {
        let tools = Cow::Borrowed(world.rules().tools());
        let view = Self {
            world,
            tools,
            standing: None,
            elapsed: Cost::default(),
            overlay: None,
            shelf: None,
        };
        if world.has_solid_filler() { view } else { view.with_cells(FxHashMap::default(), false) }
    }

    /// The world with these cells changed, and with `all_left` every solid terrain a blocked start.
    pub fn with_cells(self, cells: FxHashMap<Cell, Ground>, all_left: bool) -> Self {
        let overlay = Overlay::new(self.world, cells, all_left);
        Self { overlay: Some(Cow::Owned(overlay)), shelf: Some(Shelf::default()), ..self }
    }

    /// This view with other limits and items for its tools.
    pub fn with_tools(&self, tools: Vec<Tool>) -> View<'_> {
        let (overlay, shelf) = (self.overlay.as_deref().map(Cow::Borrowed), Some(Shelf::default()));
        View { tools: tools.into(), overlay, shelf, ..*self }
    }

    /// This view once a plan has ended on a cell after so much time, and made so many `uses`.
    pub fn after(mut self, cell: Cell, elapsed: Cost, uses: &[u32]) -> Self {
        for (tool, made) in self.tools.to_mut().iter_mut().zip(uses) {
            tool.limit = tool.limit.map(|limit| limit - made);
        }
        Self { standing: Some(cell), elapsed, shelf: Some(Shelf::default()), ..self }
    }

    #[inline]
    pub fn tools(&self) -> &[Tool] {
        &self.tools
    }

    /// Where the tables that are true of this view are kept.
    #[inline]
    pub fn shelf(&self) -> &Shelf {
        self.shelf.as_ref().unwrap_or(self.world.shelf())
    }

    /// Whether it is the world as it is.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.shelf.is_none()
    }

    /// Whether some cell's id is not the world's.
    #[inline]
    pub fn moves_ids(&self) -> bool {
        self.overlay.as_ref().is_some_and(|over| !over.cells.is_empty() || over.hidden.is_some())
    }

    /// The ids that some cell has, in order.
    #[inline]
    pub fn present(&self) -> &[TerrainId] {
        self.overlay.as_ref().map_or(self.world.present_ids(), |overlay| &overlay.present)
    }

    /// What an id stands for, if a cell has it or a tool makes it.
    #[inline]
    pub fn ground(&self, id: TerrainId) -> Ground {
        let overlaid = self.overlay.as_ref().map(|overlay| overlay.grounds[usize::from(id)]);
        overlaid.unwrap_or(Ground::Terrain(id as u8))
    }

    /// The id of a cell of the map, which is at this position in reading order.
    pub fn terrain_id(&self, cell: Cell, index: usize) -> TerrainId {
        let overlaid = self.overlay.as_ref().and_then(|overlay| overlay.get(self.world, cell));
        overlaid.unwrap_or(self.world.terrain_ids()[index].into())
    }

    /// Whether every id fits a byte.
    #[inline]
    pub fn fits_bytes(&self) -> bool {
        self.overlay.as_ref().is_none_or(|overlay| overlay.grounds.len() <= MAX_TERRAINS)
    }

    /// The id of each cell in reading order, for a vector kernel. They must [fit](Self::fits_bytes).
    /// This alone copies the map, if any id differs from the world's.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self.overlay.as_ref().filter(|_| self.moves_ids()) {
            Some(overlay) => overlay.bytes.get_or_init(|| overlay.lay_over(self.world)),
            None => self.world.terrain_ids(),
        }
    }
}

impl Overlay {
    fn new(world: &World, changed: FxHashMap<Cell, Ground>, all_left: bool) -> Self {
        let rules = world.rules();
        let left = |id| if all_left && rules.is_solid(id) { Ground::BlockedStart } else { Ground::Terrain }(id);
        let mut grounds: Vec<_> = (0..=u8::MAX).take(rules.terrains().len()).map(left).collect();
        let mut counts = vec![0; grounds.len()];
        // The ids must not depend on the order of a hash map.
        let mut order: Vec<Cell> = changed.keys().copied().collect();
        order.sort_unstable();
        for &id in world.present_ids() {
            counts[usize::from(id)] = if changed.is_empty() { 1 } else { world.count_of(id as u8) };
        }

        // A new ground takes the id of a terrain that is not in play, so that it still fits a byte.
        let is_made = |id| rules.tool_refs().iter().any(|tool| usize::from(tool.into) == id);
        let unused: Vec<_> =
            (0..counts.len()).filter(|&id| counts[id] == 0 && !is_made(id)).collect();
        let (mut unused, mut ids) = (unused.into_iter(), FxHashMap::default());
        let mut id_of = |ground, counts: &mut Vec<u32>| {
            let id = match ground {
                Ground::Terrain(id) => id.into(),
                _ => *ids.entry(ground).or_insert_with(|| {
                    let id = unused.next().unwrap_or(grounds.len());
                    grounds.resize(grounds.len().max(id + 1), ground);
                    grounds[id] = ground;
                    id
                }),
            };
            counts.resize(counts.len().max(id + 1), 0);
            counts[id] += 1;
            id as TerrainId
        };

        let (mut cells, mut filter) = (FxHashMap::default(), [0; 64]);
        for (cell, ground) in order.into_iter().map(|cell| (cell, changed[&cell])) {
            let index = world.index(cell).expect("the ring never changes");
            counts[usize::from(world.terrain_ids()[index])] -= 1;
            cells.insert(cell, id_of(ground, &mut counts));
            filter[cell.y as usize % 64] |= 1 << (cell.x % 64);
        }
        let hides = !world.has_solid_filler() || all_left && world.floors().len() > 1;
        let hidden = hides.then(|| id_of(Ground::Hidden, &mut counts));
        let present = (0..).zip(counts).filter(|&(_, count)| count > 0).map(|(id, _)| id).collect();
        Self { cells, filter, hidden, grounds, present, bytes: OnceCell::new() }
    }

    #[inline]
    fn get(&self, world: &World, cell: Cell) -> Option<TerrainId> {
        let may_differ = self.filter[cell.y as usize % 64] >> (cell.x as u32 % 64) & 1 == 1;
        let changed = if may_differ { self.cells.get(&cell).copied() } else { None };
        changed.or(self.hidden.filter(|_| world.is_hidden(cell)))
    }

    #[cold]
    fn lay_over(&self, world: &World) -> Vec<u8> {
        let mut bytes = world.terrain_ids().to_vec();
        if let Some(hidden) = self.hidden {
            world.fill_hidden(&mut bytes, hidden as u8);
        }
        for (&cell, &id) in &self.cells {
            bytes[cell.y as usize * world.width() + cell.x as usize] = id as u8;
        }
        bytes
    }
}
