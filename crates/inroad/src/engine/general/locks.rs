//! What the items held let a traveller do.

use crate::graph::{CompiledTerrain, Grid, LinkEdge};
use crate::model::Counts;

/// Whether a terrain has its `needs` met by so many of each item.
#[inline]
pub(super) fn opens(grid: &Grid, terrain: &CompiledTerrain, count: impl Fn(u8) -> u32) -> bool {
    let counts = terrain.counted.map_or(&[][..], |id| grid.world.rules().terrain_counts(id));
    meets(terrain.needs, counts, count)
}

pub(super) fn opens_link(grid: &Grid, link: &LinkEdge, count: impl Fn(u8) -> u32) -> bool {
    meets(link.needs, grid.world.rules().link_counts(link.link), count)
}

pub(super) fn opens_tool(grid: &Grid, tool: usize, count: impl Fn(u8) -> u32) -> bool {
    let tool = &grid.tools[tool];
    tool.needs == 0 || meets(None, grid.world.rules().tool_counts(tool.id), count)
}

#[inline]
fn meets(item: Option<u8>, counts: &Counts, count: impl Fn(u8) -> u32) -> bool {
    item.is_none_or(|item| count(item) > 0)
        && counts.iter().all(|&(item, least)| count(item) >= least)
}
