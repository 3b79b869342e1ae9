//! What lies between the cells reached and the goal.
//!
//! To list every wall that the traveller touched would hide the one lock that matters. So this
//! looks for the ways that cross the fewest obstacles, and then for those to the items that they
//! call for.

use std::collections::BTreeSet;
use std::iter::zip;

use super::Inquiry;
use super::links::Blamed;
use super::shortages::{self, is_raised};
use super::ways::{Toll, Ways};
use crate::graph::{CompiledTerrain, Grid, Targets, View, item_bit};
use crate::model::{Barrier, Cell, Error, Plan, Query, Question, Setting, Shortage, Stop, WhyNot};
use crate::platform::ones;
use crate::runtime::Meter;

/// How many of the cells that cannot be visited have their ways looked at.
const MOST_VISITS: usize = 8;

/// The barriers, the links among them, and the shortages.
type Findings = (Vec<Barrier>, Blamed, Vec<Shortage>);

/// What bars the way, given the rest of the answer, the positions reached and a plan for each remedy.
pub(super) fn find(
    inquiry: &mut Inquiry,
    view: &View,
    query: &Query,
    why: &WhyNot,
    (positions, plans): (&[Cell], &[Plan]),
) -> Result<Findings, Error> {
    let grid = Grid::new(view, query.has_ring(Question::Route), query.depart);
    let (place, within) =
        why.missed_stop.map_or((&query.goal, query.within), |waypoint| (&query.via[waypoint], 0.0));
    let targets =
        Targets::new(view.world.positions_over(view.world.resolve(place, grid.ring, "goal")?));
    let shortages = shortages::find(inquiry, view, query, why)?;
    let mut search =
        BarrierSearch { grid: &grid, query, why, shortages, obstacles: BTreeSet::new(), wanted: 0 };
    // If a limit interrupts the search, what it has found so far is still true.
    let explored = search.explore(&mut inquiry.meter(), &targets, within, (positions, plans));
    inquiry.note(explored.err());
    Ok(search.report())
}

struct BarrierSearch<'a> {
    grid: &'a Grid<'a>,
    query: &'a Query,
    why: &'a WhyNot,
    /// By item.
    shortages: Vec<Option<Shortage>>,
    /// Cells, and the hubs of links.
    obstacles: BTreeSet<Cell>,
    /// A bit for each item that an obstacle calls for.
    wanted: u64,
}

impl BarrierSearch<'_> {
    fn explore(
        &mut self,
        meter: &mut Meter,
        targets: &Targets,
        within: f64,
        (positions, plans): (&[Cell], &[Plan]),
    ) -> Result<(), Stop> {
        let (grid, reached) = (self.grid, &self.why.reached);
        let tolls: Vec<Toll> = grid.terrains.iter().map(|terrain| self.toll(terrain)).collect();
        let unreached = |cell: &Cell| reached.binary_search(cell).is_err();
        let barred = |cell: &Cell| tolls[usize::from(grid.terrain_id(*cell))] != Toll::Free;
        let on_plans = plans.iter().flat_map(Plan::cells).flat_map(|cell| grid.body.covered(cell));
        self.add(on_plans.filter(barred).filter(unreached));

        if reached.is_empty() {
            return Ok(());
        }
        // Where time is what runs out, the edge of the cells reached is no obstacle.
        let edge_bars = self.why.complete && !is_raised(self.why, &Setting::MaxTime);
        let short = self.items_short();
        let mut ways = Ways::new(meter, grid, positions, (&tolls, short), edge_bars)?;
        let targets = targets.widened(meter, grid, within)?;
        self.add(ways.obstacles(meter, targets.cells())?);
        for &cell in self.why.missed_visits.iter().take(MOST_VISITS) {
            self.add(ways.obstacles(meter, &grid.world.positions_over(vec![cell]))?);
        }
        for (from, to) in self.later_legs(&targets) {
            let mut ways = Ways::new(meter, grid, &from, (&tolls, short), false)?;
            let is_one_way = |&cell: &Cell| match grid.link_of_hub(cell) {
                Some(link) => grid.items_for_link(&link) & short == 0,
                None => grid.terrain(cell).is_one_way(),
            };
            self.add(ways.obstacles(meter, &to)?.into_iter().filter(is_one_way));
        }
        let mut sought = 0;
        while self.wanted != sought {
            let item = (self.wanted & !sought).trailing_zeros();
            sought |= 1 << item;
            if let Some(shortage) = &self.shortages[item as usize] {
                let positions = grid.world.positions_over(shortage.cells.clone());
                self.add(ways.obstacles(meter, &positions)?);
            }
        }
        Ok(())
    }

    /// A bit for each item that cannot be had.
    fn items_short(&self) -> u64 {
        (0..).zip(&self.shortages).map(|(item, short)| u64::from(short.is_some()) << item).sum()
    }

    /// The ways that a one-way cell or link may bar though both their ends are within reach: from the last
    /// waypoint that is passed, and from each of the first visits that conflict.
    fn later_legs(&self, targets: &Targets) -> Vec<(Vec<Cell>, Vec<Cell>)> {
        const MOST_CONFLICTS: usize = 3;
        let Self { grid, query, why, .. } = *self;
        if !grid.terrains_present().any(CompiledTerrain::is_one_way)
            && !grid.links.is_some_and(|links| links.table.one_way)
        {
            return Vec::new();
        }
        let waypoint = query.via[..why.missed_stop.unwrap_or(query.via.len())].last();
        let waypoint =
            waypoint.and_then(|waypoint| grid.world.resolve(waypoint, grid.ring, "via").ok());
        let mut legs = Vec::from_iter(waypoint.map(|cells| (cells, targets.cells().to_vec())));
        let visits = || why.conflicting_visits.iter().copied().take(MOST_CONFLICTS);
        for from in visits() {
            legs.push((vec![from], targets.cells().to_vec()));
            legs.extend(visits().filter(|&to| to != from).map(|to| (vec![from], vec![to])));
        }
        legs
    }

    fn add(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let grid = self.grid;
        for cell in cells {
            let terrain = grid.terrain(cell);
            let by_link = grid.link_of_hub(cell).map_or(0, |link| grid.items_for_link(&link));
            let by_tools = terrain.tools().fold(0, |items, tool| items | self.items_for(tool));
            self.wanted |= terrain.needed(grid.world.rules()) | by_link | by_tools;
            self.obstacles.insert(cell);
        }
    }

    /// A bit for each item that it takes to clear a cell with a tool, and to enter it.
    fn items_for(&self, tool: usize) -> u64 {
        let (compiled, product) = (&self.grid.tools[tool], self.grid.product(tool));
        item_bit(compiled.spends) | compiled.needs | product.needed(self.grid.world.rules())
    }

    fn toll(&self, terrain: &CompiledTerrain) -> Toll {
        let any_short = |items: u64| ones(items).any(|item| self.shortages[item].is_some());
        let usable = |tool: usize| !any_short(self.items_for(tool)) && !self.runs_out(tool);
        match terrain {
            _ if !terrain.passable() => Toll::Solid,
            _ if terrain.walkable && !any_short(terrain.needed(self.grid.world.rules())) => {
                Toll::Free
            }
            _ if terrain.tools().any(usable) => Toll::Free,
            _ => Toll::Barred,
        }
    }

    /// Whether a tool's limit or the budget is known to forbid a use that would help.
    fn runs_out(&self, tool: usize) -> bool {
        let compiled = &self.grid.tools[tool];
        let name = self.grid.world.rules().tools()[compiled.id].name.clone();
        compiled.limit == Some(0)
            || self.query.max_effort.is_some_and(|most| most < compiled.effort)
            || is_raised(self.why, &Setting::Limit(name))
            || compiled.effort > 0 && is_raised(self.why, &Setting::MaxEffort)
    }

    fn report(self) -> Findings {
        let links = Blamed::among(self.grid, self.obstacles.iter(), self.items_short());
        let Self { grid, why, shortages, obstacles, wanted, .. } = self;
        let rules = grid.world.rules();
        let mut by_terrain = vec![Vec::new(); rules.terrains().len()];
        let (mut avoided, mut steep) = (Vec::new(), Vec::new());
        for cell in obstacles {
            if grid.holds(cell) && grid.view.avoids(cell) {
                avoided.push(cell);
            } else if rules.max_slope().is_some() && grid.terrain(cell).plain {
                steep.push(cell);
            } else if grid.holds(cell)
                && let Some(id) = grid.view.ground(grid.terrain_id(cell)).terrain()
            {
                by_terrain[usize::from(id)].push(cell);
            }
        }
        let names = rules.terrains().iter().map(|terrain| terrain.name.clone());
        let barriers = zip(names, by_terrain)
            .chain([(rules.unused_name("avoided"), avoided), (rules.unused_name("steep"), steep)])
            .filter(|(_, cells)| !cells.is_empty())
            .map(|(terrain, cells)| Barrier { terrain, cells });

        let helps = |(item, shortage): (usize, Option<Shortage>)| {
            let raised = |short: &Shortage| is_raised(why, &Setting::Holding(short.item.clone()));
            shortage.filter(|shortage| wanted >> item & 1 == 1 || raised(shortage))
        };
        (barriers.collect(), links, shortages.into_iter().enumerate().filter_map(helps).collect())
    }
}
