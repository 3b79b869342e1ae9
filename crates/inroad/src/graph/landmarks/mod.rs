//! Lower bounds on times, from the distances of every cell from 16 far ones (Goldberg and Harrelson).
//!
//! **Why they are bounds.** The table is of a relaxed map, on which every lock, schedule, link and
//! arrow is open and each tool has cleared all that it can. No move there raises the distance from a
//! landmark by more than its time, so no walk does. That stays true for a traveller who is slower
//! or more hindered, and after an edit that makes a cell so. An edit that makes a cell faster is
//! repaired by a search from there, and a landmark is not used until it has been.
//!
//! A unit uses the world's table if it is no faster anywhere, until it has paid for its own.
//!
//! **Who pays.** A table is begun once searches have cost about as much as its first landmarks, and
//! each search then adds a piece. So a world that is asked little gets none, and no query pays for
//! all of it. All this is counted in steps, so the same calls always give the same table.

mod bounds;
mod flood;
mod links;
mod relaxed;
mod table;

use std::sync::Arc;

use fearless_simd::Level;

use super::compiled::Timing;
use super::{Cache, Grid, Metric, Targets, View};
use crate::model::{Cell, CutCorners, Moves, Stop, Terrain, World};
use crate::runtime::Meter;
pub(crate) use bounds::{Bounds, LaneBounds};
use table::Table;

/// A table is begun once searches have taken so many steps for each cell of the map.
const PRICE: u64 = 2;
/// It is begun again after so many more, if edits have made cells slower than it has them.
const PRICE_OF_RENEWAL: u64 = 64;
/// A query spends at most so many times its own steps on building, and at most [`MOST_SPENT`] on
/// that or on repairs.
const LEVERAGE: u64 = 64;
const MOST_SPENT: u64 = 1 << 18;
/// Repairs take at most so many times the steps of the searches.
const UPKEEP: u64 = 8;

/// A planner's hold on the landmarks of a world, and on those of one of its units.
#[derive(Debug, Default)]
pub(crate) struct Landmarks {
    shared: Cache<(), Account>,
    of_unit: Cache<(), Account>,
    /// If there is one, it is used in place of those, and no search earns or builds anything.
    pub loan: Option<Arc<Loan>>,
}

/// The tables of a world and of one of its units, which several threads read. They stay as they
/// are meanwhile, so no plan depends on which thread finds it.
#[derive(Debug)]
pub(crate) struct Loan {
    shared: Option<Box<Table>>,
    own: Option<Box<Table>>,
}

#[derive(Debug, Default)]
struct Account {
    /// The steps of the searches since the table was begun, or since there was none.
    searched: u64,
    /// The steps that repairs may yet take.
    upkeep: u64,
    table: Option<Box<Table>>,
}

impl Landmarks {
    /// The bounds on the ways to a goal, if some landmark is ready. First it
    /// spends up to so many `steps` on repairs.
    #[inline]
    pub fn bounds(
        &mut self,
        meter: &mut Meter,
        level: Level,
        grid: &Grid,
        goal: &Targets,
        steps: u64,
    ) -> Result<Option<Bounds<'_>>, Stop> {
        if let Some(loan) = &self.loan {
            let (shared, own) = (loan.shared.as_deref(), loan.own.as_deref());
            let table = choose(grid, [shared, own]).and_then(|owner| match owner {
                Owner::World => shared,
                Owner::Unit => own,
            });
            return Ok(table.and_then(|table| table.bounds(goal)));
        }
        let shared = account(&mut self.shared, grid.view.shared_world)?;
        let mut own =
            grid.world.is_of_unit().then(|| account(&mut self.of_unit, grid.world)).transpose()?;
        // An edit of a cell or of a place may have moved the ends of a link.
        own.as_deref_mut().unwrap_or(shared).drop_unless_it_has_links_of(grid);
        let tables = [shared.table.as_deref(), own.as_ref().and_then(|own| own.table.as_deref())];
        match (choose(grid, tables), own) {
            (None, _) => Ok(None),
            (Some(Owner::Unit), Some(own)) => own.bounds(meter, level, goal, steps),
            (Some(_), _) => shared.bounds(meter, level, goal, steps),
        }
    }

    /// Takes out the tables of a world and of what a unit has `seen` of it, once they are repaired.
    pub fn lend(
        &mut self,
        meter: &mut Meter,
        level: Level,
        world: &World,
        seen: &World,
    ) -> Result<Loan, Stop> {
        let mut take = |world: &World| {
            let account = self.account(world)?;
            account.work(meter, |table, meter| table.repair(meter, level, u64::MAX))?;
            Ok::<_, Stop>(account.table.take())
        };
        Ok(Loan { shared: take(world)?, own: if seen.is_of_unit() { take(seen)? } else { None } })
    }

    /// Puts them back.
    pub fn take_back(&mut self, loan: Loan, world: &World, seen: &World) {
        for (table, world) in [(loan.shared, world), (loan.own, seen)] {
            if let (Some(table), Ok(account)) = (table, self.account(world)) {
                account.table = Some(table);
            }
        }
    }

    /// Books the steps of a search from `start` that landmarks would have shortened, and works on them.
    #[inline]
    pub fn earn(
        &mut self,
        meter: &mut Meter,
        level: Level,
        world: &World,
        start: Cell,
        steps: u64,
    ) {
        let cells = world.terrain_ids().len() as u64;
        // Near routes would not repay a table of a large map, however many they are.
        if steps < cells / 1024 + 256 || self.loan.is_some() {
            return;
        }
        let Ok(account) = self.account(world) else { return };
        let price = match &account.table {
            None => PRICE,
            Some(table) if table.is_loose() => PRICE_OF_RENEWAL,
            Some(_) => u64::MAX,
        };
        if account.searched >= price.saturating_mul(cells) {
            // The old table is freed first.
            (account.searched, account.table) = (0, None);
            account.table = Table::new(meter, world, Some(start)).unwrap_or_default();
        }
        account.searched += steps;
        account.upkeep = (account.upkeep + UPKEEP * steps).min(UPKEEP * PRICE * cells + MOST_SPENT);
        // The search has its answer, so a limit that is met here costs only a part of the table.
        let _ = account.work(meter, |table, meter| {
            table.build(meter, level, world, (LEVERAGE * steps).min(MOST_SPENT))
        });
    }

    /// Builds all of the table at once, for the part of the map around `start` or else a large one.
    pub fn prepare(
        &mut self,
        meter: &mut Meter,
        level: Level,
        world: &World,
        start: Option<Cell>,
    ) -> Result<bool, Stop> {
        let account = self.account(world)?;
        account.drop_unless_it_has_links_of(&Grid::new(&View::of(world), false, 0));
        let table = match account.table.take().filter(|table| !table.is_loose()) {
            None => Table::new(meter, world, start)?,
            kept => kept,
        };
        let Some(mut table) = table else { return Ok(false) };
        table.build(meter, level, world, u64::MAX)?;
        table.repair(meter, level, u64::MAX)?;
        account.upkeep = UPKEEP * PRICE * world.terrain_ids().len() as u64 + MOST_SPENT;
        account.table = Some(table);
        Ok(true)
    }

    fn account(&mut self, world: &World) -> Result<&mut Account, Stop> {
        account(if world.is_of_unit() { &mut self.of_unit } else { &mut self.shared }, world)
    }
}

/// The account of a world, whose table knows of every edit.
#[inline]
fn account<'c>(cache: &'c mut Cache<(), Account>, world: &World) -> Result<&'c mut Account, Stop> {
    cache.of_world(world, (), |account, (), edits| {
        match (edits, &mut account.table) {
            (None, _) => *account = Account::default(),
            (Some(edits), Some(table)) => {
                if !table.follow(&Grid::new(&View::of(world), false, 0), &edits) {
                    account.table = None;
                }
            }
            (Some(_), None) => {}
        }
        Ok(())
    })
}

#[derive(Debug, Clone, Copy)]
enum Owner {
    World,
    Unit,
}

/// Whose table is the better guide on a grid, if either is a bound.
#[inline]
fn choose(grid: &Grid, [shared, own]: [Option<&Table>; 2]) -> Option<Owner> {
    let own = own.filter(|table| table.has_links_of(grid) && is_no_faster(grid, grid.world));
    if own.is_some_and(Table::is_half_built) {
        return Some(Owner::Unit);
    }
    let is_shared_true = shared.is_some_and(|table| table.has_links_of(grid))
        && is_no_faster(grid, grid.view.shared_world);
    if is_shared_true { Some(Owner::World) } else { own.map(|_| Owner::Unit) }
}

/// Whether each walk on a grid is one in a world, and no faster there. The grid may be of a unit, of
/// what a plan has left, or of rules that a planner has made simpler.
fn is_no_faster(grid: &Grid, world: &World) -> bool {
    let (rules, own_times) = (world.rules(), world.cell_times());
    let cuts_no_more = grid.corners == rules.cut_corners() || grid.corners == CutCorners::Never;
    let steps_no_farther = grid.moves == Moves::Four
        || grid.moves == rules.moves() && (cuts_no_more || grid.hexagons.is_some());
    let is_no_easier = |(id, terrain): (u8, &Terrain)| match grid.terrains.get(usize::from(id)) {
        Some(seen) if seen.walkable => {
            let most = own_times.map_or(terrain.time, |times| times.most);
            let keeps_own_times = grid.cell_times().is_some() && seen.timing == Timing::Cell;
            !terrain.blocked && (keeps_own_times || seen.time.as_f64() >= most)
        }
        // What a tool makes of it may be faster for a unit.
        Some(seen) if seen.passable() => {
            let product = |tool: usize| {
                (grid.product(tool), &rules.terrains()[usize::from(grid.tools[tool].into)])
            };
            seen.tools().map(product).all(|(seen, made)| seen.time.as_f64() >= made.time)
        }
        _ => true,
    };
    steps_no_farther
        && grid.metric.is_some() == Metric::of(rules).is_some()
        && grid.view.standing.is_none()
        && world.present_terrains().all(is_no_easier)
}

impl Account {
    #[inline]
    fn drop_unless_it_has_links_of(&mut self, grid: &Grid) {
        if self.table.as_ref().is_some_and(|table| !table.has_links_of(grid)) {
            *self = Self::default();
        }
    }

    #[inline]
    fn bounds(
        &mut self,
        meter: &mut Meter,
        level: Level,
        goal: &Targets,
        steps: u64,
    ) -> Result<Option<Bounds<'_>>, Stop> {
        if self.table.as_ref().is_some_and(|table| table.needs_repair()) {
            let (began, steps) = (meter.steps(), steps.min(self.upkeep).min(MOST_SPENT));
            self.work(meter, |table, meter| table.repair(meter, level, steps))?;
            self.upkeep = self.upkeep.saturating_sub(meter.steps() - began);
        }
        Ok(self.table.as_ref().and_then(|table| table.bounds(goal)))
    }

    /// Works on the table, if there is one. It is dropped if there is no memory for that.
    fn work(
        &mut self,
        meter: &mut Meter,
        work: impl FnOnce(&mut Table, &mut Meter) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Some(table) = &mut self.table else { return Ok(()) };
        let result = meter.scoped(|meter| work(table, meter));
        if result == Err(Stop::Memory) {
            *self = Self::default();
            return Ok(());
        }
        result
    }
}
