//! The links that are to blame: those that are locked, go the wrong way, or lead nowhere.

use rustc_hash::FxHashMap;

use crate::graph::{Grid, LinkEdge};
use crate::model::{Cell, Place};

/// The names of the links that bar the way, in the order of the rules.
#[derive(Debug, Default)]
pub(super) struct Blamed {
    pub locked: Vec<String>,
    pub one_way: Vec<String>,
}

impl Blamed {
    /// Sorts the links whose hubs are among some obstacles, by the bits of the items that are `short`.
    pub fn among<'o>(grid: &Grid, obstacles: impl Iterator<Item = &'o Cell>, short: u64) -> Self {
        let mut edges: Vec<_> = obstacles.filter_map(|&cell| grid.link_of_hub(cell)).collect();
        edges.dedup_by_key(|edge| edge.link);
        let mut blamed = Self::default();
        for edge in edges {
            let is_locked = grid.items_for_link(&edge) & short != 0;
            let names = if is_locked { &mut blamed.locked } else { &mut blamed.one_way };
            names.push(grid.world.rules().links()[edge.link].name.clone());
        }
        blamed
    }
}

/// The cells that a link would lead to from a cell if it went both ways, or if `backward` those that
/// it would lead from. Each comes with the link's hub.
pub(super) fn against<'g>(
    grid: &'g Grid,
    cell: Cell,
    backward: bool,
) -> impl Iterator<Item = (Cell, Cell)> + 'g {
    /// These hops have no hub of their own, so they cost the product of a link's ends.
    const MOST_PAIRS: usize = 1 << 16;
    let is_one_way = |link: &LinkEdge| {
        !grid.world.rules().links()[link.link].both_ways
            && link.from != link.to
            && link.from.len().saturating_mul(link.to.len()) <= MOST_PAIRS
    };
    grid.links_at(cell, !backward).filter(is_one_way).flat_map(move |link| {
        let (ends, hub) = (if backward { link.to } else { link.from }, grid.hub(&link));
        ends.iter().map(move |&end| (end, hub))
    })
}

/// The names of the links that have a cell on the map which is no end of theirs: it is blocked, or has
/// no other end to go with it.
pub(super) fn dead(grid: &Grid) -> Vec<String> {
    let (world, mut known) = (grid.world, FxHashMap::<&Place, Vec<Cell>>::default());
    let mut directed = grid.links.map_or(&[][..], |links| &links.table.directed);
    let mut names = Vec::new();
    for (id, link) in world.rules().links().iter().enumerate() {
        let own = directed.split_off(..directed.partition_point(|next| next.link == id));
        let ends = || own.into_iter().flatten().flat_map(|direction| &direction.ends);
        let is_end = |cell: &Cell| ends().any(|ends| ends.binary_search(cell).is_ok());
        let mut has_loose_cell = |place| {
            let resolve = || world.resolve(place, false, "from").unwrap_or_default();
            !known.entry(place).or_insert_with(resolve).iter().all(is_end)
        };
        if has_loose_cell(&link.from) || has_loose_cell(&link.to) {
            names.push(link.name.clone());
        }
    }
    names
}
