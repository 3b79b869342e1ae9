//! Many short routes on small levels, as a game asks for them.

use anyhow::Result;
use fastrand::Rng;
use inroad::{Query, Rules};

use super::confirm;
use crate::baselines::{Grid, pathfinding};
use crate::harness::{Finding, Options, Race, Timed, duration, times};
use crate::maps::{Family, Map, Point, cell};

const PAIRS_A_LEVEL: usize = 200;

struct Level {
    map: Map,
    pairs: Vec<(Point, Point)>,
}

impl Level {
    fn new(family: Family, size: usize, seed: u64) -> Self {
        let (map, mut rng) = (family.map(size, seed), Rng::with_seed(!seed));
        let region = map.largest_region();
        let mut any = || region[rng.usize(..region.len())];
        let pairs = (0..PAIRS_A_LEVEL).map(|_| (any(), any()));
        Self { pairs: pairs.filter(|(start, goal)| start != goal).collect(), map }
    }
}

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let size = options.size_or(64);
    let columns = ["mean length", "`pathfinding` BFS", "ratio"];
    let mut race = Race::new(format!("A route on a {size}² level"), "`pathfinding` A*", &columns);
    let mut planner = options.planner();
    // Solid wall has no two cells to join.
    for family in options.families().filter(|&family| family != Family::Solid) {
        let levels: Vec<_> =
            options.seeds_or(10).map(|seed| Level::new(family, size, seed)).collect();
        let ours = options.best(|| {
            let worlds = levels.iter().map(|level| level.map.world(&Rules::default()));
            let worlds = worlds.collect::<Result<Vec<_>, _>>()?;
            Timed::once(|| {
                let mut answers = Vec::new();
                for (level, world) in levels.iter().zip(&worlds) {
                    for &(start, goal) in &level.pairs {
                        let route = planner
                            .route(world, &Query::new().start(cell(start)).goal(cell(goal)))?;
                        answers.push((route.status, route.plan.map(|plan| plan.time())));
                    }
                }
                Ok(answers)
            })
        })?;
        let astar = time_peer(options, &levels, pathfinding::astar_four)?;
        let bfs = time_peer(options, &levels, pathfinding::bfs_four)?;
        for peer in [&astar, &bfs] {
            for (&(status, time), &theirs) in ours.value.iter().zip(&peer.value) {
                confirm(family, status, time, theirs)?;
            }
        }

        let routes = ours.value.len() as f64;
        let length =
            astar.value.iter().flatten().map(|&steps| f64::from(steps)).sum::<f64>() / routes;
        let [ours, astar, bfs] = [ours.seconds, astar.seconds, bfs.seconds].map(|all| all / routes);
        race.row(family, ours, astar, &[&length.round(), &duration(bfs), &times(bfs / ours)]);
    }
    Ok(vec![race.mean(10.0)])
}

fn time_peer(
    options: &Options,
    levels: &[Level],
    search: fn(&Grid, Point, Point) -> Option<u32>,
) -> Result<Timed<Vec<Option<u32>>>> {
    let grids: Vec<_> = levels.iter().map(|level| Grid::new(&level.map, 1)).collect();
    options.time(|| {
        let lengths = levels.iter().zip(&grids).flat_map(|(level, grid)| {
            level.pairs.iter().map(move |&(start, goal)| search(grid, start, goal))
        });
        Ok(lengths.collect())
    })
}
