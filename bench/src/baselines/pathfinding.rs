//! Routes by the `pathfinding` crate, over flat indices and with no allocation for successors.

use inroad::Moves;
use pathfinding::directed::{astar::astar, bfs::bfs};

use super::Grid;
use crate::maps::{FLOOR, Point};

/// Whole costs in the ratio of 1 to √2, within one part in 10¹².
const STRAIGHT: u64 = 1_136_689;
const DIAGONAL: u64 = 1_607_521;

/// The length of the route that A* finds with four moves.
pub fn astar_four(grid: &Grid, start: Point, goal: Point) -> Option<u32> {
    let (start, goal) = (grid.index(start) as u32, grid.index(goal) as u32);
    let successors = |&here: &u32| open_sides(grid, here).map(|next| (next, 1));
    let estimate = |&here: &u32| offsets(grid, here, goal).iter().sum();
    astar(&start, successors, estimate, |&here| here == goal).map(|(_, length)| length)
}

/// The length of the route that breadth-first search finds with four moves.
pub fn bfs_four(grid: &Grid, start: Point, goal: Point) -> Option<u32> {
    let (start, goal) = (grid.index(start) as u32, grid.index(goal) as u32);
    let route = bfs(&start, |&here| open_sides(grid, here), |&here| here == goal)?;
    Some(route.len() as u32 - 1)
}

/// The length of the route that A* finds with octile moves that cut no corner.
pub fn astar_octile(grid: &Grid, start: Point, goal: Point) -> Option<f64> {
    let (start, goal) = (grid.index(start) as u32, grid.index(goal) as u32);
    let is_open = |index: usize| grid.cells[index] == FLOOR;
    let successors = |&here: &u32| {
        let sides = grid.sides(here as usize);
        let diagonals = (0..4).filter_map(move |turn| {
            let (a, b) = (sides[turn], sides[(turn + 1) % 4]);
            let next = a + b - here as usize;
            (is_open(a) && is_open(b) && is_open(next)).then_some((next as u32, DIAGONAL))
        });
        open_sides(grid, here).map(|next| (next, STRAIGHT)).chain(diagonals)
    };
    let estimate = |&here: &u32| {
        let [dx, dy] = offsets(grid, here, goal).map(u64::from);
        DIAGONAL * dx.min(dy) + STRAIGHT * dx.abs_diff(dy)
    };
    let (_, cost) = astar(&start, successors, estimate, |&here| here == goal)?;
    Some(cost as f64 / STRAIGHT as f64)
}

/// The time of the route that A* finds over the `time` of each index, which is 0 where it is
/// blocked. A step takes the time of the cell entered, and a diagonal may cut corners.
pub fn astar_weighted(
    grid: &Grid,
    moves: Moves,
    time: impl Fn(usize) -> u8,
    (start, goal): (Point, Point),
) -> Option<f64> {
    let (start, goal) = (grid.index(start) as u32, grid.index(goal) as u32);
    let (count, diagonal) = match moves {
        Moves::Four => (4, 2 * STRAIGHT),
        Moves::Eight => (8, STRAIGHT),
        _ => (8, DIAGONAL),
    };
    let down = grid.stride as i32;
    let (steps, time) = ([1, down, -1, -down, down + 1, down - 1, -down - 1, 1 - down], &time);
    let successors = |&here: &u32| {
        (0..count).filter_map(move |way| {
            let next = here.wrapping_add_signed(steps[way]);
            let (time, length) = (time(next as usize), if way < 4 { STRAIGHT } else { diagonal });
            (time > 0).then_some((next, u64::from(time) * length))
        })
    };
    let estimate = |&here: &u32| {
        let [dx, dy] = offsets(grid, here, goal).map(u64::from);
        diagonal * dx.min(dy) + STRAIGHT * dx.abs_diff(dy)
    };
    let (_, cost) = astar(&start, successors, estimate, |&here| here == goal)?;
    Some(cost as f64 / STRAIGHT as f64)
}

/// The time of the route that A* finds over a cell and a heading, from a start that faces east. It
/// steps ahead, in the time of the cell entered, or turns by a quarter.
pub fn astar_turning(
    grid: &Grid,
    times: &[u8],
    turn: u32,
    (start, goal): (Point, Point),
) -> Option<f64> {
    let (start, goal) = (grid.index(start) as u32, grid.index(goal) as u32);
    let successors = |&(here, heading): &(u32, u8)| {
        let ahead = grid.sides(here as usize)[usize::from(heading)];
        let step = (times[ahead] > 0).then(|| ((ahead as u32, heading), times[ahead].into()));
        [1, 3].map(|quarters| ((here, (heading + quarters) % 4), turn)).into_iter().chain(step)
    };
    let estimate = |&(here, _): &(u32, u8)| offsets(grid, here, goal).iter().sum();
    astar(&(start, 0), successors, estimate, |&(here, _)| here == goal).map(|(_, time)| time.into())
}

fn open_sides(grid: &Grid, here: u32) -> impl Iterator<Item = u32> {
    let sides = grid.sides(here as usize).into_iter();
    sides.filter(|&next| grid.cells[next] == FLOOR).map(|next| next as u32)
}

fn offsets(grid: &Grid, a: u32, b: u32) -> [u32; 2] {
    let stride = grid.stride as u32;
    [(a % stride).abs_diff(b % stride), (a / stride).abs_diff(b / stride)]
}

#[test]
fn goes_around_corners() {
    let grid = Grid::new(&crate::maps::Map::sketch(".#../...."), 1);
    assert_eq!(astar_four(&grid, (0, 0), (3, 0)), Some(5));
    assert_eq!(bfs_four(&grid, (0, 0), (3, 0)), Some(5));
    let length = astar_octile(&grid, (0, 0), (3, 0)).unwrap();
    assert!((length - 3.0 - 2_f64.sqrt()).abs() < 1e-9);
}
