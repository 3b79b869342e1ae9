//! Near routes, batches, slices and landmarks: what each costs, counted in steps and bytes.

use inroad::{
    Cell, Engine, ErrorKind, Limits, Link, Moves, Objective, Origin, Planner, Query, RouteSearch,
    Rules, Schedule, Status, StepTime, Terrain, Unit, World,
};

use crate::support::{Random, decide, world};

/// Square patches with times of 1 to 9.
fn patches(side: usize, moves: Moves) -> World {
    let mut random = Random(1);
    let times: Vec<_> = (0..side * side).map(|_| 1.0 + random.below(9) as f64).collect();
    let times = (0..side * side).map(|index| times[index / side / 8 * side + index % side / 8]);
    let rules = Rules::builtin().moves(moves).step_time(StepTime::Mean);
    let rules = rules
        .unit(Unit::new("cart").blocked(["digit_9"]))
        .unit(Unit::new("bird").time("floor", 1.0));
    World::from_costs(side, side, times, rules.build().unwrap()).unwrap()
}

fn trip(start: (i32, i32), goal: (i32, i32)) -> Query {
    Query::new().start(start).goal(goal)
}

fn steps(planner: &Planner) -> u64 {
    planner.stages().iter().map(|stage| stage.steps).sum()
}

/// The moves that the bucket search and its landmarks take.
const ADJACENT: [Moves; 4] = [Moves::Four, Moves::Eight, Moves::Octile, Moves::Hex];

/// The time of a route, and the steps that it takes.
fn measure(planner: &mut Planner, world: &World, query: &Query) -> (f64, u64) {
    (decide(planner, world, query).unwrap().time().as_f64(), steps(planner))
}

#[test]
fn a_near_route_takes_neither_steps_nor_memory_by_the_map() {
    for (&moves, mud) in ADJACENT.iter().flat_map(|moves| [(moves, 1.0), (moves, 3.0)]) {
        let rules = Rules::builtin().moves(moves).build().unwrap();
        let mut world = World::from_costs(1500, 1500, vec![1.0; 1500 * 1500], rules).unwrap();
        world.set_time((705, 703), mud).unwrap();
        world.set_terrain((700, 700), "wall").unwrap();
        let mut planner = Planner::new();
        planner.set_limits(Limits::new().memory(400_000));
        let query = trip((700, 700), (712, 707)).leave_blocked(true).avoid((711, 707));
        assert!(measure(&mut planner, &world, &query).1 < 400, "{moves}: {:?}", planner.stages());
    }
}

#[test]
fn a_goal_that_is_walled_in_nearby_needs_no_search_of_the_map() {
    for (&moves, has_door) in Moves::ALL.iter().flat_map(|moves| [(moves, false), (moves, true)]) {
        let mut world = patches(600, moves);
        for along in 300..=310 {
            for cell in [(along, 300), (along, 310), (300, along), (310, along)] {
                world.set_terrain(cell, "wall").unwrap();
            }
        }
        world.set_terrain((5, 5), if has_door { "door" } else { "floor" }).unwrap();
        let mut planner = Planner::new();
        assert_eq!(decide(&mut planner, &world, &trip((290, 295), (305, 305))), None);
        assert!(steps(&planner) < 3000, "{moves}: {:?}", planner.stages());
        assert_eq!(decide(&mut planner, &world, &trip((290, 295), (300, 300))), None);
        assert_eq!(steps(&planner), 0, "{moves}: the goal is a wall");
    }
}

#[test]
fn a_far_goal_that_is_walled_in_needs_no_search_of_the_map() {
    let even = World::from_costs(600, 600, vec![1.0; 600 * 600], Rules::default()).unwrap();
    for mut world in [even, patches(600, Moves::Eight)] {
        for along in 580..=590 {
            for cell in [(along, 580), (along, 590), (580, along), (590, along)] {
                world.set_terrain(cell, "wall").unwrap();
            }
        }
        let mut planner = Planner::new();
        assert_eq!(decide(&mut planner, &world, &trip((0, 0), (585, 585))), None);
        assert!(steps(&planner) < 50_000, "{:?}", planner.stages());
    }
}

#[test]
fn a_detour_may_leave_the_first_window() {
    let mut world = patches(400, Moves::Four);
    (1..400).for_each(|y| world.set_terrain((200, y), "wall").unwrap());
    let (mut general, query) = (Planner::new(), trip((199, 390), (201, 390)));
    general.set_disabled(&[Engine::Near, Engine::Buckets]);
    let mut planner = Planner::new();
    assert_eq!(measure(&mut planner, &world, &query).0, measure(&mut general, &world, &query).0);
    assert_eq!(planner.stages().last().unwrap().engine, Engine::Buckets);
}

#[test]
fn open_ground_is_crossed_without_flooding_more_than_its_ties() {
    // With eight moves, to label the 400×600 cells that tie is quicker than to straighten a dive.
    for (moves, most_steps) in [(Moves::Four, 50_000), (Moves::Eight, 300_000)] {
        let rules = Rules::builtin().moves(moves).build().unwrap();
        let mut world = World::from_costs(1000, 1000, vec![1.0; 1_000_000], rules).unwrap();
        // These lie on the walks with one turn.
        for cell in [(0, 300), (300, 0), (300, 300)] {
            world.set_time(cell, 2.0).unwrap();
        }
        let mut planner = Planner::new();
        planner.set_disabled(&[Engine::Relaxation]);
        let (time, steps) = measure(&mut planner, &world, &trip((0, 0), (999, 600)));
        assert_eq!(time, if moves == Moves::Four { 1599.0 } else { 999.0 });
        assert!(steps < most_steps, "{moves}: {steps}");
    }
}

#[test]
fn a_batch_names_the_pair_that_is_at_fault() {
    let world = world("S.*/..G", Rules::builtin());
    let pairs = [((0, 0), (2, 1)), ((0, 1), (0, 1)), ((2, 0), (0, 0))];
    let pairs = pairs.map(|(start, goal)| (Cell::from(start), Cell::from(goal)));
    let error = Planner::new().routes(&world, &Query::new(), &pairs).unwrap_err();
    assert_eq!((error.kind(), error.origin()), (ErrorKind::Invalid, &Origin::Query("start")));
    assert!(error.message().starts_with("pair 2: "), "{error}");

    let routes = Planner::new().routes(&world, &Query::new().leave_blocked(true), &pairs).unwrap();
    assert!(routes.times().eq([3, 0, 2].map(|time| Some(time.into()))));
    assert!(routes.next_cells().skip(1).eq([(0, 1), (1, 0)].map(|cell| Some(cell.into()))));
}

/// The slices that a search takes until it is done, with an edit before each.
fn slices(world: &mut World, query: &Query, mut edit: impl FnMut(&mut World, u64)) -> u64 {
    let (mut planner, mut search) = (Planner::new(), RouteSearch::new(query.clone()));
    for slice in 1.. {
        edit(world, slice);
        let route = planner.advance_route(world, &mut search, 1000).unwrap();
        if search.is_done() {
            assert_eq!(route, Planner::new().route(&world.clone(), query).unwrap());
            return slice;
        }
        assert_eq!(route.status, Status::Unknown);
    }
    unreachable!()
}

#[test]
fn slices_go_on_where_they_paused_unless_an_edit_is_in_their_way() {
    let (mut world, query) = (patches(300, Moves::Octile), trip((10, 10), (90, 70)));
    let whole = measure(&mut Planner::new(), &world.clone(), &query).1;
    let undisturbed = slices(&mut world, &query, |_, _| ());
    assert!(whole > 5000 && undisturbed.abs_diff(whole / 1000) <= 1, "{undisturbed} for {whole}");

    let flip = |cell| {
        move |world: &mut World, slice| world.set_time(cell, 2.0 + (slice % 2) as f64).unwrap()
    };
    assert_eq!(slices(&mut world, &query, flip((299, 299))), undisturbed);
    // It is set back by every edit, and must end all the same.
    assert!(slices(&mut world, &query, flip((11, 11))) > undisturbed);
}

#[test]
fn landmarks_shorten_searches_and_follow_edits() {
    for moves in ADJACENT {
        let (mut world, query) = (patches(200, moves), trip((5, 20), (190, 170)));
        let mut planner = Planner::new();
        assert!(planner.prepare(&world, &Query::new()).unwrap());
        for road in 0..3 {
            let (time, plain_steps) = measure(&mut Planner::new(), &world.clone(), &query);
            // The first route after the edits pays for their repair.
            assert_eq!(measure(&mut planner, &world, &query).0, time);
            let (again, steps) = measure(&mut planner, &world, &query);
            assert!(again == time && 3 * steps < plain_steps, "{moves}: {steps} of {plain_steps}");
            (60..90).for_each(|x| world.set_time((x, 60 + 20 * road), 1.0).unwrap());
        }
    }
}

#[test]
fn a_unit_uses_the_landmarks_of_the_world_unless_it_is_faster() {
    let (world, mut planner) = (patches(200, Moves::Octile), Planner::new());
    planner.prepare(&world, &Query::new()).unwrap();
    for (unit, is_helped) in [("cart", true), ("bird", false)] {
        let query = trip((5, 20), (190, 170)).unit(unit).avoid((6, 21));
        let (time, plain_steps) = measure(&mut Planner::new(), &world.clone(), &query);
        let (again, steps) = measure(&mut planner, &world, &query);
        assert_eq!((again, 3 * steps < plain_steps), (time, is_helped), "{unit}");
    }
}

#[test]
fn routes_build_landmarks_a_little_at_a_time_and_within_the_memory_limit() {
    let (world, query) = (patches(400, Moves::Four), trip((5, 20), (390, 370)));
    let cells = 400 * 400;
    for (bytes_per_cell, is_built) in [(30, false), (60, true)] {
        let (world, mut planner) = (world.clone(), Planner::new());
        planner.set_limits(Limits::new().memory(bytes_per_cell * cells));
        let all: Vec<_> = (0..40).map(|_| measure(&mut planner, &world, &query)).collect();
        let ((time, first), (_, last)) = (all[0], all[39]);
        assert!(all.iter().all(|&(other, steps)| other == time && steps < first + 270_000));
        assert_eq!(3 * last < first, is_built, "{bytes_per_cell}: {last} of {first}");
    }
    let mut planner = Planner::new();
    assert!(!planner.set_limits(Limits::new().memory(30 * cells)).prepare(&world, &query).unwrap());
    assert!(planner.set_limits(Limits::new().memory(40 * cells)).prepare(&world, &query).unwrap());
}

#[test]
fn a_large_batch_is_the_same_on_any_number_of_threads() {
    let (world, mut random) = (patches(200, Moves::Four), Random(2));
    let pairs: Vec<_> = (0..400).map(|_| (random.cell(&world), random.cell(&world))).collect();
    for query in [Query::new(), Query::new().unit("cart").leave_blocked(true)] {
        let ask = |threads| {
            let (world, mut planner) = (world.clone(), Planner::new());
            let routes = planner.set_threads(threads).routes(&world, &query, &pairs).unwrap();
            let far = query.clone().start((5, 20)).goal((190, 170));
            (
                routes,
                measure(&mut planner, &world, &far).1,
                measure(&mut Planner::new(), &world.clone(), &far).1,
            )
        };
        let (routes, later_steps, plain_steps) = ask(1);
        assert!(3 * later_steps < plain_steps, "the batch has paid for no landmarks");
        assert!(ask(3).0 == routes);
        let mut planner = Planner::new();
        for (&(start, goal), time) in pairs.iter().zip(routes.times()).step_by(9) {
            let plan = decide(&mut planner, &world, &query.clone().start(start).goal(goal));
            assert_eq!(plan.map(|plan| plan.time()), time);
        }
    }
}

#[test]
fn a_batch_that_is_cancelled_leaves_the_rest_unknown() {
    let world = patches(200, Moves::Eight);
    for (goal, count) in [((9, 9), 3000), ((190, 190), 300)] {
        let pairs = vec![(Cell::new(0, 0), Cell::from(goal)); count];
        let mut planner = Planner::new();
        planner.set_limits(Limits::new().cancel_when(|| true));
        let routes = planner.routes(&world, &Query::new(), &pairs).unwrap();
        let last = routes.get(count - 1).unwrap();
        assert_eq!((last.status, last.stopped), (Status::Unknown, Some(inroad::Stop::Cancelled)));
    }
}

#[test]
fn prepare_passes_over_a_small_part_of_the_map() {
    let (mut world, query) = (patches(200, Moves::Four), trip((5, 20), (190, 170)));
    // Its first guess is the first open cell of the middle row.
    for cell in (0..200)
        .flat_map(|x| [(x, 98), (x, 102)])
        .filter(|&(x, _)| x < 150)
        .chain((98..103).map(|y| (150, y)))
    {
        world.set_terrain(cell, "wall").unwrap();
    }
    (99..102)
        .flat_map(|y| (151..200).map(move |x| (x, y)))
        .for_each(|cell| world.set_time(cell, 1.0).unwrap());
    let (mut planner, plain) =
        (Planner::new(), measure(&mut Planner::new(), &world.clone(), &query));
    planner.prepare(&world, &query).unwrap();
    let (time, steps) = measure(&mut planner, &world, &query);
    assert!(time == plain.0 && 3 * steps < plain.1, "{steps} of {}", plain.1);
}

#[test]
fn landmarks_guide_routes_with_doors_and_schedules_too() {
    let gate = Terrain::new("gate").symbols("g").schedule(Schedule::every(5)).fragile(true);
    let world = Random(3).world(
        (160, 160),
        &(".3579".repeat(12) + "+g*"),
        Rules::builtin().moves(Moves::Eight).terrain(gate),
    );
    let (query, mut planner) = (Query::new().minimize(Objective::Time), Planner::new());
    let (time, plain_steps) = measure(&mut Planner::new(), &world.clone(), &query);
    planner.prepare(&world, &query).unwrap();
    let (again, steps) = measure(&mut planner, &world, &query);
    assert!(
        again == time && 2 * steps < plain_steps,
        "{steps} of {plain_steps}: {:?}",
        planner.stages()
    );
}

#[test]
fn landmarks_guide_routes_over_links_until_one_is_moved() {
    let link = Link::new("tunnel", "mouth", (150, 150)).time(20.0);
    let rules = Rules::builtin().moves(Moves::Octile).step_time(StepTime::Mean).link(link);
    let mut world = Random(4).world((160, 160), ".3579", rules);
    world.set_place("mouth", [Cell::new(80, 20)]).unwrap();
    let (query, mut planner) = (trip((5, 100), (140, 155)), Planner::new());
    planner.prepare(&world, &query).unwrap();
    for is_helped in [true, false] {
        let (time, plain_steps) = measure(&mut Planner::new(), &world.clone(), &query);
        let (again, steps) = measure(&mut planner, &world, &query);
        assert!((again - time).abs() < 1e-9, "{again} is not {time}");
        assert_eq!(2 * steps < plain_steps, is_helped, "{steps} of {plain_steps}");
        world.set_place("mouth", [Cell::new(10, 150)]).unwrap();
    }
}

#[test]
fn a_guided_trip_with_four_moves_passes_over_most_ties_however_it_is_sliced() {
    let rules = Rules::builtin().step_time(StepTime::Mean).build().unwrap();
    let times = (0..200 * 200).map(|index| if index % 200 < 100 { 1.0 } else { 3.0 });
    let (world, mut planner) = (World::from_costs(200, 200, times, rules).unwrap(), Planner::new());
    let query = trip((120, 5), (195, 60));
    planner.prepare(&world, &query).unwrap();
    let whole = planner.route(&world, &query).unwrap();
    assert!(steps(&planner) < 75 * 55 / 4, "{:?}", planner.stages());

    let (mut search, mut last) = (RouteSearch::new(query), None);
    while !search.is_done() {
        last = planner.advance_route(&world, &mut search, 7).ok();
    }
    assert_eq!(last, Some(whole));
}
