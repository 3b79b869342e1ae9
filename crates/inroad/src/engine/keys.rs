//! A flood that opens locks as it finds their keys, in time linear in the map.
//!
//! It takes tools as free and endless, and scheduled cells as open, so it never misses a cell that
//! a plan can reach. That proves what is out of reach.
//!
//! **When it is exact.** If tools really are so, and there are no schedules, budgets, or one-way
//! cells or links, every step can be taken back and no key is ever lost. Whoever can reach some
//! cells one by one can then visit them all, in any order.

use rustc_hash::FxHashSet;

use crate::collections::BitSet;
use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{
    CompiledTerrain, Fate, Grid, MoveKinds, OpenList, Space, Weight, best_first, item_bit,
};
use crate::model::{Cell, MAX_ITEMS, Measure, Plan, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::{
    Feature, Features, Incumbent, Inventory, Navigator, PartialField, Task, features,
};

/// Settles which cells can be reached, where the flood is exact.
#[derive(Debug, Default)]
pub(crate) struct Reach;

impl Strategy for Reach {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Keys,
            reason: "no tool runs out and no key is spent, so a flood finds all that can be reached",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: EXACT,
        }
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        if !is_exact(task) || !task.has(Feature::Reach) {
            return Ok(Outcome::Declined);
        }
        Flood.field(context, task, field)
    }
}

/// Rules out what cannot be reached, and gives a first plan where the flood is exact.
#[derive(Debug, Default)]
pub(crate) struct Flood;

impl Strategy for Flood {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Keys,
            reason: "a flood shows what is out of reach even with endless tools",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: EXACT.and(features! {
                Schedules, FirmSchedules, UseLimits, EffortBudget, TimeBudget, Backward, Flow,
                OneWay, OneWayLinks, ScheduledLinks,
            }),
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        if incumbent.best().is_some() {
            return Ok(Outcome::Declined);
        }
        context.meter.scoped(|meter| {
            let Some((start, wanted)) = decide(meter, task)? else { return Ok(Outcome::Proven) };
            if is_exact(task)
                && let Some(plan) = walk(meter, task, start, wanted)?
            {
                incumbent.add(plan);
            }
            Ok(Outcome::Open)
        })
    }

    fn field(&mut self, context: &mut Context, task: &Task, field: &mut PartialField) -> Attempt {
        if field.open.is_some() {
            return Ok(Outcome::Declined);
        }
        field.clear(&mut context.meter, task)?;
        let reached = field.open.insert(reach(&mut context.meter, task)?);
        let is_free = task.order.first() == Measure::Effort
            && task.grid.tools.iter().all(|tool| tool.effort == 0);
        let proven = is_exact(task) && (is_free || task.has(Feature::Reach));
        if proven {
            reached.iter().for_each(|index| field.values[index] = Weight::ZERO);
        }
        Ok(Outcome::proven_if(proven))
    }
}

/// The features with which the flood can be exact.
const EXACT: Features = features! {
    Route, Tradeoffs, Field, Reach, Diagonals, UnequalSteps, CornerCutting, Ring, WideIds,
    VariedTimes, Penalties, CellSize, MeanTimes, NotPlain, Fragile, Items, Tools, SeveralTools, WideTools,
    ToolTimes, VariedEfforts, Waypoints, SeveralStarts, SeveralGoals, LeastEffort, LeastTime, Links,
    Visits, Knights, Relief, Cliffs, Wraps,
};

/// Whether every cell that the flood finds can really be reached.
fn is_exact(task: &Task) -> bool {
    let is_endless =
        |tool: usize| task.grid.tools[tool].spends.is_none() && task.grid.product(tool).plain;
    task.features().is_within(EXACT) && (0..task.grid.tools.len()).all(is_endless)
}

/// The cells, by index, that can be reached from any start.
fn reach(meter: &mut Meter, task: &Task) -> Result<BitSet, Stop> {
    let mut flood = Flooding::new(meter, task)?;
    while flood.next_start(meter)?.is_some() {}
    Ok(flood.ever)
}

/// A start from which every waypoint, every visit and the goal can be reached, and keys that are
/// enough for that.
fn decide(meter: &mut Meter, task: &Task) -> Result<Option<(Cell, u64)>, Stop> {
    let mut flood = Flooding::new(meter, task)?;
    while let Some(start) = flood.next_start(meter)? {
        if flood.is_done() {
            return Ok(Some((start, flood.keys)));
        }
    }
    Ok(None)
}

/// The items of which the lack bars a cell, or 0 if it can be entered.
fn lacking(grid: &Grid, terrain: &CompiledTerrain, keys: u64) -> u64 {
    let mut lacked = item_bit(terrain.needs) & !keys;
    for tool in terrain.tools() {
        match (item_bit(grid.tools[tool].spends) | item_bit(grid.product(tool).needs)) & !keys {
            0 => return 0,
            items => lacked |= items,
        }
    }
    lacked
}

/// The space of the flood: a state is a cell or a hub, and their order does not matter.
struct Flooding<'t> {
    task: &'t Task<'t>,
    starts: std::slice::Iter<'t, Cell>,
    /// Reached from any start so far.
    ever: BitSet,
    /// Reached from the current start, and the words of that set that are not zero.
    seen: BitSet,
    words: Vec<u32>,
    /// A bit for each item that is held, and for each that the flood has passed.
    keys: u64,
    passed: u64,
    /// For each item, the cells that wait for it.
    waiting: Vec<Vec<Cell>>,
    /// The targets that the current start has not reached.
    unmet: Vec<usize>,
    /// How many of the cells to visit it has not reached.
    unvisited: usize,
}

impl<'t> Flooding<'t> {
    fn new(meter: &mut Meter, task: &'t Task) -> Result<Self, Stop> {
        Ok(Self {
            task,
            starts: task.sources.iter(),
            ever: BitSet::new(meter, task.grid.area())?,
            seen: BitSet::new(meter, task.grid.nodes())?,
            words: Vec::new(),
            keys: 0,
            passed: 0,
            waiting: vec![Vec::new(); MAX_ITEMS],
            unmet: Vec::new(),
            unvisited: 0,
        })
    }

    /// Floods from the next start. One that an earlier start reached can reach nothing new.
    fn next_start(&mut self, meter: &mut Meter) -> Result<Option<Cell>, Stop> {
        let (task, grid) = (self.task, &self.task.grid);
        let is_new =
            |&&cell: &&Cell| grid.terrain(cell).passable() && !self.ever.contains(grid.index(cell));
        let Some(&start) = self.starts.find(is_new) else { return Ok(None) };
        self.words.drain(..).for_each(|word| self.seen.0[word as usize] = 0);
        self.waiting.iter_mut().for_each(Vec::clear);
        (self.keys, self.unmet) = (task.items_held(), (0..task.targets.len()).collect());
        self.unvisited = task.visits.len();
        self.passed = self.keys;
        let mut stack = Vec::new();
        self.enter(meter, start, &mut stack)?;
        // Keys count only once the flood runs dry, so that few needless ones are reported.
        while best_first(meter, self, &mut stack)?.is_none() && self.passed != self.keys {
            let found = self.passed & !self.keys;
            self.keys = self.passed;
            for item in ones(found) {
                for cell in std::mem::take(&mut self.waiting[item]) {
                    self.enter(meter, cell, &mut stack)?;
                }
            }
        }
        Ok(Some(start))
    }

    /// Whether the current start has reached all that the task asks for.
    fn is_done(&self) -> bool {
        self.unmet.is_empty() && self.unvisited == 0
    }

    /// Queues a cell or a hub that is new, or has it wait for the items that it lacks.
    #[inline]
    fn enter(
        &mut self,
        meter: &mut Meter,
        cell: Cell,
        open: &mut impl OpenList<(), Cell>,
    ) -> Result<(), Stop> {
        let grid = &self.task.grid;
        let index = grid.index(cell);
        if self.seen.contains(index) {
            return Ok(());
        }
        let link = grid.link_of_hub(cell);
        let for_link = item_bit(link.and_then(|link| link.needs)) & !self.keys;
        // A plan that is carried on from may have ended on a lock, and spent its item there.
        if let lacked @ 1.. = lacking(grid, grid.terrain(cell), self.keys) | for_link
            && grid.view.standing != Some(cell)
        {
            return ones(lacked).try_for_each(|item| meter.push(&mut self.waiting[item], cell));
        }
        if self.seen.0[index / 64] == 0 {
            meter.push(&mut self.words, (index / 64) as u32)?;
        }
        self.seen.insert(index);
        if link.is_none() {
            self.ever.insert(index);
        }
        open.push(meter, (), cell)
    }
}

impl Space for Flooding<'_> {
    type Key = ();
    type State = Cell;
    type Error = Stop;

    /// Finds the cell with which all targets are met, if the task has any.
    #[inline]
    fn settle(&mut self, meter: &mut Meter, (): (), &cell: &Cell) -> Result<Fate, Stop> {
        let task = self.task;
        meter.tick(2 + self.unmet.len() as u64 / 2)?;
        if task.grid.link_of_hub(cell).is_some() {
            return Ok(Fate::Expanded);
        }
        self.unvisited -= usize::from(task.visits.binary_search(&cell).is_ok());
        self.passed |= item_bit(task.grid.terrain(cell).gives);
        self.unmet.retain(|&target| !task.targets[target].contains(cell));
        Ok(if self.is_done() && !task.targets.is_empty() { Fate::Found } else { Fate::Expanded })
    }

    #[inline]
    fn expand(
        &mut self,
        meter: &mut Meter,
        &cell: &Cell,
        open: &mut impl OpenList<(), Cell>,
    ) -> Result<(), Stop> {
        let (grid, backward) = (&self.task.grid, self.task.has(Feature::Backward));
        grid.for_each_edge(grid.node(cell), backward, |edge| self.enter(meter, edge.end(), open))
    }
}

/// A plan that always goes to the nearest of the `wanted` keys, the cells to visit and the next
/// target. The flood must be exact, and have found those keys to be enough from this start.
fn walk(meter: &mut Meter, task: &Task, start: Cell, wanted: u64) -> Result<Option<Plan>, Stop> {
    let grid = &task.grid;
    let cheapest = |cell| grid.terrain(cell).tools().min_by_key(|&tool| grid.tools[tool].effort);
    // Effort that counts most outweighs any number of steps.
    let detour = if task.order.first() == Measure::Effort { grid.area() as u64 } else { 1 };
    let mut navigator = Navigator::new(task, start, cheapest, detour);
    let mut unvisited: FxHashSet<Cell> = task.visits.iter().copied().collect();
    let mut met = 0;
    loop {
        let here = navigator.traveller.here();
        unvisited.remove(&here);
        // The goal counts only once all visits are made.
        let targets = &task.targets[..task.targets.len() - usize::from(!unvisited.is_empty())];
        met += targets[met..].iter().take_while(|target| target.contains(here)).count();
        if met == task.targets.len() {
            return Ok(Some(navigator.traveller.finish()));
        }
        let is_due = |inventory: &Inventory, cell| {
            unvisited.contains(&cell)
                || targets.get(met).is_some_and(|next| next.contains(cell))
                || item_bit(grid.terrain(cell).gives) & wanted & !inventory.items() != 0
        };
        if !navigator.walk(meter, |_| true, is_due)? {
            return Ok(None);
        }
    }
}
