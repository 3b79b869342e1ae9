//! A whole turn of a game: a near route for each monster, its step, and edits.

use anyhow::Result;
use inroad::{CutCorners, Moves, Planner, World};

use super::{agree_on_times, best_time, between};
use crate::baselines::{Grid, pathfinding};
use crate::harness::{Finding, Options, Race, Timed};
use crate::maps::cell;
use crate::maps::turn::{self, Deed, KINDS, MONSTERS, TERRAINS, Turn};

pub const SIZES: [(usize, usize); 2] = [(80, 50), (256, 256)];

pub fn run(options: &Options) -> Result<Vec<Finding>> {
    let title = format!("A turn of {MONSTERS} monsters of five kinds, with edits");
    let mut race = Race::new(title, "`pathfinding` A*", &["with no route"]);
    for (width, height) in SIZES {
        let (turn, mut planner) = (Turn::new((width, height), options.seed()), options.planner());
        let ours = options.best(|| timed_turn(&turn, &mut planner))?;
        let theirs = options.best(|| {
            let mut grid = Grid::new(&turn.map, 1);
            let mut taken = vec![false; grid.cells.len()];
            turn.deeds.iter().for_each(|deed| taken[grid.index(deed.start)] = true);
            Timed::once(|| Ok(play_by_hand(&mut grid, &mut taken, &turn.deeds)))
        })?;
        let name = format!("{width}×{height}");
        agree_on_times(&name, &ours.value, &theirs.value)?;
        let stuck = ours.value.iter().filter(|time| time.is_none()).count();
        race.row(name, ours.seconds, theirs.seconds, &[&stuck]);
    }
    Ok(vec![race.least(1.0)])
}

/// Plays a turn on a new world, and gives the time of each route.
pub fn timed_turn(turn: &Turn, planner: &mut Planner) -> Result<Timed<Vec<Option<f64>>>> {
    let rules = turn::rules().moves(Moves::Eight).cut_corners(CutCorners::Always).build()?;
    let mut world = turn.map.world(&rules)?;
    world.set_place("monsters", turn.deeds.iter().map(|deed| cell(deed.start).into()))?;
    Timed::once(|| play(planner, &mut world, &turn.deeds))
}

fn play(planner: &mut Planner, world: &mut World, deeds: &[Deed]) -> Result<Vec<Option<f64>>> {
    let mut times = Vec::new();
    for &Deed { kind, start, goal, step, edit } in deeds {
        let query = between((start, goal)).unit(KINDS[kind].0).avoid("monsters");
        times.push(best_time(planner, world, &query)?);
        world.move_in_place("monsters", cell(start), cell(step))?;
        if let Some((site, terrain)) = edit {
            world.set_terrain(cell(site), TERRAINS[terrain].0)?;
        }
    }
    Ok(times)
}

fn play_by_hand(grid: &mut Grid, taken: &mut [bool], deeds: &[Deed]) -> Vec<Option<f64>> {
    let mut times = Vec::new();
    for &Deed { kind, start, goal, step, edit } in deeds {
        let time = |at: usize| if taken[at] { 0 } else { turn::time(kind, grid.cells[at]) };
        times.push(pathfinding::astar_weighted(grid, Moves::Eight, time, (start, goal)));
        (taken[grid.index(start)], taken[grid.index(step)]) = (false, true);
        if let Some((site, terrain)) = edit {
            let index = grid.index(site);
            grid.cells[index] = TERRAINS[terrain].1;
        }
    }
    times
}
