//! A world as one query sees it.
//!
//! Avoided cells, penalties, a blocked start and the state that a plan has left differ from the world
//! in a few cells and numbers. A view holds just those differences, so making one costs nothing by
//! the size of the map. Places and the ends of links are still read from the world, as the rules ask.

use std::borrow::Cow;
use std::ops::Deref;

use super::TerrainId;
use super::overlay::{Changes, Ground, Overlay};
use crate::model::{Cell, Cost, PenaltyTable, Region, Shelf, Tool, World};

#[derive(Debug)]
pub(crate) struct View<'w> {
    /// With a unit, this is the world that the unit sees.
    pub world: &'w World,
    /// The world that was asked, which differs only with a unit.
    pub shared_world: &'w World,
    /// The tools of the rules, in their order, with the limits that are left.
    tools: Cow<'w, [Tool]>,
    /// Where a plan has ended, if this is the state that it has left. Every plan begins there.
    pub standing: Option<Cell>,
    /// The time that it took.
    pub elapsed: Cost,
    /// Whether it has ended in a slide, which goes the way that the query faces.
    pub is_sliding: bool,
    /// Where it has left the blocks.
    pub blocks: Option<Vec<Cell>>,
    overlay: Option<Held<'w, Overlay<'w>>>,
    penalties: Option<Held<'w, PenaltyTable<'w>>>,
    /// Where its tables go, if they are not those of the world.
    shelf: Option<Shelf>,
}

/// A part of a view, or of the one that it was made from.
#[derive(Debug)]
enum Held<'a, T> {
    Own(Box<T>),
    Borrowed(&'a T),
}

impl<T> Deref for Held<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        match self {
            Self::Own(part) => part,
            Self::Borrowed(part) => part,
        }
    }
}

impl<'w> View<'w> {
    /// The world as it is.
    #[inline]
    pub fn of(world: &'w World) -> Self {
        let view = Self {
            world,
            shared_world: world,
            tools: Cow::Borrowed(world.rules().tools()),
            standing: None,
            elapsed: Cost::default(),
            is_sliding: false,
            blocks: None,
            overlay: None,
            penalties: None,
            shelf: None,
        };
        if world.has_solid_filler() { view } else { view.with_cells(Changes::default()) }
    }

    /// The world with these cells changed.
    pub fn with_cells(self, changes: Changes<'w>) -> Self {
        Self { overlay: Some(Held::Own(Overlay::new(self.world, changes))), ..self.apart() }
    }

    pub fn with_penalties(self, penalties: PenaltyTable<'w>) -> Self {
        Self { penalties: Some(Held::Own(penalties.into())), ..self.apart() }
    }

    /// This view with other limits and items for its tools.
    pub fn with_tools(&self, tools: Vec<Tool>) -> View<'_> {
        let overlay = self.overlay.as_deref().map(Held::Borrowed);
        let penalties = self.penalties.as_deref().map(Held::Borrowed);
        let blocks = self.blocks.clone();
        View { tools: tools.into(), blocks, overlay, penalties, shelf: None, ..*self }.apart()
    }

    /// This view of the world that its body has [eroded](World::eroded), unless it differs from its
    /// own world in more than penalties and some avoided cells.
    pub fn on_eroded<'e>(&'e self, eroded: &'e World) -> Option<View<'e>> {
        let mut view = View::of(eroded);
        if self.is_plain() {
            return Some(view);
        }
        if let Some(overlay) = &self.overlay {
            let positions = self.world.positions_over(overlay.only_avoided()?);
            let avoided =
                Region::of(eroded, &positions.into_iter().collect(), false, "avoid").ok()?;
            view = view.with_cells(Changes { avoided, ..Changes::default() });
        }
        view.penalties = self.penalties.as_deref().map(Held::Borrowed);
        Some(view.apart())
    }

    /// This view once a plan has ended on a cell after so much time, and made so many `uses`.
    pub fn after(mut self, cell: Cell, elapsed: Cost, uses: &[u32]) -> Self {
        for (tool, made) in self.tools.to_mut().iter_mut().zip(uses) {
            tool.limit = tool.limit.map(|limit| limit - made);
        }
        Self { standing: Some(cell), elapsed, ..self.apart() }
    }

    /// This view with tables of its own.
    fn apart(mut self) -> Self {
        self.shelf.get_or_insert_default();
        self
    }

    #[inline]
    pub fn tools(&self) -> &[Tool] {
        &self.tools
    }

    #[inline]
    pub fn penalties(&self) -> Option<&PenaltyTable<'w>> {
        self.penalties.as_deref()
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
        self.overlay.as_deref().is_some_and(Overlay::moves_ids)
    }

    /// A bit for each of the eight cells from one of the map eastward that may have a penalty, or
    /// another id than the world's. It takes constant time. Bits beyond the map mean nothing.
    #[inline]
    pub fn differs(&self, first: Cell) -> u8 {
        self.overlay.as_ref().map_or(0, |overlay| overlay.run(first))
            | self.penalties().map_or(0, |penalties| penalties.run(first))
    }

    /// Whether the query avoids a cell of the map or the ring.
    #[inline]
    pub fn avoids(&self, cell: Cell) -> bool {
        self.overlay.as_ref().is_some_and(|overlay| overlay.avoids(cell))
    }

    /// The ids that some cell may have, in order.
    #[inline]
    pub fn present(&self) -> &[TerrainId] {
        self.overlay.as_ref().map_or(self.world.present_ids(), |overlay| &overlay.present)
    }

    /// What an id stands for, if a cell has it or a tool makes it.
    #[inline]
    pub fn ground(&self, id: TerrainId) -> Ground {
        self.overlay.as_ref().map_or(Ground::Terrain(id as u8), |overlay| overlay.ground(id))
    }

    /// The id of a cell of the map or the ring, if it is not the world's.
    #[inline]
    pub fn overlaid(&self, cell: Cell) -> Option<TerrainId> {
        self.overlay.as_ref()?.get(cell)
    }

    /// The id of a cell of the map, which is at this position in reading order.
    #[inline]
    pub fn terrain_id(&self, cell: Cell, index: usize) -> TerrainId {
        self.overlaid(cell).unwrap_or_else(|| self.world.terrain_ids()[index].into())
    }

    /// Whether a byte for each cell of the map says all: every id fits, and any `ring` is whole.
    #[inline]
    pub fn fits_bytes(&self, ring: bool) -> bool {
        self.overlay.as_ref().is_none_or(|overlay| overlay.fits_bytes(ring))
    }

    /// The id of each cell in reading order, for a vector kernel. They must [fit](Self::fits_bytes).
    /// This alone copies the map, if any id differs from the world's.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match self.overlay.as_ref().filter(|overlay| overlay.moves_ids()) {
            Some(overlay) => overlay.bytes(),
            None => self.world.terrain_ids(),
        }
    }
}
