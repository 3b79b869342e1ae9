//! Moves, waits, budgets and totals.

use std::f64::consts::SQRT_2;

use inroad::Action::Wait;
use inroad::check::FaultKind::*;
use inroad::{Cell, CutCorners, Moves, Rules, Schedule, Terrain};

use super::*;

fn with(terrain: Terrain) -> RulesBuilder {
    Rules::builtin().terrain(terrain)
}

#[test]
fn a_valid_plan_gives_the_time_after_each_action() {
    let world = world("S3.G", Rules::builtin());
    let actions = [go(1, 0), Wait(2), go(2, 0), go(3, 0)];
    let replay = check::plan(&world, &Query::new(), &plan(&actions, 0, 7)).unwrap();
    assert_eq!(replay.times(), [3, 5, 6, 7].map(Cost::from));
    assert_eq!(replay.changes(), []);
}

#[test]
fn a_move_goes_to_a_walkable_neighbour() {
    let world = world("S.#/...", Rules::builtin());
    let second = |x, y| walk(&world, Query::new(), &[go(1, 0), go(x, y)], 0, 2);
    second(1, 1).unwrap();
    assert_fault(second(2, 0), Blocked, Some(1), Some((2, 0)));
    assert_fault(second(1, -1), OffMap, Some(1), Some((1, -1)));
    assert_fault(second(1, 0), NotANeighbour, Some(1), Some((1, 0)));
    assert_fault(second(2, 1), NotANeighbour, Some(1), Some((2, 1)));
    assert_fault(
        walk(&world, Query::new(), &[go(2, 1)], 0, 1),
        NotANeighbour,
        Some(0),
        Some((2, 1)),
    );
}

#[test]
fn a_fault_says_where_and_why() {
    let world = world("S./..", Rules::builtin());
    let outcome = walk(&world, Query::new(), &[go(1, 1)], 0, 1);
    let words = "(1, 1) is not a neighbour of (0, 0): `moves` allows no diagonals";
    assert_eq!(outcome.clone().unwrap_err().to_string(), format!("actions[0]: {words}"));
    assert_eq!(fault(outcome).message(), words);
}

#[test]
fn a_diagonal_keeps_the_corner_rule() {
    let maps = ["S./..", "S#/..", "S./A.", "S#/A."];
    let rules = [(CutCorners::Never, 1), (CutCorners::One, 3), (CutCorners::Always, 4)];
    for (corners, allowed) in rules {
        for (position, map) in maps.into_iter().enumerate() {
            let world = world(map, Rules::builtin().moves(Moves::Eight).cut_corners(corners));
            let outcome = walk(&world, Query::new(), &[go(1, 1)], 0, 1);
            if position < allowed {
                outcome.unwrap();
            } else {
                assert_fault(outcome, NotANeighbour, Some(0), Some((1, 1)));
            }
        }
    }
}

#[test]
fn corners_read_the_map_as_it_was() {
    let world = world("S+/..", Rules::builtin().moves(Moves::Eight));
    let actions = [wield(0, (1, 0), (1, 0)), go(1, 1)];
    assert_fault(walk(&world, Query::new(), &actions, 1, 1), NotANeighbour, Some(1), Some((1, 1)));
}

#[test]
fn only_octile_diagonals_take_longer() {
    let actions = [go(1, 1), go(2, 1), go(2, 0)];
    for (moves, time) in [(Moves::Eight, 5.0), (Moves::Octile, 3.0 * SQRT_2 + 2.0)] {
        let world = world("S../.3.", Rules::builtin().moves(moves));
        walk(&world, Query::new(), &actions, 0, time).unwrap();
    }
}

#[test]
fn cells_may_have_times_of_their_own() {
    let rules = Rules::builtin().terrain(Terrain::new("rubble").time(7.0));
    let rules = rules.tool(inroad::Tool::new("open", ["wall"], "rubble")).build().unwrap();
    let world = World::from_costs(4, 1, [9.0, 2.5, -1.0, 300.0], rules).unwrap();
    let actions = [go(1, 0), wield(0, (2, 0), (2, 0)), go(2, 0), go(3, 0)];
    walk(&world, Query::new(), &actions, 1, 309.5).unwrap();
}

#[test]
fn no_step_joins_two_fragile_cells() {
    let world = world("Sp.pp", with(Terrain::new("plank").symbols("p").fragile(true)));
    walk(&world, Query::new(), &along(1..=3), 0, 3).unwrap();
    assert_fault(walk(&world, Query::new(), &along(1..=4), 0, 4), Fragile, Some(3), Some((4, 0)));
}

/// Open at ticks 3 and 4, 8 and 9, and so on.
fn lift() -> RulesBuilder {
    with(Terrain::new("lift").symbols("L").schedule(Schedule::every(5).phase(3).open(2)))
}

#[test]
fn a_cell_is_open_on_arrival() {
    let world = world("SL.", lift());
    for depart in -7..7i64 {
        let outcome = walk(&world, Query::new().depart(depart), &along(1..=2), 0, 2);
        if [2, 3].contains(&depart.rem_euclid(5)) {
            outcome.unwrap();
        } else {
            assert_fault(outcome, Closed, Some(0), Some((1, 0)));
        }
    }
}

#[test]
fn a_cell_stays_open_during_a_wait() {
    let world = world("SL", lift());
    let wait = |ticks| walk(&world, Query::new(), &[Wait(2), go(1, 0), Wait(ticks)], 0, 3 + ticks);
    wait(1).unwrap();
    assert_fault(wait(2), Closed, Some(2), Some((1, 0)));
    // It is open again at the end, but not in between.
    assert_eq!(fault(wait(5)).message(), "(1, 0) is stood on at tick 5, when it is closed");
}

#[test]
fn a_cell_stays_open_during_a_use() {
    let world = world("L+", lift().tool(inroad::Tool::new("open", ["door"], "floor").time(1.0)));
    let open =
        |depart| walk(&world, Query::new().depart(depart), &[wield(0, (1, 0), (1, 0))], 1, 1);
    open(3).unwrap();
    assert_fault(open(4), Closed, Some(0), Some((0, 0)));
}

#[test]
fn a_schedule_may_never_close() {
    let always = Terrain::new("lift").symbols("L").schedule(Schedule::every(2).open(2));
    walk(&world("L", with(always)), Query::new(), &[Wait(9)], 0, 9).unwrap();
}

#[test]
fn the_start_is_usable() {
    for (map, kind) in [("#", Blocked), ("L", Closed), ("A", Locked)] {
        assert_fault(walk(&world(map, lift()), Query::new(), &[], 0, 0), kind, None, Some((0, 0)));
    }
}

#[test]
fn a_wait_lasts_a_tick_or_more() {
    let world = world("S", Rules::builtin());
    assert_fault(walk(&world, Query::new(), &[Wait(0)], 0, 0), EmptyWait, Some(0), Some((0, 0)));
}

#[test]
fn a_lock_needs_its_item_and_leaves_it() {
    let world = world("aAAB", Rules::builtin());
    let pass = |query| walk(&world, query, &along(1..=3), 0, 3);
    pass(Query::new().holding("b", 1)).unwrap();
    assert_fault(pass(Query::new().holding("b", 0)), Locked, Some(2), Some((3, 0)));
    assert_fault(pass(Query::new()), Locked, Some(2), Some((3, 0)));
}

#[test]
fn a_lock_does_not_open_itself() {
    let world = world("SZ", with(Terrain::new("chest").symbols("Z").needs("z").gives("z")));
    assert_fault(walk(&world, Query::new(), &[go(1, 0)], 0, 1), Locked, Some(0), Some((1, 0)));
}

#[test]
fn budgets_are_inclusive() {
    let world = world("S+.", Rules::builtin());
    let actions = [wield(0, (1, 0), (1, 0)), go(1, 0), go(2, 0)];
    let under = |query| walk(&world, query, &actions, 1, 2);
    under(Query::new().max_effort(1).max_time(2)).unwrap();
    under(Query::new().max_time(2.0 - 1e-12)).unwrap();
    under(Query::new().max_time(f64::INFINITY)).unwrap();
    assert_fault(under(Query::new().max_effort(0)), OverBudget, Some(0), Some((0, 0)));
    assert_fault(under(Query::new().max_time(1.999)), OverBudget, Some(2), Some((2, 0)));
}

#[test]
fn the_totals_are_the_true_ones() {
    let world = world("S+", Rules::builtin());
    let claim = |effort, time: f64| {
        walk(&world, Query::new(), &[wield(0, (1, 0), (1, 0)), go(1, 0)], effort, time)
    };
    claim(1, 1.0).unwrap();
    for (effort, time) in
        [(0, 1.0), (2, 1.0), (1, 0.0), (1, 1.001), (1, f64::NAN), (1, f64::INFINITY)]
    {
        assert_fault(claim(effort, time), WrongTotal, None, None);
    }
}

#[test]
fn fractions_are_equal_within_a_part_in_a_billion() {
    let world = world("Sm", with(Terrain::new("mud").symbols("m").time(1e6 + 0.5)));
    let claim = |time: f64| walk(&world, Query::new(), &[go(1, 0), go(0, 0), go(1, 0)], 0, time);
    claim(2_000_002.0).unwrap();
    claim(2_000_002.001).unwrap();
    assert_fault(claim(2_000_002.003), WrongTotal, None, None);
    assert_fault(claim(2_000_001.0), WrongTotal, None, None);
}

#[test]
fn whole_times_are_exact_beyond_two_to_the_53() {
    let (world, long) = (world("S.", Rules::builtin()), 1u64 << 60);
    let claim = |query, time: u64| walk(&world, query, &[Wait(long), go(1, 0)], 0, time);
    claim(Query::new().max_time(long + 1), long + 1).unwrap();
    assert_fault(claim(Query::new(), long), WrongTotal, None, None);
    assert_fault(claim(Query::new().max_time(long), long + 1), OverBudget, Some(1), Some((1, 0)));
}

#[test]
fn totals_never_wrap() {
    let world = world("S.", lift());
    let query = || Query::new().depart(i64::MAX);
    walk(&world, query(), &[Wait(u64::MAX - 1), go(1, 0)], 0, u64::MAX).unwrap();
    assert_fault(walk(&world, query(), &[Wait(u64::MAX), go(1, 0)], 0, 0), Overflow, Some(1), None);
}

#[test]
fn wild_plans_are_faults_and_no_panics() {
    let world = world("S#/#G", Rules::builtin().breaking(64, 64, None));
    let wild = [i32::MIN, i32::MIN + 1, -65, 65, i32::MAX - 1, i32::MAX];
    for (x, y) in wild.into_iter().flat_map(|x| wild.map(|y| (x, y))) {
        let tools = [0, 1, 2, usize::MAX].into_iter();
        let uses =
            tools.flat_map(|tool| [wield(tool, (x, y), (1, 0)), wield(tool, (0, 0), (x, y))]);
        for action in uses.chain([go(x, y)]) {
            let actions = [action, go(x ^ 1, y), go(0, 0)];
            assert_eq!(fault(walk(&world, Query::new(), &actions, 0, 0)).index(), Some(0));
        }
        let astray = Plan::new(Cell::new(x, y), [go(x ^ 1, y)], 0, 1.into());
        assert_fault(check::plan(&world, &Query::new(), &astray), WrongStart, None, Some((x, y)));
    }
}
