//! Bad input is an error that names its cause and its place.

use inroad::ErrorKind::{self, Duplicate, Invalid, Refused, Unknown};
use inroad::{
    Digits, Direction, Error, Moves, Objective, Origin, Planner, Query, Question, Rules, Schedule,
    Terrain, Tool, World, WorldBuilder,
};

use crate::support::world;

#[track_caller]
fn assert_error<T>(result: Result<T, Error>, kind: ErrorKind, origin: Origin) {
    let error = result.err().expect("an error");
    assert_eq!((error.kind(), error.origin()), (kind, &origin), "{error}");
}

fn at(x: i32, y: i32) -> Origin {
    Origin::Cell((x, y).into())
}

#[test]
fn terrains() {
    let new = || Terrain::new("bog");
    let faulty = [
        (new().time(-1.0), Invalid, "time"),
        (new().time(f64::NAN), Invalid, "time"),
        (new().schedule(Schedule::every(0)), Invalid, "period"),
        (new().schedule(Schedule::every(3).open(0)), Invalid, "open"),
        (new().symbols("%#"), Duplicate, "symbols"),
        (new().symbols("\n"), Invalid, "symbols"),
        (Terrain::new("outside"), Invalid, "name"),
    ];
    for (terrain, kind, key) in faulty {
        let origin = Origin::Terrain(terrain.name.clone(), key);
        assert_error(Rules::builtin().terrain(terrain).build(), kind, origin);
    }
}

#[test]
fn tools() {
    let new = |on: &[&str], into| Tool::new("pick", on.iter().copied(), into);
    let faulty = [
        (new(&[], "floor"), Invalid, "on"),
        (new(&["moat"], "floor"), Unknown, "on"),
        (new(&["wall", "floor"], "floor"), Invalid, "on"),
        (new(&["wall"], "moat"), Unknown, "into"),
        (new(&["wall"], "rock"), Invalid, "into"),
        (new(&["wall"], "key_a"), Invalid, "into"),
        (new(&["wall"], "lock_a").size(1, 2), Invalid, "into"),
        (new(&["wall"], "floor").size(0, 2), Invalid, "size"),
        (new(&["wall"], "floor").time(-0.5), Invalid, "time"),
    ];
    for (tool, kind, key) in faulty {
        assert_error(Rules::builtin().tool(tool).build(), kind, Origin::Tool("pick".into(), key));
    }
    Rules::builtin().tool(new(&["wall"], "lock_a")).build().unwrap();
}

#[test]
fn maps() {
    let text = |map| World::from_text(map, Rules::default());
    assert_error(text(""), Invalid, Origin::Map);
    assert_error(text("S.\n.é"), Unknown, at(1, 1));
    assert_error(text("S.G\n.."), Invalid, at(2, 1));
    assert_error(text("S.\n..G"), Invalid, at(2, 1));
    assert_error(World::from_terrain_ids(2, 1, vec![0, 200], Rules::default()), Unknown, at(1, 0));
    for length in [3, 5] {
        assert_error(
            World::from_terrain_ids(2, 2, vec![0; length], Rules::default()),
            Invalid,
            Origin::Map,
        );
        assert_error(
            World::from_costs(2, 2, vec![1.0; length], Rules::default()),
            Invalid,
            Origin::Map,
        );
    }
    assert_error(
        World::from_costs(1, 1, [1.0], Rules::builder().build().unwrap()),
        Unknown,
        Origin::Rules,
    );
}

#[test]
fn a_builder_that_refused_a_row_builds_nothing() {
    let mut builder = WorldBuilder::new(2, 1, Rules::default()).unwrap();
    assert_error(builder.push_row(b".\xff"), Invalid, at(1, 0));
    assert!(builder.build().is_err());
}

#[test]
fn edits_that_fail_change_nothing() {
    let mut world = world("S#", Rules::builtin());
    let before = world.terrain_ids().to_vec();
    assert_error(world.set_terrain((2, 0), "floor"), Invalid, at(2, 0));
    assert_error(world.set_terrain((1, 0), "moat"), Unknown, at(1, 0));
    assert_error(world.set_symbol((1, 0), '?'), Unknown, at(1, 0));
    assert_error(world.set_time((1, 0), 1.0), Invalid, at(1, 0));
    assert_error(world.set_time((0, 0), 1e10), inroad::ErrorKind::TooLarge, at(0, 0));
    assert_error(world.set_place("camp", [(0, -1).into()]), Invalid, at(0, -1));
    assert_error(world.set_rules(Rules::builder().build().unwrap()), Unknown, Origin::Rules);
    assert_eq!(
        (world.terrain_ids(), world.time((0, 0)), world.places().count()),
        (&before[..], Some(1.0), 0)
    );
}

#[test]
fn routes() {
    let world = world("SG#A2", Rules::builtin().digits(Digits::Periods));
    let faulty = [
        (Query::new().start('$'), Invalid, "start"),
        (Query::new().start('#'), Invalid, "start"),
        (Query::new().start('A'), Invalid, "start"),
        (Query::new().start('2').depart(1), Invalid, "start"),
        (Query::new().goal((5, 0)), Invalid, "goal"),
        (Query::new().goal((i32::MIN, i32::MAX)), Invalid, "goal"),
        (Query::new().goal("moat"), Unknown, "goal"),
        (Query::new().via("door"), Invalid, "via"),
        (Query::new().via('G').nearest(true), Invalid, "nearest"),
        (Query::new().within(f64::NAN), Invalid, "within"),
        (Query::new().max_time(-1.0), Invalid, "max_time"),
    ];
    for (query, kind, key) in faulty {
        assert_error(Planner::new().route(&world, &query), kind, Origin::Query(key));
        assert_error(Planner::new().why_not(&world, &query), kind, Origin::Query(key));
    }
}

#[test]
fn a_schedule_needs_whole_times_but_only_among_what_is_on_the_map() {
    let rules =
        || Rules::builtin().bridging(3, None).terrain(Terrain::new("mud").symbols("m").time(1.5));
    let route = |map, rules| Planner::new().route(&world(map, rules), &Query::new());
    assert_error(route("Sm~G", rules()), Invalid, Origin::Terrain("mud".into(), "time"));
    assert_error(route("S~G", rules().moves(Moves::Octile)), Invalid, Origin::Query("moves"));
    route("S~G", rules()).unwrap();
    route("SmG", rules().moves(Moves::Octile)).unwrap();
}

#[test]
fn fields() {
    let field = |map, query| {
        Planner::new().field(&world(map, Rules::builtin().digits(Digits::Periods)), &query)
    };
    assert_error(
        field("SG", Query::new().minimize(Objective::TimeThenEffort)),
        Invalid,
        Origin::Query("minimize"),
    );
    assert_error(field("SG", Query::new().flow(true)), Invalid, Origin::Query("flow"));
    for map in ["2G", "aG", "AG"] {
        assert_eq!(field(map, Query::new().direction(Direction::To)).unwrap_err().kind(), Refused);
    }
    // It reads neither a goal nor stops.
    field("S", Query::new().via('?').within(-1.0)).unwrap();
}

#[test]
fn a_refused_query_reports_no_engine_of_the_one_before() {
    let (mut planner, world) = (Planner::new(), world("S.G", Rules::builtin()));
    for question in [Question::Route, Question::Tradeoffs, Question::Field] {
        planner.ask(question, &world, &Query::new()).unwrap();
        assert!(!planner.stages().is_empty());
        planner.ask(question, &world, &Query::new().start('?').leave_blocked(true)).unwrap_err();
        assert!(planner.stages().is_empty());
    }
}

#[test]
fn no_place_may_be_named_outside() {
    let mut world = World::from_text("S.G", Rules::default()).unwrap();
    let error = world.set_place("outside", [(1, 0).into()]).unwrap_err();
    assert!(error.message().contains("kept for the ring"), "{error}");
}
