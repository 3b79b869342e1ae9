//! One query in a process of its own, whose peak memory is thus that of the query.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use fastrand::Rng;
use inroad::{
    Cost, Limits, Moves, Objective, Planner, Query, Rules, Status, World, WorldBuilder, check,
};

use super::Timed;
use crate::maps::{Map, cell, crossings};

/// The seconds for [`Probe::TimedNetwork`].
const NETWORK_SECONDS: u64 = 10;

/// A question, with the rules for its map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Probe {
    /// The plan with the fewest 2×2 punches.
    Punches,
    /// The field of a map of digits. Its cost is that of the last cell.
    Field,
    /// The fastest plan over the rivers.
    Rivers,
    /// The network that digs least, under the default limit.
    Network,
    /// The same, under a timeout.
    TimedNetwork,
    /// Octile routes with an edit before every twentieth. Its time is that of the slowest.
    Edits,
}

#[derive(Debug, Clone, Copy)]
pub struct Reading {
    pub status: Status,
    pub cost: Option<u32>,
    pub bound: Option<u32>,
    /// The memory that the world and the program's code take.
    pub input_bytes: f64,
    pub peak_bytes: f64,
}

impl Probe {
    /// Asks a new planner in a new process. The time leaves out building the world.
    pub fn ask(self, map: &Map) -> Result<Timed<Reading>> {
        let name = self.to_possible_value().context("the probe has no name")?;
        let mut child = Command::new(env::current_exe()?)
            .args(["probe", name.get_name(), &map.width.to_string(), &map.height.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let sent = child.stdin.take().context("the probe has no input")?.write_all(&map.cells);
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "the probe ended with {}", output.status);
        sent?;

        let text = String::from_utf8(output.stdout)?;
        let [status, cost, bound, seconds, input, peak] =
            text.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return Err(anyhow!("the probe said {text:?}"));
        };
        let value = Reading {
            status: status.parse()?,
            cost: cost.parse().ok(),
            bound: bound.parse().ok(),
            input_bytes: input.parse()?,
            peak_bytes: peak.parse()?,
        };
        Ok(Timed { value, seconds: seconds.parse()? })
    }

    /// Answers for the map on standard input, and replays any plan or network.
    pub fn serve(self, width: usize, height: usize) -> Result<()> {
        let world = self.read_world(width, height)?;
        let query = Query::new().start((0, 0)).goal(cell((width - 1, height - 1)));
        let mut planner = Planner::new();
        let world_bytes = memory("RssAnon:")?;
        let report = |status, cost, bound, seconds| -> Result<()> {
            let show = |cost: Option<Cost>| cost.map_or("none".into(), |cost| cost.to_string());
            let (input, peak) = (world_bytes + memory("RssFile:")?, memory("VmHWM:")?);
            println!("{status} {} {} {seconds} {input} {peak}", show(cost), show(bound));
            Ok(())
        };
        match self {
            Self::Punches | Self::Rivers => {
                let objective =
                    if self == Self::Punches { Objective::Effort } else { Objective::Time };
                let query = query.minimize(objective);
                let Timed { value, seconds } = Timed::once(|| Ok(planner.route(&world, &query)?))?;
                report(value.status, value.cost, value.bound, seconds)?;
                value.plan.map(|plan| check::plan(&world, &query, &plan)).transpose()?;
            }
            Self::Edits => {
                report(Status::Optimal, None, None, slowest_route(world, &mut planner)?)?
            }
            Self::Field => {
                let Timed { value, seconds } = Timed::once(|| Ok(planner.field(&world, &query)?))?;
                report(value.status, value.get(cell((width - 1, height - 1))), None, seconds)?;
            }
            Self::Network | Self::TimedNetwork => {
                if self == Self::TimedNetwork {
                    planner.set_limits(Limits::new().timeout(Duration::from_secs(NETWORK_SECONDS)));
                }
                let Timed { value, seconds } =
                    Timed::once(|| Ok(planner.connect(&world, &query)?))?;
                report(value.status, value.cost, value.bound, seconds)?;
                value
                    .network
                    .map(|network| check::network(&world, &query, &network))
                    .transpose()?;
            }
        }
        Ok(())
    }

    /// Streams the map, since memory that was freed would hide some of what the query takes.
    fn read_world(self, width: usize, height: usize) -> Result<World> {
        let mut input = io::BufReader::new(io::stdin().lock());
        let rules = match self {
            Self::Field => {
                let costs =
                    input.bytes().map_while(Result::ok).map(|digit| f64::from(digit - b'0'));
                return Ok(World::from_costs(width, height, costs, Rules::default())?);
            }
            Self::Punches => Rules::builtin().breaking(2, 2, None).build()?,
            Self::Edits => Rules::builtin().moves(Moves::Octile).build()?,
            Self::Rivers => crossings::river_rules()?,
            Self::Network | Self::TimedNetwork => Rules::builtin().breaking(1, 1, None).build()?,
        };
        let (mut builder, mut row) = (WorldBuilder::new(width, height, rules)?, vec![0; width]);
        for _ in 0..height {
            input.read_exact(&mut row)?;
            builder.push_row(&row)?;
        }
        Ok(builder.build()?)
    }
}

/// The seconds of the slowest of a thousand routes between any floor cells.
fn slowest_route(mut world: World, planner: &mut Planner) -> Result<f64> {
    let (mut rng, mut slowest) = (Rng::with_seed(1), 0.0);
    let mut any_floor = |world: &World| {
        let any = || Some(cell((rng.usize(..world.width()), rng.usize(..world.height()))));
        std::iter::from_fn(any).find(|&cell| world.time(cell).is_some()).unwrap_or_default()
    };
    for number in 1..=1000 {
        if number % 20 == 0 {
            world.set_terrain(any_floor(&world), "wall")?;
        }
        let query = Query::new().start(any_floor(&world)).goal(any_floor(&world));
        let Timed { value, seconds } = Timed::once(|| Ok(planner.route(&world, &query)?))?;
        ensure!(value.stopped.is_none(), "a route is {}", value.status);
        value.plan.map(|plan| check::plan(&world, &query, &plan)).transpose()?;
        slowest = seconds.max(slowest);
    }
    Ok(slowest)
}

/// The bytes in a line of this process's status.
fn memory(key: &str) -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status").context("measuring memory needs Linux")?;
    let line = status.lines().find_map(|line| line.strip_prefix(key)?.strip_suffix("kB"));
    Ok(1024 * line.with_context(|| format!("the status has no {key}"))?.trim().parse::<u64>()?)
}
