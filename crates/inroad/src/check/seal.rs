//! Verifies a seal: that its walls keep the traveller out, and that its routes prove it cheapest.
//!
//! The tools that a seal takes never run out, so a door counts as the firmest ground that it can be
//! made into. Under `cut_corners` `never` and `one`, only steps to a side count: a diagonal can go
//! through the plain cell beside it, and a wall there takes it away.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::{Fault, FaultKind, Rejection, require};
use super::map_state::{MapState, around};
use super::place_test::PlaceTest;
use super::sight::Sight;
use super::total::{self, Total};
use crate::model::{
    Action, Cell, Cost, CutCorners, Error, ErrorKind, FlowPath, Link, Measure, Moves, Plan, Query,
    Question, Seal, Side, Terrain, World,
};

pub(super) struct SealCheck<'a> {
    pub world: &'a World,
    map: MapState<'a>,
    measure: Measure,
    sites: Option<PlaceTest<'a>>,
    /// The starts that can be stood on, and the goals, each in reading order.
    pub ends: [Vec<Cell>; 2],
    /// Where each direction of a link is taken and where it leads, each in reading order.
    links: Vec<[Vec<Cell>; 2]>,
    /// The directions that are taken at each cell, and those that lead to it.
    links_by_end: [FxHashMap<Cell, Vec<usize>>; 2],
}

impl<'a> SealCheck<'a> {
    pub fn new(sight: &'a Sight<'a>, query: &Query) -> Result<Self, Error> {
        let world = sight.world;
        let ring = query.has_ring(Question::Seal);
        let map = MapState::new(sight, ring);
        let mut starts = world.resolve(&query.start, ring, "start")?;
        starts.retain(|&start| map.walkable(start).is_ok());
        if starts.is_empty() {
            let message = "no start cell can be stood on";
            return Err(Error::query(ErrorKind::Invalid, "start", message));
        }
        let (mut links, mut links_by_end) = (Vec::new(), <[FxHashMap<_, Vec<_>>; 2]>::default());
        for link in world.rules().links() {
            for [from, to] in joined_ends(sight, link)? {
                links.extend(link.both_ways.then(|| [to.clone(), from.clone()]));
                links.push([from, to]);
            }
        }
        for (side, by_end) in links_by_end.iter_mut().enumerate() {
            for (id, ends) in links.iter().enumerate() {
                ends[side].iter().for_each(|&end| by_end.entry(end).or_default().push(id));
            }
        }
        Ok(Self {
            world,
            map,
            measure: query.objective(Question::Seal, world).first(),
            sites: query
                .sites
                .as_ref()
                .map(|sites| PlaceTest::new(world, sites, true, "sites"))
                .transpose()?,
            ends: [starts, world.resolve(&query.goal, ring, "goal")?],
            links,
            links_by_end,
        })
    }

    pub fn is_site(&self, cell: Cell) -> bool {
        self.map.sight.terrain(cell).is_some_and(Terrain::is_plain)
            && self.sites.as_ref().is_none_or(|sites| sites.contains(cell))
            && self.ends.iter().all(|ends| ends.binary_search(&cell).is_err())
    }

    /// The best that a cell can be to stand on.
    pub fn ground(&self, cell: Cell) -> Option<&'a Terrain> {
        let (terrain, sight, rules) = (self.map.now(cell)?, self.map.sight, self.world.rules());
        if !terrain.blocked {
            return Some(terrain);
        }
        let tools = rules.tools().iter().filter(|tool| sight.works_on(tool, terrain));
        let products = tools.filter_map(|tool| rules.terrain_id(&tool.into));
        products.map(|id| &sight.terrains[usize::from(id)]).min_by_key(|made| made.fragile)
    }

    fn can_step(&self, from: Cell, to: Cell) -> bool {
        let sight = self.map.sight;
        let is_near = match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (0, 1) | (1, 0) => true,
            (1, 1) => match sight.moves {
                Moves::Four => false,
                Moves::Eight | Moves::Octile | Moves::Sixteen => {
                    sight.cut_corners == CutCorners::Always
                }
                Moves::Hex => sight.distance(from, to) == 1.0,
            },
            _ => false,
        };
        let grounds = is_near.then(|| self.ground(from).zip(self.ground(to))).flatten();
        grounds.is_some_and(|(left, entered)| {
            let allows = |side| left.exits.contains(side) && entered.entries.contains(side);
            !(left.fragile && entered.fragile)
                && Side::of_step(to.x - from.x, to.y - from.y).all(allows)
        })
    }

    fn is_linked(&self, from: Cell, to: Cell) -> bool {
        let mut links = self.links_by_end[0].get(&from).into_iter().flatten();
        from != to && links.any(|&id| self.links[id][1].binary_search(&to).is_ok())
    }

    pub fn no_links_taken(&self) -> Vec<bool> {
        vec![false; self.links.len()]
    }

    /// The cells that one step or a link not yet `taken` leads to, or with `side` 1 comes from.
    pub fn onward(
        &self,
        side: usize,
        cell: Cell,
        taken: &mut [bool],
    ) -> impl Iterator<Item = Cell> {
        let steps = around(cell).filter(move |&next| match side {
            0 => self.can_step(cell, next),
            _ => self.can_step(next, cell),
        });
        let links = self.links_by_end[side].get(&cell).into_iter().flatten();
        let links = links.filter(|&&id| !std::mem::replace(&mut taken[id], true));
        steps.chain(links.flat_map(move |&id| self.links[id][1 - side].iter().copied()))
    }

    /// A test of whether the starts reach a cell, or with `side` 1 whether it reaches the goal. A
    /// wall is reached but not passed.
    pub fn flood(&self, side: usize, walls: &FxHashSet<Cell>) -> impl Fn(Cell) -> bool + use<> {
        let stride = self.world.width() + 2;
        let index = move |cell: Cell| (cell.y + 1) as usize * stride + (cell.x + 1) as usize;
        let mut reached = vec![false; stride * (self.world.height() + 2)];
        let (mut taken, mut pending) = (self.no_links_taken(), self.ends[side].clone());
        pending.iter().for_each(|&end| reached[index(end)] = true);
        while let Some(cell) = pending.pop() {
            if walls.contains(&cell) {
                continue;
            }
            let all = self.onward(side, cell, &mut taken);
            pending.extend(all.filter(|&next| !std::mem::replace(&mut reached[index(next)], true)));
        }
        move |cell| reached[index(cell)]
    }

    pub fn check_walls(&self, seal: &Seal) -> Result<(), Rejection> {
        let (mut walls, mut time) = (FxHashSet::default(), Total::default());
        for (index, &wall) in seal.walls.iter().enumerate() {
            self.add_wall(wall, &mut walls).map_err(|fault| fault.in_list("walls", index))?;
            time.add(self.map.walkable(wall)?.1)?;
        }
        let from_start = self.flood(0, &walls);
        if let Some(&goal) = self.ends[1].iter().find(|&&goal| from_start(goal)) {
            let message =
                format!("the goal at {goal} can still be reached", goal = self.world.label(goal));
            return Err(Fault::new(FaultKind::Leak, goal, message).into());
        }
        let to_goal = self.flood(1, &walls);
        if let Some(index) =
            seal.walls.iter().position(|&wall| !(from_start(wall) && to_goal(wall)))
        {
            let message =
                format!("the wall at {} can be spared", self.world.label(seal.walls[index]));
            let fault = Fault::new(FaultKind::SpareWall, seal.walls[index], message);
            return Err(fault.in_list("walls", index).into());
        }
        total::verify((seal.effort, seal.time), walls.len() as u64, time)?;
        let routes = seal.certificate.as_deref();
        routes.map_or(Ok(()), |routes| self.check_flow(routes, seal.cost(self.measure)))?;
        Ok(self.check_cells(seal)?)
    }

    fn add_wall(&self, wall: Cell, walls: &mut FxHashSet<Cell>) -> Result<(), Fault> {
        require!(
            self.is_site(wall),
            NotASite,
            wall,
            "{wall} is no site: a wall needs a plain cell of `sites` that is no start or goal",
            wall = self.world.label(wall)
        );
        require!(
            walls.insert(wall),
            SpareWall,
            wall,
            "{wall} is listed twice",
            wall = self.world.label(wall)
        );
        Ok(())
    }

    fn check_flow(&self, routes: &[FlowPath], cost: Cost) -> Result<(), Fault> {
        let (mut loads, mut carried) = (FxHashMap::default(), Total::default());
        for (index, route) in routes.iter().enumerate() {
            self.add_route(route, &mut loads)
                .map_err(|fault| fault.in_list("certificate", index))?;
            carried.add(route.amount.as_f64())?;
        }
        let (real, measure) = (carried.cost(), self.measure);
        require!(
            carried.equals(cost),
            Unproven,
            None,
            "the certificate's routes carry {real}, but the walls' {measure} is {cost}"
        );
        Ok(())
    }

    fn add_route(&self, route: &FlowPath, loads: &mut FxHashMap<Cell, Total>) -> Result<(), Fault> {
        let FlowPath { ref cells, amount } = *route;
        require!(amount.as_f64() >= 0.0, Unproven, None, "a route cannot carry {amount}");
        let (first, last) = (cells.first().copied(), cells.last().copied());
        let is_end = |side: usize, cell: Option<Cell>| {
            cell.is_some_and(|cell| self.ends[side].binary_search(&cell).is_ok())
        };
        require!(is_end(0, first), WrongStart, first, "the route does not begin on a start");
        require!(is_end(1, last), MissedGoal, last, "the route does not end on a goal");
        for (&from, &to) in cells.iter().zip(&cells[1..]) {
            require!(
                self.can_step(from, to) || self.is_linked(from, to),
                NotANeighbour,
                to,
                "no link leads from {from} to {to}, and no step that a wall beside it would leave",
                from = self.world.label(from),
                to = self.world.label(to)
            );
            if self.is_site(to) {
                let price = match self.measure {
                    Measure::Effort => Cost::from(1),
                    Measure::Time => self.map.walkable(to)?.1.into(),
                };
                let load = loads.entry(to).or_default();
                load.add(amount.as_f64())?;
                require!(
                    !load.exceeds(price),
                    Unproven,
                    to,
                    "the routes through {to} carry {}, but a wall there costs {price}",
                    load.cost(),
                    to = self.world.label(to)
                );
            }
        }
        Ok(())
    }

    /// Requires a valid plan to stay so with a wall on every site.
    pub fn check_breach(&self, plan: &Plan) -> Result<(), Fault> {
        let mut here = plan.start();
        for (index, action) in plan.actions().enumerate() {
            let in_list = |fault: Fault| fault.in_list("actions", index);
            match action {
                Action::Move(to) => self.keep_corners(here, to).map_err(in_list)?,
                Action::Use(used) => self.keep_corners(here, used.aim).map_err(in_list)?,
                Action::Wait(_) | Action::Link { .. } => {}
            }
            if let Action::Move(to) | Action::Link { to, .. } = action {
                if self.is_site(to) {
                    let message = format!(
                        "{to} is a site, where a wall would stand",
                        to = self.world.label(to)
                    );
                    return Err(in_list(Fault::new(FaultKind::Blocked, to, message)));
                }
                here = to;
            }
        }
        Ok(())
    }

    fn keep_corners(&self, from: Cell, to: Cell) -> Result<(), Fault> {
        let is_left =
            |&cell: &Cell| self.map.now(cell).is_some_and(Terrain::is_plain) && !self.is_site(cell);
        let left = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)].into_iter().filter(is_left);
        let needed = match self.map.sight.cut_corners {
            _ if from.x == to.x || from.y == to.y || self.map.sight.moves == Moves::Hex => 0,
            CutCorners::Never => 2,
            CutCorners::One => 1,
            CutCorners::Always => 0,
        };
        require!(
            left.count() >= needed,
            NotANeighbour,
            to,
            "a wall beside the diagonal from {from} to {to} would take it away",
            from = self.world.label(from),
            to = self.world.label(to)
        );
        Ok(())
    }
}

/// The ends of a link, in pairs of lists of which each of the first leads to each of the second.
fn joined_ends(sight: &Sight, link: &Link) -> Result<impl Iterator<Item = [Vec<Cell>; 2]>, Error> {
    let (from, to) = sight.link_ends(link)?;
    let mut by_arrival = BTreeMap::<_, [Vec<Cell>; 2]>::new();
    for (side, ends, floors_up) in [(0, from, 1), (1, to, 0)] {
        for end in ends {
            let (floor, cell) = sight.world.locate(end);
            let arrival =
                (link.next_floor.then_some(floor + floors_up), link.aligned.then_some(cell));
            by_arrival.entry(arrival).or_default()[side].push(end);
        }
    }
    Ok(by_arrival.into_values())
}
