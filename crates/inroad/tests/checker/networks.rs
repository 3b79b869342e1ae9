//! Networks.

use inroad::check::FaultKind::*;
use inroad::{Moves, Network, Rules, Terrain, Tool};

use super::*;

/// A use of a one-cell tool, after the cell that it is made from.
fn open(from: Xy, cell: Xy) -> (Xy, Action) {
    (from, wield(0, cell, cell))
}

fn network(cells: &[Xy], uses: &[(Xy, Action)], effort: u64, time: u64) -> Network {
    let uses = uses.iter().map(|&(from, action)| match action {
        Action::Use(used) => (from.into(), used),
        _ => unreachable!(),
    });
    Network::new(
        cells.iter().map(|&cell| cell.into()).collect(),
        uses.collect(),
        effort,
        time.into(),
    )
}

fn judge(world: &World, cells: &[Xy], uses: &[(Xy, Action)], effort: u64, time: u64) -> Outcome {
    check::network(world, &Query::new(), &network(cells, uses, effort, time))
}

#[test]
fn it_pays_once_for_each_use_and_each_cell_outside_join() {
    let slow = Tool::new("open", ["door"], "digit_2").effort(3).time(10.0);
    let world = world("$+5+$", Rules::builtin().tool(slow));
    let uses = [open((0, 0), (1, 0)), open((4, 0), (3, 0))];
    let claim = |effort, time| {
        judge(&world, &[(1, 0), (2, 0), (3, 0), (2, 0), (4, 0)], &uses, effort, time)
    };
    let replay = claim(6, 29).unwrap();
    assert_eq!(replay.times(), [10, 20].map(Cost::from));
    assert_eq!(replay.changes().iter().map(|change| change.action).collect::<Vec<_>>(), [0, 1]);
    assert_fault(claim(3, 29), WrongTotal, None, None);
    assert_fault(claim(6, 30), WrongTotal, None, None);
}

#[test]
fn its_own_cells_connect_it() {
    let world = world("$..$./.....", Rules::builtin());
    judge(&world, &[(1, 0), (2, 0)], &[], 0, 2).unwrap();
    assert_fault(judge(&world, &[(1, 0)], &[], 0, 1), Disconnected, None, Some((3, 0)));
    assert_fault(
        judge(&world, &[(1, 0), (2, 0), (4, 1)], &[], 0, 3),
        Disconnected,
        None,
        Some((4, 1)),
    );
}

#[test]
fn a_large_one_is_told_from_one_with_a_gap() {
    let world = World::from_costs(20, 20, [1.0; 400], Rules::default()).unwrap();
    let query = Query::new().join([(0, 0), (19, 19)]);
    let cells: Vec<Xy> = (1..20).map(|x| (x, 0)).chain((1..19).map(|y| (19, y))).collect();
    check::network(&world, &query, &network(&cells, &[], 0, 37)).unwrap();
    for gap in 0..cells.len() {
        let broken = [&cells[..gap], &cells[gap + 1..]].concat();
        assert_eq!(
            fault(check::network(&world, &query, &network(&broken, &[], 0, 36))).kind(),
            Disconnected
        );
    }
    let all: Vec<Xy> = (0..400).map(|index| (index % 20, index / 20)).collect();
    check::network(&world, &query, &network(&all, &[], 0, 398)).unwrap();
}

#[test]
fn its_cells_are_walkable() {
    let world = world("$+$", Rules::builtin());
    assert_fault(judge(&world, &[(1, 0)], &[], 0, 1), Blocked, None, Some((1, 0)));
    assert_fault(
        judge(&world, &[(i32::MAX, i32::MIN)], &[], 0, 1),
        OffMap,
        None,
        Some((i32::MAX, i32::MIN)),
    );
}

#[test]
fn no_link_joins_two_cells_that_are_not_plain() {
    let rules = || Rules::builtin().terrain(Terrain::new("plank").symbols("p").fragile(true));
    let cells = [(1, 0), (2, 0), (3, 0)];
    judge(&world("$p.p$", rules()), &cells, &[], 0, 3).unwrap();
    assert_fault(
        judge(&world("$pp.$", rules()), &cells, &[], 0, 3),
        Disconnected,
        None,
        Some((4, 0)),
    );
}

#[test]
fn links_keep_the_moves_and_the_corner_rule() {
    for (map, moves, linked) in [
        ("$./.$", Moves::Eight, true),
        ("$#/.$", Moves::Eight, false),
        ("$./.$", Moves::Four, false),
    ] {
        assert_eq!(
            judge(&world(map, Rules::builtin().moves(moves)), &[], &[], 0, 0).is_ok(),
            linked
        );
    }
}

#[test]
fn a_use_is_made_from_a_cell_that_is_reached_by_then() {
    let world = world("$+.+.+$", Rules::builtin());
    let cells: Vec<Xy> = (1..6).map(|x| (x, 0)).collect();
    let [left, middle, right] = [open((0, 0), (1, 0)), open((2, 0), (3, 0)), open((6, 0), (5, 0))];
    judge(&world, &cells, &[right, left, middle], 3, 5).unwrap();
    let early = judge(&world, &cells, &[right, middle, left], 3, 5);
    assert_eq!(
        fault(early.clone()).to_string(),
        "uses[1]: no steps lead from `join` to (2, 0) yet"
    );
    assert_fault(early, OutOfReach, Some(1), Some((2, 0)));
    assert_fault(
        judge(&world, &cells, &[open((1, 0), (2, 0))], 1, 5),
        Blocked,
        Some(0),
        Some((1, 0)),
    );
    assert_fault(
        judge(&world, &cells, &[open((0, 0), (3, 0))], 1, 5),
        NotANeighbour,
        Some(0),
        Some((3, 0)),
    );
    assert_fault(judge(&world, &cells, &[left, left], 2, 5), NoChange, Some(1), Some((1, 0)));
}

#[test]
fn a_user_may_stand_off_the_network_and_behind_an_earlier_use() {
    let world = world("$+$/...", Rules::builtin());
    judge(&world, &[(1, 0)], &[open((1, 1), (1, 0))], 1, 1).unwrap();
    // The whole room is flooded before its door is opened.
    let world = super::world("$..+.+/.*****/+*****", Rules::builtin());
    let uses = [
        open((2, 0), (3, 0)),
        open((4, 0), (5, 0)),
        open((0, 1), (0, 2)),
        ((0, 2), wield(0, (1, 2), (1, 2))),
    ];
    assert_fault(judge(&world, &[], &uses, 4, 0), NoChange, Some(3), Some((1, 2)));
}

#[test]
fn the_ring_is_free_to_join_and_carries_regions() {
    let world = world("*#*#*/*$*$*/*****", Rules::builtin().breaking(3, 2, None));
    let punch = network(&[(1, 0), (3, 0)], &[((1, 1), wield(1, (1, -1), (1, 0)))], 1, 2);
    check::network(&world, &Query::new().join(["$", "outside"]), &punch).unwrap();
    assert_fault(check::network(&world, &Query::new(), &punch), Blocked, None, Some((3, 0)));
}

#[test]
fn join_has_cells_and_they_are_plain() {
    let (world, empty) = (world(".#", Rules::builtin()), network(&[], &[], 0, 0));
    assert!(bad_input(check::network(&world, &Query::new(), &empty)).contains("no cell"));
    assert!(
        bad_input(check::network(&world, &Query::new().join('#'), &empty)).contains("not plain")
    );
}

#[test]
fn rules_that_a_network_has_no_meaning_for_are_refused() {
    let open = || Tool::new("open", ["door"], "floor");
    let by_time = Query::new().minimize(inroad::Measure::Time);
    let undefined = [
        ("$", Rules::builtin().moves(Moves::Octile), "octile"),
        ("$+", Rules::builtin().tool(open().limit(9)), "limit"),
        ("$+", Rules::builtin().tool(open().spends("a")), "items"),
        ("$a", Rules::builtin(), "items"),
        ("$A", Rules::builtin(), "items"),
        ("$+", Rules::builtin().tool(open().size(2, 1)), "wide"),
    ];
    for (map, rules, name) in undefined {
        let outcome = check::network(&world(map, rules), &by_time, &network(&[], &[], 0, 0));
        assert!(bad_input(outcome).contains(name), "{name}");
    }
}
