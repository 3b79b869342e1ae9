//! Tools together with waypoints, keys and clocks, on maps that brute force could not manage.

use std::sync::{Arc, Mutex};

use inroad::{
    CutCorners, Engine, Limits, Measure, Moves, Objective, Planner, Query, Rules, RulesBuilder,
    Schedule, Side, Status, Terrain, Tool, World, check,
};

use crate::support::{Random, decide, world};

fn digging() -> RulesBuilder {
    Rules::builtin().breaking(1, 1, None)
}

fn under(limits: Limits) -> Planner {
    let mut planner = Planner::new();
    planner.set_limits(limits);
    planner
}

#[test]
fn one_errand_needs_no_work() {
    let cave = Random(3).world((150, 150), ".##", digging());
    let mut planner = under(Limits::new().work(0));
    let there = decide(&mut planner, &cave, &Query::new()).unwrap();
    let and_back = decide(&mut planner, &cave, &Query::new().via('G').goal('S')).unwrap();
    assert_eq!(and_back.effort(), there.effort());
    assert_eq!(and_back.time().as_f64(), 2.0 * there.time().as_f64());
}

#[test]
fn a_spur_to_the_key_is_dug_once() {
    let world = world("S###AG\n**#***\n**#***\n**a***", Rules::builtin().breaking(1, 1, Some(5)));
    let plan = decide(&mut under(Limits::new().work(0)), &world, &Query::new()).unwrap();
    assert_eq!((plan.effort(), plan.time()), (5, 11.into()));
}

#[test]
fn waypoints_by_effort_cost_what_their_network_does() {
    let mut cave = Random(4).world((90, 90), ".##", digging());
    let mut query = Query::new().minimize(Objective::Effort);
    for waypoint in [(80, 5), (40, 47), (3, 70), (60, 88)] {
        cave.set_symbol(waypoint, '$').unwrap();
        query = query.via(waypoint);
    }
    let (mut planner, all) = (Planner::new(), Query::new().join(['S', 'G', '$']));
    let network = planner.connect(&cave, &all).unwrap().network.unwrap();
    assert_eq!(decide(&mut planner, &cave, &query).unwrap().effort(), network.effort());
}

#[test]
fn doors_that_take_time_are_not_remembered_beside_fire() {
    let fire = |phase: i64, symbol: char| {
        let schedule = Schedule::every(4).open(2).phase(phase);
        Terrain::new(format!("fire_{phase}")).symbols(symbol).schedule(schedule)
    };
    let rules = Rules::builtin().terrain(fire(0, 'x')).terrain(fire(1, 'y'));
    let rules = rules.tool(Tool::new("open", ["door"], "floor").time(2.0));
    let halls = Random(5).world((70, 70), "..+++xy", rules);
    let plan = decide(&mut under(Limits::new().work(20_000_000)), &halls, &Query::new());
    assert!(plan.unwrap().effort() > 5);
}

#[test]
fn states_share_their_changes() {
    let doors = "+.".repeat(20_000);
    let corridor = world(&format!("S{doors}abABG"), Rules::builtin());
    let mut planner = under(Limits::new().memory(64 << 20));
    planner.set_disabled(&[Engine::Keys]);
    assert_eq!(decide(&mut planner, &corridor, &Query::new()).unwrap().effort(), 20_000);
}

/// Three keys for the goal, and bombs to pick up.
fn vault() -> World {
    let rules = Rules::builtin().terrain(Terrain::new("crate").symbols('o').gives("bomb"));
    let rules = rules.tool(Tool::new("dig", ["wall"], "floor").spends("bomb"));
    let mut random = Random(6);
    let mut world = random.maze((41, 41), rules);
    for (x, symbol) in (36..).zip(".ABCG".chars()) {
        world.set_symbol((x, 40), symbol).unwrap();
        world.set_symbol((x, 39), if symbol == '.' { '.' } else { '*' }).unwrap();
    }
    for (place, symbol) in (0..).zip("Sabcoooo".chars()) {
        world.set_symbol((place * 14 % 36, place * 22 % 38), symbol).unwrap();
    }
    world
}

#[test]
fn an_unproven_plan_is_not_beaten_under_another_objective() {
    let (world, mut unproven) = (vault(), 0);
    for work in [200_000, 1_000_000, 4_000_000] {
        let route = |objective| {
            let query = Query::new().minimize(objective);
            let route = under(Limits::new().work(work)).route(&world, &query).unwrap();
            route.plan.iter().for_each(|plan| drop(check::plan(&world, &query, plan).unwrap()));
            route
        };
        let (fast, lazy) = (route(Objective::TimeThenEffort), route(Objective::EffortThenTime));
        unproven += usize::from(fast.status == Status::Feasible);
        for (own, other, measure) in
            [(&fast, &lazy, Measure::Time), (&lazy, &fast, Measure::Effort)]
        {
            if let Some(other) = &other.plan {
                assert!(own.plan.as_ref().unwrap().cost(measure) <= other.cost(measure), "{work}");
            }
        }
    }
    assert!(unproven > 0, "the level is too easy to show anything");
}

#[test]
fn a_hard_route_reports_its_cost_and_its_bound() {
    let (reports, mut planner) = (Arc::new(Mutex::new(Vec::new())), Planner::new());
    let shared = Arc::clone(&reports);
    planner.set_progress(move |progress| shared.lock().unwrap().push(progress));
    let route = planner.route(&vault(), &Query::new().minimize(Objective::Time)).unwrap();
    let reports = reports.lock().unwrap();
    assert!(reports.iter().any(|report| report.cost.is_some()));
    assert!(reports.iter().all(|report| Some(report.bound) <= route.cost));
    assert!(reports.iter().filter_map(|report| report.cost).all(|cost| Some(cost) >= route.cost));
}

#[test]
fn one_tunnel_may_serve_three_rooms() {
    let rules = Rules::builtin().terrain(Terrain::new("crate").symbols('o').gives("bomb"));
    let rules = rules.tool(Tool::new("dig", ["wall"], "floor").spends("bomb"));
    let world = world("*S***\n*o***\n*#***\na#AG*", rules);
    let plan = |bombs| {
        let mut planner = Planner::new();
        decide(planner.set_disabled(&[Engine::Star]), &world, &Query::new().holding("bomb", bombs))
    };
    assert_eq!(plan(1).unwrap().effort(), 2);
    assert!(plan(0).is_none());
}

#[test]
fn a_forgotten_hole_is_not_dug_again_where_all_is_free() {
    let rules = Rules::builder()
        .terrain(Terrain::new("wall").symbols('#').blocked(true))
        .terrain(Terrain::new("floor").symbols(".SG").time(0.0))
        .tool(Tool::new("first", ["wall"], "floor").effort(0).limit(1000))
        .tool(Tool::new("second", ["wall"], "floor").limit(2))
        .tool(Tool::new("third", ["wall"], "floor"));
    let (world, mut planner) = (world("#...../#.G..#/..S#..", rules), Planner::new());
    planner.set_disabled(&[Engine::Labels]);
    assert_eq!(decide(&mut planner, &world, &Query::new()).unwrap().effort(), 0);
}

#[test]
fn a_tour_may_have_cells_that_can_come_in_one_order_only() {
    let slide = Terrain::new("slide").symbols('s').time(0.0).exits([Side::East]);
    let rules = Rules::builtin().terrain(slide.entries([Side::North, Side::East, Side::West]));
    let rules = rules.moves(Moves::Eight).cut_corners(CutCorners::One);
    let query = Query::new().goal("anywhere").visit([(0, 0), (1, 2)]);
    let plan = decide(&mut Planner::new(), &world("S.../.##*/.s**/*.#./#*G.", rules), &query);
    assert_eq!(plan.unwrap().time(), 2);
}
