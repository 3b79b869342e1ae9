//! Every cheapest seal, found by walling each route in every way that there is.

use std::collections::VecDeque;

use inroad::{Cell, CutCorners, Measure};

use super::grid::{Grid, Squares, members};
use super::time::Time;

#[derive(Debug)]
pub struct Seals<'a> {
    grid: &'a Grid<'a>,
    starts: Squares,
    goals: Squares,
    pub sites: Squares,
    /// Those of the least cost in which no wall is spare. There is none if sealing is impossible.
    pub cheapest: Vec<Squares>,
}

impl<'a> Seals<'a> {
    pub fn new(grid: &'a Grid<'a>, starts: Squares, goals: Squares, sites: Squares) -> Self {
        let mut seals = Self { grid, starts, goals, sites, cheapest: Vec::new() };
        if seals.seals(sites) {
            seals.extend(0, sites);
        }
        seals
    }

    pub fn cost(&self, walls: Squares, measure: Measure) -> Time {
        let time = |wall: usize| self.grid.case.world.time(self.grid.squares[wall].cell);
        members(walls)
            .filter_map(|wall| if measure == Measure::Time { time(wall) } else { Some(1.0) })
            .fold(Time::default(), |sum, time| sum + time.into())
    }

    pub fn seals(&self, walls: Squares) -> bool {
        self.route(self.starts, walls).is_none()
    }

    /// The squares of the map from which there is still a route.
    pub fn enclosed(&self, walls: Squares) -> Squares {
        let on_map = self.grid.select(|at| self.grid.case.world.terrain(at.cell).is_some());
        let inside = members(on_map & !walls).filter(|it| self.route(1 << it, walls).is_some());
        inside.map(|square| 1 << square).sum()
    }

    /// Tries each of the `free` sites that would break some route past these walls.
    fn extend(&mut self, walls: Squares, mut free: Squares) {
        let measure = self.grid.case.objective().first();
        let Some(cost) = self.lower_bound(walls, free, measure) else { return };
        let least = self.cheapest.first().map(|&it| self.cost(it, measure));
        let ties = least == Some(cost);
        if least.is_some_and(|least| cost > least) {
            return;
        }
        if let Some(route) = self.route(self.starts, walls) {
            for site in members(route & free) {
                free &= !(1 << site);
                self.extend(walls | 1 << site, free);
            }
        } else if members(walls).all(|wall| !self.seals(walls & !(1 << wall))) {
            self.cheapest.retain(|_| ties);
            self.cheapest.push(walls);
        }
    }

    /// The cost of the walls, and of the cheapest on each of some routes that share no `free` site.
    /// There is none if a route has no such site.
    fn lower_bound(&self, mut walls: Squares, free: Squares, measure: Measure) -> Option<Time> {
        let mut bound = self.cost(walls, measure);
        while let Some(route) = self.route(self.starts, walls) {
            bound = bound + members(route & free).map(|it| self.cost(1 << it, measure)).min()?;
            walls |= route & free;
        }
        Some(bound)
    }

    /// The squares that some route stands on, or that lie beside its diagonals.
    fn route(&self, starts: Squares, walls: Squares) -> Option<Squares> {
        let grid = self.grid;
        // The squares that have been stood on as firm ground, and as fragile.
        let mut seen = [walls; 2];
        let mut queue = VecDeque::new();
        let mut arrive =
            |queue: &mut VecDeque<_>, square: usize, firm_only: bool, used: Squares| {
                for fragile in self.fragilities(square).filter(|&it| !(it && firm_only)) {
                    if seen[usize::from(fragile)] >> square & 1 == 0 {
                        seen[usize::from(fragile)] |= 1 << square;
                        queue.push_back((square, fragile, used | 1 << square));
                    }
                }
            };
        members(starts).for_each(|start| arrive(&mut queue, start, false, 0));
        while let Some((square, fragile, used)) = queue.pop_front() {
            if self.goals >> square & 1 == 1 {
                return Some(used);
            }
            for &(next, _) in &grid.squares[square].neighbours {
                if let Some(corners) =
                    self.corners(square, next, walls).filter(|_| grid.may_go(square, next))
                {
                    arrive(&mut queue, next, fragile, used | corners);
                }
            }
            grid.squares[square].jumps.iter().for_each(|it| arrive(&mut queue, it.0, false, used));
        }
        None
    }

    /// Whether a square is fragile, for each terrain that it can have when it is stood on.
    fn fragilities(&self, square: usize) -> impl Iterator<Item = bool> {
        let (case, terrain) = (self.grid.case, self.grid.squares[square].terrain);
        let tools = self.grid.tools.iter().filter(|tool| tool.on.contains(&terrain.name));
        let forms = tools.map(|tool| case.terrain(&tool.into)).chain([terrain]);
        forms.filter(|form| !form.blocked).map(|form| form.fragile)
    }

    /// The squares beside a step that it may depend on, unless walls have taken it away.
    fn corners(&self, from: usize, to: usize, walls: Squares) -> Option<Squares> {
        let (grid, [from, to]) = (self.grid, [from, to].map(|it| self.grid.squares[it].cell));
        let needed = match grid.case.world.rules().cut_corners() {
            _ if grid.has_hexagons() || from.x == to.x || from.y == to.y => return Some(0),
            CutCorners::Never => 2,
            CutCorners::One => 1,
            _ => return Some(0),
        };
        let beside = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)].map(|it| grid.index(it));
        let plain = beside.into_iter().flatten().filter(|&it| grid.squares[it].terrain.is_plain());
        let left = plain.map(|square| 1 << square).sum::<Squares>() & !walls;
        (left.count_ones() >= needed).then_some(left)
    }
}
