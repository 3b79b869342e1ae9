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

mod scale;
mod sites;
mod star;
mod steiner;
mod tidy;
mod trim;
mod voronoi;

use assemble::{Cover, assemble};
use flood::Found;

use sites::{Instance, Site, Sites};

use super::wavefront::Wavefront;
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::model::{Cell, Connection, Cost, Network, Status, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Features, Task, features};

/// The features of any network. A schedule only makes a cell not plain.
const SUPPORTS: Features = features! {
    Network, Diagonals, CornerCutting, Ring, VariedTimes, NotPlain, Fragile, Schedules,
    FirmSchedules, Tools, SeveralTools, WideTools, ToolTimes, VariedEfforts, SeveralStarts,
    LeastEffort, LeastTime,
};

/// Joins two or three groups by the wavefront engine.
#[derive(Debug, Default)]
pub(crate) struct Waves(Wavefront);

impl Strategy for Waves {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Wavefront,
            reason: "two or three groups are joined by one-cell tools of one effort",
            supports: features! {
                Network, Ring, VariedTimes, Tools, SeveralTools, ToolTimes, SeveralStarts, LeastEffort,
            },
        }
    }

    fn connect(&mut self, context: &mut Context, task: &Task, answer: &mut Connection) -> Attempt {
        let (instance, meter) = (Instance::new(task)?, &mut context.meter);
        let count @ 2..=star::MOST_GROUPS = instance.join.firsts.len() else {
            return Ok(Outcome::Declined);
        };
        let mut groups = vec![Vec::new(); count];
        instance
            .join
            .members()
            .try_for_each(|(cell, group)| meter.push(&mut groups[group as usize], cell))?;
        let groups: Vec<&[Cell]> = groups.iter().map(Vec::as_slice).collect();
        *answer = match self.0.join(meter, context.level, &task.grid, &groups, !task.cost_only)? {
            // Another search tells which parts are cut off.
            None => return Ok(Outcome::Open),
            Some((effort, _)) if task.cost_only => proven_cost(effort.into()),
            Some((_, cells)) => {
                build(&instance, cells.into_iter().map(Site::from).collect(), meter)?
            }
        };
        Ok(Outcome::Proven)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Star;

impl Strategy for Star {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Steiner,
            reason: "up to three groups meet at one cell",
            supports: SUPPORTS,
        }
    }

    fn connect(&mut self, context: &mut Context, task: &Task, answer: &mut Connection) -> Attempt {
        let instance = Instance::new(task)?;
        if instance.join.firsts.len()
            > if task.has(Feature::WideTools) { 1 } else { star::MOST_GROUPS }
        {
            return Ok(Outcome::Declined);
        }
        *answer = join_few(&instance, task.cost_only, &mut context.meter)?;
        Ok(Outcome::Proven)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Steiner;

impl Strategy for Steiner {
    fn profile(&self) -> Profile {
        let reason = "wide tools or more than three groups need a search over networks";
        Profile { engine: Engine::Steiner, reason, supports: SUPPORTS }
    }

    fn connect(&mut self, context: &mut Context, task: &Task, answer: &mut Connection) -> Attempt {
        let (meter, progress) = context.meter_and_progress();
        *answer = many::join(&Instance::new(task)?, meter, progress)?;
        answer.stopped.map_or(Ok(Outcome::Proven), Err)
    }
}

fn proven_cost(cost: Cost) -> Connection {
    Connection { cost: Some(cost), ..Connection::new(Status::Optimal) }
}

fn join_few(task: &Instance, cost_only: bool, meter: &mut Meter) -> Result<Connection, Stop> {
    let found = meter.scoped(|meter| star::cheapest(&Sites::all(task, meter)?, meter))?;
    let (cost, chosen) = match found {
        Found::Joined(cheapest) => cheapest,
        Found::Apart(parts) => return Ok(apart(parts)),
    };
    if cost_only {
        return Ok(proven_cost(cost.cost()));
    }
    build(task, chosen, meter)
}

/// The network of sites that are proven cheapest.
fn build(task: &Instance, chosen: Vec<Site>, meter: &mut Meter) -> Result<Connection, Stop> {
    // A limit that strikes now takes nothing from the proof.
    let chosen = tidy::tidy(task, &chosen, meter).unwrap_or(chosen);
    Ok(proven(task, assemble(task, chosen, &Cover::default(), meter)?))
}

fn proven(task: &Instance, network: Network) -> Connection {
    let cost = Some(network.cost(task.offers.measure));
    Connection { network: Some(network), cost, ..Connection::new(Status::Optimal) }
}

fn apart(parts: Vec<Vec<Cell>>) -> Connection {
    Connection { parts, ..Connection::new(Status::Unreachable) }
}
