//! Starts, stops and goals.

use inroad::check::FaultKind::*;
use inroad::{Cell, Moves, Place, Rules};

use super::*;

#[test]
fn a_plan_begins_on_a_start_and_ends_on_a_goal() {
    let world = world("S.G", Rules::builtin());
    let outcome =
        |query, end: i32| check::plan(&world, &query, &plan(&along(1..=end), 0, end as u64));
    outcome(Query::new(), 2).unwrap();
    assert_fault(outcome(Query::new().start('.'), 2), WrongStart, None, Some((0, 0)));
    assert_fault(outcome(Query::new(), 1), MissedGoal, None, Some((1, 0)));
    assert_eq!(fault(outcome(Query::new(), 1)).to_string(), "it ends on (1, 0), which is no goal");
    let message = "it ends on (0, 0), which is not within 1 of a goal";
    assert_eq!(fault(outcome(Query::new().within(1.0), 0)).to_string(), message);
    check::partial_plan(&world, &Query::new(), &plan(&along([1]), 0, 1)).unwrap();
}

#[test]
fn each_kind_of_place_holds_its_cells_and_no_others() {
    let mut world = world("S.G3", Rules::builtin());
    world.set_place("camp", [Cell::new(1, 0)]).unwrap();
    world.set_place("?", [Cell::new(2, 0)]).unwrap();
    let nested = Place::from([Place::from(['S']), Place::from([(3, 0)])]);
    let places: [(Place, &[i32]); 9] = [
        ((1, 0).into(), &[1]),
        ('.'.into(), &[1]),
        ('G'.into(), &[2]),
        ('?'.into(), &[2]),
        ("floor".into(), &[0, 1, 2]),
        ("camp".into(), &[1]),
        ("outside".into(), &[-1, 4]),
        (['G', '3', '#'].into(), &[2, 3]),
        (nested, &[0, 3]),
    ];
    for (place, columns) in places {
        // A goal that names the ring, and is near enough to everything.
        let query = Query::new().start(place.clone()).goal("outside").within(9.0);
        let stands = |&x: &i32| {
            check::plan(&world, &query, &Plan::new((x, 0).into(), [], 0, 0.into())).is_ok()
        };
        assert_eq!((-2..6).filter(stands).collect::<Vec<_>>(), columns, "{place}");
    }
}

#[test]
fn the_ring_exists_only_if_it_is_named() {
    let world = world("S*G", Rules::builtin());
    let around = plan(&[go(0, -1), go(1, -1), go(2, -1), go(2, 0)], 0, 4);
    check::plan(&world, &Query::new().via("outside"), &around).unwrap();
    assert_fault(
        check::plan(&world, &Query::new().join("outside"), &around),
        OffMap,
        Some(0),
        Some((0, -1)),
    );
    let beyond = plan(&[go(0, -1), go(0, -2)], 0, 2);
    assert_fault(
        check::plan(&world, &Query::new().goal("outside"), &beyond),
        OffMap,
        Some(1),
        Some((0, -2)),
    );
}

#[test]
fn stops_are_made_in_order() {
    let world = world("SabG", Rules::builtin());
    let via = |stops: &str| {
        let query = stops.chars().fold(Query::new(), Query::via);
        check::plan(&world, &query, &plan(&along(1..=3), 0, 3))
    };
    via("ab").unwrap();
    via("SSaaGG").unwrap();
    assert_fault(via("ba"), MissedStop, None, Some((3, 0)));
    assert_eq!(fault(via("aSG")).message(), "it ends before it has made the stop via[1], 'S'");
}

#[test]
fn within_is_measured_by_the_moves_on_an_empty_map() {
    let octile = 2.0 + 2.0 * std::f64::consts::SQRT_2;
    for (moves, distance) in [(Moves::Four, 6.0), (Moves::Eight, 4.0), (Moves::Octile, octile)] {
        for map in ["S****/*****/****G", "G**/***/***/***/**S"] {
            let world = world(map, Rules::builtin().moves(moves));
            let start = world.cells_of(&'S'.into()).unwrap()[0];
            let within = |distance| {
                check::plan(
                    &world,
                    &Query::new().within(distance),
                    &Plan::new(start, [], 0, 0.into()),
                )
            };
            within(distance).unwrap();
            within(distance - 1e-12).unwrap();
            within(f64::INFINITY).unwrap();
            assert_eq!(fault(within(distance - 0.01)).kind(), MissedGoal);
        }
    }
}

#[test]
fn a_goal_on_the_ring_is_reached_on_every_side() {
    let world = world("S", Rules::builtin());
    for (x, y) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
        check::plan(&world, &Query::new().goal("outside"), &plan(&[go(x, y)], 0, 1)).unwrap();
    }
}

#[test]
fn a_query_that_does_not_fit_is_bad_input_and_no_fault() {
    let (world, plan) = (world("SG", Rules::builtin()), plan(&[go(1, 0)], 0, 1));
    let words = |query| bad_input(check::plan(&world, &query, &plan));
    assert_eq!(words(Query::new().start('$')), "`start`: no cell of the map is '$'");
    assert_eq!(words(Query::new().goal("wall")), "`goal`: no cell of the map is \"wall\"");
    assert_eq!(words(Query::new().via('a')), "`via`: no cell of the map is 'a'");
    assert!(words(Query::new().goal([(1, 0), (2, 0)])).contains("(2, 0) is off the 2x1 map"));
    assert!(words(Query::new().goal(["floor", "moat"])).contains("\"moat\""));
    assert!(words(Query::new().within(-1.0)).starts_with("`within`"));
}
