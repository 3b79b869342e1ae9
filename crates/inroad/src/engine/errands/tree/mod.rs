//! The least effort past any errands, and then the least time, without tracking what was changed.
//!
//! **Takes** routes where effort comes first, with tools of any size that take some and make plain
//! ground. Other rules are relaxed where it does not know them, and each plan is checked.
//!
//! **Method.** On the [graph](graph) of rooms and uses, a plan's uses join its
//! [terminals](terminals), so none takes less effort than their Steiner tree. [Tolls](ascent) bound
//! that, and a search over [subtrees](subtrees) finds the whole [forest](forest) of cheapest trees.
//! [Branch and bound](branch) then picks the one through which the [legs](legs) are fastest, in their
//! best [order](itinerary). Where the trees are too hard to find, a good one still gives a plan.
//!
//! **Cost.** A few passes over the map for each place. The two searches may take exponential time in
//! the number of places, but not in that of the uses.
//!
//! **Why it is exact.** A plan of the least effort makes the uses of a cheapest tree and no others, so
//! it is in one branch of each decision. Each of its legs can be made a path of a spanning tree of
//! those uses, and so is no faster than the relaxed leg.

mod ascent;
mod branch;
mod forest;
mod graph;
mod itinerary;
mod legs;
mod purse;
mod subtrees;
mod terminals;

use ascent::Dual;
use branch::Timing;
use forest::Forest;
use graph::UseGraph;
use legs::Ground;
use purse::Purse;
use terminals::Terminals;

use crate::engine::report::Engine;
use crate::engine::strategy::{Attempt, Context, Outcome, Profile, Strategy};
use crate::graph::{CompiledTerrain, MoveKinds, Score, Weight, item_bit};
use crate::model::{Cell, Measure, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::{Feature, Incumbent, Task, features};

/// The most cells in the footprints of all uses together, and the most tolls.
const MOST_CELLS: usize = 1 << 25;
const MOST_TOLLS: usize = 1 << 24;
/// The work for the trees.
const WORK_FOR_TREES: u64 = 40_000_000;
/// The choice among them may take one part in so many of the query's work.
const PARTS_OF_WORK: u64 = 8;
/// The same on a small map, where the exact search follows.
const WORK_ON_A_SMALL_MAP: u64 = 20_000_000;
/// Each key doubles the cases.
const MOST_KEYS: usize = 2;

#[derive(Debug, Default)]
pub(crate) struct Tree;

impl Strategy for Tree {
    fn profile(&self) -> Profile {
        Profile {
            engine: Engine::Tree,
            reason: "a plan of the least effort goes through a cheapest tree of its places",
            moves: MoveKinds { four: true, eight: true, octile: true, hex: true },
            supports: features! {
                Route, Diagonals, UnequalSteps, CellSize, MeanTimes, CornerCutting, Ring, WideIds,
                VariedTimes, Penalties, NotPlain, Fragile, Schedules, FirmSchedules, Items, OneWay,
                Links, OneWayLinks, ScheduledLinks, Tools, SeveralTools, WideTools, ToolTimes,
                VariedEfforts, UseLimits, Waypoints, Visits, SeveralStarts, SeveralGoals, LeastEffort,
                LeastTime, EffortBudget, TimeBudget,
            },
        }
    }

    fn route(&mut self, context: &mut Context, task: &Task, incumbent: &mut Incumbent) -> Attempt {
        let (meter, tools) = (&mut context.meter, &task.grid.tools);
        let footprints: usize = tools.iter().map(|tool| (tool.width * tool.height) as usize).sum();
        let suits = task.has(Feature::Tools)
            && task.order.first() == Measure::Effort
            && tools.iter().all(|tool| tool.effort > 0)
            && task.tools_make_plain()
            && task.tools_agree()
            && task.grid.area().saturating_mul(footprints) <= MOST_CELLS;
        if !suits {
            return Ok(Outcome::Declined);
        }
        let (mut cases, mut result) = (Case::all(task), Ok(()));
        for case in &mut cases {
            let solved = meter.scoped(|meter| case.solve(meter, incumbent));
            // Another engine may do with less memory.
            match solved {
                Ok(()) | Err(Stop::Memory) => {}
                Err(Stop::Work) => result = solved,
                Err(_) => {
                    result = solved;
                    break;
                }
            }
        }
        let bounds = cases.iter().filter_map(|case| case.bound);
        let open = bounds
            .filter(|&bound| bound.effort <= task.order.max_effort && !incumbent.rules_out(bound));
        let Some(least) = open.min_by_key(|&bound| task.order.priority(bound)) else {
            return Ok(Outcome::Proven);
        };
        incumbent.raise_bounds(task.order.priority(least));
        result.map(|()| Outcome::Open)
    }
}

/// Those plans of a task that fetch some keys and not others.
#[derive(Clone)]
struct Case<'t> {
    task: Task<'t>,
    /// Those that it fetches, with their items.
    keys: Vec<(Cell, u8)>,
    /// Each of its plans is no better than this, or than the incumbent. With none, it has no such plan.
    bound: Option<Score>,
}

impl<'t> Case<'t> {
    /// A key that only one cell gives is either a visit, or leaves its locks as rock. Other locks count
    /// as open.
    fn all(task: &Task<'t>) -> Vec<Self> {
        let grid = &task.grid;
        let needed = grid.terrains_present().fold(0, |all, terrain| all | item_bit(terrain.needs));
        let lacking = needed & !task.items_held() & !item_bit(grid.lock_underfoot());
        let only_giver = |item: usize| {
            let item = item as u8;
            let mut givers = grid.cells().filter(|&cell| grid.terrain(cell).gives == Some(item));
            givers.next().filter(|_| givers.next().is_none()).map(|cell| (cell, item))
        };
        let whole = Self { task: task.clone(), keys: Vec::new(), bound: Some(Score::default()) };
        ones(lacking).filter_map(only_giver).take(MOST_KEYS).fold(vec![whole], |cases, key| {
            cases.iter().flat_map(|case| [case.with(key), case.without(key.1)]).collect()
        })
    }

    fn with(&self, key @ (cell, _): (Cell, u8)) -> Self {
        let task = self.task.derive(|task| {
            if let Err(position) = task.visits.binary_search(&cell) {
                task.visits.insert(position, cell);
            }
        });
        Self { task, keys: [&self.keys[..], &[key]].concat(), bound: self.bound }
    }

    fn without(&self, item: u8) -> Self {
        let task = self.task.derive(|task| {
            let locks = task.grid.terrains.iter_mut().filter(|terrain| terrain.needs == Some(item));
            locks.for_each(|lock| *lock = CompiledTerrain::default());
        });
        Self { task, keys: self.keys.clone(), bound: self.bound }
    }

    /// Improves the incumbent, and raises its own bound.
    fn solve(&mut self, meter: &mut Meter, incumbent: &mut Incumbent) -> Result<(), Stop> {
        let Self { task, keys, bound } = self;
        let (grid, graph) = (&task.grid, &UseGraph::new(meter, &task.grid)?);
        let mut purse = Purse::of(task);
        let pickups = purse.as_ref().map_or(&[][..], |purse| &purse.cells);
        let Some(mut terminals) = Terminals::new(meter, task, graph, pickups)? else {
            return Ok(());
        };
        if terminals.required * graph.len() > MOST_TOLLS {
            return Ok(());
        }
        for visit in &mut terminals.places[terminals.goal + 1..terminals.first_pickup] {
            let key = keys.iter().find(|&&(cell, _)| visit.cells.contains(cell));
            visit.lacking = item_bit(key.map(|&(_, item)| item));
        }
        if let Some(purse) = &mut purse {
            purse.measure(meter, graph, &terminals)?;
        }
        let (terminals, purse) = (&terminals, purse.as_ref());
        let most_effort = (incumbent.best().map_or(u64::MAX, |best| best.effort))
            .min(task.order.max_effort)
            .min(purse.map_or(u64::MAX, Purse::most_effort));
        let found =
            meter.scoped(|meter| find_trees(meter, graph, terminals, purse, most_effort, bound))?;

        let forest = match &found {
            Trees::None => return Ok(()),
            Trees::Cheapest(forest) => forest,
            Trees::Good(forest, stop) => {
                let (meter, ground) = (&mut meter.for_finishing(), Ground { grid, graph, forest });
                Timing::new(meter, task, ground, terminals, purse)?.follow_all(meter, incumbent)?;
                return if *stop == Stop::Work { Ok(()) } else { Err(*stop) };
            }
        };
        let mut timing =
            Timing::new(meter, task, Ground { grid, graph, forest }, terminals, purse)?;
        let mut time = Weight::ZERO;
        let is_closed = if forest.effort == 0 {
            time = timing.follow_all(meter, incumbent)?;
            Ok(!time.is_finite() || time > task.order.max_time)
        } else {
            let work = if task.is_large() {
                meter.work_limit() / PARTS_OF_WORK
            } else {
                WORK_ON_A_SMALL_MAP
            };
            meter.hard(work, |meter| timing.solve(meter, incumbent, &mut time))
        };
        *bound = Some(match is_closed {
            Ok(true) => Score { effort: forest.effort + 1, time: Weight::ZERO },
            _ => Score { effort: forest.effort, time },
        });
        match is_closed {
            // Once there is a plan, only a small map leaves the exact search any hope.
            Err(Stop::Work) if !task.is_large() || incumbent.best().is_none() => Ok(()),
            other => other.map(drop),
        }
    }
}

enum Trees {
    None,
    Cheapest(Forest),
    /// The uses of one, and the limit that stopped the search for the cheapest.
    Good(Forest, Stop),
}

/// Looks for trees of at most some effort, and raises the `bound` as it goes.
fn find_trees(
    meter: &mut Meter,
    graph: &UseGraph,
    terminals: &Terminals,
    purse: Option<&Purse>,
    most_effort: u64,
    bound: &mut Option<Score>,
) -> Result<Trees, Stop> {
    let at_least = |effort| Some(Score { effort, time: Weight::ZERO });
    if terminals.required == 0 {
        return Forest::of_uses(meter, graph, &[]).map(Trees::Cheapest);
    }
    let most_effort = most_effort.min(graph.total_effort());
    let dual = Dual::ascend(meter, graph, terminals)?;
    *bound = dual.as_ref().and_then(|dual| at_least(dual.bound()));
    let Some(dual) = dual.filter(|dual| dual.bound() <= most_effort) else {
        *bound = None;
        return Ok(Trees::None);
    };
    let (widest_gap, mut gap) = (most_effort - dual.bound(), 0);
    let searched = meter.hard(WORK_FOR_TREES, |meter| {
        loop {
            let forest = meter
                .scoped(|meter| subtrees::cheapest(meter, (graph, terminals, &dual), purse, gap))?;
            if forest.is_some() || gap == widest_gap {
                return Ok(forest);
            }
            *bound = at_least(dual.bound() + gap + 1);
            gap = widest_gap.min(gap + graph.least_effort().max(gap / 3));
        }
    });
    Ok(match searched {
        Ok(forest) => {
            *bound = forest.as_ref().and_then(|forest| at_least(forest.effort));
            forest.map_or(Trees::None, Trees::Cheapest)
        }
        Err(stop) => {
            let meter = &mut meter.for_finishing();
            let uses = dual.good_tree(meter)?;
            Trees::Good(Forest::of_uses(meter, graph, &uses)?, stop)
        }
    })
}
