//! Judges the reasons why there is no route.

use inroad::{Cell, Cost, Measure, Plan, Remedy, Setting, Shortage, ShortageKind, Terrain, WhyNot};

use super::route::Plans;
use super::{Verdict, ensure};
use crate::brute::{Explorer, Front, Grid, members, same};
use crate::case::Case;

/// Whether all that it says is true, and if no limit stopped it, whether it says all.
pub fn judge_why_not(case: &Case, why: &WhyNot) -> Verdict {
    let (grid, ample) = (Grid::new(case), why.stopped.is_none());
    let reached = after_stops(&grid, 0);
    ensure!(why.complete || !ample, "the cells reached are not complete");
    let some = why.reached.iter().all(|cell| reached.contains(cell));
    ensure!(
        if why.complete { why.reached == reached } else { some },
        "the cells reached are {reached:?}"
    );

    let misses = |stop: &usize| after_stops(&grid, stop + 1).is_empty();
    let missed = (0..case.query.via.len()).find(misses);
    let true_stop =
        if ample { why.missed_stop == missed } else { why.missed_stop.iter().all(misses) };
    ensure!(true_stop, "the first stop missed is {missed:?}");

    judge_visits(&grid, why, &reached)?;
    why.remedies.iter().try_for_each(|remedy| judge_remedy(case, remedy, ample))?;
    // Items and terrains are then those that the plan has left, which only the planner names.
    if case.query.after.is_some() {
        return if ample { ensure_all_remedies(case, why) } else { Ok(()) };
    }
    why.shortages.iter().try_for_each(|shortage| judge_shortage(&grid, why, &reached, shortage))?;
    for barrier in &why.barriers {
        let bars = |&cell: &Cell| {
            if barrier.terrain == "steep" {
                return is_beside_cliff(&grid, cell);
            }
            let terrain = grid.index(cell).map(|index| grid.squares[index].terrain);
            let is_avoided = terrain.is_some_and(|terrain| terrain.name == "avoided");
            let terrain = if is_avoided { terrain } else { case.world.terrain(cell) };
            let terrain = terrain.filter(|terrain| !terrain.is_plain());
            terrain.is_some_and(|at| {
                at.name == barrier.terrain && (at.is_one_way() || !why.reached.contains(&cell))
            })
        };
        ensure!(!barrier.cells.is_empty() && barrier.cells.iter().all(bars), "{barrier:?} is none");
    }
    let (width, height) = case.world.rules().body();
    for gap in &why.narrow_gaps {
        let is_reached = reached.contains(gap);
        ensure!(width * height > 1 && !is_reached, "the body fits through {gap}");
    }
    if ample {
        ensure_all_remedies(case, why)?;
        // Nothing but the lack of a link need part two floors.
        let simple = case.query.via.is_empty()
            && case.world.floors().is_empty()
            && why.conflicting_visits.is_empty()
            // A body may be able to clear each cell in its way, but not all that it needs at once.
            && (!grid.has_body() || why.remedies.is_empty())
            && !(grid.has_blocks() || case.query.cover.is_some() || case.has_ice())
            && !(case.has_schedules() && case.world.rules().turn_time() > 0.0)
            && !(case.has_switches() || case.has_gates())
            && case.query.max_time.is_none();
        ensure!(
            !simple
                || !why.barriers.is_empty()
                || !why.locked_links.is_empty()
                || !why.one_way_links.is_empty(),
            "nothing is said to bar the way"
        );
    }
    Ok(())
}

/// Whether some move between a cell and a neighbour is too steep.
fn is_beside_cliff(grid: &Grid, cell: Cell) -> bool {
    grid.index(cell).is_some_and(|at| {
        let mut neighbours = grid.squares[at].neighbours.iter();
        neighbours.any(|&(next, length)| grid.over_slope([at, next], length, 0.0).is_none())
    })
}

fn judge_visits(grid: &Grid, why: &WhyNot, reached: &[Cell]) -> Verdict {
    let visits = grid.case.query.visit.as_ref().and_then(|place| grid.place(place)).unwrap_or(0);
    let mut missed = Vec::from_iter(members(visits).map(|index| grid.squares[index].cell));
    let so_far = || grid.case.query.after.iter().flat_map(Plan::cells);
    let is_done = |cell: Cell| so_far().flat_map(|at| grid.footprint(at)).any(|at| at == cell);
    missed.retain(|&cell| !reached.contains(&cell) && !is_done(cell));
    let some = why.missed_visits.iter().all(|cell| missed.contains(cell));
    ensure!(if why.complete { why.missed_visits == missed } else { some }, "it misses {missed:?}");

    let has_plan = |cells: &[Cell]| {
        let mut case = grid.case.clone();
        case.query.visit = (!cells.is_empty()).then(|| cells.iter().copied().collect());
        !plans_with(&case, &[]).is_empty()
    };
    let conflict = &why.conflicting_visits;
    ensure!(conflict.is_empty() || !has_plan(conflict), "a plan visits {conflict:?}");
    if why.stopped.is_none() && visits != 0 && missed.is_empty() {
        ensure!(conflict.is_empty() != has_plan(&[]), "the visits are to blame: {}", has_plan(&[]));
    }
    for spared in (0..conflict.len()).filter(|_| why.stopped.is_none()) {
        let fewer = [&conflict[..spared], &conflict[spared + 1..]].concat();
        ensure!(has_plan(&fewer), "{fewer:?} conflict already");
    }
    Ok(())
}

/// The cells that the traveller covers at the end of any plan that makes the first few stops.
fn after_stops(grid: &Grid, stops: usize) -> Vec<Cell> {
    let mut explorer = Explorer::new(grid).expect("valid stops");
    explorer.keep_stops(stops);
    let fronts = explorer.explore(grid.place(&grid.case.query.start).expect("a valid start"), 0);
    let ends = grid.squares.iter().zip(fronts).filter(|(_, front)| !front.is_empty());
    let covered = ends.fold(0, |all, (square, _)| all | square.covered.unwrap_or(0));
    members(covered).map(|index| grid.squares[index].cell).collect()
}

fn judge_shortage(grid: &Grid, why: &WhyNot, reached: &[Cell], shortage: &Shortage) -> Verdict {
    let Shortage { item, kind, cells, .. } = shortage;
    let case = grid.case;
    let gives = |&cell: &Cell| {
        grid.index(cell).is_some_and(|at| grid.squares[at].terrain.gives.as_ref() == Some(item))
    };
    let (near, far): (Vec<_>, Vec<_>) =
        case.cells().filter(gives).partition(|cell| reached.contains(cell));
    let held = case.query.holding.get(item).is_some_and(|&count| count > 0);
    let is_made = case.tools().any(|tool| tool.gives.as_ref() == Some(item));
    let is_switched = |it: &Terrain| {
        [&it.toggles, &it.sets, &it.presses].iter().any(|it| it.as_ref() == Some(item))
    };
    let is_made = is_made || case.walkable().any(is_switched);
    let truth = match (held || is_made || !near.is_empty(), far.is_empty()) {
        (true, _) => ShortageKind::TooFew,
        (false, true) => ShortageKind::Missing,
        (false, false) => ShortageKind::OutOfReach,
    };
    // That more would help is all that can be said of an item whose cells a limit left open.
    let modest = *kind == ShortageKind::TooFew && !why.complete;
    ensure!(modest || (*kind, cells) == (truth, &far), "{item:?} is {truth}, at {far:?}");
    Ok(())
}

fn judge_remedy(case: &Case, remedy: &Remedy, ample: bool) -> Verdict {
    ensure!(!plans_with(case, &remedy.changes).is_empty(), "{remedy:?} does not work");
    ensure!(remedy.least || !ample, "{remedy:?} is not proven least");
    for (position, (setting, value)) in remedy.changes.iter().enumerate().filter(|_| remedy.least) {
        let least = if *setting == Setting::MaxTime {
            let time = plans_with(case, &remedy.changes).least(Measure::Time);
            let earlier = Explorer::new(&Grid::new(case)).map_or(0.0, |it| it.earlier.1.as_f64());
            time.is_some_and(|time| same(earlier + time, value.as_f64()))
        } else {
            let mut lower = remedy.changes.clone();
            lower[position].1 = (value.as_f64() - 1.0).into();
            plans_with(case, &lower).is_empty()
        };
        ensure!(least, "{setting:?} can be lower than in {remedy:?}");
    }
    Ok(())
}

fn ensure_all_remedies(case: &Case, why: &WhyNot) -> Verdict {
    let rules = case.world.rules();
    let limits = rules.tools().iter().filter(|tool| tool.limit.is_some());
    let only_helps = |item: &&String| {
        let names = |it: &Terrain| {
            [&it.unless, &it.toggles, &it.sets, &it.clears, &it.presses]
                .iter()
                .any(|it| it.as_ref() == Some(item))
        };
        !case.has_ice() && !case.walkable().any(names)
    };
    let counts = (limits.map(|tool| Setting::Limit(tool.name.clone())))
        .chain(rules.items().iter().filter(only_helps).cloned().map(Setting::Holding))
        .map(|setting| (setting, Cost::from(u64::from(u32::MAX))));
    let budgets = [
        case.query.max_effort.map(|_| Setting::MaxEffort),
        case.query.max_time.map(|_| Setting::MaxTime),
    ];
    let plenty: Vec<_> = counts
        .chain(budgets.into_iter().flatten().map(|budget| (budget, (1 << 50).into())))
        .collect();

    let curable = !plans_with(case, &plenty).is_empty();
    ensure!(curable != why.remedies.is_empty(), "there should be a remedy: {curable}");
    for change in plenty.chunks(1).filter(|_| curable) {
        let named =
            |remedy: &Remedy| remedy.changes.iter().map(|(setting, _)| setting).eq([&change[0].0]);
        let listed = why.remedies.iter().any(named);
        ensure!(listed || plans_with(case, change).is_empty(), "{:?} is a remedy", change[0].0);
    }
    Ok(())
}

/// The best plans once some settings are changed.
fn plans_with(case: &Case, changes: &[(Setting, Cost)]) -> Front {
    let mut case = case.clone();
    for (setting, value) in changes {
        let count = value.as_f64() as u32;
        match setting {
            Setting::Limit(name) => {
                let rules = case.world.rules();
                let tool = rules.tools()[rules.tool_id(name).expect("a known tool")].clone();
                let rules = rules.to_builder().tool(tool.limit(count)).build();
                case.world.set_rules(rules.expect("valid rules")).expect("the same terrains");
            }
            Setting::Holding(item) => case.query = case.query.holding(item, count),
            Setting::MaxEffort => case.query.max_effort = value.as_whole(),
            _ => case.query.max_time = Some(*value),
        }
    }
    Plans::new(&Grid::new(&case)).expect("valid input").to_goal
}
