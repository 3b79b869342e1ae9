//! Lower bounds on times, from the distances of every cell from 16 far ones (Goldberg and Harrelson).
//!
//! **Why they are bounds.** The table is of a relaxed map, on which every lock, schedule and arrow
//! is open and each tool has cleared all that it can. No step there raises the distance from a
//! landmark by more than its time, so no walk does. That stays true for a traveller who is slower
//! or more hindered, and after an edit that makes a cell so. An edit that makes a cell faster is
//! repaired by a search from there, and a landmark is not used until it has been.
//!
//! A unit uses the world's table if it is no faster anywhere, until it has paid for its own.
//!
//! **Who pays.** Searches earn *credit* by their steps, and each spends a little of it on the
//! table. So a world that is asked little gets none, and no query pays for all of it. Credit is
//! counted in steps, so the same calls always give the same table.

mod flood;
mod relaxed;
mod table;

use fearless_simd::Level;

use super::compiled::Timing;
use super::{Cache, Grid, Metric, Targets, View};
use crate::model::{Cell, CutCorners, Moves, Stop, Terrain, World};
use crate::runtime::Meter;
pub(crate) use table::Bounds;
use table::{LANDMARKS, Table};

/// The credit for one step of a search.
const WAGE: u64 = 8;
/// A query spends at most so many times its own steps on the table, and at most [`MOST_SPENT`].
const LEVERAGE: u64 = 16;
const MOST_SPENT: u64 = 1 << 18;
/// The credit for each cell with which a table is begun.
const DEPOSIT: u64 = 16;
/// The credit for each cell with which a table is begun again, after edits have made cells slower.
const RENEWAL: u64 = 32 * LANDMARKS as u64;

/// A planner's hold on the landmarks of a world, and on those of one of its units.
#[derive(Debug, Default)]
pub(crate) struct Landmarks {
    shared: Cache<(), Account>,
    of_unit: Cache<(), Account>,
}

#[derive(Debug, Default)]
struct Account {
    credit: u64,
    table: Option<Box<Table>>,
}

impl Landmarks {
    /// The bounds on the walks to a goal that take no link, if some landmark is ready. First it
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
        let (world, shared_world) = (grid.world, grid.view.shared_world);
        let shared = account(&mut self.shared, shared_world)?;
        let (account, owner) = if world.is_of_unit() {
            let own = account(&mut self.of_unit, world)?;
            let prefers_shared = shared.table.is_some()
                && !own.table.as_ref().is_some_and(|table| table.is_half_built())
                && is_no_faster(grid, shared_world);
            if prefers_shared { (shared, shared_world) } else { (own, world) }
        } else {
            (shared, world)
        };
        if account.table.is_none() || !is_no_faster(grid, owner) {
            return Ok(None);
        }
        account.bounds(meter, level, goal, steps)
    }

    /// Books the steps of a search from `start` that landmarks would have shortened, and works on them.
    #[inline]
    pub fn earn(&mut self, meter: &mut Meter, level: Level, grid: &Grid, start: Cell, steps: u64) {
        let (world, cells) = (grid.world, grid.world.terrain_ids().len() as u64);
        // Near routes would not repay a table of a large map, however many they are.
        if steps < cells / 1024 + 256 {
            return;
        }
        let Ok(account) = self.account(world) else { return };
        account.credit += WAGE * steps;
        if account.credit >= RENEWAL * cells {
            account.credit = RENEWAL * cells;
            account.table.take_if(|table| table.is_loose());
        }
        if account.table.is_none() && account.credit >= DEPOSIT * cells {
            account.table = Table::new(meter, world, start).unwrap_or_else(|_| {
                account.credit = 0;
                None
            });
        }
        // The search has its answer, so a limit that is met here costs only a part of the table.
        let _ = account.spend(meter, LEVERAGE * steps, |table, meter, steps| {
            table.build(meter, level, world, steps)
        });
    }

    /// Builds all of the table at once, for the part of the map around `start`.
    pub fn prepare(
        &mut self,
        meter: &mut Meter,
        level: Level,
        world: &World,
        start: Cell,
    ) -> Result<bool, Stop> {
        let account = self.account(world)?;
        let table = match account.table.take().filter(|table| !table.is_loose()) {
            None => Table::new(meter, world, start)?,
            kept => kept,
        };
        let Some(mut table) = table else { return Ok(false) };
        table.build(meter, level, world, u64::MAX)?;
        table.repair(meter, level, u64::MAX)?;
        account.credit = account.credit.max(DEPOSIT * world.terrain_ids().len() as u64);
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

/// Whether each walk on a grid is one in a world, and no faster there. The grid may be of a unit, of
/// what a plan has left, or of rules that a planner has made simpler.
fn is_no_faster(grid: &Grid, world: &World) -> bool {
    let (rules, own_times) = (world.rules(), world.cell_times());
    let cuts_no_more = grid.corners == rules.cut_corners() || grid.corners == CutCorners::Never;
    let steps_no_farther = grid.moves == Moves::Four || grid.moves == rules.moves() && cuts_no_more;
    let is_no_easier = |(id, terrain): (u8, &Terrain)| match grid.terrains.get(usize::from(id)) {
        Some(seen) if seen.walkable => {
            let most = own_times.map_or(terrain.time, |times| times.most);
            let keeps_own_times = grid.cell_times().is_some() && seen.timing == Timing::Cell;
            !terrain.blocked && (keeps_own_times || seen.time.as_f64() >= most)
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
    fn bounds(
        &mut self,
        meter: &mut Meter,
        level: Level,
        goal: &Targets,
        steps: u64,
    ) -> Result<Option<Bounds<'_>>, Stop> {
        if self.table.as_ref().is_some_and(|table| table.needs_repair()) {
            self.spend(meter, steps, |table, meter, steps| table.repair(meter, level, steps))?;
        }
        Ok(self.table.as_ref().and_then(|table| table.bounds(goal)))
    }

    /// Lets `work` take up to so many steps of the credit. A table that it has no memory for is dropped.
    fn spend(
        &mut self,
        meter: &mut Meter,
        steps: u64,
        work: impl FnOnce(&mut Table, &mut Meter, u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Some(table) = &mut self.table else { return Ok(()) };
        let (began, steps) = (meter.steps(), steps.min(self.credit).min(MOST_SPENT));
        let result = meter.scoped(|meter| work(table, meter, steps));
        self.credit = self.credit.saturating_sub(meter.steps() - began);
        if result == Err(Stop::Memory) {
            *self = Self::default();
            return Ok(());
        }
        result
    }
}
