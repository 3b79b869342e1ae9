//! The cheapest network of a tiny map, by making every sequence of uses.

use std::collections::{BTreeMap, BTreeSet};

use inroad::{Cell, CutCorners, Measure, Moves, Terrain, Tool, World};

type Cells = BTreeSet<Cell>;
/// The tool that has changed each cell.
type Changes = BTreeMap<Cell, usize>;

pub struct Brute<'w> {
    world: &'w World,
    join: Cells,
    ring: Terrain,
}

fn flood(seeds: Cells, next: impl Fn(Cell) -> Vec<Cell>) -> Cells {
    let (mut stack, mut reached) = (Vec::from_iter(seeds.clone()), seeds);
    while let Some(cell) = stack.pop() {
        stack.extend(next(cell).into_iter().filter(|&other| reached.insert(other)));
    }
    reached
}

fn sides(Cell { x, y, .. }: Cell) -> [Cell; 4] {
    [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(Cell::from)
}

impl<'w> Brute<'w> {
    pub fn new(world: &'w World, join: Vec<Cell>) -> Self {
        Self { world, join: join.into_iter().collect(), ring: Terrain::new("ring") }
    }

    fn terrain(&self, cell: Cell, changes: &Changes) -> Option<&Terrain> {
        let rules = self.world.rules();
        let Some(&tool) = changes.get(&cell) else {
            return self.world.terrain(cell).or(self.join.contains(&cell).then_some(&self.ring));
        };
        rules.terrains().iter().find(|terrain| terrain.name == rules.tools()[tool].into)
    }

    fn neighbours(&self, cell: Cell) -> Vec<Cell> {
        let rules = self.world.rules();
        let plain =
            |x, y| self.terrain(Cell::new(x, y), &Changes::new()).is_some_and(Terrain::is_plain);
        let mut cells = sides(cell).to_vec();
        for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let (x, y) = (cell.x + dx, cell.y + dy);
            let allowed = match rules.cut_corners() {
                CutCorners::Never => plain(x, cell.y) && plain(cell.x, y),
                CutCorners::One => plain(x, cell.y) || plain(cell.x, y),
                _ => true,
            };
            cells.extend((allowed && rules.moves() == Moves::Eight).then_some(Cell::new(x, y)));
        }
        cells
    }

    fn reached(&self, seeds: Cells, changes: &Changes, allowed: impl Fn(Cell) -> bool) -> Cells {
        flood(seeds, |cell| {
            let plain = self.terrain(cell, changes).unwrap().is_plain();
            let links = |there: &Terrain| !there.blocked && (plain || there.is_plain());
            let mut cells = self.neighbours(cell);
            cells
                .retain(|&other| allowed(other) && self.terrain(other, changes).is_some_and(links));
            cells
        })
    }

    /// Whether the cells to join are connected through those that are `allowed`.
    pub fn joins(&self, changes: &Changes, allowed: impl Fn(Cell) -> bool) -> bool {
        let first = self.join.first().copied().into_iter().collect();
        let allowed = |cell| self.join.contains(&cell) || allowed(cell);
        self.reached(first, changes, allowed).is_superset(&self.join)
    }

    fn changed_by(&self, tool: &Tool, at: Cell, aim: Cell, changes: &Changes) -> Vec<Cell> {
        let carries = |cell: &Cell| {
            (0..tool.size.0 as i32).contains(&(cell.x - at.x))
                && (0..tool.size.1 as i32).contains(&(cell.y - at.y))
                && (self.terrain(*cell, &Changes::new()))
                    .is_some_and(|it| it.is_plain() || tool.on.contains(&it.name))
        };
        let seeds = Some(aim).into_iter().filter(carries).collect();
        let region = flood(seeds, |cell| sides(cell).into_iter().filter(carries).collect());
        region.into_iter().filter(|&cell| self.terrain(cell, changes).unwrap().blocked).collect()
    }

    /// Every use that can be made next: the tool, and the changes after it.
    fn successors(&self, changes: &Changes) -> BTreeSet<(usize, Changes)> {
        let users = self.reached(self.join.clone(), changes, |_| true);
        let aims: Cells = users.into_iter().flat_map(|cell| self.neighbours(cell)).collect();
        let mut successors = BTreeSet::new();
        for (id, tool) in self.world.rules().tools().iter().enumerate() {
            let (width, height) = (tool.size.0 as i32, tool.size.1 as i32);
            for (aim, shift) in
                aims.iter().flat_map(|&aim| (0..width * height).map(move |it| (aim, it)))
            {
                let at = Cell::new(aim.x - shift % width, aim.y - shift / width);
                let changed =
                    self.changed_by(tool, at, aim, changes).into_iter().map(|it| (it, id));
                successors.insert((id, changed.chain(changes.clone()).collect()));
            }
        }
        successors
    }

    /// The least time of cells that include the changed ones and join all.
    fn least_walk(&self, changes: &Changes) -> Option<f64> {
        let columns = |y| (0..self.world.width() as i32).map(move |x| Cell::new(x, y));
        let optional: Vec<Cell> = (0..self.world.height() as i32)
            .flat_map(columns)
            .filter(|cell| self.world.time(*cell).is_some() && !self.join.contains(cell))
            .collect();
        let subsets = (0..1 << optional.len()).map(|bits: u32| {
            let chosen = optional.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
            chosen.map(|(_, cell)| cell).chain(changes.keys()).copied().collect::<Cells>()
        });
        let time =
            |cells: Cells| cells.iter().map(|&it| self.terrain(it, changes).unwrap().time).sum();
        subsets
            .filter(|cells| self.joins(changes, |it| cells.contains(&it)))
            .map(time)
            .reduce(f64::min)
    }

    pub fn cheapest(&self, measure: Measure) -> Option<f64> {
        let mut queue = BTreeSet::from([(0f64.to_bits(), Changes::new())]);
        let (mut seen, mut best) = (BTreeSet::new(), f64::INFINITY);
        while let Some((bits, changes)) = queue.pop_first() {
            let spent = f64::from_bits(bits);
            if spent >= best || !seen.insert(changes.clone()) {
                continue;
            }
            if self.joins(&changes, |_| true) {
                let walk = if measure == Measure::Time { self.least_walk(&changes) } else { None };
                best = best.min(spent + walk.unwrap_or(0.0));
            }
            for (id, next) in self.successors(&changes) {
                let tool = &self.world.rules().tools()[id];
                let price = if measure == Measure::Time { tool.time } else { tool.effort.into() };
                queue.insert(((spent + price).to_bits(), next));
            }
        }
        best.is_finite().then_some(best)
    }
}
