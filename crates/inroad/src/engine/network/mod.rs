//! `connect`: the cheapest network that joins some cells.
//!
//! This is a Steiner tree problem with weights on the nodes. The map is first searched where it
//! lies, as [`sites`]: [`star`] is exact for up to three groups, and [`voronoi`] gives a first
//! network for [`many`]. Beyond that, [`chart`] stores a graph for [`steiner`] to work on.
//! Whichever sites are chosen go through [`tidy`] and [`mod@assemble`] to become a [`Network`].

mod assemble;
mod chart;
mod flood;
mod join;
mod many;
mod offers;
mod queue;
mod refusals;
mod scale;
mod sites;
mod star;
mod steiner;
mod tidy;
mod trim;
mod voronoi;

use assemble::{Cover, assemble};
use flood::Found;
use join::Join;
use offers::Offers;
use sites::{Site, Sites, Task};

use crate::Engine;
use crate::graph::Grid;
use crate::model::Error;
use crate::model::{Cell, Connection, Network, Query, Question, Status, Stop, World};
use crate::planner::Context;
use crate::runtime::Meter;

pub(crate) fn connect(
    context: &mut Context,
    world: &World,
    query: &Query,
) -> Result<Connection, Error> {
    let measure = query.objective(Question::Connect, world).first();
    refusals::check(world, measure)?;
    let grid = Grid::new(world, query.has_ring(Question::Connect), 0);
    let join = Join::new(&grid, &query.join)?;
    let task = Task { offers: Offers::new(&grid, measure), grid, join };

    let unknown = |stop| Connection { stopped: Some(stop), ..Connection::new(Status::Unknown) };
    let mut connection = search(context, &task, query.cost_only).unwrap_or_else(unknown);
    connection.network.take_if(|_| query.cost_only);
    Ok(connection)
}

/// Chooses the search. It fails if a limit strikes before there is any network.
fn search(context: &mut Context, task: &Task, cost_only: bool) -> Result<Connection, Stop> {
    if let Some(connection) = join_by_waves(context, task, cost_only)? {
        return Ok(connection);
    }
    let groups = task.join.firsts.len();
    if groups == 1 || groups <= star::MOST_GROUPS && task.widest_footprint() == 1 {
        let reason = "up to three groups meet at one cell";
        return context.run(Engine::Steiner, reason, |it| join_few(task, cost_only, &mut it.meter));
    }
    let reason = "wide tools or more than three groups need a search over networks";
    context.run(Engine::Steiner, reason, |context| {
        let (meter, progress) = context.meter_and_progress();
        many::join(task, meter, progress)
    })
}

/// The answer of the bit-parallel engine, if that suits the task and finds a network.
fn join_by_waves(
    context: &mut Context,
    task: &Task,
    cost_only: bool,
) -> Result<Option<Connection>, Stop> {
    let count = task.join.firsts.len();
    if task.offers.measure != crate::Measure::Effort || count > star::MOST_GROUPS {
        return Ok(None);
    }
    let mut groups = vec![Vec::new(); count];
    task.join
        .members()
        .try_for_each(|(cell, group)| context.meter.push(&mut groups[group as usize], cell))?;
    let groups: Vec<&[Cell]> = groups.iter().map(Vec::as_slice).collect();
    let Some((effort, cells)) = context.join_by_wavefront(&task.grid, &groups, cost_only)? else {
        return Ok(None);
    };
    if cost_only {
        return Ok(Some(Connection {
            cost: Some(effort.into()),
            ..Connection::new(Status::Optimal)
        }));
    }
    build(task, cells.into_iter().map(Site::from).collect(), &mut context.meter).map(Some)
}

fn join_few(task: &Task, cost_only: bool, meter: &mut Meter) -> Result<Connection, Stop> {
    let found = meter.scoped(|meter| star::cheapest(&Sites::all(task, meter)?, meter))?;
    let (cost, chosen) = match found {
        Found::Joined(cheapest) => cheapest,
        Found::Apart(parts) => return Ok(apart(parts)),
    };
    if cost_only {
        let cost = offers::clock(task.offers.measure, &task.grid).cost(cost);
        return Ok(Connection { cost: Some(cost), ..Connection::new(Status::Optimal) });
    }
    build(task, chosen, meter)
}

/// The network of sites that are proven cheapest.
fn build(task: &Task, chosen: Vec<Site>, meter: &mut Meter) -> Result<Connection, Stop> {
    // A limit that strikes now takes nothing from the proof.
    let chosen = tidy::tidy(task, &chosen, meter).unwrap_or(chosen);
    Ok(proven(task, assemble(task, chosen, &Cover::default(), meter)?))
}

fn proven(task: &Task, network: Network) -> Connection {
    let cost = Some(network.cost(task.offers.measure));
    Connection { network: Some(network), cost, ..Connection::new(Status::Optimal) }
}

fn apart(parts: Vec<Vec<Cell>>) -> Connection {
    Connection { parts, ..Connection::new(Status::Unreachable) }
}
