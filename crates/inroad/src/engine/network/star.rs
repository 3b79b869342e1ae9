//! The cheapest network for up to three groups, by one search from each.
//!
//! A tree with three leaves is three paths from one centre. If one of them costs as much as the
//! path from its group to the nearest other group, that path can take its place. So each search
//! stops at the nearest group, and the best network is either two such paths or the best centre
//! that all three searches have reached.

use super::groups::Parts;
use super::map_graph::{MapGraph, Vertex};
use super::shortest_paths::{Settled, ShortestPaths};
use crate::graph::Weight;
use crate::model::Stop;
use crate::runtime::Meter;

/// The most groups that [`cheapest`] joins.
pub(super) const MOST_GROUPS: usize = 3;

/// The cost and the vertices of a cheapest network, or the parts that none joins.
pub(super) fn cheapest(
    graph: &MapGraph,
    meter: &mut Meter,
) -> Result<Result<(Weight, Vec<Vertex>), Parts>, Stop> {
    let (groups, mut chosen) = (&graph.instance.groups, Vec::new());
    if groups.count() == 1 {
        return Ok(Ok((Weight::ZERO, chosen)));
    }
    let mut first = Search::run(0, graph, meter, |_, _, _| ())?;
    if groups.count() == 2 {
        let Some((_, end)) = first.nearest else { return Ok(Err(groups.parts(|group| group))) };
        first.paths.take_path(end.vertex, &mut chosen, meter)?;
        return Ok(Ok((end.distance, chosen)));
    }

    let second = Search::run(1, graph, meter, |_, _, _| ())?;
    let mut star = (Weight::INFINITE, Vertex::from(groups.firsts[2]));
    let third = Search::run(2, graph, meter, |centre, index, distance| {
        let others = [&first.paths, &second.paths];
        if others.iter().all(|paths| paths.is_reached(index)) {
            let cost =
                others.iter().fold(distance, |sum, other| sum + other.distance_before(centre));
            if cost < star.0 {
                star = (cost, centre);
            }
        }
    })?;
    let mut searches = [first, second, third];
    let nearest = searches.each_ref().map(|search| search.nearest);
    let [Some(one), Some(two), Some(three)] = nearest else {
        let part =
            |group: u32| nearest[group as usize].map_or(group, |nearest| nearest.0.min(group));
        return Ok(Err(groups.parts(part)));
    };

    // The closest two groups, and the path from the group that is left.
    let ends = [one, two, three];
    let closest = (0..3).min_by_key(|&group| ends[group].1.distance).unwrap_or(0);
    let pair = [closest, 3 - closest - ends[closest].0 as usize];
    let cost = ends[pair[0]].1.distance + ends[pair[1]].1.distance;
    if star.0 <= cost {
        searches
            .iter_mut()
            .try_for_each(|search| search.paths.take_path(star.1, &mut chosen, meter))?;
    } else {
        for group in pair {
            searches[group].paths.take_path(ends[group].1.vertex, &mut chosen, meter)?;
        }
    }
    Ok(Ok((cost.min(star.0), chosen)))
}

struct Search<'g> {
    paths: ShortestPaths<'g>,
    /// The nearest other group, and its nearest cell.
    nearest: Option<(u32, Settled)>,
}

impl<'g> Search<'g> {
    /// `visit` is told each vertex that gets a distance: its index, and that distance.
    fn run(
        group: u32,
        graph: &'g MapGraph,
        meter: &mut Meter,
        mut visit: impl FnMut(Vertex, usize, Weight),
    ) -> Result<Self, Stop> {
        let groups = &graph.instance.groups;
        let mut paths = ShortestPaths::new(graph, meter)?;
        for (cell, _) in groups.members().filter(|member| member.1 == group) {
            paths.add_source(cell.into(), meter)?;
        }
        while let Some(next) = paths.settle(meter)? {
            if graph.is_terminal(next.index) && groups.of(next.vertex.cell) != group {
                return Ok(Self { paths, nearest: Some((groups.of(next.vertex.cell), next)) });
            }
            paths.expand(next, meter, |arc, distance| {
                if let Some(distance) = distance {
                    visit(arc.to, arc.index, distance);
                }
            })?;
        }
        Ok(Self { paths, nearest: None })
    }
}
