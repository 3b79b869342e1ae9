//! Units, avoided cells and penalties.

use inroad::{
    Cell, Direction, ErrorKind, Limits, Link, Moves, Objective, Origin, Place, Planner, Query,
    Rules, Schedule, Status, Terrain, Unit, World,
};

use crate::support::{Random, assert_alike, best, decide, world};

#[test]
fn each_unit_has_its_own_way_on_one_map() {
    let rules = Rules::builtin()
        .unit(Unit::new("ghost").time("wall", 2.0))
        .unit(Unit::new("rat").tools([""; 0]))
        .unit(Unit::new("bat").moves(Moves::Eight).blocked(["door"]));
    let world = world("S#G/.+./...", rules);
    let query = Query::new().minimize(Objective::TimeThenEffort);
    let as_unit = |name| best(&world, &query.clone().unit(name));
    assert_eq!(best(&world, &query), Some((1, 4)));
    assert_eq!(["ghost", "rat", "bat"].map(as_unit), [Some((0, 3)), Some((0, 6)), Some((0, 6))]);
    let map_of = |name| world.seen_by(name).unwrap().terrain_ids().as_ptr();
    assert_eq!(map_of(Some("ghost")), map_of(None));
}

#[test]
fn a_units_time_goes_before_those_of_the_cells() {
    let rules = Rules::builtin().unit(Unit::new("bird").time("floor", 1.0));
    let rules = rules.unit(Unit::new("mole").time("wall", 7.0)).build().unwrap();
    let world = World::from_costs(4, 1, [1.0, 5.0, -1.0, 2.0], rules).unwrap();
    let values = |name| {
        let field = Planner::new().field(&world, &Query::new().start((0, 0)).unit(name)).unwrap();
        Vec::from_iter(field.values().map(|value| value.and_then(|value| value.as_whole())))
    };
    assert_eq!(values("bird"), [Some(0), Some(1), None, None]);
    assert_eq!(values("mole"), [0, 5, 12, 14].map(Some));
}

#[test]
fn a_cell_that_is_blocked_for_a_unit_is_so_whatever_its_time() {
    let shy = Unit::new("shy").blocked(["digit_2"]);
    let mut world = world("S2../..../.2../...G", Rules::builtin().moves(Moves::Eight).unit(shy));
    world.set_time((3, 0), 3.0).unwrap();
    let query = Query::new().unit("shy");
    for (goal, time) in [((2, 0), 4), ((1, 1), 2), ((2, 2), 4)] {
        assert_eq!(best(&world, &query.clone().goal(goal)), Some((0, time)), "{goal:?}");
    }
}

#[test]
fn a_softlock_needs_no_work_where_the_ring_has_gaps() {
    let (world, query) = (world("S*", Rules::builtin()), Query::new().goal(Place::Outside));
    let mut planner = Planner::new();
    planner.set_limits(Limits::new().work(0));
    let exits = [(0, -1), (0, 1), (-1, 0)];
    for (count, status) in [(2, Status::Safe), (3, Status::Unreachable)] {
        let gaps = exits.into_iter().take(count).chain([(-1, -1)]);
        let query = query.clone().avoid(Place::from_iter(gaps));
        assert_eq!(planner.softlock(&world, &query).unwrap().status, status);
    }
}

#[test]
fn a_schedule_forbids_only_the_fractions_that_the_unit_sees() {
    let ferry = Terrain::new("ferry").symbols("p").schedule(Schedule::every(3));
    let mut world =
        world("S.pG", Rules::builtin().terrain(ferry).unit(Unit::new("bird").time("floor", 1.0)));
    assert_eq!(best(&world, &Query::new().penalty((1, 0), 2.0)), Some((0, 7)));
    let error = Planner::new().route(&world, &Query::new().penalty((1, 0), 0.5)).unwrap_err();
    assert_eq!(error.origin(), &Origin::Query("penalty"));

    world.set_time((1, 0), 1.5).unwrap();
    assert!(Planner::new().route(&world, &Query::new()).is_err());
    assert_eq!(best(&world, &Query::new().unit("bird")), Some((0, 4)));
}

#[test]
fn a_faulty_unit_is_named_with_its_key() {
    let imp = || Unit::new("imp");
    for (unit, kind, key) in [
        (imp().time("lava", 1.0), ErrorKind::Unknown, "times"),
        (imp().time("wall", -1.0), ErrorKind::Invalid, "times"),
        (imp().blocked(["lava"]), ErrorKind::Unknown, "blocked"),
        (imp().time("wall", 1.0).blocked(["wall"]), ErrorKind::Invalid, "blocked"),
        (imp().tools(["axe"]), ErrorKind::Unknown, "tools"),
        (imp().links(["lift"]), ErrorKind::Unknown, "links"),
        (imp().moves(Moves::Eight), ErrorKind::Invalid, "moves"),
    ] {
        let error = Rules::builtin().cell_size(1.0, 2.0).unit(unit).build().unwrap_err();
        assert_eq!((error.kind(), error.origin()), (kind, &Origin::Unit("imp".into(), key)));
    }
}

#[test]
fn a_faulty_key_is_named() {
    let world = world("S.G", Rules::builtin());
    for (query, key) in [
        (Query::new().unit("imp"), "unit"),
        (Query::new().avoid("imps"), "avoid"),
        (Query::new().avoid([(1, 0), (9, 9)]), "avoid"),
        (Query::new().penalty("fire", 1.0), "penalty"),
        (Query::new().penalty((1, 0), f64::NAN), "penalty"),
        (Query::new().penalty((1, 0), 3e9).penalty("floor", 3e9), "penalty"),
    ] {
        let error = Planner::new().route(&world, &query).unwrap_err();
        assert_eq!(error.origin(), &Origin::Query(key), "{error}");
    }
}

#[test]
fn a_start_is_left_out_of_what_is_avoided() {
    let world = world("S.G/...", Rules::builtin());
    let query = Query::new().avoid([(0, 0), (1, 0)]);
    assert_eq!(best(&world, &query), Some((0, 4)));
    assert_eq!(best(&world, &Query::new().avoid(Place::Any(Vec::new()))), Some((0, 2)));

    let to_goal = query.direction(Direction::To);
    let from_start = |query| Planner::new().field(&world, &query).unwrap().get((0, 0));
    assert_eq!(from_start(to_goal.clone()), None);
    assert_eq!(from_start(to_goal.leave_blocked(true)), Some(4.into()));
}

#[test]
fn each_entry_of_a_penalty_is_charged_once_a_move_and_never_for_a_link() {
    let world = world("S$*$2G", Rules::builtin().link(Link::new("portal", '$', '$')));
    let twice: Place = [Place::from((4, 0)), (4, 0).into(), "digit_2".into()].into();
    let query = Query::new().penalty('$', 10.0).penalty(twice, 100.0).penalty((4, 0), 1000.0);
    assert_eq!(best(&world, &query), Some((0, 1115)));
}

#[test]
fn why_not_blames_the_avoided_cells() {
    let world = world("S.G", Rules::builtin());
    let why = Planner::new().why_not(&world, &Query::new().avoid((1, 0))).unwrap().unwrap();
    let barriers = why.barriers.iter().map(|barrier| (&*barrier.terrain, &*barrier.cells));
    assert_eq!(Vec::from_iter(barriers), [("avoided", &[Cell::new(1, 0)][..])]);
}

#[test]
fn no_class_is_lost_on_a_large_map() {
    let random = &mut Random(3);
    for (side, objective) in [(1, Objective::EffortThenTime), (3, Objective::Effort)] {
        let rules = Rules::builtin().breaking(side, side, None);
        let world =
            random.world((200, 200), "..3##", rules.unit(Unit::new("imp").time("digit_3", 9.0)));
        let crowd: Place = (0..300)
            .map(|_| Cell::new(1 + random.below(198) as i32, random.below(200) as i32))
            .collect();
        let query = Query::new().unit("imp").avoid(crowd).penalty("wall", 2.5).minimize(objective);
        let route = Planner::new().set_limits(Limits::new().work(0)).route(&world, &query).unwrap();
        assert_eq!(route.status, Status::Optimal);
    }
}

/// Tables that are kept for each unit, and tables of links, must follow every kind of edit.
#[test]
fn units_that_take_turns_between_edits_are_answered_as_in_a_new_world() {
    let units = [
        Unit::new("walker"),
        Unit::new("ghost").time("rock", 1.0),
        Unit::new("king").moves(Moves::Four).links([""; 0]),
        Unit::new("shy").blocked(["digit_1"]),
    ];
    for seed in 0..12 {
        let random = &mut Random(seed);
        let mut rules = Rules::builtin().moves(Moves::Octile);
        if seed % 2 == 1 {
            rules = rules.link(Link::new("portal", '$', "exits"));
        }
        let rules = units.iter().cloned().fold(rules, |rules, unit| rules.unit(unit));
        let size = if seed % 3 == 0 { (4, 3) } else { (70, 20) };
        let mut world = random.world(size, ".....1**", rules);
        for (name, count) in [("exits", 2), ("monsters", 30)] {
            let cells = Vec::from_iter((0..count).map(|_| random.cell(&world)));
            world.set_place(name, cells).unwrap();
        }
        let mut planner = Planner::new();
        for _ in 0..150 {
            let cell = random.cell(&world);
            let place = ["exits", "monsters"][random.below(2)];
            let edited = match random.below(8) {
                0 => world.add_to_place(place, cell).map(drop),
                1 => world.remove_from_place(place, cell).map(drop),
                _ => world.set_symbol(cell, random.symbol("..1***$")),
            };
            edited.unwrap();
            let mut query = Query::new().start(random.cell(&world)).goal(random.cell(&world));
            query = query.leave_blocked(true).unit(&units[random.below(units.len())].name);
            query.avoid = (random.below(3) == 0).then(|| "monsters".into());

            let mut fresh = World::from_text(&world.to_string(), world.rules().clone()).unwrap();
            world.places().for_each(|(name, cells)| fresh.set_place(name, cells.to_vec()).unwrap());
            let expected = decide(&mut Planner::new(), &fresh, &query);
            assert_alike(decide(&mut planner, &world, &query), expected, &query);
        }
    }
}
