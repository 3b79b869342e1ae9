//! Mehlhorn's approximation: a first network for any number of groups, from one search.
//!
//! Each vertex belongs to the Voronoi region of its nearest group. An arc between two regions is a
//! bridge, and a minimum spanning tree of the bridges joins all groups.

use rustc_hash::FxHashMap;

use super::groups::Parts;
use super::instance::Instance;
use super::map_graph::{MapGraph, Vertex};
use super::shortest_paths::ShortestPaths;
use crate::collections::UnionFind;
use crate::graph::Weight;
use crate::model::{Stop, TOLERANCE};
use crate::runtime::Meter;

/// A network that may not be the cheapest, and what was learnt on the way to it.
#[derive(Debug)]
pub(super) struct Approximation<'g> {
    pub chosen: Vec<Vertex>,
    /// No connected set of vertices that holds every group costs less.
    pub bound: Weight,
    /// They reach every vertex of every cheapest network.
    pub paths: ShortestPaths<'g>,
}

#[derive(Debug, Clone, Copy)]
struct Bridge {
    cost: Weight,
    ends: [Vertex; 2],
}

/// The bridges that the search has met.
struct Borders {
    /// The cheapest between each two groups.
    bridges: FxHashMap<(u32, u32), Bridge>,
    /// For each group, a part of any path to another group that no other radius counts.
    radii: Vec<Weight>,
    met: UnionFind,
    parts: usize,
    /// The cost of the bridges that first made each two parts one.
    total: Weight,
}

pub(super) fn approximate<'g>(
    graph: &'g MapGraph,
    meter: &mut Meter,
) -> Result<Result<Approximation<'g>, Parts>, Stop> {
    let groups = &graph.instance.groups;
    let mut paths = ShortestPaths::new(graph, meter)?;
    let mut borders = meter.scoped(|meter| find_borders(graph, &mut paths, meter))?;
    if borders.parts > 1 {
        return Ok(Err(groups.parts(|group| borders.met.leader(group))));
    }
    let mut bridges = meter.with_capacity(borders.bridges.len())?;
    bridges.extend(borders.bridges);
    bridges.sort_unstable_by_key(|&(pair, bridge)| (bridge.cost, pair));
    let mut joined = UnionFind::new(groups.count(), meter)?;
    let (mut chosen, mut longest) = (Vec::new(), Weight::ZERO);
    for ((one, other), bridge) in bridges {
        meter.tick(4)?;
        if joined.merge(one, other) {
            longest = bridge.cost;
            bridge.ends.iter().try_for_each(|&end| paths.take_path(end, &mut chosen, meter))?;
        }
    }
    // Every network leaves each group's own region, and crosses the widest gap between groups.
    let radii = borders.radii.iter().fold(Weight::ZERO, |sum, &radius| sum + radius);
    Ok(Ok(Approximation { chosen, bound: radii.max(longest), paths }))
}

fn find_borders(
    graph: &MapGraph,
    paths: &mut ShortestPaths,
    meter: &mut Meter,
) -> Result<Borders, Stop> {
    let &Instance { ref groups, pays_for_steps, .. } = graph.instance;
    let mut owners: Vec<u32> = meter.zeroed(graph.size())?;
    for (cell, group) in groups.members() {
        paths.add_source(cell.into(), meter)?;
        owners[graph.index(cell.into())] = group;
    }
    let parts = groups.count();
    let (radii, met) = (meter.filled(parts, Weight::INFINITE)?, UnionFind::new(parts, meter)?);
    let mut borders =
        Borders { bridges: FxHashMap::default(), radii, met, parts, total: Weight::ZERO };
    // A vertex of a cheapest network has paths to two groups, so it is within half that network's
    // cost of one. A wide use may pay for a whole footprint of the path at once.
    let reach = graph.instance.widest_footprint() as f64 / 2.0 * (1.0 + TOLERANCE);
    let mut foreign = Vec::new();
    while let Some(next) = paths.settle(meter)? {
        let (cost, owner) = (next.distance, owners[next.index]);
        if borders.parts == 1 && cost.as_f64() > borders.total.as_f64() * reach {
            borders.radii.iter_mut().for_each(|radius| *radius = cost.min(*radius));
            break;
        }
        paths.expand(next, meter, |arc, distance| match distance {
            Some(_) => owners[arc.index] = owner,
            None if owners[arc.index] != owner => foreign.push(arc),
            None => {}
        })?;
        for arc in foreign.drain(..) {
            let (other, beyond) = (owners[arc.index], paths.distance(arc.index));
            // A vertex that is further away may still change its region. It finds the bridge later.
            if pays_for_steps && beyond > cost {
                continue;
            }
            let bridge =
                Bridge { cost: cost + graph.length(&arc) + beyond, ends: [next.vertex, arc.to] };
            let radius = if pays_for_steps { bridge.cost.scaled(0.5) } else { cost };
            for group in [owner, if pays_for_steps { other } else { owner }] {
                borders.radii[group as usize] = radius.min(borders.radii[group as usize]);
            }
            if borders.met.merge(owner, other) {
                borders.parts -= 1;
                borders.total = borders.total + bridge.cost;
            }
            meter.reserve_entry(&mut borders.bridges)?;
            let best =
                borders.bridges.entry((owner.min(other), owner.max(other))).or_insert(bridge);
            if bridge.cost < best.cost {
                *best = bridge;
            }
        }
    }
    Ok(borders)
}
