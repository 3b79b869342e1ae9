//! Where the floors of a world lie on its one map.
//!
//! The cells of that map which are on no floor are *hidden*. They hold a *filler*, which is a solid
//! terrain wherever the rules allow one, so that a search needs to know nothing of floors.

use super::{Cell, Error, MAX_TERRAINS, Rules, Terrain};

/// The name of the terrain that is added as a filler.
pub(super) const VOID: &str = "void";

/// The default is that of a world with no floors.
#[derive(Debug, Clone, Default)]
pub(super) struct FloorPlan {
    pub names: Vec<String>,
    /// The width and height of each floor.
    pub sizes: Vec<(usize, usize)>,
    /// The rows from the top of one floor to the top of the next.
    pub pitch: usize,
    pub filler: Option<u8>,
}

impl FloorPlan {
    /// Whether a cell of the map is on no floor.
    #[inline]
    pub fn hides(&self, cell: Cell) -> bool {
        !self.sizes.is_empty() && self.is_off_floors(cell)
    }

    #[inline(never)]
    fn is_off_floors(&self, cell: Cell) -> bool {
        let (x, y) = (cell.x as usize, cell.y as usize);
        self.sizes.get(y / self.pitch).is_none_or(|size| x >= size.0 || y % self.pitch >= size.1)
    }

    /// Whether these rules have a solid terrain, or room for one.
    pub fn can_be_filled(rules: &Rules) -> bool {
        rules.terrains().len() < MAX_TERRAINS || (0..=u8::MAX).any(|id| rules.is_solid(id))
    }

    /// The rules that replace `former`, with a solid terrain for the hidden cells if they can have one.
    pub fn with_filler(&self, rules: Rules, former: &Rules) -> Result<(Rules, Option<u8>), Error> {
        if self.names.is_empty() {
            return Ok((rules, None));
        }
        let namesake = |id: u8| rules.terrain_id(&former.terrains()[usize::from(id)].name);
        if let Some(id) = self.filler.and_then(namesake).filter(|&id| rules.is_solid(id)) {
            return Ok((rules, Some(id)));
        }
        if rules.terrains().len() == MAX_TERRAINS {
            let solid = (0..=u8::MAX).find(|&id| rules.is_solid(id));
            return Ok((rules, solid));
        }
        let id = rules.terrains().len() as u8;
        let void = Terrain::new(rules.unused_name(VOID)).blocked(true);
        Ok((rules.parts().clone().terrain(void).build()?, Some(id)))
    }

    /// Writes a filler into the hidden cells, and returns it. Where there is no `solid` one, any
    /// terrain that is on the map anyway will do.
    pub fn fill(&self, ids: &mut [u8], width: usize, solid: Option<u8>) -> Option<u8> {
        if self.names.is_empty() {
            return None;
        }
        let filler = solid.unwrap_or(ids[0]);
        for (y, row) in ids.chunks_mut(width).enumerate() {
            let (columns, rows) = self.sizes[y / self.pitch];
            row[if y % self.pitch < rows { columns } else { 0 }..].fill(filler);
        }
        Some(filler)
    }
}
