//! Any number of groups, and wide tools: a first network, and then the Steiner solver.

use super::assemble::{Cover, assemble};
use super::fixed_point::FixedPoint;
use super::instance::Instance;
use super::map_graph::{MapGraph, Vertex};
use super::shortest_paths::ShortestPaths;
use super::steiner::{self, Incumbent, NodeId};
use super::stored_graph::{Origins, store};
use super::tie_break::break_ties;
use super::voronoi::{self, Approximation};
use crate::graph::Weight;
use crate::model::{Connection, Cost, Network, Status, Stop};
use crate::runtime::Meter;

/// What the search has added to the first network.
struct Improvement {
    /// The nodes of a cheaper one.
    better: Option<(Origins, Vec<NodeId>)>,
    bound: Cost,
    stopped: Option<Stop>,
}

/// Finds a first network outside the work limit, and then searches within it.
pub(super) fn solve(
    instance: &Instance,
    meter: &mut Meter,
    mut progress: impl FnMut(Option<Cost>, Cost),
) -> Result<Connection, Stop> {
    let (graph, measure) = (MapGraph::new(instance, meter)?, instance.measure);
    let Approximation { chosen, bound, paths } = match voronoi::approximate(&graph, meter)? {
        Ok(approximation) => approximation,
        Err(parts) => return Ok(Connection::unreachable(parts)),
    };
    let no_cover = Cover::default();
    let first =
        meter.scoped(|meter| assemble(instance, chosen.iter().copied(), &no_cover, meter))?;
    // That bound pays for each cell, and a wide use may clear a whole footprint for that price.
    let bound = bound
        .as_whole()
        .map_or(bound, |whole| Weight::whole(whole.div_ceil(instance.widest_footprint())));
    let Improvement { better, bound, mut stopped } =
        improve(&graph, &paths, first.cost(measure), bound, meter, &mut progress);
    drop(paths);

    let finished = match better {
        // This is a small part of the search before it, and may outlast the limit that ended that.
        Some((origins, nodes)) => {
            let meter = &mut meter.for_finishing();
            let read = origins.read(&nodes, instance.grid, meter);
            let finished =
                read.and_then(|(chosen, cover)| finish(instance, &chosen, &cover, meter));
            finished.inspect_err(|&stop| stopped = Some(stop))
        }
        None => finish(instance, &chosen, &no_cover, meter),
    };
    let network = finished.ok().filter(|finished| finished.cost(measure) <= first.cost(measure));
    let connection = Connection::optimal(network.unwrap_or(first), measure);
    let meets_bound = |cost| !graph.clock().exact(bound).is_less(graph.clock().exact(cost));
    if stopped.is_none() || connection.cost.is_some_and(meets_bound) {
        return Ok(connection);
    }
    Ok(Connection { status: Status::Feasible, bound: Some(bound), stopped, ..connection })
}

fn improve(
    graph: &MapGraph,
    paths: &ShortestPaths,
    first: Cost,
    bound: Weight,
    meter: &mut Meter,
    progress: &mut impl FnMut(Option<Cost>, Cost),
) -> Improvement {
    let clock = graph.clock();
    let Some(scale) = FixedPoint::new(clock, first).filter(|scale| bound.is_less(scale.known))
    else {
        progress(Some(first), first);
        return Improvement { better: None, bound: first, stopped: None };
    };
    let mut report = |cost, bound| progress(Some(scale.cost(cost)), scale.cost(bound));
    let (cost, least) = (scale.scaled(scale.known), scale.scaled(bound));
    let mut incumbent = Incumbent::new(cost, least, scale.tolerance(bound), &mut report);
    let mut origins = None;
    let stopped = meter.hard(u64::MAX, |meter| {
        let (edge_list, stored) = store(graph, paths, &scale, meter)?;
        origins = Some(stored);
        steiner::solve(edge_list, &mut incumbent, meter)
    });
    let bound = scale.cost(incumbent.bound());
    Improvement { better: origins.zip(incumbent.into_nodes()), bound, stopped: stopped.err() }
}

fn finish(
    instance: &Instance,
    chosen: &[Vertex],
    cover: &Cover,
    meter: &mut Meter,
) -> Result<Network, Stop> {
    assemble(instance, break_ties(instance, chosen, meter)?, cover, meter)
}
