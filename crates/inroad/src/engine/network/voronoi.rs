//! A first network for any number of groups, from one flood.
//!
//! Each site belongs to its nearest group. A link between two groups' sites is a bridge, and a
//! minimum spanning tree of the bridges joins them all, after Mehlhorn.

use rustc_hash::FxHashMap;

use super::flood::{Flood, Found};
use super::sites::{Site, Sites};
use crate::collections::UnionFind;
use crate::graph::Weight;
use crate::model::Stop;
use crate::runtime::Meter;

/// A network that may not be the cheapest, and what was learnt on the way to it.
#[derive(Debug)]
pub(super) struct Approximation<'s> {
    pub chosen: Vec<Site>,
    /// No connected set of sites that holds every group costs less.
    pub bound: Weight,
    /// It has touched every site of every cheapest network.
    pub flood: Flood<'s>,
}

#[derive(Debug, Clone, Copy)]
struct Bridge {
    cost: Weight,
    ends: [Site; 2],
}

/// The bridges that the flood has met.
struct Borders {
    /// The cheapest between each two groups.
    bridges: FxHashMap<(u32, u32), Bridge>,
    /// For each group, the cost of the cheapest path to the edge of its sites.
    radii: Vec<Weight>,
    met: UnionFind,
    parts: usize,
    /// The cost of the bridges that first made each two parts one.
    total: Weight,
}

pub(super) fn outline<'s>(
    sites: &'s Sites,
    meter: &mut Meter,
) -> Result<Found<Approximation<'s>>, Stop> {
    let join = &sites.task.join;
    let mut flood = Flood::new(sites, meter)?;
    let mut borders = meter.scoped(|meter| survey(sites, &mut flood, meter))?;
    if borders.parts > 1 {
        return Ok(Found::Apart(join.parts(|group| borders.met.leader(group))));
    }
    let mut bridges = meter.with_capacity(borders.bridges.len())?;
    bridges.extend(borders.bridges);
    bridges.sort_unstable_by_key(|&(groups, bridge)| (bridge.cost, groups));
    let mut joined = UnionFind::new(join.firsts.len(), meter)?;
    let (mut chosen, mut dearest) = (Vec::new(), Weight::ZERO);
    for ((one, other), bridge) in bridges {
        meter.tick(4)?;
        if joined.merge(one, other) {
            dearest = bridge.cost;
            bridge.ends.iter().try_for_each(|&end| flood.trace(end, &mut chosen, meter))?;
        }
    }
    // Every network leaves each group's own sites, and crosses the widest gap between groups.
    let radii = borders.radii.iter().fold(Weight::ZERO, |sum, &radius| sum + radius);
    Ok(Found::Joined(Approximation { chosen, bound: radii.max(dearest), flood }))
}

fn survey(sites: &Sites, flood: &mut Flood, meter: &mut Meter) -> Result<Borders, Stop> {
    let join = &sites.task.join;
    let mut owners: Vec<u32> = meter.zeroed(sites.count())?;
    let mut costs: Vec<Weight> = meter.filled(sites.count(), Weight::ZERO)?;
    for (cell, group) in join.members() {
        flood.seed(cell.into(), meter)?;
        owners[sites.number(cell.into())] = group;
    }
    let parts = join.firsts.len();
    let (radii, met) = (meter.filled(parts, Weight::INFINITE)?, UnionFind::new(parts, meter)?);
    let mut borders =
        Borders { bridges: FxHashMap::default(), radii, met, parts, total: Weight::ZERO };
    // A site of a cheapest network has paths to two groups, so it is within half that network's
    // cost of one. A wide use may pay for a whole footprint of the path at once.
    let reach = sites.task.widest_footprint() as f64 / 2.0 * (1.0 + crate::model::TOLERANCE);
    let mut foreign = Vec::new();
    while let Some((cost, site)) = flood.next(meter)? {
        if borders.parts == 1 && cost.as_f64() > borders.total.as_f64() * reach {
            borders.radii.iter_mut().for_each(|radius| *radius = cost.min(*radius));
            break;
        }
        let owner = owners[sites.number(site)];
        flood.spread((cost, site), meter, |link, price| match price {
            Some(price) => {
                (owners[link.number], costs[link.number]) = (owner, cost + price);
            }
            None if owners[link.number] != owner => foreign.push(link),
            None => {}
        })?;
        for link in foreign.drain(..) {
            let other = owners[link.number];
            let bridge = Bridge { cost: cost + costs[link.number], ends: [site, link.to] };
            borders.radii[owner as usize] = cost.min(borders.radii[owner as usize]);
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
