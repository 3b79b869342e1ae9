//! The hard case: more than three groups, or wide tools.

use super::assemble::{Cover, assemble};
use super::chart::{Legend, chart};
use super::flood::{Flood, Found};
use super::scale::Scale;
use super::sites::{Instance, Site, Sites};
use super::steiner::{self, NodeId, Record};
use super::tidy::tidy;
use super::voronoi::{self, Approximation};
use crate::graph::Weight;
use crate::model::{Connection, Cost, Network, Status, Stop};
use crate::runtime::Meter;

/// What the search has added to the first network.
struct Improvement {
    /// The nodes of a cheaper one.
    better: Option<(Legend, Vec<NodeId>)>,
    bound: Cost,
    stopped: Option<Stop>,
}

/// Finds a first network outside the work limit, and then searches within it.
pub(super) fn join(
    task: &Instance,
    meter: &mut Meter,
    mut progress: impl FnMut(Option<Cost>, Cost),
) -> Result<Connection, Stop> {
    let (sites, measure) = (Sites::all(task, meter)?, task.offers.measure);
    let Approximation { chosen, bound, flood } = match voronoi::outline(&sites, meter)? {
        Found::Joined(outline) => outline,
        Found::Apart(parts) => return Ok(super::apart(parts)),
    };
    let no_cover = Cover::default();
    let first = meter.scoped(|meter| assemble(task, chosen.iter().copied(), &no_cover, meter))?;
    // The outline pays for each cell, and a wide use may clear a whole footprint for that price.
    let bound = bound
        .as_whole()
        .map_or(bound, |whole| Weight::whole(whole.div_ceil(task.widest_footprint())));
    let Improvement { better, bound, mut stopped } =
        improve(&sites, &flood, first.cost(measure), bound, meter, &mut progress);
    drop(flood);

    let finished = match better {
        // This is a small part of the search before it, and may outlast the limit that ended that.
        Some((legend, nodes)) => {
            let meter = &mut Meter::unlimited();
            let read = legend.read(&nodes, task.grid, meter);
            let finished = read.and_then(|(chosen, cover)| finish(task, &chosen, &cover, meter));
            finished.inspect_err(|&stop| stopped = Some(stop))
        }
        None => finish(task, &chosen, &no_cover, meter),
    };
    let network = finished.ok().filter(|it| it.cost(measure) <= first.cost(measure));
    let connection = super::proven(task, network.unwrap_or(first));
    if stopped.is_none() || connection.cost.is_some_and(|cost| cost.matches(bound)) {
        return Ok(connection);
    }
    Ok(Connection { status: Status::Feasible, bound: Some(bound), stopped, ..connection })
}

fn improve(
    sites: &Sites,
    flood: &Flood,
    first: Cost,
    bound: Weight,
    meter: &mut Meter,
    progress: &mut impl FnMut(Option<Cost>, Cost),
) -> Improvement {
    let clock = sites.clock;
    let Some(scale) = Scale::new(clock, first).filter(|scale| bound.is_less(scale.known)) else {
        progress(Some(first), first);
        return Improvement { better: None, bound: first, stopped: None };
    };
    let mut report = |cost, bound| progress(Some(scale.cost(cost)), scale.cost(bound));
    let (cost, least) = (scale.scaled(scale.known), scale.scaled(bound));
    let mut record = Record::new(cost, least, scale.tolerance(bound), &mut report);
    let mut legend = None;
    let stopped = meter.hard(u64::MAX, |meter| {
        let (draft, drawn) = chart(sites, flood, &scale, meter)?;
        legend = Some(drawn);
        steiner::solve(draft, &mut record, meter)
    });
    let bound = scale.cost(record.bound());
    Improvement { better: legend.zip(record.into_nodes()), bound, stopped: stopped.err() }
}

fn finish(
    task: &Instance,
    chosen: &[Site],
    cover: &Cover,
    meter: &mut Meter,
) -> Result<Network, Stop> {
    assemble(task, tidy(task, chosen, meter)?, cover, meter)
}
