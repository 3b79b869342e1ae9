//! One file for each job, and the checks that they share.

mod bombs;
mod bridge;
mod command;
mod dungeons;
mod effort;
mod engines;
mod errands;
mod field;
mod floors;
mod jailbreak;
mod judge;
mod level;
mod movingai;
mod networks;
mod rivers;
mod roads;
mod scaling;
mod seal;
mod softlock;
mod walls;

use std::fmt::{Debug, Display};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use inroad::{Cost, Objective, Planner, Query, Route, Rules, Status};

use crate::harness::{Finding, Options, Timed};
use crate::maps::{Map, cell};

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Job {
    /// The fewest 2×2 punches
    Punches,
    /// The fewest one-cell doors
    Doors,
    /// The fewest doors that free two prisoners
    Jailbreak,
    /// Periodic crossings, and one bridge to build
    Bridge,
    /// The shortest route through at most 10 walls
    Walls,
    /// The query files in the folder of --movingai
    Movingai,
    /// The same from Node.js
    Javascript,
    /// Routes on small levels
    Level,
    /// Routes through ten floors that stairs join
    Floors,
    /// `inroad judge` as a whole process
    Judge,
    /// `inroad judge boj16137` where most walls are slow crossings
    Crossings,
    /// `inroad route` as a whole process, with its plan
    Command,
    /// A large tool and trade-offs in a cave, as whole processes
    Caves,
    /// Time and memory for each cell as maps grow
    Scaling,
    /// The fastest route through caves with three bombs
    Bombs,
    /// Touching crossings that seldom line up
    Rivers,
    /// Levels with keys, locks, doors and bombs
    Dungeons,
    /// The same levels through the command, on one core and on two
    Batch,
    /// Levels that mix tools with stops, keys and clocks
    Errands,
    /// The least digging that joins all rooms
    Networks,
    /// The cheapest network between points on real terrain, from Python
    Roads,
    /// Soft-locks among small keys, and among one-way cells
    Softlock,
    /// The fewest walls around a base
    Seal,
    /// A field of times from Python
    Field,
    /// The same with its flow
    Flow,
    /// Float fields on real terrain from Python
    Terrain,
    /// What each engine gains over the planner without it
    Engines,
}

impl Job {
    /// Prints its tables, and returns the figures that have targets.
    pub fn run(self, options: &Options) -> Result<Vec<Finding>> {
        match self {
            Self::Punches => effort::punches(options),
            Self::Doors => effort::doors(options),
            Self::Jailbreak => jailbreak::run(options),
            Self::Bridge => bridge::run(options),
            Self::Walls => walls::run(options),
            Self::Movingai => movingai::run(options),
            Self::Javascript => movingai::javascript(options),
            Self::Level => level::run(options),
            Self::Floors => floors::run(options),
            Self::Judge => judge::run(options),
            Self::Crossings => judge::crossings(options),
            Self::Command => command::routes(options),
            Self::Caves => command::caves(options),
            Self::Scaling => scaling::run(options),
            Self::Bombs => bombs::run(options),
            Self::Rivers => rivers::run(options),
            Self::Dungeons => dungeons::run(options),
            Self::Batch => dungeons::batch(options),
            Self::Errands => errands::run(options),
            Self::Networks => networks::run(options),
            Self::Roads => roads::run(options),
            Self::Softlock => softlock::run(options),
            Self::Seal => seal::run(options),
            Self::Field => field::run(options),
            Self::Flow => field::flow(options),
            Self::Terrain => field::terrain(options),
            Self::Engines => engines::run(options),
        }
    }
}

fn corner_to_corner(map: &Map, objective: Objective) -> Query {
    Query::new().start((0, 0)).goal(cell(map.last())).minimize(objective)
}

/// Times a route from the map's bytes. Each run has a new world, so it reuses no earlier verdict.
fn time_route(
    options: &Options,
    planner: &mut Planner,
    map: &Map,
    rules: &Rules,
    query: &Query,
) -> Result<Timed<Route>> {
    options.time(|| Ok(planner.route(&map.world(rules)?, query)?))
}

fn is_decided(status: Status) -> bool {
    matches!(status, Status::Optimal | Status::Unreachable)
}

/// Fails unless our answer is proven and is the baseline's. Returns it, for a table.
fn confirm(
    map: impl Display,
    status: Status,
    cost: Option<Cost>,
    theirs: Option<u32>,
) -> Result<String> {
    let expected = match theirs {
        Some(cost) => (Status::Optimal, Some(u64::from(cost).into())),
        None => (Status::Unreachable, None),
    };
    agree(map, (status, cost), expected)?;
    Ok(theirs.map_or("none".into(), |cost| cost.to_string()))
}

fn agree<T: PartialEq + Debug>(map: impl Display, ours: T, theirs: T) -> Result<()> {
    ensure!(ours == theirs, "on {map}, Inroad answers {ours:?} and the baseline {theirs:?}");
    Ok(())
}

#[test]
fn only_the_same_proven_answer_passes() {
    assert_eq!(confirm("a map", Status::Optimal, Some(3.into()), Some(3)).unwrap(), "3");
    assert_eq!(confirm("a map", Status::Unreachable, None, None).unwrap(), "none");
    assert!(confirm("a map", Status::Optimal, Some(4.into()), Some(3)).is_err());
    assert!(confirm("a map", Status::Feasible, Some(3.into()), Some(3)).is_err());
    assert!(confirm("a map", Status::Unknown, None, None).is_err());
}
