//! Many short routes on small levels, as a game asks for them.

use anyhow::Result;
use fastrand::Rng;
use inroad::{Cost, Moves, Query, Rules};

use super::{agree_on_times, confirm};
use crate::baselines::{Grid, flat_a_star, pathfinding};
use crate::harness::{Finding, Options, Race, Timed, duration, geometric_mean, times};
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
    let columns = ["mean length", "`pathfinding` A*", "`pathfinding` BFS"];
    let mut race = Race::new(format!("A route on a {size}² level"), "flat A*", &columns);
    let (mut planner, mut ratios) = (options.planner(), Vec::new());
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

        let flat = options.time(|| {
            let times = |level: &Level| flat_a_star::plain(&level.map, Moves::Four, &level.pairs);
            Ok(levels.iter().flat_map(times).collect::<Vec<_>>())
        })?;
        let our_times: Vec<_> = ours.value.iter().map(|(_, time)| time.map(Cost::as_f64)).collect();
        agree_on_times(family, &our_times, &flat.value)?;

        let routes = ours.value.len() as f64;
        let length =
            astar.value.iter().flatten().map(|&steps| f64::from(steps)).sum::<f64>() / routes;
        let [ours, flat, astar, bfs] =
            [ours.seconds, flat.seconds, astar.seconds, bfs.seconds].map(|all| all / routes);
        let show = |theirs| format!("{} ({})", duration(theirs), times(theirs / ours));
        race.row(family, ours, flat, &[&length.round(), &show(astar), &show(bfs)]);
        ratios.push(astar / ours);
    }
    let beside = format!("A route on a {size}² level: geometric mean beside `pathfinding`");
    Ok(vec![race.mean(1.0), Finding::at_least(beside, geometric_mean(&ratios), 10.0, "×")])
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
