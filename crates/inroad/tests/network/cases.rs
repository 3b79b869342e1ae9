//! Single maps, each for one promise.

use inroad::{
    Cell, CutCorners, ErrorKind, Limits, Measure, Moves, Origin, Planner, Query, Rules,
    RulesBuilder, Status, Terrain, Tool, World,
};

use crate::support::{Dice, connect, connect_under, diggable};

fn world(map: &str, rules: RulesBuilder) -> World {
    World::from_text(map, rules.build().unwrap()).unwrap()
}

fn cost(map: &str, rules: RulesBuilder) -> Option<u64> {
    connect(&world(map, rules), &Query::new()).cost?.as_whole()
}

#[test]
fn what_a_network_has_no_meaning_for_is_refused_by_name() {
    let (base, tool) = (Rules::builtin, |key| Origin::Tool("break".into(), key));
    let bomb = Tool::new("break", ["wall"], "floor").spends("bomb");
    let cases = [
        ("$#$", base().breaking(1, 1, Some(2)), tool("limit"), "limit"),
        ("$#$", base().tool(bomb), tool("spends"), "items"),
        ("$#$", base().breaking(2, 1, None), tool("size"), "wide"),
        ("$.$", base().moves(Moves::Octile), Origin::Query("moves"), "octile"),
        ("$a$", base(), Origin::Terrain("key_a".into(), "gives"), "items"),
        ("$A$", base(), Origin::Terrain("lock_a".into(), "needs"), "items"),
    ];
    let query = Query::new().minimize(Measure::Time);
    for (map, rules, origin, word) in cases {
        let error = Planner::new().connect(&world(map, rules), &query).unwrap_err();
        assert_eq!((error.kind(), error.origin()), (ErrorKind::Refused, &origin));
        assert!(error.message().contains(word), "{error}");
    }
}

#[test]
fn a_tool_with_nothing_to_change_is_no_bar() {
    assert_eq!(cost("$.$", Rules::builtin().breaking(2, 2, Some(1))), Some(1));
}

#[test]
fn each_cell_to_join_must_be_plain() {
    let query = Query::new().join([(0, 0), (1, 0)]);
    let error = Planner::new().connect(&diggable(".#"), &query).unwrap_err();
    assert_eq!((error.kind(), error.origin()), (ErrorKind::Invalid, &Origin::Query("join")));
    assert!(error.message().starts_with("(1, 0) is \"wall\""), "{error}");
}

#[test]
fn parts_list_the_first_cell_of_each_group() {
    let parts = |map, rules| connect(&world(map, rules), &Query::new()).parts;
    let row = |columns: &[i32]| columns.iter().map(|&x| Cell::new(x, 0)).collect::<Vec<_>>();
    assert_eq!(parts("$$*$", Rules::builtin()), [row(&[0]), row(&[3])]);
    assert_eq!(parts("$*$+$", Rules::builtin()), [row(&[0]), row(&[2, 4])]);
    assert_eq!(parts("$.$*$*$$+$", Rules::builtin()), [row(&[0, 2]), row(&[4]), row(&[6, 9])]);
    let slanting = Rules::builtin().moves(Moves::Eight).cut_corners(CutCorners::Always);
    assert_eq!(parts("*$*$*$\n$*$***", slanting), [row(&[1]), row(&[5])]);
}

#[test]
fn a_wide_use_needs_somebody_beside_it_and_is_paid_once() {
    assert_eq!(cost("$#+#$", Rules::builtin().breaking(3, 1, None)), Some(3));
    assert_eq!(cost("$###$\n**#**\n**$**", Rules::builtin().breaking(2, 2, None)), Some(2));
    assert_eq!(cost("$###$\n**#**\n**$**", Rules::builtin().breaking(64, 64, None)), Some(1));
}

#[test]
fn a_dearer_tool_keeps_fragile_cells_apart() {
    let stone = Tool::new("stone", ["gap"], "floor").effort(5);
    assert_eq!(cost("$~~~$", Rules::builtin().bridging(2, None)), None);
    assert_eq!(cost("$~~~$", Rules::builtin().bridging(2, None).tool(stone)), Some(7));
}

#[test]
fn walks_over_free_ground_are_short_and_avoid_slow_cells() {
    let world = diggable("$.9.#..$\n....*...\n....*...\n$...*..$");
    let network = connect(&world, &Query::new()).network.unwrap();
    assert_eq!(network.effort(), 1);
    assert!(network.time() <= 12, "{network:?}");
}

#[test]
fn three_groups_take_no_work_and_whole_times_stay_exact() {
    let (length, slow) = (1_100_001, u32::MAX);
    let rules = Rules::builtin().terrain(Terrain::new("tar").symbols("t").time(slow.into()));
    let world = world(&format!("${0}${0}t$", "t".repeat(length)), rules);
    let connection = connect_under(Limits::new().work(0), &world, &Query::new());
    assert_eq!(connection.status, Status::Optimal);
    assert_eq!(connection.cost, Some(((2 * length as u64 + 1) * u64::from(slow)).into()));
}

#[test]
fn sixteen_cells_far_apart_in_solid_wall_are_proven() {
    for seed in 2..4 {
        let world = diggable(&Dice(seed).map((128, 128), "#", 16));
        assert_eq!(connect(&world, &Query::new()).status, Status::Optimal, "seed {seed}");
    }
}

#[test]
fn mean_step_times_refuse_tools_and_effort() {
    let rules = inroad::Rules::builtin().step_time(inroad::StepTime::Mean).build().unwrap();
    for (map, query, named) in
        [("$+$", Query::new(), "tool"), ("$.$", Query::new().minimize(Measure::Effort), "effort")]
    {
        let world = World::from_text(map, rules.clone()).unwrap();
        let error = Planner::new().connect(&world, &query).unwrap_err();
        assert!(error.kind() == ErrorKind::Refused && error.message().contains(named), "{error}");
    }
}

#[test]
fn on_a_large_raster_a_point_on_the_best_network_adds_nothing() {
    let rules = inroad::Rules::builtin().step_time(inroad::StepTime::Mean).moves(Moves::Octile);
    let costs = (0..280 * 280_u64).map(|at| 1.0 + (at * at % 1009) as f64 / 300.0);
    let world = World::from_costs(280, 280, costs, rules.build().unwrap()).unwrap();
    let connect = |join: &[Cell]| {
        let query = Query::new().join(join.iter().copied().collect::<inroad::Place>());
        let connection = Planner::new().connect(&world, &query).unwrap();
        assert_eq!(connection.status, Status::Optimal);
        inroad::check::network(&world, &query, connection.network.as_ref().unwrap()).unwrap();
        connection.network.unwrap()
    };
    let mut join = vec![Cell::new(10, 20), Cell::new(270, 40), Cell::new(130, 270)];
    let star = connect(&join);
    join.push(star.cells()[20]);
    assert!(connect(&join).time().matches(star.time()));
}
