//! Takes out of a grid the rules that cannot matter to one query, so that a faster engine suits it.

use crate::graph::{CompiledTerrain, CompiledTool, Grid, item_bit};
use crate::platform::ones;

/// Tools that share a number of uses: one with a limit, or all that spend an item that is only held.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct UseLimit {
    pub tools: u16,
    pub capacity: u32,
}

impl UseLimit {
    #[inline]
    pub fn binds(&self, tool: usize) -> bool {
        self.tools >> tool & 1 == 1
    }

    /// The budget of effort that says the same, if its tools are all that take effort and each
    /// takes the same.
    fn as_budget(&self, grid: &Grid) -> Option<u64> {
        let effort = grid.tools[self.tools.trailing_zeros() as usize].effort;
        let expected = |id: usize| if self.binds(id) { effort } else { 0 };
        let same = grid.tools.iter().enumerate().all(|(id, tool)| tool.effort == expected(id));
        (same && effort > 0).then_some(effort * u64::from(self.capacity))
    }
}

/// A bit for each item of which there is one or more.
pub(super) fn items_in(holding: &[u32]) -> u64 {
    holding.iter().enumerate().map(|(item, &count)| u64::from(count > 0) << item).sum()
}

/// Settles the locks that always or never open, drops the tools that cannot be used, and returns
/// the limits on the others. A limit that amounts to a budget lowers `max_effort` instead.
///
/// Where a `foolish` use counts, limits stay limits, and so does a tool whose product never opens.
pub(super) fn simplify(
    grid: &mut Grid,
    holding: &[u32],
    max_effort: &mut u64,
    foolish: bool,
) -> Vec<UseLimit> {
    let has_item = |terrain: &CompiledTerrain| terrain.needs.or(terrain.gives).is_some();
    if grid.tools.is_empty() && grid.links.is_none() && !grid.terrains_present().any(has_item) {
        return Vec::new();
    }
    let held = items_in(holding);
    let given = grid.terrains_present().fold(0, |given, terrain| given | item_bit(terrain.gives));
    let absent = !(held | given | item_bit(grid.lock_underfoot()));
    grid.retain_tools(|grid, tool| {
        let needs = grid.terrains[usize::from(tool.into)].needs.filter(|_| !foolish);
        tool.limit != Some(0)
            && tool.effort <= *max_effort
            && (item_bit(tool.spends) | item_bit(needs)) & absent == 0
    });
    let spent = grid.tools.iter().fold(0, |spent, tool| spent | item_bit(tool.spends));
    for terrain in &mut grid.terrains {
        if item_bit(terrain.needs) & absent != 0 {
            *terrain = CompiledTerrain::default();
        } else if item_bit(terrain.needs) & held & !spent != 0 {
            terrain.needs = None;
        }
    }
    if let Some(links) = &mut grid.links {
        (links.absent, links.kept) = (absent, held & !spent);
    }
    let by_links = grid.links.map_or(0, |links| links.needs());
    let needed =
        grid.terrains_in_play().fold(by_links, |needed, terrain| needed | item_bit(terrain.needs));
    for terrain in &mut grid.terrains {
        terrain.gives = terrain.gives.filter(|&item| (needed | spent) >> item & 1 == 1);
    }
    grid.update_times();

    let own_limit = |(id, tool): (usize, &CompiledTool)| {
        Some(UseLimit { tools: 1 << id, capacity: tool.limit? })
    };
    let mut limits: Vec<_> = grid.tools.iter().enumerate().filter_map(own_limit).collect();
    // An item that is only held and spent is a limit on the tools that spend it.
    for item in ones(spent & !given & !needed) {
        let mut limit = UseLimit { tools: 0, capacity: holding[item] };
        for (id, tool) in grid.tools.iter_mut().enumerate() {
            let spends = tool.spends.take_if(|spends| usize::from(*spends) == item);
            limit.tools |= u16::from(spends.is_some()) << id;
        }
        limits.push(limit);
    }
    limits.retain(|limit| {
        let budget = limit.as_budget(grid).filter(|_| !foolish);
        *max_effort = budget.map_or(*max_effort, |budget| budget.min(*max_effort));
        budget.is_none()
    });
    limits
}
