//! Routes through floors by the `pathfinding` crate, over flat indices.

use pathfinding::directed::{astar::astar, bfs::bfs};

use super::Grid;
use crate::maps::FLOOR;
use crate::maps::tower::{Spot, Tower};

const OPEN: u8 = 1;
const UP: u8 = 2;
const DOWN: u8 = 4;

/// The floors end to end, each in its border, with stairs marked in the cells.
#[derive(Debug)]
pub struct Stack {
    grid: Grid,
    area: usize,
}

impl Stack {
    pub fn new(tower: &Tower) -> Self {
        let grids: Vec<_> = tower.floors.iter().map(|map| Grid::new(map, 1)).collect();
        let cells = grids.iter().flat_map(|grid| &grid.cells);
        let cells = cells.map(|&symbol| if symbol == FLOOR { OPEN } else { 0 }).collect();
        let mut stack = Self { grid: Grid { cells, ..grids[0] }, area: grids[0].cells.len() };
        for &spot in &tower.stairs {
            let foot = stack.index(spot) as usize;
            stack.grid.cells[foot] |= UP;
            stack.grid.cells[foot + stack.area] |= DOWN;
        }
        stack
    }

    /// The length of the route that A* finds, guided by the distance in three dimensions.
    pub fn astar(&self, start: Spot, goal: Spot) -> Option<u32> {
        let (area, stride) = (self.area as u32, self.grid.stride as u32);
        let position = |at: u32| [at / area, at % area / stride, at % stride];
        let (start, goal) = (self.index(start), self.index(goal));
        let end = position(goal);
        let successors = |&here: &u32| self.steps(here).map(|next| (next, 1));
        let estimate =
            |&here: &u32| position(here).iter().zip(end).map(|(a, b)| a.abs_diff(b)).sum();
        astar(&start, successors, estimate, |&here| here == goal).map(|(_, length)| length)
    }

    /// The length of the route that breadth-first search finds.
    pub fn bfs(&self, start: Spot, goal: Spot) -> Option<u32> {
        let (start, goal) = (self.index(start), self.index(goal));
        let route = bfs(&start, |&here| self.steps(here), |&here| here == goal)?;
        Some(route.len() as u32 - 1)
    }

    fn index(&self, (floor, point): Spot) -> u32 {
        (floor * self.area + self.grid.index(point)) as u32
    }

    fn steps(&self, here: u32) -> impl Iterator<Item = u32> {
        let (here, cells) = (here as usize, &self.grid.cells);
        let sides = self.grid.sides(here).into_iter().filter(|&next| cells[next] != 0);
        let up = (cells[here] & UP != 0).then(|| here + self.area);
        let down = (cells[here] & DOWN != 0).then(|| here - self.area);
        sides.chain(up).chain(down).map(|next| next as u32)
    }
}

#[test]
fn goes_upstairs_to_pass_a_wall() {
    let floors = [".#.", "..."].map(crate::maps::Map::sketch).into();
    let stack =
        Stack::new(&Tower { floors, stairs: vec![(0, (0, 0)), (0, (2, 0))], regions: vec![] });
    assert_eq!(stack.astar((0, (0, 0)), (0, (2, 0))), Some(4));
    assert_eq!(stack.bfs((0, (0, 0)), (0, (2, 0))), Some(4));
}
