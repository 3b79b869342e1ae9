//! A world that keeps its tables through edits must answer as a new one does.

use inroad::{Cell, Cost, Limits, Planner, Route, World, check};

use crate::Random;
use crate::case::Case;
use crate::judge::{Verdict, ensure};

const ROUNDS: u32 = 3;
/// So little that some answers are unproven, and those must not depend on tables either.
const WORK: u64 = 200_000;

/// Prepares a copy of the world, and asks for its route several times, with edits in between.
pub fn compare(planner: &mut Planner, random: &mut Random, case: &Case) -> Verdict {
    let (mut world, query, limits) = (case.world.clone(), &case.query, Limits::new().work(WORK));
    let cells: Vec<Cell> = case.cells().collect();
    planner.set_limits(limits.clone()).set_disabled(&[]);
    // A unit that is unknown is reported by the route itself.
    let _ = planner.prepare(&world, query);
    for round in 0..ROUNDS {
        let kept = planner.route(&world, query);
        let new = Planner::new().set_limits(limits.clone()).route(&world.clone(), query);
        let agree = match (&kept, &new) {
            (Ok(kept), Ok(new)) => is_as_good(kept, new),
            _ => kept.as_ref().err() == new.as_ref().err(),
        };
        ensure!(agree, "round {round}: a prepared world says {kept:?}, but a new one {new:?}");
        if let Some(plan) = kept.iter().flat_map(|route| &route.plan).next() {
            check::plan(&world, query, plan).map_err(|fault| format!("round {round}: {fault}"))?;
        }
        for _ in 0..random.pick(&[1, 5, 40]) {
            edit(&mut world, random, &cells);
        }
    }
    Ok(())
}

fn is_as_good(kept: &Route, new: &Route) -> bool {
    let same = |a: Option<Cost>, b: Option<Cost>| a.zip(b).map_or(a == b, |(a, b)| a.matches(b));
    kept.status == new.status && same(kept.cost, new.cost) && same(kept.bound, new.bound)
}

/// Makes one cell like another. An edit that is refused is no edit.
fn edit(world: &mut World, random: &mut Random, cells: &[Cell]) {
    let (model, cell) = (random.pick(cells), random.pick(cells));
    if let Some(symbol) = world.symbol(model) {
        let _ = world.set_symbol(cell, symbol);
    }
    if let Some(time) = world.time(model).filter(|_| world.has_cell_times()) {
        let _ = world.set_time(cell, time);
    }
}
