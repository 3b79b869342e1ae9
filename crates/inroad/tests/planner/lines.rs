//! Straight lines: how short they are, and what they keep.

use inroad::{Cell, CutCorners, Link, Moves, Plan, Planner, Query, RouteSearch, Rules, World};

use crate::support::{Random, SQUARE_MOVES, assert_alike, decide, world};

fn smooth(world: &World, query: Query) -> Plan {
    decide(&mut Planner::new(), world, &query.smooth(true)).unwrap()
}

fn line(world: &World, query: Query) -> Vec<(i32, i32)> {
    smooth(world, query).line().unwrap().iter().map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn open_ground_takes_one_segment_however_wide_it_is() {
    let mut random = Random(1);
    for moves in [Moves::Four, Moves::Octile] {
        let world = random.world((300, 90), ".", Rules::builtin().moves(moves));
        for [start, goal] in [(); 30].map(|()| [random.cell(&world), random.cell(&world)]) {
            let plan = smooth(&world, Query::new().start(start).goal(goal));
            let length = f64::from(start.x - goal.x).hypot(f64::from(start.y - goal.y));
            assert_eq!(plan.line(), Some(&[start, goal][..]));
            assert!(plan.line_time().unwrap().matches(length.into()));
        }
    }
}

#[test]
fn a_line_turns_at_the_corner_of_a_wall_which_a_plan_with_few_turns_avoids() {
    let mut world = Random(2).world((41, 21), ".", Rules::builtin());
    (0..10).for_each(|y| (25..41).for_each(|x| world.set_symbol((x, y), '*').unwrap()));
    assert_eq!(
        line(&world, Query::new().start((20, 0)).goal((40, 14))),
        [(20, 0), (24, 10), (40, 14)]
    );
}

#[test]
fn a_line_keeps_each_event() {
    let rules = Rules::builtin().link(Link::new("stairs", (6, 0), (8, 0)));
    let level = world("S.a.+..*..$.G", rules);
    let columns: Vec<_> = line(&level, Query::new().via('$')).iter().map(|cell| cell.0).collect();
    assert_eq!(columns, [0, 2, 3, 4, 5, 6, 8, 10, 12]);
}

#[test]
fn a_line_goes_round_slow_ground_and_is_never_slower_than_its_plan() {
    let swamp = world("S..../.99../.99../....G", Rules::builtin());
    assert!(smooth(&swamp, Query::new()).line_time().unwrap().as_f64() < 7.0);
    // Each diagonal of eight moves takes 1, and a segment over two of them would take more.
    let open = world("S../.../..G", Rules::builtin().moves(Moves::Eight));
    assert_eq!(line(&open, Query::new()), [(0, 0), (1, 1), (2, 2)]);
}

#[test]
fn a_plan_with_a_line_is_as_good_as_one_without() {
    let (mut planner, mut random) = (Planner::new(), Random(3));
    for symbols in ["..............................*", "....*", "........3*", "......a+*A"] {
        for (&moves, &corners) in SQUARE_MOVES.iter().zip(CutCorners::ALL.iter().cycle().skip(1)) {
            let rules = Rules::builtin().moves(moves).cut_corners(corners).cell_size(2.0, 2.0);
            let side = if symbols.contains('a') { 12 } else { 150 };
            let world = random.world((side, side / 2), symbols, rules);
            for _ in 0..8 {
                let query = Query::new().start(random.floor(&world)).goal(random.floor(&world));
                let query =
                    if random.below(3) == 0 { query.avoid(random.cell(&world)) } else { query };
                let plan = decide(&mut planner, &world, &query.clone().smooth(true));
                assert!(plan.iter().all(|plan| plan.line_time().unwrap() <= plan.time()));
                assert_alike(plan, decide(&mut planner, &world, &query), &query);
            }
        }
    }
}

#[test]
fn each_way_to_ask_for_plans_gives_their_lines() {
    let (mut planner, query) = (Planner::new(), Query::new().smooth(true));
    let level = world("S.+.G/..*../.....", Rules::builtin());
    let mut plans = planner.tradeoffs(&level, &query).unwrap().plans;
    let pair = (Cell::new(0, 0), Cell::new(4, 2));
    plans.extend(
        planner.routes(&level, &query, &[pair]).unwrap().into_iter().flat_map(|route| route.plan),
    );
    let mut search = RouteSearch::new(query.clone());
    plans.extend(planner.advance_route(&level, &mut search, 100_000).unwrap().plan);
    let nearest = planner.route(&level, &query.goal('*').nearest(true)).unwrap().nearest;
    plans.extend(nearest.unwrap().plan);
    assert_eq!(plans.iter().filter_map(Plan::line).count(), 5);
}

#[test]
fn a_line_refuses_a_body_and_turning_by_name() {
    for (rules, key) in
        [(Rules::builtin().body(2, 1), "body"), (Rules::builtin().turn_time(1.0), "turn_time")]
    {
        let error = Planner::new().route(&world("S.G.", rules), &Query::new().smooth(true));
        let text = error.unwrap_err().to_string();
        assert!(text.contains("`smooth`") && text.contains(key), "{text}");
    }
}
