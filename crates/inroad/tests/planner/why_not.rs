//! The reasons why there is no route. `inroad-oracle` proves the remedies; here they are read.

use std::time::Duration;

use inroad::ShortageKind::{Missing, OutOfReach, TooFew};
use inroad::{
    Digits, Limits, Planner, Query, Rules, Setting, ShortageKind, Status, Stop, Tool, WhyNot, World,
};

use crate::support::{Random, world};

type Cells = Vec<(i32, i32)>;

fn why(world: &World, query: Query) -> WhyNot {
    Planner::new().why_not(world, &query).unwrap().expect("no route")
}

fn barriers(why: &WhyNot) -> Vec<(&str, Cells)> {
    why.barriers
        .iter()
        .map(|barrier| {
            (&*barrier.terrain, barrier.cells.iter().map(|cell| (cell.x, cell.y)).collect())
        })
        .collect()
}

fn shortages(why: &WhyNot) -> Vec<(&str, ShortageKind)> {
    why.shortages.iter().map(|shortage| (&*shortage.item, shortage.kind)).collect()
}

fn remedies(why: &WhyNot) -> Vec<Vec<(Setting, f64)>> {
    assert!(why.remedies.iter().all(|remedy| remedy.least));
    let changes = why.remedies.iter().map(|remedy| remedy.changes.iter());
    changes
        .map(|changes| changes.map(|(setting, value)| (setting.clone(), value.as_f64())).collect())
        .collect()
}

fn bombs() -> Setting {
    Setting::Limit("break".into())
}

fn holding(item: &str) -> Setting {
    Setting::Holding(item.into())
}

#[test]
fn a_level_that_can_be_finished_has_no_reason() {
    assert_eq!(Planner::new().why_not(&world("S+G", Rules::builtin()), &Query::new()), Ok(None));
}

#[test]
fn only_the_thinnest_part_of_a_wall_is_a_barrier() {
    let why = why(&world("S*.**.G/...*.../.*.**..", Rules::builtin()), Query::new());
    assert_eq!((why.reached.len(), why.complete), (7, true));
    assert_eq!(barriers(&why), [("rock", vec![(3, 1)])]);
    assert_eq!((why.shortages, why.remedies), (vec![], vec![]));
}

#[test]
fn a_lock_that_leads_elsewhere_is_no_barrier() {
    let why = why(&world(".B.S.A.G/.*.*.*.*", Rules::builtin()), Query::new());
    assert_eq!(barriers(&why), [("lock_a", vec![(5, 0)])]);
    assert_eq!(shortages(&why), [("a", Missing)]);
    assert_eq!(remedies(&why), [[(holding("a"), 1.0)]]);
}

#[test]
fn what_keeps_a_key_out_of_reach_is_a_barrier_too() {
    let why = why(&world("b*aBS.C.A.G/****c******", Rules::builtin()), Query::new());
    assert_eq!(
        barriers(&why),
        [("rock", vec![(1, 0)]), ("lock_a", vec![(8, 0)]), ("lock_b", vec![(3, 0)])]
    );
    assert_eq!(shortages(&why), [("a", OutOfReach), ("b", OutOfReach)]);
    assert_eq!(why.shortages[0].cells, [(2, 0).into()]);
    assert_eq!(remedies(&why), [[(holding("a"), 1.0)], [(holding("b"), 1.0)]]);
}

#[test]
fn small_keys_run_out() {
    let rules = Rules::builtin().tool(Tool::new("open", ["door"], "floor").spends("a"));
    let why = why(&world("Sa+++aG", rules), Query::new());
    assert_eq!(barriers(&why), [("door", vec![(3, 0), (4, 0)])]);
    assert_eq!(shortages(&why), [("a", TooFew)]);
    assert_eq!(remedies(&why), [[(holding("a"), 2.0)]]);
}

#[test]
fn a_search_that_is_cut_short_calls_no_small_key_out_of_reach() {
    let rules = Rules::builtin().tool(Tool::new("open", ["door"], "floor").spends("a"));
    let mut planner = Planner::new();
    planner.set_limits(Limits::new().work(0));
    let why = planner.why_not(&world("a.S.+.+.G", rules), &Query::new()).unwrap().unwrap();
    assert_eq!(shortages(&why), [("a", TooFew)]);
    assert_eq!(why.shortages[0].cells, []);
}

#[test]
fn each_remedy_is_the_least_that_works() {
    let world = world("S#.#.#G/.*****./.9.#.9.", Rules::builtin().breaking(1, 1, Some(1)));
    let why = why(&world, Query::new().max_time(20));
    assert_eq!(remedies(&why), [[(bombs(), 3.0)], [(Setting::MaxTime, 26.0)]]);
}

#[test]
fn settings_are_combined_if_none_is_enough() {
    let world = world("S#A#+G", Rules::builtin().breaking(1, 1, Some(1)));
    let why = why(&world, Query::new().max_effort(2).max_time(50));
    assert_eq!(remedies(&why), [[(bombs(), 2.0), (holding("a"), 1.0), (Setting::MaxEffort, 3.0)]]);
}

#[test]
fn a_lack_of_time_is_no_barrier() {
    let why = why(&world("S+.+.G", Rules::builtin()), Query::new().max_time(2));
    assert_eq!((why.reached.len(), barriers(&why)), (3, vec![]));
    assert_eq!(remedies(&why), [[(Setting::MaxTime, 5.0)]]);
}

#[test]
fn a_fragile_cell_bars_the_way_from_another() {
    let why = why(&world("S23.4G", Rules::builtin().digits(Digits::Periods)), Query::new());
    assert_eq!(barriers(&why), [("digit_3", vec![(2, 0)])]);
}

#[test]
fn the_first_waypoint_that_is_missed_is_named() {
    let world = world("c*bS.aG*", Rules::builtin());
    let via = |waypoints: &str| {
        why(&world, waypoints.chars().fold(Query::new(), Query::via).goal((7, 0)))
    };
    assert_eq!((via("ab").missed_stop, barriers(&via("ab"))), (None, vec![("rock", vec![(7, 0)])]));
    assert_eq!(
        (via("abca").missed_stop, barriers(&via("abca"))),
        (Some(2), vec![("rock", vec![(1, 0)])])
    );
}

#[test]
fn the_ring_is_reached_like_any_cell() {
    let why = why(&world("S*.**/***G*/*****", Rules::builtin()), Query::new().via("outside"));
    assert_eq!((why.reached.len(), why.complete), (22, true));
    assert!(why.reached.contains(&(2, 0).into()) && why.reached.contains(&(-1, -1).into()));
}

#[test]
fn a_large_map_of_walls_gets_its_exact_count_of_bombs() {
    let world = Random(12).world((600, 400), "#", Rules::builtin().breaking(1, 1, Some(10)));
    let why = why(&world, Query::new());
    assert_eq!((why.reached.len(), remedies(&why)), (66, vec![vec![(bombs(), 997.0)]]));
}

#[test]
fn the_planner_has_its_limits_back_afterwards() {
    let (world, mut planner) =
        (world("S#AG", Rules::builtin().breaking(1, 1, Some(0))), Planner::new());
    planner.set_limits(Limits::new().timeout(Duration::from_secs(3600)).work(1 << 30));
    let before = format!("{planner:?}");
    assert!(planner.why_not(&world, &Query::new()).unwrap().is_some());
    assert!(planner.why_not(&world, &Query::new().goal('?')).is_err());
    assert_eq!(format!("{planner:?}"), before);
    assert_eq!(planner.route(&world, &Query::new()).unwrap().status, Status::Unreachable);
}

#[test]
fn reasons_that_a_limit_cuts_short_say_so_and_blame_no_key_in_reach() {
    let rules = Rules::builtin().tool(Tool::new("open", ["door"], "floor").spends("a"));
    let (world, mut planner) = (world("Sa+bB*G", rules), Planner::new());
    let why =
        planner.set_limits(Limits::new().work(0)).why_not(&world, &Query::new()).unwrap().unwrap();
    assert_eq!((why.complete, why.stopped), (false, Some(Stop::Work)));
    assert_eq!(shortages(&why), []);
    let why = planner.set_limits(Limits::new()).why_not(&world, &Query::new()).unwrap().unwrap();
    assert_eq!((why.complete, why.stopped, why.reached.len()), (true, None, 5));
}
