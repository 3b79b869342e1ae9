//! Bodies, turning, and items in counts or for tools.

use inroad::check::FaultKind::*;
use inroad::{Compass, Link, Moves, Needs, Rules, Schedule, Stagger, Terrain, Tool, Unit};

use super::*;

fn ogre(map: &str) -> World {
    world(map, Rules::builtin().body(2, 2))
}

#[test]
fn a_body_needs_all_its_cells_and_pays_for_the_slowest() {
    walk(&ogre("S.2/..3"), Query::new(), &[go(1, 0)], 0, 3).unwrap();
    let into = |map| walk(&ogre(map), Query::new(), &[go(1, 0)], 0, 1);
    assert_fault(into("S../..*"), Blocked, Some(0), Some((2, 1)));
    assert_fault(into("S./.."), OffMap, Some(0), Some((2, 0)));
    // The key is taken only once the lock has been entered.
    assert_fault(into("S.a/..A"), Locked, Some(0), Some((2, 1)));
    into("S../.aA").unwrap();
}

#[test]
fn a_body_stands_on_each_of_its_cells() {
    let (world, step) = (ogre("S../..G"), plan(&[go(1, 0)], 0, 5));
    let query = Query::new().via((0, 1)).visit((2, 0)).penalty([(1, 1), (2, 1)], 4.0);
    check::plan(&world, &query, &step).unwrap();
    assert_fault(
        check::plan(&world, &Query::new(), &plan(&[], 0, 0)),
        MissedGoal,
        None,
        Some((0, 0)),
    );
    check::plan(&world, &Query::new().within(1.0).avoid((1, 1)), &plan(&[], 0, 0)).unwrap();
}

#[test]
fn a_body_aims_beside_its_sides_and_cuts_no_corner() {
    let doors = world("S.+/..+/..+", Rules::builtin().body(2, 2).moves(Moves::Eight));
    let open = |cell| walk(&doors, Query::new(), &[wield(0, cell, cell)], 1, 0);
    open((2, 1)).unwrap();
    assert_fault(open((2, 2)), NotANeighbour, Some(0), Some((2, 2)));

    let slant = |map| {
        let world = world(map, Rules::builtin().body(2, 2).moves(Moves::Eight));
        walk(&world, Query::new(), &[go(1, 1)], 0, 1)
    };
    slant("S../.../...").unwrap();
    assert_fault(slant("S.*/.../..."), NotANeighbour, Some(0), Some((1, 1)));
}

#[test]
fn each_notch_takes_time_the_shorter_way_round() {
    let east = |rules: RulesBuilder, facing, time: u64| {
        let world = world("S./..", rules.turn_time(10.0));
        walk(&world, Query::new().facing(facing), &[go(1, 0)], 0, time).unwrap();
    };
    east(Rules::builtin(), Compass::East, 1);
    east(Rules::builtin(), Compass::North, 11);
    east(Rules::builtin(), Compass::West, 21);
    east(Rules::builtin().moves(Moves::Eight), Compass::Northwest, 31);
    east(Rules::builtin().moves(Moves::Hex), Compass::Northwest, 21);
    east(Rules::builtin().moves(Moves::Hex).stagger(Stagger::OddQ), Compass::North, 21);

    let unit = Unit::new("cart").turn_time(10.0);
    let (world, actions) =
        (world("S+/..", Rules::builtin().unit(unit)), [wield(0, (1, 0), (1, 0)), go(0, 1)]);
    let replay = walk(&world, Query::new().unit("cart"), &actions, 1, 11).unwrap();
    assert_eq!(replay.facings(), [None, Some(Compass::East), Some(Compass::South)]);
    let error = bad_input(walk(&world, Query::new().facing(Compass::Northeast), &[], 0, 0));
    assert!(error.contains("no step goes northeast"), "{error}");
}

#[test]
fn a_turn_passes_as_a_wait_does() {
    let lift = Terrain::new("lift").symbols("L").schedule(Schedule::every(9).open(2));
    let world = world("L.", Rules::builtin().terrain(lift).turn_time(1.0));
    let leave = |facing, time: u64| walk(&world, Query::new().facing(facing), &[go(1, 0)], 0, time);
    leave(Compass::North, 2).unwrap();
    assert_fault(leave(Compass::West, 3), Closed, Some(0), Some((0, 0)));
}

#[test]
fn counts_hold_for_locks_links_and_tools() {
    let two = || Needs::counts([("a", 2), ("b", 1)]);
    let rules = Rules::builtin()
        .terrain(Terrain::new("socket").symbols("K").needs(two()))
        .link(Link::new("lift", (0, 0), (1, 1)).needs(two()))
        .tool(Tool::new("open", ["door"], "floor").needs(two()));
    let world = world("SK/+.", rules);
    let lift = Action::Link { link: 0, to: (1, 1).into() };
    for (action, effort, time) in [(go(1, 0), 0, 1), (lift, 0, 1), (wield(0, (0, 1), (0, 1)), 1, 0)]
    {
        let with = |a, b| {
            walk(&world, Query::new().holding("a", a).holding("b", b), &[action], effort, time)
        };
        with(2, 1).unwrap();
        assert!(fault(with(1, 1)).message().ends_with("needs 2 of \"a\", and the count held is 1"));
        assert_eq!(fault(with(2, 0)).kind(), Locked);
    }
}

#[test]
fn a_tool_gives_its_item_with_each_use() {
    let actions = [wield(0, (0, 1), (0, 1)), go(1, 0)];
    let pass =
        |tool| walk(&world("SA/+.", Rules::builtin().tool(tool)), Query::new(), &actions, 1, 1);
    let open = Tool::new("open", ["door"], "floor");
    pass(open.clone().gives("a")).unwrap();
    assert_fault(pass(open), Locked, Some(1), Some((1, 0)));
}
