//! Routes from the ground floor of a tower to its top.

use anyhow::Result;
use fastrand::Rng;
use inroad::{Place, Query};

use super::confirm;
use crate::baselines::tower::Stack;
use crate::harness::{Finding, Options, Race, Timed, duration};
use crate::maps::tower::{Spot, Tower};
use crate::maps::{Family, cell};

const FLOORS: usize = 10;
const FLIGHTS_A_FLOOR: usize = 4;
const PAIRS: usize = 10;

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(256);
    let title = format!("A route through {FLOORS} floors of {size}²");
    let mut race = Race::new(title, "the best of `pathfinding`", &["mean length", "A*", "BFS"]);
    let mut planner = options.planner();
    // The other families have no large region.
    let is_open = |family: &Family| {
        matches!(family, Family::Random30 | Family::Cave | Family::Maze | Family::Snake)
    };
    for family in options.families().filter(is_open) {
        let tower = Tower::new(family, size, FLOORS, FLIGHTS_A_FLOOR, options.seed());
        let mut rng = Rng::with_seed(!options.seed());
        let mut any = |floor: usize| Some((floor, *rng.choice(&tower.regions[floor])?));
        let pairs: Vec<_> = (0..PAIRS).filter_map(|_| any(0).zip(any(FLOORS - 1))).collect();

        let place = |(floor, point): Spot| Place::from(cell(point)).on_floor(floor.to_string());
        let ours = options.best(|| {
            let world = tower.world()?;
            Timed::once(|| {
                let answers = pairs.iter().map(|&(start, goal)| {
                    let query = Query::new().start(place(start)).goal(place(goal));
                    let route = planner.route(&world, &query)?;
                    Ok((route.status, route.plan.map(|plan| plan.time())))
                });
                answers.collect::<Result<Vec<_>>>()
            })
        })?;
        let stack = Stack::new(&tower);
        let time_peer = |search: fn(&Stack, Spot, Spot) -> Option<u32>| {
            let lengths = || pairs.iter().map(|&(start, goal)| search(&stack, start, goal));
            options.time(|| Ok(lengths().collect::<Vec<_>>()))
        };
        let (astar, bfs) = (time_peer(Stack::astar)?, time_peer(Stack::bfs)?);
        for peer in [&astar, &bfs] {
            for (&(status, time), &theirs) in ours.value.iter().zip(&peer.value) {
                confirm(family, status, time, theirs)?;
            }
        }

        let routes = pairs.len() as f64;
        let length = f64::from(bfs.value.iter().flatten().sum::<u32>()) / routes;
        let [ours, astar, bfs] = [ours.seconds, astar.seconds, bfs.seconds].map(|all| all / routes);
        race.row(
            family,
            ours,
            astar.min(bfs),
            &[&length.round(), &duration(astar), &duration(bfs)],
        );
    }
    Ok(vec![race.mean(5.0)])
}
