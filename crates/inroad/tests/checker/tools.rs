//! Uses of tools, and what they change.

use inroad::check::FaultKind::*;
use inroad::{Rules, Terrain, Tool};

use super::*;

const OPEN: usize = 0;
const BREAK: usize = 1;

fn breaking(map: &str, width: u32, height: u32) -> World {
    world(map, Rules::builtin().breaking(width, height, None))
}

/// The cells that one use from the top left changes.
fn blast(world: &World, at: Xy, aim: Xy) -> Vec<Xy> {
    let replay = walk(world, Query::new(), &[wield(BREAK, at, aim)], 1, 0).unwrap();
    replay.changes().iter().map(|change| (change.cell.x, change.cell.y)).collect()
}

#[test]
fn a_use_is_aimed_at_a_neighbour_inside_its_footprint() {
    let world = breaking("S##/###", 2, 3);
    let outcome = |tool, at, aim| walk(&world, Query::new(), &[wield(tool, at, aim)], 1, 0);
    assert_fault(outcome(2, (1, 0), (1, 0)), UnknownTool, Some(0), Some((0, 0)));
    assert_fault(outcome(BREAK, (2, 0), (2, 0)), NotANeighbour, Some(0), Some((2, 0)));
    assert_fault(outcome(BREAK, (0, 0), (0, 0)), NotANeighbour, Some(0), Some((0, 0)));
    assert_fault(outcome(BREAK, (-1, 0), (-1, 0)), OffMap, Some(0), Some((-1, 0)));
    for at in [(2, 0), (-1, 0), (1, 1), (1, -3)] {
        assert_fault(outcome(BREAK, at, (1, 0)), AimOutside, Some(0), Some((1, 0)));
    }
}

#[test]
fn a_footprint_may_cover_the_user_and_overhang_the_map() {
    let world = breaking("S##/###/###", 2, 3);
    assert_eq!(blast(&world, (0, -1), (1, 0)), [(1, 0), (0, 1), (1, 1)]);
    assert_eq!(blast(&world, (1, -2), (1, 0)), [(1, 0), (2, 0)]);
}

#[test]
fn a_region_spreads_only_through_plain_cells_and_its_own_terrains() {
    for (between, changed) in [('.', 2), ('a', 2), ('#', 3), ('*', 1), ('+', 1), ('A', 1)] {
        let world = breaking(&format!("S#{between}#"), 3, 1);
        assert_eq!(blast(&world, (1, 0), (1, 0)).len(), changed, "{between}");
    }
}

#[test]
fn a_region_spreads_neither_diagonally_nor_outside_the_footprint() {
    assert_eq!(blast(&breaking("S#*./.*#./....", 2, 2), (1, 0), (1, 0)), [(1, 0)]);
    assert_eq!(blast(&breaking("S#*#/....", 3, 1), (1, 0), (1, 0)), [(1, 0)]);
}

#[test]
fn a_door_shields_even_once_it_is_open() {
    let world = breaking("S+#", 2, 1);
    let actions = [wield(OPEN, (1, 0), (1, 0)), wield(BREAK, (1, 0), (1, 0))];
    assert_fault(walk(&world, Query::new(), &actions, 2, 0), NoChange, Some(1), Some((1, 0)));
}

#[test]
fn a_use_changes_something() {
    let world = breaking("S#/..", 1, 1);
    let hit = |tool, cell| wield(tool, cell, cell);
    for actions in
        [[hit(BREAK, (1, 0)), hit(BREAK, (1, 0))], [hit(BREAK, (1, 0)), hit(BREAK, (0, 1))]]
    {
        assert_eq!(fault(walk(&world, Query::new(), &actions, 2, 0)).kind(), NoChange);
    }
    assert_fault(
        walk(&world, Query::new(), &[hit(OPEN, (1, 0))], 1, 0),
        NoChange,
        Some(0),
        Some((1, 0)),
    );
}

#[test]
fn changes_last_and_can_be_applied() {
    let rules = Rules::builtin().terrain(Terrain::new("rubble").symbols("%").time(4.0));
    let dig = Tool::new("dig", ["wall"], "rubble").size(2, 1).effort(5).time(0.5);
    let mut world = world("S###", rules.tool(dig));
    // The second region spreads through the first hole, and leaves it as it is.
    let actions =
        [wield(1, (1, 0), (1, 0)), go(1, 0), wield(1, (2, 0), (2, 0)), go(0, 0), go(1, 0)];
    let replay = walk(&world, Query::new(), &actions, 10, 10).unwrap();
    let changes: Vec<_> =
        replay.changes().iter().map(|change| (change.action, change.cell.x)).collect();
    assert_eq!(changes, [(0, 1), (0, 2), (2, 3)]);

    let mut smaller = World::from_text("S##", world.rules().clone()).unwrap();
    assert!(replay.apply(&mut smaller).is_err());
    assert_eq!(smaller.symbol((1, 0)), Some('#'));
    replay.apply(&mut world).unwrap();
    assert!((1..4).all(|x| world.symbol((x, 0)) == Some('%')));
}

/// Opens the doors at 2 and 3, after standing twice on the cell at 1.
fn open_two(tool: Tool, query: Query) -> Outcome {
    let world = world("Sa++", Rules::builtin().tool(tool));
    let open = |x| wield(OPEN, (x, 0), (x, 0));
    walk(&world, query, &[go(1, 0), go(0, 0), go(1, 0), open(2), go(2, 0), open(3)], 2, 4)
}

#[test]
fn a_tool_keeps_its_limit() {
    let tool = |limit| Tool::new("open", ["door"], "floor").limit(limit);
    open_two(tool(2), Query::new()).unwrap();
    assert_fault(open_two(tool(1), Query::new()), OverLimit, Some(5), Some((3, 0)));
    assert_fault(open_two(tool(0), Query::new()), OverLimit, Some(3), Some((2, 0)));
}

#[test]
fn each_use_spends_an_item_and_each_cell_gives_one() {
    let tool = || Tool::new("open", ["door"], "floor").spends("a");
    open_two(tool(), Query::new().holding("a", 1)).unwrap();
    open_two(tool(), Query::new().holding("a", u32::MAX)).unwrap();
    assert_fault(open_two(tool(), Query::new()), NothingToSpend, Some(5), Some((3, 0)));
}

#[test]
fn a_key_that_is_spent_opens_no_lock() {
    let world =
        world("a+A", Rules::builtin().tool(Tool::new("open", ["door"], "floor").spends("a")));
    let actions = [wield(OPEN, (1, 0), (1, 0)), go(1, 0), go(2, 0)];
    assert_fault(walk(&world, Query::new(), &actions, 1, 2), Locked, Some(2), Some((2, 0)));
}
