//! `connect`: the cheapest network that joins some cells, which is a Steiner tree problem.
//!
//! **Takes** any network that is defined.
//!
//! **Method.** The map is first searched where it lies, as a [`MapGraph`]: [`star`] is exact for up
//! to three groups, and [`voronoi`] gives a first network for any number. Beyond that, [`general`]
//! hands a [`stored_graph`] to the [`steiner`] solver. Whichever vertices are chosen go through
//! [`tie_break`] and [`mod@assemble`] to become a network.
//!
//! **Cost.** Three of Dijkstra's searches for up to three groups. The general problem is NP-hard,
//! and runs within the work limit.
//!
//! **Exact** because a change is paid once and has no order or clock, so a network is just a
//! connected set of weighted vertices or edges. The solver claims a proof only when its bound meets
//! its cost.

mod assemble;
mod escape_lines;
mod fixed_point;
mod general;
mod groups;
mod instance;
mod map_graph;
mod prune;
mod shortest_paths;
mod spanning_tree;
mod star;
mod steiner;
mod stored_graph;
mod tie_break;
mod voronoi;

use assemble::{Cover, assemble};
use instance::Instance;
use map_graph::{MapGraph, Vertex};

use super::wavefront::Wavefront;
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::MoveKinds;
use crate::model::{Cell, Connection, Cost, Status, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Features, Task, features};

/// The features of any network. A schedule only makes a cell not plain.
const SUPPORTS: Features = features! {
    Network, Diagonals, CornerCutting, Ring, WideIds, VariedTimes, NotPlain, Fragile, Schedules,
    FirmSchedules, Tools, SeveralTools, WideTools, ToolTimes, VariedEfforts, SeveralStarts,
    LeastEffort, LeastTime, UnequalSteps, CellSize, MeanTimes, Relief,
};

/// Joins two or three groups by the wavefront engine.
#[derive(Debug, Default)]
pub(crate) struct Waves(Wavefront);

impl Strategy for Waves {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Wavefront,
            reason: "two or three groups are joined by one-cell tools of one effort",
            moves: MoveKinds { four: true, eight: false, octile: false, hex: false },
            supports: features! {
                Network, Ring, VariedTimes, Tools, SeveralTools, ToolTimes, SeveralStarts, LeastEffort,
            },
        }
    }

    fn connect(&mut self, context: &mut Context, task: &Task, answer: &mut Connection) -> Attempt {
        let (instance, meter) = (Instance::new(task)?, &mut context.meter);
        let count @ 2..=star::MOST_GROUPS = instance.groups.count() else {
            return Ok(Outcome::Declined);
        };
        let mut groups = vec![Vec::new(); count];
        instance
            .groups
            .members()
            .try_for_each(|(cell, group)| meter.push(&mut groups[group as usize], cell))?;
        let groups: Vec<&[Cell]> = groups.iter().map(Vec::as_slice).collect();
        *answer = match self.0.join(meter, context.level, &task.grid, &groups, !task.cost_only)? {
            // Another search tells which parts are cut off.
            None => return Ok(Outcome::Open),
            Some((effort, _)) if task.cost_only => proven_cost(effort.into()),
            Some((_, cells)) => {
                build(&instance, cells.into_iter().map(Vertex::from).collect(), meter)?
            }
        };
        Ok(Outcome::Proven)
    }
}

/// Joins up to three groups by a search from each.
#[derive(Debug, Default)]
pub(crate) struct Star;

impl Strategy for Star {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Steiner,
            reason: "up to three groups meet at one cell",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: SUPPORTS,
        }
    }

    fn connect(&mut self, context: &mut Context, task: &Task, answer: &mut Connection) -> Attempt {
        let (instance, meter) = (Instance::new(task)?, &mut context.meter);
        let most = if task.has(Feature::WideTools) { 1 } else { star::MOST_GROUPS };
        if instance.groups.count() > most {
            return Ok(Outcome::Declined);
        }
        let search = |meter: &mut Meter| star::cheapest(&MapGraph::new(&instance, meter)?, meter);
        *answer = match meter.scoped(search)? {
            Err(parts) => Connection::unreachable(parts),
            Ok((cost, _)) if task.cost_only => proven_cost(cost.cost()),
            Ok((_, chosen)) => build(&instance, chosen, meter)?,
        };
        Ok(Outcome::Proven)
    }
}

/// Joins any number of groups.
#[derive(Debug, Default)]
pub(crate) struct Steiner;

impl Strategy for Steiner {
    fn profile(&self) -> Profile {
        let reason = "wide tools or more than three groups need a search over networks";
        Profile {
            engine: Engine::Steiner,
            reason,
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: SUPPORTS,
        }
    }

    fn connect(&mut self, context: &mut Context, task: &Task, answer: &mut Connection) -> Attempt {
        let (meter, progress) = context.meter_and_progress();
        *answer = general::solve(&Instance::new(task)?, meter, progress)?;
        answer.stopped.map_or(Ok(Outcome::Proven), Err)
    }
}

fn proven_cost(cost: Cost) -> Connection {
    Connection { cost: Some(cost), ..Connection::new(Status::Optimal) }
}

/// The network of vertices that are proven cheapest.
fn build(instance: &Instance, chosen: Vec<Vertex>, meter: &mut Meter) -> Result<Connection, Stop> {
    // A limit that strikes now takes nothing from the proof.
    let chosen = tie_break::break_ties(instance, &chosen, meter).unwrap_or(chosen);
    let network = assemble(instance, chosen, &Cover::default(), meter)?;
    Ok(Connection::optimal(network, instance.measure))
}
