//! Takes out of a grid the rules that cannot matter to one query, so that a faster engine suits it.

use crate::graph::{CompiledTerrain, CompiledTool, Grid, Switched, item_bit};
use crate::model::{Counts, bits_of};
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
    let has_item = |terrain: &CompiledTerrain| {
        terrain.needs.or(terrain.gives).or(terrain.counted).or(terrain.unless).is_some()
    };
    if grid.tools.is_empty() && grid.links.is_none() && !grid.terrains_present().any(has_item) {
        return Vec::new();
    }
    let (rules, held) = (grid.world.rules(), items_in(holding));
    let found = grid.terrains_present().fold(0, |found, terrain| found | item_bit(terrain.gives));
    let Switched { raised, lowered, pressed, barring } = grid.switched();
    let given = grid
        .tools
        .iter()
        .fold(found | raised | pressed, |given, tool| given | item_bit(tool.gives));
    // A plan that is carried on from may have ended on a lock, and spent its item there.
    let underfoot = grid.view.standing.into_iter().flat_map(|position| grid.body.covered(position));
    let open = underfoot.fold(given, |open, cell| open | grid.terrain(cell).needed(rules));
    let absent = !(held | open);
    let is_held = |&(item, least): &(u8, u32)| holding[usize::from(item)] >= least;
    let never_met =
        |counts: &Counts| counts.iter().any(|need| !is_held(need) && open >> need.0 & 1 == 0);
    // A use may also be what turns the traveller in time for a cell that is about to close.
    let any_use_counts = |grid: &Grid| {
        let closes = || grid.terrains_in_play().any(|terrain| terrain.timetable.is_some());
        foolish || rules.turn_time() > 0.0 && closes()
    };
    let counts_of =
        |terrain: &CompiledTerrain| terrain.counted.map_or(&[][..], |id| rules.terrain_counts(id));
    let never_opens = |terrain: &CompiledTerrain| {
        item_bit(terrain.needs) & absent != 0 || never_met(counts_of(terrain))
    };
    grid.retain_tools(|grid, tool| {
        let opens_nothing = never_opens(&grid.terrains[usize::from(tool.into)]);
        tool.limit != Some(0)
            && tool.effort <= *max_effort
            && item_bit(tool.spends) & absent == 0
            && !never_met(rules.tool_counts(tool.id))
            && (!opens_nothing || any_use_counts(grid) || tool.gives.is_some())
    });
    let spent = grid.tools.iter().fold(lowered, |spent, tool| spent | item_bit(tool.spends));
    let always_met = |counts: &Counts| counts.iter().all(is_held) && bits_of(counts) & spent == 0;
    // A plan that is carried on from may have closed the gate that it stands in.
    let closed = held & !spent & if grid.view.standing.is_some() { 0 } else { u64::MAX };
    for terrain in &mut grid.terrains {
        terrain.unless = terrain.unless.filter(|&item| absent >> item & 1 == 0);
        if never_opens(terrain) || item_bit(terrain.unless) & closed != 0 {
            *terrain = CompiledTerrain::default();
        } else if item_bit(terrain.needs) & held & !spent != 0 {
            terrain.needs = None;
        } else if always_met(counts_of(terrain)) {
            terrain.counted = None;
        }
    }
    for tool in grid.tools.iter_mut().filter(|tool| always_met(rules.tool_counts(tool.id))) {
        tool.needs = 0;
    }
    if let Some(links) = &mut grid.links {
        (links.absent, links.kept) = (absent, held & !spent);
    }
    let by_links = grid.links.map_or(0, |links| links.needs() | links.table.counted);
    let by_tools =
        grid.tools.iter().fold(by_links | barring | lowered, |needed, tool| needed | tool.needs);
    let needed =
        grid.terrains_in_play().fold(by_tools, |needed, terrain| needed | terrain.needed(rules));
    let gifts = grid.terrains.iter_mut().map(|terrain| &mut terrain.gives);
    for gift in gifts.chain(grid.tools.iter_mut().map(|tool| &mut tool.gives)) {
        *gift = gift.filter(|&item| (needed | spent) >> item & 1 == 1);
    }
    grid.retain_tools(|grid, tool| {
        any_use_counts(grid)
            || tool.gives.is_some()
            || grid.terrains[usize::from(tool.into)].walkable
    });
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
        limits.extend((limit.tools != 0).then_some(limit));
    }
    limits.retain(|limit| {
        let budget = limit.as_budget(grid).filter(|_| !foolish);
        *max_effort = budget.map_or(*max_effort, |budget| budget.min(*max_effort));
        budget.is_none()
    });
    limits
}
