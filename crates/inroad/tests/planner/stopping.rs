//! A search that is stopped says so, and says nothing that is false.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use inroad::{
    Engine, Limits, Objective, Planner, Query, Route, Rules, Status, Stop, Terrain, Tool, World,
    check,
};

use crate::support::{Random, best, decide, world};

/// Keys strewn over a hall, and a lock for each before the goal: a travelling salesman's tour.
fn errands(keys: usize) -> (World, Query) {
    let name = |kind, key| format!("{kind} {key}");
    let rules = (0..keys).fold(Rules::builtin(), |rules, key| {
        let (gives, needs) = (Terrain::new(name("key", key)), Terrain::new(name("lock", key)));
        rules.terrain(gives.gives(key.to_string())).terrain(needs.needs(key.to_string()))
    });
    let mut random = Random(9);
    let mut world = random.world((60, 60), ".", rules);
    for key in 0..keys {
        let x = 58 - key as i32;
        world.set_terrain((x, 59), &name("lock", key)).unwrap();
        world.set_terrain((x, 58), "rock").unwrap();
        world
            .set_terrain((key as i32 * 37 % 59 + 1, random.below(57) as i32), &name("key", key))
            .unwrap();
    }
    world.set_terrain((59, 58), "rock").unwrap();
    (world, Query::new().minimize(Objective::Time))
}

/// An easy search that is long enough to look at its limits.
fn marsh() -> (World, Query) {
    (
        Random(10).world((1000, 1000), ".2345", Rules::builtin()),
        Query::new().minimize(Objective::Time),
    )
}

fn under(limits: Limits) -> Planner {
    let mut planner = Planner::new();
    planner.set_limits(limits);
    planner
}

#[track_caller]
fn assert_stopped(route: &Route, stop: Stop, world: &World, query: &Query) {
    assert_eq!(route.stopped, Some(stop));
    match &route.plan {
        Some(plan) => {
            check::plan(world, query, plan).unwrap();
            assert_eq!(route.status, Status::Feasible);
            assert!(route.bound.unwrap() <= plan.time());
        }
        None => assert_eq!(route.status, Status::Unknown),
    }
}

#[test]
fn the_optimum_lies_between_bound_and_cost_under_any_work_limit() {
    let (world, query) = errands(9);
    let optimum = best(&world, &query).unwrap().1.into();
    for work in [0, 1, 100, 10_000, 1_000_000] {
        let route = under(Limits::new().work(work)).route(&world, &query).unwrap();
        assert_eq!(route, under(Limits::new().work(work)).route(&world, &query).unwrap());
        if route.status == Status::Optimal && work > 1 {
            assert_eq!(route.cost, Some(optimum));
        } else {
            assert_stopped(&route, Stop::Work, &world, &query);
            assert!(route.bound <= Some(optimum) && Some(optimum) <= route.cost, "{route:?}");
        }
    }
}

#[test]
fn each_limit_stops_a_hard_search() {
    let (world, query) = errands(50);
    let limits = [
        (Limits::new().work(100_000), Stop::Work),
        (Limits::new().timeout(Duration::from_millis(20)), Stop::Timeout),
        (Limits::new().memory(1 << 20), Stop::Memory),
        (Limits::new().cancel_when(|| true), Stop::Cancelled),
    ];
    for (limits, stop) in limits {
        let mut planner = under(limits);
        assert_stopped(&planner.route(&world, &query).unwrap(), stop, &world, &query);
        let tradeoffs = planner.tradeoffs(&world, &query).unwrap();
        assert!(matches!(tradeoffs.status, Status::Feasible | Status::Unknown));
        assert_eq!(tradeoffs.stopped, Some(stop));
        let field = planner.field(&world, &query).unwrap();
        assert_eq!(
            (field.status, field.stopped, field.get((0, 0))),
            (Status::Unknown, Some(stop), None)
        );
    }
}

#[test]
fn an_easy_search_that_is_stopped_leaves_no_trace() {
    let (world, query) = marsh();
    let answer = decide(&mut under(Limits::new().work(0)), &world, &query);
    let limits = [
        (Limits::new().timeout(Duration::ZERO), Stop::Timeout),
        (Limits::new().memory(1000), Stop::Memory),
        (Limits::new().cancel_when(|| true), Stop::Cancelled),
    ];
    for (limits, stop) in limits {
        let mut planner = under(limits);
        assert_stopped(&planner.route(&world, &query).unwrap(), stop, &world, &query);
        assert_eq!(planner.field(&world, &query).unwrap().stopped, Some(stop));
        assert_eq!(planner.why_not(&world, &query).unwrap(), None);
        assert_eq!(decide(planner.set_limits(Limits::new()), &world, &query), answer);
    }
}

#[test]
fn another_thread_cancels_a_search_that_has_begun() {
    let (world, query) = errands(50);
    let (cancelled, (begun, has_begun)) = (Arc::new(AtomicBool::new(false)), mpsc::sync_channel(1));
    let flag = Arc::clone(&cancelled);
    let mut planner = under(Limits::new().work(u64::MAX).cancel_when(move || {
        let _ = begun.try_send(());
        flag.load(SeqCst)
    }));
    let route = std::thread::scope(|scope| {
        let (world, query) = (&world, &query);
        let search = scope.spawn(move || planner.route(world, query).unwrap());
        has_begun.recv().unwrap();
        cancelled.store(true, SeqCst);
        search.join().unwrap()
    });
    assert_stopped(&route, Stop::Cancelled, &world, &query);
}

#[test]
fn the_status_under_a_work_limit_does_not_depend_on_earlier_queries() {
    let rules = Rules::builtin().tool(Tool::new("open", ["door"], "floor").spends("a"));
    let (world, query) = (world("a.S.+.+.G", rules), Query::new());
    let mut planner = under(Limits::new().work(0));
    let first = planner.set_disabled(&[inroad::Engine::Tree]).route(&world, &query).unwrap();
    assert_eq!(first.status, Status::Unknown);
    assert_eq!(decide(planner.set_limits(Limits::new()), &world, &query), None);
    assert_eq!(planner.set_limits(Limits::new().work(0)).route(&world, &query).unwrap(), first);
}

#[test]
fn the_walk_past_many_stops_can_be_cancelled() {
    const SIDE: i32 = 400;
    let mut world = Random(1).world((SIDE as usize, SIDE as usize), ".", Rules::builtin());
    world.set_terrain((1, 1), "door").unwrap();
    let mut query = Query::new();
    query.via = (2..102).map(|stop| (stop % 2 * (SIDE - 1), 3 * stop).into()).collect();
    // The engines before the walk look at their limits far less often than this.
    let looks = AtomicUsize::new(0);
    let mut planner = under(Limits::new().cancel_when(move || looks.fetch_add(1, SeqCst) > 200));
    assert_eq!(planner.route(&world, &query).unwrap().stopped, Some(Stop::Cancelled));
    assert_eq!(planner.stages().last().unwrap().engine, Engine::Tree);
}
