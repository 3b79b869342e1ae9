//! The cheapest seal, as a minimum vertex cut.
//!
//! **It takes** one-cell tools without limits, fragile and one-way cells, links and the ring.
//!
//! **Method.** The push-relabel method finds a maximum preflow between the starts and the goal, in
//! which a site carries at most what a wall on it costs. It pushes from the side that lets less
//! in, since whatever cannot arrive is pushed about in vain.
//!
//! **Cost.** About 20 bytes a cell by count. The time is polynomial, and on ordinary maps that of
//! some dozens of breadth-first searches.
//!
//! **Why it is exact.** With such tools, whether a step can be taken never depends on the past, so
//! walls seal just when they cut the graph. No cut costs less than a flow carries, and the full
//! sites around a maximum preflow cost just that.

mod amount;
mod chokepoints;
mod graph;
mod paths;
mod preflow;

use amount::Amount;
use graph::{Graph, Tree, Vertex, opener};
use preflow::{Halt, Preflow};

use super::report::Engine;
use super::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::collections::BitSet;
use crate::graph::{Grid, MoveKinds, Weight};
use crate::model::{FlowPath, Measure, Plan, Seal, Status, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Hop, Task, Traveller, features};

#[derive(Debug, Default)]
pub(crate) struct MinimumCut;

impl Strategy for MinimumCut {
    fn profile(&self) -> Profile {
        let supports = features! {
            Seal, Chokepoints, Diagonals, UnequalSteps, CornerCutting, Ring, WideIds, VariedTimes, NotPlain,
            Fragile, OneWay, Links, OneWayLinks, Tools, SeveralTools, ToolTimes, VariedEfforts,
            SeveralStarts, SeveralGoals, LeastEffort, LeastTime, CellSize, MeanTimes, Knights, Relief,
        };
        Profile {
            engine: Engine::Cut,
            reason: "a seal is a minimum cut",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports,
        }
    }

    fn seal(&mut self, context: &mut Context, task: &Task, seal: &mut Seal) -> Attempt {
        let (meter, grid) = (&mut context.meter, &task.grid);
        let mut graph = Graph::new(meter, task)?;
        if task.has(Feature::Chokepoints) || task.query.chokepoints {
            let mut found = meter.scoped(|meter| chokepoints::chokepoints(meter, &graph))?;
            found.sort_unstable();
            seal.chokepoints = Some(found.into_iter().map(|site| grid.cell_at(site)).collect());
        }
        if task.has(Feature::Chokepoints) {
            return Ok(Outcome::Proven);
        }
        if let Some(route) = graph.route(meter, |vertex| !graph.is_site(vertex))? {
            (seal.status, seal.plan) = (Status::Impossible, plan(task, &route));
            return Ok(Outcome::Proven);
        }
        let cut = minimum_cut(meter, task, &mut graph, seal)?;
        trim(meter, task, &graph, &cut, seal)?;
        seal.status = Status::Optimal;
        Ok(Outcome::Proven)
    }
}

/// What a wall on a site costs.
fn price(task: &Task, site: Vertex) -> Weight {
    match task.order.first() {
        Measure::Effort => Weight::whole(1),
        Measure::Time => site_time(&task.grid, site),
    }
}

/// A cell's own time, which is exact if it is whole, whatever the lengths of steps.
fn site_time(grid: &Grid, site: Vertex) -> Weight {
    let time = grid.world.time(grid.cell_at(site)).unwrap_or_default();
    if time.fract() == 0.0 { Weight::whole(time as u64) } else { Weight::real(time) }
}

/// All that the sources reach past no site, or `backward` the sinks; and the sites among that.
fn open_ground(meter: &mut Meter, graph: &Graph, backward: bool) -> Result<(Tree, Vec<u32>), Stop> {
    let mut sites = Vec::new();
    let tree = graph.search(meter, backward, |vertex| {
        sites.extend(graph.is_site(vertex).then_some(vertex as u32));
        !graph.is_site(vertex)
    })?;
    Ok((tree, sites))
}

/// The cut that the query asks for. It also gives the seal its certificate, if one is wanted.
fn minimum_cut(
    meter: &mut Meter,
    task: &Task,
    graph: &mut Graph,
    seal: &mut Seal,
) -> Result<BitSet, Stop> {
    let mut first_sites = |backward| -> Result<_, Stop> {
        let (_, sites) = meter.scoped(|meter| open_ground(meter, graph, backward))?;
        Ok((sites.iter().map(|&site| price(task, site as Vertex).as_f64()).sum::<f64>(), sites))
    };
    let (forward, backward) = (first_sites(false)?, first_sites(true)?);
    let (_, first) = if backward.0 < forward.0 {
        graph.reverse();
        backward
    } else {
        forward
    };
    let attempts = [whole_cut::<u8>, whole_cut::<u16>, whole_cut::<u64>, real_cut];
    let mut results = attempts
        .iter()
        .map(|attempt| meter.scoped(|meter| attempt(meter, task, graph, &first, seal)));
    let cut = results.find_map(|result| match result {
        Ok(cut) => Some(Ok(cut)),
        Err(Halt::Stopped(stop)) => Some(Err(stop)),
        Err(Halt::Overflow) => None,
    });
    if graph.is_reversed {
        graph.reverse();
    }
    cut.expect("floating-point numbers hold any flow")
}

fn whole_cut<A: Amount>(
    meter: &mut Meter,
    task: &Task,
    graph: &Graph,
    first: &[u32],
    seal: &mut Seal,
) -> Result<BitSet, Halt> {
    cut_with::<A>(meter, task, graph, first, |site| price(task, site), seal)
}

/// The `first` sites are filled, so the flow is rounded in proportion to their prices. If those
/// dwarf the cut, it is found again with no price above twice its own, which leaves the best as it is.
fn real_cut(
    meter: &mut Meter,
    task: &Task,
    graph: &Graph,
    first: &[u32],
    seal: &mut Seal,
) -> Result<BitSet, Halt> {
    const MOST_RATIO: f64 = 4096.0;
    let price = |site: Vertex| price(task, site).as_f64();
    let dearest = first.iter().map(|&site| price(site as Vertex)).fold(0.0, f64::max);
    let mut most = f64::INFINITY;
    loop {
        let capped = |site| Weight::real(price(site).min(most));
        let cut = meter.scoped(|meter| cut_with::<f64>(meter, task, graph, first, capped, seal))?;
        let cost: f64 = cut.iter().map(price).sum();
        if cost == 0.0 || dearest.min(most) <= MOST_RATIO * cost {
            return Ok(cut);
        }
        most = 2.0 * cost;
    }
}

fn cut_with<A: Amount>(
    meter: &mut Meter,
    task: &Task,
    graph: &Graph,
    first: &[u32],
    price: impl Fn(Vertex) -> Weight,
    seal: &mut Seal,
) -> Result<BitSet, Halt> {
    let mut store = Preflow::<A>::store(meter, graph)?;
    let preflow = Preflow::new(meter, graph, &mut store, first, price)?;
    let cut = if task.query.enclose_most == graph.is_reversed {
        preflow.last_cut(meter)?
    } else {
        preflow.first_cut(meter)?
    };
    if task.query.certificate {
        let (flows, mut routes) = (preflow.into_flows(), Vec::new());
        let (open, _) = open_ground(meter, graph, false)?;
        paths::decompose(meter, graph, flows, &open, |meter, mut route, amount| {
            route.retain(|&vertex| vertex < task.grid.area());
            if graph.is_reversed {
                route.reverse();
            }
            let mut cells = meter.with_capacity(route.len())?;
            cells.extend(route.into_iter().map(|vertex| task.grid.cell_at(vertex)));
            meter.push(&mut routes, FlowPath::new(cells, amount))
        })?;
        seal.certificate = Some(routes);
    }
    Ok(cut)
}

/// Gives the seal those walls of a cut that cannot be spared, as one that costs nothing may be, and
/// the cells that they enclose.
fn trim(
    meter: &mut Meter,
    task: &Task,
    graph: &Graph,
    cut: &BitSet,
    seal: &mut Seal,
) -> Result<(), Stop> {
    let (grid, by_time) = (&task.grid, task.order.first() == Measure::Time);
    let outer =
        by_time.then(|| graph.search(meter, false, |site| !cut.contains(site))).transpose()?;
    let is_wall =
        |site| cut.contains(site) && outer.as_ref().is_none_or(|outer| outer.contains(site));
    let inner = graph.search(meter, true, |vertex| !is_wall(vertex))?;
    let mut time = Weight::ZERO;
    for cell in grid.cells().filter(|&cell| grid.world.holds(cell, false)) {
        match grid.index(cell) {
            vertex if !inner.contains(vertex) => {}
            vertex if is_wall(vertex) => {
                time = time + site_time(grid, vertex);
                meter.push(&mut seal.walls, cell)?;
            }
            _ => meter.push(&mut seal.enclosed, cell)?,
        }
    }
    (seal.effort, seal.time) = (seal.walls.len() as u64, time.cost());
    Ok(())
}

fn plan(task: &Task, route: &[Vertex]) -> Option<Plan> {
    let grid = &task.grid;
    let (mut traveller, mut link) = (Traveller::new(task, grid.cell_at(route[0]), 0), None);
    for &vertex in &route[1..] {
        if let Some(id) = vertex.checked_sub(grid.area()) {
            link = Some(id as u32);
        } else {
            let to = grid.cell_at(vertex);
            traveller.hop(Hop { to, link: link.take() }, opener(grid, to))?;
        }
    }
    Some(traveller.finish())
}
