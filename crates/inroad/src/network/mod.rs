//! `connect`: the cheapest network that joins some cells.
//!
//! This is a Steiner tree problem with weights on the nodes. The map is first searched where it
//! lies, as [`sites`]: [`star`] is exact for up to three groups, and [`voronoi`] gives a first
//! network for more. Beyond that, [`chart`] stores a graph for [`steiner`] to work on. Whichever
//! sites are chosen go through [`tidy`] and [`assemble`] to become a [`Network`].

mod assemble;
mod chart;
mod flood;
mod join;
mod offers;
mod partition;
mod queue;
mod refusals;
mod scale;
mod sites;
mod star;
mod steiner;
mod tidy;
mod voronoi;

use assemble::{Cover, assemble};
use flood::Found;
use join::Join;
use offers::Offers;
use scale::Scale;
use sites::{Site, Sites, Task};
use steiner::Record;
use voronoi::Sketch;

use crate::planner::Context;
use crate::search::{Board, Meter};
use crate::{
    Cell, Connection, Cost, Engine, Error, Limits, Network, Query, Question, Status, Stop, World,
};

pub(crate) fn connect(
    context: &mut Context,
    world: &World,
    query: &Query,
) -> Result<Connection, Error> {
    let measure = query.objective(Question::Connect, world).first();
    refusals::check(world, measure)?;
    let board = Board::new(world, query.has_ring(Question::Connect), 0);
    let join = Join::new(&board, &query.join)?;
    let task = Task { offers: Offers::new(&board, measure), board, join };

    let groups = task.join.firsts.len();
    let found = if groups == 1 || groups <= star::MOST_GROUPS && task.widest_footprint() == 1 {
        let reason = "up to three groups meet at one cell";
        context.run(Engine::Steiner, reason, |context| {
            join_few(&task, query.cost_only, &mut context.meter)
        })
    } else {
        let reason = "wide tools or more than three groups need a search over networks";
        context.run(Engine::Steiner, reason, |context| {
            let (meter, progress) = context.meter_and_progress();
            join_many(&task, meter, progress)
        })
    };
    let mut connection = found.unwrap_or_else(|stop| Connection {
        stopped: Some(stop),
        ..Connection::new(Status::Unknown)
    });
    connection.network.take_if(|_| query.cost_only);
    Ok(connection)
}

fn join_few(task: &Task, cost_only: bool, meter: &mut Meter) -> Result<Connection, Stop> {
    let (cost, chosen) =
        match meter.scoped(|meter| star::cheapest(&Sites::all(task, meter)?, meter))? {
            Found::Joined(cheapest) => cheapest,
            Found::Apart(parts) => return Ok(apart(parts)),
        };
    if cost_only {
        let cost = offers::clock(task.offers.measure, &task.board).cost(cost);
        return Ok(Connection { cost: Some(cost), ..Connection::new(Status::Optimal) });
    }
    // A limit that strikes now takes nothing from the proof.
    let chosen = tidy::tidy(task, &chosen, meter).unwrap_or(chosen);
    Ok(proven(task, assemble(task, chosen, &Cover::default(), meter)?))
}

fn join_many(
    task: &Task,
    meter: &mut Meter,
    mut progress: impl FnMut(Option<Cost>, Cost),
) -> Result<Connection, Stop> {
    let sites = Sites::all(task, meter)?;
    let Sketch { chosen, bound, flood } = match voronoi::sketch(&sites, meter)? {
        Found::Joined(sketch) => sketch,
        Found::Apart(parts) => return Ok(apart(parts)),
    };
    let no_cover = Cover::default();
    let first = meter.scoped(|meter| assemble(task, chosen.iter().copied(), &no_cover, meter))?;
    // The sketch pays for each cell, and a wide use may clear a whole footprint for that price.
    let bound = bound.div_ceil(task.widest_footprint());
    let measure = task.offers.measure;
    let known = first.cost(measure);
    progress(Some(known), sites.clock.cost(bound));
    let known = match known.as_whole() {
        Some(whole) if sites.clock == crate::search::Clock::Whole => whole,
        _ => sites.clock.ticks(known.as_f64()),
    };

    let (mut bound_cost, mut better, mut stopped) = (sites.clock.cost(bound), None, None);
    if sites.clock.less(bound, known) {
        let scale = Scale::new(sites.clock, known);
        let mut report = |cost, bound| progress(Some(scale.cost(cost)), scale.cost(bound));
        let mut record = Record::new(
            scale.scaled(known),
            scale.scaled(bound),
            scale.tolerance(bound),
            &mut report,
        );
        let mut legend = None;
        let search = |meter: &mut Meter| {
            let (draft, drawn) = chart::chart(&sites, &flood, &scale, meter)?;
            legend = Some(drawn);
            steiner::solve(draft, &mut record, meter)
        };
        stopped = meter.hard(u64::MAX, search).err();
        bound_cost = scale.cost(record.bound());
        better = legend.zip(record.into_nodes());
    }

    let network = match better {
        // This is linear, and a small part of the search before it, so it may outlast a limit.
        Some((legend, nodes)) => {
            let meter = &mut Meter::new(&Limits::new());
            let (chosen, cover) = legend.read(&nodes, &task.board, meter)?;
            finish(task, &chosen, &cover, meter)?
        }
        None => match finish(task, &chosen, &no_cover, meter) {
            Ok(tidier) if tidier.cost(measure) <= first.cost(measure) => tidier,
            _ => first,
        },
    };
    let connection = proven(task, network);
    if stopped.is_none() || connection.cost.is_some_and(|cost| cost.matches(bound_cost)) {
        return Ok(connection);
    }
    Ok(Connection { status: Status::Feasible, bound: Some(bound_cost), stopped, ..connection })
}

fn finish(task: &Task, chosen: &[Site], cover: &Cover, meter: &mut Meter) -> Result<Network, Stop> {
    assemble(task, tidy::tidy(task, chosen, meter)?, cover, meter)
}

fn proven(task: &Task, network: Network) -> Connection {
    let cost = Some(network.cost(task.offers.measure));
    Connection { network: Some(network), cost, ..Connection::new(Status::Optimal) }
}

fn apart(parts: Vec<Vec<Cell>>) -> Connection {
    Connection { parts, ..Connection::new(Status::Unreachable) }
}
