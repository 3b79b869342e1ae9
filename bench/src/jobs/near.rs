//! Near routes over ground of several times, with their plans.

use anyhow::Result;
use inroad::{CutCorners, Moves, Rules};

use super::{agree_on_times, best_time, between};
use crate::baselines::{Grid, pathfinding};
use crate::harness::{Finding, Options, Race};
use crate::maps::ground;

const ROUTES: usize = 2000;
const REACH: usize = 15;

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let mut race = Race::new("A near route over times of 1 to 3".into(), "`pathfinding` A*", &[]);
    for (width, height) in [(80, 50), (256, 256)] {
        let map = ground::patches((width, height), 5, ground::COUNTRY, options.seed());
        let (pairs, grid) =
            (ground::pairs(&map, ROUTES, REACH, options.seed()), Grid::new(&map, 1));
        let times: Vec<_> = grid.cells.iter().copied().map(ground::time).collect();
        for moves in [Moves::Four, Moves::Eight, Moves::Octile] {
            let rules = Rules::builtin().moves(moves).cut_corners(CutCorners::Always).build()?;
            let (world, mut planner) = (ground::world(&map, &rules)?, options.planner());
            let ours = options.time(|| {
                let time = |&pair| best_time(&mut planner, &world, &between(pair));
                pairs.iter().map(time).collect::<Result<Vec<_>>>()
            })?;
            let theirs = options.time(|| {
                let time = |&pair| pathfinding::astar_weighted(&grid, moves, |at| times[at], pair);
                Ok(pairs.iter().map(time).collect::<Vec<_>>())
            })?;
            let name = format!("{width}×{height}, {moves}");
            agree_on_times(&name, &ours.value, &theirs.value)?;
            race.row(name, ours.seconds / ROUTES as f64, theirs.seconds / ROUTES as f64, &[]);
        }
    }
    Ok(vec![race.mean(5.0)])
}
