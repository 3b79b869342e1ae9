//! The classes of query that are promised an answer without any search over sets of changes.

use inroad::{Cell, Moves, Objective, Question, StepTime, Terrain, Tool};

use super::Truth;
use crate::brute::Grid;
use crate::case::Case;

/// Whether the status must be `optimal` or `unreachable` under a work limit of zero.
pub fn needs_no_work(grid: &Grid, truth: &Truth) -> bool {
    let case = grid.case;
    let has_turns = case.world.rules().turn_time() > 0.0 && case.question != Question::Seal;
    if grid.has_blocks() || case.query.cover.is_some() {
        return false;
    } else if grid.has_body() || has_turns || case.has_ice() {
        return is_bare_walk(grid);
    }
    let mut locks =
        case.walkable().map(|terrain| &terrain.needs).chain(grid.links().map(|link| &link.needs));
    if locks.any(|needs| needs.as_ref().is_some_and(|needs| needs.single().is_none())) {
        return false;
    }
    let has_plates = case.walkable().any(|terrain| terrain.presses.is_some());
    if case.has_switches() || case.has_gates() || has_plates {
        return false;
    }
    match truth {
        Truth::Seals(_) => return true,
        Truth::Softlocks(_) => return super::softlock::is_linear(grid),
        _ if case.query.after.is_some() => return false,
        _ => {}
    }
    let narrow = !case.tools().any(Tool::is_wide);
    if let Truth::Networks(best) = truth {
        return narrow && best.networks.groups.len() <= 3;
    }
    let by_effort = case.objective() == Objective::Effort && case.query.max_time.is_none();
    let is_seeded = case.query.allocation || !case.query.source.is_empty();
    if case.query.leave_blocked || case.question == Question::Field && is_seeded {
        return false;
    }
    if !case.is_of_fields() && (!case.query.via.is_empty() || case.query.visit.is_some()) {
        return narrow && is_one_plain_errand(grid);
    }
    if steps_differ(case) && tools_differ_in_fragility(case) {
        return false;
    }
    let one_way = case.walkable().any(Terrain::is_one_way);
    if grid.has_keys() {
        let cut_off = matches!(truth, Truth::Plans(plans) if !plans.exist());
        let only_keys = case.tools().next().is_none()
            && !case.has_schedules()
            && !one_way
            && grid.links().all(|link| link.both_ways);
        return only_keys && (by_effort || cut_off && case.query.max_time.is_none());
    }
    if case.has_schedules() {
        return narrow
            && case.tools().all(|tool| tool.time == 0.0)
            && !schedules_touch(grid)
            && !links_are_scheduled(grid);
    }
    let has_cliffs = case.world.rules().max_slope().is_some();
    narrow
        || by_effort && !has_cliffs && !case.walkable().any(|terrain| terrain.fragile)
        || is_uniform(grid)
}

/// Whether the time of a move depends on the way in which it goes.
fn steps_differ(Case { world, .. }: &Case) -> bool {
    let (width, height) = world.rules().cell_size();
    matches!(world.rules().moves(), Moves::Octile | Moves::Sixteen)
        || width != height
        || world.rules().has_slopes()
        || world.globe().is_some()
}

/// Whether there are no tools, schedules, items, stops or visits, nor keys that only fields have.
fn is_bare_walk(grid: &Grid) -> bool {
    let case @ Case { query, .. } = grid.case;
    let has_stops = !case.is_of_fields() && (!query.via.is_empty() || query.visit.is_some());
    let is_seeded = query.allocation || !query.source.is_empty();
    case.tools().next().is_none()
        && !(case.has_schedules() || grid.has_keys() || has_stops || is_seeded)
}

/// Whether there is one stop, every step can be taken back, and endless tools make one plain terrain.
fn is_one_plain_errand(grid: &Grid) -> bool {
    let case @ Case { query, .. } = grid.case;
    let is_simple = |tool: &Tool| {
        let agrees = case.tools().all(|other| other.into == tool.into);
        agrees
            && case.terrain(&tool.into).is_plain()
            && tool.limit.is_none()
            && tool.spends.is_none()
    };
    (query.via.len() == 1 && query.visit.is_none())
        && !steps_differ(case)
        && !(grid.has_keys() || case.has_schedules() || case.walkable().any(Terrain::is_one_way))
        && grid.links().next().is_none()
        && case.tools().all(is_simple)
}

/// Whether the tools can make one terrain both fragile and not.
fn tools_differ_in_fragility(case: &Case) -> bool {
    case.terrains_on_map().any(|terrain| {
        let mut tools = case.tools().filter(|tool| tool.on.contains(&terrain.name));
        let is_fragile = |tool: &Tool| case.terrain(&tool.into).fragile;
        tools.next().is_some_and(|first| tools.any(|tool| is_fragile(tool) != is_fragile(first)))
    })
}

fn links_are_scheduled(grid: &Grid) -> bool {
    let timed = |index: usize| grid.squares[index].terrain.schedule.is_some();
    grid.indices()
        .any(|from| grid.squares[from].jumps.iter().any(|&(to, _)| timed(from) || timed(to)))
}

fn schedules_touch(grid: &Grid) -> bool {
    let case = grid.case;
    // What a square can be, if that has a schedule.
    let timed = |index: usize| {
        let start = grid.squares[index].terrain;
        let tools = grid.tools.iter().filter(|tool| tool.on.contains(&start.name));
        let forms = tools.map(|tool| case.terrain(&tool.into)).chain([start]);
        forms.filter(|form| !form.blocked && form.schedule.is_some())
    };
    let touch = |a, b| timed(a).any(|a| timed(b).any(|b| !(a.fragile && b.fragile)));
    grid.indices()
        .any(|index| grid.squares[index].neighbours.iter().any(|&(next, _)| touch(index, next)))
}

/// Whether every tool changes all that is blocked, and all that can be walked on is alike.
fn is_uniform(grid: &Grid) -> bool {
    let case @ Case { world, .. } = grid.case;
    let time = |cell: Cell| if case.holds(cell) { world.time(cell) } else { Some(1.0) };
    let products = case.tools().map(|tool| case.terrain(&tool.into).time);
    let times: Vec<f64> =
        grid.squares.iter().filter_map(|at| time(at.cell)).chain(products).collect();
    let changeable = |terrain: &Terrain| case.tools().all(|tool| tool.on.contains(&terrain.name));
    world.rules().moves() == Moves::Four
        && !steps_differ(case)
        && world.floors().is_empty()
        && case.query.avoid.is_none()
        && case.query.penalty.is_empty()
        && (world.rules().step_time(), world.rules().cell_size()) == (StepTime::Entered, (1.0, 1.0))
        && grid.links().next().is_none()
        && case.terrains_on_map().filter(|terrain| terrain.blocked).all(changeable)
        && case.walkable().all(Terrain::is_plain)
        && times.iter().all(|&time| time == times[0])
}
